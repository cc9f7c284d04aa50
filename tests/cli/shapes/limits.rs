//! The limits on styles and on a model's size, and the `draw_calls` budget.

use super::{ROOFED, corrected, mended};
use crate::support::Project;

#[test]
fn the_257th_style_is_refused() {
    let styles = |count: usize| (0..count).map(|index| format!("[styles.s{index:03}]\n")).collect::<String>();
    corrected(&styles(257), 257, &["limit of 256"], &styles(256));
}

/// Rooms of about 40 m, so that few are needed.
fn caves(across: usize) -> String {
    let (rooms, side) = (across * across, 50 * across);
    format!(
        "split.rooms = {rooms}\nmap = {{ width = {side}, depth = {side} }}\nexport.textures = 'shared'\n\
         rooms.shapes = 'cave'\ncorridors.shapes = 'tunnel'\n[walls]\n[ceilings]"
    )
}

#[test]
fn too_many_caves_for_one_file_are_refused_from_their_outlines_with_a_count_that_fits() {
    let run = Project::with_crypt(caves(80)).build(&[]);
    run.fails(&["crypt.toml:1:", "past the limit of 1 GiB", "`rooms.shapes`"]);
    let number_after = |words: &str| -> f64 {
        run.stderr.split_once(words).unwrap().1.split(' ').next().unwrap().replace(',', "").parse().unwrap()
    };
    let small = Project::with_crypt(caves(8));
    small.build(&[]).succeeds();
    let gibibytes_a_room = small.read("out/crypt.glb").len() as f64 / 64.0 / f64::from(1 << 30);
    let share = number_after("would take about ") / (6400.0 * gibibytes_a_room);
    assert!((0.8..1.1).contains(&share), "{share} of the true size:\n{}", run.stderr);
    assert!((0.4..0.9).contains(&(number_after("use at most ") * gibibytes_a_room)), "{}", run.stderr);
}

#[test]
fn draw_calls_are_the_primitives_as_placed() {
    let props =
        "props.chest = { model = 'models/chest.glb', count = 2 }\nwalls.trim = 'marble'\nceilings.forms = 'beams'";
    let project = Project::with_crypt(format!("{props}\n[corridors]"));
    project.copy_from_repository("configs/models", "configs/models");
    project.build(&[]).succeeds();
    let model = project.model("out/crypt.glb");
    let meshes = model["nodes"].as_array().unwrap().iter().filter_map(|node| node["mesh"].as_u64());
    let placed: usize = meshes.map(|mesh| model["meshes"][mesh as usize]["primitives"].as_array().unwrap().len()).sum();
    assert_eq!(project.sidecar("crypt")["metrics"]["draw_calls"], placed);
}

#[test]
fn a_missed_budget_of_draw_calls_moves_the_layout_only_with_retry() {
    let crates = "props.crate = { model = 'models/crate.glb', count = [0, 9] }";
    let project = Project::with_crypt(format!("{crates}\n{ROOFED}"));
    project.copy_from_repository("configs/models", "configs/models");
    let draw_calls = |flags: &[&str]| {
        project.build(flags).succeeds();
        project.sidecar("crypt")["metrics"]["draw_calls"].as_u64().unwrap()
    };
    let first = draw_calls(&[]);
    let budget = format!("require.draw_calls.max = {}", first - 1);
    let (error, keys) = mended(&format!("{budget}\n{crates}\n{ROOFED}"), 1);
    assert!(error.contains(&format!("has {first} draw_calls")) && error.contains("no other seed is tried"), "{error}");
    assert_eq!(keys, ["require.draw_calls.max", "retry"]);
    assert!(draw_calls(&["--set", &budget, "--set", "retry=true"]) < first);

    let (error, keys) = mended(&format!("require.draw_calls.max = 5\nretry = true\nattempts = 9\n{ROOFED}"), 1);
    assert!(error.contains("`retry` found no level in 9 attempts") && keys == ["require.draw_calls.max"], "{error}");
}
