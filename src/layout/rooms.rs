//! One room in each leaf: its low corner is drawn, and then its high one.

use super::{
    partition::{Division, Partition},
    sized::{self, Order, Reserved},
};
use crate::{
    geom::{Cells, Rect, X, Z},
    ids::{KeyId, PartId, RoomId, TiVec},
    rng::Rng,
    spec::{Rooms, Spec},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub storey: usize,
    pub leaf: PartId,
    pub rect: Rect<Cells>,
    /// The key that lies in it.
    pub key: Option<KeyId>,
    pub reserved: Option<Reserved>,
}

pub(super) fn rooms(spec: &Spec, partition: &Partition, orders: &[Order], rng: &mut Rng) -> TiVec<RoomId, Room> {
    let (mut rooms, most_cells) = (TiVec::with_capacity(partition.parts.len().div_ceil(2)), sized::most_cells(spec));
    for (leaf, part) in partition.parts.iter_enumerated() {
        let Division::Leaf { room: id } = part.division else { continue };
        let (rect, reserved) = match partition.reserved.get(&id) {
            None => (shrunk(room(&spec.rooms, part.rect, rng), most_cells, spec.rooms.min_size), None),
            Some(&order) => {
                let (rect, reserved) = sized::place(spec, &orders[order], part.rect, rng);
                (rect, Some(reserved))
            }
        };
        rooms.push(Room { storey: part.storey, leaf, rect, key: None, reserved });
    }
    rooms
}

/// About its middle, and on its longer side first.
fn shrunk(mut rect: Rect<Cells>, most_cells: i64, least_side: i32) -> Rect<Cells> {
    while rect.cells() > most_cells && rect.side(X).max(rect.side(Z)) > least_side {
        let axis = if rect.side(X) > rect.side(Z) { X } else { Z };
        let odd = rect.side(axis) % 2;
        rect = rect.with_span(axis, rect.min[axis] + odd, rect.max[axis] - 1 + odd);
    }
    rect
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
