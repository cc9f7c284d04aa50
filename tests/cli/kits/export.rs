//! Pieces stored once or merged, and the file of colliders.

use std::{collections::BTreeSet, fs, path::Path};

use glam::{Mat4, Vec3};
use serde_json::Value;

use super::{Built, SPEC, WHOLE_KIT, project};
use crate::support::{Project, REPOSITORY};

const MERGE: [&str; 2] = ["--set", "export.merge=true"];
const BARRELS: &str = "[props.barrel]\nmodel = 'models/barrel.glb'\ncount = 2\nsolid = true\n";

fn tower() -> Project {
    project(&format!(
        "{WHOLE_KIT}ceiling = 'kit/floor.glb'\n[ceilings]\n[storeys]\n[progression]\nlocks = 1\n{BARRELS}"
    ))
}

impl Built {
    /// The corners of the triangles at and under a node, in the world, for each primitive that is drawn.
    fn draws(&self, name: &str) -> Vec<Vec<Vec3>> {
        let above = std::iter::successors(self.parent(&self.node(name)), |node| self.parent(node));
        self.draws_under(&self.node(name), above.fold(Mat4::IDENTITY, |below, node| matrix(&node) * below))
    }

    fn parent(&self, child: &gltf::Node) -> Option<gltf::Node<'_>> {
        self.0.nodes().find(|node| node.children().any(|other| other.index() == child.index()))
    }

    fn draws_under(&self, node: &gltf::Node, parent: Mat4) -> Vec<Vec<Vec3>> {
        let in_world = parent * matrix(node);
        let corners = |primitive: gltf::Primitive| {
            let reader = primitive.reader(|_| self.0.blob.as_deref());
            let positions: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
            let indices = reader.read_indices().map(|indices| indices.into_u32().collect());
            let indices = indices.unwrap_or_else(|| Vec::from_iter(0..positions.len() as u32));
            indices.into_iter().map(|index| in_world.transform_point3(positions[index as usize])).collect()
        };
        let own = node.mesh().into_iter().flat_map(|mesh| mesh.primitives()).map(corners);
        own.chain(node.children().flat_map(|child| self.draws_under(&child, in_world))).collect()
    }
}

fn matrix(node: &gltf::Node) -> Mat4 {
    Mat4::from_cols_array_2d(&node.transform().matrix())
}

fn entries<'a>(sidecar: &'a Value, list: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
    let entries = sidecar[list].as_array().unwrap();
    assert!(!entries.is_empty(), "there are no {list}");
    entries.iter().map(|entry| (entry["node"].as_str().unwrap(), entry))
}

fn point(value: &Value) -> Vec3 {
    ["x", "y", "z"].map(|axis| value[axis].as_f64().unwrap() as f32).into()
}

fn bounds(corners: &[Vec3]) -> [Vec3; 2] {
    [Vec3::min, Vec3::max].map(|pick| corners.iter().copied().reduce(pick).unwrap())
}

/// To a tenth of a millimetre, with the same winding, in any order.
#[track_caller]
fn assert_same_triangles(one: &[Vec3], other: &[Vec3], what: &str) {
    assert!(!one.is_empty() && one.len() == other.len(), "{what} has {} corners, and {}", one.len(), other.len());
    let mut left: Vec<_> = other.chunks(3).rev().collect();
    for triangle in one.chunks(3) {
        let is_same = |other: &&[Vec3]| triangle.iter().zip(*other).all(|(a, b)| a.distance(*b) < 1e-4);
        let found = left.iter().rposition(is_same).unwrap_or_else(|| panic!("{what} has lost {triangle:?}"));
        left.remove(found);
    }
}

#[test]
fn each_piece_is_stored_once() {
    // The wall is named twice, the floor is also the ceiling, and styles have all at another size, or a turned doorway.
    let project = tower();
    let styles = "[styles]
        large.kit.scale = 1.2
        turned.kit.doorway = { model = 'kit/doorway.glb', rotation = 180 }
        [roles]
        start.style = 'large'
        exit.style = 'turned'";
    project.write(SPEC, [project.read(SPEC), styles.into()].concat());
    let built = Built::new(&project, &[]);
    let placed: Vec<_> = built.0.nodes().filter(|node| node.name().unwrap().ends_with("_kit")).collect();
    let meshes: BTreeSet<_> = placed.iter().map(|node| node.mesh().unwrap()).map(|m| (m.name(), m.index())).collect();
    let names: Vec<_> = meshes.iter().map(|(name, _)| name.unwrap().strip_suffix("_piece").unwrap()).collect();
    assert_eq!(names, ["doorway_leaf", "doorway", "floor", "floor_small", "pillar", "stairs", "wall_half", "wall"]);
    let sources: usize = project.files("configs/kit").values().map(Vec::len).sum();
    assert!(placed.len() > 200 && built.0.blob.as_ref().unwrap().len() < 2 * sources);
}

