//! Faults that users of other generators have met.

use super::{each, sound};
use crate::read::Level;
use crate::spec::{Corridors, Spec, Split, Storeys};

#[test]
fn heavy_weights_keep_rooms_in_their_leaves() {
    let spec = Spec { map: [100, 100], corner_weight: 40, size_weight: 90, ..Spec::default() };
    each(1000, |seed| drop(sound(&spec.seeded(seed))));
}

#[test]
fn a_wide_ratio_on_a_full_map_makes_no_room_too_small() {
    let spec = Spec { map: [48, 48], split: Split::Iterations(6), ratio: [10, 90], ..Spec::default() };
    each(10, |seed| {
        let sizes: Vec<_> = sound(&spec.seeded(seed)).sidecar.rooms.iter().map(|r| r.rect.size()).collect();
        assert_eq!(sizes, [[4, 4]; 64]);
    });
}

#[test]
fn two_empty_specs_give_two_levels() {
    let [a, b] = ["a", "b"].map(|name| Level::from_toml(&Spec { name: name.into(), ..Spec::default() }, "").sidecar);
    assert_eq!((a.seed.as_str(), b.seed.as_str()), ("a", "b"));
    assert_ne!(a.partition, b.partition);
}

#[test]
fn a_big_seed_stays_text() {
    let spec = Spec::default().seeded("9007199254740993");
    let level = Level::from_toml(&spec, "seed = 9007199254740993");
    assert_eq!(level.json["seed"], "9007199254740993");
    assert_eq!(level.model.nodes[0].extras["seed"], "9007199254740993");
    assert_eq!(level.sidecar, sound(&spec).sidecar);
}

#[test]
fn a_name_that_needs_escaping_still_finds_its_files() {
    for name in ["지하 #1 50%+", "a<b>&'c'"] {
        sound(&Spec { name: name.into(), format: "gltf", textures: "shared", plan: true, ..Spec::default() });
    }
}

#[test]
fn a_thin_map_cuts_off_no_room() {
    let corridors = Some(Corridors::default());
    let spec = Spec { map: [200, 8], split: Split::Iterations(5), corridors, ..Spec::default() };
    each(20, |seed| assert_eq!(sound(&spec.seeded(seed)).sidecar.rooms.len(), 32));
}

#[test]
fn on_a_crowded_map_no_corridor_crosses_a_third_room() {
    let corridors = Some(Corridors { loops: 100, ..Corridors::default() });
    let spec = Spec { map: [56, 56], split: Split::Iterations(6), corridors, ..Spec::default() };
    each(20, |seed| drop(sound(&spec.seeded(seed))));
}

#[test]
fn enclosed_levels_neither_flicker_nor_leak() {
    each(20, |seed| drop(sound(&Spec::enclosed().seeded(seed))));
}

#[test]
fn stairs_end_in_neither_a_wall_nor_a_pit() {
    let spec = Spec { storeys: Some(Storeys { count: 5, ..Storeys::default() }), ..Spec::enclosed() };
    each(4, |seed| assert_eq!(sound(&spec.seeded(seed)).sidecar.stairs.len(), 4));
}

#[test]
fn no_key_lies_behind_its_own_lock() {
    let spec =
        Spec { corridors: Some(Corridors { loops: 50, ..Corridors::default() }), locks: Some(3), ..Spec::default() };
    each(60, |seed| assert_eq!(sound(&spec.seeded(seed)).sidecar.keys.len(), 3));
}
