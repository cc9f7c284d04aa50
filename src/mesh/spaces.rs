//! The group of a room or a corridor: its floor, walls and ceiling, all from its outline.
//!
//! A floor has a vertex at each end of each socket, and no other on its edge than the outline's. So the floors on the two
//! sides of a door share their vertices, and there is no crack or T-junction.

use super::{Element, Facing, FloatGrid, Purpose, SceneBuilder, Subject, walls::WallBuilder};
use crate::{
    furnish::{Run, Space},
    geom::{Polygon, Steps, Subcells},
    layout::End,
};

impl SceneBuilder<'_> {
    pub(super) fn space(&mut self, space: &Space) {
        let spec = &self.level.spec;
        let (mut runs, floor) = (std::mem::take(&mut self.runs), spec.floor_of(space.storey));
        space.put_runs(&mut runs);
        self.group(Subject::Space(space.id), self.level.anchor_of(space), 0.0);
        let ground = ground(&runs, self.grid, spec.map.cell_size);
        self.cover(Element::Floor, space, &ground);
        if let Some(walls) = &spec.walls {
            self.surface(Element::Walls, Purpose::Solid, space.finish.walls, |scene| {
                let (mesh, cell_size) = (&mut scene.mesh, spec.map.cell_size);
                let mut builder = WallBuilder { mesh, space, cell_size, thickness: walls.thickness, floor };
                builder.build(&runs, scene.grid, &mut scene.triangulator);
            });
        }
        if space.finish.ceiling.is_some() {
            self.cover(Element::Ceiling, space, &ground);
        }
        self.props(space.id);
        self.runs = runs;
    }

    /// A floor, open where a flight comes up through it, or a ceiling, open where one leaves.
    fn cover(&mut self, element: Element, space: &Space, ground: &Polygon<Steps>) {
        let (level, floor) = (self.level, self.level.spec.floor_of(space.storey));
        let (material, y, facing, open_end) = match element {
            Element::Floor => (Some(space.finish.floor), floor, Facing::UP, End::Upper),
            _ => (space.finish.ceiling, floor + space.height, Facing::DOWN, End::Lower),
        };
        let mut opened = None;
        let flights = space.id.room().into_iter().flat_map(|room| level.layout.flights_of(room));
        for (flight, end) in flights.filter(|(_, end)| *end == open_end) {
            opened.get_or_insert_with(|| ground.clone()).add_hole(self.well(flight, end));
        }
        self.surface(element, Purpose::Solid, material, |scene| {
            scene.mesh.triangles(scene.triangulator.any(opened.as_ref().unwrap_or(ground)), y, facing);
        });
    }
}

/// The outline with a corner at the start of every run.
pub(super) fn ground(runs: &[Run], grid: FloatGrid, cell_size: f64) -> Polygon<Steps> {
    let corner = |run: &Run| run.line.from.map(|subcells| grid.steps(Subcells::metres(subcells, cell_size)));
    let mut rings = runs.chunk_by(|a, b| a.ring == b.ring);
    let mut ground = Polygon::new(rings.next().unwrap_or_default().iter().map(corner));
    rings.for_each(|hole| ground.add_hole(hole.iter().map(corner)));
    ground
}