#[test]
fn a_level_with_no_generated_surface_has_no_empty_buffer_view() {
    let project = project(WHOLE_KIT);
    for flags in [&[][..], &MERGE] {
        assert!(Built::new(&project, flags).0.views().all(|view| view.length() > 0), "{flags:?}");
    }
}

#[test]
fn merged_a_rooms_shell_is_at_most_four_draw_calls_of_the_same_triangles() {
    let project = tower();
    let (apart, before) = (Built::new(&project, &[]), project.sidecar("crypt"));
    let (merged, sidecar) = (Built::new(&project, &MERGE), project.sidecar("crypt"));
    assert_eq!(before["metrics"]["triangles"], sidecar["metrics"]["triangles"]);
    for (room, _) in entries(&sidecar, "rooms") {
        let shell = |built: &Built| ["floor", "walls", "ceiling"].map(|part| built.draws(&format!("{room}_{part}")));
        let (apart, merged) = (shell(&apart).concat(), shell(&merged).concat());
        assert!(apart.len() > 20 && merged.len() <= 4, "{room} has {} draw calls", merged.len());
        assert_same_triangles(&apart.concat(), &merged.concat(), room);
    }
    for (door, entry) in entries(&sidecar, "doors") {
        assert_eq!(merged.find(&format!("{door}_leaf__0_kit")).is_some(), entry["key"] != -1, "{door}");
    }
}

#[test]
fn merged_without_a_kit_only_fixed_props_lose_their_meshes() {
    let project = project("");
    project
        .write("configs/lever.glb", fs::read(Path::new(REPOSITORY).join("tests/engines/cases/art/lever.glb")).unwrap());
    let spec = "split.rooms = 3\nprogression.locks = 1\n[corridors]\n[walls]\n[props]
        barrel = { model = 'models/barrel.glb', count = 2, solid = true }
        torch = { model = 'models/torch.glb', place = 'wall', count = 1, elevation = 1.7, light = { offset = [0, 0.5, 0.5] } }
        enemy = { count = 1, extras = { health = 20 } }
        lever = { model = 'lever.glb', count = 1 }
        gate = { model = 'models/door.glb', place = 'lock', stretch = true }
        key = { model = 'models/key.glb', place = 'key' }
        loot = { model = 'models/crate.glb', count = 1, merge = false }";
    project.write(SPEC, spec);
    let (apart, before) = (Built::new(&project, &[]), project.sidecar("crypt"));
    let (merged, sidecar) = (Built::new(&project, &MERGE), project.sidecar("crypt"));
    assert_eq!(before["props"], sidecar["props"]);
    let mut rules = BTreeSet::new();
    for (prop, entry) in entries(&sidecar, "props") {
        let rule = entry["name"].as_str().unwrap();
        let own =
            |built: &Built| (matrix(&built.node(prop)), built.node(prop).extras().as_ref().map(|raw| raw.to_string()));
        assert_eq!(own(&apart), own(&merged), "{prop}");
        let expected = if ["barrel", "torch"].contains(&rule) { Vec::new() } else { apart.draws(prop) };
        assert!(merged.draws(prop) == expected && apart.draws(prop).is_empty() == (rule == "enemy"), "{prop}");
        rules.insert(rule);
    }
    assert_eq!(rules.len(), 7);
    for (room, _) in entries(&sidecar, "rooms") {
        assert_same_triangles(&apart.draws(room).concat(), &merged.draws(room).concat(), room);
        let light = |built: &Built| matrix(&built.node(&format!("{room}_torch_0_light")));
        assert_eq!(light(&apart), light(&merged));
    }
    let clips = |built: &Built| {
        let channels = built.0.animations().flat_map(|clip| clip.channels());
        Vec::from_iter(channels.map(|channel| channel.target().node().name().unwrap().to_owned()))
    };
    assert!(!clips(&apart).is_empty() && clips(&apart) == clips(&merged));
}

