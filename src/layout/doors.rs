//! The doors: one in each of the two rooms that a corridor joins.

use super::{Gate, Layout, Via};
use crate::{
    geom::{Cells, Heading, Rect},
    ids::{CorridorId, DoorId, RoomId, TiVec},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Door {
    pub id: DoorId,
    pub room: RoomId,
    pub corridor: CorridorId,
    /// The opening, as a line on the room's edge.
    pub gap: Rect<Cells>,
    /// Into the room.
    pub inward: Heading,
    /// Its link's gate, if that stands in this door.
    pub gate: Gate,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Doors {
    pub all: TiVec<DoorId, Door>,
    by_corridor: TiVec<CorridorId, [DoorId; 2]>,
}

impl Doors {
    /// Call it once the links have their gates.
    pub(super) fn new(layout: &Layout) -> Self {
        let count = layout.corridors.len();
        let mut doors = Self { all: TiVec::with_capacity(2 * count), by_corridor: TiVec::with_capacity(count) };
        for link in &layout.graph.links {
            let Via::Corridor(id) = link.via else { continue };
            let corridor = &layout.corridors[id];
            let mouths = corridor.route.mouths(layout.corridor_width);
            let ids = std::array::from_fn(|end| {
                let (room, (gap, inward)) = (corridor.rooms[end], mouths[end]);
                let gate = if room == link.gate_room() { link.gate } else { Gate::Open };
                doors.all.push_and_get_key(Door { id: doors.all.next_key(), room, corridor: id, gap, inward, gate })
            });
            doors.by_corridor.push(ids);
        }
        doors
    }

    /// In the order of its route.
    pub fn of_corridor(&self, id: CorridorId) -> [&Door; 2] {
        self.by_corridor[id].map(|door| &self.all[door])
    }
}
