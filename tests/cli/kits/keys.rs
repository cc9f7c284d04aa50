//! `[kit]` beside the rest of its spec, in styles and in bases.

use std::collections::BTreeSet;

use super::{Built, LEVEL, SPEC, WHOLE_KIT, cuboid, help, project};
use crate::{remedies::diagnostics, support::Project};

fn with_block(lines: &str) -> Project {
    project(lines).with_odd(&[("block", cuboid([0.0, 2.0], [0.0, 3.0], [0.0, 2.0]))])
}

#[test]
fn a_block_goes_with_no_wall_or_pillar() {
    for part in ["wall", "pillar"] {
        let thin = format!("{part} = 'kit/{part}.glb'");
        let project = with_block(&format!("{thin}\nblock = 'odd.gltf'"));
        help(&project, &[&format!("has both a `{part}` and a `block`"), "crypt.toml:7:", "remove one"]);
        for left in [&thin, "block = 'odd.gltf'"] {
            project.respec(left);
            project.build(&[]).succeeds();
        }
    }
}

#[test]
fn a_kit_needs_walls_and_its_ceiling_needs_ceilings() {
    let project = project("");
    for (spec, key, table) in [
        (LEVEL.replace("[walls]", "") + "floor = 'kit/floor.glb'", "crypt.toml:5:", "[walls]"),
        (format!("{LEVEL}ceiling = 'kit/floor.glb'"), "crypt.toml:6:", "[ceilings]"),
    ] {
        project.write(SPEC, &spec);
        help(&project, &[&format!("needs {table}"), key, &format!("add a line with {table}")]);
        project.write(SPEC, format!("{spec}\n{table}"));
        project.build(&[]).succeeds();
    }
}

#[test]
fn a_bad_entry_is_told_what_an_entry_has() {
    let project = project("");
    for (entry, phrase) in [
        ("{ model = 'kit/wall.glb', rotaton = 90 }", "did you mean `rotation`?"),
        ("{ model = 'kit/wall.glb', rotation = 45 }", "rotation = 0, 90, 180 or 270"),
        ("{ model = 'kit/wall.glb', rotation = '90' }", "rotation = 0, 90, 180 or 270"),
        ("{ model = 'kit/wall.glb', offset = 1 }", "for `offset`, use three numbers"),
        ("{ model = 'kit/wall.glb', scale = 2 }", "a piece has no `scale`"),
        ("{ rotation = 90 }", "model = "),
        ("{}", "`kit.wall` can't be this table"),
        ("['kit/wall.glb', 4]", "name a model in quotes"),
        ("true", "name a model in quotes"),
        ("[]", "kit.wall"),
        ("'kit/wal.glb'", "`kit/wal.glb`"),
    ] {
        project.respec(&format!("wall = {entry}"));
        help(&project, &["error: ", "crypt.toml:6:", phrase]);
    }
    project.respec("wall = { model = 'kit/wall.glb', rotation = -180.0, offset = [0, 0, 0.1] }");
    project.build(&[]).succeeds();
    project.respec("leaf = 'door'");
    help(&project, &["has a `leaf` and no `doorway`", "crypt.toml:6:"]);
}

#[test]
fn trim_and_tunnels_that_no_space_gets_are_warned_of() {
    let staged = "wall = 'kit/wall.glb'\n[progression]\nstyles = ['old']\n[styles.old]\n";
    for (line, lost) in [("walls.trim = 'marble'", "trim"), ("corridors.shapes = 'tunnel'", "tunnels")] {
        let project = project(&format!("{staged}{line}"));
        let phrases =
            ["warning: `styles.old.", &format!("gives no {lost}"), "crypt.toml:10:", "kit = false under [styles.old]"];
        help(&project, &phrases);
        project.respec(&format!("{staged}{line}\nkit = false"));
        assert_eq!(diagnostics(&project, SPEC, &[]).len(), 0);
        project.build(&[]).succeeds();
        let has_trim = Built::read(&project, "out/crypt.glb").find("room_0_trim").is_some();
        assert!(has_trim != (project.sidecar("crypt")["corridors"][0]["shape"] == "tunnel"), "{line}");
    }
}

#[test]
fn tunnels_are_not_warned_of_while_some_corridor_can_be_one() {
    let project = project("");
    let spec = LEVEL.replace("[corridors]", "[corridors]\nshapes = 'tunnel'") + "pillar = 'kit/pillar.glb'\n";
    project.write(SPEC, &spec);
    help(&project, &["warning: `corridors.shapes` gives no tunnels", "crypt.toml:4:", "a style with kit = false"]);
    project
        .write(SPEC, spec + "[progression]\nlocks = 1\nstyles = ['hewn', 'raw']\n[styles]\nhewn = {}\nraw.kit = false");
    assert_eq!(diagnostics(&project, SPEC, &[]).len(), 0);
}

