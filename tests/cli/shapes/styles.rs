//! What a style can't hold, what it needs, and looks that were typed in the wrong place.

use super::corrected;
use crate::support::Project;

const LAYOUT: &str = "looks never move the layout";

#[test]
fn a_key_of_the_level_in_a_style_says_why_and_where_it_goes() {
    for (wrong, why, advice, right) in [
        ("rooms.min_size = 5", LAYOUT, "under [rooms]", "[rooms]\nmin_size = 5"),
        ("min_size = 5", LAYOUT, "under [rooms]", "[rooms]\nmin_size = 5"),
        ("corridors.width = 1", LAYOUT, "under [corridors]", "[corridors]\nwidth = 1"),
        ("[styles.x.map]\nwidth = 70", LAYOUT, "write it as [map]", "[map]\nwidth = 70"),
        ("seed = 4", LAYOUT, "at the top of the file", "seed = 4"),
        ("walls.height = 4", "corridors have one height", "under [styles.x.rooms]", "[styles.x.rooms]\nheight = 4"),
        ("corridors.height = 4", "corridors have one height", "under [walls]", "[walls]\nheight = 4"),
        ("walls.door_height = 2", "every door is the same", "under [walls]", "[walls]\ndoor_height = 2"),
        ("[styles.x.navmesh]", "only looks", "write it as [navmesh]", "[corridors]\n[navmesh]"),
        ("[styles.x.materials.moss]", "only looks", "under [materials.NAME]", "[materials.moss]\ncolor = '#0f0'"),
        (
            "[styles.x.props.ore]",
            "a prop names its styles",
            "`styles = [\"x\"]`",
            "[styles.x]\n[props.ore]\nstyles = ['x']",
        ),
    ] {
        corrected(&format!("[styles.x]\n{wrong}"), 2, &["a style can't set", why, advice], right);
    }
}

#[test]
fn a_look_that_is_misspelt_or_in_the_wrong_table_of_a_style_is_sent_to_the_right_one() {
    for (wrong, advice, right) in [
        ("walls.trimm = 'marble'", "did you mean `trim`?", "walls.trim = 'marble'"),
        ("rooms.hieght = 4", "did you mean `height`?", "rooms.height = 4"),
        ("room.shapes = 'cave'", "did you mean `rooms`?", "rooms.shapes = 'cave'"),
        ("rooms.roof = { dome = true }", "use one of `shapes`, `height`, `materials`", "rooms.height = 4"),
        ("shapes = 'cave'", "belongs under [styles.x.rooms]\n", "rooms.shapes = 'cave'"),
        ("shapes = 'tunnel'", "belongs under [styles.x.corridors]\n", "corridors.shapes = 'tunnel'"),
        ("rooms.forms = 'vault'", "belongs under [styles.x.ceilings]", "ceilings.forms = 'vault'"),
        ("materials = ['rock']", "under [styles.x.rooms] or under [styles.x.walls]", "walls.materials = ['rock']"),
        ("walls = 'rock'", "write `materials = \"rock\"` under [styles.x.walls]", "walls.materials = 'rock'"),
    ] {
        corrected(&format!("[styles.x]\n{wrong}"), 2, &[advice], &format!("[styles.x]\n{right}"));
    }
}

#[test]
fn a_look_or_a_style_in_the_wrong_table_of_the_level_is_sent_to_the_right_one() {
    let by_stage = "[styles.x]\n[corridors]\n[progression]\nstyles = 'x'";
    for wrong in ["style = 'x'", "styles = ['x']", "rooms.style = 'x'"] {
        corrected(wrong, 1, &["`styles` under [progression]"], by_stage);
    }
    let by_role = "[corridors]\n[roles.boss]\nstyle = 'boss'\n[styles.boss]\nrooms.shapes = 'round'";
    for wrong in ["shapes = 'round'", "shape = 'round'", "rooms.shapes = 'round'", "height = 5"] {
        corrected(&format!("[roles.boss]\n{wrong}"), 2, &["`style = \"boss\"` under [roles.boss]"], by_role);
    }
    corrected(
        "[styles]\nrooms.shapes = 'cave'",
        2,
        &["under [styles.NAME.rooms]"],
        "[styles.x.rooms]\nshapes = 'cave'",
    );
    corrected("[props.rug]\nwidth = 2", 2, &["belongs under [corridors]"], "[corridors]\nwidth = 2");
    corrected("[corridors]\nheight = 4", 2, &["belongs under [walls]\n"], "[walls]\nheight = 4");
}

#[test]
fn a_style_in_use_needs_the_tables_that_it_adjusts() {
    for (look, advice, tables) in [
        ("rooms.height = 4", "a line with [walls]", "[walls]"),
        ("walls.trim = 'marble'", "a line with [walls]", "[walls]"),
        ("ceilings.forms = 'vault'", "lines with [walls] and [ceilings]", "[walls]\n[ceilings]"),
    ] {
        let spec = format!("[styles.x]\n{look}\n[corridors]\n[roles.boss]\nstyle = 'x'\n");
        corrected(&spec, 2, &[advice], &format!("{spec}{tables}"));
    }
}

#[test]
fn a_style_of_a_base_that_nothing_uses_changes_no_byte() {
    let project = Project::with_crypt("extends = '_base.toml'\n[corridors]\n[storeys]");
    project.write("configs/_base.toml", "");
    project.build(&[]).succeeds();
    // In use, it would need walls and be too high for the storeys.
    project.write(
        "configs/_base.toml",
        "[styles.temple]\nrooms = { shapes = 'hall', height = 9 }\nceilings.forms = 'vault'",
    );
    project.build(&["--out", "styled"]).succeeds();
    assert!(
        ["glb", "meta.json"]
            .iter()
            .all(|end| { project.read(&format!("out/crypt.{end}")) == project.read(&format!("styled/crypt.{end}")) })
    );
    project.build(&["--set", "storeys.styles=temple"]).fails(&["--> configs/_base.toml:2:", "needs [walls]"]);
}

#[test]
fn false_takes_away_the_styles_of_a_base() {
    let project =
        Project::with_crypt("extends = '_base.toml'\nprogression.styles = false\nprops.crystal.styles = false");
    let base = "[corridors]\n[progression]\nstyles = 'mine'\n[styles.mine]\n[props.crystal]\nstyles = 'mine'";
    project.write("configs/_base.toml", base);
    project.build(&[]).succeeds();
    let sidecar = project.sidecar("crypt");
    assert!(sidecar["rooms"].as_array().unwrap().iter().all(|room| room["style"] == ""));
    assert_eq!(sidecar["props"].as_array().unwrap().len(), 16);
}

#[test]
fn corridor_looks_that_can_do_nothing_get_a_warning() {
    let of_role = "roles.boss.style = 'mine'\nstyles.mine.corridors.shapes = 'tunnel'\n[corridors]\n[walls]\n";
    let cases = [
        ("corridors.shapes = 'tunnel'\n", "tunnels do nothing without [walls]", "[walls]"),
        (of_role, "the corridors of the style `mine` do nothing", "[progression]\nstyles = 'mine'"),
    ];
    for (spec, warning, cure) in cases {
        assert!(Project::with_crypt(spec).build(&["--dry-run"]).stderr.contains(&format!("warning: {warning}")));
        Project::with_crypt(format!("{spec}{cure}")).build(&["--dry-run"]).succeeds();
    }
}
