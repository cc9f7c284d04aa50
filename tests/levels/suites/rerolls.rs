//! Random wings of random specs: what a reroll must keep, and every check on the level that it gives.

use std::{collections::BTreeSet, ops::Range};

use serde_json::Value;

use super::{Failure, each, sound, trial};
use crate::{
    Verdict,
    random::{self, Dice, flows},
    read::{
        Level,
        sidecar::{Prop, Rect, Sidecar},
        sidecar_of,
    },
    runs::{self, Ending},
    spec::{Corridors, Flow, Reroll, Role, Spec, Storeys},
};

/// Rooms under one part of the partition, each part as likely as any other.
fn any_wing(level: &Sidecar, dice: &mut Dice) -> Reroll {
    let part = &level.partition[dice.between(0, level.partition.len() as i64 - 1) as usize];
    let inside = level.rooms.iter().filter(|room| room.storey == part.storey && part.rect.holds(room.rect));
    let inside = Vec::from_iter(inside.map(|room| room.id));
    Reroll { rooms: (0..dice.between(2, 4)).map(|_| dice.pick(&inside)).collect(), seed: dice.between(0, 99) }
}

/// The smallest part that holds its rooms, and the rooms in that.
fn wing_of(level: &Sidecar, reroll: &Reroll) -> (Rect, BTreeSet<usize>) {
    let holds =
        |storey, rect: Rect, room: usize| level.rooms[room].storey == storey && rect.holds(level.rooms[room].rect);
    let parts =
        level.partition.iter().filter(|part| reroll.rooms.iter().all(|&room| holds(part.storey, part.rect, room)));
    let part = parts.min_by_key(|part| part.rect.area()).expect("the root holds them");
    (part.rect, (0..level.rooms.len()).filter(|&room| holds(part.storey, part.rect, room)).collect())
}

/// The rooms and corridors that are to stay whole, as the survey numbers its pieces.
fn untouched(level: &Sidecar, wing: &BTreeSet<usize>) -> BTreeSet<usize> {
    let (into, apart): (Vec<_>, Vec<_>) =
        level.corridors.iter().partition(|corridor| corridor.rooms.iter().any(|room| wing.contains(room)));
    let is_touched = |room: &usize| wing.contains(room) || into.iter().any(|corridor| corridor.rooms.contains(room));
    let rooms = (0..level.rooms.len()).filter(|room| !is_touched(room));
    rooms.chain(apart.iter().map(|corridor| level.rooms.len() + corridor.id)).collect()
}

fn with_reroll(before: &Level, reroll: Reroll) -> Spec {
    let (mut spec, kept) = (before.spec.clone(), untouched(&before.sidecar, &wing_of(&before.sidecar, &reroll).1));
    for rule in &mut spec.props {
        rule.kept_distances = kept.iter().map(|&piece| (piece, rule.distances(&before.sidecar, piece))).collect();
    }
    spec.rerolls.push(reroll);
    spec
}

fn plot_is_kept(before: &Sidecar, after: &Sidecar) -> Verdict {
    let [old, new] = [before, after].map(|level| {
        let rooms =
            Vec::from_iter(level.rooms.iter().map(|room| (&room.role, room.locks_before, &room.style, &room.template)));
        let keys = Vec::from_iter(level.keys.iter().map(|key| (key.room, &key.name)));
        let gates = level.doors.iter().filter(|door| door.kind != "open");
        let gates = Vec::from_iter(
            gates.map(|door| (door.id, door.room, &door.kind, door.key, level.corridors[door.corridor].rooms)),
        );
        (&level.seed, rooms, level.corridors.len(), keys, gates, &level.stairs)
    });
    ensure!(old == new, "the plot was {old:?}, and is {new:?}");
    ensure!(after.main_path.len() >= before.main_path.len(), "the way to the exit is shorter");
    Ok(())
}

