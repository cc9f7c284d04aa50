//! Which room gets which role.
//!
//! Each role lists the rooms that suit it, and the role with the fewest chooses first. One that finds all of its rooms
//! taken asks their holders to move to others of their own, as in bipartite matching by augmenting paths. So an attempt
//! is seldom given up when some way of sharing out the rooms would do.

use std::cmp::Reverse;

use super::{Layout, Room, progression::bottlenecks};
use crate::{
    geom::{X, Z},
    ids::{RoleId, RoomId, TiSlice, TiVec, ti_vec},
    rng::Rng,
    spec::{CountRange, EXIT, NORMAL, RolePlace, RoleRule, START, Spec},
};

/// One of the user's roles, while rooms are being found for it.
struct RoleSearch {
    role: RoleId,
    least: usize,
    drawn: usize,
    /// The rooms that suit it, best first.
    rooms: Vec<RoomId>,
    place: RolePlace,
    has: usize,
    /// How far through `rooms` it has looked for a free one, and where it last got one from another role.
    looked: usize,
    asked: usize,
}

/// The search for one more room: a role takes one whose holder can move to another, or pass the move on in turn.
struct AugmentingPath<'a> {
    searches: &'a mut [RoleSearch],
    roles: &'a mut TiSlice<RoomId, RoleId>,
    rooms: &'a TiSlice<RoomId, Room>,
    /// For each role, the least area for which it has been asked in vain. It is 0 while the role is on the chain.
    tried: Vec<i64>,
}

/// Makes every room normal but the two ends of the main path.
pub(super) fn mark_ends(layout: &mut Layout) {
    layout.roles = ti_vec![NORMAL; layout.rooms.len()];
    if let &[start, .., exit] = layout.main_path.as_slice() {
        (layout.roles[start], layout.roles[exit]) = (START, EXIT);
    }
}

/// Gives out the user's roles, and says whether each got its least.
pub(super) fn assign(spec: &Spec, layout: &mut Layout) -> bool {
    let (mut searches, order) = searches(spec, layout);
    let (roles, rooms) = (&mut layout.roles, &layout.rooms);
    // Every role gets its least before any gets more.
    if !order.iter().all(|&index| take_least(&mut searches, index, roles, rooms)) {
        return false;
    }
    for &index in &order {
        while searches[index].has < searches[index].drawn && searches[index].take_free(roles, usize::MAX) {}
    }
    true
}

/// The roles that can't have their least, and how many rooms each can have while all the others keep theirs.
pub(super) fn shortfalls(spec: &Spec, layout: &Layout) -> Vec<(RoleId, usize)> {
    let short = |is_greedy_last: bool| {
        let (mut searches, mut order) = searches(spec, layout);
        if is_greedy_last {
            order.sort_by_key(|&index| (searches[index].least > searches[index].rooms.len(), searches[index].least));
        }
        let mut roles = layout.roles.clone();
        order.retain(|&index| !take_least(&mut searches, index, &mut roles, &layout.rooms));
        order.into_iter().map(|index| (searches[index].role, searches[index].has)).collect::<Vec<_>>()
    };
    // Only the order of `assign` says whether any falls short: a `largest` role gives up no room for a smaller one. With the
    // greediest last, a role isn't blamed for rooms that an impossible one took.
    let as_assigned = short(false);
    if as_assigned.is_empty() {
        return as_assigned;
    }
    Some(short(true)).filter(|blamed| !blamed.is_empty()).unwrap_or(as_assigned)
}

fn take_least(
    searches: &mut [RoleSearch],
    index: usize,
    roles: &mut TiSlice<RoomId, RoleId>,
    rooms: &TiSlice<RoomId, Room>,
) -> bool {
    while searches[index].has < searches[index].least {
        if !searches[index].take_free(roles, usize::MAX)
            && !(AugmentingPath { tried: vec![i64::MAX; searches.len()], searches, roles, rooms }).find(index, 0)
        {
            return false;
        }
    }
    true
}

/// One for each of the user's roles, and the order in which they choose: those with the fewest rooms first.
fn searches(spec: &Spec, layout: &Layout) -> (Vec<RoleSearch>, Vec<usize>) {
    let rules = spec.roles.iter_enumerated().filter_map(|(id, role)| Some((id, &role.name, role.rule?)));
    let mut searches: Vec<_> = rules.map(|(id, name, rule)| search(spec, layout, id, name, rule)).collect();
    if searches.is_empty() {
        return (searches, Vec::new());
    }
    // A role that can take any of its rooms leaves the ranked roles' favourites for last.
    let mut favor: TiVec<RoomId, usize> = ti_vec![0; layout.rooms.len()];
    for search in searches.iter().filter(|search| search.is_ranked()) {
        let favorites = search.rooms.iter().take(search.drawn).enumerate();
        favorites.for_each(|(rank, &room)| favor[room] = favor[room].max(usize::MAX - rank));
    }
    searches
        .iter_mut()
        .filter(|search| !search.is_ranked())
        .for_each(|search| search.rooms.sort_by_key(|&room| favor[room]));

    let mut order: Vec<_> = (0..searches.len()).collect();
    order.sort_by_key(|&index| match &searches[index] {
        RoleSearch { place: RolePlace::Largest, drawn, rooms, .. } => rooms.len().min(*drawn),
        search => search.rooms.len(),
    });
    (searches, order)
}

