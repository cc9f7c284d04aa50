//! The rooms that the flow leaves over, the flights that it doesn't use, and loops.
//!
//! Leftovers hang in trees on the flow's normal rooms, shortest corridors first. The room that one hangs on is its
//! *anchor*. A loop joins two rooms only if they have one anchor, or two that an open link joins. So it is no way round
//! a named room or a gate, and doesn't cut a stretch short.

use super::{Misfit, Network, Placement};
use crate::{
    groups::Groups,
    ids::{ChartRoomId, EdgeId, RoomId, TiVec, ti_vec},
    spec::Gate,
};

pub(super) struct Leftovers {
    /// A room of the flow is its own.
    pub anchors: TiVec<RoomId, ChartRoomId>,
}

/// It leaves laid only the edges of the flow, and its own.
pub(super) fn hang(placement: &Placement, spare_flights: &[usize], network: &mut Network) -> Result<Leftovers, Misfit> {
    // A flight to spare is best as a second way. Failing that, leftovers hang by it.
    hang_by(placement, spare_flights.to_vec(), false, network).or_else(|misfit| {
        if spare_flights.iter().all(|&spare| spare == 0) {
            return Err(misfit);
        }
        network.lift_flights_but(&placement.edges.raw);
        hang_by(placement, spare_flights.to_vec(), true, network)
    })
}

fn hang_by(
    placement: &Placement,
    mut spare: Vec<usize>,
    by_flights: bool,
    network: &mut Network,
) -> Result<Leftovers, Misfit> {
    let mut groups = Groups::new(placement.tenants.len());
    placement.rooms.iter().for_each(|&room| _ = groups.join([placement.rooms.raw[0], room]));
    let mut is_used: TiVec<EdgeId, bool> = ti_vec![false; network.edges.len()];
    placement.edges.iter().for_each(|&edge| is_used[edge] = true);
    let first_flight = network.by_cost.partition_point(|&edge| !network.edges[edge].is_flight());
    let flights = if by_flights { first_flight..network.by_cost.len() } else { 0..0 };
    let mut ranked: Vec<_> = flights.chain(0..first_flight).map(|rank| network.by_cost[rank]).collect();
    // A room that wants one door is hung last, on rooms that are joined already.
    ranked.sort_by_key(|&id| network.edges[id].is_to_terminal);
    for id in ranked {
        let (edge, storey) = (network.edges[id], network.storey_of(network.edges[id].rooms[0]));
        let is_allowed =
            !edge.rooms.iter().any(|&room| placement.is_named(room)) && (!edge.is_flight() || spare[storey] > 0);
        if is_allowed && !groups.are_joined(edge.rooms) && network.lay(id) {
            groups.join(edge.rooms);
            is_used[id] = true;
            spare.get_mut(storey).into_iter().for_each(|spare| *spare -= usize::from(edge.is_flight()));
        }
    }
    if groups.count() > 1 {
        return Err(Misfit::Leftovers);
    }
    network.edges.keys().filter(|&edge| !is_used[edge]).for_each(|edge| network.lift(edge));

    let leftovers = Leftovers { anchors: anchors(placement, network) };
    for rank in first_flight..network.by_cost.len() {
        let id = network.by_cost[rank];
        let storey = network.storey_of(network.edges[id].rooms[0]);
        // A corridor between its anchors might yet be locked.
        let may_go_round = |edge: EdgeId| network.edges[edge].is_flight();
        if spare[storey] > 0 && leftovers.may_loop(placement, network, id, may_go_round) && network.lay(id) {
            spare[storey] -= 1;
        }
    }
    if spare.iter().all(|&spare| spare == 0) { Ok(leftovers) } else { Err(Misfit::Flights) }
}

fn anchors(placement: &Placement, network: &Network) -> TiVec<RoomId, ChartRoomId> {
    let (mut anchors, mut stack) = (placement.tenants.clone(), placement.rooms.raw.clone());
    while let Some(room) = stack.pop() {
        for &(to, edge) in &network.exits[room] {
            if network.edges[edge].is_laid && anchors[to].is_none() {
                anchors[to] = anchors[room];
                stack.push(to);
            }
        }
    }
    anchors.into_iter().map(|anchor| anchor.expect("every room is hung")).collect()
}

impl Leftovers {
    fn may_loop(
        &self,
        placement: &Placement,
        network: &Network,
        id: EdgeId,
        may_go_round: impl Fn(EdgeId) -> bool,
    ) -> bool {
        let (chart, edge) = (&placement.chart, network.edges[id]);
        let [a, b] = edge.rooms.map(|room| self.anchors[room]);
        let mut between = chart.rooms[a].exits.iter().filter(|&&(to, _)| to == b);
        !edge.is_laid
            && !edge.is_to_terminal
            && !edge.rooms.iter().any(|&room| placement.is_named(room))
            && (a == b
                || between
                    .any(|&(_, link)| chart.links[link].gate == Gate::Open && may_go_round(placement.edges[link])))
    }
}

/// Up to `loops` corridors beyond a tree, of which the flow's own rings are some.
pub(super) fn add_loops(placement: &Placement, leftovers: &Leftovers, network: &mut Network, loops: usize) {
    let corridors = network.edges.iter().filter(|edge| edge.is_laid && !edge.is_flight()).count();
    let storeys = leftovers.anchors.len() / network.rooms_a_storey();
    let mut left = (loops + leftovers.anchors.len() - storeys).saturating_sub(corridors).min(loops);
    for rank in 0..network.by_cost.len() {
        let id = network.by_cost[rank];
        if left == 0 || network.edges[id].is_flight() {
            break;
        }
        left -= usize::from(leftovers.may_loop(placement, network, id, |_| true) && network.lay(id));
    }
}
