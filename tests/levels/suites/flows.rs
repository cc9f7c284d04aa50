//! Flows: the proof at load against the judge's own player, and random specs before every check.

use std::ops::Range;

use rayon::prelude::*;

use super::{Failure, Outcome, each, setting, sound, try_drawn};
use crate::{
    random::{Dice, flows},
    read::sidecar_of,
    runs,
    spec::{Corridors, Flow, Role, Spec, Split, Storeys},
};

pub const PLOT: &str = r#"
main = ["start", "shop", [2, 4], "hub", { lock = "red" }, [1, 3], "boss", "exit"]
wing = ["hub", [1, 2], { key = "red" }]
stash = ["*", { door = "secret" }, "vault"]
home = ["boss", { door = "one_way" }, "start"]"#;

/// Floors and corridors alone.
fn with_flow(flow: &str, rooms: i64) -> Spec {
    let (flow, corridors) = (Some(Flow::parse(flow)), Some(Corridors::default()));
    Spec { flow, corridors, locks: Some(0), split: Split::Rooms(rooms), ..Spec::default() }
}

#[test]
fn the_manuals_flow_is_sound_at_every_size() {
    each(36, |seed| {
        let spec = with_flow(PLOT, [11, 12, 16, 24, 40, 64][seed as usize % 6]);
        sound(&Spec { plan: true, ..spec.seeded(seed) });
    });
}

#[test]
fn a_flow_spans_storeys_up_and_down() {
    let without_home = PLOT.rsplit_once('\n').unwrap().0;
    each(16, |seed| {
        let (flow, count, stairs) =
            [(without_home, 3, 1), (without_home, 5, 1), (without_home, 3, 2), (PLOT, 2, 3)][seed as usize % 4];
        let storeys = Some(Storeys { count, stairs, ..Storeys::default() });
        sound(&Spec { storeys, is_downward: seed % 8 < 4, ..with_flow(flow, 9).seeded(seed) });
    });
}

#[test]
fn a_level_with_no_flow_can_lead_down() {
    each(8, |seed| {
        let storeys = Some(Storeys { count: 3, ..Storeys::default() });
        let spec = Spec { flow: None, storeys, is_downward: true, locks: Some(2), ..with_flow(PLOT, 6).seeded(seed) };
        let level = sound(&spec).sidecar;
        assert_eq!([level.start(), level.exit()].map(|room| level.rooms[room].storey), [2, 0]);
    });
}

#[test]
fn numbered_locks_lie_on_main_and_a_shortcut_back_needs_none() {
    let flow = "main = ['start', 3, { door = 'one_way' }, '...', 'boss', 'exit']\n\
                home = ['boss', { door = 'one_way' }, 'start']\nstash = ['*', { door = 'secret' }, 3]";
    each(20, |seed| {
        let level = sound(&Spec { locks: Some(3), ..with_flow(flow, 24).seeded(seed) }).sidecar;
        assert_eq!(level.doors.iter().filter(|door| door.kind == "lock").count(), 3);
    });
}

#[test]
fn growing_steps_share_half_of_what_is_left() {
    each(24, |seed| {
        let rooms = [9, 24, 60, 400][seed as usize % 4];
        let side = 16 * (rooms as f64).sqrt() as i64;
        let spec =
            Spec { map: [side; 2], ..with_flow("main = ['start', '...', 'hub', '...', 'exit']", rooms).seeded(seed) };
        let level = if rooms < 100 { sound(&spec).sidecar } else { sidecar_of(&spec).unwrap() };
        let (share, hub) =
            ((rooms as usize - 3) / 2, level.main_path.iter().position(|&room| level.rooms[room].role == "hub"));
        assert!((share - 1..=share).contains(&(level.main_path.len() - 3)), "{} of {rooms}", level.main_path.len());
        assert!((share / 4..=share - share / 4 + 1).contains(&hub.unwrap()), "the hub is step {hub:?}");
        assert_eq!(level.rooms[level.exit()].distance + 1, level.main_path.len());
    });
}

