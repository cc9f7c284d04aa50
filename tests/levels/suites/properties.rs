//! Every check on random specs: a few hundred each time, or as many as asked for.

use std::ops::Range;

use super::{Failure, Outcome, each, sound, try_drawn};
use crate::{
    random, runs,
    spec::{Corridors, Spec, Split},
};

#[test]
fn random_floors_keep_every_invariant() {
    each(200, |number| drop(sound(&random::floors(number))));
}

#[test]
fn random_walkable_levels_keep_every_invariant() {
    judge_draws(0..200);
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

#[test]
#[ignore = "takes minutes: cargo test --release --test levels properties -- --ignored --nocapture"]
fn long_run() {
    judge_draws(runs::asked(100_000));
}

fn judge_draws(numbers: Range<u64>) {
    let judge = |number| {
        let spec = random::any(number);
        Ok(match try_drawn(&spec).map_err(Failure::text)? {
            Outcome::Sound { was_proved: true } if spec.has_looks() => "sound, with shapes or styles",
            Outcome::Sound { was_proved: true } => "sound",
            Outcome::Sound { was_proved: false } => "sound, though not proved to fit",
            Outcome::RightlyRefused => "refused, and not proved to fit",
        })
    };
    let tally = runs::run(numbers.clone(), judge, |number| random::any(number).to_string());
    // Far more than this means that the generator has got worse at fitting things in.
    assert!(tally.of("refused, and not proved to fit") <= 2 + numbers.count() as u64 / 2000, "too many were refused");
}
