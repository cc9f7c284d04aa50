//! Seeds as users give them, and the warning for twin levels.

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
