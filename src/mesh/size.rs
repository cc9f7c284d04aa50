//! Refuses a level whose shapes are far too many for one file, before they are meshed.
//!
//! A cave takes twenty times a plain room's bytes, so a short spec can ask for ten gigabytes. The corners of all outlines
//! are counted off, the space at every 1,024th is meshed, and its bytes a corner stand for those 1,024. Only bytes that no
//! other mesh could share are counted, so the estimate is low. What it lets through, `export` measures exactly.

use super::SceneBuilder;
use crate::{
    diagnostic::{Diagnostic, Result, grouped},
    furnish::{Furnished, Roof, Space},
};

/// Of a model, and of a sidecar.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

const CORNERS_A_SAMPLE: usize = 1024;
/// A level with fewer samples is too small to need them.
const FEWEST_SAMPLES: usize = 64;
/// The estimate may be this much too high, as it comes from samples.
const MARGIN: f64 = 1.1;
/// With all its normals and indices, a file takes less than this many times the estimate.
const MOST_UNCOUNTED: f64 = 1.8;

/// A position and a UV.
const VERTEX_BYTES: usize = 20;
/// Built walls share their normals, and rock never does.
const NORMAL_BYTES: usize = 12;
/// A node, a mesh and two accessors, as JSON.
const SURFACE_BYTES: usize = 400;

pub(super) fn within_limit(level: &Furnished) -> Result<()> {
    let bytes = estimate(level).unwrap_or(0.0);
    let limits = bytes / MAX_BYTES as f64;
    if limits <= MARGIN {
        return Ok(());
    }
    let fitting = (level.layout.rooms.len() as f64 / limits / MOST_UNCOUNTED / 100.0).floor() * 100.0;
    Err(Diagnostic::error("the model would be past the limit of 1 GiB")
        .label(format!("its rooms and corridors would take about {limits:.1} GiB or more"))
        .help(format!(
            "use at most {} rooms of this size in all, with a smaller map,\n\
             or use plainer `rooms.shapes`, `corridors.shapes`, `ceilings.forms` and `walls.trim`",
            grouped(fitting.max(100.0))
        ))
        .at("split.rooms")
        .at("split.iterations"))
}

fn estimate(level: &Furnished) -> Option<f64> {
    let corners = |space: &Space| space.outline.points().len();
    let is_large = level.spaces.iter().map(corners).sum::<usize>() >= FEWEST_SAMPLES * CORNERS_A_SAMPLE;
    if !is_large || level.spaces.iter().all(is_plain) {
        return None;
    }
    let (mut counted, mut bytes) = (0, 0.0);
    for space in level.spaces.iter() {
        let samples = (counted + corners(space)) / CORNERS_A_SAMPLE - counted / CORNERS_A_SAMPLE;
        counted += corners(space);
        if samples > 0 {
            bytes += (own_bytes(level, space) * samples * CORNERS_A_SAMPLE) as f64 / corners(space) as f64;
        }
    }
    Some(bytes)
}

fn is_plain(space: &Space) -> bool {
    let is_carved = space.is_rock() || space.id.room().is_some() && !space.outline.is_rect();
    !is_carved && space.finish.trim.is_none() && matches!(space.roof, Roof::Flat)
}

fn own_bytes(level: &Furnished, space: &Space) -> usize {
    let mut builder = SceneBuilder::new(level, 0);
    builder.space(space);
    let each = VERTEX_BYTES + if space.is_rock() { NORMAL_BYTES } else { 0 };
    builder.mesh.geometry.uvs.len() * each + builder.scene.surfaces.len() * SURFACE_BYTES
}
