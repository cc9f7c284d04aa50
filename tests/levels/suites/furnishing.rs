//! Props: what holds between levels and over many seeds, and the errors for those that can't be placed.

use std::collections::BTreeSet;

use super::advice::{follow_the_advice, refusal};
use super::{each, sound};
use crate::random::{self, Dice};
use crate::read::sidecar::{Prop, Sidecar};
use crate::read::{FOLDER, Level, export, sidecar_of};
use crate::space::{X, Z};
use crate::spec::{Lamp, PropRule, Rule, Spec, Split, Storeys};

/// An enclosed level with a lock, and a rule of every kind.
pub fn furnished() -> Spec {
    let (new, light) = (PropRule::new, Some(Lamp { offset: [0.0, 0.5, 0.6], ..Lamp::default() }));
    let everywhere = Some(vec!["normal", "start", "exit", "corridor"]);
    let props = vec![
        PropRule {
            spacing: Some(6.0),
            elevation: 0.8,
            light,
            roles: everywhere,
            ..new("torch", "wall", &["banner.glb"])
        },
        PropRule { count: [1, 3], solid: true, rotation: None, ..new("crate", "floor", &["crate.glb"]) },
        PropRule { count: [1, 2], solid: true, ..new("chest", "corner", &["old chest.glb"]) },
        PropRule {
            solid: true,
            rotation: Some(30.0),
            size: Some([1.5, 1.5]),
            ..new("statue", "center", &["banner.glb"])
        },
        PropRule { count: [1, 2], loot: Some(20), ..new("skeleton", "floor", &[]) },
        PropRule { solid: true, scale: 2.5, ..new("gate", "lock", &["crate.glb"]) },
        PropRule { solid: true, elevation: 1.0, ..new("key", "key", &["key.glb"]) },
    ];
    Spec { props, locks: Some(1), min_size: 6, ..Spec::enclosed() }
}

fn with(props: &[PropRule]) -> Spec {
    Spec { props: props.into(), ..Spec::enclosed() }
}

#[test]
fn default_maps_take_a_rule_of_every_kind_on_any_seed() {
    each(12, |seed| {
        let storeys = (seed % 3 == 0).then(Storeys::default);
        sound(&Spec { storeys, ..furnished().seeded(seed) });
    });
}

#[test]
fn rooms_and_corridors_packed_full_keep_their_way() {
    each(12, |seed| {
        let models: &[_] = if seed % 2 == 0 { &["crate.glb", "old chest.glb", "key.glb"] } else { &[] };
        let roles = Some(vec!["normal", "start", "exit", "corridor"]);
        let rule = |name, place| PropRule {
            count: [0, 60],
            solid: true,
            roles: roles.clone(),
            ..PropRule::new(name, place, models)
        };
        let props =
            vec![rule("crate", "wall"), PropRule { rotation: (seed % 4 < 2).then_some(0.0), ..rule("heap", "floor") }];
        let storeys = (seed % 3 == 0).then(Storeys::default);
        let level = sound(&Spec { props, storeys, map: [26, 20], split: Split::Rooms(3), ..furnished().seeded(seed) });
        assert!(level.sidecar.props.len() > 30, "seed {seed}");
    });
}

#[test]
fn empty_tables_mean_the_documented_defaults() {
    let spec = Spec {
        props: vec![PropRule { light: Some(Lamp::default()), ..PropRule::new("a", "floor", &[]) }],
        ..Spec::default()
    };
    assert!(
        export("level", "[props.a]\nlight = { color = \"#804020\" }").unwrap()
            == export("level", &spec.to_string()).unwrap()
    );
}

/// The sidecar without what props may change.
fn unfurnished(level: &Sidecar) -> Sidecar {
    let mut level = Sidecar { props: Vec::new(), ..level.clone() };
    (level.metrics.draw_calls, level.metrics.triangles, level.metrics.lights) = (0, 0, 0);
    // The spawn and keys make way for a prop at the centre.
    (level.bounds.min, level.bounds.max, level.spawn) = [level.rooms[0].center; 3].into();
    level.keys.iter_mut().for_each(|key| key.position = level.spawn);
    level
}

fn paths(level: &Level) -> BTreeSet<String> {
    let mut paths: Vec<String> = Vec::new();
    for node in &level.model.nodes {
        paths.push(format!("{}/{}", node.parent.map_or("", |parent| &paths[parent]), node.name));
    }
    paths.into_iter().collect()
}

#[test]
fn adding_or_changing_a_rule_moves_no_room_and_renames_none_of_its_nodes() {
    each(25, |number| {
        let bare = random::plotted(number);
        let before = Level::of(&bare);
        for salt in [1, 2] {
            let mut spec = bare.clone();
            random::furnish(&mut Dice(2 * number + salt), &mut spec);
            let after = Level::of(&spec);
            assert_eq!(unfurnished(&after.sidecar), unfurnished(&before.sidecar), "{spec}");
            assert!(paths(&after).is_superset(&paths(&before)), "{spec}");
        }
    });
}

