//! Builds a spec through the public library and decodes the files that come out.

pub mod model;
pub mod sidecar;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use crate::kit::KIT;
use crate::spec::Spec;
use model::Model;
use sidecar::Sidecar;

/// A level's bytes by their path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A decoded level, with the spec that asked for it.
#[derive(Clone)]
pub struct Level {
    pub spec: Spec,
    pub sidecar: Sidecar,
    /// The sidecar again, for the rules about its form.
    pub json: Value,
    pub model: Model,
    /// The navmesh's own file.
    pub nav: Option<Model>,
    pub plan: Option<String>,
}

/// Where the specs pretend to be. It holds the kit, and the images of the materials `bumpy` and `molten`.
pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("levels");
    std::fs::create_dir_all(&folder).unwrap();
    let images =
        [("moss.png", image([40, 120, 40])), ("moss_n.png", image([128, 128, 255])), ("orm.png", image([255, 90, 0]))];
    let models = KIT.iter().map(|piece| (piece.file, piece.glb(&image([90, 60, 30]))));
    for (name, bytes) in images.into_iter().chain(models) {
        // Renamed into place, because a long run may be reading it.
        let draft = tempfile::NamedTempFile::new_in(&folder).unwrap();
        std::fs::write(draft.path(), bytes).unwrap();
        draft.persist(folder.join(name)).unwrap();
    }
    folder
});

fn image(pixel: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat(4)).unwrap();
    bytes
}

/// The files of a spec's first level, or the error as a user reads it.
pub fn export(name: &str, toml: &str) -> Result<Files, String> {
    let path = FOLDER.join(format!("{name}.toml"));
    let files = undercroft::Pack::parse(&path, toml)
        .and_then(|pack| pack.generate(0)?.export())
        .map_err(|error| error.to_string())?;
    Ok(files.into_iter().map(|file| (file.path, file.bytes)).collect())
}

/// Quicker than decoding the whole level.
pub fn sidecar_of(spec: &Spec) -> Result<Sidecar, String> {
    let files = export(&spec.name, &spec.to_string())?;
    serde_json::from_slice(&files[&format!("{}.meta.json", spec.name)]).map_err(|e| format!("sidecar: {e}"))
}

impl Level {
    /// Panics on a spec that is refused.
    pub fn of(spec: &Spec) -> Self {
        Self::from_toml(spec, &spec.to_string())
    }

    /// Builds other text that should mean the same as `spec`.
    pub fn from_toml(spec: &Spec, toml: &str) -> Self {
        export(&spec.name, toml)
            .and_then(|files| Self::decode(spec, &files))
            .unwrap_or_else(|error| panic!("{error}\n\n{toml}"))
    }

    pub fn decode(spec: &Spec, files: &Files) -> Result<Self, String> {
        let path = |ending: &str| format!("{}.{ending}", spec.name);
        let text = files.get(&path("meta.json")).ok_or("there is no sidecar")?;
        let json: Value = serde_json::from_slice(text).map_err(|e| format!("sidecar: {e}"))?;
        let sidecar = Sidecar::deserialize(&json).map_err(|e| format!("sidecar: {e}"))?;
        let model = Model::decode(&sidecar.model, files)?;
        let nav = files.contains_key(&path("nav.glb")).then(|| Model::decode(&path("nav.glb"), files));
        let plan = files.get(&path("svg")).map(|bytes| String::from_utf8(bytes.clone()));
        let plan = plan.transpose().map_err(|e| format!("plan: {e}"))?;
        Ok(Self { spec: spec.clone(), sidecar, json, model, nav: nav.transpose()?, plan })
    }
}
