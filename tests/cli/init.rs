//! `init`: what it writes, and what it leaves alone.

use crate::support::{Project, Run};

/// What Godot's Compatibility renderer draws by default. Past it, whole rooms go black.
const MOST_LIGHTS: u64 = 32;

#[test]
fn the_starter_specs_build_into_lit_levels_for_every_engine() {
    let project = Project::new();
    project.run(&["init", "-q"]).succeeds();
    for engine in ["generic", "godot", "unity", "blender"] {
        project.build(&["--engine", engine, "--prune"]).succeeds().prints("built 15 levels");
    }
    for level in project.levels("out") {
        let metrics = &project.sidecar(&level)["metrics"];
        assert!(metrics["lights"].as_u64() > metrics["rooms"].as_u64(), "{level}: {metrics}");
        assert!(metrics["lights"].as_u64() <= Some(MOST_LIGHTS), "{level}: {metrics}");
    }
}

#[test]
fn no_example_spec_has_more_lights_than_every_renderer_draws() {
    let project = Project::new();
    project.copy_from_repository("configs", "configs");
    project.build(&[]).succeeds();
    let lights = |level: &String| project.sidecar(level)["metrics"]["lights"].as_u64().unwrap();
    let most = project.levels("out").iter().map(lights).max().unwrap();
    assert!((1..=MOST_LIGHTS).contains(&most), "{most}");
}

/// `.ci/check-large-packs` builds all 10,000 levels of each.
#[test]
fn with_retry_the_starters_build_as_packs_with_a_second_flight_a_table_and_a_wide_agent() {
    let project = Project::new();
    project.run(&["init", "-q"]).succeeds();
    project.copy_from_repository("tests/cli/large_packs", "configs");
    for spec in ["configs/deep.toml", "configs/tall.toml"] {
        let arguments = [spec, "--dry-run", "--set", "pack.count=6"];
        project.build(&arguments).succeeds().prints("6 levels");
        project.build(&[&arguments[..], &["--set", "retry=false"]].concat()).fails(&["retry"]);
    }
}

#[test]
fn the_first_changes_that_a_user_tries_still_build() {
    let project = Project::new();
    project.run(&["init", "-q"]).succeeds();
    for change in ["seed=2", "seed=mine", "split.rooms=8", "split.rooms=20", "progression.locks=3", "map.width=90"] {
        project.build(&["configs/crypt.toml", "--dry-run", "--set", change]).succeeds();
    }
    let help = project.run(&["build", "--help"]).stdout;
    let example = help.split("undercroft build --set ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap();
    project.build(&["--set", example, "--dry-run"]).succeeds();
}

#[test]
fn each_spec_names_the_schema_beside_it_and_git_is_told_to_keep_the_outputs_bytes() {
    let project = Project::new();
    let run = project.run(&["init", "my game/levels"]);
    run.prints("created my game/levels/configs/crypt.toml");
    assert!(run.code == Some(0) && run.stderr.contains("undercroft preview"), "{run:?}");
    let files = project.files("my game/levels");
    let specs: Vec<_> = files.iter().filter(|(path, _)| path.ends_with(".toml")).collect();
    assert_eq!(specs.len(), 5);
    assert!(specs.iter().all(|(_, text)| text.starts_with(b"#:schema ./spec.schema.json\n")));
    assert_eq!(files["configs/spec.schema.json"], project.run(&["schema", "spec"]).stdout.into_bytes());
    assert!(files[".gitattributes"].ends_with(b"\nout/** -text\n"));
}

#[test]
fn it_overwrites_nothing_and_fills_in_what_is_missing() {
    let project = Project::new();
    project.run(&["init", "-q"]).succeeds();
    let mut expected = project.files(".");
    for (path, bytes) in expected.iter_mut().filter(|(path, _)| *path != "configs/tower.toml") {
        *bytes = format!("my own {path}").into_bytes();
        project.write(path, bytes);
    }
    project.remove("configs/tower.toml");
    let run = project.run(&["init"]);
    run.warns(&[".gitattributes", "add the line `out/** -text`"]);
    run.prints("kept    configs/crypt.toml").prints("created configs/tower.toml");
    assert!(project.files(".") == expected);
}

#[cfg(unix)]
#[test]
fn it_does_not_write_through_a_link() {
    let project = Project::with_specs(&["configs/mine.toml"]);
    std::os::unix::fs::symlink("../elsewhere.toml", project.path("configs/crypt.toml")).unwrap();
    project.run(&["init"]).prints("kept    configs/crypt.toml");
    assert!(!project.path("elsewhere.toml").exists());
}

#[test]
fn a_file_where_the_folder_should_be_is_an_error() {
    let project = Project::new();
    project.write("configs", "mine");
    project.run(&["init"]).fails(&["can't write `configs/crypt.toml`"]);
    assert_eq!(project.read("configs"), b"mine");
}

#[test]
fn the_engine_is_kept_in_the_base() {
    let project = Project::new();
    project.run(&["init", "-q", "--engine", "godot"]).succeeds();
    project.build(&[]).succeeds();
    project.build(&["--engine", "godot", "--check"]).succeeds();
}

#[test]
fn a_build_from_inside_configs_is_not_sent_to_init() {
    let project = Project::with_crypt("");
    Run::of(project.command(&["build"]).current_dir(project.path("configs"))).fails(&["from the folder above"]);
}
