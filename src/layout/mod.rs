//! Where everything is, in whole cells. No look or engine setting is read here.

mod partition;
mod rooms;

pub(crate) use partition::{Kind, Node};
pub(crate) use rooms::Room;

use crate::{rng::Rng, spec::Spec};

#[derive(Debug)]
pub(crate) struct Layout {
    /// The seed that made it.
    pub seed: String,
    pub partition: Vec<Node>,
    pub rooms: Vec<Room>,
}

pub(crate) fn lay_out(spec: &Spec, seed: &str) -> Layout {
    let partition = partition::partition(spec, 0, &mut Rng::new(seed, "partition", [0, 0]));
    let rooms = rooms::rooms(&spec.rooms, &partition, &mut Rng::new(seed, "rooms", [0, 0]));
    Layout { seed: seed.to_owned(), partition, rooms }
}

impl Layout {
    /// Each cut of the partition: its storey and its two ends.
    pub fn cuts(&self) -> impl Iterator<Item = (usize, [[i32; 2]; 2])> {
        self.partition.iter().filter_map(|node| {
            let Kind::Cut { axis, low } = node.kind else { return None };
            let at = self.partition[low].rect.max[axis];
            let line = node.rect.with_span(axis, at, at);
            Some((node.storey, [line.min, line.max]))
        })
    }

    /// Equal for two levels with the same rooms.
    pub fn rooms_hash(&self) -> [u8; 32] {
        let numbers = self.rooms.iter().flat_map(|room| [room.rect.min, room.rect.max]).flatten();
        blake3::hash(&numbers.flat_map(i32::to_le_bytes).collect::<Vec<_>>()).into()
    }
}
