//! Instances, morph targets and skins give the shape that a viewer shows.

use glam::Vec3;
use serde_json::json;

use super::{Draft, TRIANGLE, assert_draws, drawn, names};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Twice under a node that is 1 m up: moved 2 m, and at twice the size with a half turn.
fn instanced() -> Draft {
    let mut draft = Draft::new();
    let turns = json!({ "componentType": 5120, "normalized": true, "count": 2, "type": "VEC4" });
    let attributes = json!({
        "TRANSLATION": draft.floats(&[[2.0, 0.0, 0.0], [0.0; 3]]),
        "ROTATION": draft.accessor(&[0, 0, 0, 127, 0, 127, 0, 0], turns),
        "SCALE": draft.floats(&[[1.0; 3], [2.0; 3]]),
    });
    draft.set("/nodes/0/extensions", json!({ INSTANCING: { "attributes": attributes } }));
    draft.set("/nodes/0/translation", json!([0, 1, 0])).set("/extensionsUsed", json!([INSTANCING]));
    draft
}

#[test]
fn every_instance_is_drawn_from_one_mesh() {
    for project in [instanced().placed(), instanced().require(INSTANCING).placed()] {
        project.build(&[]).succeeds();
        assert_draws(&project, &[[2., 1., 0.], [3., 1., 0.], [2., 2., 0.], [0., 1., 0.], [-2., 1., 0.], [0., 3., 0.]]);
        assert_eq!(names(&project, "meshes").len(), 2, "the floor and the triangle");
        assert!(names(&project, "nodes").contains(&"room_0_box_0__body_part".into()));
    }
}

#[test]
fn instances_that_are_damaged_or_too_many_warn_unless_they_are_required() {
    let countless = json!({ "componentType": 5126, "count": 4_000_000_000u64, "type": "VEC3" });
    for (accessor, cause) in
        [(countless, "limit of 1,000,000 nodes"), (Draft::new().0["accessors"][0].take(), "damaged")]
    {
        let mut draft = instanced();
        let attributes = json!({ "SCALE": draft.push("/accessors", accessor), "TRANSLATION": 2 });
        let project = draft.set(&format!("/nodes/0/extensions/{INSTANCING}/attributes"), attributes).placed();
        project.build(&[]).warns(&["without its pose or its instances", cause, "crypt.toml:3:"]);
        assert_draws(&project, &[[0., 1., 0.], [1., 1., 0.], [0., 2., 0.]]);
        draft.require(INSTANCING).placed().build(&[]).fails(&[cause]);
    }
}

