//! The draws reach every value of their ranges, about evenly. The checks only see that they stay inside.

use std::collections::BTreeMap;
use std::fmt::Debug;

use crate::read::Level;
use crate::read::sidecar::Sidecar;
use crate::spec::{Spec, Split};

const SEEDS: usize = 300;

fn sample(spec: &Spec) -> Vec<Sidecar> {
    (0..SEEDS).map(|seed| Level::of(&spec.seeded(seed)).sidecar).collect()
}

/// Exactly the expected values occur, each within four standard deviations of its weight.
#[track_caller]
fn assert_spread<T: Ord + Debug>(values: impl Iterator<Item = T>, weights: &[(T, u32)]) {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0.0) += 1.0;
    }
    assert!(counts.keys().eq(weights.iter().map(|(value, _)| value)), "{counts:?}");
    let (all, draws) = (weights.iter().map(|(_, weight)| weight).sum::<u32>(), counts.values().sum::<f64>());
    for (value, weight) in weights {
        let share = f64::from(*weight) / f64::from(all);
        let deviation = (draws * share * (1.0 - share)).sqrt();
        assert!((counts[value] - draws * share).abs() <= 4.0 * deviation, "{value:?} in {counts:?}");
    }
}

#[test]
fn a_cut_is_the_rounded_share_of_the_longer_side() {
    for split in [Split::Iterations(1), Split::Rooms(2)] {
        let levels = sample(&Spec { map: [19, 20], split, floors: vec!["dirt"], ..Spec::default() });
        let cuts = levels.iter().map(|level| level.partition[level.rooms[0].leaf].rect.depth);
        assert_spread(cuts, &[(8, 1), (9, 2), (10, 2), (11, 2), (12, 1)]);
    }
}

#[test]
fn near_far_and_material_are_uniform() {
    let floors = vec!["dirt", "marble", "marble"];
    let levels = sample(&Spec { map: [12, 12], split: Split::Rooms(1), floors, ..Spec::default() });
    let rooms = || levels.iter().map(|level| &level.rooms[0]);
    // lo = 1, hi = 11 and least = 6: near is in [1, 4) and far in [near + 6, 11).
    let ends = rooms().flat_map(|room| [0, 1].map(|axis| [room.rect.low()[axis], room.rect.high()[axis]]));
    let weights = [
        ([1, 7], 3),
        ([1, 8], 3),
        ([1, 9], 3),
        ([1, 10], 3),
        ([2, 8], 4),
        ([2, 9], 4),
        ([2, 10], 4),
        ([3, 9], 6),
        ([3, 10], 6),
    ];
    assert_spread(ends, &weights);
    assert_spread(rooms().map(|room| room.material.as_str()), &[("dirt", 1), ("marble", 2)]);
}

#[test]
fn an_empty_range_gives_its_lower_end() {
    let one = Spec { map: [12, 22], split: Split::Rooms(1), corner_weight: 0, size_weight: 100, ..Spec::default() };
    let rect = Level::of(&one).sidecar.rooms[0].rect;
    assert_eq!((rect.low(), rect.high()), ([1, 1], [11, 21]));
}
