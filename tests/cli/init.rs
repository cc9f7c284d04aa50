//! `init`: what it writes, and what it leaves alone.

use crate::support::{Project, Run};

#[test]
fn the_starter_specs_build_into_lit_levels_for_every_engine() {
    let project = Project::new();
    project.run(&["init", "-q"]).succeeds();
    for engine in ["generic", "godot", "unity", "blender"] {
        project.build(&["--engine", engine, "--prune"]).succeeds().prints("built 14 levels");
    }
    for level in project.levels("out") {
        let metrics = &project.sidecar(&level)["metrics"];
        assert!(metrics["lights"].as_u64() > metrics["rooms"].as_u64(), "{level}: {metrics}");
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
    assert_eq!(specs.len(), 4);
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
