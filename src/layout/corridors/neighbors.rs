//! Which leaves share a border: for each cut, the leaves along its two sides are walked side by side.

use crate::{
    geom::Axis,
    ids::{PartId, RoomId, TiSlice},
    layout::partition::{Division, Part},
};

/// Two rooms whose leaves meet at a cut.
#[derive(Clone, Copy)]
pub(super) struct Neighbors {
    /// The one on the cut's low side comes first.
    pub rooms: [RoomId; 2],
    pub axis: Axis,
    /// The part that the cut divides.
    pub parent: PartId,
}

/// A leaf beside a cut, and how far along the cut it reaches.
#[derive(Clone, Copy)]
struct Beside {
    room: RoomId,
    end: i32,
}

/// Linear in all, as each side of a part lies on only one cut.
pub(super) fn neighbors(partition: &TiSlice<PartId, Part>) -> Vec<Neighbors> {
    let mut pairs = Vec::with_capacity(partition.len() * 3 / 2);
    let mut stack = Vec::with_capacity(16);
    let (mut lows, mut highs) = (Vec::with_capacity(16), Vec::with_capacity(16));
    for (parent, part) in partition.iter_enumerated() {
        let Division::Cut { axis, low, high } = part.division else { continue };
        for (child, is_low, leaves) in [(low, true, &mut lows), (high, false, &mut highs)] {
            leaves.clear();
            stack.push(child);
            while let Some(part) = stack.pop().map(|id| &partition[id]) {
                match part.division {
                    Division::Leaf { room } => leaves.push(Beside { room, end: part.rect.max[axis.other()] }),
                    Division::Cut { axis: inner, low, high } if inner == axis => {
                        stack.push(if is_low { high } else { low });
                    }
                    Division::Cut { low, high, .. } => stack.extend([high, low]),
                }
            }
        }
        let (mut i, mut j) = (0, 0);
        while let (Some(a), Some(b)) = (lows.get(i), highs.get(j)) {
            pairs.push(Neighbors { rooms: [a.room, b.room], axis, parent });
            i += usize::from(a.end <= b.end);
            j += usize::from(b.end <= a.end);
        }
    }
    pairs
}
