//! One room in each leaf.

use super::partition::{Kind, Node};
use crate::{
    geom::{Rect, X, Z},
    rng::Rng,
    spec::Rooms,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub storey: usize,
    /// Its node in the partition.
    pub leaf: usize,
    pub rect: Rect,
}

pub(super) fn rooms(spec: &Rooms, partition: &[Node], rng: &mut Rng) -> Vec<Room> {
    let leaves = partition.iter().enumerate().filter(|(_, node)| matches!(node.kind, Kind::Leaf { .. }));
    leaves.map(|(leaf, node)| Room { storey: node.storey, leaf, rect: room(spec, node.rect, rng) }).collect()
}

fn room(spec: &Rooms, leaf: Rect, rng: &mut Rng) -> Rect {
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
