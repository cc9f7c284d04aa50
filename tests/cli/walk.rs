//! Which specs a build finds, and where their levels go.

use crate::support::{Project, Run};

#[test]
fn outputs_mirror_the_configs_folder() {
    let project = Project::with_specs(&["configs/hall.toml", "configs/act1/deep/crypt.toml"]);
    project.build(&[]).succeeds();
    let files = project.files("out");
    for path in ["hall.glb", "hall.meta.json", "act1/deep/crypt.glb", "act1/deep/crypt.meta.json"] {
        assert!(files.contains_key(path), "{path}");
    }
    assert_eq!(project.json("out/act1/deep/crypt.meta.json")["model"], "crypt.glb");
}

#[test]
fn takes_toml_in_any_case_and_skips_the_rest() {
    let project = Project::with_specs(&["configs/a.TOML", "configs/b.v2.Toml", "configs/c.toml/d.toml"]);
    for skipped in ["_base.toml", ".hidden.toml", "_old/x.toml", ".git/x.toml", "notes.txt", "e.toml.bak", "toml"] {
        project.write(format!("configs/{skipped}"), "not a spec");
    }
    project.build(&[]).succeeds();
    assert_eq!(project.levels("out"), ["a", "b.v2", "c.toml/d"]);
}

#[test]
fn a_name_that_the_walk_skips_is_built_when_given() {
    let project = Project::with_specs(&["configs/_base.toml", "configs/_drafts/a.toml"]);
    project.build(&["configs/_base.toml", "configs/_drafts"]).succeeds();
    assert_eq!(project.levels("out"), ["_base", "_drafts/a"]);
}

#[test]
fn skips_the_output_folder_however_it_is_spelled() {
    let project = Project::with_specs(&["a.toml"]);
    project.write("built/settings.toml", "not a spec");
    project.build(&[".", "--out", "built/../built/"]).succeeds();
    assert_eq!(project.levels("built"), ["a"]);
}

#[test]
fn levels_may_go_beside_their_specs() {
    let project = Project::with_specs(&["configs/act1/a.toml"]);
    project.build(&["-o", "configs"]).succeeds();
    assert_eq!(project.levels("configs"), ["act1/a"]);
}

#[test]
fn the_root_decides_where_a_level_goes() {
    let cases: &[(&[&str], &str)] = &[
        (&["configs/act1"], "act1/a"),
        (&["configs/act1/a.toml"], "act1/a"),
        (&["./configs/act1/../act1/"], "act1/a"),
        (&["levels/../configs/act1/a.toml"], "act1/a"),
        (&["configs/../levels"], "act2/b"),
        (&["levels/act2"], "b"),
        (&["levels/act2/b.toml"], "b"),
        (&["configs2"], "c"),
        (&["d.toml"], "d"),
        (&["levels/act2/b.toml", "--root", "levels"], "act2/b"),
        (&["configs/act1", "--root", "configs/act1"], "a"),
        (&["--root", "."], "configs/act1/a"),
    ];
    for (arguments, level) in cases {
        let project = Project::with_specs(&["configs/act1/a.toml", "levels/act2/b.toml", "configs2/c.toml", "d.toml"]);
        project.build(arguments).succeeds();
        assert_eq!(project.levels("out"), [*level], "{arguments:?}");
    }
}

#[test]
fn neither_absolute_paths_nor_the_working_folder_reach_the_files() {
    let project = Project::with_specs(&["configs/act1/a.toml"]);
    project.build(&[]).succeeds();
    project.build(&[project.path("configs/act1/a.toml").to_str().unwrap(), "-o", "absolute"]).succeeds();
    let mut inside = project.command(&["build", "a.toml", "--root", "..", "-o", "../../inside"]);
    Run::of(inside.current_dir(project.path("configs/act1"))).succeeds();
    assert!(project.files("out") == project.files("absolute"));
    assert!(project.files("out") == project.files("inside"));
}

#[test]
fn a_spec_given_twice_is_built_once() {
    let cases: [&[&str]; 3] = [
        &["levels", "./levels/"],
        &["levels", "levels/act1/a.toml", "levels/act1"],
        &["levels/act1/a.toml", "levels/act1/../act1", "levels"],
    ];
    for paths in cases {
        let project = Project::with_specs(&["levels/act1/a.toml"]);
        project.build(paths).succeeds().prints("built 1 level ");
        assert_eq!(project.levels("out"), ["act1/a"], "{paths:?}");
    }
}

#[test]
fn a_bad_path_is_an_error_that_does_not_stop_the_others() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["configs/cript.toml"], &["`configs/cript.toml` does not exist", "did you mean `configs/crypt.toml`?"]),
        (&["notes.txt"], &["`notes.txt` is not a spec", ".toml"]),
        (&["bases"], &["no spec in `bases`", "`_`"]),
        (&["levels", "--root", "configs"], &["`levels` is outside --root `configs`"]),
        (&["configs/../levels/b.toml", "--root", "configs"], &["is outside --root"]),
    ];
    for (arguments, phrases) in cases {
        let project = Project::with_specs(&["configs/crypt.toml", "notes.txt", "bases/_a.toml", "levels/b.toml"]);
        project.build(&[&["configs"], *arguments].concat()).fails(phrases);
        assert_eq!(project.levels("out"), ["crypt"], "{arguments:?}");
    }
}

#[test]
fn finding_no_spec_is_an_error_and_makes_no_folder() {
    let project = Project::new();
    project.build(&[]).fails(&["`configs` does not exist", "help:"]);
    project.write("configs/readme.txt", "");
    project.build(&[]).fails(&["no spec in `configs`", "help:"]);
    project.build(&["--root", "nowhere"]).fails(&["--root `nowhere` is not a folder"]);
    assert!(!project.path("out").exists());
}

#[test]
fn the_order_in_which_specs_were_made_changes_nothing() {
    let mut paths = ["configs/a.toml", "configs/m/b.toml", "configs/m.toml", "configs/z.toml"];
    let forward = Project::with_specs(&paths);
    paths.reverse();
    let backward = Project::with_specs(&paths);
    for project in [&forward, &backward] {
        project.build(&["--plan", "--set", "export.textures=shared"]).succeeds();
    }
    assert_eq!(forward.levels("out").len(), 4);
    assert!(forward.files("out") == backward.files("out"));
}

#[test]
fn errors_come_in_the_order_of_the_specs() {
    let project = Project::new();
    for number in (10..40).rev() {
        project.write(format!("configs/{number}.toml"), "nonsense = 1");
    }
    let run = project.build(&[]);
    run.fails(&[]);
    let places: Vec<_> = (10..40).map(|number| run.stderr.find(&format!("/{number}.toml")).unwrap()).collect();
    assert!(places.is_sorted());
}
