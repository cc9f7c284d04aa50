//! A room of the level for each room of a chart, and an edge for each link, by backtracking.
//!
//! Each room is tried beside one that is placed. A try is given up as soon as a link can't be laid, a placed room has
//! fewer free neighbours than links to come, a ring is too far from closing, or a room is walled in by named ones.

use smallvec::SmallVec;

use super::{
    Misfit, Network, Placement,
    order::{Turn, order},
    site,
};
use crate::{
    geom::{X, Z},
    ids::{ChartLinkId, ChartRoomId, EdgeId, RoomId, TiSlice, TiVec, ti_vec},
    rng::Rng,
    spec::{Chart, Flow, Spec},
};

/// The tries that a search may take, and more for each room of its chart. Many short searches beat one long one.
const TRIES: usize = 120;
const TRIES_A_ROOM: usize = 12;
/// The most rooms that are tried for the first of a chart.
const FIRST_ROOMS: usize = 8;
/// A chart with this many links at one room is blamed on that room.
const CROWDED: usize = 4;

/// The rooms that one of the chart may be, if not just any of its storey.
type Domain = Option<TiVec<RoomId, bool>>;

struct Search<'a, 'n> {
    chart: &'a Chart,
    storeys: &'a TiSlice<ChartRoomId, usize>,
    network: &'a mut Network<'n>,
    turns: &'a [Turn],
    /// Numbered within the storey.
    domains: TiVec<ChartRoomId, Domain>,
    rooms: TiVec<ChartRoomId, RoomId>,
    tenants: TiVec<RoomId, Option<ChartRoomId>>,
    edges: TiVec<ChartLinkId, EdgeId>,
    /// For each room, its neighbours that have no tenant, and the links that its tenant still needs.
    free: TiVec<RoomId, u32>,
    needs: TiVec<RoomId, u32>,
    /// For each ring that is begun, the links from every free room to where it closes.
    ways_back: Vec<TiVec<RoomId, u16>>,
    /// It takes most rooms, so it can't afford to leave any behind.
    is_dense: bool,
}

/// One turn's part of the search.
struct Frame {
    /// The best is last.
    untried: SmallVec<[RoomId; 8]>,
    is_placed: bool,
}

pub(super) fn embed(
    spec: &Spec,
    flow: &Flow,
    chart: Chart,
    storeys: &TiSlice<ChartRoomId, usize>,
    network: &mut Network,
    rng: &mut Rng,
    work: &mut usize,
) -> Result<Placement, Misfit> {
    let settled: Vec<_> = chart.rooms.keys().filter(|&room| site::is_sized(spec, chart.rooms[room].role)).collect();
    let turns = order(&chart, &settled, work);
    let count = network.exits.len();
    let mut search = Search {
        chart: &chart,
        storeys,
        turns: &turns,
        domains: ti_vec![None; chart.rooms.len()],
        rooms: ti_vec![RoomId::new(0); chart.rooms.len()],
        tenants: ti_vec![None; count],
        edges: ti_vec![EdgeId::new(0); chart.links.len()],
        free: network.exits.iter().map(|exits| exits.len() as u32).collect(),
        needs: ti_vec![0; count],
        ways_back: Vec::new(),
        is_dense: 3 * chart.rooms.len() > 2 * count,
        network,
    };
    *work += count / 4 + 2 * chart.rooms.len();
    search.narrow_domains(spec, flow, work)?;
    search.run(rng, work).map_err(|turn| blame(&chart, &turns[turn]))?;
    let Search { rooms, tenants, edges, .. } = search;
    Ok(Placement { chart, rooms, tenants, edges })
}

/// For the turn that the search never got past.
fn blame(chart: &Chart, turn: &Turn) -> Misfit {
    let near = turn.backs.iter().map(|&(room, _)| room).chain([turn.room]);
    let busiest = near.max_by_key(|&room| chart.rooms[room].exits.len()).unwrap_or(turn.room);
    match turn.backs.last() {
        Some(&(_, link)) if chart.rooms[busiest].exits.len() < CROWDED || turn.tether.is_some() => {
            Misfit::link(chart, link, turn.tether.is_some() || turn.backs.len() > 1)
        }
        _ => Misfit::Crowded { stop: chart.rooms[busiest].stop, links: chart.rooms[busiest].exits.len() },
    }
}