/// A re-import must not lose a user's edits.
#[test]
fn every_earlier_node_keeps_its_path_when_a_rule_is_added() {
    each(7, |index| {
        let spec = Spec { engine: "godot", map: [40, 40], split: Split::Iterations(2), ..furnished().seeded(index) };
        let mut earlier = spec.clone();
        earlier.props.remove(index as usize);
        let [before, after] = [&earlier, &spec].map(|spec| paths(&Level::of(spec)));
        assert_eq!(Vec::from_iter(before.difference(&after)), [""; 0], "{spec}");
    });
}

fn without_ids(props: Vec<Prop>, name: &str) -> Vec<Prop> {
    props.into_iter().filter(|prop| prop.name == name).map(|prop| Prop { id: 0, ..prop }).collect()
}

#[test]
fn a_rule_that_is_in_nobodys_way_moves_no_other_prop() {
    let spec = furnished();
    let mut more = spec.clone();
    more.props.insert(
        0,
        PropRule { roles: Some(vec!["corridor"]), elevation: 2.35, ..PropRule::new("a_rug", "floor", &["key.glb"]) },
    );
    let [before, after] = [&spec, &more].map(|spec| sidecar_of(spec).unwrap().props);
    for rule in &spec.props {
        assert_eq!(without_ids(before.clone(), rule.name), without_ids(after.clone(), rule.name));
    }
}

#[test]
fn engine_navmesh_lights_and_the_order_of_rules_move_no_prop() {
    let mut other = Spec { engine: "godot", navmesh: None, floors: vec!["dirt"], ..furnished() };
    other.props.reverse();
    other.props.iter_mut().for_each(|rule| rule.light = Some(Lamp::default()));
    assert_eq!(sidecar_of(&other).unwrap().props, sidecar_of(&furnished()).unwrap().props);
}

#[test]
fn props_on_doors_locks_and_keys_never_cut_the_navmesh() {
    let rule = |place| PropRule { solid: true, scale: 2.5, ..PropRule::new(place, place, &["crate.glb"]) };
    let [bare, barred] =
        [Vec::new(), ["door", "lock", "key"].map(rule).into()].map(|props| sound(&Spec { props, ..furnished() }));
    assert!(barred.sidecar.props.len() > barred.sidecar.doors.len() && barred.nav == bare.nav);
}

#[test]
fn counts_models_turns_and_walls_are_drawn_from_their_whole_ranges() {
    let models = ["crate.glb", "key.glb", "key.glb", "key.glb"];
    let rules = [
        PropRule { count: [1, 4], rotation: None, ..PropRule::new("a", "floor", &models) },
        PropRule::new("b", "wall", &[]),
    ];
    let props = sidecar_of(&Spec { map: [128, 128], split: Split::Iterations(6), ..with(&rules) }).unwrap().props;
    let (a, b) = (without_ids(props.clone(), "a"), without_ids(props, "b"));
    assert_eq!(BTreeSet::from_iter(a.chunk_by(|a, b| a.room == b.room).map(<[_]>::len)), BTreeSet::from_iter(1..=4));
    let crates = a.iter().filter(|prop| prop.model == "crate.glb").count() as f64 / a.len() as f64;
    assert!((0.15..0.35).contains(&crates), "{crates}");
    let eighths = |props: &[Prop]| {
        BTreeSet::from_iter(
            props.iter().map(|p| (p.forward.x.atan2(p.forward.z).to_degrees() + 382.0) as i64 % 360 / 45),
        )
    };
    assert_eq!((eighths(&a).len(), eighths(&b).len()), (8, 4));
}

#[test]
fn a_spaced_row_is_centred_on_each_free_wall() {
    let props = vec![PropRule { spacing: Some(6.0), ..PropRule::new("torch", "wall", &[]) }];
    let one =
        Spec { map: [22, 14], split: Split::Rooms(1), corner_weight: 0, size_weight: 100, props, ..Spec::default() };
    let places =
        sound(&one).sidecar.props.into_iter().map(|prop| [X, Z].map(|axis| (prop.position.point()[axis] * 1e3) as i64));
    let expected = [[5, 1], [11, 1], [17, 1], [5, 13], [11, 13], [17, 13], [1, 4], [1, 10], [21, 4], [21, 10]];
    assert_eq!(BTreeSet::from_iter(places), expected.map(|place| place.map(|metres| metres * 1000)).into());
}

#[test]
fn a_model_adds_its_bytes_once_and_models_share_their_image() {
    let all = ["crate.glb", "old chest.glb", "rug.glb"];
    let spec = |count| {
        with(&[PropRule { count: [count; 2], ..PropRule::new("a", "floor", &all) }, PropRule::new("b", "wall", &all)])
    };
    let data = |count| export("level", &Spec { format: "gltf", ..spec(count) }.to_string()).unwrap()["level.bin"].len();
    assert_eq!(data(1), data(3));
    let images = |spec: &Spec| sound(spec).model.images.len();
    assert_eq!(images(&spec(1)), images(&with(&[])) + 1);
    let shared = |spec: Spec| export("level", &Spec { textures: "shared", ..spec }.to_string()).unwrap().len();
    assert_eq!(shared(spec(1)), shared(with(&[])) + 1);
}

