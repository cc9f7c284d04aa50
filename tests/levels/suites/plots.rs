//! Storeys, locks, roles and rules: what holds between levels, and over many seeds.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{each, setting, sound};
use crate::player::Player;
use crate::random;
use crate::read::sidecar::Sidecar;
use crate::read::{Level, export, sidecar_of};
use crate::spec::{Corridors, Role, Rule, Spec, Split, Storeys};

fn connected(loops: i64) -> Spec {
    Spec { corridors: Some(Corridors { loops, ..Corridors::default() }), ..Spec::default() }
}

fn locked(loops: i64) -> Spec {
    Spec { locks: Some(3), ..connected(loops) }
}

fn storeys(count: usize) -> Option<Storeys> {
    Some(Storeys { count, ..Storeys::default() })
}

#[test]
fn empty_tables_mean_the_documented_defaults() {
    let roles = vec![Role::new("shrine", "any", [1, 1])];
    let spec = Spec { storeys: storeys(2), locks: Some(0), roles, attempts: Some(1000), ..connected(15) };
    let toml = "[corridors]\n[storeys]\n[progression]\n[roles.shrine]\n[require]";
    assert!(export("level", toml).unwrap() == export("level", &spec.to_string()).unwrap());
}

#[test]
fn the_sidecars_seed_gives_the_level_back() {
    let retried = |number: &u64| {
        let spec = random::plotted(*number);
        let files = export("level", &spec.to_string()).unwrap();
        let again = spec.seeded(Level::decode(&spec, &files).unwrap().sidecar.seed);
        assert!(export("level", &again.to_string()).unwrap() == files, "{spec}");
        again.seed != spec.seed
    };
    assert!((0..60).filter(retried).count() >= 3);
}

#[test]
fn the_first_attempt_that_meets_the_rules_wins_on_any_number_of_threads() {
    let plain = Spec { locks: Some(0), ..connected(15) };
    let spec = Spec { require: vec![Rule::at_least("main_path_rooms", 12.0)], ..plain.clone() };
    let mut tried = (2..).map(|attempt| sidecar_of(&plain.seeded(format!("level#{attempt}"))).unwrap());
    let first = tried.find(|level| level.main_path.len() >= 12).unwrap();
    for threads in [1, 4] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| sidecar_of(&spec)).unwrap(), first);
    }
}

/// The rooms, corridors and doors of the lowest storeys.
fn ground(level: &Sidecar, storeys: usize) -> impl PartialEq + std::fmt::Debug + use<> {
    let is_low = |room: usize| level.rooms[room].storey < storeys;
    let rooms = level.rooms.iter().filter(|room| is_low(room.id)).map(|room| (room.node.clone(), room.rect));
    let corridors = level.corridors.iter().filter(|corridor| corridor.storey < storeys).cloned();
    let doors = level.doors.iter().filter(|door| is_low(door.room)).map(|door| (door.node.clone(), door.position));
    (Vec::from_iter(rooms), Vec::from_iter(corridors), Vec::from_iter(doors))
}

/// The random specs show that no attempt is passed over that could have met them.
#[test]
fn within_an_attempt_a_plot_moves_no_room_and_storeys_none_on_the_ground() {
    each(60, |number| {
        let spec = Spec { navmesh: None, ..random::plotted(number) };
        let level = sidecar_of(&spec).unwrap();
        let plain = Spec { locks: None, roles: Vec::new(), require: Vec::new(), ..spec.seeded(&level.seed) };
        let without = sidecar_of(&plain).unwrap();
        assert_eq!((ground(&without, 64), &without.stairs), (ground(&level, 64), &level.stairs), "{spec}");
        let flat = sidecar_of(&Spec { storeys: None, ..plain }).unwrap();
        assert_eq!(ground(&flat, 1), ground(&level, 1), "{spec}");
    });
}

#[test]
fn on_default_maps_the_first_attempt_does_and_another_storey_moves_none_below() {
    each(30, |seed| {
        let roles = vec![Role::new("guard", "main_path", [2, 3]), Role::new("hall", "largest", [1, 1])];
        let spec = |count| Spec { storeys: storeys(count), roles: roles.clone(), ..locked(15).seeded(seed) };
        let [low, high] = [2, 3].map(|count| sidecar_of(&spec(count)).unwrap());
        assert_eq!([&low.seed, &high.seed], [&seed.to_string(); 2]);
        assert_eq!(ground(&low, 2), ground(&high, 2), "seed {seed}");
    });
}

#[test]
fn a_roles_looks_change_no_role_key_or_lock() {
    each(30, |number| {
        let mut spec = random::plotted(number);
        let cast = |level: Sidecar| (Vec::from_iter(level.rooms.into_iter().map(|r| r.role)), level.keys, level.doors);
        let before = cast(sidecar_of(&spec).unwrap());
        spec.roles.iter_mut().for_each(|role| (role.materials, role.loot) = (Some(vec!["dirt", "brick"]), None));
        spec.roles.reverse();
        assert_eq!(cast(sidecar_of(&spec).unwrap()), before, "{spec}");
    });
}

