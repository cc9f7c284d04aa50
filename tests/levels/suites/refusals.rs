//! Plots that can't be had: refused before the search where no seed could do, and explained after it otherwise.

use super::advice::{follow_the_advice, refusal};
use super::{Failure, each, trial};
use crate::player::Player;
use crate::random::{self, Dice};
use crate::read::{export, sidecar_of};
use crate::spec::{Agent, Corridors, Role, Rule, Spec, Storeys};

const SEARCHED: &str = "no level met every rule";

/// A spec, the line that its error points at, words of the error, and whether its help gives values to try.
#[rustfmt::skip]
const NEVER: &[(&str, &str, &str, bool)] = &[
    ("[roles.a]\ncount = 17", "count = 17", "more roles than the 16 rooms", true),
    ("[corridors]\n[progression]\n[roles.a]\ncount = 5\n[roles.b]\ncount = [10, 12]", "count = [10, 12]", "start and the exit", true),
    ("[corridors]\n[storeys]\n[roles.a]\ncount = 33", "count = 33", "the 32 rooms", true),
    ("[corridors]\n[progression]\nlocks = 16", "locks = 16", "can't hold 16 locks", true),
    ("split.rooms = 2\n[corridors]\n[progression]\nlocks = 2", "locks = 2", "can't hold 2 locks", true),
    ("split.rooms = 1\n[corridors]\n[storeys]\n[progression]\nlocks = 1", "locks = 1", "can't hold 1 lock", true),
    ("split.rooms = 1\n[corridors]\n[progression]", "[progression]", "two rooms", true),
    ("[corridors]\n[walls]\n[storeys]\nheight = 3", "height = 3", "no higher than its walls", true),
    ("[corridors]\n[walls]\nheight = 5\n[storeys]", "height = 5", "no higher than its walls", true),
    ("[corridors]\n[walls]\nheight = 2\n[storeys]", "height = 2", "headroom", false),
    ("[corridors]\n[storeys]\nheight = 30", "height = 30", "longer than any room", false),
    ("map.cell_size = 0.1\n[corridors]\n[storeys]", "[storeys]", "longer than any room", false),
    ("[corridors]\n[storeys]\nstairs = 250", "stairs = 250", "don't fit on one storey", false),
    ("[corridors]\n[storeys]\ncount = 65", "count = 65", "64", false),
    ("[corridors]\n[storeys]\ncount = 0", "count = 0", "", false),
    ("[corridors]\n[storeys]\nstairs = 0", "stairs = 0", "", false),
    ("map = { width = 512, depth = 512 }\nsplit.rooms = 2000\n[corridors]\n[storeys]\ncount = 33", "count = 33", "65,536", false),
    ("attempts = 6250001", "attempts = ", "100,000,000", true),
    ("attempts = 0", "attempts = 0", "", false),
    ("[storeys]", "[storeys]", "needs [corridors]", false),
    ("[progression]", "[progression]", "needs [corridors]", false),
    ("[roles.a]\nplace = \"dead_end\"", "place = ", "needs [corridors]", true),
    ("[corridors]\n[roles.a]\nplace = \"main_path\"", "place = ", "needs [progression]", true),
    ("[corridors]\n[roles.a]\nplace = \"off_path\"", "place = ", "needs [progression]", true),
    ("[corridors]\n[roles.a]\nplace = \"before_exit\"", "place = ", "needs [progression]", true),
    ("[roles.a]\nplace = \"deadend\"", "place = ", "dead_end", false),
    ("[roles.a]\ncount = [3, 2]", "count = ", "", false),
    ("[roles.a]\nmin_size = 40", "min_size = 40", "no room can be 40 × 40", false),
    ("[roles.a]\nmaterials = [\"marbel\"]", "materials = ", "marble", false),
    ("[roles.a]\nextras = { role = 1 }", "extras = ", "would replace", false),
    ("[corridors]\n[roles.start]\nmaterials = [\"dirt\"]", "[roles.start]", "needs [progression]", false),
    ("[corridors]\n[progression]\n[roles.exit]\ncount = 2", "count = 2", "takes no `count`", false),
    ("[require]\nrooms = { min = 17 }", "rooms = ", "always 16", true),
    ("[require]\nfloor_area = { min = 9, max = 8 }", "floor_area = ", "reversed", false),
    ("[require]\ndeadends = { max = 1 }", "deadends = ", "dead_ends", false),
    ("[require]\nmain_path_rooms = { min = 3 }", "main_path_rooms = ", "needs [progression]", false),
    ("[corridors]\n[require]\nloops = { min = 3 }", "loops = ", "never over 2", false),
    ("[corridors]\n[progression]\n[require]\nmain_path_rooms = { min = 17 }", "main_path_rooms = ", "never over 16", false),
    ("[corridors]\n[progression]\nlocks = 3\n[require]\nmain_path_rooms = { max = 3 }", "main_path_rooms = ", "never under 4", false),
    ("[require]\nfloor_area = { min = 5000 }", "floor_area = ", "never over", false),
];

