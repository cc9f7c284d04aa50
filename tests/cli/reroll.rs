//! `[reroll]` as a designer types it. The judge in `tests/levels` has what it keeps.

use serde_json::Value;

use crate::support::Project;

const LEVEL: &str = "seed = 7\n[corridors]\n[progression]\nlocks = 2\n";

fn built(spec: &str) -> Value {
    let project = Project::with_crypt(spec);
    project.build(&[]).succeeds();
    project.sidecar("crypt")
}

fn moved(before: &Value, after: &Value) -> Vec<usize> {
    let count = before["rooms"].as_array().unwrap().len();
    (0..count).filter(|&room| before["rooms"][room]["rect"] != after["rooms"][room]["rect"]).collect()
}

#[test]
fn the_wing_is_the_smallest_part_that_holds_its_rooms() {
    let before = built(LEVEL);
    for (rooms, wing) in [("5", vec![5]), ("[4, 5]", vec![4, 5]), ("[6, 5.0, 5]", vec![4, 5, 6, 7])] {
        assert_eq!(moved(&before, &built(&format!("{LEVEL}[reroll.east]\nrooms = {rooms}"))), wing, "{rooms}");
    }
}

#[test]
fn its_seed_is_its_name_unless_it_has_one() {
    let with = |table: &str| built(&format!("{LEVEL}[reroll.{table}\nrooms = [4, 7]"));
    assert_eq!(with("east]"), with("other]\nseed = 'east'"));
    assert_eq!(with("3]"), with("east]\nseed = 3"));
    assert_ne!(with("east]"), with("east]\nseed = 'b'"));
}

#[test]
fn several_apply_in_the_order_of_their_names() {
    let (wing, room) = ("reroll.a.rooms = [4, 7]\n", "reroll.b.rooms = 5\n");
    let both = built(&format!("{room}{wing}{LEVEL}"));
    assert_eq!(moved(&built(&format!("{wing}{LEVEL}")), &both), [5]);
    assert_eq!(both, built(&format!("{wing}{room}{LEVEL}")));
}

#[test]
fn the_seed_in_the_sidecar_gives_the_rerolled_level_back() {
    let spec = "reroll.east.rooms = [4, 7]\nrequire.dead_ends.min = 5\n[corridors]";
    let level = built(&format!("seed = 1\n{spec}"));
    assert!(level["seed"].as_str().unwrap().contains('#'), "{}", level["seed"]);
    assert_eq!(built(&format!("seed = {}\n{spec}", level["seed"])), level);
}

#[test]
fn in_a_levels_own_table_it_changes_that_level_alone() {
    let project = Project::with_crypt(format!("{LEVEL}[pack]\ncount = 3\n[pack.level.2.reroll.east]\nrooms = [4, 7]"));
    project.write("old/crypt.toml", format!("{LEVEL}[pack]\ncount = 3"));
    project.run(&["diff", "old"]).prints("changed crypt_002: layout").prints("2 unchanged");
}

#[test]
fn rooms_that_make_no_wing_are_refused_at_their_line() {
    for (table, phrases) in [
        ("rooms = [3, 32]", &["crypt.toml:4:9", "there is no room 32", "from 0 to 31"][..]),
        ("rooms = [3, 16]", &["crypt.toml:4:9", "two storeys", "room 16 on storey 1"]),
        ("rooms = []", &["crypt.toml:4:9", "list at least one"]),
        ("rooms = [-1]", &["crypt.toml:4:9", "a whole number from 0"]),
        ("seed = 2", &["crypt.toml:3", "[reroll.east] names no rooms"]),
        ("room = 2", &["crypt.toml:4:1", "did you mean `rooms`?"]),
    ] {
        Project::with_crypt(format!("[corridors]\n[storeys]\n[reroll.east]\n{table}")).build(&[]).fails(phrases);
    }
    let many: String = (0..257).map(|number| format!("reroll.n{number}.rooms = 0\n")).collect();
    Project::with_crypt(many).build(&[]).fails(&["the limit of 256"]);
}

#[test]
fn a_wing_that_is_the_whole_storey_gets_a_warning() {
    let project = Project::with_crypt(format!("{LEVEL}[reroll.east]\nrooms = [0, 15]"));
    project.build(&[]).warns(&["crypt.toml:6:9", "is the whole storey", "all 16 rooms"]);
}

#[test]
fn a_wing_that_can_not_be_drawn_again_says_what_binds_it() {
    let full = "map = { width = 12, depth = 6 }\nsplit.rooms = 2\nreroll.east.rooms = 0\n[corridors]";
    let binds = "its 6 × 6 cells hold 1 room, 0 flights and 1 corridor to the rest in only one way";
    Project::with_crypt(full).build(&[]).fails(&["crypt.toml:3", "can't be drawn again", binds]);

    let area = &built("seed = 2\nsplit.rooms = 2\nmap.width = 9000\nmap.depth = 9000")["metrics"]["floor_area"];
    let exact = "seed = 2\nsplit.rooms = 2\nmap.width = 9000\nmap.depth = 9000\nreroll.east.rooms = 0\n";
    let project = Project::with_crypt(format!("{exact}require.floor_area = {{ min = {area}, max = {area} }}"));
    project.build(&[]).fails(&["`require.floor_area` failed in 144 of 144 attempts", "widen `require.floor_area`"]);
}

#[test]
fn props_that_do_not_fit_a_draw_fail_it_unless_retry_is_on() {
    let spec = |seed, retry| {
        let altar = "[props.altar]\nsolid = true\nsize = 42\nplace = 'center'";
        format!("seed = 1\nretry = {retry}\nsplit.rooms = 1\nreroll.all = {{ rooms = 0, seed = {seed} }}\n{altar}")
    };
    let fails = |seed: &i32| Project::with_crypt(spec(*seed, false)).build(&[]).code != Some(0);
    let seed = (0..20).find(fails).expect("some draws are too small");
    Project::with_crypt(spec(seed, false)).build(&[]).fails(&["builds without [reroll.all]", "retry = true"]);
    Project::with_crypt(spec(seed, true)).build(&[]).succeeds().prints("1 changed by retry");
}
