//! Which room plays which role.

use std::cmp::Reverse;

use super::{Layout, Room, progression::bottlenecks};
use crate::{
    geom::{X, Z},
    rng::Rng,
    spec::{Casting, EXIT, NORMAL, RoleId, RolePlace, START, Spec},
};

struct Part {
    role: RoleId,
    least: usize,
    drawn: usize,
    /// The rooms that suit it, best first.
    rooms: Vec<usize>,
    place: RolePlace,
    has: usize,
    /// How far through `rooms` it has looked for a free one, and where it last got one from another part.
    looked: usize,
    asked: usize,
}

/// The search for one more room, along a chain of parts that each give one up: better than an attempt that moves
/// every room.
struct Trade<'a> {
    parts: &'a mut [Part],
    roles: &'a mut [RoleId],
    rooms: &'a [Room],
    /// For each part, the least area for which it has been asked in vain. It is 0 while the part is on the chain.
    tried: Vec<i64>,
}

/// Makes every room normal but the two ends of the main path.
pub(super) fn mark_ends(layout: &mut Layout) {
    layout.roles = vec![NORMAL; layout.rooms.len()];
    if let &[start, .., exit] = layout.main_path.as_slice() {
        (layout.roles[start], layout.roles[exit]) = (START, EXIT);
    }
}

/// Gives out the user's roles, and says whether each got its least.
pub(super) fn cast(spec: &Spec, layout: &mut Layout) -> bool {
    let (mut parts, order) = parts(spec, layout);
    let (roles, rooms) = (&mut layout.roles, &layout.rooms);
    // Every part gets its least before any gets more.
    if !order.iter().all(|&index| take_least(&mut parts, index, roles, rooms)) {
        return false;
    }
    for &index in &order {
        while parts[index].has < parts[index].drawn && parts[index].take_free(roles, usize::MAX) {}
    }
    true
}

/// The roles that can't have their least, and how many rooms each can have while all the others keep theirs.
pub(super) fn shortfalls(spec: &Spec, layout: &Layout) -> Vec<(RoleId, usize)> {
    let (mut parts, mut order) = parts(spec, layout);
    let mut roles = layout.roles.clone();
    // The greediest go last, so that a role isn't blamed for rooms that an impossible one took.
    order.sort_by_key(|&index| (parts[index].least > parts[index].rooms.len(), parts[index].least));
    order.retain(|&index| !take_least(&mut parts, index, &mut roles, &layout.rooms));
    order.into_iter().map(|index| (parts[index].role, parts[index].has)).collect()
}

fn take_least(parts: &mut [Part], index: usize, roles: &mut [RoleId], rooms: &[Room]) -> bool {
    while parts[index].has < parts[index].least {
        if !parts[index].take_free(roles, usize::MAX)
            && !(Trade { tried: vec![i64::MAX; parts.len()], parts, roles, rooms }).find(index, 0)
        {
            return false;
        }
    }
    true
}

/// One for each of the user's roles, and the order in which they choose: those with the fewest rooms first.
fn parts(spec: &Spec, layout: &Layout) -> (Vec<Part>, Vec<usize>) {
    let castings = spec.roles.iter().enumerate().filter_map(|(id, role)| Some((id, &role.name, role.casting?)));
    // With loops, the only room that there is no way round may be next to the start: no place for a boss.
    let last_steps =
        castings.clone().filter(|(.., c)| c.place == RolePlace::BeforeExit).map(|(.., c)| c.count[1]).sum();
    let mut parts: Vec<_> = castings.map(|(id, name, casting)| part(layout, id, name, casting, last_steps)).collect();
    if parts.is_empty() {
        return (parts, Vec::new());
    }
    // A part that can take any of its rooms leaves the ranked parts' favourites for last.
    let mut favor = vec![0; layout.rooms.len()];
    for part in parts.iter().filter(|part| part.is_ranked()) {
        let favorites = part.rooms.iter().take(part.drawn).enumerate();
        favorites.for_each(|(rank, &room)| favor[room] = favor[room].max(usize::MAX - rank));
    }
    parts.iter_mut().filter(|part| !part.is_ranked()).for_each(|part| part.rooms.sort_by_key(|&room| favor[room]));

    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_key(|&index| match &parts[index] {
        Part { place: RolePlace::Largest, drawn, rooms, .. } => rooms.len().min(*drawn),
        part => part.rooms.len(),
    });
    (parts, order)
}

