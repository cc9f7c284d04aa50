//! Storeys, locks, roles and rules that are sure to fit: each is read off a plainer level, the witness.

use super::{Dice, enclose, lay_out, materials, restyle};
use crate::player::{Player, merit};
use crate::read::sidecar::{Room, Sidecar};
use crate::read::sidecar_of;
use crate::spec::{Role, Rule, Spec, Storeys};

/// If a witness is refused, that spec is the one returned, so that the refusal is judged.
pub fn plotted(number: u64) -> Spec {
    let dice = &mut Dice(number);
    let mut spec = super::with_corridors(dice, number);
    let storeys = dice.chance(60).then(|| Storeys {
        count: dice.pick(&[1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 6]),
        height: dice.pick(&[2.2, 3.0, 3.356, 4.0, 4.0, 4.0, 5.55, 12.0]),
        stairs: dice.pick(&[1, 1, 1, 2, 3]),
    });
    lay_out(dice, &mut spec, 1, if storeys.is_some() { 3 } else { 7 });
    if let Some(run) = storeys.map(|storeys| storeys.run(spec.cell_size)).filter(|&run| run < 200 && dice.chance(60)) {
        // The same leaves, each large enough for a flight.
        let before = spec.leaf();
        spec.min_size = spec.min_size.max(run + 2);
        spec.map = [0, 1].map(|axis| (spec.map[axis] * spec.leaf()[axis] + before[axis] - 1) / before[axis]);
    }

    // The witness is this attempt's level, so no later attempt is needed.
    let attempt = dice.pick(&[1, 1, 1, 1, 2, 3, 12]);
    let seed = if attempt == 1 { number.to_string() } else { format!("{number}#{attempt}") };
    let witness = |spec: &Spec| Spec { attempts: Some(1), ..spec.seeded(&seed) };
    if let Some(storeys) = storeys {
        let Ok(ground) = sidecar_of(&witness(&spec)) else { return witness(&spec) };
        spec.storeys = fitted(storeys, &spec, &ground);
    }
    spec.locks = (spec.split.rooms() as usize * spec.storey_count() > 1 && dice.chance(75)).then_some(0);
    let Ok(level) = sidecar_of(&witness(&spec)) else { return witness(&spec) };
    spec.locks = spec.locks.map(|_| dice.edgy(0, places_for_locks(&level).min(9) as i64) as usize);
    if dice.chance(70) {
        cast(dice, &mut spec, &level);
    }
    spec.require = rules(dice, &level);
    spec.attempts = dice.chance(70).then_some(attempt);
    restyle(dice, &mut spec);
    enclose(dice, &mut spec);
    spec
}

/// With no more flights than a stack of copies of the ground storey would hold, one to a room.
fn fitted(storeys: Storeys, spec: &Spec, ground: &Sidecar) -> Option<Storeys> {
    let holds_one = |room: &&Room| room.rect.width.max(room.rect.depth) >= storeys.run(spec.cell_size) + 2;
    let places = ground.rooms.iter().filter(holds_one).count();
    let count = if places > 1 { storeys.count } else { storeys.count.min(2) };
    let stairs = storeys.stairs.min(if count > 2 { places / 2 } else { places });
    (stairs > 0).then_some(Storeys { count, stairs, ..storeys })
}

/// Locking every corridor from one distance to the next shuts the way, unless a flight makes that step too.
fn places_for_locks(level: &Sidecar) -> usize {
    let climbs = |step: usize| {
        let mut ends = level.stairs.iter().map(|flight| flight.rooms.map(|room| level.rooms[room].distance));
        ends.any(|[a, b]| a != b && a.max(b) == step)
    };
    (1..level.main_path.len()).filter(|&step| !climbs(step)).count()
}

/// Each role asks for no more than the rooms that are set aside for it here.
fn cast(dice: &mut Dice, spec: &mut Spec, level: &Sidecar) {
    let player = Player::new(level);
    let mut free: Vec<_> = level.rooms.iter().filter(|room| room.role == "normal").collect();
    let places = [
        ("hall", "largest"),
        ("boss", "before_exit"),
        ("treasure", "dead_end"),
        ("guard", "main_path"),
        ("비밀 <room> & 'co'", "off_path"),
        ("shrine", "any"),
        ("armory", "any"),
    ];
    for (name, place) in places {
        let possible = spec.locks.is_some() || matches!(place, "any" | "largest" | "dead_end");
        if !possible || dice.chance(55) {
            continue;
        }
        free.sort_by_cached_key(|room| (-merit(room, place), dice.between(0, 999)));
        let wanted = dice.pick(&[0, 1, 1, 1, 2, 3, 99]);
        let rooms: Vec<_> = free.extract_if(.., |room| player.is_at(room.id, place)).take(wanted).collect();
        let side = rooms.iter().map(|room| room.rect.width.min(room.rect.depth)).min();
        // `before_exit` reaches back as many rooms as its count can be.
        let steps = rooms.iter().filter(|_| place == "before_exit").map(|room| player.steps_to_exit(room.id));
        let most = steps.fold(rooms.len(), usize::max) + dice.pick(&[0, 0, 1, 4]);
        let role = Role::new(name, place, [rooms.len(), most]);
        spec.roles.push(Role { min_size: side.filter(|_| dice.chance(40)), ..role });
    }
    for name in ["normal", "start", "exit"] {
        if dice.chance(25) && (name == "normal" || spec.locks.is_some()) {
            spec.roles.push(Role::new(name, "any", [0, 0]));
        }
    }
    for index in 0..spec.roles.len() {
        spec.roles[index].materials = dice.chance(50).then(|| materials(dice, spec));
        spec.roles[index].loot = dice.chance(50).then(|| dice.between(-5, 500));
    }
}

/// Ranges round the witness's metrics, often ending at the very value.
fn rules(dice: &mut Dice, level: &Sidecar) -> Vec<Rule> {
    let metrics = ["rooms", "loops", "dead_ends", "main_path_rooms", "longest_corridor", "floor_area"];
    let rule = |metric| {
        let value = level.metrics.get(metric);
        let [min, max] = [-1.0, 1.0].map(|way| (value + way * dice.pick(&[0.0, 0.0, 0.0, 1.0, 5.0])).max(0.0));
        let both = Rule { metric, min: Some(min), max: Some(max) };
        let rule = dice.pick(&[both, Rule::at_least(metric, min), Rule::at_most(metric, max)]);
        dice.chance(15).then_some(rule)
    };
    metrics.into_iter().filter_map(rule).collect()
}
