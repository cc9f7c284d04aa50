//! Stretches that grow where they lie. A link of one gives way to a detour through one or two free rooms beside it.
//!
//! ```text
//!   a ─── b      a     b      a     b
//!            →    ╲   ╱   or  │     │
//!                   c         c ─── d
//! ```
//!
//! A link that has no detour never gets one, so each is looked at once.

use smallvec::SmallVec;

use super::{Misfit, Network, Placement, draft::Growth};
use crate::{
    ids::{ChartLinkId, ChartRoomId, EdgeId, RoomId, StopId, TiVec, ti_vec},
    rng::Rng,
    spec::{ChartLink, ChartRoom, Flow, Gate, MAIN, NORMAL, StopKind},
};

struct Grower<'a, 'n> {
    placement: &'a mut Placement,
    network: &'a mut Network<'n>,
    /// The link that follows each one along its path, where that isn't the next in the list.
    followers: TiVec<ChartLinkId, Option<ChartLinkId>>,
}

struct Stretch {
    growth: Growth,
    /// Its links that may have a detour.
    links: Vec<ChartLinkId>,
    grown: usize,
}

pub(super) fn grow(
    flow: &Flow,
    placement: &mut Placement,
    growth: Vec<Growth>,
    network: &mut Network,
    rng: &mut Rng,
    work: &mut usize,
) -> Result<(), Misfit> {
    let stretch = |growth: Growth| {
        let chart = &placement.chart;
        let is_its = |&id: &ChartLinkId| {
            let link = &chart.links[id];
            link.at.path == flow.stops[growth.stop].at.path
                && [link.from, link.to].iter().any(|&room| chart.rooms[room].stop == growth.stop)
                && !network.edges[placement.edges[id]].is_flight()
        };
        Stretch { links: chart.links.keys().filter(is_its).collect(), growth, grown: 0 }
    };
    let mut stretches: Vec<_> = growth.into_iter().map(stretch).collect();
    let drafted = placement.chart.links.len();
    let mut grower = Grower { followers: ti_vec![None; drafted], placement, network };
    let is_growing = |stretch: &Stretch| flow.stops[stretch.growth.stop].kind == StopKind::Growing;
    // In turns, so that none walls another in before it has begun.
    while stretches.iter().any(|stretch| stretch.grown < stretch.growth.wanted && !stretch.links.is_empty()) {
        for stretch in stretches.iter_mut().filter(|stretch| stretch.grown < stretch.growth.wanted) {
            grower.lengthen(stretch, stretch.growth.wanted - stretch.grown, rng, work);
        }
    }
    let growing = stretches.iter().filter(|stretch| is_growing(stretch));
    let mut owed: usize = growing.map(|stretch| stretch.growth.wanted - stretch.grown).sum();
    while owed > 0 && stretches.iter().any(|stretch| is_growing(stretch) && !stretch.links.is_empty()) {
        for stretch in stretches.iter_mut().filter(|stretch| is_growing(stretch)) {
            owed -= grower.lengthen(stretch, owed, rng, work);
        }
    }
    let is_short = |stretch: &&Stretch| {
        stretch.grown < stretch.growth.needed || owed > 1 && is_growing(stretch) && stretch.growth.needed > 0
    };
    if let Some(short) = stretches.iter().find(is_short) {
        return Err(Misfit::Short(short.growth.stop));
    }
    grower.put_in_order(drafted);
    Ok(())
}

impl Grower<'_, '_> {
    /// By `most` rooms or fewer, at one link. It says by how many.
    fn lengthen(&mut self, stretch: &mut Stretch, most: usize, rng: &mut Rng, work: &mut usize) -> usize {
        while most > 0 && !stretch.links.is_empty() {
            *work += 6;
            let drawn = rng.below(stretch.links.len());
            let (link, stop) = (stretch.links[drawn], stretch.growth.stop);
            let ends = [self.placement.chart.links[link].from, self.placement.chart.links[link].to];
            // Another stretch that shares it may have taken this one's end.
            let is_its = ends.iter().any(|&room| self.placement.chart.rooms[room].stop == stop);
            let Some(detour) = is_its.then(|| self.detour(link, most, rng)).flatten() else {
                stretch.links.swap_remove(drawn);
                continue;
            };
            stretch.grown += detour.len();
            for &room in detour.iter().rev() {
                stretch.links.push(self.insert(link, room, stop));
            }
            return detour.len();
        }
        0
    }

