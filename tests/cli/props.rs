//! Prop rules that can't be met, and those that build with a warning.

use crate::support::Project;

/// `rule` starts on line 2, and may use our own models.
fn project(rule: &str, tables: &str) -> Project {
    let project = Project::with_crypt(format!("[props.thing]\n{rule}\n{tables}"));
    project.write("configs/pillar.glb", include_bytes!("../../configs/models/pillar.glb"));
    project.write("configs/torch.glb", include_bytes!("../../configs/models/torch.glb"));
    project
}

#[test]
fn each_refusal_names_its_line_and_what_to_change() {
    let roofed = "[walls]\n[ceilings]";
    let cases: &[(&str, &str, &[&str])] = &[
        ("place = 'wal'", "", &["did you mean `wall`?"]),
        ("place = 'door'", "", &["needs [corridors]"]),
        ("place = 'lock'", "[corridors]", &["needs [progression]"]),
        ("roles = ['normal', 'trasure']", "[roles.treasure]", &[":2:20", "did you mean `treasure`?"]),
        ("roles = ['exit']", "", &["needs [progression]"]),
        ("roles = ['corridor']", "", &["needs [corridors]"]),
        ("roles = ['corridor']\nplace = 'corner'", "[corridors]", &["only rooms have this place"]),
        ("spacing = 4\ncount = 2", "", &["both a `count` and a `spacing`"]),
        ("spacing = 4\nplace = 'floor'", "", &["use place = \"wall\""]),
        ("count = 5\nplace = 'corner'", "", &["only 4 corners"]),
        ("count = [1, 2]\nplace = 'center'", "", &["takes one prop"]),
        ("count = [3, 1]", "", &["reversed"]),
        ("rotation = 'any'", "", &["degrees", "\"random\""]),
        ("offset = [1, 2]", "", &["[x, y, z]"]),
        ("scale = 0", "", &["from 0.0001"]),
        ("light = { brightness = nan }", "", &["props.thing.light.brightness"]),
        ("extras = { solid = 1 }", "", &["the node's own `solid`"]),
        ("model = ['torch.glb', 'pilar.glb']", "", &[":2:23", "did you mean `pillar.glb`?"]),
        ("offset = [0, 0, -0.1]\nplace = 'wall'", "", &["into the wall"]),
        (
            "scale = 1.5\nmodel = 'pillar.glb'",
            roofed,
            &["pierce the ceiling", "use scale = 1,", "`walls.height` to 4.5"],
        ),
        ("elevation = 3.5", roofed, &["pierce the ceiling", "lower it by 0.5 m"]),
        ("scale = 2\nmodel = 'pillar.glb'", "[corridors]\n[storeys]", &["pierce the floor above"]),
        (
            "count = 40\nsize = 2\nsolid = true",
            "",
            &["of 40 `thing` props fit in room 0", "optional = true", "1 m wide"],
        ),
        ("size = 70", "", &["doesn't fit in room 0", "70 × 70 m", "optional = true"]),
        (
            "size = 1.5\nsolid = true\nroles = 'corridor'\n#",
            "[corridors]",
            &["doesn't fit in corridor 0", "the corridor is 2 m wide"],
        ),
        ("count = 4\nplace = 'corner'\nsize = 1.9", "[corridors]", &["next to a door", "use place = \"wall\""]),
        (
            "place = 'center'\nsize = 1",
            "[props.well]\nplace = 'center'\nsize = 2",
            &["`well` and `thing` both want the centre"],
        ),
        ("count = [0, 1000000]", "", &["limit of 1,000,000 props"]),
        ("count = 70000", "", &["limit of 1,000,000 props"]),
        ("spacing = 0.001", "[map]\ncell_size = 10", &["limit of 1,000,000 props", "raise its `spacing`"]),
    ];
    for (rule, tables, phrases) in cases {
        project(rule, tables).build(&[]).fails(&[&["configs/crypt.toml:2:"], *phrases].concat());
    }
}

