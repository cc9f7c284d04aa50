//! One draw of a part: its new rooms, and the search by backtracking that gives them the old ids and corridors.
//!
//! A *slot* is a room in its leaf. The new ones come first, and then those of the graph's members outside the part.

use super::{
    rules::Limits,
    steps::{Member, PartGraph, Step},
};
use crate::{
    geom::{Cells, Rect, X, Z},
    ids::{CorridorId, RoomId},
    layout::{
        Corridor, Layout, Room,
        corridors::{Draws, Route, routes_between},
        partition::Partition,
    },
    rng::Rng,
    spec::Spec,
};

/// Choices that a search may make for each of its steps. A new draw does more good than a long search.
const CHOICES_A_STEP: usize = 12;

/// What stays, near the part.
#[derive(Default)]
pub(super) struct Obstacles {
    /// But for the graph's members.
    pub rooms: Vec<Rect<Cells>>,
    pub corridors: Vec<Rect<Cells>>,
}

/// A part's new rooms, in the order of their leaves, and its corridors.
pub(super) struct Drawn {
    pub rooms: Vec<(RoomId, Room)>,
    pub corridors: Vec<(CorridorId, Corridor)>,
}

struct Slot {
    leaf: Rect<Cells>,
    room: Room,
    member: Option<Member>,
}

/// Two slots that a corridor can join.
struct Joint {
    slots: [usize; 2],
    /// Best first, from the first slot to the second. They are clear of every room, and of the corridors that stay.
    routes: Vec<Route>,
}

struct Laid {
    corridor: CorridorId,
    joint: usize,
    /// In the order of its route.
    slots: [usize; 2],
    route: Route,
}

pub(super) struct Assignment<'a> {
    spec: &'a Spec,
    layout: &'a Layout,
    limits: &'a Limits,
    obstacles: &'a Obstacles,
    graph: &'a PartGraph,
    slots: Vec<Slot>,
    joints: Vec<Joint>,
    laid: Vec<Laid>,
    choices_left: usize,
}

/// Whether any of `rects` is less than a cell from `other`.
fn crowds(mut rects: impl Iterator<Item = Rect<Cells>>, other: Rect<Cells>) -> bool {
    rects.any(|rect| rect.overlaps(&other.inset([-1; 2])))
}

impl<'a> Assignment<'a> {
    /// `drawn` has a room for each leaf of `cut`.
    pub fn new(
        spec: &'a Spec,
        layout: &'a Layout,
        limits: &'a Limits,
        obstacles: &'a Obstacles,
        graph: &'a PartGraph,
        cut: &Partition,
        drawn: Vec<Room>,
    ) -> Self {
        let new = drawn.into_iter().map(|room| Slot { leaf: cut.parts[room.leaf].rect, room, member: None });
        let outside = graph.members.iter().enumerate().skip(graph.inside().len()).map(|(member, &id)| {
            let room = layout.rooms[id];
            Slot { leaf: layout.partition[room.leaf].rect, room, member: Some(member) }
        });
        let slots = new.chain(outside).collect();
        Self { spec, layout, limits, obstacles, graph, slots, joints: Vec::new(), laid: Vec::new(), choices_left: 0 }
    }

    /// Places the members that have no choice: each sized one in the slot `reserved` for it, and each with a flight
    /// round that. It says whether they fit, and whether all rooms are clear of the corridors that stay.
    pub fn settle(&mut self, reserved: impl Iterator<Item = (Member, usize)>) -> bool {
        let inside = self.graph.inside();
        reserved.for_each(|(member, slot)| self.slots[slot].member = Some(member));
        for (member, &id) in inside.iter().enumerate() {
            let Some(landing) = Limits::landing(self.spec, self.layout, id) else { continue };
            let holds = |slot: &&mut Slot| slot.leaf.inset(self.spec.rooms.offset).intersection(&landing) == landing;
            let Some(slot) = self.slots[..inside.len()].iter_mut().find(holds) else { return false };
            let is_own = slot.member == self.layout.rooms[id].reserved.map(|_| member);
            let grown = slot.room.rect.union(&landing);
            if !is_own || slot.room.reserved.is_some() && grown != slot.room.rect {
                return false;
            }
            (slot.member, slot.room.rect) = (Some(member), grown);
        }
        self.slots[..inside.len()].iter().all(|slot| {
            !crowds(self.obstacles.corridors.iter().copied(), slot.room.rect)
                && slot.member.is_none_or(|member| self.suits(member, slot))
        })
    }

    fn suits(&self, member: Member, slot: &Slot) -> bool {
        self.limits.allow(self.spec, self.layout, self.graph.members[member], slot.room.rect)
    }

    /// Whether every member got a slot, and every link a corridor.
    pub fn search(&mut self, rng: &mut Rng) -> bool {
        self.find_joints(rng);
        let mut is_placed = vec![false; self.slots.len()];
        self.slots.iter().filter_map(|slot| slot.member).for_each(|member| is_placed[member] = true);
        let steps = self.graph.steps(is_placed, rng);
        self.choices_left = CHOICES_A_STEP * steps.len();
        self.take(&steps, rng.below(self.graph.inside().len()))
    }