fn outside_is_kept(before: &Level, after: &Level) -> Verdict {
    let (old, new) = (&before.sidecar, &after.sidecar);
    let (rect, wing) = wing_of(old, after.spec.rerolls.last().expect("it is rerolled"));
    let (kept, storey) = (untouched(old, &wing), old.rooms[*wing.first().unwrap()].storey);
    for (a, b) in old.partition.iter().zip(&new.partition) {
        ensure!(a == b || a.storey == storey && rect.holds(a.rect) && rect.holds(b.rect), "{a:?} became {b:?}");
    }
    for (a, b) in old.rooms.iter().zip(&new.rooms).filter(|(room, _)| !wing.contains(&room.id)) {
        ensure!((a.rect, a.leaf, &a.material) == (b.rect, b.leaf, &b.material), "{a:?} became {b:?}");
    }
    for (a, b) in old.doors.iter().zip(&new.doors).filter(|(door, _)| !wing.contains(&door.room)) {
        ensure!(a == b || a.room == b.room && !kept.contains(&a.room), "{a:?} became {b:?}");
    }
    for &piece in &kept {
        let (list, id) = piece.checked_sub(old.rooms.len()).map_or(("rooms", piece), |id| ("corridors", id));
        let [a, b] = [before, after].map(|level| {
            let mut entry = level.json[list][id].clone();
            entry["distance"] = Value::Null;
            let is_here = |prop: &&Prop| id as i64 == if list == "rooms" { prop.room } else { prop.corridor };
            let props =
                Vec::from_iter(level.sidecar.props.iter().filter(is_here).map(|prop| Prop { id: 0, ..prop.clone() }));
            let prefix = format!("{}_", entry["node"].as_str().unwrap());
            let nodes = level.model.nodes.iter().map(|node| &node.name).filter(|name| name.starts_with(&prefix));
            (Vec::from_iter(nodes), entry, props)
        });
        ensure!(a == b, "{a:?} became {b:?}");
    }
    ensure!(old.spawn == new.spawn || !kept.contains(&old.start()), "the spawn has moved");
    Ok(())
}

/// Of each kind of spec in turn.
fn first_draw(number: u64) -> Option<Level> {
    let spec = match number % 4 {
        0 => flows::flowing(number / 4).ok()?,
        1 => random::handmade(number / 4),
        _ => random::any(number / 2),
    };
    Level::decode(&spec, &crate::read::export(&spec.name, &spec.to_string()).ok()?).ok()
}

/// One spec in four gets a second reroll on top of its first. `said` hears of each spec.
fn judge(number: u64, mut said: impl FnMut(&Spec)) -> Ending {
    let Some(mut level) = first_draw(number) else { return Ok("no level to begin with") };
    let dice = &mut Dice(!number);
    for _ in 0..1 + usize::from(dice.chance(25)) {
        let spec = with_reroll(&level, any_wing(&level.sidecar, dice));
        said(&spec);
        let after = match trial(&spec) {
            Err(Failure::Refused(error)) if error.contains("in only one way") => return Ok("no other way to lie"),
            Err(Failure::Refused(error)) if error.contains("can't be drawn again") => return Ok("bound by a rule"),
            Err(Failure::Refused(error)) if error.contains("builds without [reroll") => return Ok("props don't fit"),
            result => result.map_err(Failure::text)?,
        };
        plot_is_kept(&level.sidecar, &after.sidecar).and_then(|()| outside_is_kept(&level, &after))?;
        level = after;
    }
    Ok("sound")
}

fn judge_draws(numbers: Range<u64>) {
    let text = |number| {
        let mut last = String::new();
        drop(judge(number, |spec| last = spec.to_string()));
        last
    };
    // These specs lean towards full maps, and towards rules that ask for the first draw's very numbers.
    let tally = runs::run(numbers.clone(), |number| judge(number, |_| {}), text);
    assert!(2 * tally.of("sound") + 2 > numbers.count() as u64, "too few rerolls gave a level");
}

#[test]
fn random_rerolls_keep_the_rest_and_every_invariant() {
    judge_draws(0..80);
}

