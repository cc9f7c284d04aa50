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
    groups::Groups,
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
    let (mut groups, mut regions) = (Groups::new(layout.rooms.len()), 0);
    for link in layout.graph.links.iter().filter(|link| link.gate == Gate::Open) {
        groups.join([link.from, link.to]);
    }
    for room in layout.rooms.keys() {
        let first = groups.root(room);
        parts[room] = if first == room { NavmeshPart::Region(regions) } else { parts[first] };
        regions += u32::from(first == room);
    }
    parts
}

/// A corridor's patch at each of its doors.
pub(super) struct GatedPatches {
    pub at_gate: PatchId,
    pub at_other: PatchId,
}

impl NavmeshBuilder<'_> {
    /// Adds a corridor's `floor`, between its `gated` door and the `other`.
    pub(super) fn gated_corridor(
        &mut self,
        floor: Polygon<Steps>,
        height: f64,
        gated: &Door,
        other: &Door,
    ) -> GatedPatches {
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
            let whole = self.patches.add(Patch::flat(part, floor, height));
            return GatedPatches { at_gate: whole, at_other: whole };
        }
        let (gate, rest) = (gate.remove(0), rest.remove(0));
        let cut = end.side_facing(gated.inward.back());
        let [at_gate, at_other] = [(part, gate), (self.parts[other.room], rest)]
            .map(|(part, polygon)| self.patches.add(Patch::flat(part, polygon, height)));
        self.patches.seam(at_gate, at_other, cut);
        GatedPatches { at_gate, at_other }
    }
}
