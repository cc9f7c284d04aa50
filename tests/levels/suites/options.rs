//! `optional` and `retry` on specs that ask for more props than may fit.

use rayon::prelude::*;

use super::sound;
use crate::checks::judge;
use crate::random;
use crate::read::{Level, sidecar_of};
use crate::spec::{PropRule, Spec, Split};

#[test]
fn optional_rules_are_never_refused() {
    let leaves_some_out = |&number: &u64| {
        let required = random::crowded(number);
        let mut spec = required.clone();
        spec.props.iter_mut().for_each(|rule| rule.optional = true);
        judge(&Level { spec: required, ..sound(&spec) }).is_err_and(|fault| fault.starts_with("prop counts"))
    };
    assert!((0..20).into_par_iter().filter(leaves_some_out).count() > 0, "every prop fitted");
}

#[test]
fn retry_takes_the_first_seed_that_builds_without_it() {
    // Rooms are 6 to 9 m wide, so the table fits in some.
    let table = PropRule { size: Some([7.5, 1.0]), ..PropRule::new("table", "floor", &[]) };
    let spec = Spec { map: [12, 12], split: Split::Rooms(1), props: vec![table], ..Spec::default() };
    let needs_another_seed = |seed: &u64| {
        let mut seeds = [seed.to_string()].into_iter().chain((2..100).map(|attempt| format!("{seed}#{attempt}")));
        let first = seeds.find_map(|seed| sidecar_of(&spec.seeded(seed)).ok()).unwrap();
        assert_eq!(sound(&Spec { retry: true, ..spec.seeded(seed) }).sidecar, first);
        first.seed.contains('#')
    };
    assert!((0..10).filter(needs_another_seed).count() > 0, "the table fitted on every first attempt");
}