    /// Lays a way between the link's rooms in place of its own edge, and gives the rooms on it.
    fn detour(&mut self, link: ChartLinkId, most: usize, rng: &mut Rng) -> Option<SmallVec<[RoomId; 2]>> {
        let (Placement { chart, rooms, tenants, edges }, network) = (&*self.placement, &*self.network);
        let [from, to] = [chart.links[link].from, chart.links[link].to].map(|room| rooms[room]);
        let free_beside = |room: RoomId| {
            let exits = network.exits[room].iter();
            let is_plain = |edge: EdgeId| !network.edges[edge].is_flight() && !network.edges[edge].is_to_terminal;
            exits.filter(move |&&(to, edge)| tenants[to].is_none() && is_plain(edge)).map(|&(to, _)| to)
        };
        let mut detours: SmallVec<[SmallVec<[RoomId; 2]>; 8]> = SmallVec::new();
        for first in free_beside(from) {
            detours.extend(network.between(first, to).map(|_| SmallVec::from_slice(&[first])));
            let seconds = free_beside(first).filter(|&second| most > 1 && network.between(second, to).is_some());
            detours.extend(seconds.map(|second| [first, second].into()));
        }
        rng.shuffle(&mut detours);
        let own = edges[link];
        self.network.lift(own);
        let found = detours.into_iter().find(|detour| self.lay_through(from, detour, to));
        if found.is_none() {
            self.network.lay(own);
        }
        found
    }

    /// All of the way, or none.
    fn lay_through(&mut self, from: RoomId, detour: &[RoomId], to: RoomId) -> bool {
        let (mut new, mut before) = (SmallVec::<[EdgeId; 3]>::new(), from);
        for &room in detour.iter().chain([&to]) {
            let edge = self.network.between(std::mem::replace(&mut before, room), room).expect("they are neighbours");
            new.extend((!self.network.edges[edge].is_laid).then_some(edge));
            if !self.network.lay(edge) {
                new.into_iter().for_each(|edge| self.network.lift(edge));
                return false;
            }
        }
        true
    }

    /// Makes `link` end at `room`, and gives the new link from there. The rooms' exits and the edges are mended later.
    fn insert(&mut self, link: ChartLinkId, room: RoomId, stop: StopId) -> ChartLinkId {
        let Placement { chart, rooms, tenants, edges } = &mut *self.placement;
        let new = chart.rooms.push_and_get_key(ChartRoom { stop, role: NORMAL, key: None, exits: SmallVec::new() });
        rooms.push(room);
        tenants[room] = Some(new);
        let old = chart.links[link];
        // A gate stays at the stretch's end.
        let gates = if chart.rooms[old.to].stop == stop { [old.gate, Gate::Open] } else { [Gate::Open, old.gate] };
        chart.links[link] = ChartLink { to: new, gate: gates[0], ..old };
        let onward = chart.links.push_and_get_key(ChartLink { from: new, gate: gates[1], ..old });
        let edge = |from: ChartRoomId, to: ChartRoomId| self.network.between(rooms[from], rooms[to]);
        // Halfway through a detour of two rooms, the first link has no edge yet.
        edges.push(edge(new, old.to).expect("the detour is laid"));
        edges[link] = edge(old.from, new).unwrap_or(edges[link]);
        let follower = self.followers[link].replace(onward);
        self.followers.push(follower);
        onward
    }

    /// Lists the links path by path again, as a chart has them.
    fn put_in_order(&mut self, drafted: usize) {
        let Placement { chart, edges, .. } = &mut *self.placement;
        let with_followers = |first| std::iter::successors(Some(ChartLinkId::new(first)), |&link| self.followers[link]);
        let order: Vec<_> = (0..drafted).flat_map(with_followers).collect();
        *edges = order.iter().map(|&link| edges[link]).collect();
        chart.links = order.iter().map(|&link| chart.links[link]).collect();
        chart.rooms.iter_mut().for_each(|room| room.exits.clear());
        chart.main.truncate(1);
        for (id, link) in chart.links.iter_enumerated() {
            chart.rooms[link.from].exits.push((link.to, id));
            chart.rooms[link.to].exits.push((link.from, id));
            chart.main.extend((link.at.path == MAIN).then_some(link.to));
        }
    }
}
