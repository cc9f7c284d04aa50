//! What a build does to the output folder, above all when something goes wrong.

use std::{
    fs::{self, File},
    time::SystemTime,
};

use crate::support::Project;

#[test]
fn a_bad_spec_keeps_its_outputs_and_does_not_stop_the_others() {
    let project = Project::with_specs(&["configs/a.toml", "configs/m/bad.toml", "configs/z.toml"]);
    project.build(&[]).succeeds();
    let before = project.files("out");
    project.write("configs/m/bad.toml", "[map]\nwidth = 3");
    project.build(&["--set", "map.depth=80"]).fails(&["bad.toml"]);
    let after = project.files("out");
    assert!(before.keys().eq(after.keys()));
    for path in ["a.glb", "z.glb"] {
        assert!(before[path] != after[path], "{path}");
    }
    for path in ["m/bad.glb", "m/bad.meta.json"] {
        assert!(before[path] == after[path], "{path}");
    }
}

#[test]
fn one_unwritable_file_holds_back_all_of_its_spec() {
    let project = Project::with_crypt("");
    project.build(&[]).succeeds();
    project.write("out/crypt.svg/mine.txt", "mine");
    let before = project.files("out");
    let run = project.build(&["--seed", "2", "--plan", "--set", "export.textures=shared"]);
    run.fails(&["can't write `out/crypt.svg`", "a folder has this file's name"]);
    assert!(project.files("out") == before);
}

#[test]
fn a_file_where_a_folder_must_go_is_named_and_kept() {
    let cases: &[(&str, &[&str])] = &[
        ("out", &[]),
        ("out", &["--dry-run"]),
        ("out", &["-o", "out/deep/er"]),
        ("out/act1", &[]),
        ("out/textures", &["--set", "export.textures=shared"]),
    ];
    for (file, arguments) in cases {
        let project = Project::with_specs(&["configs/act1/a.toml"]);
        project.write(file, "mine");
        project.build(arguments).fails(&["can't write", &format!("`{file}` is a file where a folder must go")]);
        assert_eq!(project.read(file), b"mine");
        assert!(project.levels("out").is_empty());
    }
}

#[test]
fn a_name_too_long_for_its_sidecar_leaves_no_model() {
    let project = Project::with_specs(&[&format!("configs/act1/{}.toml", "n".repeat(250))]);
    project.build(&[]).fails(&["can't write", ".meta.json", "shorter"]);
    assert!(project.files("out/act1").is_empty());
}

#[test]
fn an_output_is_replaced_and_never_written_into() {
    let project = Project::with_crypt("");
    project.build(&[]).succeeds();
    let before = project.read("out/crypt.glb");
    // What a reader that has the file open would see.
    fs::hard_link(project.path("out/crypt.glb"), project.path("held")).unwrap();
    project.build(&["--seed", "2"]).succeeds();
    assert!(project.read("held") == before && project.read("out/crypt.glb") != before);
}

#[test]
fn a_rebuild_repairs_what_differs_and_touches_nothing_else() {
    let project = Project::with_crypt("");
    project.write("out/crypt.glb.import", "an engine's");
    project.build(&[]).succeeds();
    let before = project.files("out");
    let sidecar = project.path("out/crypt.meta.json");
    File::options().write(true).open(&sidecar).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    project.write("out/crypt.glb", vec![0; before["crypt.glb"].len()]);

    project.build(&[]).succeeds().prints("1 file written, 1 unchanged");
    assert!(project.files("out") == before);
    assert_eq!(project.read("out/crypt.glb.import"), b"an engine's");
    assert_eq!(sidecar.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn no_staging_folder_is_left() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    project.write("out/b.meta.json/mine.txt", "");
    project.build(&[]).fails(&[]);
    for entry in fs::read_dir(project.path("out")).unwrap() {
        let name = entry.unwrap().file_name();
        assert!(!name.to_string_lossy().starts_with('.'), "{name:?}");
    }
}

#[test]
fn a_dry_run_writes_nothing_and_finds_the_same_errors() {
    let project = Project::with_crypt("");
    project.build(&["--dry-run"]).succeeds().prints("would build 1 level in out: 2 files to write");
    assert!(!project.path("out").exists());

    project.build(&[]).succeeds();
    let before = project.files("out");
    project.write("configs/bad.toml", "map.width = 3");
    let dry = project.build(&["--dry-run", "--seed", "2", "--set", "export.textures=shared"]);
    assert!(project.files("out") == before);
    assert_eq!(dry.fails(&["bad.toml"]).stderr, project.build(&[]).stderr);
}

#[test]
fn a_file_that_no_build_made_is_never_written_over() {
    let project = Project::with_specs(&["configs/boss.toml", "configs/crypt.toml"]);
    project.write("out/boss.glb", "our own");
    project.build(&[]).fails(&["configs/boss.toml", "would write over `out/boss.glb`", "move or delete"]);
    assert_eq!((project.read("out/boss.glb"), project.levels("out")), (b"our own".into(), vec!["crypt".into()]));
    assert!(project.build(&["--check"]).drift().iter().any(|line| line.ends_with("out/boss.glb")));
    project.remove("out/boss.glb");
    project.write("out/crypt.svg", "our own");
    project.build(&["--plan"]).fails(&["would write over `out/crypt.svg`"]);
    assert_eq!(project.read("out/crypt.svg"), b"our own");
    project.remove("out/manifest.json");
    project.build(&["--salt", "new"]).succeeds().prints("4 files written");
}

#[test]
fn only_a_sidecar_of_ours_shows_that_an_unlisted_model_is_ours() {
    let other = Project::with_specs(&["configs/tomb.toml"]);
    other.build(&[]).succeeds();
    let lookalike = br#"{ "format_version": 1, "name": "crypt" }"#.to_vec();
    for sidecar in [Vec::new(), b"{}".to_vec(), b"\xff notes".to_vec(), lookalike, other.read("out/tomb.meta.json")] {
        let project = Project::with_crypt("");
        project.write("out/crypt.glb", "our own");
        project.write("out/crypt.meta.json", &sidecar);
        project.build(&[]).fails(&["would write over `out/crypt.glb`", "move or delete that file"]);
        assert_eq!(project.read("out/crypt.glb"), b"our own");
        project.remove("out/crypt.glb");
        project.build(&[]).fails(&["would write over `out/crypt.meta.json`"]);
        assert!(project.read("out/crypt.meta.json") == sidecar);
        project.remove("out/crypt.meta.json");
        project.build(&[]).succeeds();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_not_ours_for_having_a_listed_name_in_another_case() {
    let project = Project::with_specs(&["configs/Crypt.toml"]);
    project.build(&[]).succeeds();
    project.write("out/crypt.glb", "our own");
    fs::rename(project.path("configs/Crypt.toml"), project.path("configs/crypt.toml")).unwrap();
    project.build(&[]).fails(&["would write over `out/crypt.glb`"]);
    assert_eq!(project.read("out/crypt.glb"), b"our own");
}