/// The first role that has a room which isn't at its `place`, or isn't of its `min_size`.
pub(super) fn misplaced(spec: &Spec, layout: &Layout) -> Option<RoleId> {
    let of = |role| layout.roles.iter_enumerated().filter(move |(_, own)| **own == role).map(|(room, _)| room);
    spec.roles.iter_enumerated().find_map(|(id, role)| {
        let rule = role.rule?;
        let (suits, cells) = (suitability(spec, layout, rule), |room: RoomId| layout.rooms[room].rect.cells());
        let to_match =
            (rule.place == RolePlace::Largest).then(|| of(NORMAL).filter(|&room| suits(room)).map(cells).max());
        of(id).any(|room| !suits(room) || Some(cells(room)) < to_match.flatten()).then_some(id)
    })
}

/// Whether a room is at a rule's place, and large enough. Which is the largest is left to the caller.
fn suitability(spec: &Spec, layout: &Layout, rule: RoleRule) -> impl Fn(RoomId) -> bool {
    let (mut is_bottleneck, mut last_steps) = (TiVec::new(), 0);
    if rule.place == RolePlace::BeforeExit {
        is_bottleneck = bottlenecks(layout);
        // With loops, the only room that there is no way round may be next to the start: no place for a boss.
        let rules = spec.roles.iter().filter_map(|role| role.rule).filter(|other| other.place == rule.place);
        last_steps = rules.fold(0, |sum, other| layout.rooms.len().min(sum + other.count.most));
    }
    move |room| {
        let rect = layout.rooms[room].rect;
        let is_placed = match rule.place {
            RolePlace::Any | RolePlace::Largest => true,
            RolePlace::DeadEnd => layout.graph.is_dead_end(room),
            RolePlace::MainPath => layout.is_on_main_path(room),
            RolePlace::OffPath => !layout.is_on_main_path(room),
            RolePlace::BeforeExit => {
                is_bottleneck[room]
                    && layout.main_step(room) >= Some(layout.main_path.len().saturating_sub(last_steps + 1))
            }
        };
        is_placed && rect.side(X).min(rect.side(Z)) >= rule.min_size
    }
}

fn search(spec: &Spec, layout: &Layout, role: RoleId, name: &str, rule: RoleRule) -> RoleSearch {
    let RoleRule { count, place, .. } = rule;
    // A sized role has the rooms that were reserved for it, and no other role has those.
    let reserved_for = spec.roles[role].sizing.is_some().then_some(role);
    let reserved = || layout.rooms.iter().filter(|room| room.reserved_for() == reserved_for).count();
    let CountRange { least, most } = if reserved_for.is_some() { CountRange::exactly(reserved()) } else { count };
    let plain = layout.rooms.iter().filter(|room| room.reserved.is_none()).map(|room| room.rect.cells());
    let to_match = if reserved_for.is_some() && place == RolePlace::Largest { plain.max() } else { None };
    let mut rng = Rng::named(&layout.seed, &["role ", name], [0, 0]);
    let drawn = least + rng.below(most - least + 1);
    let is_suitable = suitability(spec, layout, rule);
    let suits = |&room: &RoomId| {
        let is_free = layout.roles[room] == NORMAL && layout.rooms[room].reserved_for() == reserved_for;
        is_free && is_suitable(room) && Some(layout.rooms[room].rect.cells()) >= to_match
    };
    let mut rooms: Vec<_> = layout.rooms.keys().filter(suits).collect();
    match place {
        RolePlace::Largest => rooms.sort_by_key(|&room| Reverse(layout.rooms[room].rect.cells())),
        RolePlace::BeforeExit => rooms.sort_by_key(|&room| Reverse(layout.main_step(room))),
        _ => rng.shuffle(&mut rooms),
    }
    RoleSearch { role, least, drawn, rooms, place, has: 0, looked: 0, asked: 0 }
}

impl RoleSearch {
    /// Whether its rooms are in order of merit.
    fn is_ranked(&self) -> bool {
        matches!(self.place, RolePlace::Largest | RolePlace::BeforeExit)
    }

    /// From the first `among` of its rooms.
    fn take_free(&mut self, roles: &mut TiSlice<RoomId, RoleId>, among: usize) -> bool {
        self.looked += self.rooms[self.looked..].iter().take_while(|&&room| roles[room] != NORMAL).count();
        let Some(&room) = self.rooms.get(self.looked).filter(|_| self.looked < among) else { return false };
        roles[room] = self.role;
        self.has += 1;
        true
    }
}

impl AugmentingPath<'_> {
    /// Gets the role at `index` one more room, of `area` cells or more.
    fn find(&mut self, index: usize, area: i64) -> bool {
        let (search, rooms) = (&mut self.searches[index], self.rooms);
        let among = search.rooms.partition_point(|&room| rooms[room].rect.cells() >= area);
        if search.take_free(self.roles, among) {
            return true;
        }
        self.tried[index] = 0;
        // From where it last succeeded, so that many moves in a row take one pass.
        let start = search.asked.min(among);
        for at in (start..among).chain(0..start) {
            let room = self.searches[index].rooms[at];
            let holder = self.searches.partition_point(|search| search.role < self.roles[room]);
            // The largest room is given up only for one as large.
            let asks = if self.searches[holder].place == RolePlace::Largest { rooms[room].rect.cells() } else { 0 };
            if asks < self.tried[holder] && self.find(holder, asks) {
                self.searches[holder].has -= 1;
                let search = &mut self.searches[index];
                (self.roles[room], search.has, search.asked) = (search.role, search.has + 1, at);
                return true;
            }
        }
        self.tried[index] = area;
        false
    }
}