/// The line that an error points at.
fn blamed<'a>(toml: &'a str, error: &str) -> &'a str {
    let (_, place) = error.split_once("level.toml:").unwrap_or_else(|| panic!("no line is named in {error}"));
    toml.lines().nth(place.split(':').next().unwrap().parse::<usize>().unwrap() - 1).unwrap()
}

#[test]
fn what_no_seed_can_meet_is_refused_before_the_search() {
    each(NEVER.len() as u64, |index| {
        let (toml, line, words, gives_values) = NEVER[index as usize];
        let error = refusal(toml);
        assert!(error.contains(words) && !error.contains(SEARCHED), "{error}");
        assert!(blamed(toml, &error).starts_with(line), "{error}");
        if gives_values {
            follow_the_advice(toml);
        }
    });
}

#[test]
fn any_value_that_the_help_gives_for_an_impossible_rule_builds() {
    let plot = "[corridors]\n[progression]\nlocks = 3\n[require]\n";
    let rules = [
        "main_path_rooms = { min = 17 }",
        "main_path_rooms = { max = 3 }",
        "floor_area = { min = 5000 }",
        "floor_area = { max = 9 }",
        "dead_ends = { min = 17 }",
        "longest_corridor = { min = 500 }",
    ];
    for toml in rules.map(|rule| format!("{plot}{rule}")) {
        let error = refusal(&toml);
        assert!(!error.contains(SEARCHED), "{error}");
        if error.contains("use min = ") || error.contains("use max = ") {
            follow_the_advice(&toml);
        }
    }
}

#[test]
fn any_height_that_the_help_gives_for_a_long_flight_builds() {
    for (rooms, cell_size) in [(1, 0.1), (4, 0.5), (16, 1.0), (64, 2.0)] {
        let toml = |height| {
            format!("map.cell_size = {cell_size}\nsplit.rooms = {rooms}\n[corridors]\n[storeys]\nheight = {height}")
        };
        let error = refusal(&toml("100"));
        assert!(error.contains("longer than any room"), "{error}");
        if let Some((_, rest)) = error.split_once("a height of ") {
            let toml = toml(rest.split(' ').next().unwrap());
            export("level", &toml).unwrap_or_else(|again| panic!("{error}\n\n{again}"));
        }
    }
}

fn plot(attempts: usize) -> Spec {
    Spec { attempts: Some(attempts), corridors: Some(Corridors::default()), locks: Some(0), ..Spec::default() }
}

/// The line of an error that starts with a key, and the one after it.
fn account(error: &str, key: &str) -> String {
    let (_, rest) = error.split_once(&format!("`{key}` failed ")).unwrap_or_else(|| panic!("{key} is not in {error}"));
    rest.lines().take(2).collect()
}

