//! Draws that went wrong in long runs. They are kept as text in `tests/levels/rare`, because a number draws another
//! spec once the generator of specs grows.

use std::fs;

use rayon::prelude::*;

use super::advice::refusal;
use super::{Failure, Outcome, each, sound, try_drawn};
use crate::proof::{Doubt, doubts_of_refused};
use crate::random;
use crate::spec::Spec;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/levels/rare");

fn stored(name: &str) -> Spec {
    Spec::parse(&fs::read_to_string(format!("{FOLDER}/{name}.toml")).unwrap())
}

/// Each was once broken or wrongly refused, and stands for a kind of fault that random specs seldom reach. Those named
/// `shaped_` have shapes, rock, vaults or trim.
#[test]
fn the_rarest_draws_keep_every_invariant() {
    let files: Vec<_> = fs::read_dir(format!("{FOLDER}/sound")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files.par_iter().for_each(|file| drop(sound(&Spec::parse(&fs::read_to_string(file).unwrap()))));
}

#[test]
fn a_tower_may_miss_a_flight_on_its_only_attempt() {
    for spec in ["refused/flight_705783", "refused/flight_763283"].map(stored) {
        assert_eq!(doubts_of_refused(&spec), [Doubt::Flights]);
        assert!(matches!(try_drawn(&spec), Ok(Outcome::RightlyRefused)), "{spec}");
        sound(&Spec { attempts: Some(2), ..spec });
    }
}

#[test]
fn one_rule_may_crowd_out_another() {
    for spec in ["refused/crowded_120841", "refused/crowded_777648"].map(stored) {
        assert!(matches!(try_drawn(&spec), Ok(Outcome::RightlyRefused)), "{spec}");
        for rule in &spec.props {
            sound(&Spec { props: vec![rule.clone()], ..spec.clone() });
        }
    }
}

#[test]
fn a_doubt_excuses_no_other_refusal() {
    let (tower, crowded) = (stored("refused/flight_705783"), stored("refused/crowded_120841"));
    let [no_flight, no_space] = [&tower, &crowded].map(|spec| refusal(&spec.to_string()));
    assert!(!Doubt::Flights.explains(&no_space));
    let doubts = doubts_of_refused(&crowded);
    assert!(doubts.iter().all(|doubt| !doubt.explains(&no_flight)));
    assert!(doubts.len() > 1 && doubts.iter().filter(|doubt| doubt.explains(&no_space)).count() == 1, "{doubts:?}");

    let mut sunk = crowded;
    sunk.props[0].scale = -1.0;
    for spec in [sunk, Spec { map: [1, 1], ..tower }] {
        assert!(matches!(try_drawn(&spec), Err(Failure::Refused(_))), "{spec}");
    }
}

/// Rules are made required whether or not there is space, so many are refused. Each refusal must have been in doubt.
#[test]
fn no_prop_that_is_proved_to_fit_is_refused() {
    let is_refused = |number: u64| {
        let spec = random::crowded(number);
        matches!(try_drawn(&spec).unwrap_or_else(|failure| panic!("{failure:?}\n\n{spec}")), Outcome::RightlyRefused)
    };
    let count = super::setting("UNDERCROFT_CROWDED", 60);
    let refused = (0..count).into_par_iter().filter(|&number| is_refused(number)).count() as u64;
    assert!((count / 10..count * 9 / 10).contains(&refused), "{refused} of {count} were refused");
}

/// The same rules in rooms with looks. Where one is refused, the level without its shapes, forms and trim must be too.
#[test]
fn only_a_cave_fails_a_level_that_builds_plain() {
    each(super::setting("UNDERCROFT_CROWDED", 16), |number| {
        let mut spec = random::crowded(number);
        random::dress(&mut random::Dice(!number), &mut spec);
        try_drawn(&spec).unwrap_or_else(|failure| panic!("{failure:?}\n\n{spec}"));
    });
}

#[test]
fn a_drawn_spec_reads_back_from_its_text() {
    each(200, |number| drop(Spec::parse(&random::any(number).to_string())));
    each(40, |number| drop(Spec::parse(&random::handmade(number).to_string())));
    each(40, |number| drop(Spec::parse(&random::flows::bare(number).to_string())));
}
