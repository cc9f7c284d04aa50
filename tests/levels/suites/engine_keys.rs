//! `navmesh.gates` and `export.occluders`, against the same random levels without them.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Verdict,
    random::flows,
    read::{
        Level, export,
        model::{Node, Triangle},
    },
    runs,
    space::{Y, winding},
    spec::Spec,
};

#[test]
fn random_levels_have_a_part_for_each_gate_and_an_occluder_for_each_space() {
    let tally = judge_draws(0..40);
    assert!(tally.of("sound, with gates") >= 5);
}

#[test]
#[ignore = "takes minutes: cargo test --release --test levels engine_keys -- --ignored --nocapture"]
fn many_random_levels_have_their_gates_and_occluders() {
    judge_draws(runs::asked(10_000));
}

#[test]
fn each_planted_fault_is_named() {
    let has_all = |(_, with): &(Level, Level)| with.spec.walls.is_some() && gate_count(with) > 0;
    let (plain, with) = (0..).filter_map(|number| both(&draw(number))).find(has_all).unwrap();
    fn first<'a>(level: &'a mut Level, word: &str) -> &'a mut Node {
        level.model.nodes.iter_mut().find(|node| node.name.contains(word)).unwrap()
    }
    type Fault = (&'static str, fn(&mut Level));
    let faults: [Fault; 5] = [
        ("the parts are", |level| first(level, "navmesh_door").name = "navmesh_door_999".into()),
        ("square metres", |level| _ = first(level, "navmesh_region").triangles.pop()),
        ("meet", |level| {
            let gate = std::mem::take(&mut first(level, "navmesh_door").triangles);
            first(level, "navmesh_region_0").triangles.extend(gate);
        }),
        ("has no occluder", |level| first(level, "_occluder").hint.clear()),
        ("not its walls", |level| _ = first(level, "_occluder").triangles.pop()),
    ];
    for (words, fault) in faults {
        let mut broken = with.clone();
        fault(&mut broken);
        let verdict = gates(&plain, &broken).and(occluders(&plain, &broken));
        assert!(verdict.as_ref().is_err_and(|found| found.contains(words)), "{words}: {verdict:?}");
    }
}

fn draw(number: u64) -> Spec {
    Spec { engine: "godot", ..flows::flowing(number).unwrap_or_else(|(refused, _)| *refused) }
}

fn with_keys(spec: &Spec) -> String {
    let text = spec.to_string().replace("[navmesh]\n", "[navmesh]\ngates = true\n");
    if spec.walls.is_some() { text.replace("[export]\n", "[export]\noccluders = true\n") } else { text }
}

/// Without the keys, and with them. None if the first is refused.
fn both(spec: &Spec) -> Option<(Level, Level)> {
    let plain = Level::decode(spec, &export(&spec.name, &spec.to_string()).ok()?).unwrap();
    Some((plain, Level::from_toml(spec, &with_keys(spec))))
}

fn gate_count(level: &Level) -> usize {
    level.model.nodes.iter().filter(|node| node.name.starts_with("navmesh_door")).count()
}

fn judge_draws(numbers: std::ops::Range<u64>) -> runs::Tally {
    let judge = |number| {
        let Some((plain, with)) = both(&draw(number)) else { return Ok("refused without the keys") };
        ensure!(plain.json == with.json, "the sidecar has changed");
        gates(&plain, &with).and(occluders(&plain, &with))?;
        Ok(if gate_count(&with) > 0 { "sound, with gates" } else { "sound" })
    };
    runs::run(numbers, judge, |number| with_keys(&draw(number)))
}

/// For each room, the number of its region.
fn regions(level: &Level) -> Vec<usize> {
    let sidecar = &level.sidecar;
    let is_open = |id: usize| sidecar.doors.iter().all(|door| door.corridor != id || door.kind == "open");
    let corridors = sidecar.corridors.iter().filter(|corridor| is_open(corridor.id)).map(|corridor| corridor.rooms);
    let links = Vec::from_iter(corridors.chain(sidecar.stairs.iter().map(|flight| flight.rooms)));
    let mut lowest = Vec::from_iter(0..sidecar.rooms.len());
    while let Some(&[a, b]) = links.iter().find(|&&[a, b]| lowest[a] != lowest[b]) {
        let least = lowest[a].min(lowest[b]);
        (lowest[a], lowest[b]) = (least, least);
    }
    let firsts = BTreeSet::from_iter(lowest.iter().copied());
    lowest.iter().map(|first| firsts.range(..first).count()).collect()
}

