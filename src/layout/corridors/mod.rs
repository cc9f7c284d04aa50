//! Corridors between the rooms of neighbouring leaves: a tree of the shortest, then loops.
//!
//! This can't fail. At either end of every cut two leaves start level with each other, so their rooms can be
//! stretched until a straight corridor fits; and straight corridors never meet each other or a third room.

mod ground;
mod neighbors;
mod route;

use ground::Ground;
use neighbors::{Neighbors, neighbors};
pub(crate) use route::Route;

use super::{Node, Room};
use crate::{geom::Rect, groups::Groups, rng::Rng, spec::Spec};

/// A stretched room may cut off a bent corridor, which then needs another round. After this many
/// the tree uses none, so that the next round is the last.
const ROUNDS_WITH_BENDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor {
    pub rooms: [usize; 2],
    pub route: Route,
}

struct Link {
    pair: Neighbors,
    luck: [i32; 2],
}

/// Joins every room of one storey, with up to `loops` corridors more than that takes.
pub(super) fn connect(
    spec: &Spec,
    width: i32,
    loops: usize,
    partition: &[Node],
    rooms: &mut [Room],
    rng: &mut Rng,
) -> Vec<Corridor> {
    let mut link = |pair| Link { pair, luck: [rng.between(0, 1 << 16), rng.between(0, 1 << 16)] };
    let links: Vec<_> = neighbors(partition).into_iter().map(&mut link).collect();
    let mut round = 0;
    loop {
        let mut router = Router::new(&links, partition, rooms, width);
        router.tree(round < ROUNDS_WITH_BENDS);
        if router.groups.count() == 1 {
            router.loops(loops);
            return router.corridors;
        }
        let groups = router.groups;
        stretch(spec, width, &links, partition, rooms, groups);
        round += 1;
    }
}

struct Router<'a> {
    rooms: &'a [Room],
    width: i32,
    ground: Ground<'a>,
    groups: Groups,
    corridors: Vec<Corridor>,
    /// Links not yet used: the straight ones, shortest first, and those that would have to bend.
    straight: Vec<(&'a Link, Route)>,
    crooked: Vec<&'a Link>,
}

impl<'a> Router<'a> {
    fn new(links: &'a [Link], partition: &'a [Node], rooms: &'a [Room], width: i32) -> Self {
        let (mut straight, mut crooked) = (Vec::with_capacity(links.len()), Vec::new());
        for link in links {
            match route::straight(link.pair.rooms.map(|room| rooms[room].rect), link.pair.axis, width, link.luck) {
                Some(route) => straight.push((link, route)),
                None => crooked.push(link),
            }
        }
        straight.sort_by_cached_key(|(link, route)| (route.length(), link.luck[0] ^ link.luck[1]));
        let (ground, groups) = (Ground::new(partition, rooms, width), Groups::new(rooms.len()));
        Self { rooms, width, ground, groups, corridors: Vec::with_capacity(rooms.len() * 5 / 4), straight, crooked }
    }

    fn tree(&mut self, may_bend: bool) {
        let apart = |router: &mut Self, link: &Link| !router.groups.are_joined(link.pair.rooms);
        self.lay_straight(apart);
        if may_bend && self.groups.count() > 1 {
            self.lay_bent(apart);
        }
    }

    fn loops(&mut self, loops: usize) {
        let total = self.corridors.len() + loops;
        let wanted = |router: &mut Self, _: &Link| router.corridors.len() < total;
        self.lay_straight(wanted);
        self.lay_bent(wanted);
    }

    fn lay_straight(&mut self, wanted: impl Fn(&mut Self, &Link) -> bool) {
        let mut left = std::mem::take(&mut self.straight);
        left.retain(|(link, route)| !(wanted(self, link) && self.lay(link, route)));
        self.straight = left;
    }

    fn lay_bent(&mut self, wanted: impl Fn(&mut Self, &Link) -> bool) {
        let (rooms, width) = (self.rooms, self.width);
        let (tried, left): (Vec<_>, _) =
            std::mem::take(&mut self.crooked).into_iter().partition(|link| wanted(self, link));
        self.crooked = left;
        let routes =
            |link: &'a Link| (link, route::bent(link.pair.rooms.map(|room| rooms[room].rect), link.pair.axis, width));
        let mut tried: Vec<_> = tried.into_iter().map(routes).collect();
        tried.sort_by_key(|(_, routes)| routes.first().map(route::cost));
        for (link, routes) in tried {
            if !(wanted(self, link) && routes.iter().any(|route| self.lay(link, route))) {
                self.crooked.push(link);
            }
        }
    }

    fn lay(&mut self, link: &Link, route: &Route) -> bool {
        let is_free = self.ground.claim(&link.pair, route);
        if is_free {
            self.groups.join(link.pair.rooms);
            self.corridors.push(Corridor { rooms: link.pair.rooms, route: *route });
        }
        is_free
    }
}

/// Grows pairs of rooms, those that need least first, until straight corridors can join all the groups.
fn stretch(spec: &Spec, width: i32, links: &[Link], partition: &[Node], rooms: &mut [Room], mut groups: Groups) {
    let wall = width + 2;
    let grown = |pair: &Neighbors, rooms: &[Room]| -> Option<[Rect; 2]> {
        let axis = 1 - pair.axis;
        let [a, b] = pair.rooms.map(|room| rooms[room].rect);
        let [most_a, most_b] = pair.rooms.map(|room| partition[rooms[room].leaf].rect.inset(spec.rooms.offset));
        let (first, last) = (most_a.min[axis].max(most_b.min[axis]), most_a.max[axis].min(most_b.max[axis]) - wall);
        let between = (a.min[axis].max(b.min[axis]) + a.max[axis].min(b.max[axis]) - wall) / 2;
        let at = (first <= last).then(|| between.clamp(first, last))?;
        Some([a, b].map(|rect| rect.with_span(axis, rect.min[axis].min(at), rect.max[axis].max(at + wall))))
    };
    let growth = |pair: &Neighbors| {
        let cells = grown(pair, rooms)?.iter().map(Rect::cells).sum::<i64>();
        Some(cells - pair.rooms.iter().map(|&room| rooms[room].rect.cells()).sum::<i64>())
    };
    let apart = links.iter().map(|link| &link.pair).filter(|pair| !groups.are_joined(pair.rooms));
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
