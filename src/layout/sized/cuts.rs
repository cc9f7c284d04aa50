//! The cuts of a part that holds sized rooms.
//!
//! Every such part has a `Packing`, which proves that its rooms fit. A few cuts are drawn, each sized room going to the
//! side that it wishes for, and one is taken if both sides can be packed and little space is lost. If none will do, the
//! packing's own first cut is made. So once the map is packed, no seed can fail.

use std::rc::Rc;

use super::Order;
use crate::{
    geom::{Axis, Cells, Content, Packing, Rect, Share, Sizes, X, Z, on_axis},
    ids::RoleId,
    rng::Rng,
    spec::Spec,
};

const TRIES: usize = 12;

/// The sized rooms of one part: a node of a packing, which is no larger than the part.
#[derive(Clone)]
pub(in crate::layout) struct Load {
    packing: Rc<Packing>,
    node: usize,
    /// Indices among the storey's orders.
    pub orders: Vec<usize>,
}

pub(in crate::layout) struct Cut {
    pub axis: Axis,
    /// Cells on the low side.
    pub at: i32,
    /// Of the low side and the high.
    pub loads: [Load; 2],
    pub leaves: [usize; 2],
}

pub(in crate::layout) struct Cutter<'a> {
    spec: &'a Spec,
    /// For each order.
    needs: Vec<Sizes>,
    wishes: Vec<[i32; 2]>,
}

impl Load {
    fn of(packing: Rc<Packing>, node: usize) -> Self {
        Self { orders: packing.boxes_in(node), packing, node }
    }

    fn usable(&self) -> i64 {
        self.packing.nodes[self.node].usable
    }

    fn most_plain(&self) -> usize {
        self.packing.nodes[self.node].leaves
    }
}

impl<'a> Cutter<'a> {
    /// With the load of the `whole`, which is to have that many `leaves`. The error is the role of the largest room, if
    /// they don't fit.
    pub fn new(
        spec: &'a Spec,
        whole: Rect<Cells>,
        leaves: usize,
        orders: &[Order],
        rng: &mut Rng,
    ) -> Result<(Self, Load), RoleId> {
        let largest = orders.iter().max_by_key(|order| order.footprint.cells()).expect("there are orders").role;
        let plain = leaves.checked_sub(orders.len()).ok_or(largest)?;
        let (wishes, all): (Vec<_>, Vec<_>) = orders.iter().map(|order| order.wish).zip(0..).unzip();
        let with = |needs: Vec<Sizes>, plain: usize| {
            let cutter = Self { spec, needs, wishes: wishes.clone() };
            cutter.pack([X, Z].map(|axis| whole.side(axis)), &all, plain).map(|load| (cutter, load))
        };
        // On a crowded map, some attempts leave the space to the corridors and some to the plain rooms.
        let wished = if rng.below(2) == 0 { plain } else { plain + plain / 2 };
        // The first of a room's two sizes is favoured, so which is first is drawn.
        let ample = |order: &Order| {
            let mut sizes = order.footprint.leaf(order.ample_margin(spec));
            rng.shuffle(&mut sizes);
            sizes
        };
        let tight = |order: &Order| order.footprint.leaf(spec.rooms.offset);
        with(orders.iter().map(ample).collect(), wished)
            .or_else(|| with(orders.iter().map(tight).collect(), plain))
            .ok_or(largest)
    }

    fn pack(&self, size: [i32; 2], orders: &[usize], plain: usize) -> Option<Load> {
        let boxes: Vec<_> = orders.iter().map(|&order| (order, self.needs[order])).collect();
        Packing::find(size, &boxes, self.spec.rooms.least_leaf(), plain).map(|packing| Load::of(Rc::new(packing), 0))
    }

    /// Of a part with two `leaves` or more.
    pub fn cut(&mut self, rect: Rect<Cells>, load: &Load, leaves: usize, rng: &mut Rng) -> Cut {
        let usable = |cut: &Cut| cut.loads[0].usable() + cut.loads[1].usable();
        let (whole, mut best) = (if leaves > load.orders.len() { load.usable() } else { 0 }, None);
        for tried in 0..TRIES {
            let drawn = self.drawn(rect, load, leaves, tried, rng);
            best = drawn.into_iter().chain(best).max_by_key(usable);
            if best.as_ref().is_some_and(|cut| 8 * usable(cut) >= 7 * whole) {
                break;
            }
        }
        let cut = best.filter(|cut| 2 * usable(cut) >= whole).unwrap_or_else(|| self.as_packed(rect, load, leaves));
        self.keep_together(rect, &cut);
        cut
    }

