//! The binary space partition of one storey.

use crate::{
    geom::{Rect, Share, X, Z},
    rng::Rng,
    spec::{Leaves, Spec},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub storey: usize,
    pub rect: Rect,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// The high child is the node after `low`.
    Cut {
        axis: usize,
        low: usize,
    },
    Leaf {
        room: usize,
    },
}

/// The nodes in breadth-first order, with leaves numbered in that order too.
pub(super) fn partition(spec: &Spec, rng: &mut Rng) -> Vec<Node> {
    let count = 2 * spec.split.leaves.count() - 1;
    let mut queue = Vec::with_capacity(count);
    queue.push((Rect { min: [0, 0], max: spec.map.size }, spec.split.leaves));
    let (mut nodes, mut rooms) = (Vec::with_capacity(count), 0);
    while let Some(&(rect, leaves)) = queue.get(nodes.len()) {
        let kind = if leaves.count() == 1 {
            rooms += 1;
            Kind::Leaf { room: rooms - 1 }
        } else {
            let (axis, at, [low, high]) = cut(spec, rect, leaves, rng);
            queue.push((rect.with_span(axis, rect.min[axis], rect.min[axis] + at), low));
            queue.push((rect.with_span(axis, rect.min[axis] + at, rect.max[axis]), high));
            Kind::Cut { axis, low: queue.len() - 2 }
        };
        nodes.push(Node { storey: 0, rect, kind });
    }
    nodes
}

/// Calls `found` with the room of each leaf under `root` that `rect` reaches into. `stack` is only for reuse.
pub(super) fn leaves_in(nodes: &[Node], root: usize, rect: Rect, stack: &mut Vec<usize>, mut found: impl FnMut(usize)) {
    stack.push(root);
    while let Some(node) = stack.pop().map(|index| &nodes[index]) {
        match node.kind {
            _ if !node.rect.overlaps(&rect) => {}
            Kind::Leaf { room } => found(room),
            Kind::Cut { low, .. } => stack.extend([low, low + 1]),
        }
    }
}

/// The axis, the cells on the low side, and each child's leaves. Both children can hold theirs.
fn cut(spec: &Spec, rect: Rect, leaves: Leaves, rng: &mut Rng) -> (usize, i32, [Leaves; 2]) {
    let leaf = spec.rooms.least_leaf();
    let longer = if rect.side(X) > rect.side(Z) { X } else { Z };
    let axis = if rect.side(longer) >= 2 * leaf[longer] { longer } else { 1 - longer };
    let (side, unit, across) = (rect.side(axis), leaf[axis], rect.side(1 - axis) / leaf[1 - axis]);
    let [least, most] = spec.split.ratio;
    let drawn = Share(rng.between(least.0, most.0 + 1)).round_of(side);
    match leaves {
        Leaves::Depth(cuts) => {
            // What the other axis can't take of a child's cuts has to fit along this one.
            let need = unit << (cuts - 1).saturating_sub(across.ilog2());
            (axis, drawn.clamp(need, side - need), [Leaves::Depth(cuts - 1); 2])
        }
        Leaves::Count(count) => {
            let holds = |cells: i32| (cells / unit) as usize * across as usize;
            let mut at = drawn.clamp(unit, side - unit);
            if holds(at) + holds(side - at) < count {
                // This cut wastes a row of leaves. The nearest that doesn't is at a whole leaf from either end.
                let (below, above) = (at - (at - side).rem_euclid(unit), at + (-at).rem_euclid(unit));
                at = if at - below <= above - at { below } else { above };
            }
            let share = (2 * count as u64 * at as u64 + side as u64) / (2 * side as u64);
            let low = (share as usize).clamp(count.saturating_sub(holds(side - at)).max(1), holds(at).min(count - 1));
            (axis, at, [Leaves::Count(low), Leaves::Count(count - low)])
        }
    }
}
