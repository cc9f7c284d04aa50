//! The sized rooms of one attempt: how many of each role, with which template, on which storey, and near which cell.

use std::cmp::Reverse;

use crate::{
    geom::{Packing, X, Z},
    ids::RoleId,
    layout::Room,
    rng::Rng,
    spec::{EXIT, Footprint, RolePlace, START, Spec},
};

/// A room that a storey's partition must reserve a leaf for.
#[derive(Clone, Copy, Debug)]
pub(in crate::layout) struct Order {
    pub role: RoleId,
    pub footprint: Footprint,
    /// The cell that it should lie near. Rooms with the same wish are kept side by side.
    pub wish: [i32; 2],
    /// Its role has its least without it.
    is_spare: bool,
}

/// A room whose storey is already settled.
#[derive(Clone, Copy)]
pub(in crate::layout) struct Settled {
    pub role: RoleId,
    pub storey: usize,
    /// The links that it will have.
    pub doors: usize,
}

/// Each storey's orders. Those of `settled` that aren't sized are passed over.
pub(in crate::layout) fn deal(spec: &Spec, seed: &str, settled: &[Settled]) -> Vec<Vec<Order>> {
    let mut storeys = vec![Vec::new(); spec.storey_count()];
    if !spec.has_sized_rooms {
        return storeys;
    }
    let (rng, map, leaves) = (&mut Rng::new(seed, "sized rooms", [0, 0]), spec.map.size, spec.split.leaves.count());
    let storey_of =
        |role| settled.iter().find(|room| room.role == role).map(|room| room.storey).or(spec.storey_of(role));
    let mut orders = draw(spec, seed, settled, rng);
    orders.sort_by_cached_key(|order| {
        (order.is_spare, storey_of(order.role).is_none(), Reverse(order.footprint.cells()))
    });
    let (half, mut loads) = (i64::from(map[X]) * i64::from(map[Z]) / 2, vec![0; storeys.len()]);
    for order in orders {
        let drawn = rng.below(storeys.len());
        let has_space = loads[drawn] + order.footprint.cells() <= half && 2 * storeys[drawn].len() + 2 <= leaves;
        let others = (0..storeys.len()).map(|step| (drawn + step) % storeys.len());
        let emptiest = || others.min_by_key(|&storey| (storeys[storey].len() >= leaves, loads[storey]));
        let storey = storey_of(order.role).or(has_space.then_some(drawn)).or_else(emptiest).unwrap_or(drawn);
        loads[storey] += order.footprint.cells();
        storeys[storey].push(order);
    }
    storeys.iter_mut().for_each(|orders| drop_spares(spec, orders));
    storeys
}

/// The start and the exit wish for opposite corners, and the rooms of the main path for the way between.
fn draw(spec: &Spec, seed: &str, settled: &[Settled], rng: &mut Rng) -> Vec<Order> {
    let (map, mut orders) = (spec.map.size, Vec::new());
    let start = map.map(|side| rng.pick(&[0, side - 1]));
    let exit = [X, Z].map(|axis| map[axis] - 1 - start[axis]);
    let least = |role: RoleId| spec.roles[role].rule.map_or(1, |rule| rule.count.least);
    // `least` counts 1 for `normal`, so one room stays without a role.
    let mut spare = spec.room_count().saturating_sub(spec.roles.keys().map(least).sum());
    for (role, table) in spec.roles.iter_enumerated().filter(|(_, table)| table.sizing.is_some()) {
        let rng = &mut Rng::named(seed, &["sized ", &table.name], [0, 0]);
        let more = table.rule.map_or(0, |rule| rng.below(rule.count.most - rule.count.least + 1)).min(spare);
        spare -= more;
        let mut footprints = spec.footprints(role);
        let most = footprints.iter().map(|footprint| spec.doors_in(footprint)).max().unwrap_or(0);
        let doors = settled.iter().find(|room| room.role == role).map_or(0, |room| room.doors.min(most));
        footprints.retain(|footprint| spec.doors_in(footprint) >= doors);
        for number in 0..least(role) + more {
            let anywhere = map.map(|side| rng.between(0, side));
            let wish = match (role, table.rule.map(|rule| rule.place)) {
                _ if settled.iter().any(|room| room.role == role) => anywhere,
                (START, _) => start,
                (EXIT, _) | (_, Some(RolePlace::BeforeExit)) => exit,
                (_, Some(RolePlace::MainPath)) => {
                    let sixteenths = rng.between(4, 13);
                    [X, Z].map(|a| (2 * (start[a] + (exit[a] - start[a]) * sixteenths / 16) + anywhere[a]) / 3)
                }
                _ => anywhere,
            };
            orders.push(Order { role, footprint: rng.pick(&footprints), wish, is_spare: number >= least(role) });
        }
    }
    orders
}

/// A `count` is drawn, and then shortened towards its least until the rooms fit with space to spare.
fn drop_spares(spec: &Spec, orders: &mut Vec<Order>) {
    let needed = orders.partition_point(|order| !order.is_spare);
    let fit = |orders: &[Order]| {
        let boxes: Vec<_> =
            orders.iter().map(|order| order.footprint.leaf(order.ample_margin(spec))).enumerate().collect();
        let plain = spec.split.leaves.count().checked_sub(orders.len());
        plain.is_some_and(|plain| Packing::find(spec.map.size, &boxes, spec.rooms.least_leaf(), plain).is_some())
    };
    while orders.len() > needed && !fit(orders) {
        orders.truncate(needed + (orders.len() - needed) * 3 / 4);
    }
}

impl Order {
    /// For another room like this one, if it is sized.
    pub fn like(spec: &Spec, room: &Room, wish: [i32; 2]) -> Option<Self> {
        let (role, template) = (room.reserved_for()?, room.stamp().map(|stamp| stamp.template));
        let footprint = spec.footprints(role).into_iter().find(|footprint| footprint.template == template)?;
        Some(Self { role, footprint, wish, is_spare: false })
    }

    /// Cells round its room. With sockets that is enough for a corridor to go round to any of them.
    pub(super) fn ample_margin(&self, spec: &Spec) -> [i32; 2] {
        let has_sockets = self.footprint.template.is_some_and(|id| !spec.templates[id].sockets.is_empty());
        spec.rooms.offset.map(|offset| if has_sockets { offset.max(spec.corridor_width() + 1) } else { offset })
    }
}
