//! Warnings for a level so large that glTF's 32-bit floats can't hold its detail.

use super::{Material, Spec};
use crate::{
    diagnostic::{Diagnostic, Key, grouped},
    geom::tidy,
    ids::MaterialId,
    miss::setting,
};

/// Metres. From here out, floats are more than 1 cm apart, and props visibly leave their places.
const FARTHEST_PROP: f64 = 131_072.0;
/// Repeats of a texture. From here on, UVs are more than a 64th of a repeat apart.
const MOST_REPEATS: f64 = 262_144.0;

/// The distance from one 32-bit float to the next, at `value`.
fn float_step(value: f64) -> f64 {
    f64::from((value as f32).next_up() - value as f32)
}

impl Spec {
    pub fn precision_warnings(&self) -> Vec<Diagnostic> {
        self.coarse_props().into_iter().chain(self.coarse_textures()).collect()
    }

    fn coarse_props(&self) -> Option<Diagnostic> {
        let extent = self.map.extent() + self.map.cell_size;
        (extent >= FARTHEST_PROP && !self.props.is_empty()).then(|| {
            let cell_size = (self.map.cell_size * (FARTHEST_PROP - 1.0) / extent).floor();
            Diagnostic::warning("this map is too large for its props to stay in their places")
                .label(format!(
                    "it is {} m across, where 32-bit floats are {} m apart",
                    grouped(tidy(self.map.extent())),
                    tidy(float_step(extent))
                ))
                .help(format!("use {}, or fewer cells", setting(&"map.cell_size".into(), &cell_size.to_string())))
                .at("map.cell_size")
        })
    }

    fn coarse_textures(&self) -> Option<Diagnostic> {
        let extent = self.map.extent().max(self.top());
        let mut coarse: Vec<_> = self.materials_in_use().into_iter().map(|id| &self.materials[id]).collect();
        coarse.retain(|material| material.pictures().next().is_some());
        coarse.retain(|material| extent / material.tile_size > MOST_REPEATS);
        let worst = coarse.iter().min_by(|a, b| a.tile_size.total_cmp(&b.tile_size))?;
        let least = ((extent / MOST_REPEATS * 1000.0).ceil() / 1000.0).to_string();
        let key = |material: &Material| Key::from(["materials", &material.name, "tile_size"]);
        let settings: Vec<_> = coarse.iter().map(|material| setting(&key(material), &least)).collect();
        let repeats = extent / worst.tile_size;
        let warning = Diagnostic::warning("textures will be garbled far from the origin")
            .label(format!(
                "`{}` repeats {} times, where 32-bit UVs are {} of a repeat apart",
                worst.name,
                grouped(repeats.round()),
                tidy(float_step(repeats))
            ))
            .help(format!("make the map smaller, or use {}", settings.join("\n  and ")));
        Some(warning.at(key(worst)).at("map.cell_size"))
    }

    /// Those that a floor, a wall, a ceiling or trim may draw, each once.
    pub fn materials_in_use(&self) -> Vec<MaterialId> {
        let lists = self
            .looks_in_use()
            .flat_map(|look| [&look.room_floors, &look.corridor_floors, &look.walls, &look.trim, &look.ceilings]);
        let mut all: Vec<_> = lists.flatten().flatten().copied().collect();
        all.extend(self.roles.iter().flat_map(|role| role.materials.iter().flatten()));
        all.extend(self.templates.iter().flat_map(|template| &template.marks).filter_map(|mark| mark.floor));
        all.sort_unstable();
        all.dedup();
        all
    }
}