/// The parts cover the whole navmesh, and share whole edges just where a gate meets the regions of its two rooms.
fn gates(plain: &Level, with: &Level) -> Verdict {
    let parts_of =
        |level: &'_ Level| Vec::from_iter(level.model.nodes.iter().filter(|node| node.hint == "navmesh").cloned());
    let (whole, parts, regions) = (parts_of(plain), parts_of(with), regions(with));
    if whole.is_empty() {
        return Ok(());
    }
    let region = |room: usize| format!("navmesh_region_{}", regions[room]);
    let mut expected = BTreeSet::new();
    for door in with.sidecar.doors.iter().filter(|door| door.kind != "open") {
        let rooms = with.sidecar.corridors[door.corridor].rooms;
        expected.extend(rooms.map(|room| [format!("navmesh_{}", door.node), region(room)]));
    }
    let names = BTreeSet::from_iter(parts.iter().map(|part| part.name.clone()));
    let wanted = BTreeSet::from_iter(expected.iter().flatten().cloned().chain([region(0)]));
    ensure!(names == wanted && names.len() == parts.len(), "the parts are {names:?}, and not {wanted:?}");

    let area = |nodes: &[Node]| -> f64 {
        nodes.iter().flat_map(|node| &node.triangles).map(|triangle| winding(&triangle.corners)[Y] / 2.0).sum()
    };
    let (own, all) = (area(&parts), area(&whole));
    ensure!((own / all - 1.0).abs() < 1e-6, "the parts have {own} square metres, and the whole {all}");

    let (mut owners, mut met) = (BTreeMap::new(), BTreeSet::new());
    for (part, triangle) in parts.iter().flat_map(|part| part.triangles.iter().map(move |triangle| (part, triangle))) {
        let [a, b, c] = bits(triangle);
        for edge in [[a, b], [b, c], [a, c]] {
            if let Some(other) = owners.insert(edge, &part.name).filter(|other| **other != part.name) {
                met.insert([other.min(&part.name).clone(), other.max(&part.name).clone()]);
            }
        }
    }
    ensure!(met == expected, "these parts meet: {met:?}, and these should: {expected:?}");
    Ok(())
}

/// Its corners, in order of size.
fn bits(triangle: &Triangle) -> [[u64; 3]; 3] {
    let mut corners = triangle.corners.map(|corner| corner.map(|metres| (metres + 0.0).to_bits()));
    corners.sort_unstable();
    corners
}

/// Each has all of its space's walls, and no face that isn't seen.
fn occluders(plain: &Level, with: &Level) -> Verdict {
    let faces = |level: &Level, is_wanted: &dyn Fn(&Node) -> bool| {
        BTreeSet::from_iter(
            level.model.nodes.iter().filter(|node| is_wanted(node)).flat_map(|node| &node.triangles).map(bits),
        )
    };
    let rooms = with.sidecar.rooms.iter().map(|room| &room.node);
    let spaces = rooms.chain(with.sidecar.corridors.iter().map(|corridor| &corridor.node));
    for space in spaces.filter(|_| with.spec.walls.is_some()) {
        let own = faces(with, &|node| node.name == format!("{space}_occluder") && node.hint == "occonly");
        let walls = faces(plain, &|node| node.name == format!("{space}_walls"));
        ensure!(!own.is_empty() || walls.is_empty(), "{space} has no occluder");
        // A modelled room has other walls than its plan.
        if plain.model.nodes.iter().all(|node| node.name != format!("{space}_model")) {
            let parts = ["walls", "floor", "pit"].map(|part| format!("{space}_{part}"));
            let seen = faces(plain, &|node| parts.iter().any(|part| node.name.starts_with(part)));
            ensure!(
                walls.is_subset(&own) && own.is_subset(&seen),
                "the occluder of {space} is not its walls and floor"
            );
        }
    }
    Ok(())
}
