//! Corridors between the rooms of neighbouring leaves: a tree of the shortest, then loops.
//!
//! Every pair of neighbours is a candidate. As in Kruskal's algorithm they are tried shortest first, the straight before
//! the bent, and one is laid if it joins two groups of rooms and its ground is free. Then as many again as `loops`
//! allows are laid, wherever the ground is free.
//!
//! This can't fail. At either end of every cut two leaves start level with each other, so their rooms can be
//! stretched until a straight corridor fits; and straight corridors never meet each other or a third room. Sized
//! rooms can't be stretched, so a storey that has any is joined by `directed`, which can fail.

mod directed;
mod draws;
mod ground;
mod joiner;
mod neighbors;
mod route;
mod winding;

pub(super) use directed::{Course, direct};
use ground::Ground;
pub(super) use joiner::{BestRoute, Joiner};
use neighbors::{Neighbors, neighbors};
pub(super) use route::{Route, between as routes_between};

pub(super) use draws::Draws;

use super::{Part, Room, Storey};
use crate::{
    geom::{Cells, Rect},
    groups::Groups,
    ids::{PartId, RoomId, TiSlice},
    rng::Rng,
    spec::Spec,
};

/// A stretched room may cut off a bent corridor, which then needs another round. After this many
/// the tree uses none, so that the next round is the last.
const ROUNDS_WITH_BENDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor {
    pub rooms: [RoomId; 2],
    pub route: Route,
}

/// Two rooms that a corridor might join.
struct Candidate {
    pair: Neighbors,

    draws: Draws,
}

/// Joins every room of one storey, with up to `loops` corridors more than that takes.
pub(super) fn connect(spec: &Spec, width: i32, loops: usize, storey: &mut Storey, rng: &mut Rng) -> Vec<Corridor> {
    if storey.has_sized_rooms() {
        return direct(spec, loops, storey, &Course::default(), rng).corridors;
    }
    let Storey { partition, rooms } = storey;
    let candidates = candidates(partition, rng);
    let mut round = 0;
    loop {
        let mut router = Router::new(&candidates, partition, rooms, width);
        router.tree(round < ROUNDS_WITH_BENDS);
        if router.groups.count() == 1 {
            router.loops(loops);
            return router.corridors;
        }
        let groups = router.groups;
        stretch(spec, width, &candidates, partition, rooms, groups);
        round += 1;
    }
}

pub(super) fn can_join(spec: &Spec, storey: &Storey, rng: &mut Rng) -> bool {
    direct(spec, 0, &mut storey.clone(), &Course::default(), rng).fault.is_none()
}

fn candidates(partition: &TiSlice<PartId, Part>, rng: &mut Rng) -> Vec<Candidate> {
    let candidate = |pair| Candidate { pair, draws: Draws::new(rng) };
    neighbors(partition).into_iter().map(candidate).collect()
}

struct Router<'a> {
    rooms: &'a TiSlice<RoomId, Room>,
    width: i32,
    ground: Ground<'a>,
    groups: Groups<RoomId>,
    corridors: Vec<Corridor>,
    /// Those not yet used: the straight ones, shortest first, and those that would have to bend.
    straight: Vec<(&'a Candidate, Route)>,
    crooked: Vec<&'a Candidate>,
}

impl<'a> Router<'a> {
    fn new(
        candidates: &'a [Candidate],
        partition: &'a TiSlice<PartId, Part>,
        rooms: &'a TiSlice<RoomId, Room>,
        width: i32,
    ) -> Self {
        let (mut straight, mut crooked) = (Vec::with_capacity(candidates.len()), Vec::new());
        for candidate in candidates {
            match route::straight(
                candidate.pair.rooms.map(|room| rooms[room].rect),
                candidate.pair.axis,
                width,
                candidate.draws,
            ) {
                Some(route) => straight.push((candidate, route)),
                None => crooked.push(candidate),
            }
        }
        straight.sort_by_cached_key(|(candidate, route)| (route.length(), candidate.draws.tie_break()));
        let (ground, groups) = (Ground::new(partition, rooms, width), Groups::new(rooms.len()));
        Self { rooms, width, ground, groups, corridors: Vec::with_capacity(rooms.len() * 5 / 4), straight, crooked }
    }

