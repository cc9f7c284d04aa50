//! `[pack]`: names, seeds, ramps, tables for single levels, and a pack that fails.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Project, Running, png, wait_until};

/// A value from each sidecar of the pack `crypt`, by its JSON pointer.
fn along(spec: &str, flags: &[&str], pointer: &str) -> Value {
    let project = Project::with_crypt(spec);
    project.build(flags).succeeds();
    project.levels("out").iter().map(|level| project.sidecar(level).pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn levels_are_numbered_with_three_digits_or_more() {
    let project = Project::with_crypt("[pack]");
    project.build(&[]).succeeds();
    assert_eq!(project.levels("out"), ["crypt_001"]);
    project.write("configs/crypt.toml", "split.rooms = 3\nexport.textures = 'shared'\npack.count = 1001");
    assert_eq!(project.build(&[]).code, Some(0));
    let names = project.listed("levels", "name");
    assert_eq!(
        [&names[0], &names[998], &names[999], &names[1000]],
        ["crypt_001", "crypt_999", "crypt_1000", "crypt_1001"]
    );
}

#[test]
fn a_levels_seed_is_made_of_the_seed_the_salt_and_its_number() {
    let spec = "seed = 42\npack.count = 3\npack.level.2.seed = 'again'";
    assert_eq!(along(spec, &[], "/seed"), json!(["42/1", "again", "42/3"]));
    assert_eq!(along(spec, &["--salt", "winter"], "/seed"), json!(["42+winter/1", "again+winter", "42+winter/3"]));
    assert_eq!(along(spec, &["--seed", "7"], "/seed"), json!(["7/1", "7/2", "7/3"]));
    assert_eq!(along("pack.count = 2\npack.level.2.salt = 'x'", &[], "/seed"), json!(["crypt/1", "crypt+x/2"]));
}

#[test]
fn a_one_level_spec_with_a_sidecars_seed_makes_that_level_again() {
    let pack = Project::with_crypt(
        "salt = 'winter'\nsplit.rooms = 4\n[corridors]\n[pack]\ncount = 4\n\
         [pack.at.4]\nsplit.rooms = 10\nmap.cell_size = 2",
    );
    pack.build(&[]).succeeds();
    let single = Project::new();
    let seed = &pack.sidecar("crypt_002")["seed"];
    let spec = format!("seed = {seed}\nsplit.rooms = 6\nmap.cell_size = 1.333333333\n[corridors]");
    single.write("configs/crypt_002.toml", spec);
    single.build(&[]).succeeds();
    for file in ["out/crypt_002.glb", "out/crypt_002.meta.json"] {
        assert!(single.read(file) == pack.read(file), "{file}");
    }
}

#[test]
fn numbers_move_evenly_through_their_stops_and_then_hold() {
    let rooms = |spec| along(spec, &[], "/metrics/rooms");
    assert_eq!(
        rooms("split.rooms = 4\n[pack]\ncount = 8\nat.3.split.rooms = 9\nat.7.split.rooms = 7"),
        json!([4, 7, 9, 9, 8, 8, 7, 7])
    );
    // From a default, and towards a stop past the pack's end.
    assert_eq!(rooms("pack.count = 3\npack.at.5.split.iterations = 2"), json!([16, 16, 8]));
    // A length stays a length, though both ends are typed whole.
    let spec = "map.cell_size = 1\n[pack]\ncount = 5\nat.2.map.width = 80\nat.5.map.cell_size = 2";
    assert_eq!(along(spec, &[], "/map/cell_size"), json!([1.0, 1.25, 1.5, 1.75, 2.0]));
    assert_eq!(along(spec, &[], "/map/width"), json!([64, 80, 80, 80, 80]));
    assert_eq!(
        along("extras.danger = 1\npack = { count = 3, at.3.extras.danger = 5 }", &[], "/extras/danger"),
        json!([1, 3, 5])
    );
}

#[test]
fn one_number_counts_as_a_pair_of_it() {
    let spec = "split.rooms = 1\nrooms = { offset = 2, corner_weight = 0, size_weight = 1 }\n\
                [pack]\ncount = 3\nat.3.rooms.offset = [4, 8]";
    assert_eq!(along(spec, &[], "/rooms/0/rect/x"), json!([2, 3, 4]));
    assert_eq!(along(spec, &[], "/rooms/0/rect/z"), json!([2, 5, 8]));
}

#[test]
fn a_count_moves_to_a_range_to_draw_from() {
    let project =
        Project::with_crypt("props.skeleton.count = 0\n[pack]\ncount = 3\nat.3.props.skeleton.count = [2, 4]");
    project.build(&[]).succeeds();
    for (level, range) in [("crypt_001", [0, 0]), ("crypt_002", [1, 2]), ("crypt_003", [2, 4])] {
        let sidecar = project.sidecar(level);
        let in_room = |room| sidecar["props"].as_array().unwrap().iter().filter(|prop| prop["room"] == room).count();
        assert_eq!([(0..16).map(in_room).min(), (0..16).map(in_room).max()], range.map(Some), "{level}");
    }
}

#[test]
fn a_levels_table_beats_the_ramp_and_a_flag_beats_both() {
    let spec = "split.rooms = 4\n[pack]\ncount = 4\nat.4.split.rooms = 10\nlevel.2.split.iterations = 4";
    assert_eq!(along(spec, &[], "/metrics/rooms"), json!([4, 16, 8, 10]));
    assert_eq!(along(spec, &["--set", "split.rooms=5"], "/metrics/rooms"), json!([5, 5, 5, 5]));
    assert_eq!(along(spec, &["--set", "pack.count=2"], "/metrics/rooms"), json!([4, 16]));
    assert_eq!(along(spec, &["--set", "pack=false"], "/name"), json!(["crypt"]));
}

#[test]
fn a_levels_table_takes_any_key_and_changes_that_level_alone() {
    let plain = Project::with_crypt("pack.count = 3");
    let project = Project::with_crypt(
        "pack.count = 3\n[pack.level.2]\nexport.format = 'gltf'\ncorridors = {}\n\
         rooms.materials = ['moss']\nmaterials.moss.texture = 'moss.png'",
    );
    project.write("configs/moss.png", png(9));
    plain.build(&[]).succeeds();
    project.build(&[]).succeeds();
    assert_eq!(project.listed("levels", "model"), ["crypt_001.glb", "crypt_002.gltf", "crypt_003.glb"]);
    assert_eq!(project.sidecar("crypt_002")["rooms"][0]["material"], "moss");
    for file in ["out/crypt_001.glb", "out/crypt_003.glb"] {
        assert!(project.read(file) == plain.read(file), "{file}");
    }
}

#[test]
fn raising_the_count_changes_no_earlier_level() {
    let project = Project::with_crypt("split.rooms = 4\n[pack]\ncount = 5\nat.8.split.rooms = 30\nlevel.9.seed = 'x'");
    project.build(&[]).succeeds();
    project.build(&["--set", "pack.count=12"]).succeeds().prints("14 files written, 10 unchanged");
}

#[test]
fn a_bad_pack_is_refused_at_the_line_to_change() {
    let cases: &[(&str, &[&str])] = &[
        ("pack.count = 0", &["crypt.toml:1:14"]),
        ("pack.count = 100001", &["crypt.toml:1:14", "100,000"]),
        ("pack.cuont = 3", &["crypt.toml:1:6", "did you mean `count`?"]),
        ("[pack.at.1]\nmap.width = 70", &["crypt.toml:1:10", "level 1 has the spec's own values"]),
        ("[pack.level.first]", &["crypt.toml:1:13", "use a level's number"]),
        ("[pack.level.7]\n[pack.level.007]", &["two tables for level 7"]),
        ("[pack.level.1]\nextends = 'a.toml'", &["crypt.toml:2:1", "can't be set for one level"]),
        ("[pack.at.5]\nmap.widht = 70", &["crypt.toml:2:5", "did you mean `width`?"]),
        ("[pack.level.5]\nmap.widht = 70", &["crypt.toml:2:5", "did you mean `width`?"]),
        ("[pack.at.5]\nrooms.materials = ['dirt']", &["crypt.toml:2:19", "isn't a number", "[pack.level.N]"]),
        ("[pack.at.5]\nseed = 3", &["crypt.toml:2:8", "isn't a number"]),
        ("[pack.at.5]\nexport.plan = true", &["crypt.toml:2:15", "isn't a number"]),
        ("[pack.at.5]\nwalls.height = 5", &["crypt.toml:2:16", "no value at level 1"]),
        ("[pack.at.5]\nsplit.rooms = 30", &["crypt.toml:2:15", "no value at level 1"]),
        ("pack.count = 3\n[pack.level.2]\nsplit.rooms = 999", &["crypt.toml:3:15", "crypt_002: "]),
        ("pack.count = 3\n[pack.level.3.materials.dirt]\ntexture = 'gone.png'", &["crypt.toml:3:11", "crypt_003: "]),
    ];
    for (spec, phrases) in cases {
        let project = Project::with_crypt(spec);
        assert_eq!(project.build(&[]).fails(phrases).count("error"), 1, "{spec}");
        assert!(!project.path("out").exists());
    }
}

#[test]
fn a_ramp_that_goes_too_far_is_refused_by_its_lowest_level() {
    // The default map holds 100 rooms, and a wall must be thinner than half a cell.
    let rooms = "split.rooms = 1\n[pack]\ncount = 200\nat.200.split.rooms = 200";
    Project::with_crypt(rooms).build(&[]).fails(&["crypt_101: 101 rooms don't fit", "crypt.toml:4:22"]);
    let walls = "walls.thickness = 0.1\n[pack]\ncount = 100000\nat.801.walls.thickness = 0.9";
    Project::with_crypt(walls).build(&[]).fails(&["crypt_401: ", "crypt.toml:4:26"]);
}

#[test]
fn a_packs_level_can_clash_with_a_spec() {
    let project = Project::with_crypt("pack.count = 3");
    project.write("configs/crypt_004.toml", "");
    project.build(&[]).succeeds();
    project.build(&["configs/crypt.toml", "--set", "pack.count=4"]).fails(&["which `crypt_004.toml` made"]);
    project.write("configs/crypt.toml", "pack.count = 4");
    project.build(&[]).fails(&["would both write `crypt_004.glb`"]).prints("2 specs failed");
    assert_eq!(project.sidecar("crypt_004")["seed"], "crypt_004");
}

const IMPOSSIBLE: &str = "require.floor_area.min = 4000";

#[test]
fn a_pack_reports_its_lowest_failing_level_and_keeps_all_its_earlier_files() {
    let project = Project::with_crypt("pack.count = 12");
    project.write("configs/other.toml", "");
    project.build(&[]).succeeds();
    let before = project.files("out");
    // Level 6 gives up long before level 5 does.
    let failing = format!("[pack.level.5]\n{IMPOSSIBLE}\n[pack.level.6]\n{IMPOSSIBLE}\nattempts = 1");
    project.write("configs/crypt.toml", format!("seed = 2\npack.count = 12\n{failing}"));
    for jobs in ["1", "8"] {
        let run = project.build(&["--jobs", jobs, "--prune"]);
        run.fails(&["crypt_005: ", "crypt.toml:4:26"]).prints("built 1 level ").prints("1 spec failed");
        assert_eq!(run.count("error"), 1);
        assert!(project.files("out") == before);
    }
}

/// Were the rest not given up, this would be a hundred million attempts.
#[test]
fn a_pack_gives_up_on_the_levels_after_one_that_fails() {
    let project = Project::with_crypt(format!("{IMPOSSIBLE}\npack.count = 100000"));
    let mut build =
        Running::start(project.command(&["build", "--jobs", "2"]).stdout(Stdio::null()).stderr(Stdio::null()));
    wait_until(|| build.has_ended());
    project.build(&[]).fails(&["crypt_001: ", "1,000 attempts"]);
}

#[test]
fn a_fault_between_two_stops_gives_advice_for_the_stop() {
    let spec = "split.rooms = 4\n[pack]\ncount = 10\n[pack.at.10]\nsplit.rooms = 200";
    let phrases = ["crypt_006: ", "on its way to [pack.at.10]", "for level 10, use rooms = 100, or a map of 90 × 84"];
    Project::with_crypt(spec).build(&[]).fails(&phrases);
    Project::with_crypt(spec.replace("200", "100")).build(&["--dry-run"]).succeeds();
}
