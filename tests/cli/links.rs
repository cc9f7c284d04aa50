//! Links in the output folder, and specs that are out of sight rather than gone.

use std::fs;

use crate::{
    support::Project,
    unix::{build_with_mode, link},
};

/// Moves `path` to `elsewhere`, and leaves a link to it.
fn move_behind_link(project: &Project, path: &str) {
    fs::rename(project.path(path), project.path("elsewhere")).unwrap();
    link(project, path, project.path("elsewhere").to_str().unwrap());
}

#[test]
fn a_link_in_the_output_folder_is_neither_written_through_nor_replaced() {
    for path in ["out/act1/a.glb", "out/act1", "out/textures", "out/manifest.json", "out/.undercroft"] {
        let project = Project::new();
        project.write("configs/act1/a.toml", "export.textures = 'shared'");
        project.build(&[]).succeeds();
        if !project.path(path).exists() {
            project.write(format!("{path}/staged/mine.txt"), "mine");
        }
        move_behind_link(&project, path);
        let before = project.files(".");
        project.build(&["--seed", "2", "--prune"]).fails(&[&path["out/".len()..], "is a link", "help: "]);
        assert!(project.files(".") == before && project.path(path).is_symlink(), "{path}");
    }
}

#[test]
fn prune_deletes_no_link_and_nothing_behind_one() {
    for path in ["out/act1/a.glb", "out/act1"] {
        let project = Project::with_specs(&["configs/act1/a.toml", "configs/b.toml"]);
        project.build(&[]).succeeds();
        let model = project.read("out/act1/a.glb");
        move_behind_link(&project, path);
        project.remove("configs/act1/a.toml");
        project.build(&["--prune"]).warns(&["behind a link", "out/act1/a.glb"]);
        assert!(project.read("out/act1/a.glb") == model && project.path(path).is_symlink());
    }
}

#[test]
fn the_output_folder_itself_may_be_a_link() {
    let project = Project::with_crypt("");
    project.build(&["--plan"]).succeeds();
    move_behind_link(&project, "out");
    project.build(&["--seed", "2", "--prune"]).succeeds().prints("2 files written, 0 unchanged, 1 pruned");
    assert_eq!(project.json("elsewhere/crypt.meta.json")["seed"], "2");
}

#[test]
fn specs_that_cannot_be_seen_are_not_gone() {
    let project = Project::with_specs(&["configs/act1/a.toml", "configs/b.toml"]);
    project.build(&[]).succeeds();
    let before = project.files("out");
    build_with_mode(&project, "configs/act1", 0o000, &["--prune"]).fails(&["configs/act1"]).prints("0 pruned");
    move_behind_link(&project, "configs/act1");
    fs::remove_dir_all(project.path("elsewhere")).unwrap();
    project.build(&["--prune"]).warns(&["leads nowhere"]);
    assert!(project.files("out") == before);
}

#[test]
fn a_stale_file_that_cannot_be_deleted_stays_on_record() {
    let project = Project::with_specs(&["configs/act1/a.toml", "configs/b.toml"]);
    project.build(&[]).succeeds();
    project.remove("configs/act1/a.toml");
    build_with_mode(&project, "out/act1", 0o555, &["--prune"]).fails(&["can't delete `out/act1/a.glb`", "prune again"]);
    project.build(&["--prune"]).succeeds().prints("2 pruned");
}

#[test]
fn names_that_windows_cannot_hold_are_refused_on_every_platform() {
    let cases = [
        ("aux.toml", "is a device"),
        ("Con/a.toml", "is a device"),
        ("COM1.old.toml", "is a device"),
        ("what?.toml", "allows no '?'"),
        (r"act1\a.toml", r"allows no '\\'"),
        ("act./a.toml", "ends in a dot"),
        ("Manifest.json/a.toml", "the build itself"),
    ];
    for (path, cause) in cases {
        let project = Project::with_specs(&[&format!("configs/{path}"), "configs/com10.toml", "configs/manifest.toml"]);
        project.build(&[]).fails(&[path, cause, "help: rename"]);
        assert_eq!(project.levels("out"), ["com10", "manifest"]);
    }
}

#[test]
fn a_base_above_a_linked_folder_is_the_one_above_its_target() {
    let project = Project::new();
    project.write("library/act1/a.toml", "extends = '../_base.toml'");
    project.write("library/_base.toml", "seed = 'library'");
    project.write("configs/_base.toml", "seed = 'configs'");
    link(&project, "configs/act1", "../library/act1");
    project.build(&[]).succeeds();
    assert_eq!(project.sidecar("act1/a")["seed"], "library");
}

/// Windows can't delete them while the output is open. Here, their folder is read-only.
#[test]
fn second_names_of_an_output_that_cannot_be_swept_up_are_passed_over() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    project.build(&[]).succeeds();
    let before = project.read("out/a.glb");
    let stuck = "out/.undercroft/staged/0";
    fs::create_dir_all(project.path(stuck).join("0")).unwrap();
    for name in 1..10 {
        for folder in [stuck, &format!("{stuck}/0")] {
            fs::hard_link(project.path("out/a.glb"), project.path(format!("{folder}/{name}"))).unwrap();
        }
    }
    build_with_mode(&project, stuck, 0o555, &["configs/b.toml", "--seed", "2", "--jobs", "1"]).succeeds();
    assert!(project.read("out/a.glb") == before);
    assert_eq!(project.sidecar("b")["seed"], "2");
    assert_eq!(project.read("out/.undercroft/.gitignore"), b"*\n");
    project.build(&[]).succeeds();
    assert!(!project.path("out/.undercroft").exists());
}
