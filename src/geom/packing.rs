//! Boxes of given sizes in a rectangle, parted by straight cuts, and how many plain leaves fit in what is left.
//!
//! The largest box goes first, into the corner of a free part, and two cuts leave two smaller free parts. It is greedy,
//! so it may miss a packing, but what it finds is proof that there is one. For a single box it is exact.
//!
//! ```text
//!  ┌─────┬────┐    ┌─────┬────┐
//!  │ box │    │    │ box │    │
//!  ├─────┤    │ or ├─────┴────┤
//!  └─────┴────┘    └──────────┘
//! ```

use std::cmp::Reverse;

use super::{Axis, X, Z, on_axis};

/// Cells along x and z that a box takes: as it is, and turned. They are the same for one that can't turn.
pub(crate) type Sizes = [[i32; 2]; 2];

#[derive(Debug)]
pub(crate) struct Packing {
    /// The first is the whole, and each comes before its parts.
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub size: [i32; 2],
    pub content: Content,
    /// The plain leaves that fit in its free parts, and the cells of the parts that take any.
    pub leaves: usize,
    pub usable: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content {
    Free,
    /// The number that it was given with.
    Box(usize),
    Cut {
        axis: Axis,
        parts: [usize; 2],
    },
}

/// What decides where a box goes.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    SpaceForBoxes,
    MostLeaves,
}

fn area(size: [i32; 2]) -> i64 {
    i64::from(size[X]) * i64::from(size[Z])
}

/// The two parts that a box in the corner of `free` leaves, if the first cut is across `axis`: beyond that cut, and
/// beside the box.
fn remains(free: [i32; 2], size: [i32; 2], axis: Axis) -> [[i32; 2]; 2] {
    let across = axis.other();
    [on_axis(axis, free[axis] - size[axis], free[across]), on_axis(axis, size[axis], free[across] - size[across])]
}

impl Packing {
    /// With space for `leaves` more, each of `leaf` cells. Each box comes with a number.
    pub fn find(size: [i32; 2], boxes: &[(usize, Sizes)], leaf: [i32; 2], leaves: usize) -> Option<Self> {
        let mut boxes = boxes.to_vec();
        boxes.sort_by_key(|(_, sizes)| Reverse(area(sizes[0])));
        let mut found =
            [Aim::SpaceForBoxes, Aim::MostLeaves].into_iter().filter_map(|aim| Self::by(aim, size, &boxes, leaf));
        found.find(|packing| packing.nodes[0].leaves >= leaves)
    }

    fn by(aim: Aim, size: [i32; 2], boxes: &[(usize, Sizes)], leaf: [i32; 2]) -> Option<Self> {
        let leaves = |size: [i32; 2]| (size[X] / leaf[X]) as usize * (size[Z] / leaf[Z]) as usize;
        let node = |size| Node { size, content: Content::Free, leaves: 0, usable: 0 };
        let narrowest = boxes.iter().flat_map(|(_, sizes)| sizes.as_flattened()).min().copied().unwrap_or(0);
        let (mut nodes, mut free) = (vec![node(size)], vec![0]);
        for (done, &(number, sizes)) in boxes.iter().enumerate() {
            let ways = (0..free.len()).flat_map(|slot| sizes.map(|size| [(slot, size, X), (slot, size, Z)])).flatten();
            let fitting = ways.filter(|&(slot, size, _)| [X, Z].iter().all(|&a| size[a] <= nodes[free[slot]].size[a]));
            let (slot, size, axis) = fitting.min_by_key(|&(slot, size, axis)| {
                let whole = nodes[free[slot]].size;
                let [beyond, beside] = remains(whole, size, axis);
                let minds_leaves = aim == Aim::MostLeaves || done + 1 == boxes.len();
                let lost = if minds_leaves { leaves(whole) - leaves(beyond) - leaves(beside) } else { 0 };
                (lost, area(whole), Reverse(area(beyond).max(area(beside))))
            })?;
            let (whole, next) = (free.swap_remove(slot), nodes.len());
            let [beyond, beside] = remains(nodes[whole].size, size, axis);
            let strip = on_axis(axis, size[axis], nodes[whole].size[axis.other()]);
            nodes[whole].content = Content::Cut { axis, parts: [next, next + 1] };
            nodes.push(Node {
                content: Content::Cut { axis: axis.other(), parts: [next + 2, next + 3] },
                ..node(strip)
            });
            nodes.extend([node(beyond), Node { content: Content::Box(number), ..node(size) }, node(beside)]);
            free.extend(
                [next + 1, next + 3].into_iter().filter(|&part| nodes[part].size.iter().all(|&n| n >= narrowest)),
            );
        }
        for index in (0..nodes.len()).rev() {
            let Node { size, content, .. } = nodes[index];
            (nodes[index].leaves, nodes[index].usable) = match content {
                Content::Free if leaves(size) > 0 => (leaves(size), area(size)),
                Content::Free | Content::Box(_) => (0, 0),
                Content::Cut { parts: [a, b], .. } => {
                    (nodes[a].leaves + nodes[b].leaves, nodes[a].usable + nodes[b].usable)
                }
            };
        }
        Some(Self { nodes })
    }

    /// The numbers of the boxes in one node.
    pub fn boxes_in(&self, node: usize) -> Vec<usize> {
        let (mut found, mut stack) = (Vec::new(), vec![node]);
        while let Some(node) = stack.pop() {
            match self.nodes[node].content {
                Content::Free => {}
                Content::Box(number) => found.push(number),
                Content::Cut { parts, .. } => stack.extend(parts),
            }
        }
        found
    }
}
