//! Props against doorways, ceilings, the agent and each other, measured in the exported model.

use glam::{DMat4, DVec3};
use serde_json::Value;

use crate::{
    remedies::{cases, follow},
    support::Project,
};

/// For each node with `word` in its name, the vertices in the world of all the meshes at or under it.
fn vertices(project: &Project, file: &str, word: &str) -> Vec<Vec<DVec3>> {
    fn walk(node: gltf::Node, parent: DMat4, blob: &[u8], word: &str, is_inside: bool, found: &mut Vec<Vec<DVec3>>) {
        let place = parent * DMat4::from_cols_array_2d(&node.transform().matrix().map(|column| column.map(f64::from)));
        let starts = !is_inside && node.name().unwrap().contains(word);
        found.extend(starts.then(Vec::new));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()).filter(|_| is_inside || starts) {
            let points = primitive.reader(|_| Some(blob)).read_positions().unwrap();
            found.last_mut().unwrap().extend(points.map(|point| place.transform_point3(point.map(f64::from).into())));
        }
        node.children().for_each(|child| walk(child, place, blob, word, is_inside || starts, found));
    }
    let (model, mut found) = (gltf::Gltf::from_slice(&project.read(file)).unwrap(), Vec::new());
    walk(model.nodes().next().unwrap(), DMat4::IDENTITY, model.blob.as_ref().unwrap(), word, false, &mut found);
    found
}

fn bounds(points: &[DVec3]) -> [DVec3; 2] {
    [DVec3::min, DVec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap())
}

fn point(value: &Value) -> DVec3 {
    ["x", "y", "z"].map(|axis| value[axis].as_f64().unwrap()).into()
}

#[test]
fn a_gate_that_leaves_a_gap_or_is_too_large_is_cured_by_stretch() {
    let project = cases();
    for (settings, fault) in [
        (&[][..], "leaves a way past it"),
        (&["corridors.width=2", "props.gate.offset=[1, 0, 0]"], "doesn't fit its opening"),
        (&["props.arch = { place = 'door', stretch = true, size = 1 }"], "leaves a way past it"),
        (&["corridors.width=2", "props.gate.rotation=90"], "leaves a way past it"),
        (&["corridors.width=2", "walls.door_height=2", "props.gate.place=door"], "doesn't fit its opening"),
        (&["corridors.width=1", "props.gate.rotation=10"], "doesn't fit its opening"),
    ] {
        let (warning, keys) = follow(&project, "cases/gate_gap.toml", settings);
        assert_eq!(keys.len() == 2, settings.iter().any(|setting| setting.contains("rotation")), "{warning}");
        assert!(warning.contains(fault) && keys.last().unwrap() == "props.gate.stretch", "{warning}");
    }
}

#[test]
fn a_gate_that_fits_gets_no_warning_nor_does_its_padlock_or_sign() {
    let others = "props = { padlock = { place = 'lock', size = 0.2, elevation = 1 }, sign = { place = 'door', size = 3, elevation = 2.5 } }";
    cases().build(&["cases/gate_gap.toml", "--set", "corridors.width=2", "--set", others]).succeeds();
}

#[test]
fn a_stretched_prop_and_its_collider_fill_the_opening() {
    let project = cases();
    for model in ["door", "key", "chest"] {
        for rotation in [0, 90, 180, 270] {
            let rule = format!(
                "props.gate = {{ stretch = true, rotation = {rotation}, model = 'cases/_starter/models/{model}.glb' }}"
            );
            project.build(&["cases/gate_gap.toml", "--set", &rule]).succeeds();
            let sidecar = project.sidecar("gate_gap");
            let door = &sidecar["doors"][sidecar["props"][0]["door"].as_u64().unwrap() as usize];
            let (middle, across) = (point(&door["position"]), point(&door["forward"]).cross(DVec3::Y).abs());
            let stem = sidecar["props"][0]["node"].as_str().unwrap().trim_end_matches("prop").to_owned();
            for word in ["_", "body"] {
                let [min, max] = bounds(&vertices(&project, "out/gate_gap.glb", &format!("{stem}{word}")).concat());
                let found = [(min - middle).dot(across), (max - middle).dot(across), min.y, max.y];
                let fills =
                    found.iter().zip([-2.0, 2.0, 0.0, 2.4]).all(|(found, wanted)| (found - wanted).abs() < 1e-3);
                assert!(fills, "{rule}: {word} spans {found:?}");
            }
        }
    }
}

#[test]
fn what_can_not_be_stretched_is_refused_with_a_way_out() {
    for (rule, cause, cure) in [
        ("solid = true", "only a door", "place=door"),
        ("solid = true, place = 'door', rotation = 'random'", "stand square", "rotation=0"),
        ("place = 'door'", "bare marker", "solid=true"),
    ] {
        let project = Project::with_crypt(format!("corridors = {{}}\nprops.p = {{ stretch = true, {rule} }}"));
        project.build(&[]).fails(&["can't be stretched", cause]);
        project.build(&["--set", &format!("props.p.{cure}")]).succeeds();
    }
}

