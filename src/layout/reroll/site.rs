//! One draw of a part: its new rooms, and the search by backtracking that gives them the old ids and corridors.
//!
//! A *seat* is a room in its leaf. The new ones come first, and then those of the cast's members outside the part.

use super::{
    rules::Limits,
    steps::{Cast, Member, Step},
};
use crate::{
    geom::{Cells, Rect, X, Z},
    ids::{CorridorId, RoomId},
    layout::{
        Corridor, Layout, Room,
        corridors::{Route, routes_between},
        partition::Partition,
    },
    rng::Rng,
    spec::Spec,
};

/// Choices that a search may make for each of its steps. A new draw does more good than a long search.
const PATIENCE: usize = 12;

/// What stays, near the part.
#[derive(Default)]
pub(super) struct Obstacles {
    /// But for the cast's.
    pub rooms: Vec<Rect<Cells>>,
    pub corridors: Vec<Rect<Cells>>,
}

/// A part's new rooms, in the order of their leaves, and its corridors.
pub(super) struct Drawn {
    pub rooms: Vec<(RoomId, Room)>,
    pub corridors: Vec<(CorridorId, Corridor)>,
}

struct Seat {
    leaf: Rect<Cells>,
    room: Room,
    member: Option<Member>,
}

/// Two seats that a corridor can join.
struct Joint {
    seats: [usize; 2],
    /// Best first, from the first seat to the second. They are clear of every room, and of the corridors that stay.
    routes: Vec<Route>,
}

struct Laid {
    corridor: CorridorId,
    joint: usize,
    /// In the order of its route.
    seats: [usize; 2],
    route: Route,
}

pub(super) struct Site<'a> {
    spec: &'a Spec,
    layout: &'a Layout,
    limits: &'a Limits,
    obstacles: &'a Obstacles,
    cast: &'a Cast,
    seats: Vec<Seat>,
    joints: Vec<Joint>,
    laid: Vec<Laid>,
    choices_left: usize,
}

/// Whether any of `rects` is less than a cell from `other`.
fn crowds(mut rects: impl Iterator<Item = Rect<Cells>>, other: Rect<Cells>) -> bool {
    rects.any(|rect| rect.overlaps(&other.inset([-1; 2])))
}

impl<'a> Site<'a> {
    /// `drawn` has a room for each leaf of `cut`.
    pub fn new(
        spec: &'a Spec,
        layout: &'a Layout,
        limits: &'a Limits,
        obstacles: &'a Obstacles,
        cast: &'a Cast,
        cut: &Partition,
        drawn: Vec<Room>,
    ) -> Self {
        let new = drawn.into_iter().map(|room| Seat { leaf: cut.parts[room.leaf].rect, room, member: None });
        let outside = cast.members.iter().enumerate().skip(cast.inside().len()).map(|(member, &id)| {
            let room = layout.rooms[id];
            Seat { leaf: layout.partition[room.leaf].rect, room, member: Some(member) }
        });
        let seats = new.chain(outside).collect();
        Self { spec, layout, limits, obstacles, cast, seats, joints: Vec::new(), laid: Vec::new(), choices_left: 0 }
    }

    /// Seats the members that have no choice: each sized one in the seat `reserved` for it, and each with a flight
    /// round that. It says whether they fit, and whether all rooms are clear of the corridors that stay.
    pub fn settle(&mut self, reserved: impl Iterator<Item = (Member, usize)>) -> bool {
        let inside = self.cast.inside();
        reserved.for_each(|(member, seat)| self.seats[seat].member = Some(member));
        for (member, &id) in inside.iter().enumerate() {
            let Some(landing) = Limits::landing(self.spec, self.layout, id) else { continue };
            let holds = |seat: &&mut Seat| seat.leaf.inset(self.spec.rooms.offset).intersection(&landing) == landing;
            let Some(seat) = self.seats[..inside.len()].iter_mut().find(holds) else { return false };
            let is_own = seat.member == self.layout.rooms[id].reserved.map(|_| member);
            let grown = seat.room.rect.union(&landing);
            if !is_own || seat.room.reserved.is_some() && grown != seat.room.rect {
                return false;
            }
            (seat.member, seat.room.rect) = (Some(member), grown);
        }
        self.seats[..inside.len()].iter().all(|seat| {
            !crowds(self.obstacles.corridors.iter().copied(), seat.room.rect)
                && seat.member.is_none_or(|member| self.suits(member, seat))
        })
    }

    fn suits(&self, member: Member, seat: &Seat) -> bool {
        self.limits.allow(self.spec, self.layout, self.cast.members[member], seat.room.rect)
    }

    /// Whether every member got a seat, and every link a corridor.
    pub fn search(&mut self, rng: &mut Rng) -> bool {
        self.find_joints(rng);
        let mut is_seated = vec![false; self.seats.len()];
        self.seats.iter().filter_map(|seat| seat.member).for_each(|member| is_seated[member] = true);
        let steps = self.cast.steps(is_seated, rng);
        self.choices_left = PATIENCE * steps.len();
        self.take(&steps, rng.below(self.cast.inside().len()))
    }