/// Godot drops trailing digits and underscores, and then acts on the last word.
#[test]
fn no_name_changes_a_nodes_type_or_a_materials_opacity_in_godot() {
    let props = ["water_wheel", "old-col", "a$rigid", "noimp"].map(|name| PropRule::new(name, "floor", &["crate.glb"]));
    let spec = Spec { engine: "godot", floors: vec!["bumpy"], tile_sizes: vec![("bumpy", 1.0)], ..with(&props) };
    let model = Level::from_toml(&spec, &spec.to_string().replace("bumpy", "boss_alpha")).model;
    let keywords = "col convcol colonly convcolonly occ occonly navmesh rigid noimp vehicle wheel alpha vcol";
    let props: Vec<_> =
        model.nodes.iter().filter(|node| node.name.ends_with("_prop") || node.name.ends_with("_part")).collect();
    assert!(props.len() == 16 * 4 * 2 && props.iter().all(|node| node.hint.is_empty()));
    for name in model.nodes.iter().map(|node| &node.name).chain(model.materials.iter().map(|material| &material.name)) {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').to_lowercase();
        let acts =
            keywords.split(' ').any(|word| stem.ends_with(&format!("_{word}")) || stem.contains(&format!("${word}")));
        assert!(!acts, "{name}");
    }
}

#[test]
fn budgets_hold_to_the_unit_and_fail_with_no_retry() {
    let level = sidecar_of(&furnished()).unwrap();
    for metric in ["triangles", "lights"] {
        let (value, spec) = (level.metrics.get(metric), |rule| Spec { require: vec![rule], ..furnished() });
        assert_eq!(sidecar_of(&spec(Rule { metric, min: Some(value), max: Some(value) })).as_ref(), Ok(&level));
        for rule in [Rule::at_most(metric, value - 1.0), Rule::at_least(metric, value + 1.0)] {
            let toml = spec(rule).to_string();
            assert!(refusal(&toml).replace(',', "").contains(&format!("has {value} {metric}")), "{}", refusal(&toml));
            follow_the_advice(&toml);
        }
    }
}

#[test]
fn every_rule_gets_its_least_before_another_gets_more() {
    let filler = PropRule { count: [0, 200], size: Some([1.2, 1.2]), ..PropRule::new("filler", "floor", &[]) };
    let needed = PropRule { count: [2, 2], ..PropRule::new("needed", "floor", &["crate.glb"]) };
    let [statue, altar] = [("statue", 0, 2.0), ("altar", 1, 1.0)].map(|(name, least, side)| PropRule {
        count: [least, 1],
        size: Some([side; 2]),
        ..PropRule::new(name, "center", &[])
    });
    for props in [[filler, needed], [statue, altar]] {
        sound(&Spec { props: props.into(), map: [32, 32], ..Spec::default() });
    }
}

#[test]
fn props_that_cant_fit_fail_with_the_room_the_rule_and_advice_that_works() {
    let rule = |place| PropRule { solid: true, ..PropRule::new("heap", place, &["crate.glb"]) };
    let in_corridors = Some(vec!["corridor"]);
    for (rule, words) in [
        (PropRule { count: [400, 400], ..rule("floor") }, "of 400 `heap` props fit in room 0"),
        (PropRule { count: [90, 99], ..rule("wall") }, "of 90 `heap` props fit in room 0"),
        (PropRule { size: Some([40.0, 1.0]), ..rule("corner") }, "`heap` doesn't fit in room 0"),
        (PropRule { size: Some([9.0, 9.0]), ..rule("center") }, "`heap` doesn't fit in room"),
        (PropRule { roles: in_corridors, ..rule("center") }, "`heap` doesn't fit in corridor 0"),
        (PropRule { scale: 6.0, count: [0, 1], ..rule("floor") }, "`heap` would pierce the ceiling"),
        (PropRule { elevation: 2.5, ..rule("door") }, "`heap` would pierce the ceiling"),
    ] {
        let toml = Spec { map: [40, 40], split: Split::Rooms(6), ..with(&[rule]) }.to_string();
        assert!(refusal(&toml).contains(words), "{}", refusal(&toml));
        follow_the_advice(&toml);
    }
}

#[test]
fn a_model_that_sinks_into_the_floor_gets_a_warning() {
    let warnings = |elevation| {
        let spec = with(&[PropRule { elevation, ..PropRule::new("key", "floor", &["key.glb"]) }]);
        let pack = undercroft::Pack::parse(FOLDER.join("level.toml"), &spec.to_string()).unwrap();
        Vec::from_iter(pack.warnings().iter().map(ToString::to_string))
    };
    assert!(matches!(&warnings(0.0)[..], [one] if one.contains("add 0.15 to its `elevation`")));
    assert_eq!(warnings(0.15), [""; 0]);
}