/// `last_steps` is how many rooms before the exit count as before it.
fn part(layout: &Layout, role: RoleId, name: &str, casting: Casting, last_steps: usize) -> Part {
    let Casting { count: [least, most], place, min_size } = casting;
    let mut rng = Rng::new(&layout.seed, &["role ", name].concat(), [0, 0]);
    let drawn = least + rng.below(most - least + 1);
    let is_bottleneck = if place == RolePlace::BeforeExit { bottlenecks(layout) } else { Vec::new() };
    let suits = |&room: &usize| {
        let rect = layout.rooms[room].rect;
        let is_placed = match place {
            RolePlace::Any | RolePlace::Largest => true,
            RolePlace::DeadEnd => layout.graph.is_dead_end(room),
            RolePlace::MainPath => layout.is_on_main_path(room),
            RolePlace::OffPath => !layout.is_on_main_path(room),
            RolePlace::BeforeExit => {
                is_bottleneck[room] && layout.distances[room] + last_steps + 1 >= layout.main_path.len()
            }
        };
        is_placed && layout.roles[room] == NORMAL && rect.side(X).min(rect.side(Z)) >= min_size
    };
    let mut rooms: Vec<_> = (0..layout.rooms.len()).filter(suits).collect();
    match place {
        RolePlace::Largest => rooms.sort_by_key(|&room| Reverse(layout.rooms[room].rect.cells())),
        RolePlace::BeforeExit => rooms.sort_by_key(|&room| Reverse(layout.distances[room])),
        _ => rng.shuffle(&mut rooms),
    }
    Part { role, least, drawn, rooms, place, has: 0, looked: 0, asked: 0 }
}

impl Part {
    /// Whether its rooms are in order of merit.
    fn is_ranked(&self) -> bool {
        matches!(self.place, RolePlace::Largest | RolePlace::BeforeExit)
    }

    /// From the first `among` of its rooms.
    fn take_free(&mut self, roles: &mut [RoleId], among: usize) -> bool {
        self.looked += self.rooms[self.looked..].iter().take_while(|&&room| roles[room] != NORMAL).count();
        let Some(&room) = self.rooms.get(self.looked).filter(|_| self.looked < among) else { return false };
        roles[room] = self.role;
        self.has += 1;
        true
    }
}

impl Trade<'_> {
    /// Gets part `index` one more room, of `area` cells or more.
    fn find(&mut self, index: usize, area: i64) -> bool {
        let (part, rooms) = (&mut self.parts[index], self.rooms);
        let among = part.rooms.partition_point(|&room| rooms[room].rect.cells() >= area);
        if part.take_free(self.roles, among) {
            return true;
        }
        self.tried[index] = 0;
        // From where it last succeeded, so that many trades in a row take one pass.
        let start = part.asked.min(among);
        for at in (start..among).chain(0..start) {
            let room = self.parts[index].rooms[at];
            let holder = self.roles[room] - self.parts[0].role;
            // The largest room is given up only for one as large.
            let asks = if self.parts[holder].place == RolePlace::Largest { rooms[room].rect.cells() } else { 0 };
            if asks < self.tried[holder] && self.find(holder, asks) {
                self.parts[holder].has -= 1;
                let part = &mut self.parts[index];
                (self.roles[room], part.has, part.asked) = (part.role, part.has + 1, at);
                return true;
            }
        }
        self.tried[index] = area;
        false
    }
}
