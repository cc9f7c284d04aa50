//! Meshes that are named as an engine's helpers are never drawn, and no name instructs an importer.

use serde_json::json;

use super::{Draft, SPEC, TRIANGLE, assert_draws, data_uri, drawn, names};
use crate::support::{Project, png};

/// Beside the triangle, a node of that name with it twice as high, whose child has it at half the size.
fn beside(name: &str) -> Draft {
    let mut draft = Draft::new();
    draft.push("/nodes", json!({ "name": name, "mesh": 0, "scale": [2, 2, 2], "children": [2] }));
    draft.push("/nodes", json!({ "name": "child", "mesh": 0, "scale": [0.25, 0.25, 0.25] }));
    draft.set("/scenes/0/nodes", json!([0, 1]));
    draft
}

fn scaled(scales: &[f32]) -> Vec<[f32; 3]> {
    scales.iter().flat_map(|scale| TRIANGLE.map(|corner| corner.map(|n| n * scale))).collect()
}

fn built_solid(draft: &Draft) -> Project {
    let project = draft.placed();
    project.build(&["--set", "props.box.solid=true"]).succeeds();
    project
}

#[test]
fn each_name_hides_what_its_engine_would_hide() {
    let own_mesh = ["hull-colonly", "Hull_ConvColOnly.001", "a$colonly b", "a.colonly", "top-navmesh 2", "UCX_body_01"];
    let whole_tree = ["rig-noimp", "shade-occonly"];
    let nothing = ["a-col", "a-convcol", "a-occ", "a-rigid", "a-vehicle", "front_wheel", "colonly", "a-colonly-b"];
    for (names, scales) in [(&own_mesh[..], &[1.0, 0.5][..]), (&whole_tree, &[1.0]), (&nothing, &[1.0, 2.0, 0.5])] {
        for name in names {
            assert_draws(&built_solid(&beside(name)), &scaled(scales));
        }
    }
    let mut invisible = beside("ghost");
    invisible.set("/nodes/1/extensions", json!({ "KHR_node_visibility": { "visible": false } }));
    assert_draws(&built_solid(invisible.require("KHR_node_visibility")), &TRIANGLE);
}

#[test]
fn a_helper_keeps_its_node_and_brings_no_mesh_or_image() {
    let mut draft = Draft::new();
    draft.push("/meshes", Draft::new().0["meshes"][0].take());
    draft.push("/nodes", json!({ "name": "crate", "mesh": 1 }));
    draft.set("/nodes/0/name", json!("hull-colonly")).set("/scenes/0/nodes", json!([0, 1]));
    let project = built_solid(draft.paint(&data_uri(&png(1))));
    assert!(names(&project, "nodes").contains(&"room_0_box_0__hull_colonly_part".into()));
    assert_eq!([names(&project, "meshes").len(), names(&project, "images").len()], [2, 1], "the floor has one of each");
}

#[test]
fn a_collider_that_is_lost_is_warned_of_until_the_prop_is_solid_or_the_part_renamed() {
    for name in ["hull-colonly", "hull-col", "UBX_hull"] {
        let project = beside(name).placed();
        project.build(&[]).warns(&["won't collide", name, "solid = true", "crypt.toml:3:"]);
        project.write("configs/crypt.toml", format!("{SPEC}solid = true"));
        project.build(&[]).succeeds();
    }
    beside("hull").placed().build(&[]).succeeds();
}

#[test]
fn a_model_of_helpers_alone_builds_with_a_warning() {
    let project = Draft::new().set("/nodes/0/name", json!("floor-navmesh")).placed();
    project.build(&[]).warns(&["nothing of the model `box.glb` is drawn", "`size`"]);
    assert!(drawn(&project).is_empty());
    project.write("configs/crypt.toml", SPEC.replace("model = 'box.glb'", "size = [1, 1]"));
    project.build(&[]).succeeds();
}

#[test]
fn no_hint_on_a_node_a_mesh_or_a_material_reaches_godot() {
    let hints = "col convcol colonly convcolonly occ occonly navmesh rigid noimp vehicle wheel alpha vcol";
    let hinted =
        hints.split(' ').flat_map(|hint| [format!("a-{hint}"), format!("b_{hint}.001"), format!("c${hint} d")]);
    let mut draft = Draft::new();
    draft.set("/materials", json!([]));
    for name in hinted {
        let material = draft.push("/materials", json!({ "name": name }));
        let primitive = json!({ "attributes": { "POSITION": 0, "NORMAL": 1 }, "material": material });
        let mesh = draft.push("/meshes", json!({ "name": name, "primitives": [primitive] }));
        for node in [json!({ "name": name }), json!({ "mesh": mesh })] {
            let node = draft.push("/nodes", node);
            draft.push("/scenes/0/nodes", node.into());
        }
    }
    let project = draft.placed();
    project.build(&[]).succeeds();
    assert_eq!(drawn(&project).len(), 3 * 40, "a hint on a mesh or a material hides nothing");
    for name in ["nodes", "meshes", "materials"].into_iter().flat_map(|list| names(&project, list)) {
        let last = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').rsplit(['-', '_']).next().unwrap();
        assert!(!name.contains('$') && hints.split(' ').all(|hint| hint != last), "{name}");
    }
}
