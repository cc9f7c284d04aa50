//! The props of a legend, beside the ordinary ones.

use super::{corrected, drawn, having, project, sidecar};

const BARREL: &str = "legend.B.prop = 'barrel'\n[props.barrel]\nmodel = 'models/barrel.glb'";

#[test]
fn a_legend_adds_to_a_rule_and_leaves_its_count_and_total_alone() {
    let plan = "###++###\n#......#\n#.B..B.#\n#......#\n#......#";
    for (keys, in_crypt, in_all) in [
        ("place = 'plan'", 2, 2),
        ("count = 1", 3, 18),
        ("roles = 'normal'", 2, 17),
        ("total = 3\nroles = 'crypt'", 5, 5),
    ] {
        let level = sidecar(&drawn(plan, &format!("{BARREL}\n{keys}")));
        let here = having(&level, "props", "room", having(&level, "rooms", "role", "crypt")[0]["id"].clone());
        let names = std::collections::BTreeSet::from_iter(here.iter().map(|prop| prop["node"].as_str()));
        assert_eq!([names.len(), having(&level, "props", "name", "barrel").len()], [in_crypt, in_all], "{keys}");
    }
}

#[test]
fn an_unfurnished_room_keeps_the_props_on_its_doors() {
    let level = sidecar(&drawn("##++##\n#....#\n#....#", "furnish = false\n[props.rat]\n[props.door]\nplace = 'door'"));
    let here = having(&level, "props", "room", having(&level, "rooms", "role", "crypt")[0]["id"].clone());
    assert!(here.len() == 1 && here[0]["name"] == "door", "{here:?}");
}

#[test]
fn a_solid_prop_may_not_close_the_way() {
    let spec = |row: &str, is_solid| {
        drawn(
            &format!("##++##\n#....#\n#{row}#\n#....#\n##++##"),
            &format!("{BARREL}\nplace = 'plan'\nsolid = {is_solid}"),
        )
    };
    corrected(
        &spec("#BB#", true),
        [5, 4],
        &["no way 1 m wide", "this solid prop closes it", "solid = false"],
        &spec("#BB#", false),
    );
    project(&spec("#B.#", true)).build(&["--dry-run"]).succeeds();
}

#[test]
fn a_prop_that_does_not_fit_its_cell_is_refused_or_left_out() {
    let spec = |row: &str, keys: &str| {
        drawn(
            &format!("###++###\n#......#\n#{row}#\n#......#"),
            &format!("{BARREL}\nplace = 'plan'\nscale = 2\n{keys}"),
        )
    };
    corrected(
        &spec("B.....", ""),
        [5, 2],
        &["reaches into a wall", "optional = true under [props.barrel]"],
        &spec(".B....", ""),
    );
    corrected(&spec("..BB..", ""), [5, 5], &["reaches into another prop"], &spec(".B..B.", ""));
    assert_eq!(having(&sidecar(&spec("B.BB..", "optional = true")), "props", "name", "barrel").len(), 1);
}

#[test]
fn a_rule_for_plans_has_no_key_for_other_rooms() {
    for key in ["count = 2", "total = 2", "roles = 'normal'"] {
        let spec = |key| format!("[props.boss]\nplace = 'plan'\n{key}");
        project(&spec(key)).build(&[]).fails(&["crypt.toml:3:", "only where a legend puts it", "remove it"]);
        project(&spec("")).build(&["--dry-run"]).succeeds();
    }
}

#[test]
fn an_agent_too_wide_for_a_plan_is_told_so() {
    let spec = |radius| {
        let spec = drawn(
            "##++##\n#....#\n##.###\n#....#\n##++##",
            &format!("[progression]\n[navmesh]\nagent_radius = {radius}"),
        );
        spec.replace("templates = 'crypt'", "templates = 'crypt'\nplace = 'main_path'")
    };
    corrected(&spec(0.7), [11, 16], &["the template `crypt`", "agent_radius = 0.4"], &spec(0.4));
}

#[test]
fn a_prop_in_a_corner_moves_clear_of_a_kits_pillar() {
    let rules = "[props.bucket]\nmodel = 'models/bucket.glb'\nplace = 'plan'\n[walls]\n";
    let spec = drawn("b.....\n......\n......\n......", "turn = false\nlegend.b.prop = 'bucket'") + rules;
    let place = |more: &str| {
        let project = project(&format!("{spec}{more}"));
        project.copy_from_repository("configs/kit", "configs/kit");
        project.build(&[]).succeeds();
        ["x", "z"].map(|axis| project.sidecar("crypt")["props"][0]["position"][axis].as_f64().unwrap())
    };
    let (drawn, moved) = (place(""), place("[kit]\nwall = 'kit/wall.glb'\npillar = 'kit/pillar.glb'"));
    assert!(drawn != moved && (0..2).all(|axis| (0.0..0.76).contains(&(moved[axis] - drawn[axis]))), "{moved:?}");
}