#[test]
fn a_range_takes_each_of_its_lengths_and_a_star_each_of_its_rooms() {
    let spec = with_flow("main = ['start', [2, 4], 'exit']\nstash = ['*', 'vault']", 24);
    let seen = (0..80).map(|seed| {
        let level = sidecar_of(&spec.seeded(seed)).unwrap();
        (level.main_path.len() - 2, level.rooms.iter().find(|room| room.role == "vault").unwrap().distance - 1)
    });
    let all: Vec<_> = (2..=4).flat_map(|length| (1..=length).map(move |room| (length, room))).collect();
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(seen)), all);
}

#[test]
fn a_long_stretch_has_its_exact_length_and_a_named_room_its_least_size() {
    each(6, |seed| {
        let roles = vec![Role { min_size: Some(11), ..Role::new("boss", "any", [1, 1]) }];
        let spec = with_flow("main = ['start', 40, 'boss', 'exit']", 80).seeded(seed);
        assert_eq!(sound(&Spec { map: [140; 2], roles, ..spec }).sidecar.main_path.len(), 43);
    });
}

/// Both ways: no unsound flow is let through, and no sound one is refused.
#[test]
fn the_proof_agrees_with_playing_every_state() {
    let verdict = |number| {
        let dice = &mut Dice(number);
        let paths = dice.between(1, 6) as usize;
        let flow = flows::any_flow(dice, paths, 4);
        let text = format!("split.rooms = 100\n[corridors]\n{flow}");
        let error = undercroft::Pack::parse("level.toml", &text).err().map(|error| error.message().to_owned());
        let error = error.filter(|message| !message.contains("nothing to hang on"));
        assert_eq!(error.is_none(), flows::is_sound(&flow), "{error:?}\n{flow}");
        error.unwrap_or("sound".into())
    };
    let verdicts: Vec<_> = (0..setting("UNDERCROFT_FLOWS", 600)).into_par_iter().map(verdict).collect();
    for words in ["sound", "can't be finished", "secret door", "can trap", "no player can reach", "linked twice"] {
        assert!(verdicts.iter().filter(|verdict| verdict.contains(words)).count() >= 5, "too few with {words:?}");
    }
}

#[test]
fn random_flows_keep_every_invariant() {
    judge_draws(0..60);
}

#[test]
#[ignore = "takes minutes: cargo test --release --test levels flows -- --ignored --nocapture"]
fn many_random_flows_keep_every_invariant() {
    judge_draws(runs::asked(100_000));
}

/// What a sound flow may rightly be refused for, each with the most specs in a hundred that it may befall.
const REFUSALS: [(&str, u64); 6] = [
    // Before the next, whose words its error has too.
    ("progression.locks` failed", 4),
    ("no level met every rule", 2),
    ("can't span", 12),
    ("can't hold", 12),
    ("no partition took", 5),
    ("props or flights", 1),
];

fn judge_draws(numbers: Range<u64>) {
    let judge = |number| match flows::flowing(number) {
        Err((_, error)) => REFUSALS.iter().map(|refusal| refusal.0).find(|words| error.contains(words)).ok_or(error),
        Ok(spec) => match try_drawn(&spec).map_err(Failure::text)? {
            Outcome::Sound { .. } => Ok("sound"),
            Outcome::RightlyRefused => Ok("props or flights"),
        },
    };
    let text = |number| {
        flows::flowing(number).map_or_else(|(spec, error)| format!("{error}\n\n{spec}"), |spec| spec.to_string())
    };
    let (tally, count) = (runs::run(numbers.clone(), judge, text), numbers.count() as u64);
    for (words, most) in REFUSALS {
        assert!(tally.of(words) <= 4 + count * most / 100, "too many with {words:?}");
    }
}
