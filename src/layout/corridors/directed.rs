//! Corridors for a storey with sized rooms, each of which must come out at its role's `place`.
//!
//! The main path is laid first, from stop to stop. The other rooms are joined by a tree of the shortest corridors, and
//! those that are to have one door come last. A loop is laid only where it leads round no stop.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

use super::{Candidate, Corridor, Ground, Route, candidates, route, stretch};
use crate::{
    groups::Groups,
    ids::{RoomId, TiSlice, TiVec, ti_vec},
    layout::{Room, Storey, sized::Trouble},
    rng::Rng,
    spec::Spec,
};

/// Each stretches plain rooms towards those that the one before left apart.
const ROUNDS: usize = 3;
/// A loop isn't worth a corridor that winds.
const MOST_POINTS_IN_A_LOOP: usize = 4;

/// The main path on one storey, as far as it is settled.
#[derive(Default)]
pub(in crate::layout) struct Course {
    pub entry: Option<RoomId>,
    /// In order. There may be other rooms between them.
    pub stops: Vec<RoomId>,
    /// In any order, but with no other room between them or before the end.
    pub finale: Vec<RoomId>,
    pub end: Option<RoomId>,
}

pub(in crate::layout) struct Joined {
    pub corridors: Vec<Corridor>,
    /// The course's, or the plain room that was picked to follow its finale.
    pub end: Option<RoomId>,
    /// The sized room to blame, if some rooms are apart or the course couldn't be laid.
    pub fault: Option<(RoomId, Trouble)>,
}

pub(in crate::layout) fn direct(
    spec: &Spec,
    loops: usize,
    storey: &mut Storey,
    course: &Course,
    rng: &mut Rng,
) -> Joined {
    if !storey.has_sized_rooms() {
        let corridors = super::connect(spec, spec.corridor_width(), loops, storey, rng);
        return Joined { corridors, end: course.end, fault: None };
    }
    let candidates = candidates(&storey.partition, rng);
    let mut round = 1;
    loop {
        let mut router = CourseRouter::new(spec, &candidates, storey, course);
        let misplaced = router.lay_course().err().map(|room| (room, Trouble::Misplaced));
        router.lay_tree();
        let fault = misplaced.or_else(|| router.blamed().map(|room| (room, Trouble::Unjoined)));
        if fault.is_none() {
            router.lay_loops(loops);
        }
        let CourseRouter { corridors, end, groups, .. } = router;
        if fault.is_none() || groups.count() == 1 || round == ROUNDS {
            return Joined { corridors, end, fault };
        }
        stretch(spec, spec.corridor_width(), &candidates, &storey.partition, &mut storey.rooms, groups);
        round += 1;
    }
}

struct CourseRouter<'a> {
    spec: &'a Spec,
    rooms: &'a TiSlice<RoomId, Room>,
    course: &'a Course,
    end: Option<RoomId>,
    candidates: &'a [Candidate],
    /// For each candidate, once they are asked for. They are taken away when it is laid, or can't be.
    routes: Vec<Option<Vec<Route>>>,
    /// Each room's neighbours, with the candidate that leads there.
    beside: TiVec<RoomId, Vec<(RoomId, usize)>>,
    /// The rooms that its corridors lead to.
    linked: TiVec<RoomId, Vec<RoomId>>,
    kinds: TiVec<RoomId, Kind>,
    ground: Ground<'a>,
    groups: Groups<RoomId>,
    corridors: Vec<Corridor>,
}

/// In the order in which the tree takes them in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Free,
    Stop,
    /// Of the finale, or the exit after it: other rooms hang on these only if they must.
    Last,
    OneDoor,
}