    fn tree(&mut self, may_bend: bool) {
        let apart = |router: &mut Self, candidate: &Candidate| !router.groups.are_joined(candidate.pair.rooms);
        self.lay_straight(apart);
        if may_bend && self.groups.count() > 1 {
            self.lay_bent(apart);
        }
    }

    fn loops(&mut self, loops: usize) {
        let total = self.corridors.len() + loops;
        let wanted = |router: &mut Self, _: &Candidate| router.corridors.len() < total;
        self.lay_straight(wanted);
        self.lay_bent(wanted);
    }

    fn lay_straight(&mut self, wanted: impl Fn(&mut Self, &Candidate) -> bool) {
        let mut left = std::mem::take(&mut self.straight);
        left.retain(|(candidate, route)| !(wanted(self, candidate) && self.lay(candidate, route)));
        self.straight = left;
    }

    fn lay_bent(&mut self, wanted: impl Fn(&mut Self, &Candidate) -> bool) {
        let (rooms, width) = (self.rooms, self.width);
        let (tried, left): (Vec<_>, _) =
            std::mem::take(&mut self.crooked).into_iter().partition(|candidate| wanted(self, candidate));
        self.crooked = left;
        let routes = |candidate: &'a Candidate| {
            (candidate, route::bent(candidate.pair.rooms.map(|room| rooms[room].rect), candidate.pair.axis, width))
        };
        let mut tried: Vec<_> = tried.into_iter().map(routes).collect();
        tried.sort_by_key(|(_, routes)| routes.first().map(route::cost));
        for (candidate, routes) in tried {
            if !(wanted(self, candidate) && routes.iter().any(|route| self.lay(candidate, route))) {
                self.crooked.push(candidate);
            }
        }
    }

    fn lay(&mut self, candidate: &Candidate, route: &Route) -> bool {
        let is_free = self.ground.claim(&candidate.pair, route);
        if is_free {
            self.groups.join(candidate.pair.rooms);
            self.corridors.push(Corridor { rooms: candidate.pair.rooms, route: *route });
        }
        is_free
    }
}

/// Grows pairs of rooms, those that need least first, until straight corridors can join all the groups.
fn stretch(
    spec: &Spec,
    width: i32,
    candidates: &[Candidate],
    partition: &TiSlice<PartId, Part>,
    rooms: &mut TiSlice<RoomId, Room>,
    mut groups: Groups<RoomId>,
) {
    let wall = width + 2;
    let grown = |pair: &Neighbors, rooms: &TiSlice<RoomId, Room>| -> Option<[Rect<Cells>; 2]> {
        let axis = pair.axis.other();
        let [a, b] = pair.rooms.map(|room| rooms[room].rect);
        let most = |room: Room| match room.reserved {
            Some(_) => room.rect,
            None => partition[room.leaf].rect.inset(spec.rooms.offset),
        };
        let [most_a, most_b] = pair.rooms.map(|room| most(rooms[room]));
        let (first, last) = (most_a.min[axis].max(most_b.min[axis]), most_a.max[axis].min(most_b.max[axis]) - wall);
        let between = (a.min[axis].max(b.min[axis]) + a.max[axis].min(b.max[axis]) - wall) / 2;
        let at = (first <= last).then(|| between.clamp(first, last))?;
        Some([a, b].map(|rect| rect.with_span(axis, rect.min[axis].min(at), rect.max[axis].max(at + wall))))
    };
    let growth = |pair: &Neighbors| {
        let cells = grown(pair, rooms)?.iter().map(Rect::<Cells>::cells).sum::<i64>();
        Some(cells - pair.rooms.iter().map(|&room| rooms[room].rect.cells()).sum::<i64>())
    };
    let apart = candidates.iter().map(|candidate| &candidate.pair).filter(|pair| !groups.are_joined(pair.rooms));
    let mut pairs: Vec<_> = apart.filter_map(|pair| Some((growth(pair)?, pair))).collect();
    pairs.sort_by_key(|&(growth, _)| growth);
    for (_, pair) in pairs {
        if let Some([a, b]) = grown(pair, rooms)
            && groups.join(pair.rooms)
        {
            (rooms[pair.rooms[0]].rect, rooms[pair.rooms[1]].rect) = (a, b);
        }
    }
}