    /// Between leaves that share a border: the straight in a drawn order, and then the bent.
    fn find_joints(&mut self, rng: &mut Rng) {
        if self.graph.links.is_empty() {
            return;
        }
        let pairs = (0..self.graph.inside().len()).flat_map(|a| (a + 1..self.slots.len()).map(move |b| [a, b]));
        let joint = |mut slots: [usize; 2]| {
            let border = self.slots[slots[0]].leaf.intersection(&self.slots[slots[1]].leaf);
            let axis = [X, Z].into_iter().find(|&axis| border.side(axis) == 0 && border.side(axis.other()) > 0)?;
            slots.sort_by_key(|&slot| self.slots[slot].leaf.min[axis]);
            let draws = Draws::new(rng);
            let mut routes = routes_between(self.spec, slots.map(|slot| &self.slots[slot].room), axis, draws);
            routes.retain(|route| self.limits.allow_length(self.spec, route.length()) && self.is_clear(route, slots));
            (!routes.is_empty()).then_some(Joint { slots, routes })
        };
        self.joints = pairs.filter_map(joint).collect();
        rng.shuffle(&mut self.joints);
        self.joints.sort_by_key(|joint| !joint.routes[0].is_straight());
    }

    fn is_clear(&self, route: &Route, own: [usize; 2]) -> bool {
        let (Obstacles { rooms, corridors }, map) = (self.obstacles, self.spec.map.rect());
        let others = self.slots.iter().enumerate().filter(|(slot, _)| !own.contains(slot));
        let all = others.map(|(_, slot)| slot.room.rect).chain(rooms.iter().chain(corridors).copied());
        route.rects(self.layout.corridor_width).all(|leg| map.union(&leg) == map && !crowds(all.clone(), leg))
    }

    /// Whether these steps could all be taken. Free slots are tried from `first_slot` on.
    fn take(&mut self, steps: &[Step], first_slot: usize) -> bool {
        let Some((step, later)) = steps.split_first() else { return true };
        let mut go_on = |assignment: &mut Self| {
            assignment.choices_left = assignment.choices_left.saturating_sub(1);
            assignment.choices_left > 0 && assignment.take(later, first_slot)
        };
        match step {
            Step::Place(member) => {
                let mut slots = (first_slot..self.graph.inside().len()).chain(0..first_slot);
                slots.any(|slot| self.with_one_of(&[*member], slot, &mut go_on))
            }
            Step::Join { corridor, ends: [from, to] } => {
                let mut ways = (0..self.joints.len()).flat_map(|joint| [(joint, false), (joint, true)]);
                ways.any(|(joint, is_reversed)| {
                    let mut slots = self.joints[joint].slots;
                    slots.rotate_left(usize::from(is_reversed));
                    self.with_one_of(from, slots[0], &mut |assignment| {
                        assignment.with_one_of(to, slots[1], &mut |assignment| {
                            assignment.with_corridor(*corridor, joint, slots, &mut go_on)
                        })
                    })
                })
            }
        }
    }

    /// Goes on if one of `members` is in `slot`, or can take it. That is undone if going on fails.
    fn with_one_of(&mut self, members: &[Member], slot: usize, go_on: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        if let Some(member) = self.slots[slot].member {
            return members.contains(&member) && go_on(self);
        }
        let &[member] = members else { return false };
        if self.slots.iter().any(|slot| slot.member == Some(member)) || !self.suits(member, &self.slots[slot]) {
            return false;
        }
        self.slots[slot].member = Some(member);
        let has_worked = go_on(self);
        self.slots[slot].member = has_worked.then_some(member);
        has_worked
    }

    /// Goes on if the joint has a route that is clear of those laid. That is lifted if going on fails.
    fn with_corridor(
        &mut self,
        corridor: CorridorId,
        joint: usize,
        slots: [usize; 2],
        go_on: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        if self.choices_left == 0 || self.laid.iter().any(|laid| laid.joint == joint) {
            return false;
        }
        let width = self.layout.corridor_width;
        let taken = || self.laid.iter().flat_map(|laid| laid.route.rects(width));
        let is_free = |route: &&Route| !taken().any(|other| crowds(route.rects(width), other));
        let Some(&route) = self.joints[joint].routes.iter().find(is_free) else { return false };
        let route = if slots == self.joints[joint].slots { route } else { route.reversed() };
        self.laid.push(Laid { corridor, joint, slots, route });
        let has_worked = go_on(self);
        self.laid.truncate(self.laid.len() - usize::from(!has_worked));
        has_worked
    }

    /// After a search that worked.
    pub fn finish(self) -> Drawn {
        let id = |slot: usize| self.graph.members[self.slots[slot].member.expect("every slot is taken")];
        let rooms = (0..self.graph.inside().len()).map(|slot| (id(slot), self.slots[slot].room));
        let corridors =
            self.laid.iter().map(|laid| (laid.corridor, Corridor { rooms: laid.slots.map(id), route: laid.route }));
        Drawn { rooms: rooms.collect(), corridors: corridors.collect() }
    }
}
