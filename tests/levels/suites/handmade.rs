//! Every check on random specs with sized and handmade rooms, and what their layouts promise over many seeds.

use std::{collections::BTreeSet, ops::Range};

use super::{Failure, each, sound, trial};
use crate::{
    random,
    read::sidecar_of,
    runs,
    spec::{Corridors, Role, Spec, Split, Storeys, Template},
};

#[test]
fn random_handmade_levels_keep_every_invariant() {
    judge_draws(0..60);
}

#[test]
#[ignore = "takes minutes: cargo test --release --test levels suites::handmade -- --ignored --nocapture"]
fn many_random_handmade_levels_keep_every_invariant() {
    judge_draws(runs::asked(20_000));
}

/// No proof says that these fit. But each map is made for its rooms, so a refusal is rare, and only for want of a layout.
fn judge_draws(numbers: Range<u64>) {
    let judge = |number| match trial(&random::handmade(number)) {
        Ok(_) => Ok("sound"),
        Err(Failure::Refused(error)) if error.contains("no level met every rule") => Ok("no layout"),
        Err(failure) => Err(failure.text()),
    };
    let tally = runs::run(numbers.clone(), judge, |number| random::handmade(number).to_string());
    assert!(tally.of("no layout") <= 1 + numbers.count() as u64 / 200, "too many specs were refused");
}

#[test]
fn random_handmade_specs_reach_the_hard_cases() {
    let specs: Vec<_> = (0..200).map(random::handmade).collect();
    let often = |case: &str, is: &dyn Fn(&Spec) -> bool| {
        assert!(specs.iter().filter(|spec| is(spec)).count() >= 5, "too few specs with {case}");
    };
    for place in ["any", "largest", "dead_end", "main_path", "off_path", "before_exit"] {
        often(place, &|s| s.roles.iter().any(|role| role.place == place && role.size.is_some()));
        often(place, &|s| s.roles.iter().any(|role| role.place == place && role.templates.is_some()));
    }
    often("both ends", &|s| s.is_sized("start") && s.is_sized("exit"));
    often("three storeys", &|s| s.storey_count() >= 3 && !s.templates.is_empty());
    often("no corridors", &|s| s.corridors.is_none() && !s.templates.is_empty());
    often("no sockets", &|s| s.templates.iter().any(|template| !template.has_sockets()));
    for character in "o~v?=APㅎFx".chars() {
        often("each mark", &|s| s.templates.iter().any(|template| template.rows.concat().contains(&character)));
    }
}

fn sized(name: &'static str, place: &'static str, size: [i64; 2]) -> Role {
    Role { size: Some(size), ..Role::new(name, place, [1, 1]) }
}

fn with(roles: Vec<Role>) -> Spec {
    Spec { corridors: Some(Corridors::default()), locks: Some(1), roles, ..Spec::default() }
}

#[test]
fn an_arena_of_40_metres_fits_at_every_place_within_a_few_attempts() {
    each(60, |seed| {
        let place = ["any", "largest", "dead_end", "main_path", "off_path", "before_exit"][seed as usize % 6];
        sound(&Spec { attempts: Some(8), ..with(vec![sized("arena", place, [40, 40])]).seeded(seed) });
    });
}

#[test]
fn rooms_that_fill_the_map_to_the_last_cell_fit_for_every_seed() {
    // 42 × 42 with its offset, and 32 leaves of 6 × 6 in the strips beside it.
    let spec = Spec {
        map: [54, 54],
        split: Split::Rooms(33),
        roles: vec![sized("arena", "any", [40, 40])],
        ..Spec::default()
    };
    each(40, |seed| drop(sound(&Spec { attempts: Some(1), ..spec.seeded(seed) })));
}

#[test]
fn a_sized_room_comes_on_every_storey_and_either_way_round() {
    let spec = Spec {
        storeys: Some(Storeys { count: 3, ..Storeys::default() }),
        ..with(vec![sized("arena", "any", [20, 14])])
    };
    let arena =
        |seed| sidecar_of(&spec.seeded(seed)).unwrap().rooms.into_iter().find(|room| room.role == "arena").unwrap();
    let seen = BTreeSet::from_iter((0..40).map(arena).map(|room| (room.storey, room.rect.width)));
    assert_eq!(seen.len(), 6, "{seen:?}");
}

#[test]
fn a_plan_is_laid_in_all_eight_ways() {
    let template = Template::new("hook", "###### #....# #....+ #..#.+ #.##.# ######", &[]);
    let role = Role { templates: Some(vec!["hook"]), ..Role::new("hook", "any", [6, 6]) };
    let spec = Spec { templates: vec![template], ..with(vec![role]) };
    let rooms = (0..10).flat_map(|seed| sound(&spec.seeded(seed)).sidecar.rooms).filter(|room| room.role == "hook");
    let corners = rooms.map(|room| {
        BTreeSet::from_iter(
            room.outlines[0].points.iter().map(|at| (at.x as i64 - room.rect.x, at.z as i64 - room.rect.z)),
        )
    });
    assert_eq!(BTreeSet::from_iter(corners).len(), 8);
}

#[test]
fn a_sized_start_and_exit_are_far_apart() {
    let spec = with(vec![sized("start", "any", [8, 6]), sized("exit", "any", [5, 5])]);
    let mut lengths = Vec::from_iter((0..60).map(|seed| sidecar_of(&spec.seeded(seed)).unwrap().main_path.len()));
    lengths.sort_unstable();
    assert!(lengths[0] >= 5 && lengths[30] >= 8, "{lengths:?}");
}
