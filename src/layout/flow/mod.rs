//! Lays a flow into the partition, before any corridor is routed.
//!
//! An attempt draws its storeys once (`site`), and has a few rounds at them. A round makes the flow's choices (`draft`),
//! finds a room for each room of that chart by backtracking (`order`, `embed`), lets long stretches grow to their
//! lengths (`grow`), and hangs the other rooms on (`leftovers`). Later rounds ask for shorter stretches. Numbered locks
//! (`locks`) and loops come last, and go round nothing.

mod draft;
mod embed;
mod grow;
mod leftovers;
mod locks;
mod misfit;
mod network;
mod order;
mod site;
mod wishes;

use draft::{Draft, Drafter};
use leftovers::Leftovers;
pub(crate) use misfit::Effort;
pub(super) use misfit::Misfit;
use network::Network;

use super::{
    Gate, Graph, Layout, Storey,
    attempts::{Rule, Shortfall},
    storeys,
};
use crate::{
    ids::{ChartLinkId, ChartRoomId, EdgeId, RoomId, TiVec, ti_vec},
    rng::Rng,
    spec::{Chart, Flow, NORMAL, Spec},
};

const ROUNDS: usize = 8;

/// A chart in its place.
struct Placement {
    chart: Chart,
    rooms: TiVec<ChartRoomId, RoomId>,
    /// What each room of the level is in the chart; none for a leftover.
    tenants: TiVec<RoomId, Option<ChartRoomId>>,
    edges: TiVec<ChartLinkId, EdgeId>,
}

impl Placement {
    fn is_named(&self, room: RoomId) -> bool {
        self.tenants[room].is_some_and(|tenant| self.chart.rooms[tenant].is_named())
    }
}

/// Fills in everything but the doors and the roles that the flow doesn't name. It adds its steps to `work`.
pub(super) fn lay(spec: &Spec, flow: &Flow, layout: &mut Layout, work: &mut usize) -> Result<(), Shortfall> {
    let missed = |misfit| Shortfall { rule: Rule::Flow(misfit), had: 0.0 };
    let mut drafter = Drafter::new(spec, flow, Rng::new(&layout.seed, "flow", [0, 0]));
    let first = (0..ROUNDS).find_map(|round| Some((round, drafter.draft(round, work)?)));
    let (first_round, first) = first.ok_or(missed(Misfit::Storeys))?;
    *work += 16 * spec.room_count();
    let storeys = site::storeys(spec, layout, &first)?;
    let rng = &mut Rng::new(&layout.seed, "flow", [1, 0]);
    let mut network = Network::new(spec, &storeys, layout.corridor_width, rng);
    drafter.keep_sized_rooms_of(&first);

    let (mut first, mut misfit) = (Some(first), Misfit::Storeys);
    for round in first_round..ROUNDS {
        let Some(draft) = first.take().or_else(|| drafter.draft(round, work)) else { continue };
        network.begin_round(round);
        match place(spec, flow, draft, &mut network, rng, work) {
            Ok((placement, leftovers)) => return finish(spec, placement, &leftovers, network, &storeys, layout),
            Err(cause) => misfit = cause,
        }
    }
    Err(missed(misfit))
}

fn place(
    spec: &Spec,
    flow: &Flow,
    draft: Draft,
    network: &mut Network,
    rng: &mut Rng,
    work: &mut usize,
) -> Result<(Placement, Leftovers), Misfit> {
    let Draft { chart, storeys, spare_flights, growth } = draft;
    let mut placement = embed::embed(spec, flow, chart, &storeys, network, rng, work)?;
    *work += 4 * spec.room_count();
    if !growth.is_empty() {
        // These corridors keep a way to every room open while the stretches grow.
        leftovers::hang(&placement, &spare_flights, network)?;
        network.lift_flights_but(&placement.edges.raw);
        grow::grow(flow, &mut placement, growth, network, rng, work)?;
    }
    let leftovers = leftovers::hang(&placement, &spare_flights, network)?;
    Ok((placement, leftovers))
}

fn finish(
    spec: &Spec,
    mut placement: Placement,
    leftovers: &Leftovers,
    mut network: Network,
    storeys: &[Storey],
    layout: &mut Layout,
) -> Result<(), Shortfall> {
    let locks = spec.locks.unwrap_or(0);
    locks::lock(&mut placement, leftovers, &network, locks)
        .map_err(|most| Shortfall { rule: Rule::Locks, had: most as f64 })?;
    let loops = spec.most_loops();
    leftovers::add_loops(&placement, leftovers, &mut network, loops);
    for (number, storey) in storeys.iter().enumerate() {
        storeys::append(layout, storey.clone(), number, network.corridors(number), &network.flights_up_from(number));
    }

    let Placement { chart, rooms, .. } = &placement;
    layout.graph = Graph::of(layout);
    for link in chart.links.iter().filter(|link| link.gate != Gate::Open) {
        layout.graph.set_gate(rooms[link.from], rooms[link.to], link.gate);
    }
    layout.set_main_path(chart.main.iter().map(|&room| rooms[room]).collect());
    layout.flow_rooms = rooms.raw.clone();
    layout.flow_rooms.sort_unstable();
    layout.distances = layout.graph.distances(&[layout.start()]);
    layout.locks_before = layout.graph.fewest_locks(layout.start());
    layout.roles = ti_vec![NORMAL; layout.rooms.len()];
    layout.keys = ti_vec![layout.start(); spec.key_count()];
    for (own, &room) in chart.rooms.iter().zip(rooms) {
        layout.roles[room] = own.role;
        own.key.into_iter().for_each(|key| layout.keys[key] = room);
    }
    if locks > 0 {
        locks::hide_keys(layout);
    }
    layout.keys.iter_enumerated().for_each(|(key, &room)| layout.rooms[room].key = Some(key));
    Ok(())
}