#[test]
fn the_file_of_colliders_is_in_the_manifest_and_is_pruned_once_it_is_off() {
    let (project, file) = (tower(), "crypt.collision.glb");
    let is_listed = || {
        let files = project.json("out/manifest.json")["levels"][0]["files"].take();
        files.as_array().unwrap().iter().any(|entry| entry["path"] == file)
    };
    project.build(&["--set", "export.collision='file'"]).succeeds();
    assert!(is_listed() && project.files("out").contains_key(file));
    assert!(project.build(&["--check"]).drift().contains(&format!("stale out/{file}")));
    project.build(&["--prune"]).succeeds();
    assert!(!is_listed() && !project.files("out").contains_key(file));
}

#[test]
fn the_file_of_colliders_has_ramps_and_boxes_with_or_without_a_kit() {
    let project = tower();
    for (flag, has_kit) in [("kit.scale=1", true), ("kit=false", false)] {
        let model = Built::new(&project, &["--set", "export.collision='file'", "--set", flag]);
        let (shell, sidecar) = (Built::read(&project, "out/crypt.collision.glb"), project.sidecar("crypt"));
        assert_eq!(shell.0.materials().len(), 0);
        for (flight, entry) in entries(&sidecar, "stairs") {
            let (ramp, way) =
                (shell.draws(&format!("{flight}_ramp")).concat(), point(&entry["top"]) - point(&entry["bottom"]));
            let normals = ramp.chunks(3).map(|corners| (corners[1] - corners[0]).cross(corners[2] - corners[0]));
            let upward: Vec<_> = normals.map(Vec3::normalize).filter(|normal| normal.y > 0.01).collect();
            assert!(!upward.is_empty() && upward.iter().all(|normal| normal.dot(way).abs() < 1e-3), "{upward:?}");
            assert_eq!(bounds(&ramp).map(|end| end.y), [0.0, 4.0]);
        }
        for (prop, _) in entries(&sidecar, "props") {
            let body = shell.draws(&prop.replace("_prop", "_body")).concat();
            let ([low, high], [min, max]) = (bounds(&body), bounds(&model.draws(prop).concat()));
            assert!(body.len() == 36 && low.distance(min) < 0.05 && high.distance(max) < 0.05, "{prop}");
        }
        for (door, entry) in entries(&sidecar, "doors") {
            let leaf = format!("{door}_leaf");
            assert_eq!(shell.find(&leaf).is_some(), has_kit && entry["key"] != -1, "{leaf}");
            if shell.find(&leaf).is_some() {
                let [low, high] = bounds(&shell.draws(&leaf).concat());
                let across = (high - low).dot(point(&entry["forward"]).cross(Vec3::Y)).abs();
                assert!((across - 2.0).abs() < 0.01 && (high.y - low.y - 2.4).abs() < 0.01, "{leaf}: {low} to {high}");
            }
        }
    }
}

#[test]
fn a_prop_whose_parts_have_extras_is_not_merged_though_its_model_is_a_piece_too() {
    let project = project("pillar = 'odd.gltf'\n[props.post]\nmodel = 'odd.gltf'");
    let project = project.with_odd(&[("post", super::cuboid([-0.3, 0.3], [0.0, 2.9], [-0.3, 0.3]))]);
    let mut model = project.json("configs/odd.gltf");
    model["nodes"][0]["extras"] = serde_json::json!({ "breaks": true });
    project.write("configs/odd.gltf", model.to_string());
    let merged = Built::new(&project, &MERGE);
    assert!(!merged.draws(project.sidecar("crypt")["props"][0]["node"].as_str().unwrap()).is_empty());
}

#[test]
fn the_plan_draws_a_door_prop_as_wide_as_the_doorway_that_it_fills() {
    let door = "[props.gate]\nmodel = 'models/door.glb'\nplace = 'door'\nstretch = true";
    let project = project(&format!("doorway = 'kit/doorway.glb'\nleaf = 'door'\n{door}"));
    project.build(&["--plan"]).succeeds();
    let plan = String::from_utf8(project.read("out/crypt.svg")).unwrap();
    let line = plan.lines().find(|line| line.contains("<title>gate<")).unwrap();
    let numbers: Vec<f64> = line.split('"').nth(1).unwrap().split([' ', ',']).map(|n| n.parse().unwrap()).collect();
    let cells = (numbers[0] - numbers[4]).abs().max((numbers[1] - numbers[5]).abs());
    let metres = project.sidecar("crypt")["doors"][0]["width"].as_f64().unwrap();
    assert!((2.0 * cells - metres).abs() < 0.1, "{cells} cells of 2 m, for {metres} m");
}
