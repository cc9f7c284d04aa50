//! What of a drawn spec is not proved to fit. A refusal for anything else is a fault.
//!
//! Rooms fit by a formula, and locks, roles and ranges by a witness (see `random::plot`). That leaves the flights of a
//! witness itself, and props.
//!
//! A room gets every required prop before any other. Each lies within a square of known size, however it is turned. The
//! proof finds squares for a rule that are clear of all that is fixed: doors, flights, a centrepiece and spaced rows.
//! It keeps them so far apart that anything else (an earlier prop, the spawn, a key) can spoil only one. If there are
//! more squares than such things, one is free.

mod totals;

pub use totals::{capacity, holds_total, places_in};

use crate::read::sidecar::{Rect, Room, Sidecar};
use crate::read::sidecar_of;
use crate::space::{Block, Point, X, Y, Z, sub};
use crate::spec::{PropRule, Spec};

/// Metres: the way that solid props leave, and the floor kept clear before a door, a flight, a key and the spawn.
const WAY: f64 = 1.0;
/// Metres, more than any margin that the generator keeps against rounding.
const SLACK: f64 = 0.1;
/// The order in which a room gets its required props.
const ORDER: [&str; 5] = ["center", "corner", "wall", "floor", "grid"];

#[derive(Debug, PartialEq)]
pub enum Doubt {
    /// A middle storey may have no space for the flights that leave it, beside those that arrive.
    Flights,
    /// `host` is as in `room 3` or `corridor 0`.
    Prop { rule: &'static str, host: String },
    /// The rooms may not hold the least of this rule's total.
    Total { rule: &'static str },
    /// With `retry`, the first layout may not hold its props, and nothing is known of the later ones.
    EveryLayout,
}

impl Doubt {
    /// Whether this is what the error is about.
    pub fn explains(&self, error: &str) -> bool {
        match self {
            Self::Flights => error.contains("storeys were joined"),
            Self::Total { rule } => error.contains(&format!("`{rule}` props fit in the level")),
            Self::EveryLayout => error.contains("`retry` found no level") && error.contains("`props."),
            Self::Prop { rule, host } => error.lines().any(|line| {
                let line = format!("{line} ");
                line.contains(&format!("`{rule}`"))
                    && ["fit in", "centre of"].iter().any(|words| line.contains(&format!("{words} {host} ")))
            }),
        }
    }
}

/// For a spec that was refused. Props move no room, so its layout is that of the spec without them.
pub fn doubts_of_refused(spec: &Spec) -> Vec<Doubt> {
    if let Ok(layout) = sidecar_of(&Spec { props: Vec::new(), retry: false, ..spec.clone() }) {
        let doubts = doubts(spec, &layout);
        return if spec.retry && !doubts.is_empty() { vec![Doubt::EveryLayout] } else { doubts };
    }
    let is_witness =
        spec.attempts == Some(1) && spec.locks.unwrap_or(0) == 0 && spec.roles.is_empty() && spec.require.is_empty();
    // Two storeys always fit, as the upper may be a copy of the ground.
    Vec::from_iter((is_witness && spec.storey_count() > 2).then_some(Doubt::Flights))
}

/// Reads only the layout of `level`, never its props.
pub fn doubts(spec: &Spec, level: &Sidecar) -> Vec<Doubt> {
    let required = |piece: usize| {
        let here =
            spec.props.iter().filter(|rule| rule.suits_piece(level, piece)).map(|rule| rule.in_piece(level, piece));
        // A share of a total gives way to what is required, unless it is on a door or a key.
        Vec::from_iter(here.filter(|rule| rule.least() > 0 || rule.total.is_some() && rule.is_exempt()))
    };
    let mut doubts = Vec::new();
    for room in &level.rooms {
        let rules = required(room.id);
        let space = RoomSpace { spec, level, room, rules: rules.iter().collect() };
        let unproved = space.rules.iter().filter(|rule| !rule.is_exempt() && !space.holds(rule));
        doubts.extend(unproved.map(|rule| Doubt::Prop { rule: rule.name, host: format!("room {}", room.id) }));
    }
    for id in 0..level.corridors.len() {
        let rules = required(level.rooms.len() + id);
        let unproved = rules.iter().filter(|rule| rules.len() > 1 || !fits_any_corridor(spec, rule));
        doubts.extend(unproved.map(|rule| Doubt::Prop { rule: rule.name, host: format!("corridor {id}") }));
    }
    let unproved = spec.props.iter().filter(|rule| !rule.optional && !holds_total(spec, level, rule));
    doubts.extend(unproved.map(|rule| Doubt::Total { rule: rule.name }));
    doubts
}

/// A row is required only of a wall 1 m longer than its spacing, and every corridor has a wall of two cells. The middle
/// of that wall has to be clear of the lintels at both ends.
fn fits_any_corridor(spec: &Spec, rule: &PropRule) -> bool {
    let (Some(spacing), Some(corridors)) = (rule.spacing, &spec.corridors) else { return false };
    let length = (spacing + 1.0).max(2.0 * spec.cell_size) - 2.0 * spec.wall_thickness();
    let width = corridors.width as f64 * spec.cell_size;
    !rule.solid && stays_off_its_wall(rule) && 2.0 * reach(rule) <= width && 2.0 * (reach(rule) + SLACK) <= length
}

fn stays_off_its_wall(rule: &PropRule) -> bool {
    let [x, _, z] = rule.offset;
    !rule.is_at_a_wall() || (x, z) == (0.0, 0.0) || rule.rotation == Some(0.0) && z >= 0.0
}

/// Metres from its place within which all of a prop lies.
pub fn reach(rule: &PropRule) -> f64 {
    let furthest = |Block { min, max }| (-min[X]).max(max[X]).hypot((-min[Z]).max(max[Z]));
    let model = rule.all_bounds().into_iter().map(|bounds| furthest(bounds) * rule.scale).fold(0.0, f64::max);
    let size = rule.size.or((rule.solid && rule.is_marker()).then_some([1.0; 2]));
    // A marker's size is about its middle, and a model's may start from its back.
    let size = size.map_or(0.0, |[x, z]| x.hypot(z) / if rule.is_marker() { 2.0 } else { 1.0 });
    model + size + rule.offset[X].hypot(rule.offset[Z])
}

/// Metres over the floor that a ceiling must leave a prop, its collider and its light.
pub fn top(rule: &PropRule) -> f64 {
    let models = rule.all_bounds().into_iter().map(|bounds| bounds.max[Y] * rule.scale);
    let own = models.chain(rule.light.map(|lamp| lamp.offset[Y])).fold(0.0, f64::max);
    rule.elevation + rule.offset[Y] + own.max(if rule.is_marker() && rule.solid { 1.0 } else { 0.0 })
}

/// The columns and rows of a full grid.
pub fn grid_lines(floor: Block, spacing: [f64; 2]) -> [i64; 2] {
    [(0, X), (1, Z)].map(|(index, axis)| (((floor.length(axis) + 1e-9) / spacing[index]) as i64).max(1))
}

fn square([x, _, z]: Point, reach: f64) -> Block {
    Block::around(&[[x, 0.0, z]]).widened([X, Z], reach)
}

struct RoomSpace<'a> {
    spec: &'a Spec,
    level: &'a Sidecar,
    room: &'a Room,
    /// Those that need a prop here.
    rules: Vec<&'a PropRule>,
}

impl RoomSpace<'_> {
    fn holds(&self, rule: &PropRule) -> bool {
        let turn = |rule: &PropRule| ORDER.iter().position(|&place| place == rule.place);
        let earlier = self.rules.iter().copied().filter(|other| other.name != rule.name && turn(other) <= turn(rule));
        let has_flight = self.flights().next().is_some();
        // The spawn and a key need floor beside a solid centrepiece, and flights may have taken the rest.
        if !stays_off_its_wall(rule) || rule.place == "center" && rule.solid && has_flight {
            return false;
        }

        let floor = self.sure_floor();
        let mut fixed: Vec<_> = self.flights().collect();
        let doors = self.level.doors.iter().filter(|door| door.room == self.room.id);
        for door in doors.clone() {
            let across = if door.forward.x == 0.0 { X } else { Z };
            let (middle, half) = (door.position.point()[across], door.width / 2.0);
            let opening = square(door.position.point(), 0.0).spanning(across, middle - half, middle + half);
            fixed.push(opening.widened([X, Z], WAY));
        }
        // The reach of each thing whose place isn't known.
        let mut loose = vec![reach(rule); rule.least() - 1];
        let mut key_reach = WAY / 2.0;
        for other in earlier {
            match other.place {
                _ if other.is_exempt() && rule.place == "center" => {}
                // It is as wide as its door, and no deeper than it was.
                _ if other.stretch => {
                    fixed.extend(
                        doors.clone().map(|door| square(door.position.point(), door.width / 2.0 + reach(other))),
                    );
                }
                "door" | "lock" | "secret" | "one_way" => {
                    fixed.extend(doors.clone().map(|door| square(door.position.point(), reach(other))))
                }
                "key" => key_reach = key_reach.max(reach(other)),
                "center" if !has_flight => fixed.push(square(floor.centre(), reach(other))),
                "grid" => fixed.push(floor),
                _ if other.spacing.is_some() => {
                    fixed.extend(floor.without(&floor.widened([X, Z], -2.0 * reach(other) - SLACK), [X, Z]));
                }
                _ => loose.extend(vec![reach(other); other.least()]),
            }
        }
        if rule.place != "center" {
            loose.extend((self.room.id == self.level.start()).then_some(WAY / 2.0));
            loose.extend(self.level.keys.iter().filter(|key| key.room == self.room.id).map(|_| key_reach));
        }

        let widest = loose.iter().copied().fold(0.0, f64::max) + SLACK;
        let mut apart: Vec<Block> = Vec::new();
        for place in places(rule, self.on_ground(self.room.rect), floor, has_flight) {
            let is_free = fixed.iter().all(|block| !block.touches(&place));
            if is_free && apart.iter().all(|other| !other.widened([X, Z], 2.0 * widest).touches(&place)) {
                apart.push(place);
            }
        }
        apart.len() > loose.len()
    }