impl Search<'_, '_> {
    fn allows(&self, own: ChartRoomId, room: RoomId) -> bool {
        let within = room.index().wrapping_sub(self.storeys[own] * self.network.rooms_a_storey());
        within < self.network.rooms_a_storey() && self.domains[own].as_ref().is_none_or(|domain| domain.raw[within])
    }

    /// Keeps the rooms that `keeps`, and says whether any is left.
    fn narrow(&mut self, own: ChartRoomId, keeps: impl Fn(&Self, RoomId) -> bool, work: &mut usize) -> bool {
        let rooms = self.network.rooms_on(self.storeys[own]);
        let domain: TiVec<_, _> = rooms.map(|room| self.allows(own, room) && keeps(self, room)).collect();
        *work += domain.len() / 4;
        let is_any = domain.contains(&true);
        self.domains[own] = domain.contains(&false).then_some(domain);
        is_any
    }

    /// A room that must be of some size, or at a flight, narrows the choice for every room on the way to it.
    fn narrow_domains(&mut self, spec: &Spec, flow: &Flow, work: &mut usize) -> Result<(), Misfit> {
        let chart = self.chart;
        for (id, own) in chart.rooms.iter_enumerated().filter(|(_, own)| own.is_named()) {
            let least = flow.min_sizes[&own.role];
            let reserved_for = site::is_sized(spec, own.role).then_some(own.role);
            let suits = |search: &Self, room| {
                let room = search.network.room(room);
                room.reserved_for() == reserved_for && room.rect.side(X).min(room.rect.side(Z)) >= least
            };
            if (least > spec.rooms.min_size || spec.has_sized_rooms) && !self.narrow(id, suits, work) {
                return Err(Misfit::Small(own.stop));
            }
        }
        for (id, own) in chart.rooms.iter_enumerated().filter(|(_, own)| spec.has_sized_rooms && !own.is_named()) {
            let suits = |search: &Self, room| {
                let room = search.network.room(room);
                !room.reserved_for().is_some_and(|role| flow.names(role)) && !room.wants_one_door()
            };
            if !self.narrow(id, suits, work) {
                return Err(Misfit::Short(own.stop));
            }
        }
        for turn in self.turns.iter().rev() {
            let Some(&(before, link)) = turn.backs.first() else { continue };
            let leads_on = |search: &Self, room: RoomId| {
                search.network.exits[room].iter().any(|&(to, _)| search.allows(turn.room, to))
            };
            let is_choosy = self.domains[turn.room].is_some() || self.storeys[turn.room] != self.storeys[before];
            if is_choosy && !self.narrow(before, leads_on, work) {
                let is_flight = self.storeys[turn.room] != self.storeys[before];
                return Err(if is_flight { Misfit::Flights } else { Misfit::link(chart, link, false) });
            }
        }
        Ok(())
    }

    /// The error is the furthest turn that it came to.
    fn run(&mut self, rng: &mut Rng, work: &mut usize) -> Result<(), usize> {
        let (mut tries_left, mut furthest) = (TRIES + TRIES_A_ROOM * self.turns.len(), 0);
        let mut frames = vec![self.frame(0, rng, work)];
        while let Some(depth) = frames.len().checked_sub(1).filter(|_| tries_left > 0) {
            let turn = &self.turns[depth];
            if std::mem::take(&mut frames[depth].is_placed) {
                self.take_out(turn);
            }
            let Some(room) = frames[depth].untried.pop() else {
                self.ways_back.pop_if(|_| turn.tether.is_some_and(|tether| tether.is_first));
                frames.pop();
                continue;
            };
            (tries_left, *work) = (tries_left - 1, *work + 3);
            frames[depth].is_placed = self.put(turn, room);
            if frames[depth].is_placed && depth + 1 == self.turns.len() {
                return Ok(());
            } else if frames[depth].is_placed {
                furthest = furthest.max(depth + 1);
                frames.push(self.frame(depth + 1, rng, work));
            }
        }
        Err(furthest)
    }