    /// The first tries are as a plain part is cut. Later ones stray from the longer side, the ratio and the wishes.
    fn drawn(&self, rect: Rect<Cells>, load: &Load, leaves: usize, tried: usize, rng: &mut Rng) -> Option<Cut> {
        let longer = if rect.side(X) > rect.side(Z) { X } else { Z };
        let axis = if tried % 3 == 2 { longer.other() } else { longer };
        let (side, across, [least, most]) = (rect.side(axis), rect.side(axis.other()), self.spec.split.ratio);
        let at = if tried < 6 { Share(rng.between(least.0, most.0 + 1)).round_of(side) } else { rng.between(0, side) };
        let (mut orders, plain) = (load.orders.clone(), leaves - load.orders.len());
        orders.sort_by_key(|&order| (self.wishes[order][axis], order));
        let mut split = orders.partition_point(|&order| self.wishes[order][axis] < rect.min[axis] + at);
        if orders.len() > 1 && (tried >= 3 || plain == 0) {
            let by_area = orders.len() as i64 * i64::from(at) / i64::from(side);
            split = if tried >= 3 { by_area as usize + rng.below(2) } else { split }.clamp(1, orders.len() - 1);
        }
        let sides = [&orders[..split], &orders[split..]];
        let unit = self.spec.rooms.least_leaf()[axis];
        let least_for = |&order: &usize| {
            let fitting = self.needs[order].into_iter().filter(|need| need[axis.other()] <= across);
            if tried.is_multiple_of(2) {
                fitting.map(|need| need[axis]).next()
            } else {
                fitting.map(|need| need[axis]).min()
            }
        };
        let [low, high] = sides.map(|orders| orders.iter().filter_map(least_for).max().unwrap_or(unit));
        if low + high > side {
            return None;
        }
        // A strip beside a lone room is left to the other side, unless it is wide enough for a row of fair rooms.
        let fair = unit.max(((load.usable() / plain.max(1) as i64).isqrt() * 2 / 3) as i32);
        let at = match at.clamp(low, side - high) {
            at if sides[0].len() == 1 && at - low < fair => low,
            at if sides[1].len() == 1 && side - at - high < fair => side - high,
            at => at,
        };
        let pack = |orders, along| self.pack(on_axis(axis, along, across), orders, 0);
        let loads = [pack(sides[0], at)?, pack(sides[1], side - at)?];
        Some(Cut { axis, at, leaves: share(&loads, plain)?, loads })
    }

    fn as_packed(&self, rect: Rect<Cells>, load: &Load, leaves: usize) -> Cut {
        let (plain, mut node) = (leaves - load.orders.len(), load.node);
        loop {
            let Content::Cut { axis, parts } = load.packing.nodes[node].content else {
                unreachable!("a node with a sized room and a second leaf is cut")
            };
            let mut loads = parts.map(|part| Load::of(load.packing.clone(), part));
            // A room is in the first part, and it goes to the side that it wishes for.
            if 2 * self.wishes[loads[0].orders[0]][axis] >= rect.min[axis] + rect.max[axis] {
                loads.reverse();
            }
            let Some(leaves) = share(&loads, plain) else {
                // The second part would stay empty, so the first takes it in.
                node = parts[0];
                continue;
            };
            let [low, high] = [0, 1].map(|side| load.packing.nodes[loads[side].node].size[axis]);
            let at = if loads[0].usable() > loads[1].usable() { rect.side(axis) - high } else { low };
            return Cut { axis, at, loads, leaves };
        }
    }

    /// Rooms with one wish that a cut parts now wish for the same point of that cut, so that their leaves will touch.
    fn keep_together(&mut self, rect: Rect<Cells>, cut: &Cut) {
        let [mut low, high] = [0, 1].map(|side| Vec::from_iter(cut.loads[side].orders.iter().map(|&o| self.wishes[o])));
        low.sort_unstable();
        let mut parted: Vec<_> = high.into_iter().filter(|wish| low.binary_search(wish).is_ok()).collect();
        parted.sort_unstable();
        for &order in cut.loads.iter().flat_map(|load| &load.orders) {
            if parted.binary_search(&self.wishes[order]).is_ok() {
                self.wishes[order][cut.axis] = rect.min[cut.axis] + cut.at;
            }
        }
    }
}

/// The leaves of each side, once `plain` rooms are shared out by area. None if they don't fit, or a side gets none.
fn share(loads: &[Load; 2], plain: usize) -> Option<[usize; 2]> {
    let [low, high] = loads;
    let least = |load: &Load| usize::from(load.orders.is_empty());
    let fewest = plain.saturating_sub(high.most_plain()).max(least(low));
    let most = low.most_plain().min(plain.checked_sub(least(high))?);
    let usable = (low.usable() + high.usable()).max(1);
    let fair = ((2 * plain as i64 * low.usable() + usable) / (2 * usable)) as usize;
    let own = (fewest <= most).then(|| fair.clamp(fewest, most))?;
    Some([low.orders.len() + own, high.orders.len() + plain - own])
}
