//! Where the middle of an agent can be: the floors, shrunk by its radius.

use super::{
    surface::{Facing, Grain, Mesh, Surface},
    tiling::tile,
};
use crate::{
    furnish::Level,
    geom::{Rect, strip},
    spec::Agent,
};

pub(super) fn navmesh(level: &Level, agent: &Agent, grain: Grain) -> Mesh {
    let (layout, cell) = (&level.layout, level.spec.map.cell_size);
    let steps = |metres: f64| (metres / grain.step()).round() as i32;
    let radius = (agent.radius / grain.step()).ceil() as i32;
    let half = steps(f64::from(layout.corridor_width) * cell / 2.0) - radius;
    let mut pieces: Vec<Rect> =
        layout.rooms.iter().map(|room| room.rect.scaled(cell).map(steps).inset([radius; 2])).collect();
    for corridor in &layout.corridors {
        let mut points: Vec<_> =
            corridor.route.points().iter().map(|p| p.map(|n| steps(f64::from(n) * cell / 2.0))).collect();
        for (end, index) in [0, points.len() - 1].into_iter().enumerate() {
            points[index] = corridor.route.end(end).1.step(points[index], radius);
        }
        pieces.extend(strip(&points, half));
    }
    let mut surface = Surface::new("navmesh".into(), None, [0.0; 3], grain);
    surface.tiling(&tile(&pieces, []), grain.step(), 0.0, Facing::Up);
    surface.mesh
}
