//! Whether a spec fits follows from a formula, never from the seed, and a refusal's advice works.

use super::advice::{follow_the_advice, refusal};
use super::{each, sound};
use crate::random::{self, Dice};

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
        assert_eq!(follow_the_advice(&spec.to_string()), [""; 0], "this advice gives no value to try");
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
            assert_eq!(follow_the_advice(&spec.to_string()), [""; 0], "this advice gives no value to try");
        }
    }
}
