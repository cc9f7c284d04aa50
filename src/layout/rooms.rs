//! One room in each leaf: its low corner is drawn, and then its high one.

use super::partition::{Division, Part};
use crate::{
    geom::{Cells, Rect, X, Z},
    ids::{KeyId, PartId, RoomId, TiSlice, TiVec},
    rng::Rng,
    spec::Rooms,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub storey: usize,
    pub leaf: PartId,
    pub rect: Rect<Cells>,
    /// The key that lies in it.
    pub key: Option<KeyId>,
}

pub(super) fn rooms(spec: &Rooms, partition: &TiSlice<PartId, Part>, rng: &mut Rng) -> TiVec<RoomId, Room> {
    let mut rooms = TiVec::with_capacity(partition.len().div_ceil(2));
    for (leaf, part) in partition.iter_enumerated().filter(|(_, part)| matches!(part.division, Division::Leaf { .. })) {
        rooms.push(Room { storey: part.storey, leaf, rect: room(spec, part.rect, rng), key: None });
    }
    rooms
}

fn room(spec: &Rooms, leaf: Rect<Cells>, rng: &mut Rng) -> Rect<Cells> {
    let mut rect = leaf.inset(spec.offset);
    for axis in [X, Z] {
        let (low, high, span) = (rect.min[axis], rect.max[axis], rect.side(axis));
        let least = spec.size_weight.floor_of(span).max(spec.min_size);
        // Without the cap, the least side would push the room out of its leaf.
        let near = rng.between(low, low + spec.corner_weight.floor_of(span)).min(high - least);
        rect = rect.with_span(axis, near, rng.between(near + least, high));
    }
    rect
}
