//! Numbered locks on a flow's `main`, and their keys.
//!
//! A lock goes on a corridor that every way to the exit takes. Its key lies where a player at the lock can fetch it and
//! come back, with no secret door. So whatever could be done without the locks can be done with them.

use super::{Leftovers, Network, Placement};
use crate::{
    ids::{ChartRoomId, KeyId, RoomId, TiVec, ti_vec},
    layout::{Layout, Link, locks},
    rng::Rng,
    spec::{Chart, Gate, NORMAL},
};

/// The error is how many locks the level could hold.
pub(super) fn lock(
    placement: &mut Placement,
    leftovers: &Leftovers,
    network: &Network,
    count: usize,
) -> Result<(), usize> {
    if count == 0 {
        return Ok(());
    }
    let Placement { chart, edges, .. } = placement;
    let narrows = chart.narrows(|link, room| link.leads_from(room));
    let is_lockable = |&step: &usize| {
        let link = step - 1;
        narrows[link] && chart.links.raw[link].gate == Gate::Open && !network.edges[edges.raw[link]].is_flight()
    };
    let lockable: Vec<_> = (1..chart.main.len()).filter(is_lockable).collect();
    if lockable.len() < count {
        return Err(lockable.len());
    }
    let layer_of = layers_of_rooms(chart);
    let layers = leftovers.anchors.iter().map(|&anchor| layer_of[anchor]);
    for (key, step) in locks::choose(layers, chart.main.len(), &lockable, count).into_iter().enumerate() {
        chart.links.raw[step - 1].gate = Gate::Lock(KeyId::new(key));
    }
    Ok(())
}

/// For a room of `main` its step, and for any other the first step that leads to it.
fn layers_of_rooms(chart: &Chart) -> TiVec<ChartRoomId, usize> {
    let mut layer_of: TiVec<ChartRoomId, usize> = ti_vec![usize::MAX; chart.rooms.len()];
    chart.main.iter().enumerate().for_each(|(step, &room)| layer_of[room] = step);
    for (step, &room) in chart.main.iter().enumerate() {
        let mut stack = vec![room];
        while let Some(room) = stack.pop() {
            for &(to, link) in &chart.rooms[room].exits {
                if layer_of[to] == usize::MAX && chart.links[link].leads_from(room) {
                    layer_of[to] = step;
                    stack.push(to);
                }
            }
        }
    }
    layer_of
}

/// Each as far off the main path as it can be, and in a normal room if there is one.
pub(super) fn hide_keys(layout: &mut Layout) {
    let (graph, stages) = (&layout.graph, &layout.locks_before);
    let (detours, mut rng) = (graph.distances(&layout.main_path), Rng::new(&layout.seed, "keys", [0, 0]));
    // Stages share no room, so one list serves for all.
    let mut leads_there: TiVec<RoomId, bool> = ti_vec![false; layout.rooms.len()];
    let mut leads_back = leads_there.clone();
    let flood = |from: RoomId, is_way: fn(&Link, RoomId, RoomId) -> bool, seen: &mut TiVec<RoomId, bool>| {
        let (mut found, mut next) = (vec![from], 0);
        seen[from] = true;
        while let Some(&room) = found.get(next) {
            for link in graph.links_of(room).filter(|link| matches!(link.gate, Gate::Open | Gate::OneWay)) {
                let to = link.beyond(room);
                if stages[to] == stages[from] && is_way(link, room, to) && !std::mem::replace(&mut seen[to], true) {
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    };
    for (key, door) in graph.links.iter().filter_map(|link| Some((link.gate.key()?, link.from))) {
        flood(door, |link, _, to| link.leads_from(to), &mut leads_back);
        let near = flood(door, |link, room, _| link.leads_from(room), &mut leads_there);
        let rank = |room: RoomId| {
            let is_normal = layout.roles[room] == NORMAL;
            ((room != door, is_normal, detours[room], graph.is_dead_end(room), rng.below(1 << 16)), room)
        };
        let best = near.into_iter().filter(|&room| leads_back[room]).map(rank).max();
        layout.keys[key] = best.map_or(door, |(_, room)| room);
    }
}
