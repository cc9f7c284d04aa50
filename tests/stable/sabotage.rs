//! The check can fail: each kind of change is planted in a real level, and must be named.

use std::{path::Path, sync::LazyLock};

use serde_json::{Value, json};

use crate::{
    BINARY,
    built::{Built, Node, Workspace},
    fixture::{self, Fixture},
    record::{self, Record},
};

const SPEC: &str = "tower";
const SIDECAR: &str = "tower.meta.json";

static FIXTURE: LazyLock<Fixture> = LazyLock::new(Fixture::load);
static TOWER: LazyLock<Built> = LazyLock::new(|| build(&FIXTURE.specs[SPEC]).unwrap());

fn build(toml: &str) -> Result<Built, String> {
    Workspace::new().build(Path::new(BINARY), SPEC, toml)
}

fn record_after(change: impl FnOnce(&mut Built)) -> Record {
    let mut built = TOWER.clone();
    change(&mut built);
    Record::of(&built, &FIXTURE.keys)
}

fn complaints(change: impl FnOnce(&mut Built)) -> String {
    record_after(|_| ()).broken_by(&record_after(change)).join(", ")
}

fn sidecar(built: &mut Built) -> &mut Value {
    built.sidecars.get_mut(SIDECAR).unwrap()
}

fn nodes<'a>(built: &'a mut Built, file: &str) -> &'a mut Vec<Node> {
    built.nodes.get_mut(file).unwrap()
}

/// Under a key such as `rooms.rect.x`, going by the first of each list.
fn value_at<'a>(sidecar: &'a mut Value, key: &str) -> &'a mut Value {
    key.split('.').fold(sidecar, |value, name| if value.is_array() { &mut value[0][name] } else { &mut value[name] })
}

#[test]
fn a_change_to_any_released_key_is_caught() {
    assert!(FIXTURE.keys.len() > 90, "keys.txt has lost keys");
    for key in &FIXTURE.keys {
        let part = if key.starts_with("props") || key == "metrics.lights" { "props changed" } else { "layout changed" };
        assert_eq!(complaints(|built| *value_at(sidecar(built), key) = json!(-7)), part, "{key}");
    }
    assert_eq!(complaints(|b| drop(sidecar(b)["doors"][1].as_object_mut().unwrap().remove("key"))), "layout changed");
    assert_eq!(complaints(|b| drop(sidecar(b)["props"].as_array_mut().unwrap().pop())), "props changed");
    assert_eq!(complaints(|b| sidecar(b)["rooms"][1]["extras"]["shape"] = json!("rect")), "layout changed");
}

#[test]
fn a_change_to_a_node_is_caught() {
    for file in ["tower.glb", "tower.nav.glb"] {
        assert_eq!(complaints(|built| nodes(built, file)[0].name.push('x')), "nodes changed");
        assert_eq!(complaints(|built| nodes(built, file)[0].extras["kind"] = json!("open")), "nodes changed");
        assert_eq!(complaints(|built| drop(nodes(built, file).pop())), "nodes changed");
    }
}

#[test]
fn triangles_may_fall_but_not_rise() {
    let count = TOWER.sidecars[SIDECAR]["metrics"]["triangles"].as_u64().unwrap();
    let with = |count: u64| complaints(|built| sidecar(built)["metrics"]["triangles"] = json!(count));
    assert_eq!(with(count - 1), "");
    assert_eq!(with(count + 1), format!("triangles rose from {count} to {}", count + 1));
}

#[test]
fn new_keys_other_bounds_and_another_order_of_nodes_are_allowed() {
    for key in ["later", "rooms.later", "rooms.rect.later", "props.later", "metrics.later", "bounds.max.y"] {
        assert_eq!(complaints(|built| *value_at(sidecar(built), key) = json!([{ "x": 1 }])), "", "{key}");
    }
    assert_eq!(complaints(|built| nodes(built, "tower.glb").reverse()), "");
}

#[test]
fn another_level_or_a_refusal_is_caught_and_explained() {
    let toml = &FIXTURE.specs[SPEC];
    let fault =
        |built: Result<Built, String>| FIXTURE.fault(SPEC, built.map(|b| Record::of(&b, &FIXTURE.keys))).unwrap();
    let lowered = build(&format!("{toml}\n[props.key]\nelevation = 0.5\n")).unwrap();
    let shown = record::first_differences(&TOWER, &lowered, &FIXTURE.keys);
    assert!(shown.lines().count() == 2 && shown.contains("].position.y = "), "{shown}");
    assert!(fault(Ok(lowered)).complaint.starts_with("props changed"));
    assert!(fault(build(&format!("salt = 1\n{toml}"))).complaint.starts_with("layout changed, props changed"));
    let refused = fault(build(&format!("nonsense = 1\n{toml}")));
    assert!(refused.complaint.contains("`nonsense`") && refused.correction.is_none(), "{refused:?}");
}

#[test]
fn a_correction_allows_one_level_for_as_long_as_it_is_needed() {
    let released = record_after(|_| ());
    let [fixed, other] = [1, 2].map(|n| record_after(|built| sidecar(built)["props"][0]["id"] = json!(n)));
    let mut fixture = Fixture {
        specs: Default::default(),
        keys: Default::default(),
        released: [(SPEC.to_owned(), released.clone())].into(),
        corrections: Default::default(),
    };
    let pasted = fixture.fault(SPEC, Ok(fixed.clone())).unwrap().correction.unwrap().line(SPEC);
    fixture.corrections = fixture::corrections(&format!("# Why.\n{pasted}"), &fixture.released).unwrap();
    assert!(fixture.fault(SPEC, Ok(fixed.clone())).is_none());
    assert!(fixture.fault(SPEC, Ok(other)).unwrap().complaint.contains("props changed since"));
    assert!(fixture.fault(SPEC, Ok(released.clone())).unwrap().complaint.contains("remove it"));

    for (text, error) in [
        (format!("# Of something else.\n\n{pasted}"), ":3: start the paragraph"),
        (format!("# Why.\n{pasted}{pasted}"), ":3: the spec is listed twice"),
        (format!("# Why.\n{}", released.line(SPEC)), ":2: this corrects nothing"),
        (format!("# Why.\n{}", fixed.line("nobody")), ":2: no spec"),
        (format!("# Why.\n{SPEC}"), ":2: this is not a line"),
    ] {
        assert!(fixture::corrections(&text, &fixture.released).unwrap_err().contains(error), "{text}");
    }
}
