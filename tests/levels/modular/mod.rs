//! Levels built out of modular kits, judged by their triangles in world space.

mod faults;
mod fit;
mod forms;
mod handmade;
mod kits;
mod scene;
mod secrets;
mod sight;
mod specs;
mod tests;
mod walking;

use serde::Deserialize;
use serde_json::Value;

use crate::Verdict;
use crate::read::Files;
use crate::read::model::Model;
use crate::read::sidecar::Sidecar;
use crate::space::Point;
use scene::Scene;

type Check = fn(&Case, &Scene) -> Verdict;

const CHECKS: &[(&str, Check)] = &[
    ("closed", sight::is_closed),
    ("cracks", sight::has_no_crack),
    ("fights", sight::no_faces_fight),
    ("doubles", fit::no_piece_is_doubled),
    ("walls", fit::no_wall_is_doubled),
    ("floors", fit::every_cell_has_floor),
    ("doors", fit::doors_are_as_told),
    ("leaves", fit::leaves_are_on_gates),
    ("panels", secrets::panels_are_wall),
    ("torches", fit::torches_touch_walls),
    ("props", fit::no_prop_is_in_a_piece),
    ("navmesh", walking::leads_everywhere),
    ("clearance", walking::keeps_clear_of_pieces),
    ("merging", forms::merging_keeps_triangles),
    ("colliders", forms::colliders_are_a_shell),
    ("layout", forms::kit_moves_nothing),
];

#[derive(Clone)]
struct Built {
    sidecar: Sidecar,
    json: Value,
    model: Model,
    nav: Option<Model>,
    colliders: Option<Model>,
}

fn export(spec: &str) -> Result<Files, String> {
    let files = undercroft::Pack::parse(kits::FOLDER.join("level.toml"), spec)
        .and_then(|pack| pack.generate(0)?.export())
        .map_err(|error| error.to_string())?;
    Ok(files.into_iter().map(|file| (file.path, file.bytes)).collect())
}

impl Built {
    fn new(spec: &str) -> Result<Self, String> {
        let files = export(spec)?;
        let json: Value = serde_json::from_slice(&files["level.meta.json"]).map_err(|e| e.to_string())?;
        let extra = |path: &str| files.contains_key(path).then(|| Model::decode(path, &files)).transpose();
        Ok(Self {
            sidecar: Sidecar::deserialize(&json).map_err(|e| e.to_string())?,
            json,
            model: Model::decode("level.glb", &files)?,
            nav: extra("level.nav.glb")?,
            colliders: extra("level.collision.glb")?,
        })
    }
}

/// A spec, with all that is built from it.
#[derive(Clone)]
struct Case {
    spec: String,
    level: Built,
    merged: Built,
    /// Without its kits.
    plain: Sidecar,
    cells: Vec<Point>,
    eyes: Vec<Point>,
}

impl Case {
    /// None if it is refused without its kits too. Any other refusal is a failure.
    fn new(spec: &str) -> Result<Option<Self>, String> {
        let Ok(plain) = export(&specs::without_kits(spec)) else { return Ok(None) };
        let plain = serde_json::from_slice(&plain["level.meta.json"]).map_err(|e| e.to_string())?;
        let (level, merged) = (Built::new(spec)?, Built::new(&format!("{spec}export.merge = true\n"))?);
        let cells = scene::floor_cells(&level.sidecar, &level.json);
        let eyes = scene::eyes(&level.sidecar, &cells);
        Ok(Some(Self { spec: spec.into(), level, merged, plain, cells, eyes }))
    }

    fn value(&self, key: &str) -> Option<&str> {
        specs::value(&self.spec, key)
    }

    /// The complaint of each check that has one, after its name.
    fn faults(&self) -> Vec<String> {
        let scene = Scene::of_shell(&self.level.model);
        let complaint = |(name, check): &(&str, Check)| Some(format!("{name}: {}", check(self, &scene).err()?));
        CHECKS.iter().filter_map(complaint).collect()
    }
}