#[test]
fn a_count_is_drawn_from_its_whole_range_and_any_room_can_have_a_role() {
    let spec = Spec { roles: vec![Role::new("shrine", "any", [0, 3])], ..Spec::default() };
    let rooms = |seed| sidecar_of(&spec.seeded(seed)).unwrap().rooms.into_iter().filter(|room| room.role == "shrine");
    let cast: Vec<Vec<_>> = (0..100).map(|seed| rooms(seed).map(|room| room.id).collect()).collect();
    assert_eq!(BTreeSet::from_iter(cast.iter().map(Vec::len)), BTreeSet::from_iter(0..=3));
    assert_eq!(BTreeSet::from_iter(cast.concat()), BTreeSet::from_iter(0..16));
}

#[test]
fn the_most_constrained_role_chooses_first() {
    let roles = vec![Role::new("a", "any", [15, 15]), Role::new("z", "largest", [1, 1])];
    each(20, |seed| {
        let rooms = sound(&Spec { roles: roles.clone(), ..Spec::default().seeded(seed) }).sidecar.rooms;
        let largest = rooms.iter().map(|room| room.rect.area()).max();
        assert_eq!(rooms.iter().find(|room| room.role == "z").map(|room| room.rect.area()), largest);
    });
}

#[test]
fn a_tower_of_64_storeys_is_sound() {
    let level = sound(&Spec {
        storeys: storeys(64),
        locks: Some(5),
        map: [32, 32],
        split: Split::Rooms(3),
        ..Spec::enclosed()
    });
    assert_eq!(level.sidecar.stairs.len(), 63);
    assert_eq!(sidecar_of(&Spec { storeys: storeys(64), ..connected(15) }).unwrap().rooms.len(), 1024);
}

/// What makes a plot worth playing.
struct Merits {
    first_attempt: bool,
    /// The main path as a share of the longest shortest path between any two rooms.
    path: f64,
    keys_off_path: usize,
    /// The share of all rooms that is open at the start, and that each lock opens.
    stages: Vec<f64>,
}

fn merits(spec: &Spec) -> Merits {
    let level = sound(spec).sidecar;
    let (player, rooms) = (Player::new(&level), level.rooms.len());
    let longest = (0..rooms).flat_map(|room| player.distances(room, None)).flatten().max().unwrap();
    let stage = |locks| level.rooms.iter().filter(|room| room.locks_before == locks).count() as f64 / rooms as f64;
    Merits {
        first_attempt: level.seed == spec.seed,
        path: (level.main_path.len() - 1) as f64 / longest as f64,
        keys_off_path: level.keys.iter().filter(|key| !level.main_path.contains(&key.room)).count(),
        stages: (0..=level.keys.len()).map(stage).collect(),
    }
}

/// Judges every seed and prints a row of figures. The medians must reach what the manual states.
#[expect(clippy::print_stdout, reason = "the figures are the result")]
fn survey_plots(title: &str, spec: &Spec, seeds: u64) {
    let all: Vec<_> = (0..seeds).into_par_iter().map(|seed| merits(&spec.seeded(seed))).collect();
    let median = |of: &dyn Fn(&Merits) -> f64| {
        let mut values: Vec<_> = all.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let percent = |of: &dyn Fn(&Merits) -> f64| 100.0 * all.iter().map(of).sum::<f64>() / seeds as f64;
    let largest = |merits: &Merits| merits.stages.iter().copied().fold(0.0, f64::max);
    let (path, keys) = (median(&|m| m.path), median(&|m| m.keys_off_path as f64));
    let stages: Vec<_> = (0..4).map(|stage| format!("{:.0}", 100.0 * median(&|m| m.stages[stage]))).collect();
    println!(
        "| {title} | {:.1}% | {:.0}% | {keys} of 3 ({:.0}%) | {}% | {:.1}% |",
        percent(&|m| m.first_attempt.into()),
        100.0 * path,
        percent(&|m| m.keys_off_path as f64 / 3.0),
        stages.join(", "),
        percent(&|m| (largest(m) > 0.5).into()),
    );
    assert!(path >= 0.9 && keys >= 2.0 && median(&largest) <= 0.5, "{title}");
}

#[test]
fn plots_are_worth_playing() {
    survey_plots("loops = 0.15", &locked(15), 60);
}

/// `UNDERCROFT_SEEDS` is the number of seeds in each row.
#[test]
#[ignore = "takes minutes: cargo test --release --test levels -- --ignored --nocapture"]
fn no_seed_fails_on_default_maps() {
    let seeds = setting("UNDERCROFT_SEEDS", 10_000);
    println!(
        "| {seeds} seeds, 3 locks | First attempt | Main path | Keys off it | Rooms by stage | A stage over half |"
    );
    for loops in [0, 15, 25, 50] {
        survey_plots(&format!("loops = {}", loops as f64 / 100.0), &locked(loops), seeds);
    }
    for count in 2..=5 {
        survey_plots(&format!("{count} storeys"), &Spec { storeys: storeys(count), ..locked(15) }, seeds);
    }
}