    fn frame(&mut self, depth: usize, rng: &mut Rng, work: &mut usize) -> Frame {
        let turn = &self.turns[depth];
        if let Some(tether) = turn.tether.filter(|tether| tether.is_first) {
            self.ways_back.push(self.distances(self.rooms[tether.to], tether.links, work));
        }
        let to_come = self.chart.rooms[turn.room].exits.len() - turn.backs.len();
        let suits = |room: RoomId| {
            let way_back = self.ways_back.last().map_or(0, |distances| usize::from(distances[room]));
            self.tenants[room].is_none()
                && self.allows(turn.room, room)
                && self.free[room] as usize >= to_come
                && turn.tether.is_none_or(|tether| way_back <= tether.links)
        };
        // The less, the sooner it is tried.
        let mut rank = |room: RoomId, is_awkward: bool| {
            let left_behind = if self.is_dense && depth > 0 { 160 * self.free[room] as usize } else { 0 };
            (rng.below(256) + 128 * usize::from(is_awkward) + left_behind, room)
        };
        let mut ranked: SmallVec<[(usize, RoomId); 8]> = match turn.backs.first() {
            Some(&(before, _)) => {
                let exits = self.network.exits[self.rooms[before]].iter().filter(|&&(room, _)| suits(room));
                exits.map(|&(room, edge)| rank(room, self.network.edges[edge].is_awkward)).collect()
            }
            None => {
                let rooms = self.network.rooms_on(self.storeys[turn.room]);
                rooms.filter(|&room| suits(room)).map(|room| rank(room, false)).collect()
            }
        };
        ranked.sort_unstable();
        ranked.truncate(if turn.backs.is_empty() { FIRST_ROOMS } else { usize::MAX });
        Frame { untried: ranked.iter().rev().map(|&(_, room)| room).collect(), is_placed: false }
    }

    /// Links to `goal` through free rooms, as far as `most`.
    fn distances(&self, goal: RoomId, most: usize, work: &mut usize) -> TiVec<RoomId, u16> {
        let mut distances: TiVec<RoomId, u16> = ti_vec![u16::MAX; self.tenants.len()];
        distances[goal] = 0;
        let (mut queue, mut next) = (vec![goal], 0);
        while let Some(&room) = queue.get(next).filter(|&&room| usize::from(distances[room]) < most) {
            for &(to, _) in &self.network.exits[room] {
                if distances[to] == u16::MAX && self.tenants[to].is_none() {
                    distances[to] = distances[room] + 1;
                    queue.push(to);
                }
            }
            next += 1;
        }
        *work += next / 3 + distances.len() / 256;
        distances
    }

    /// If it fails, all is as it was.
    fn put(&mut self, turn: &Turn, room: RoomId) -> bool {
        for (laid, &(before, link)) in turn.backs.iter().enumerate() {
            match self.network.between(room, self.rooms[before]).filter(|&edge| self.network.lay(edge)) {
                Some(edge) => self.edges[link] = edge,
                None => {
                    turn.backs[..laid].iter().for_each(|&(_, link)| self.network.lift(self.edges[link]));
                    return false;
                }
            }
        }
        (self.rooms[turn.room], self.tenants[room]) = (room, Some(turn.room));
        self.needs[room] = (self.chart.rooms[turn.room].exits.len() - turn.backs.len()) as u32;
        turn.backs.iter().for_each(|&(before, _)| self.needs[self.rooms[before]] -= 1);
        self.network.exits[room].iter().for_each(|&(to, _)| self.free[to] -= 1);
        let has_hope = self.network.exits[room].iter().all(|&(to, _)| self.has_hope(to));
        if !has_hope {
            self.take_out(turn);
        }
        has_hope
    }

    fn take_out(&mut self, turn: &Turn) {
        let room = self.rooms[turn.room];
        (self.tenants[room], self.needs[room]) = (None, 0);
        self.network.exits[room].iter().for_each(|&(to, _)| self.free[to] += 1);
        for &(before, link) in &turn.backs {
            self.needs[self.rooms[before]] += 1;
            self.network.lift(self.edges[link]);
        }
    }

    /// Whether a room can still get its tenant's links, or with no tenant, any link at all.
    fn has_hope(&self, room: RoomId) -> bool {
        let would_take_it = |&(to, _): &(RoomId, EdgeId)| {
            self.needs[to] > 0 || self.tenants[to].is_some_and(|tenant| !self.chart.rooms[tenant].is_named())
        };
        match self.tenants[room] {
            Some(_) => self.free[room] >= self.needs[room],
            None => self.free[room] > 0 || self.network.exits[room].iter().any(would_take_it),
        }
    }
}
