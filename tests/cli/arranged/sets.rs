//! `with`.

use std::collections::BTreeSet;

use serde_json::json;

use super::{assert_refused_and_mended, project, props};

#[test]
fn members_stand_under_their_prop_and_count_as_its_own() {
    let alone = project("model = 'pillar.glb'\nplace = 'center'\nscale = 0.5", "[split]\nrooms = 1");
    let with = "with = [{ model = 'pillar.glb', offset = [1, 0, 0], rotation = 90 }, { model = 'pillar.glb', elevation = 2, scale = 2 }]";
    let set = project(&format!("model = 'pillar.glb'\nplace = 'center'\nscale = 0.5\n{with}"), "[split]\nrooms = 1");
    let [one, three] = [&alone, &set].map(|project| {
        project.build(&[]).succeeds();
        (project.sidecar("crypt"), project.model("out/crypt.glb"))
    });
    // The floor has two.
    let triangles = |sidecar: &serde_json::Value| sidecar["metrics"]["triangles"].as_u64().unwrap() - 2;
    assert_eq!(triangles(&three.0), 3 * triangles(&one.0));
    assert_eq!(three.0["bounds"]["max"]["y"], 5.0);
    assert_eq!((&three.1["meshes"], &three.0["props"]), (&one.1["meshes"], &one.0["props"]));

    let nodes = three.1["nodes"].as_array().unwrap();
    let at = |name: &str| nodes.iter().position(|node| node["name"] == name).unwrap();
    let [first, second] = ["room_0_thing_0__0_member", "room_0_thing_0__1_member"].map(at);
    let children = nodes[at("room_0_thing_0_prop")]["children"].as_array().unwrap();
    assert!(children.contains(&first.into()) && children.contains(&second.into()));
    // Offsets are in metres, under a node that halves them.
    assert_eq!(nodes[first]["translation"], json!([2.0, 0.0, 0.0]));
    assert_eq!(
        (&nodes[second]["translation"], &nodes[second]["scale"]),
        (&json!([0.0, 4.0, 0.0]), &json!([2.0, 2.0, 2.0]))
    );
    assert_eq!(BTreeSet::from_iter(nodes.iter().map(|node| node["name"].as_str())).len(), nodes.len());
}

#[test]
fn a_set_needs_no_model_of_its_own_and_a_spec_can_clear_its_bases() {
    let project = project("", "");
    project.write("configs/kit/_base.toml", "[[props.thing.with]]\nmodel = '../barrel.glb'\n[split]\nrooms = 1");
    project.write("configs/crypt.toml", "extends = 'kit/_base.toml'");
    project.build(&[]).succeeds();
    assert_eq!(props(&project, "thing")[0]["model"], "");
    assert!(project.sidecar("crypt")["metrics"]["triangles"].as_u64() > Some(2));
    project.build(&["--set", "props.thing.with=[]"]).succeeds();
    assert_eq!(project.sidecar("crypt")["metrics"]["triangles"], 2);
}

#[test]
fn each_fault_in_a_member_is_pointed_at() {
    let (roofed, mended) = ("[walls]\n[ceilings]", &["props.thing.with=[{ model = 'configs/barrel.glb' }]"]);
    let many = format!("with = [{}]", "{ model = 'barrel.glb' },".repeat(257));
    assert_refused_and_mended(&[
        ("with = 'barrel.glb'", "", &[":2:8", "use a list of tables"], mended),
        ("with = { model = 'barrel.glb' }", "", &["use a list of tables"], mended),
        ("with = [false]", "", &["use a list of tables"], mended),
        ("with = ['barrel.glb']", "", &[":2:9", "each in this list is a table"], mended),
        ("with = [2026-01-01]", "", &[":2:9", "each in this list is a table"], mended),
        ("with = [\n{ model = 'barrel.glb' },\n{ modle = 'a' }]", "", &[":4:3", "did you mean `model`?"], mended),
        ("with = [{ offset = [0, 0, 1] }]", "", &[":2:9", "has no model"], mended),
        ("with = [{ model = 'barel.glb' }]", "", &[":2:19", "did you mean `barrel.glb`?"], mended),
        ("with = [{ model = 'barrel.glb', rotation = 'random' }]", "", &[":2:44", "number of degrees"], mended),
        (&many, "", &["limit of 256"], mended),
        ("with = [{ model = 'barrel.glb', elevation = 3 }]", roofed, &["pierce", "highest of its `with`"], mended),
        (
            "with = [{ model = 'pillar.glb', elevation = 1.5 }]",
            roofed,
            &["pierce the ceiling", "use scale = 0.5,"],
            &["props.thing.scale=0.5"],
        ),
        (
            "with = [{ model = 'barrel.glb', offset = [70, 0, 0] }]\nmodel = 'barrel.glb'",
            "",
            &["doesn't fit in room 0", "the prop takes 70.", "optional = true"],
            &["props.thing.optional=true"],
        ),
    ]);
}
