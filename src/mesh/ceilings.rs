//! Beams and vaults. Both hang under the flat ceiling, which alone seals the space.

use super::{Facing, SceneBuilder, moulding::Course};
use crate::{
    furnish::{
        Roof, Run, Space, SpaceShape, Vault,
        kit::{Planes, best_shift},
    },
    geom::{Axis, Polygon, Rect, Steps, Subcells, X, Z},
    spec::RoomShape,
};

impl SceneBuilder<'_> {
    pub(super) fn under_ceiling(&mut self, space: &Space) {
        let floor = self.level.spec.floor_of(space.storey);
        let heights = [floor + space.eaves(), floor + space.height];
        match &space.roof {
            Roof::Beams { beams, .. } => {
                let planes = Planes::under_roof(self.level, space);
                beams.iter().for_each(|beam| self.beam(beam, heights, planes.as_ref()));
            }
            Roof::Vault(vault) => self.vault(space, &space.moulded_runs(), vault, heights),
            Roof::Flat | Roof::Dome { .. } | Roof::Arch { .. } => {}
        }
    }

    /// It crosses a kit's walls and pillars, so it is moved out of the `planes` of their faces.
    fn beam(&mut self, beam: &Polygon<Subcells>, mut heights: [f64; 2], planes: Option<&[Planes; 3]>) {
        let (grid, spec, mut aside) = (self.grid, &self.level.spec, 0.0);
        let cell = spec.map.cell_size;
        if let Some([x, y, z]) = planes {
            let sides = |axis: Axis, by: f64| beam.points().iter().map(move |at| Subcells::metres(at[axis], cell) + by);
            aside = best_shift(0, spec, |by| x.hits(sides(X, by)) + z.hits(sides(Z, by)));
            heights[0] += best_shift(0, spec, |by| y.hits([heights[0] + by]));
        }
        for side in beam.edges().map(|edge| edge.scaled(cell)) {
            let ends = [side.from, side.to].map(|end| end.map(|metres| metres + aside));
            self.mesh.upright(ends, heights, Facing::upright(side.outward()));
        }
        let underside = beam.map::<Steps>(|subcells| grid.steps(Subcells::metres(subcells, cell) + aside));
        self.mesh.triangles(self.triangulator.any(&underside), heights[0], Facing::DOWN);
    }

    fn vault(&mut self, space: &Space, runs: &[Run], vault: &Vault, heights: [f64; 2]) {
        let (spec, floor) = (&self.level.spec, self.level.spec.floor_of(space.storey));
        let (cell, is_under_doors) = (spec.map.cell_size, space.eaves() < space.door_height(spec));
        let courses = match &vault.body {
            Some(body) => {
                // Where a neck comes in, the vault has no wall behind it.
                for edge in body.edges().filter(|edge| space.outline.edges().all(|wall| wall != *edge)) {
                    let line = edge.scaled(cell);
                    self.mesh.upright([line.from, line.to], heights, Facing::upright(line.outward()));
                }
                vec![Course::closed(body.edges().map(|edge| edge.scaled(cell)).collect())]
            }
            None if space.id.room().is_some() => Course::along(runs, cell, is_under_doors.then_some(0.0)),
            None => Course::along(
                runs,
                cell,
                Some(if is_under_doors {
                    spec.porch()
                } else {
                    space.sockets[0].meeting.min(space.sockets[1].meeting)
                }),
            ),
        };
        if space.has_kit_walls() && space.shape == SpaceShape::Room(RoomShape::Hall) {
            // A kit's pillar may not fill its place, so the vault's foot is closed round it.
            for hole in space.outline.rings().skip(1) {
                let place = Rect::<Subcells>::spanning(hole[0], hole[2]).scaled(cell);
                self.mesh.flat(place.corners(), heights[0], Facing::DOWN);
            }
        }
        let profile: Vec<_> = vault.profile.iter().map(|&[out, y]| [out, floor + y]).collect();
        courses.iter().for_each(|course| course.mould(&profile, &mut self.mesh));
    }
}