#[test]
fn no_collider_leaves_its_room() {
    let project = cases();
    for elevation in [2.9, 3.0, -0.5, -5.0] {
        project.build(&["cases/high_marker.toml", "--set", &format!("props.d.elevation={elevation}")]).succeeds();
        let boxes = vertices(&project, "out/high_marker.glb", "_body");
        assert_eq!(boxes.len(), 2);
        for ([min, max], floor) in boxes.iter().map(|points| bounds(points)).zip([0.0, 3.2]) {
            assert!(floor - 1e-3 < min.y && min.y < max.y && max.y < floor + 3.001, "{elevation}: {min} to {max}");
        }
    }
}

#[test]
fn only_what_an_agent_can_hit_cuts_the_navmesh() {
    let project = cases();
    for (elevation, is_cut) in [(6.0, false), (1.8, false), (1.7, true), (0.0, true), (-0.9, true), (-1.0, false)] {
        project.build(&["cases/chandelier.toml", "--set", &format!("props.c.elevation={elevation}")]).succeeds();
        assert_eq!(vertices(&project, "out/chandelier.nav.glb", "navmesh")[0].len() > 4, is_cut, "{elevation}");
    }
}

#[test]
fn panels_as_wide_as_their_spacing_line_every_wall() {
    let project = cases();
    let count = |settings: &[&str]| {
        let settings = settings.iter().flat_map(|setting| ["--set", setting]);
        project.build(&Vec::from_iter(["cases/touching.toml"].into_iter().chain(settings))).succeeds();
        project.sidecar("touching")["props"].as_array().unwrap().len()
    };
    assert_eq!(count(&[]), 20);
    assert_eq!(count(&["props.panel.solid=true"]), 20);
    assert_eq!(count(&["props.panel = { size = [0.2, 4], rotation = 90 }"]), 20);
    assert_eq!(count(&["props.panel = { spacing = 3, size = [3, 0.2] }"]), 24);
    // Crates are too deep to cross in a corner, so each corner holds one.
    assert_eq!(count(&["props.panel = { spacing = 2, size = 2 }"]), 36);
}

#[test]
fn most_gives_the_light_to_that_many_spread_round_the_room() {
    let room = "map = { width = 22, depth = 22 }\nsplit.rooms = 1\nrooms.min_size = 20\n";
    for most in [0, 1, 2, 4, 16, 99] {
        let project = Project::with_crypt(format!("{room}props.torch = {{ spacing = 5, light.most = {most} }}"));
        project.build(&[]).succeeds();
        let (sidecar, model) = (project.sidecar("crypt"), project.model("out/crypt.glb"));
        let has_light = |prop: &&Value| {
            let name = prop["node"].as_str().unwrap().replace("_prop", "_light");
            model["nodes"].as_array().unwrap().iter().any(|node| node["name"] == name)
        };
        let props = sidecar["props"].as_array().unwrap();
        let lit: Vec<_> = props.iter().filter(has_light).map(|prop| point(&prop["position"])).collect();
        assert_eq!((props.len(), lit.len(), &sidecar["metrics"]["lights"]), (16, most.min(16), &most.min(16).into()));
        let apart = if most == 2 { 19.0 } else { 9.0 };
        let is_spread = lit.iter().all(|a| lit.iter().all(|b| a == b || a.distance(*b) > apart));
        assert!(most > 4 || is_spread, "{lit:?}");
    }
}

#[test]
fn what_built_only_by_a_fault_of_the_first_release_builds_with_a_warning() {
    let project = cases();
    let crowded = ["cases/touching.toml", "--set", "props.barrel = { place = 'wall', size = 1 }"];
    project.build(&crowded).warns(&["the panels of `panel` are left with gaps"]);
    assert_eq!(project.sidecar("touching")["props"].as_array().unwrap().len(), 12);
    project
        .build(&[&crowded[..], &["--set", "retry=true", "--set", "attempts=2"]].concat())
        .fails(&["`barrel` doesn't fit"]);

    // Its morph makes it 2 m high, and it was measured as 1 m.
    let tall = "pack.count = 3\nwalls.height = 1.5\nceilings = {}\nprops.p = { model = '../cases/art/shape_key.glb', elevation = 0.5 }";
    project.write("configs/tall.toml", tall);
    project.build(&["-o", "tall"]).warns(&["no space for the true size", "the same goes for 2 more levels"]);
    project.build(&["-o", "tall", "--set", "retry=true"]).fails(&["would pierce the ceiling"]);
}
