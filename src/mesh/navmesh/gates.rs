//! The parts of a navmesh whose gates a game can shut.
//!
//! ```text
//!   region 0  ║gate║  region 1      A gate's part is the end of its corridor: from the edge of its room's patch,
//!   (a room)  ║    ║  (corridor…)   through the wall, to where an agent on the far side stands clear of it.
//! ```

use super::{
    NavmeshBuilder, NavmeshPart,
    patches::{Patch, PatchId},
};
use crate::{
    geom::{Polygon, Steps},
    ids::{RoomId, TiVec},
    layout::{Door, Layout},
    spec::{Agent, Gate},
};

/// Metres. Godot joins edges that are a quarter of a metre apart, and would do so across a shorter gate.
const SHORTEST: f64 = 0.5;
/// Cells. A corridor runs straight for its first cell, and may be no longer.
const LONGEST: f64 = 0.75;

pub(super) fn parts_of_rooms(layout: &Layout, agent: &Agent) -> TiVec<RoomId, NavmeshPart> {
    let mut parts: TiVec<RoomId, _> = layout.rooms.iter().map(|_| NavmeshPart::Whole).collect();
    if !agent.has_gates {
        return parts;
    }
    let mut regions = 0;
    for first in layout.rooms.keys() {
        if parts[first] != NavmeshPart::Whole {
            continue;
        }
        let mut waiting = vec![first];
        while let Some(room) = waiting.pop() {
            if parts[room] == NavmeshPart::Whole {
                parts[room] = NavmeshPart::Region(regions);
                let open = layout.graph.links_of(room).filter(|link| link.gate == Gate::Open);
                waiting.extend(open.map(|link| link.beyond(room)));
            }
        }
        regions += 1;
    }
    parts
}

impl NavmeshBuilder<'_> {
    /// Adds a corridor's `floor`, and gives its patch at the `gated` door and at the `other`.
    pub(super) fn gated_corridor(
        &mut self,
        floor: Polygon<Steps>,
        height: f64,
        gated: &Door,
        other: &Door,
    ) -> [PatchId; 2] {
        let (cell, radius) = (self.level.spec.map.cell_size, self.clearance.radius());
        let depth = (self.level.socket_of(gated.id).thickness + radius).max(SHORTEST).min(LONGEST * cell);
        let gap = gated.gap.scaled(cell);
        let [near, far] = [radius + self.grid.step(), -depth].map(|by| gap.moved(gated.inward.step([0.0; 2], by)));
        let end = near.union(&far).map::<Steps>(|metres| self.grid.steps(metres));
        let mut gate = self.triangulator.intersection(floor.rings(), [end.corners()]);
        let mut rest = self.triangulator.subtract(floor.rings(), [end.corners()]);
        let part = NavmeshPart::Gate(gated.id);
        // Where a kit's relief or a prop leaves no clean cut, the whole corridor is the gate's.
        if gate.len() != 1 || rest.len() != 1 {
            return [self.patches.add(Patch::flat(part, floor, height)); 2];
        }
        let (gate, rest) = (gate.remove(0), rest.remove(0));
        let cut = end.side_facing(gated.inward.back());
        let patches = [(part, gate), (self.parts[other.room], rest)]
            .map(|(part, polygon)| self.patches.add(Patch::flat(part, polygon, height)));
        self.patches.seam(patches[0], patches[1], cut);
        patches
    }
}
