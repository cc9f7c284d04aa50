//! Random specs before the judge.

use std::ops::Range;

use rayon::prelude::*;

use super::{Case, handmade, specs};
use crate::runs;

/// One in five has a handmade room, and one in seven has its first room drawn again.
fn draw(number: u64) -> String {
    let spec = if number % 5 == 4 { handmade::draw(number) } else { specs::draw(number) };
    spec + if number % 7 == 6 { "reroll.first.rooms = 0\n" } else { "" }
}

fn judge_draws(numbers: Range<u64>) {
    let judge = |number| match Case::new(&draw(number))?.map(|case| case.faults()) {
        None => Ok("refused without a kit too"),
        Some(faults) if faults.is_empty() => Ok("sound"),
        Some(faults) => Err(faults.join("\n")),
    };
    let tally = runs::run(numbers.clone(), judge, draw);
    assert!(tally.of("refused without a kit too") <= numbers.count() as u64 / 10, "too many specs don't fit");
}

#[test]
fn random_kit_levels_keep_every_invariant() {
    judge_draws(0..8);
}

#[test]
#[ignore = "takes minutes: cargo test --release --test levels modular -- --ignored --nocapture"]
fn many_random_kit_levels_keep_every_invariant() {
    judge_draws(runs::asked(20_000));
}

#[test]
fn kit_specs_that_once_went_wrong_are_sound() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/levels/modular/rare");
    let paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths.par_iter().for_each(|path| {
        let case = Case::new(&std::fs::read_to_string(path).unwrap().replace('\r', "")).unwrap().expect("it fits");
        assert_eq!(case.faults(), Vec::<String>::new(), "{}", path.display());
    });
}
