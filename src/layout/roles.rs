//! Which room plays which role.

use std::cmp::Reverse;

use super::{Layout, progression::bottlenecks};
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
    /// The order is by merit, so the part doesn't give a room up to another.
    is_ranked: bool,
    has: usize,
    /// How far through `rooms` it has looked for a free one, and for one to ask for.
    looked: usize,
    asked: usize,
}

/// The error is a role that fell short, and how many rooms it got.
pub(super) fn cast(spec: &Spec, layout: &mut Layout) -> Result<(), (RoleId, usize)> {
    layout.roles = vec![NORMAL; layout.rooms.len()];
    if let &[start, .., exit] = layout.main_path.as_slice() {
        (layout.roles[start], layout.roles[exit]) = (START, EXIT);
    }
    let castings = spec.roles.iter().enumerate().filter_map(|(id, role)| Some((id, &role.name, role.casting?)));
    // With loops, the only room that there is no way round may be next to the start: no place for a boss.
    let last_steps =
        castings.clone().filter(|(.., c)| c.place == RolePlace::BeforeExit).map(|(.., c)| c.count[1]).sum();
    let mut parts: Vec<_> = castings.map(|(id, name, casting)| part(layout, id, name, casting, last_steps)).collect();
    if parts.is_empty() {
        return Ok(());
    }
    // A part that can take any of its rooms leaves the ranked parts' favourites for last.
    let mut favor = vec![0; layout.rooms.len()];
    for part in parts.iter().filter(|part| part.is_ranked) {
        let favorites = part.rooms.iter().take(part.drawn).enumerate();
        favorites.for_each(|(rank, &room)| favor[room] = favor[room].max(usize::MAX - rank));
    }
    parts.iter_mut().filter(|part| !part.is_ranked).for_each(|part| part.rooms.sort_by_key(|&room| favor[room]));

    let (roles, first) = (&mut layout.roles, parts[0].role);
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_key(|&index| match spec.roles[first + index].casting.map(|casting| casting.place) {
        Some(RolePlace::Largest) => parts[index].drawn.min(parts[index].rooms.len()),
        _ => parts[index].rooms.len(),
    });
    // Every part gets its least before any gets more.
    for &index in &order {
        while parts[index].has < parts[index].least {
            if !parts[index].take_free(roles) && !take_from_another(&mut parts, index, roles) {
                return Err((parts[index].role, parts[index].has));
            }
        }
    }
    for &index in &order {
        while parts[index].has < parts[index].drawn && parts[index].take_free(roles) {}
    }
    Ok(())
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
    let is_ranked = matches!(place, RolePlace::Largest | RolePlace::BeforeExit);
    Part { role, least, drawn, rooms, is_ranked, has: 0, looked: 0, asked: 0 }
}

impl Part {
    fn take_free(&mut self, roles: &mut [RoleId]) -> bool {
        self.looked += self.rooms[self.looked..].iter().take_while(|&&room| roles[room] != NORMAL).count();
        let Some(&room) = self.rooms.get(self.looked) else { return false };
        roles[room] = self.role;
        self.has += 1;
        true
    }
}

/// Takes a room from a part that can find another: better than an attempt that moves every room.
fn take_from_another(parts: &mut [Part], index: usize, roles: &mut [RoleId]) -> bool {
    while let Some(&room) = parts[index].rooms.get(parts[index].asked) {
        parts[index].asked += 1;
        let holder = roles[room] - parts[0].role;
        if holder != index && !parts[holder].is_ranked && parts[holder].take_free(roles) {
            parts[holder].has -= 1;
            parts[index].has += 1;
            roles[room] = parts[index].role;
            return true;
        }
    }
    false
}
