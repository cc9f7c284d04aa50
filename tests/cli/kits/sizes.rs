//! Kits that are too large or too small for their level, and levels that take too much of them.

use super::{SPEC, cuboid, frame, help, mended_by, project};
use crate::remedies::diagnostics;

#[test]
fn a_kit_in_other_units_is_told_its_scale() {
    for (unit, size, scale) in [(100.0, "large", "0.01"), (1000.0, "large", "0.001"), (0.01, "small", "100")] {
        let wall = cuboid([0.0, 4.0 * unit], [0.0, 3.0 * unit], [0.0, 0.4 * unit]);
        let project = project("wall = 'odd.gltf'").with_odd(&[("wall", wall)]);
        let phrases = [
            format!("the wall `odd.gltf` is far too {size}"),
            format!("it is {} m wide", 4.0 * unit),
            format!("scale = {scale} under [kit]"),
        ];
        assert_eq!(mended_by(&project, &phrases.each_ref().map(String::as_str)), ["kit.scale"]);
    }
}

#[test]
fn a_style_in_other_units_is_told_a_scale_of_its_own() {
    let lines = "floor = 'kit/floor.glb'\n[styles.old.kit]\nwall = 'odd.gltf'\n[progression]\nstyles = ['old']";
    let project = project(lines).with_odd(&[("wall", cuboid([0.0, 400.0], [0.0, 300.0], [0.0, 40.0]))]);
    assert_eq!(mended_by(&project, &["far too large", "crypt.toml:8:"]), ["styles.old.kit.scale"]);
}

#[test]
fn the_most_stretched_piece_gets_the_only_warning_and_each_value_ends_it() {
    // The doorway is stretched to 2 times as wide, and the block to 2.5.
    let project = project("scale = 0.5\ndoorway = 'kit/doorway.glb'\nleaf = 'door'\nblock = 'odd.gltf'")
        .with_odd(&[("block", cuboid([0.0, 1.6], [0.0, 3.0], [0.0, 1.8]))]);
    let warning = ["warning: the block `odd.gltf` is stretched to 2.5 times as wide", "0.8 m wide", "crypt.toml:9:"];
    assert_eq!(mended_by(&project, &warning)[0], "kit.scale");

    let narrow = frame(2.0, 2.4).into_iter().map(|corners| corners.map(|[x, y, z]| [x / 2.0, y, z])).collect();
    let project = project.with_odd(&[("arch", narrow)]);
    project.respec("doorway = 'odd.gltf'");
    let warning = ["warning: the doorway `odd.gltf` is stretched to 2 times as wide"];
    assert_eq!(mended_by(&project, &warning), ["kit.scale", "map.cell_size"]);
}

#[test]
fn stretched_stairs_are_not_told_a_cell_size() {
    let project = project("scale = 0.5\nstairs = 'kit/stairs.glb'\n[storeys]");
    assert_eq!(mended_by(&project, &["warning: the flight `kit/stairs.glb` is stretched to 2 times"]), ["kit.scale"]);
}

#[test]
fn a_squashed_piece_is_warned_of_and_each_value_ends_it() {
    let project =
        project("scale = 2.5\nblock = 'odd.gltf'").with_odd(&[("block", cuboid([0.0, 2.0], [0.0, 1.2], [0.0, 2.0]))]);
    let warning = ["warning: the block `odd.gltf` is squashed to 0.4 times as", "it is 5 m wide", "crypt.toml:7:"];
    assert_eq!(mended_by(&project, &warning), ["kit.scale", "map.cell_size"]);
    project.respec("scale = 2.5\nwall = 'kit/wall.glb'");
    assert_eq!(mended_by(&project, &["the wall `kit/wall.glb` is squashed to 0.4 times as high"]), ["kit.scale"]);
}

#[test]
fn no_scale_is_advised_that_would_squash_the_rest_of_the_kit() {
    let slim = cuboid([0.0, 0.5], [0.0, 3.0], [0.0, 0.5]);
    let rest = "doorway = 'kit/doorway.glb'\nleaf = 'door'";
    let project = project(&format!("block = 'odd.gltf'\n{rest}")).with_odd(&[("block", slim)]);
    let help = help(&project, &["is stretched to 4 times", "a piece that is about 4 times as", "remove `block`"]);
    assert!(!help.contains(" = "), "{help}");
    project.respec(rest);
    assert_eq!(diagnostics(&project, SPEC, &[]).len(), 0);
}

#[test]
fn a_pack_warns_of_stretch_once() {
    let project = project("scale = 0.5\ndoorway = 'kit/doorway.glb'\nleaf = 'door'\n[pack]\ncount = 3");
    assert_eq!(project.build(&[]).warns(&["is stretched"]).count("warning"), 1);
}

#[test]
fn too_many_pieces_are_refused() {
    let project = project("floor = 'kit/floor_small.glb'\nscale = 0.05");
    let flags = ["--dry-run", "--set", "map.width=200", "--set", "map.depth=200"];
    let phrases = ["past the limit of 1,000,000 props", "crypt.toml:7:", "it needs about", "a larger `kit.scale`"];
    project.build(&flags).fails(&phrases);
    project.build(&[&flags[..], &["--set", "kit.scale=4"]].concat()).succeeds();
}

#[test]
fn a_merge_past_the_limit_is_refused_and_the_level_builds_without_it() {
    // 12,000 triangles, in each of thousands of places.
    let tile = (0..1000).flat_map(|n| cuboid([n as f32 / 2000.0, (n + 1) as f32 / 2000.0], [0.0, 0.1], [0.0, 0.5]));
    let project = project("floor = 'odd.gltf'\n[export]\nmerge = true").with_odd(&[("tile", tile.collect())]);
    assert_eq!(
        mended_by(&project, &["crypt.toml:8:", "merged, the model would be past the limit of 1 GiB"]),
        ["export.merge"]
    );
}

#[test]
fn a_wall_that_can_be_seen_through_gets_a_warning() {
    let piers = [[0.0, 0.8], [1.2, 2.0]].map(|across| cuboid(across, [0.0, 3.0], [0.0, 0.3])).concat();
    let project = project("wall = 'odd.gltf'").with_odd(&[("wall", piers)]);
    project.build(&[]).warns(&["can see out of the level through `odd.gltf`", "`doorway`"]);
}
