//! Every check on random specs: a few hundred each time, or as many as asked for.

use std::time::Instant;

use rayon::prelude::*;

use super::{Failure, Outcome, each, setting, sound, try_drawn};
use crate::random;
use crate::spec::{Corridors, Spec, Split};

#[test]
fn random_floors_keep_every_invariant() {
    each(200, |number| drop(sound(&random::floors(number))));
}

#[test]
fn random_walkable_levels_keep_every_invariant() {
    judge_draws(0, 200);
}

#[test]
fn random_specs_reach_the_hard_cases() {
    let specs: Vec<_> = (0..200).map(random::any).collect();
    assert!(specs.iter().all(Spec::fits));
    let often = |case: &str, is: &dyn Fn(&Spec) -> bool| {
        assert!(specs.iter().filter(|spec| is(spec)).count() >= 5, "too few specs with {case}");
    };
    often("one room", &|s| s.split.rooms() == 1);
    often("no spare cell", &|s| s.map[0] * s.map[1] == s.split.rooms() * s.leaf()[0] * s.leaf()[1]);
    often("a thin map", &|s| s.map[0] > 8 * s.map[1] || s.map[1] > 8 * s.map[0]);
    often("two offsets", &|s| s.offset[0] != s.offset[1]);
    often("an odd cell", &|s| (s.cell_size * 4.0).fract() != 0.0);
    often("walls alone", &|s| s.walls.is_some() && s.corridors.is_none());
    often("three storeys", &|s| s.storey_count() >= 3 && s.ceilings.is_some());
    often("several flights", &|s| s.storey_count() > 1 && s.storeys.is_some_and(|storeys| storeys.stairs > 1));
    often("locks across storeys", &|s| s.storey_count() > 1 && s.locks > Some(1));
    often("rules", &|s| s.require.len() > 1);
    often("a boss", &|s| s.role("boss").is_some_and(|boss| boss.count[0] > 0));
    for place in ["floor", "wall", "corner", "center", "grid", "door", "lock", "key"] {
        often(place, &|s| s.props.iter().any(|rule| rule.place == place));
    }
    often("spacing", &|s| s.props.iter().any(|rule| rule.spacing.is_some()));
    often("props that must fit", &|s| s.props.iter().any(|rule| !rule.is_exempt() && rule.count[0] > 0));
    often("solid props by stairs", &|s| {
        s.storey_count() > 1 && s.navmesh.is_some() && s.props.iter().any(|rule| rule.is_obstacle())
    });
    often("retry", &|s| s.retry);
    often("optional props", &|s| s.props.iter().any(|rule| rule.optional && rule.count[0] > 0));
    often("few lights", &|s| s.props.iter().any(|rule| rule.light.is_some_and(|lamp| lamp.most.is_some())));
    often("stretch", &|s| s.props.iter().any(|rule| rule.stretch));
    often("sets", &|s| s.props.iter().any(|rule| !rule.with.is_empty()));
    often("counts that move", &|s| s.props.iter().any(|rule| rule.count_at_exit.is_some()));
    often("totals that must fit", &|s| s.props.iter().any(|rule| rule.total.is_some_and(|total| total.range[0] > 0)));
    often("nested extras", &|s| s.props.iter().any(|rule| rule.has_drops));
    for shape in ["l", "t", "cross", "octagon", "round", "ring", "hall", "cave", "tunnel"] {
        often(shape, &|s| s.looks_in_use().any(|look| look.may_be(shape)));
    }
    often("rooms lower than corridors", &|s| s.corridors.is_some() && s.lowest_crown() < s.wall_height());
    often("vaults over stairs", &|s| s.storey_count() > 1 && s.look.forms.iter().flatten().any(|&f| f == "vault"));
    often("trim", &|s| s.look.trim.as_ref().is_some_and(|materials| !materials.is_empty()));
    often("three styles in use", &|s| s.looks_in_use().count() > 3);
    often("props by style", &|s| s.props.iter().any(|rule| rule.styles.is_some()));
    often("everything", &|s| s.ceilings.is_some() && s.navmesh.is_some());
}

#[test]
fn default_maps_get_all_their_loops_up_to_three_tenths() {
    each(150, |seed| {
        let loops = [0, 10, 15, 25, 30, 30][seed as usize % 6];
        let corridors = Some(Corridors { loops, ..Corridors::default() });
        let spec = Spec { corridors, ..Spec::default().seeded(seed) };
        assert_eq!(sound(&spec).sidecar.metrics.loops as i64, 16 * loops / 100, "{spec}");
    });
}

#[test]
fn levels_hold_together_far_from_the_origin() {
    for cell_size in [0.7, 1.0, 333.3] {
        sound(&Spec { map: [16_384, 9_001], cell_size, navmesh: None, ..Spec::enclosed() });
    }
    sound(&Spec { map: [16_384, 6], split: Split::Rooms(20), ..Spec::enclosed() });
}

/// `UNDERCROFT_SPECS` is the number of specs and `UNDERCROFT_FIRST` the number of the first.
#[test]
#[ignore = "takes minutes: cargo test --release --test levels -- --ignored --nocapture"]
fn long_run() {
    let (first, count) = (setting("UNDERCROFT_FIRST", 0), setting("UNDERCROFT_SPECS", 100_000));
    assert!(count > 0, "UNDERCROFT_SPECS is 0");
    judge_draws(first, count);
}

#[allow(clippy::print_stdout, reason = "the report of a long run")]
fn judge_draws(first: u64, count: u64) {
    let numbers = first..first + count;
    let timed = |number| {
        let started = Instant::now();
        (try_drawn(&random::any(number)), (started.elapsed(), number))
    };
    let (outcomes, times): (Vec<_>, Vec<_>) = numbers.into_par_iter().map(timed).unzip();

    let (mut failures, mut refused) = (0, Vec::new());
    let (mut unproved, mut rooms, mut triangles) = (0, 0, 0);
    for (number, outcome) in (first..).zip(outcomes) {
        match outcome {
            Ok(Outcome::Sound { metrics, was_proved }) => {
                unproved += usize::from(!was_proved);
                rooms += metrics.rooms;
                triangles += metrics.triangles;
            }
            Ok(Outcome::RightlyRefused) => refused.push(number),
            Err(Failure::Refused(fault) | Failure::Broken(fault)) => {
                match failures {
                    0..3 => println!("spec {number}: {fault}\n\n{}", random::any(number)),
                    3..100 => println!("spec {number}: {}", fault.lines().next().unwrap_or_default()),
                    _ => {}
                }
                failures += 1;
            }
        }
    }
    if count == 1 && failures == 0 {
        println!("{}", random::any(first));
    }
    println!("{count} specs from {first}: {failures} failed; {rooms} rooms and {triangles} triangles passed");
    // Only reported: a spec that is far slower than its size explains has found a search with no bound.
    let (time, slowest) = times.into_iter().max().unwrap_or_default();
    println!("the slowest to build and judge was {slowest}, in {time:.1?}");
    println!("{} were not proved to fit, and of those these were refused: {refused:?}", unproved + refused.len());
    assert!(failures == 0, "repeat one with UNDERCROFT_FIRST=<its number> UNDERCROFT_SPECS=1");
    // About one in 50,000 is refused. Far more means that the generator has got worse at fitting things in.
    assert!(refused.len() as u64 <= 2 + count / 2000, "too many specs were refused");
}
