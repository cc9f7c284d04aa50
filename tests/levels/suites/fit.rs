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

#[test]
fn each_way_out_of_values_that_clash_builds() {
    let clashes: [fn(&mut Spec); 8] = [
        |spec| spec.corridors.as_mut().unwrap().width = 3,
        |spec| spec.offset = [0, 0],
        |spec| spec.offset = [1, 0],
        |spec| spec.walls.as_mut().unwrap().thickness = Some(spec.cell_size / 2.0),
        |spec| spec.walls.as_mut().unwrap().door_height = Some(3.5),
        |spec| spec.walls.as_mut().unwrap().door_height = Some(1.5),
        |spec| spec.navmesh.as_mut().unwrap().radius = spec.cell_size,
        |spec| spec.navmesh.as_mut().unwrap().height = 2.5,
    ];
    for clash in clashes {
        for cell_size in [0.7, 1.0, 1.37] {
            let mut spec = Spec { cell_size, ..Spec::enclosed() };
            clash(&mut spec);
            follow_the_advice(&spec.to_string());
        }
    }
}

fn refusal(toml: &str) -> String {
    export("level", toml).err().unwrap_or_else(|| panic!("this should be refused:\n{toml}"))
}

/// Builds the spec once for each alternative in its error's help, and for both ends of a range.
fn follow_the_advice(toml: &str) {
    let error = refusal(toml);
    let (_, help) = error.split_once("help: ").unwrap_or_else(|| panic!("no help in {error}"));
    let build = |settings: &[(&str, &str)]| {
        let mut spec: Table = toml.parse().unwrap();
        for (key, value) in settings {
            set(&mut spec, key, value);
        }
        if let Err(again) = export("level", &spec.to_string()) {
            panic!("{error}\n\nand with {settings:?}:\n\n{again}\n\n{toml}");
        }
    };
    let mut last_key = "";
    for advice in help.split(", or ") {
        let words: Vec<_> = advice.split_whitespace().map(|word| word.trim_matches('`')).collect();
        if let ["anything", "from", low, "to", high] = *words {
            build(&[(last_key, low)]);
            build(&[(last_key, high)]);
            continue;
        }
        let settings = words.windows(3).flat_map(|three| match *three {
            [key, "=" | "to", value] => vec![(key, value)],
            [width, "×", depth] => vec![("map.width", width), ("map.depth", depth)],
            _ => Vec::new(),
        });
        let settings: Vec<_> = settings.collect();
        last_key = settings.last().unwrap_or_else(|| panic!("{advice:?} gives no value to try:\n{error}")).0;
        build(&settings);
    }
}

/// A key with no table goes to the first table that has it, so `width` is the corridors'.
fn set(spec: &mut Table, key: &str, value: &str) {
    let (table, key) = key.split_once('.').unwrap_or(("", key));
    let found = spec.iter_mut().find(|(name, fields)| *name == table || table.is_empty() && fields.get(key).is_some());
    let fields = found.and_then(|(_, fields)| fields.as_table_mut()).unwrap_or_else(|| panic!("no place for {key}"));
    fields.insert(key.into(), value.parse::<Value>().unwrap());
}