impl<'a> CourseRouter<'a> {
    fn new(spec: &'a Spec, candidates: &'a [Candidate], storey: &'a Storey, course: &'a Course) -> Self {
        let rooms = &storey.rooms;
        let mut beside: TiVec<RoomId, Vec<_>> = ti_vec![Vec::new(); rooms.len()];
        for (index, [a, b]) in candidates.iter().map(|candidate| candidate.pair.rooms).enumerate() {
            beside[a].push((b, index));
            beside[b].push((a, index));
        }
        // So that a drawn neighbour wins among equals.
        beside.iter_mut().for_each(|pairs| pairs.sort_by_key(|&(_, index)| candidates[index].draws.rank()));
        let kind = |room: &Room| if room.wants_one_door() { Kind::OneDoor } else { Kind::Free };
        let mut kinds: TiVec<RoomId, _> = rooms.iter().map(kind).collect();
        course.stops.iter().for_each(|&room| kinds[room] = Kind::Stop);
        course.finale.iter().for_each(|&room| kinds[room] = Kind::Last);
        Self {
            spec,
            rooms,
            course,
            end: course.end,
            candidates,
            routes: vec![None; candidates.len()],
            beside,
            linked: ti_vec![Vec::new(); rooms.len()],
            kinds,
            ground: Ground::new(&storey.partition, rooms, spec.corridor_width()),
            groups: Groups::new(rooms.len()),
            corridors: Vec::new(),
        }
    }

    fn routes(&mut self, index: usize) -> &mut Vec<Route> {
        let Candidate { pair, draws } = &self.candidates[index];
        let rooms = pair.rooms.map(|room| &self.rooms[room]);
        self.routes[index].get_or_insert_with(|| route::between(self.spec, rooms, pair.axis, *draws))
    }

    fn lay(&mut self, index: usize) -> bool {
        let (pair, routes) = (&self.candidates[index].pair, std::mem::take(self.routes(index)));
        let Some(route) = routes.into_iter().find(|route| self.ground.claim(pair, route)) else { return false };
        let [a, b] = pair.rooms;
        self.linked[a].push(b);
        self.linked[b].push(a);
        self.groups.join(pair.rooms);
        self.corridors.push(Corridor { rooms: pair.rooms, route });
        true
    }

    /// The error is the room of the course that couldn't be passed.
    fn lay_course(&mut self) -> Result<(), RoomId> {
        let Course { entry, stops, finale, .. } = self.course;
        let Some(&first) = stops.first().or(finale.first()) else { return Ok(()) };
        let (mut at, last) = (entry.ok_or(first)?, if finale.is_empty() { self.end } else { Some(self.lay_finale()?) });
        let mut blamed = first;
        for &stop in stops.iter().chain([&last.ok_or(first)?]) {
            blamed = if matches!(self.kinds[stop], Kind::Stop | Kind::Last) { stop } else { blamed };
            // A stop in which a flight stands is the entry or the end already.
            if stop == at || self.groups.are_joined([at, stop]) || Some(stop) == last && self.kinds[stop] == Kind::Stop
            {
                continue;
            }
            at = self.lay_way(at, stop, last).ok_or(blamed)?;
        }
        match last.filter(|&last| !self.groups.are_joined([at, last])) {
            Some(last) => self.lay_way(at, last, None).map(drop).ok_or(blamed),
            None => Ok(()),
        }
    }

    /// Joins the finale in a row, backwards from the end, and gives its first room.
    fn lay_finale(&mut self) -> Result<RoomId, RoomId> {
        let mut left = self.course.finale.clone();
        let mut at = match self.end {
            Some(end) => end,
            None => self.room_after_finale().ok_or(left[0])?,
        };
        self.end = Some(at);
        self.kinds[at] = self.kinds[at].max(Kind::Last);
        while let Some(&blamed) = left.first() {
            let mut next: Vec<_> = self.beside[at].iter().copied().filter(|(room, _)| left.contains(room)).collect();
            // The room with the fewest ways on goes first, and the entry last.
            let ways_on = |room: RoomId| self.beside[room].iter().filter(|(other, _)| left.contains(other)).count();
            next.sort_by_key(|&(room, _)| (Some(room) == self.course.entry, ways_on(room)));
            at = next.into_iter().find(|&(_, index)| self.lay(index)).ok_or(blamed)?.0;
            left.retain(|&room| room != at);
        }
        Ok(at)
    }

