//! The storeys that a flow is laid into: their rooms, with no corridor or flight yet.

use super::{Draft, wishes::wishes};
use crate::{
    ids::RoleId,
    layout::{
        Layout, Storey,
        attempts::{Rule, Shortfall},
        corridors,
        sized::{self, Order, Settled, Trouble},
        stairs::{FlightFinder, WORST_GRADE},
    },
    rng::Rng,
    spec::Spec,
};

/// Draws of an upper storey, of which the one with the best places for flights is kept.
const DRAWS: usize = 6;

/// The partition makes a room for this role.
pub(super) fn is_sized(spec: &Spec, role: RoleId) -> bool {
    spec.roles[role].sizing.is_some()
}

pub(super) fn storeys(spec: &Spec, layout: &Layout, draft: &Draft) -> Result<Vec<Storey>, Shortfall> {
    let mut storeys: Vec<Storey> = Vec::with_capacity(spec.storey_count());
    for (number, orders) in orders(spec, &layout.seed, draft).iter().enumerate() {
        let draw = |draw| Storey::draw(spec, &layout.seed, number, draw, orders);
        let mut storey = draw(0).map_err(|role| Shortfall { rule: Rule::Sized(role, Trouble::NoSpace), had: 0.0 })?;
        if let Some((lower, table)) = storeys.last().zip(spec.storeys.as_ref()) {
            let finder = FlightFinder { spec: table, width: layout.corridor_width };
            let draws = [storey].into_iter().chain((1..DRAWS).filter_map(|number| draw(number).ok()));
            storey = above(&finder, lower, draws, &mut Rng::new(&layout.seed, "stairs", [number, 0]));
        }
        // The corridors are thrown away: this only enlarges rooms until all can be joined.
        let rng = &mut Rng::new(&layout.seed, "corridors", [number, 0]);
        corridors::connect(spec, layout.corridor_width, 0, &mut storey, rng);
        storeys.push(storey);
    }
    Ok(storeys)
}

/// Each storey's sized rooms.
fn orders(spec: &Spec, seed: &str, Draft { chart, storeys, .. }: &Draft) -> Vec<Vec<Order>> {
    let named = chart.rooms.iter().zip(storeys).filter(|(room, _)| room.is_named());
    let settled: Vec<_> =
        named.map(|(room, &storey)| Settled { role: room.role, storey, doors: room.exits.len() }).collect();
    let mut orders = sized::deal(spec, seed, &settled);
    if !spec.has_sized_rooms {
        return orders;
    }
    let rng = &mut Rng::new(seed, "flow", [2, 0]);
    for (room, wish) in wishes(spec, chart, rng) {
        let own = orders[storeys[room]].iter_mut().filter(|order| order.role == chart.rooms[room].role);
        own.for_each(|order| order.wish = wish);
    }
    orders
}

fn above(finder: &FlightFinder, lower: &Storey, draws: impl Iterator<Item = Storey>, rng: &mut Rng) -> Storey {
    let mut worth = |upper: &Storey| {
        let wells = finder.wells(lower, upper, rng);
        (wells.len(), wells.iter().map(|well| WORST_GRADE + 1 - well.grade).sum::<usize>())
    };
    let best = draws.map(|upper| (worth(&upper), upper)).max_by_key(|((_, worth), _)| *worth);
    let ((wells, _), best) = best.expect("there are draws");
    // No storey can do better than a copy of the one below.
    let may_copy = !lower.has_sized_rooms() && !best.has_sized_rooms();
    if may_copy && wells <= finder.spec.stairs && worth(lower).0 > wells { lower.clone() } else { best }
}
