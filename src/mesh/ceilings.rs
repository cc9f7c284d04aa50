//! Beams and vaults. Both hang under the flat ceiling, which alone seals the space.

use super::{Facing, SceneBuilder, moulding::Course};
use crate::{
    furnish::{Roof, Run, Space, Vault},
    geom::{Polygon, Steps, Subcells},
};

impl SceneBuilder<'_> {
    pub(super) fn under_ceiling(&mut self, space: &Space, runs: &[Run]) {
        let floor = self.level.spec.floor_of(space.storey);
        let heights = [floor + space.eaves(), floor + space.height];
        match &space.roof {
            Roof::Beams { beams, .. } => beams.iter().for_each(|beam| self.beam(beam, heights)),
            Roof::Vault(vault) => self.vault(space, runs, vault, heights),
            Roof::Flat | Roof::Dome { .. } | Roof::Arch { .. } => {}
        }
    }

    fn beam(&mut self, beam: &Polygon<Subcells>, heights: [f64; 2]) {
        let (grid, cell) = (self.grid, self.level.spec.map.cell_size);
        for side in beam.edges().map(|edge| edge.scaled(cell)) {
            self.mesh.upright([side.from, side.to], heights, Facing::upright(side.inward().map(|part| -part)));
        }
        let underside = beam.map::<Steps>(|subcells| grid.steps(Subcells::metres(subcells, cell)));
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
                    self.mesh.upright([line.from, line.to], heights, Facing::upright(line.inward().map(|part| -part)));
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
        let profile: Vec<_> = vault.profile.iter().map(|&[out, y]| [out, floor + y]).collect();
        courses.iter().for_each(|course| course.mould(&profile, &mut self.mesh));
    }
}
