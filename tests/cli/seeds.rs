//! Seeds as users give them, and the warning for twin levels.

use serde_json::Value;

use crate::support::Project;

#[test]
fn two_empty_specs_give_two_levels() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    project.build(&[]).succeeds();
    let (a, b) = (project.json("out/a.meta.json"), project.json("out/b.meta.json"));
    assert_eq!([&a["seed"], &b["seed"]], ["a", "b"]);
    assert_ne!(a["partition"], b["partition"]);
}

#[test]
fn a_seed_stays_the_text_that_was_typed() {
    let cases: &[(&str, &[&str], &str)] = &[
        ("seed = 9007199254740993", &[], "9007199254740993"),
        ("seed = 18446744073709551615", &[], "18446744073709551615"),
        (r#"seed = 'a "b" \ <c>'"#, &[], r#"a "b" \ <c>"#),
        ("", &["--seed", "007"], "007"),
        ("", &["--seed", "-5"], "-5"),
        ("", &["--seed", "1.50"], "1.50"),
        ("", &["--seed", "true"], "true"),
        ("", &["--seed", "a=b # 지하"], "a=b # 지하"),
    ];
    for (spec, arguments, seed) in cases {
        let project = Project::with_crypt(spec);
        project.build(arguments).succeeds();
        assert_eq!(project.json("out/crypt.meta.json")["seed"], *seed);
        let model = project.model("out/crypt.glb");
        let root = model["scenes"][0]["nodes"][0].as_u64().unwrap() as usize;
        assert_eq!(model["nodes"][root]["extras"]["seed"], *seed);
    }
}

#[test]
fn a_number_its_text_and_the_flags_are_one_seed() {
    let build = |spec: &str, arguments: &[&str]| {
        let project = Project::with_crypt(spec);
        project.build(arguments).succeeds();
        project.files("out")
    };
    let expected = build("seed = 42", &[]);
    assert!(build("seed = '42'", &[]) == expected);
    assert!(build("seed = 1", &["--seed", "42"]) == expected);
    assert!(build("", &["--set", "seed=42"]) == expected);
    assert!(build("seed = 43", &[]) != expected);
}

#[test]
fn the_flags_take_text_and_set_takes_toml_as_the_help_says() {
    let project = Project::with_crypt("");
    let help = project.build(&["--help"]).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(help.contains(r#"--seed 1e3 is seed = "1e3""#) && help.contains("to a TOML value"), "{help}");
    assert!(!help.contains("--set seed=") && !help.contains("--set salt="), "{help}");
    let cases = [
        (["--seed", "1e3"], "1e3"),
        (["--set", r#"seed="1e3""#], "1e3"),
        (["--set", "seed=1e3"], "1000"),
        (["--salt", "0x10"], "crypt+0x10"),
        (["--set", "salt=0x10"], "crypt+16"),
    ];
    for (arguments, seed) in cases {
        project.build(&arguments).succeeds();
        assert_eq!(project.sidecar("crypt")["seed"], seed);
    }
}

/// A spec that takes several attempts, with the seed and the rooms of its level.
fn found_late(rules: &str) -> (Project, String, Value) {
    let project = Project::with_crypt(format!("seed = 42\n{rules}"));
    assert_eq!(project.build(&[]).code, Some(0));
    let mut sidecar = project.sidecar("crypt");
    let seed = sidecar["seed"].as_str().unwrap().to_owned();
    assert!(seed.contains('#'), "{seed}");
    (project, seed, sidecar["rooms"].take())
}

const LONG_PATH: &str = "corridors = {}\nprogression = {}\nrequire.main_path_rooms.min = 12\n";

#[test]
fn a_pasted_seed_that_misses_a_rule_is_warned_of() {
    let project = Project::with_crypt(format!("seed = '42#3'\n{LONG_PATH}"));
    let run = project.build(&[]);
    run.warns(&["`42#3` doesn't keep its level", "crypt.toml:1:", "`attempts = 1`"]);
    let built = project.files("out");

    let other = run.stderr.split('`').find(|quoted| quoted.starts_with("seed = \"42#3#")).unwrap();
    project.write("configs/crypt.toml", format!("{other}\n{LONG_PATH}"));
    project.build(&[]).succeeds();
    assert!(project.files("out") == built);

    project.write("configs/crypt.toml", format!("seed = '42#3'\nattempts = 1\n{LONG_PATH}"));
    project.build(&[]).fails(&["require.main_path_rooms"]);
    project.build(&["--set", "require.main_path_rooms.min=2"]).succeeds();
    assert_eq!(project.sidecar("crypt")["seed"], "42#3");
}

#[test]
fn a_pasted_seed_keeps_its_level_in_silence_whatever_made_it_take_attempts() {
    for rules in [LONG_PATH, "retry = true\nprops.lamp = { count = [0, 1], light = {} }\nrequire.lights.max = 4\n"] {
        let (project, seed, rooms) = found_late(rules);
        for attempts in ["attempts=1", "attempts=1000"] {
            project.build(&["--seed", &seed, "--set", attempts]).succeeds();
            assert_eq!(project.sidecar("crypt")["rooms"], rooms);
        }
    }
}

#[test]
fn a_pasted_seed_is_warned_of_when_a_salt_or_a_pack_adds_to_it() {
    let (project, seed, rooms) = found_late(&format!("salt = 'winter'\n{LONG_PATH}"));
    let cases = [
        ("salt = 'winter'", "remove `salt`, and set `attempts = 1`"),
        ("pack.count = 3", "move it under [pack.level.N], with `attempts = 1`"),
        ("salt = 'winter'\npack.count = 3", "remove `salt`, and move the seed under [pack.level.N]"),
    ];
    for (added, advice) in cases {
        project.write("configs/crypt.toml", format!("seed = '{seed}'\n{added}\n{LONG_PATH}"));
        assert_eq!(project.build(&["--prune"]).warns(&["doesn't keep its level", advice]).count("warning"), 1);
    }
    for (table, level) in [("", "crypt"), ("[pack]\ncount = 3\n[pack.level.2]", "crypt_002")] {
        project.write("configs/crypt.toml", format!("{LONG_PATH}{table}\nseed = '{seed}'\nattempts = 1"));
        project.build(&["--prune"]).succeeds();
        assert_eq!(project.sidecar(level)["rooms"], rooms);
    }
}

#[test]
fn a_name_with_a_number_sign_is_no_pasted_seed() {
    let project = Project::new();
    for (name, seed) in [("a", "seed = 'Dungeon #2'"), ("b", "seed = '#2'"), ("c", "seed = 'C#'"), ("d#2", "")] {
        project.write(format!("configs/{name}.toml"), seed);
    }
    project.build(&["--salt", "winter"]).succeeds();
}

#[test]
fn twins_get_one_warning_and_are_built() {
    let project = Project::with_specs(&["configs/act1/crypt.toml", "configs/act2/crypt.toml", "configs/other.toml"]);
    project.write("configs/painted.toml", "seed = 'crypt'\nrooms.materials = ['marble']");
    let run = project.build(&[]);
    run.warns(&["act1/crypt.toml", "act2/crypt.toml", "painted.toml", "the same rooms", "the seed `crypt`"]);
    assert_eq!(run.count("warning"), 1);
    assert!(!run.stderr.contains("other.toml"));
    assert_eq!(project.levels("out").len(), 4);
}

#[test]
fn twins_with_different_seeds_are_told_to_loosen_the_spec() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    let tight = ["--set", "map.width=6", "--set", "map.depth=6", "--set", "split.iterations=0"];
    project.build(&tight).warns(&["the same rooms", "a larger map"]);
}

#[test]
fn a_flood_of_twins_is_cut_short() {
    let project = Project::new();
    for number in 0..26 {
        project.write(format!("configs/{number}.toml"), format!("seed = {}", number / 2));
    }
    let run = project.build(&["--dry-run"]);
    assert_eq!(run.warns(&["3 more sets"]).count("warning"), 11);
    let run = project.build(&["--dry-run", "--seed", "1"]);
    assert_eq!(run.warns(&["and 22 more have the same rooms"]).count("warning"), 1);
}