    /// Any other shape gives way to the rect. A cave grows to all but the rim of that, and its corners are cut.
    fn sure_floor(&self) -> Block {
        let rect = self.on_ground(self.room.rect);
        let is_cave = self.spec.look_of(self.level, self.room.id).1.may_be("cave");
        let rim = |axis: usize| if is_cave { 0.05 * rect.length(axis) + 1.0 } else { 0.0 };
        rect.padded([rim(X), 0.0, rim(Z)], -1.0)
    }

    /// Each with its shaft, and the floor that is kept clear round it.
    fn flights(&self) -> impl Iterator<Item = Block> {
        let here = self.level.stairs.iter().filter(|flight| flight.rooms.contains(&self.room.id));
        here.map(|flight| self.on_ground(flight.rect).widened([X, Z], WAY.max(self.spec.wall_thickness())))
    }

    fn on_ground(&self, rect: Rect) -> Block {
        let metres = |cells: i64| cells as f64 * self.spec.cell_size;
        Block::around(&[rect.low(), rect.high()].map(|[x, z]| [metres(x), 0.0, metres(z)]))
    }
}

/// Squares of the floor that would each take the prop if nothing else touched them.
fn places(rule: &PropRule, rect: Block, floor: Block, has_flight: bool) -> Vec<Block> {
    const STEPS: usize = 12;
    // A flight may push a centrepiece anywhere.
    let place = if rule.place == "center" && has_flight { "floor" } else { rule.place };
    // The generator's search tries places this far apart.
    let stride =
        if matches!(place, "wall" | "floor") { (rect.length(X).max(rect.length(Z)) / 64.0).max(0.25) } else { 0.0 };
    let half = reach(rule) + stride / 2.0;
    let margin = SLACK + if rule.solid { WAY } else { 0.0 };
    if floor.length(X).min(floor.length(Z)) < 2.0 * (half + margin) {
        return Vec::new();
    }
    let against_walls = |axis: usize| vec![floor.min[axis] + half, floor.max[axis] - half];
    let clear_of_walls = |axis: usize| {
        let (first, span) = (floor.min[axis] + half + margin, floor.length(axis) - 2.0 * (half + margin));
        Vec::from_iter((0..=STEPS).map(|step| first + span * step as f64 / STEPS as f64))
    };
    let grid =
        |xs: Vec<f64>, zs: Vec<f64>| Vec::from_iter(xs.iter().flat_map(|&x| zs.iter().map(move |&z| [x, 0.0, z])));
    let lines = |index: usize, axis: usize| {
        let spacing = rule.grid.unwrap_or([1.0; 2]);
        let (count, middle) = (grid_lines(rect, spacing)[index], floor.centre()[axis]);
        let away = (0..count).map(|line| (line as f64 - (count - 1) as f64 / 2.0) * spacing[index]);
        let inside = away.filter(|away| away.abs() + half + margin <= floor.length(axis) / 2.0);
        Vec::from_iter(inside.step_by(1 + count as usize / STEPS).map(|away| middle + away))
    };
    let middles = match place {
        "grid" => grid(lines(0, X), lines(1, Z)),
        "center" => vec![floor.centre()],
        "corner" => grid(against_walls(X), against_walls(Z)),
        "wall" => [grid(against_walls(X), clear_of_walls(Z)), grid(clear_of_walls(X), against_walls(Z))].concat(),
        _ => grid(clear_of_walls(X), clear_of_walls(Z)),
    };
    // A cave's wall is anywhere in the rim.
    let rim = if rule.is_at_a_wall() { sub(floor.min, rect.min) } else { [0.0; 3] };
    middles.into_iter().map(|middle| square(middle, half + margin).padded(rim, 1.0)).collect()
}
