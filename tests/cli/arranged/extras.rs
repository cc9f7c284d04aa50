//! Lists and tables in `extras`.

use serde_json::json;

use super::{assert_refused_and_mended, project, props};

#[test]
fn nested_extras_reach_the_sidecar_and_the_nodes_as_typed() {
    let typed = "{ loot = [{ item = 'gold', weight = 5 }, [1.0, true], []], '' = {}, 'a.b' = { prop = -1 } }";
    let expected = json!({ "loot": [{ "item": "gold", "weight": 5 }, [1.0, true], []], "": {}, "a.b": { "prop": -1 } });
    let project = project(&format!("extras = {typed}"), &format!("[roles.normal]\nextras = {typed}"));
    project.build(&["--set", &format!("extras={typed}")]).succeeds();
    let sidecar = project.sidecar("crypt");
    for extras in [&sidecar["extras"], &sidecar["rooms"][1]["extras"], &props(&project, "thing")[0]["extras"]] {
        assert_eq!(extras, &expected);
    }
    let model = project.model("out/crypt.glb");
    for name in ["level", "room_1", "room_0_thing_0_prop"] {
        let node = model["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap();
        assert!(expected.as_object().unwrap().iter().all(|(key, value)| node["extras"][key] == *value), "{node}");
    }
}

#[test]
fn tables_merge_lists_replace_and_numbers_move() {
    let project = project("", "");
    project.write("configs/_base.toml", "[extras.boss]\nhealth = 10\ndrops = ['a', 'b']\nrange = [1, 2]\nname = 'Ur'");
    let pack = "[pack]\ncount = 3\n[pack.at.3]\nextras.boss = { health = 30, range = [3, 6] }";
    project.write("configs/crypt.toml", format!("extends = '_base.toml'\nextras.boss.drops = ['c']\n{pack}"));
    project.build(&["--set", "extras.boss.name=Og"]).succeeds();
    let expected = json!({ "health": 20, "drops": ["c"], "range": [2, 4], "name": "Og" });
    assert_eq!(project.sidecar("crypt_002")["extras"]["boss"], expected);
}

#[test]
fn a_fault_is_pointed_at_however_deep_it_lies() {
    let nested = |depth: usize| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    let (too_deep, deepest) = (format!("extras.a = {}", nested(17)), format!("props.thing.extras.a={}", nested(16)));
    let (mended, ramp) = (&["props.thing.extras.a=1"], "[pack]\ncount = 2\n[pack.at.2]\nprops.thing.extras.a");
    assert_refused_and_mended(&[
        ("extras.a = [1, { b = 2026-01-01 }]", "", &[":2:22", "use text in quotes"], mended),
        ("extras.a = [[nan]]", "", &[":2:14", "a finite number"], mended),
        ("extras.a.b = [9007199254740993]", "", &[":2:15", "past 2^53"], mended),
        ("extras.a = [99999999999999999999]", "", &[":2:13", "use text in quotes"], mended),
        ("extras = 2026-01-01", "", &["it is a table"], &["props.thing.extras={}"]),
        (&too_deep, "", &[":2:28", "16 deep"], &[&deepest]),
        (&format!("extras.a{} = 1", ".b".repeat(17)), "", &["16 deep"], mended),
        (
            "extras.a = [1, 2]",
            &format!("{ramp} = [3]"),
            &["can't move from [1,2] to [3]"],
            &["props.thing.extras.a=[1]"],
        ),
        ("extras.a = 1", &format!("{ramp} = [{{ b = 1 }}]"), &["isn't a number"], &["pack.at.2=false"]),
    ]);
}
