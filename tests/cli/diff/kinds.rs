//! Each kind of change is named, and none that didn't change.

use serde_json::json;

use super::{diff, messages, project};
use crate::support::{Project, REPOSITORY, png, textured};

const PLAIN: &str = "split.rooms = 10\n[corridors]\n[walls]\n";
const FLOW: &str = "split.rooms = 10\n[corridors]\n[flow]\nmain = ['start', 1, 'hub', { lock = 'red' }, 'exit']\n\
    wing = ['hub', { key = 'red' }]\nstash = ['hub', { door = 'secret' }, 'vault']\n";

#[track_caller]
fn assert_kinds(project: &Project, kinds: &[&str]) {
    let run = diff(project, &["--message-format", "json"]);
    let found: Vec<_> = messages(&run, "change").into_iter().map(|mut change| change["kinds"].take()).collect();
    assert_eq!(found, Vec::from_iter((!kinds.is_empty()).then(|| json!(kinds))), "{}", run.stdout);
    assert_eq!(run.code, Some(i32::from(!kinds.is_empty())), "{}", run.stdout);
}

/// Both go under the plain spec.
#[track_caller]
fn change(old: &str, new: &str, kinds: &[&str]) {
    let [old, new] = [old, new].map(|own| format!("extends = '_plain.toml'\n{own}"));
    assert_kinds(&project(&[("_plain.toml", Some(PLAIN), Some(PLAIN)), ("a.toml", Some(&old), Some(&new))]), kinds);
}

#[test]
fn layout_is_rects_and_links() {
    for new in ["seed = 2", "split.rooms = 11", "corridors.loops = 0.6", "corridors.width = 1", "map.cell_size = 2"] {
        change("", new, &["layout"]);
    }
    change("storeys.count = 2", "storeys = { count = 2, stairs = 2 }", &["layout"]);
}

#[test]
fn progression_is_roles_keys_and_gates() {
    change("", "[progression]", &["progression"]);
    change("[progression]", "[progression]\n[roles.shrine]", &["progression"]);
    change("[roles.shrine]", "[roles.armory]", &["progression"]);
    let trees = ["locks = 1", "locks = 2"].map(|locks| format!("corridors.loops = 0\nprogression.{locks}"));
    change(&trees[0], &trees[1], &["progression"]);
    for new in [FLOW.replace("red", "blue"), FLOW.replace("{ door = 'secret' }, ", "")] {
        assert_kinds(&project(&[("a.toml", Some(FLOW), Some(&new))]), &["progression"]);
    }
}

#[test]
fn props_are_what_is_placed_where() {
    let crates = "[props.crate]\ncount = 2\n";
    change("", crates, &["props"]);
    for new in ["[props.crate]\ncount = 3", "[props.barrel]\ncount = 2", "[props.crate]\ncount = 2\nplace = 'wall'"] {
        change(crates, new, &["props"]);
    }
    change(crates, &format!("{crates}rotation = 90"), &["props"]);
    change(crates, &format!("seed = 2\n{crates}"), &["layout", "props"]);
    change("", &format!("seed = 2\n[progression]\n{crates}"), &["layout", "progression", "props"]);
}

#[test]
fn looks_are_any_other_output_when_nothing_else_changed() {
    let looks = ["walls.height = 4", "rooms.shapes = 'cave'", "rooms.materials = 'dirt'", "export.plan = true"];
    for new in looks.into_iter().chain(["export.format = 'gltf'", "extras.music = 'drums'", "[navmesh]"]) {
        change("", new, &["looks"]);
    }
    change("", "walls.height = 4\nsplit.rooms = 9", &["layout"]);
    change("[props.lamp]", "[props.lamp]\nlight = { range = 3 }", &["looks"]);
}

#[test]
fn a_changed_texture_or_model_counts() {
    for textures in ["embed", "shared"] {
        let spec = format!("export.textures = '{textures}'\n{}", textured("moss.png"));
        let project = project(&[("a.toml", Some(&spec), Some(&spec))]);
        project.write("old/moss.png", png(1));
        project.write("configs/moss.png", png(1));
        assert_kinds(&project, &[]);
        project.write("configs/moss.png", png(2));
        assert_kinds(&project, &["looks"]);
    }
    let spec = "[props.thing]\nmodel = 'thing.glb'\nplace = 'center'";
    let project = project(&[("a.toml", Some(spec), Some(spec))]);
    for (folder, model) in [("old", "barrel"), ("configs", "chest")] {
        let bytes = std::fs::read(format!("{REPOSITORY}/configs/models/{model}.glb")).unwrap();
        project.write(format!("{folder}/thing.glb"), bytes);
    }
    assert_kinds(&project, &["looks"]);
}

#[test]
fn a_comment_a_reordered_key_or_another_spelling_is_no_change() {
    let old =
        "map.cell_size = 2\nextras = { a = 1, b = 2 }\n[props.urn]\ncount = 2\n[props.axe]\n[roles.b]\n[roles.a]\n";
    let new = "\u{feff}# Tidied\r\n[extras]\r\nb = 2\r\na = 1\r\n[roles.a]\r\n[roles.b]\r\n[props.axe]\r\n\
        [props.urn]\r\ncount = [2, 2]\r\n[map]\r\ncell_size = 2.0\r\n";
    change(old, &new.replace('\u{feff}', ""), &[]);
    assert_kinds(&project(&[("a.toml", Some(old), Some(new))]), &[]);
}
