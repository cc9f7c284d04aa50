//! Random specs before the judge.

use rayon::prelude::*;

use super::{Case, specs};

/// Fails with every fault, and the spec of the first.
#[expect(clippy::print_stdout, reason = "a long run reports its count")]
fn judge_draws(first: u64, count: u64) {
    let judge = |number| match Case::new(&specs::draw(number)) {
        Ok(case) => case.map(|case| (number, case.faults())),
        Err(refusal) => Some((number, vec![format!("refused: {refusal}")])),
    };
    let judged: Vec<_> = (first..first + count).into_par_iter().filter_map(judge).collect();
    println!("{} of {count} specs were judged; the rest are refused without a kit too", judged.len());
    let faults =
        judged.iter().flat_map(|(number, faults)| faults.iter().map(move |fault| format!("{number} {fault}\n")));
    if let Some((number, _)) = judged.iter().find(|(_, faults)| !faults.is_empty()) {
        panic!("{}\n{}", String::from_iter(faults), specs::draw(*number));
    }
    assert!(judged.len() as u64 >= count - count / 10, "too many specs don't fit");
}

#[test]
fn random_kit_levels_keep_every_invariant() {
    judge_draws(0, 8);
}

#[test]
#[ignore = "takes minutes"]
fn many_random_kit_levels_keep_every_invariant() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"));
    judge_draws(setting("UNDERCROFT_FIRST", 0), setting("UNDERCROFT_SPECS", 2000));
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