/// The level, the name of its start room, whose style has these lines, and the name of a room with no style.
fn styled(lines: &str) -> (Built, String, String) {
    let project = with_block(&format!("{WHOLE_KIT}[progression]\n[roles.start]\nstyle = 'odd'\n[styles.odd]\n{lines}"));
    let (built, sidecar) = (Built::new(&project, &[]), project.sidecar("crypt"));
    let room = |is_start: bool| {
        let room = sidecar["rooms"].as_array().unwrap().iter().find(|room| (room["role"] == "start") == is_start);
        room.unwrap()["node"].as_str().unwrap().to_owned()
    };
    (built, room(true), room(false))
}

/// Of the floor and the walls, those that are the generator's.
fn generated(built: &Built, room: &str) -> Vec<&'static str> {
    let is_generated = |part: &&str| {
        let name = format!("{room}_{part}");
        assert_eq!(built.node(&name).mesh().is_some(), built.pieces_in(&name).is_empty(), "{name}");
        built.pieces_in(&name).is_empty()
    };
    ["floor", "walls"].into_iter().filter(is_generated).collect()
}

#[test]
fn a_style_gives_parts_back_to_the_generator() {
    for (lines, parts) in [("kit.floor = false", &["floor"][..]), ("kit = false", &["floor", "walls"]), ("", &[])] {
        let (built, start, other) = styled(lines);
        assert_eq!((generated(&built, &start), generated(&built, &other)), (parts.to_vec(), vec![]), "{lines}");
    }
}

#[test]
fn a_styles_block_replaces_the_walls_and_pillars_and_keeps_the_rest() {
    let (built, start, other) = styled("kit.block = 'odd.gltf'");
    assert_eq!(built.pieces_in(&format!("{start}_walls")), BTreeSet::from(["doorway", "odd"]));
    assert!(built.pieces_in(&format!("{start}_floor")).contains("floor"));
    assert!(built.pieces_in(&format!("{other}_walls")).is_superset(&["pillar", "wall"].into()));
}

#[test]
fn a_style_with_only_a_scale_has_the_levels_pieces_at_that_size() {
    let (built, start, other) = styled("kit.scale = 2");
    // Tiles are fitted across, and keep their thickness.
    let thickness = |room: &str| {
        let floor = built.node(&format!("{room}_floor"));
        floor.children().next().unwrap().transform().decomposed().2[1]
    };
    assert_eq!([thickness(&start), thickness(&other)], [2.0, 1.0]);
}

#[test]
fn a_spec_changes_its_bases_kit_key_by_key() {
    let project = with_block("");
    // Its files are found from its own folder.
    project.write("configs/bases/_kit.toml", LEVEL.to_owned() + &WHOLE_KIT.replace("'kit/", "'../kit/"));
    let build = |lines: &str| {
        project.write(SPEC, format!("extends = 'bases/_kit.toml'\n{lines}"));
        Built::new(&project, &[])
    };
    assert_eq!(generated(&build(""), "room_0"), [""; 0]);
    assert_eq!(generated(&build("kit.floor = false"), "room_0"), ["floor"]);
    assert_eq!(build("kit.block = 'odd.gltf'").pieces_in("room_0_walls"), BTreeSet::from(["doorway", "odd"]));
    assert!(!build("kit.doorway = false").pieces_in("room_0_walls").contains("doorway"));
    let scaled = build("kit.scale = 2");
    assert_eq!(scaled.node("room_0_floor").children().next().unwrap().transform().decomposed().2[1], 2.0);

    build("kit = false");
    let without = project.read("out/crypt.glb");
    project.write(SPEC, LEVEL.replace("[kit]", ""));
    project.build(&[]).succeeds();
    assert!(without == project.read("out/crypt.glb"), "with `kit = false`, the level is as with no kit");
}

/// A game measures a player's reach from a box as deep as `thickness`, so a secret door's must be its whole panel's.
#[test]
fn between_blocks_only_a_secret_door_is_a_whole_cell_thick() {
    let project = project(
        "wall = 'kit/wall.glb'\n[styles.vault.kit]\nblock = 'odd.gltf'\n[roles]\nstart.style = 'vault'\nvault.style = 'vault'
        [flow]\nmain = ['start', 'exit']\nstash = ['start', { door = 'secret' }, 'vault']",
    )
    .with_odd(&[("block", super::cuboid([-1.0, 1.0], [0.0, 3.0], [-1.0, 1.0]))]);
    project.build(&[]).succeeds();
    let sidecar = project.sidecar("crypt");
    let is_of_start =
        |door: &&serde_json::Value| sidecar["rooms"][door["room"].as_u64().unwrap() as usize]["role"] == "start";
    let doors = sidecar["doors"].as_array().unwrap().iter().filter(is_of_start);
    let mut doors =
        Vec::from_iter(doors.map(|door| (door["kind"].as_str().unwrap(), door["thickness"].as_f64().unwrap())));
    doors.sort_by_key(|&(kind, _)| kind);
    assert_eq!(doors, [("open", 0.5), ("secret", 2.0)]);
}
