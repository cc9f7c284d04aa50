//! The binary space partition of one storey.
//!
//! The map is cut in two across its longer side, and each part again, until there is a leaf for each room. Every part
//! knows how many leaves it must hold, and a cut is drawn from `split.ratio` and then moved just far enough for both
//! sides to hold theirs. So if the rooms fit on the map at all, they fit for every seed. A part that holds sized
//! rooms is cut by `sized`.

use std::collections::BTreeMap;

use super::sized::{Cutter, Load, Order};
use crate::{
    geom::{Axis, Cells, Rect, Share, X, Z},
    ids::{PartId, RoleId, RoomId, TiSlice, TiVec},
    rng::Rng,
    spec::{Leaves, Spec},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub storey: usize,
    pub rect: Rect<Cells>,
    pub division: Division,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Division {
    /// `low` lies before `high` on `axis`.
    Cut {
        axis: Axis,
        low: PartId,
        high: PartId,
    },
    Leaf {
        room: RoomId,
    },
}

pub(super) const ROOT: PartId = PartId::new(0);

struct Cut {
    axis: Axis,
    /// Cells on the low side.
    at: i32,
    low: Leaves,
    high: Leaves,
}

pub(super) struct Partition {
    /// In breadth-first order, with leaves numbered in that order too.
    pub parts: TiVec<PartId, Part>,
    /// The rooms whose leaves are reserved, each with its index among the orders.
    pub reserved: BTreeMap<RoomId, usize>,
}

/// Of the map, or of a part of it that holds that many `leaves`. The error is a role whose room there is no space for.
pub(super) fn partition(
    spec: &Spec,
    whole: Rect<Cells>,
    leaves: Leaves,
    orders: &[Order],
    rng: &mut Rng,
) -> Result<Partition, RoleId> {
    let count = 2 * leaves.count() - 1;
    let mut queue: TiVec<PartId, (Rect<Cells>, Leaves)> = TiVec::with_capacity(count);
    queue.push((whole, leaves));
    let (mut parts, mut rooms) = (TiVec::<PartId, Part>::with_capacity(count), 0);
    let (mut cutter, load) =
        (!orders.is_empty()).then(|| Cutter::new(spec, whole, leaves.count(), orders, rng)).transpose()?.unzip();
    let (mut loads, mut reserved) = (BTreeMap::from_iter(load.map(|load| (ROOT, load))), BTreeMap::new());
    while let Some(&(rect, leaves)) = queue.get(parts.next_key()) {
        let load: Option<Load> = loads.remove(&parts.next_key()).filter(|load| !load.orders.is_empty());
        let division = if leaves.count() == 1 {
            let room = RoomId::new(rooms);
            rooms += 1;
            reserved.extend(load.map(|load| (room, load.orders[0])));
            Division::Leaf { room }
        } else {
            let Cut { axis, at, low, high } = match cutter.as_mut().zip(load) {
                None => cut(spec, rect, leaves, rng),
                Some((cutter, load)) => {
                    let cut = cutter.cut(rect, &load, leaves.count(), rng);
                    loads.extend((queue.len()..).map(PartId::new).zip(cut.loads));
                    let [low, high] = cut.leaves.map(Leaves::Count);
                    Cut { axis: cut.axis, at: cut.at, low, high }
                }
            };
            let line = rect.min[axis] + at;
            let low = queue.push_and_get_key((rect.with_span(axis, rect.min[axis], line), low));
            let high = queue.push_and_get_key((rect.with_span(axis, line, rect.max[axis]), high));
            Division::Cut { axis, low, high }
        };
        parts.push(Part { storey: 0, rect, division });
    }
    Ok(Partition { parts, reserved })
}

/// Calls `found` with the room of each leaf under `root` that `rect` reaches into. `stack` is only for reuse.
pub(super) fn leaves_in(
    parts: &TiSlice<PartId, Part>,
    root: PartId,
    rect: Rect<Cells>,
    stack: &mut Vec<PartId>,
    mut found: impl FnMut(RoomId),
) {
    stack.push(root);
    while let Some(part) = stack.pop().map(|id| &parts[id]) {
        match part.division {
            _ if !part.rect.overlaps(&rect) => {}
            Division::Leaf { room } => found(room),
            Division::Cut { low, high, .. } => stack.extend([low, high]),
        }
    }
}

fn cut(spec: &Spec, rect: Rect<Cells>, leaves: Leaves, rng: &mut Rng) -> Cut {
    let leaf = spec.rooms.least_leaf();
    let longer = if rect.side(X) > rect.side(Z) { X } else { Z };
    let axis = if rect.side(longer) >= 2 * leaf[longer] { longer } else { longer.other() };
    let (side, unit) = (rect.side(axis), leaf[axis]);
    let across = rect.side(axis.other()) / leaf[axis.other()];
    let [least, most] = spec.split.ratio;
    let drawn = Share(rng.between(least.0, most.0 + 1)).round_of(side);
    match leaves {
        Leaves::Depth(cuts) => {
            // What the other axis can't take of a child's cuts has to fit along this one.
            let need = unit << (cuts - 1).saturating_sub(across.ilog2());
            let child = Leaves::Depth(cuts - 1);
            Cut { axis, at: drawn.clamp(need, side - need), low: child, high: child }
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
            Cut { axis, at, low: Leaves::Count(low), high: Leaves::Count(count - low) }
        }
    }
}
