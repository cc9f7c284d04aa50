//! Whether a spec fits follows from a formula, never from the seed, and a refusal's advice works.

use toml::{Table, Value};

use super::{each, sound};
use crate::random::{self, Dice};
use crate::read::export;
use crate::spec::{Spec, Split};

/// A spec on the edge of fitting, on either side of it.
fn borderline(number: u64) -> Spec {
    let (mut spec, dice) = (random::floors(number), &mut Dice(!number));
    let axis = dice.pick(&[0, 1]);
    while spec.fits() {
        spec.map[axis] -= 1;
    }
    spec.map[axis] = (spec.map[axis] + dice.pick(&[-20, 0, 0, 1, 1])).max(1);
    spec
}

#[test]
fn the_formula_decides_for_every_seed() {
    let fitting = (0..120).filter(|&number| borderline(number).fits()).count();
    assert!((30..90).contains(&fitting), "{fitting} of the specs fit");
    each(120, |number| {
        for spec in ["a", "b", "c"].map(|seed| borderline(number).seeded(seed)) {
            if spec.fits() {
                sound(&spec);
            } else {
                assert!(refusal(&spec.to_string()).contains("fit on a"), "{spec}");
            }
        }
    });
}

#[test]
fn each_way_out_of_a_map_too_small_builds() {
    let crowded = Spec { map: [40, 40], split: Split::Iterations(6), ..Spec::default() };
    for spec in (0..150).map(borderline).chain([crowded]).filter(|spec| !spec.fits()) {
        follow_the_advice(&spec.to_string());
    }
}

fn refusal(toml: &str) -> String {
    export("level", toml).err().unwrap_or_else(|| panic!("this should be refused:\n{toml}"))
}

/// Builds the spec once for each alternative in its error's help.
fn follow_the_advice(toml: &str) {
    let error = refusal(toml);
    let (_, help) = error.split_once("help: ").unwrap_or_else(|| panic!("no help in {error}"));
    for advice in help.split(", or ") {
        let mut spec: Table = toml.parse().unwrap();
        let words: Vec<_> = advice.split([' ', '\n']).map(|word| word.trim_end_matches(',')).collect();
        for three in words.windows(3) {
            match *three {
                [key, "=", value] => set(&mut spec, key, value),
                [width, "×", depth] => {
                    set(&mut spec, "map.width", width);
                    set(&mut spec, "map.depth", depth);
                }
                _ => {}
            }
        }
        if let Err(again) = export("level", &spec.to_string()) {
            panic!("{error}\n\nand after {advice:?}:\n\n{again}\n\n{toml}");
        }
    }
}

/// A key with no table is one that the spec already has.
fn set(spec: &mut Table, key: &str, value: &str) {
    let (table, key) = key.split_once('.').unwrap_or(("", key));
    let found = spec.iter_mut().find(|(name, fields)| *name == table || table.is_empty() && fields.get(key).is_some());
    let fields = found.and_then(|(_, fields)| fields.as_table_mut()).unwrap_or_else(|| panic!("no place for {key}"));
    fields.insert(key.into(), value.parse::<Value>().unwrap());
}