    /// Between leaves that share a border: the straight in a drawn order, and then the bent.
    fn find_joints(&mut self, rng: &mut Rng) {
        if self.cast.links.is_empty() {
            return;
        }
        let pairs = (0..self.cast.inside().len()).flat_map(|a| (a + 1..self.seats.len()).map(move |b| [a, b]));
        let joint = |mut seats: [usize; 2]| {
            let border = self.seats[seats[0]].leaf.intersection(&self.seats[seats[1]].leaf);
            let axis = [X, Z].into_iter().find(|&axis| border.side(axis) == 0 && border.side(axis.other()) > 0)?;
            seats.sort_by_key(|&seat| self.seats[seat].leaf.min[axis]);
            let draws = [rng.between(0, 1 << 16), rng.between(0, 1 << 16)];
            let mut routes = routes_between(self.spec, seats.map(|seat| &self.seats[seat].room), axis, draws);
            routes.retain(|route| self.limits.allow_length(self.spec, route.length()) && self.is_clear(route, seats));
            (!routes.is_empty()).then_some(Joint { seats, routes })
        };
        self.joints = pairs.filter_map(joint).collect();
        rng.shuffle(&mut self.joints);
        self.joints.sort_by_key(|joint| !joint.routes[0].is_straight());
    }

    fn is_clear(&self, route: &Route, own: [usize; 2]) -> bool {
        let (Obstacles { rooms, corridors }, map) = (self.obstacles, self.spec.map.rect());
        let others = self.seats.iter().enumerate().filter(|(seat, _)| !own.contains(seat));
        let all = others.map(|(_, seat)| seat.room.rect).chain(rooms.iter().chain(corridors).copied());
        route.rects(self.layout.corridor_width).all(|leg| map.union(&leg) == map && !crowds(all.clone(), leg))
    }

    /// Whether these steps could all be taken. Free seats are tried from `first_seat` on.
    fn take(&mut self, steps: &[Step], first_seat: usize) -> bool {
        let Some((step, later)) = steps.split_first() else { return true };
        let mut go_on = |site: &mut Self| {
            site.choices_left = site.choices_left.saturating_sub(1);
            site.choices_left > 0 && site.take(later, first_seat)
        };
        match step {
            Step::Seat(member) => {
                let mut seats = (first_seat..self.cast.inside().len()).chain(0..first_seat);
                seats.any(|seat| self.with_one_of(&[*member], seat, &mut go_on))
            }
            Step::Join { corridor, ends: [from, to] } => {
                let mut ways = (0..self.joints.len()).flat_map(|joint| [(joint, false), (joint, true)]);
                ways.any(|(joint, is_reversed)| {
                    let mut seats = self.joints[joint].seats;
                    seats.rotate_left(usize::from(is_reversed));
                    self.with_one_of(from, seats[0], &mut |site| {
                        site.with_one_of(to, seats[1], &mut |site| {
                            site.with_corridor(*corridor, joint, seats, &mut go_on)
                        })
                    })
                })
            }
        }
    }

    /// Goes on if one of `members` is in `seat`, or can take it. That is undone if going on fails.
    fn with_one_of(&mut self, members: &[Member], seat: usize, go_on: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        if let Some(member) = self.seats[seat].member {
            return members.contains(&member) && go_on(self);
        }
        let &[member] = members else { return false };
        if self.seats.iter().any(|seat| seat.member == Some(member)) || !self.suits(member, &self.seats[seat]) {
            return false;
        }
        self.seats[seat].member = Some(member);
        let has_worked = go_on(self);
        self.seats[seat].member = has_worked.then_some(member);
        has_worked
    }

    /// Goes on if the joint has a route that is clear of those laid. That is lifted if going on fails.
    fn with_corridor(
        &mut self,
        corridor: CorridorId,
        joint: usize,
        seats: [usize; 2],
        go_on: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        if self.choices_left == 0 || self.laid.iter().any(|laid| laid.joint == joint) {
            return false;
        }
        let width = self.layout.corridor_width;
        let taken = || self.laid.iter().flat_map(|laid| laid.route.rects(width));
        let is_free = |route: &&Route| !taken().any(|other| crowds(route.rects(width), other));
        let Some(&route) = self.joints[joint].routes.iter().find(is_free) else { return false };
        let route = if seats == self.joints[joint].seats { route } else { route.reversed() };
        self.laid.push(Laid { corridor, joint, seats, route });
        let has_worked = go_on(self);
        self.laid.truncate(self.laid.len() - usize::from(!has_worked));
        has_worked
    }

    /// After a search that worked.
    pub fn finish(self) -> Drawn {
        let id = |seat: usize| self.cast.members[self.seats[seat].member.expect("every seat is taken")];
        let rooms = (0..self.cast.inside().len()).map(|seat| (id(seat), self.seats[seat].room));
        let corridors =
            self.laid.iter().map(|laid| (laid.corridor, Corridor { rooms: laid.seats.map(id), route: laid.route }));
        Drawn { rooms: rooms.collect(), corridors: corridors.collect() }
    }
}
