//! Which leaves share a border.

use crate::layout::partition::{Kind, Node};

/// Two rooms whose leaves meet at a cut.
#[derive(Clone, Copy)]
pub(super) struct Neighbors {
    /// The one on the cut's low side comes first.
    pub rooms: [usize; 2],
    pub axis: usize,
    /// The node that the cut divides.
    pub parent: usize,
}

/// Linear in all, as each side of a node lies on only one cut.
pub(super) fn neighbors(partition: &[Node]) -> Vec<Neighbors> {
    let mut pairs = Vec::with_capacity(partition.len() * 3 / 2);
    let (mut stack, mut sides) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (parent, node) in partition.iter().enumerate() {
        let Kind::Cut { axis, low } = node.kind else { continue };
        for (side, leaves) in sides.iter_mut().enumerate() {
            leaves.clear();
            stack.push(low + side);
            while let Some(node) = stack.pop().map(|index| &partition[index]) {
                match node.kind {
                    Kind::Leaf { room } => leaves.push((room, node.rect.max[1 - axis])),
                    Kind::Cut { axis: inner, low } if inner == axis => stack.push(low + 1 - side),
                    Kind::Cut { low, .. } => stack.extend([low + 1, low]),
                }
            }
        }
        let (mut i, mut j) = (0, 0);
        while let (Some(&(a, a_end)), Some(&(b, b_end))) = (sides[0].get(i), sides[1].get(j)) {
            pairs.push(Neighbors { rooms: [a, b], axis, parent });
            i += usize::from(a_end <= b_end);
            j += usize::from(b_end <= a_end);
        }
    }
    pairs
}