#[test]
fn likely_slips_build_with_a_warning() {
    project("model = 'torch.glb'", "").build(&[]).warns(&["sinks into the floor", "add 0.28 to its `elevation`"]);
    project("model = 'torch.glb'\nelevation = 0.28", "").build(&[]).succeeds();
    project("light.offset = [0, 3.1, 0]", "[walls]\n[ceilings]").build(&[]).warns(&["is over the ceiling"]);
    project("model = 'pillar.glb'", "[walls]\n[ceilings]").build(&[]).succeeds();
    let ramp = "[walls]\n[ceilings]\n[pack]\ncount = 5\nat.9.props.thing.elevation = 2.4";
    project("light.offset = [0, 2, 0]", ramp).build(&[]).warns(&["is over the ceiling", "crypt_005"]);
    project("model = 'torch.glb'\nspacing = 9\nelevation = 4", "[walls]").build(&[]).warns(&["hangs above its wall"]);
    project("offset = [1, 0, 0]", "").build(&[]).warns(&["across the floor does nothing"]);
    project("offset = [1, 0, 0]\nplace = 'wall'", "").build(&[]).warns(&["along the wall does nothing"]);
    project("offset = [0, 1, 1]\nplace = 'wall'", "").build(&[]).succeeds();
    project("scale = 2", "").build(&[]).warns(&["the scale of `thing` does nothing"]);
    let list = project("model = ['torch.glb', 'other.glb']", "");
    list.write("configs/other.glb", list.read("configs/torch.glb"));
    list.build(&[]).warns(&["`torch.glb` of `thing` sinks", "`other.glb` of `thing` sinks"]);
}

#[test]
fn a_size_never_holds_a_model_off_its_wall() {
    for rotation in [0, 90, 180, 270] {
        let from_the_wall = |size: &str| {
            let rule = format!("model = 'pillar.glb'\nplace = 'wall'\nrotation = {rotation}\n{size}");
            let project = project(&rule, "[split]\nrooms = 1");
            project.build(&[]).succeeds();
            let level = project.sidecar("crypt");
            let (rect, at) = (&level["rooms"][0]["rect"], &level["props"][0]["position"]);
            let gaps = [("x", "width"), ("z", "depth")].map(|(axis, side)| {
                let [low, at, side] = [&rect[axis], &at[axis], &rect[side]].map(|n| n.as_f64().unwrap());
                (at - low).min(low + side - at)
            });
            gaps[0].min(gaps[1])
        };
        assert!((from_the_wall("size = 3") - from_the_wall("")).abs() < 1e-4, "at {rotation}°");
    }
}

#[test]
fn a_corridor_too_short_for_a_spaced_prop_goes_without() {
    let project = project("spacing = 8\nsize = [4.5, 0.2]\nroles = 'corridor'", "[corridors]");
    project.build(&[]).succeeds();
    let level = project.sidecar("crypt");
    let [props, corridors] = ["props", "corridors"].map(|list| level[list].as_array().unwrap());
    let is_bare = |corridor: &&serde_json::Value| props.iter().all(|prop| prop["corridor"] != corridor["id"]);
    assert!((1..corridors.len()).contains(&corridors.iter().filter(is_bare).count()));
}

#[test]
fn spacing_clears_an_inherited_count() {
    let project = project("count = 1", "");
    project.build(&["--set", "props.thing.spacing=2"]).succeeds();
    assert!(project.sidecar("crypt")["props"].as_array().unwrap().len() > 16 * 8);
}

#[test]
fn an_absolute_path_reaches_no_output() {
    let project = project("", "");
    project
        .build(&["--set", &format!("props.thing.model='{}'", project.path("configs/pillar.glb").display())])
        .succeeds();
    assert_eq!(project.sidecar("crypt")["props"][0]["model"], "pillar.glb");
}

#[test]
fn a_file_that_would_be_too_large_is_refused_before_it_is_made() {
    let project = project(&format!("count = 80\nextras.lore = '{}'", "x".repeat(900_000)), "");
    project.build(&[]).fails(&["the sidecar would be past the limit of 1 GiB", "configs/crypt.toml:3:"]);
    project.build(&["--dry-run", "--set", "props.thing = { extras.lore = 'lore.txt' }"]).succeeds();
}