#[test]
fn when_attempts_run_out_the_account_is_true() {
    let seeds = (1..=40).map(|attempt| if attempt == 1 { "level".into() } else { format!("level#{attempt}") });
    let levels: Vec<_> = seeds.map(|seed: String| sidecar_of(&plot(1).seeded(seed)).unwrap()).collect();
    let longest = levels.iter().map(|level| level.main_path.len()).max().unwrap();
    let too_many = levels.iter().filter(|level| level.metrics.dead_ends > 2).count();
    let off_path = levels.iter().map(|level| 16 - level.main_path.len()).max().unwrap();
    assert!(longest < 16 && (2..40).contains(&too_many) && off_path < 14);

    let require = vec![Rule::at_least("main_path_rooms", 16.0), Rule::at_most("dead_ends", 2.0)];
    let spec = Spec { require, locks: Some(15), roles: vec![Role::new("secret", "off_path", [14, 14])], ..plot(40) };
    let error = refusal(&spec.to_string());
    assert!(error.contains("no level met every rule in 40 attempts"), "{error}");
    for (key, times, nearest) in [
        ("require.main_path_rooms.min", 40, format!("nearest was {longest} ")),
        ("require.dead_ends.max", too_many, "nearest was 3 ".into()),
        ("progression.locks", 40, format!("places for {} ", longest - 1)),
        ("roles.secret.count", 40, format!("had {off_path} rooms")),
    ] {
        let account = account(&error, key);
        assert!(account.starts_with(&format!("{times} times")) && account.contains(&nearest), "{key}: {error}");
    }
}

#[test]
fn the_advice_after_a_search_builds() {
    let roles = |role| Spec { roles: vec![role], ..plot(30) };
    let require = |rule| Spec { require: vec![rule], ..plot(30) };
    for spec in [
        Spec { locks: Some(15), ..plot(30) },
        roles(Role::new("treasure", "dead_end", [12, 14])),
        roles(Role::new("boss", "before_exit", [14, 14])),
        roles(Role { min_size: Some(15), ..Role::new("hall", "largest", [6, 6]) }),
        require(Rule::at_least("main_path_rooms", 16.0)),
        require(Rule::at_most("main_path_rooms", 3.0)),
        require(Rule::at_least("dead_ends", 12.0)),
        Spec { cell_size: 0.333, ..require(Rule::at_most("longest_corridor", 0.7)) },
        Spec { cell_size: 1.37, ..require(Rule::at_least("floor_area", 6000.0)) },
    ] {
        let toml = spec.to_string();
        assert!(refusal(&toml).contains(SEARCHED), "{}", refusal(&toml));
        follow_the_advice(&toml);
    }
}

#[test]
fn stairs_that_no_attempt_finds_room_for_are_explained() {
    let error = refusal(&Spec { storeys: Some(Storeys { stairs: 200, ..Storeys::default() }), ..plot(3) }.to_string());
    assert!(account(&error, "storeys.stairs").starts_with("3 times"), "{error}");
}

/// The largest values that a level holds must pass the checks that come before the search.
#[test]
fn nothing_that_a_seed_meets_is_refused() {
    each(300, |number| {
        let mut spec =
            Spec { attempts: Some(1), walls: None, ceilings: None, navmesh: None, ..random::connected(number) };
        let level = sidecar_of(&spec).unwrap();
        let sides = || level.rooms.iter().map(|room| room.rect.size());
        let widest = sides().map(|[x, z]| x.min(z)).max();
        spec.roles = vec![Role { min_size: widest, ..Role::new("hall", "any", [1, 1]) }];
        let height = (sides().flatten().max().unwrap() - 2) as f64 * spec.cell_size * 0.838;
        spec.storeys = (2.1..500.0).contains(&height).then_some(Storeys { height, ..Storeys::default() });
        assert_eq!(sidecar_of(&spec).map(|level| level.seed), Ok(spec.seed.clone()), "{spec}");
    });
}

#[test]
fn a_lock_fits_in_every_corridor_of_a_chain() {
    let spec = Spec { map: [200, 8], locks: Some(15), ..plot(1) };
    assert_eq!(Player::new(&super::sound(&spec).sidecar).longest_crossing(), 16);
}

/// Past half a cell, an agent may not fit round a flight.
#[test]
fn a_wide_agent_gets_a_sound_navmesh_or_advice_that_works() {
    each(60, |number| {
        let mut spec = Spec { roles: Vec::new(), ..random::plotted(number) };
        let widest = spec.corridors.as_ref().unwrap().width as f64 * spec.cell_size / 2.0;
        spec.navmesh = Some(Agent { radius: widest * Dice(number).pick(&[0.5, 0.7, 0.95]), height: 1.0 });
        match trial(&spec) {
            Ok(_) => {}
            Err(Failure::Refused(error)) if error.contains("can't reach") => drop(follow_the_advice(&spec.to_string())),
            Err(Failure::Refused(fault) | Failure::Broken(fault)) => panic!("{fault}\n\n{spec}"),
        }
    });
}