    /// The plain neighbour of the finale that is farthest from the entry.
    fn room_after_finale(&mut self) -> Option<RoomId> {
        let entry = self.course.entry?;
        let mut pairs: Vec<_> = self.course.finale.iter().flat_map(|&room| self.beside[room].clone()).collect();
        pairs.retain(|&(room, index)| {
            room != entry && self.rooms[room].reserved.is_none() && !self.routes(index).is_empty()
        });
        let from = self.rooms[entry].rect.min;
        let away = |room: &RoomId| self.rooms[*room].rect.min.iter().zip(from).map(|(a, b)| (a - b).abs()).sum::<i32>();
        pairs.into_iter().map(|(room, _)| room).max_by_key(away)
    }

    /// By short corridors, through rooms that have no corridor yet, and not through `kept`. It gives `goal` back.
    fn lay_way(&mut self, mut at: RoomId, goal: RoomId, kept: Option<RoomId>) -> Option<RoomId> {
        // Each corridor that can't be laid has no routes left, so the next search goes another way.
        while at != goal {
            for (room, index) in self.way(at, goal, kept)? {
                if !self.lay(index) {
                    break;
                }
                at = room;
            }
        }
        Some(goal)
    }

    /// Dijkstra's search, back from the goal. Each step is a room and the candidate that leads to it.
    fn way(&mut self, from: RoomId, goal: RoomId, kept: Option<RoomId>) -> Option<Vec<(RoomId, usize)>> {
        let (mut onward, mut queue) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, goal, None))]));
        while !onward.contains_key(&from) {
            let Reverse((cost, room, step)) = queue.pop()?;
            if onward.contains_key(&room) {
                continue;
            }
            onward.insert(room, step);
            for (before, index) in self.beside[room].clone() {
                let is_free = self.kinds[before] == Kind::Free
                    && self.linked[before].is_empty()
                    && Some(before) != kept
                    && self.rooms[before].most_doors(self.spec) > 1;
                if (before == from || is_free) && room != from && !onward.contains_key(&before) {
                    // Squared, so that two short corridors are taken before one long one.
                    let more = self.routes(index).first().map(|route| i64::from(route::cost(route)).pow(2));
                    queue.extend(more.map(|more| Reverse((cost + more, before, Some((room, index))))));
                }
            }
        }
        Some(std::iter::successors(onward[&from], |(room, _)| onward[room]).collect())
    }

    /// Lays the `wanted` of these candidates: the straight before the bent, and each shortest first.
    fn lay_shortest(
        &mut self,
        indices: Vec<usize>,
        most_points: usize,
        wanted: impl Fn(&mut Self, [RoomId; 2]) -> bool,
    ) {
        let candidates = self.candidates;
        let mut straight = Vec::new();
        for &index in &indices {
            let Candidate { pair, draws } = &candidates[index];
            let route = route::straight_between(self.spec, pair.rooms.map(|room| &self.rooms[room]), pair.axis, *draws);
            straight.extend(route.map(|route| (route.length(), draws.tie_break(), index)));
        }
        straight.sort_unstable();
        let lay_wanted = |router: &mut Self, index: usize| {
            if wanted(router, candidates[index].pair.rooms) {
                router.routes(index).retain(|route| route.points().len() <= most_points);
                router.lay(index);
            }
        };
        straight.into_iter().for_each(|(.., index)| lay_wanted(self, index));
        let mut bent = Vec::new();
        for index in indices {
            if wanted(self, candidates[index].pair.rooms) {
                bent.extend(self.routes(index).first().map(|route| (route::cost(route), index)));
            }
        }
        bent.sort_unstable();
        bent.into_iter().for_each(|(_, index)| lay_wanted(self, index));
    }

    /// The candidates whose rooms' later kind is one of these.
    fn of_kinds(&self, kinds: &[Kind]) -> Vec<usize> {
        let kind = |index: usize| self.candidates[index].pair.rooms.map(|room| self.kinds[room]).into_iter().max();
        (0..self.candidates.len()).filter(|&index| kind(index).is_some_and(|kind| kinds.contains(&kind))).collect()
    }

    fn lay_tree(&mut self) {
        let apart = |router: &mut Self, rooms: [RoomId; 2]| !router.groups.are_joined(rooms);
        // A handmade room goes first, while the ground before its sockets is free.
        let mut handmade = self.of_kinds(&[Kind::Free]);
        handmade
            .retain(|&index| self.candidates[index].pair.rooms.iter().any(|&room| self.rooms[room].stamp().is_some()));
        self.lay_shortest(handmade, usize::MAX, |router, rooms| {
            rooms.iter().any(|&room| router.rooms[room].stamp().is_some() && router.linked[room].is_empty())
        });
        self.lay_shortest(self.of_kinds(&[Kind::Free, Kind::Stop]), usize::MAX, apart);
        self.lay_shortest(self.of_kinds(&[Kind::Last]), usize::MAX, apart);
        self.hang_exit();
        let is_small = self.rooms.len() == 2;
        self.lay_shortest(self.of_kinds(&[Kind::OneDoor]), usize::MAX, |router, rooms| {
            let mut limited = rooms.iter().filter(|&&room| router.kinds[room] == Kind::OneDoor);
            (is_small || limited.clone().count() == 1) && limited.all(|&room| router.linked[room].is_empty())
        });
    }

    /// A sized exit hangs on the neighbour that is the most corridors from the entry.
    fn hang_exit(&mut self) {
        let is_loose = |&end: &RoomId| self.kinds[end] == Kind::OneDoor && self.linked[end].is_empty();
        let Some((entry, exit)) = self.course.entry.zip(self.end.filter(is_loose)) else { return };
        let mut depths: TiVec<RoomId, Option<usize>> = ti_vec![None; self.rooms.len()];
        let mut queue = VecDeque::from([(entry, 0)]);
        while let Some((room, depth)) = queue.pop_front() {
            if depths[room].is_none() {
                depths[room] = Some(depth);
                queue.extend(self.linked[room].iter().map(|&next| (next, depth + 1)));
            }
        }
        let mut pairs = self.beside[exit].clone();
        pairs.retain(|&(room, _)| depths[room].is_some());
        pairs.sort_by_key(|&(room, _)| depths[room]);
        pairs.into_iter().rev().any(|(_, index)| self.lay(index));
    }

    /// If some rooms are apart: a sized room that is, or else one beside them, or else any.
    fn blamed(&mut self) -> Option<RoomId> {
        let main = self.rooms.keys().max_by_key(|&room| self.linked[room].len()).filter(|_| self.groups.count() > 1)?;
        let apart: Vec<_> = self.rooms.keys().filter(|&room| !self.groups.are_joined([main, room])).collect();
        let near = apart.iter().flat_map(|&room| &self.beside[room]).map(|&(room, _)| room);
        apart.iter().copied().chain(near).chain(self.rooms.keys()).find(|&room| self.rooms[room].reserved.is_some())
    }

    /// Without its stops the tree falls into zones. A loop stays in one, or leads from it to a stop that it has.
    fn lay_loops(&mut self, loops: usize) {
        let mut zones = Groups::new(self.rooms.len());
        for rooms in self.corridors.iter().map(|corridor| corridor.rooms) {
            if rooms.iter().all(|&room| self.kinds[room] == Kind::Free) {
                zones.join(rooms);
            }
        }
        let mut indices = self.of_kinds(&[Kind::Free, Kind::Stop]);
        indices.retain(|&index| {
            let [a, b] = self.candidates[index].pair.rooms;
            let (stop, free) = if self.kinds[a] == Kind::Stop { (a, b) } else { (b, a) };
            let mut own =
                [stop].into_iter().chain(self.linked[stop].iter().copied().filter(|_| self.kinds[stop] == Kind::Stop));
            self.kinds[free] == Kind::Free && own.any(|room| zones.are_joined([room, free]))
        });
        let total = self.corridors.len() + loops;
        self.lay_shortest(indices, MOST_POINTS_IN_A_LOOP, |router, _| router.corridors.len() < total);
    }
}
