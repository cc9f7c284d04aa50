//! A fault planted in a sound level for each check, which that check must name.

use super::{
    CHECKS, Case,
    scene::{Scene, bounds_of, is_piece},
    specs::{CRATES, SECRET, TORCHES},
};
use crate::read::model::{Model, Node};
use crate::space::{Point, X, Y, step, sub};

fn sound_case() -> Case {
    let parts = [("wall", "wall"), ("floor", "tile"), ("doorway", "gate"), ("stairs", "stairs_banisters")];
    let kit = parts.map(|(key, name)| format!("kit.{key} = {}\n", super::kits::entry(0, name, 0.0))).concat();
    let spec = format!(
        "map.width = 24\nmap.depth = 12\nsplit.rooms = 2\nrooms.min_size = 8\nwalls.height = 3.0\ncorridors.width = 2\n\
         ceilings.forms = \"flat\"\nstoreys.count = 2\nprogression.locks = 1\nexport.collision = \"file\"\n\
         navmesh.agent_radius = 0.3\nnavmesh.agent_height = 1.7\nkit.leaf = \"door\"\n{kit}{SECRET}\n{TORCHES}\n{CRATES}\n"
    );
    Case::new(&spec).unwrap().expect("it fits")
}

fn named<'a>(model: &'a mut Model, part: &'a str) -> impl Iterator<Item = &'a mut Node> {
    model.nodes.iter_mut().filter(move |node| node.name.contains(part) && !node.triangles.is_empty())
}

fn change_corners(model: &mut Model, part: &str, change: impl Fn(&mut [Point; 3])) {
    named(model, part).flat_map(|node| &mut node.triangles).for_each(|triangle| change(&mut triangle.corners));
}

fn shift(model: &mut Model, part: &str, by: Point) {
    change_corners(model, part, |corners| *corners = corners.map(|corner| step(corner, by, 1.0)));
}

fn remove(model: &mut Model, part: &str) {
    named(model, part).for_each(|node| node.triangles.clear());
}

fn copy_a_tile(case: &mut Case, by: Point) {
    let mut tile = named(&mut case.level.model, "room_0_floor").find(|node| is_piece(node)).unwrap().clone();
    tile.triangles.iter_mut().for_each(|t| t.corners = t.corners.map(|corner| step(corner, by, 1.0)));
    case.level.model.nodes.push(tile);
}

/// The check, a word of its complaint, and the fault.
type Fault = (&'static str, &'static str, fn(&mut Case));

const FAULTS: &[Fault] = &[
    ("closed", "gets out", |case| remove(&mut case.level.model, "room_3_ceiling")),
    ("closed", "sees the back", |case| change_corners(&mut case.level.model, "room_1_walls", |c| c.swap(0, 1))),
    ("cracks", "the ray", |case| {
        for node in named(&mut case.level.model, "_floor") {
            let centre = bounds_of(node).centre();
            let shrunk = |corner| step(corner, sub(centre, corner), 0.002);
            node.triangles.iter_mut().for_each(|triangle| triangle.corners = triangle.corners.map(shrunk));
        }
    }),
    ("fights", "fight", |case| copy_a_tile(case, [0.5, 0.0003, 0.0])),
    ("doubles", "is where", |case| copy_a_tile(case, [0.0, 0.002, 0.0])),
    ("walls", "is generated", |case| {
        named(&mut case.level.model, "corridor_0_walls").for_each(|node| node.name = "corridor_0_walls".into());
    }),
    ("floors", "no floor", |case| remove(&mut case.level.model, "corridor_0_floor")),
    ("doors", "wide", |case| case.level.sidecar.doors[0].width += 0.03),
    ("doors", "high", |case| case.level.sidecar.doors[0].height -= 0.03),
    ("leaves", "has 0 corners", |case| case.level.model.nodes.retain(|node| !node.name.contains("_leaf"))),
    ("leaves", "has 36 corners", |case| case.level.sidecar.doors.iter_mut().for_each(|door| door.kind = "open".into())),
    ("leaves", "misses", |case| shift(&mut case.level.model, "_leaf", [0.0, 0.1, 0.0])),
    ("panels", "has a hole", |case| shift(&mut case.level.model, "_panel__", [9.0, 0.0, 9.0])),
    ("panels", "in no row", |case| shift(&mut case.level.model, "_panel__", [0.0, 0.1, 0.0])),
    ("torches", "hangs", |case| shift(&mut case.level.model, "_torch", [0.03, 0.0, 0.03])),
    ("props", "is in", |case| shift(&mut case.level.model, "_torch", [0.03, 0.0, 0.03])),
    ("navmesh", "several pieces", |case| {
        let nodes = case.level.nav.as_mut().unwrap().nodes.iter_mut();
        nodes.for_each(|node| node.triangles.retain(|t| t.corners.iter().all(|at| at[Y] == t.corners[0][Y])));
    }),
    ("navmesh", "doesn't reach", |case| case.level.sidecar.keys[0].position.x = -1.0),
    ("clearance", "m from", |case| shift(case.level.nav.as_mut().unwrap(), "", [0.02, 0.0, 0.0])),
    ("merging", "merged into", |case| remove(&mut case.merged.model, "room_0_floor")),
    ("merging", "moves", |case| change_corners(&mut case.merged.model, "room_0_walls", |c| c[0][X] += 0.03)),
    ("colliders", "no ramp", |case| remove(case.level.colliders.as_mut().unwrap(), "_ramp")),
    ("colliders", "the ray", |case| remove(case.level.colliders.as_mut().unwrap(), "room_1_walls")),
    ("layout", "without it", |case| case.plain.doors[0].position.x += 1.0),
];

#[test]
fn each_check_names_its_planted_faults() {
    let sound = sound_case();
    assert_eq!(sound.faults(), Vec::<String>::new());
    assert!(CHECKS.iter().all(|check| FAULTS.iter().any(|fault| fault.0 == check.0)), "a check has no fault");
    for (name, word, plant) in FAULTS {
        let (mut case, (_, check)) = (sound.clone(), CHECKS.iter().find(|check| check.0 == *name).unwrap());
        plant(&mut case);
        let verdict = check(&case, &Scene::of_shell(&case.level.model));
        assert!(verdict.as_ref().is_err_and(|complaint| complaint.contains(word)), "{name}, {word}: {verdict:?}");
    }
}
