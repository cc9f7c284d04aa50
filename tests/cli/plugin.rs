//! `plugin`: what it writes, what it updates and what it leaves alone. The importer suite runs what it writes.

use crate::support::Project;

const LEVEL: &str = "addons/undercroft/level.gd";

#[test]
fn it_writes_every_file_of_each_plugin_and_a_game_only_where_there_is_no_project() {
    let project = Project::new();
    project.copy_from_repository("plugins", "ours");
    project.run(&["plugin", "godot", "my game"]).prints("created my game/project.godot");
    project.write("unity/Assets/own.cs", "");
    project.run(&["plugin", "unity", "unity", "-q"]).succeeds();
    for (written, ours) in [("my game", "ours/godot"), ("unity/Packages/com.undercroft.levels", "ours/unity")] {
        let mut files = project.files(written);
        files.retain(|path, _| !path.ends_with(".written.json"));
        assert!(files == project.files(ours), "{:?}", files.keys());
    }

    project.write("own/project.godot", "mine");
    project.run(&["plugin", "godot", "own", "-q"]).succeeds();
    assert!(project.path("own").join(LEVEL).exists() && !project.path("own/game").exists());
    assert_eq!(project.read("own/project.godot"), b"mine");
}

#[test]
fn a_changed_file_is_kept_until_it_is_moved_away() {
    let project = Project::new();
    project.run(&["plugin", "godot", "-q"]).succeeds();
    let fresh = project.files(".");
    project.write(LEVEL, "mine");
    project.write("game/player.gd", "mine");
    for _ in 0..2 {
        let run = project.run(&["plugin", "godot"]);
        run.warns(&["level.gd", "has been changed", "move it out of the project"])
            .prints("current addons/undercroft/gate.gd");
        assert_eq!([project.read(LEVEL), project.read("game/player.gd")], [b"mine"; 2]);
    }
    project.remove(LEVEL);
    project.run(&["plugin", "godot", "-q"]).succeeds();
    assert_eq!(project.read(LEVEL), fresh[LEVEL]);
}

#[test]
fn a_file_of_an_earlier_release_is_updated_whatever_its_line_ends() {
    let project = Project::new();
    project.run(&["plugin", "godot", "-q"]).succeeds();
    let (fresh, path) = (project.files("."), "addons/undercroft/.written.json");
    let mut record = project.json(path);
    record["level.gd"] = blake3::hash(b"old\ntext\n").to_hex().to_string().into();
    project.write(path, record.to_string());
    project.write(LEVEL, "old\r\ntext\r\n");
    project.run(&["plugin", "godot"]).prints("updated addons/undercroft/level.gd");
    assert!(project.files(".") == fresh);
}

#[test]
fn a_wrong_folder_is_named() {
    let project = Project::new();
    project.write("addons", "mine");
    project.run(&["plugin", "godot"]).fails(&["can't write `addons/undercroft/"]);
    assert!(!project.path("project.godot").exists());
    project.run(&["plugin", "unity", "elsewhere"]).warns(&["`elsewhere` has no folder Assets"]);
}

#[test]
fn occluders_need_walls_and_only_godot_gets_them() {
    let project = Project::with_crypt("export.occluders = true\n[corridors]\n");
    project.build(&[]).fails(&["crypt.toml:1:20", "needs [walls]"]);
    let project = Project::with_crypt("export.occluders = true\n[corridors]\n[walls]\n");
    for (engine, has_them) in [("godot", true), ("unity", false)] {
        project.build(&["--engine", engine]).succeeds();
        assert_eq!(project.model("out/crypt.glb").to_string().contains("room_0_occluder-occonly"), has_them);
    }
}