/// Its first target lifts the tip by 2 m, and is sparse. Its second moves all by 1 m and tilts the normals.
fn morphed() -> Draft {
    let mut draft = Draft::new();
    let indices = json!({ "bufferView": draft.view(&[2]), "componentType": 5121 });
    let values = json!({ "bufferView": draft.view([0f32, 2.0, 0.0].map(f32::to_le_bytes).as_flattened()) });
    let sparse = json!({ "count": 1, "indices": indices, "values": values });
    let lift = draft.push("/accessors", json!({ "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse }));
    let shift = draft.floats(&[[1.0, 0.0, 0.0]; 3]);
    draft.set("/meshes/0/primitives/0/targets", json!([{ "POSITION": lift }, { "POSITION": shift, "NORMAL": shift }]));
    draft
}

#[test]
fn morph_targets_count_by_the_node_s_weights_or_else_the_mesh_s() {
    let mut draft = morphed();
    draft.set("/meshes/0/weights", json!([0.5, 0])).set("/scenes/0/nodes", json!([0, 1, 2, 3]));
    for node in [json!({ "mesh": 0, "weights": [0, 1] }), json!({ "mesh": 0, "weights": [0, 0] }), json!({ "mesh": 0 })]
    {
        draft.push("/nodes", node);
    }
    let project = draft.placed();
    project.build(&[]).warns(&["its morph targets"]);
    let tall = [[0., 0., 0.], [1., 0., 0.], [0., 2., 0.]];
    assert_draws(&project, &[tall, [[1., 0., 0.], [2., 0., 0.], [1., 1., 0.]], TRIANGLE, tall].concat());
    assert!(drawn(&project)[3].normal.abs_diff_eq(Vec3::new(1.0, 0.0, 1.0).normalize(), 1e-5));
    assert_eq!(names(&project, "meshes").len(), 4, "the floor and three poses");
}

/// The first corner follows a root joint, the tip a joint 1 m above it, and the third both alike.
fn skinned(mut draft: Draft) -> Draft {
    let bytes = |normalized| json!({ "componentType": 5121, "normalized": normalized, "count": 3, "type": "VEC4" });
    let joints = draft.accessor(&[0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0], bytes(false));
    let weights = draft.accessor(&[255, 0, 0, 0, 127, 127, 0, 0, 255, 0, 0, 0], bytes(true));
    let lowered = |metres| glam::Mat4::from_translation(Vec3::NEG_Y * metres).to_cols_array();
    let binds = draft.floats(&[lowered(0.0), lowered(1.0)]);
    draft.push("/nodes", json!({ "name": "root", "children": [2] }));
    draft.push("/nodes", json!({ "name": "arm", "translation": [0, 1, 0] }));
    draft
        .set("/meshes/0/primitives/0/attributes/JOINTS_0", joints.into())
        .set("/meshes/0/primitives/0/attributes/WEIGHTS_0", weights.into())
        .set("/skins", json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]))
        .set("/nodes/0/skin", json!(0))
        .set("/scenes/0/nodes", json!([0, 1]));
    draft
}

#[test]
fn a_skin_takes_the_pose_of_its_joints_after_its_morphs() {
    let quarter_turn = json!([0.0, 0.5f64.sqrt(), 0.0, 0.5f64.sqrt()]);
    let mut draft = skinned(morphed());
    draft.set("/meshes/0/weights", json!([0.5, 0])).set("/nodes/2/rotation", quarter_turn);
    draft.set("/nodes/2/translation", json!([0, 2, 0])).set("/nodes/1/translation", json!([0, 0, 1]));
    // A skinned mesh's own node has no say.
    let project = draft.set("/nodes/0/scale", json!([5, 5, 5])).placed();
    project.build(&[]).warns(&["its skin"]);
    assert_draws(&project, &[[0., 0., 1.], [0.5, 0.5, 0.5], [0., 3., 1.]]);
    assert!(drawn(&project)[2].normal.abs_diff_eq(Vec3::X, 1e-5));
}

#[test]
fn a_skin_in_its_bind_pose_keeps_its_vertices_to_the_bit() {
    let project = skinned(Draft::new()).set("/nodes/2/translation", json!([0, 1.00001, 0])).placed();
    project.build(&[]).warns(&["its skin"]);
    assert_eq!(Vec::from_iter(drawn(&project).iter().map(|corner| corner.position.to_array())), TRIANGLE);
}

#[test]
fn a_damaged_pose_warns_and_leaves_the_mesh_as_it_is_stored() {
    for (pointer, value, cause) in [
        ("/skins/0/joints", json!([1]), "joint doesn't exist"),
        ("/skins/0/joints", json!([1, 2, 2]), "too few matrices"),
        ("/meshes/0/primitives/0/attributes/WEIGHTS_0", json!(1), "doesn't suit its skin"),
        ("/accessors/3/count", json!(2), "doesn't suit its morph target"),
        ("/meshes/0/weights", json!([3e38, 0]), "isn't finite"),
    ] {
        let project = skinned(morphed()).set("/meshes/0/weights", json!([1, 1])).set(pointer, value).placed();
        project.build(&[]).warns(&["without its pose", cause]);
        assert_draws(&project, &TRIANGLE);
    }
}
