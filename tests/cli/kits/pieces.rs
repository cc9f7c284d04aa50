//! A piece that can't play its part is refused by name, with its measurements and advice that works.

use super::{Built, cuboid, face, frame, help, mended_by, project};

/// The table that a help says to write.
fn entry_in(help: &str) -> &str {
    &help[help.find('{').unwrap()..=help.rfind('}').unwrap()]
}

#[test]
fn a_wall_that_faces_sideways_or_away_is_told_its_rotation() {
    let (along_z, along_x) = ([[0.0, 0.3], [0.0, 3.0], [1.0, 5.0]], [[1.0, 5.0], [0.0, 3.0], [0.0, 0.3]]);
    let sideways = "it faces sideways: it is 0 m wide, 3 m high and 4 m deep";
    for (wall, cause, degrees) in [
        (face(along_z, 0, true), sideways, 270),
        (face(along_z, 0, false), sideways, 90),
        (face(along_x, 2, false), "it faces away: it is 4 m wide, 3 m high and 0 m deep", 180),
    ] {
        // The advice replaces a rotation that was wrong, and doesn't add to it.
        let also_wrong = format!("{{ model = 'odd.gltf', rotation = {} }}", degrees + 90);
        for (typed, cause) in [("'odd.gltf'", cause), (&also_wrong, "it faces sideways")] {
            let project = project(&format!("wall = {typed}")).with_odd(&[("wall", wall.clone())]);
            let help = help(&project, &["error: ", "`odd.gltf`", "crypt.toml:6:", cause]);
            assert_eq!(entry_in(&help), format!("{{ model = \"odd.gltf\", rotation = {degrees} }}"));
            project.respec(&format!("wall = {}", entry_in(&help)));
            assert!(Built::new(&project, &[]).pieces_in("room_0_walls").contains("odd"));
        }
    }
}

#[test]
fn the_faulty_entry_of_a_list_is_the_one_shown() {
    let project = project("wall = [\n'kit/wall.glb',\n{ model = 'kit/wall_half.glb', rotation = 90 },\n]");
    let help = help(&project, &["`kit/wall_half.glb`", "crypt.toml:8:", "faces sideways"]);
    project.respec(&format!("wall = ['kit/wall.glb', {}]", entry_in(&help)));
    project.build(&[]).succeeds();
}

#[test]
fn a_doorway_that_its_door_shuts_is_told_its_leaf() {
    let project = project("doorway = 'kit/doorway.glb'");
    assert_eq!(mended_by(&project, &["no opening", "4 m wide, 3 m high", "leaf = \"door\""]), ["kit.leaf"]);
}

#[test]
fn a_doorway_in_a_style_is_told_its_leaf_in_that_style() {
    let project = project("scale = 1\n[styles.old.kit]\ndoorway = 'kit/doorway.glb'\n[progression]\nstyles = ['old']");
    assert_eq!(mended_by(&project, &["no opening", "crypt.toml:8:"]), ["styles.old.kit.leaf"]);
}

#[test]
fn a_doorway_that_no_leaf_would_open_is_not_told_of_one() {
    let project = project("doorway = 'kit/wall.glb'");
    let help = help(&project, &["`kit/wall.glb`", "crypt.toml:6:", "no opening", "4 m wide, 3 m high"]);
    assert!(help.contains("remove `doorway`") && !help.contains("leaf"), "{help}");
    project.respec("");
    project.build(&[]).succeeds();
}

#[test]
fn a_leaf_that_is_not_there_is_told_the_nodes_that_are() {
    let project = project("doorway = 'kit/doorway.glb'\nleaf = 'Door'");
    assert_eq!(mended_by(&project, &["crypt.toml:7:", "no mesh named `Door`", "`doorway`", "`door`"]), ["kit.leaf"]);
    project.respec("doorway = 'kit/doorway.glb'\nleaf = 'portcullis'");
    assert_eq!(mended_by(&project, &["no mesh named `portcullis`"]), ["kit.leaf"]);
    project.respec("doorway = 'kit/doorway.glb'\nleaf = 'doorway'");
    help(&project, &["nothing is left of it without its leaf", "not its frame"]);
}

#[test]
fn a_leaf_of_a_doorway_that_has_no_door_is_to_be_removed() {
    let project = project("doorway = 'odd.gltf'\nleaf = 'arc'").with_odd(&[("arch", frame(2.0, 2.4))]);
    help(&project, &["no mesh named `arc`, only `arch`", "remove `leaf`"]);
    project.respec("doorway = 'odd.gltf'");
    project.build(&[]).succeeds();
}

#[test]
fn a_doorway_too_narrow_for_the_agent_is_mended_by_either_value() {
    let project = project("doorway = 'odd.gltf'\n[navmesh]").with_odd(&[("arch", frame(0.7, 2.4))]);
    let keys = mended_by(&project, &["the doorway `odd.gltf` is too narrow", "crypt.toml:6:", "opening is 0.7 m"]);
    assert_eq!([keys.first().unwrap(), keys.last().unwrap()], ["corridors.width", "navmesh.agent_radius"]);
}

#[test]
fn a_doorway_too_low_for_the_agent_is_mended() {
    let project = project("doorway = 'odd.gltf'\n[navmesh]").with_odd(&[("arch", frame(2.0, 1.5))]);
    let keys = mended_by(
        &project,
        &["the doorway `odd.gltf` is too low", "crypt.toml:6:", "opening is 1.49 m high", "`walls.height`"],
    );
    assert_eq!(keys, ["navmesh.agent_height"]);
    project.build(&["--set", "kit.scale=1.25", "--set", "walls.height=3.75"]).succeeds();
}

#[test]
fn a_piece_of_the_wrong_shape_serves_as_what_it_is_advised_for() {
    let cube = [("cube", cuboid([0.0, 2.0], [0.0, 3.0], [0.0, 2.0]))];
    for (part, model, cause, other) in [
        ("floor", "kit/wall.glb", "isn't a flat tile: it is 4 m wide, 3 m high and 0.46 m deep", "wall"),
        ("floor", "odd.gltf", "isn't a flat tile: it is 2 m wide, 3 m high and 2 m deep", "block"),
        ("wall", "kit/floor.glb", "lies flat: it is 4 m wide, 0.1 m high and 4 m deep", "floor"),
        ("block", "kit/wall.glb", "too thin to fill a cell", "wall"),
    ] {
        let project = project(&format!("{part} = '{model}'")).with_odd(&cube);
        assert!(help(&project, &["error: ", model, "crypt.toml:6:", cause]).contains(&format!("`{other}`")));
        project.respec(&format!("{other} = '{model}'"));
        project.build(&[]).succeeds();
    }
}

#[test]
fn stairs_that_do_not_rise_are_refused() {
    let landing = cuboid([0.0, 4.0], [0.0, 4.0], [0.0, 6.0]);
    let project = project("stairs = 'odd.gltf'\n[storeys]").with_odd(&[("landing", landing)]);
    help(&project, &["`odd.gltf`", "crypt.toml:6:", "doesn't rise", "4 m high and 6 m deep", "remove `stairs`"]);
    project.respec("[storeys]");
    assert!(Built::new(&project, &[]).node("stairs_0_steps").mesh().is_some());
}