#[test]
#[ignore = "takes minutes: cargo test --release --test levels rerolls -- --ignored --nocapture"]
fn many_random_rerolls_keep_the_rest_and_every_invariant() {
    judge_draws(runs::asked(20_000));
}

#[test]
fn what_must_stay_is_missed_when_it_moves() {
    let spec = Spec { locks: Some(1), ..Spec::enclosed() };
    let before = sound(&spec);
    let after = sound(&with_reroll(&before, Reroll { rooms: vec![0, 1], seed: 1 }));
    let faults: [fn(&mut Level); 5] = [
        |level| level.sidecar.rooms[15].rect.x += 1,
        |level| level.sidecar.rooms[15].material.push('x'),
        |level| level.json["rooms"][15]["shape"] = "l".into(),
        |level| level.sidecar.keys[0].room ^= 1,
        |level| level.model.nodes.retain(|node| node.name != "room_15_walls"),
    ];
    let verdict =
        |after: &Level| plot_is_kept(&before.sidecar, &after.sidecar).and_then(|()| outside_is_kept(&before, after));
    assert_eq!(verdict(&after), Ok(()));
    for (number, fault) in faults.iter().enumerate() {
        let mut broken = after.clone();
        fault(&mut broken);
        assert!(verdict(&broken).is_err(), "fault {number} passes");
    }
}

/// The default map, with each feature that binds a wing.
fn default_maps() -> [(&'static str, Spec); 5] {
    let plain = Spec { corridors: Some(Corridors::default()), ..Spec::default() };
    let roles = vec![
        Role::new("boss", "largest", [1, 1]),
        Role::new("guard", "before_exit", [1, 1]),
        Role::new("hoard", "dead_end", [1, 1]),
    ];
    let locked = Spec { locks: Some(3), roles, ..plain.clone() };
    let arena = vec![Role { size: Some([20, 14]), ..Role::new("arena", "main_path", [1, 1]) }];
    [
        ("three storeys", Spec { storeys: Some(Storeys { count: 3, ..Storeys::default() }), ..locked.clone() }),
        ("a flow", Spec { flow: Some(Flow::parse(super::flows::PLOT)), locks: Some(0), ..plain.clone() }),
        ("a sized room", Spec { locks: Some(1), roles: arena, ..plain.clone() }),
        ("locks and roles", locked),
        ("corridors", plain),
    ]
}

/// `UNDERCROFT_REROLLS` is how many of each map are tried.
#[test]
#[allow(clippy::print_stdout, reason = "the manual's table")]
fn on_default_maps_few_are_refused_and_most_rooms_move() {
    let (maps, count) = (default_maps(), runs::setting("UNDERCROFT_REROLLS", 100));
    each(maps.len() as u64, |row| {
        let (name, spec) = &maps[row as usize];
        let [mut refused, mut rooms, mut moved, mut cuts, mut recut, mut relinked] = [0; 6];
        for seed in 0..count {
            let before = sidecar_of(&spec.seeded(seed)).unwrap();
            let reroll = any_wing(&before, &mut Dice(seed));
            let wing = wing_of(&before, &reroll).1;
            let Ok(after) = sidecar_of(&Spec { rerolls: vec![reroll], ..spec.seeded(seed) }) else {
                refused += 1;
                continue;
            };
            rooms += wing.len();
            moved += wing.iter().filter(|&&room| before.rooms[room].rect != after.rooms[room].rect).count();
            cuts += usize::from(wing.len() > 1);
            recut += usize::from(before.partition != after.partition);
            relinked +=
                usize::from(wing.iter().any(|&room| before.rooms[room].neighbors != after.rooms[room].neighbors));
        }
        println!(
            "{name}: {refused} of {count} refused, {moved} of {rooms} rooms moved, of {cuts} wings {recut} cut and {relinked} linked anew"
        );
        assert!(100 * refused as u64 <= count && 10 * moved >= 9 * rooms && 10 * recut >= 7 * cuts, "{name}");
    });
}
