//! When a file goes stale, what `--prune` deletes, and what `--check` lists.

use std::fs;

use crate::support::{Project, png, textured};

#[test]
fn files_that_no_spec_makes_stay_until_they_are_pruned() {
    let project = Project::with_specs(&["configs/act1/gone.toml"]);
    project.write("configs/crypt.toml", "pack.count = 2\nexport.plan = true");
    project.build(&[]).succeeds();
    project.remove("configs/act1/gone.toml");
    project.write("configs/crypt.toml", "pack.count = 1");
    let stale = [
        "act1/gone.glb",
        "act1/gone.meta.json",
        "crypt_001.svg",
        "crypt_002.glb",
        "crypt_002.meta.json",
        "crypt_002.svg",
    ];
    for _ in 0..2 {
        project.build(&[]).warns(&["6 stale files", "out/act1/gone.glb", "--prune"]).prints("6 stale");
        assert_eq!(project.listed("stale", "path"), stale);
    }
    project.build(&["--prune", "--dry-run"]).succeeds().prints("6 to prune");
    assert_eq!(project.files("out").len(), 9);

    project.build(&["--prune"]).succeeds().prints("6 pruned, 0 stale");
    project.build(&["-o", "fresh"]).succeeds();
    assert!(project.files("out") == project.files("fresh") && !project.path("out/act1").exists());
}

#[test]
fn a_stale_file_is_forgotten_once_it_is_deleted_or_made_again() {
    let project = Project::with_crypt("");
    project.build(&["--plan"]).succeeds();
    project.build(&[]).warns(&["1 stale file "]);
    project.build(&["--plan"]).succeeds().prints("0 files written, 3 unchanged, 0 stale");
    project.remove("out/crypt.svg");
    project.build(&[]).succeeds().prints("0 stale");
}

#[test]
fn engines_files_and_edited_files_outlast_a_prune() {
    let project = Project::with_specs(&["configs/a.toml", "configs/act1/b.toml"]);
    project.build(&["--plan"]).succeeds();
    let mut edited = project.read("out/act1/b.meta.json");
    edited[5] ^= 1;
    project.write("out/act1/b.meta.json", &edited);
    for path in ["act1/b.glb.import", "act1/b.glb.meta", "act1/b_planks.png", "act1.meta", "handmade.glb"] {
        project.write(format!("out/{path}"), "theirs");
    }
    let mut expected = project.files("out");
    project.remove("configs/act1/b.toml");
    let run = project.build(&["--plan", "--prune"]);
    run.warns(&["edited", "out/act1/b.meta.json", "delete the rest yourself"]).prints("2 pruned, 1 stale");
    expected.retain(|path, _| !["act1/b.glb", "act1/b.svg"].contains(&path.as_str()));
    expected.insert("manifest.json".into(), project.read("out/manifest.json"));
    assert!(project.files("out") == expected);
    assert_eq!(project.listed("stale", "path"), ["act1/b.meta.json"]);
}

#[test]
fn a_spec_that_breaks_keeps_its_files_and_its_entries() {
    let project = Project::with_crypt(format!("pack.count = 2\nexport.textures = 'shared'\n{}", textured("moss.png")));
    project.write("configs/moss.png", png(1));
    project.write("configs/other.toml", "");
    project.build(&[]).succeeds();
    let before = project.files("out");
    project.remove("configs/moss.png");
    project.build(&["--prune"]).fails(&["moss.png"]).prints("0 pruned, 0 stale, 1 spec failed");
    project.write("configs/crypt.toml", "[pack");
    project.build(&["--prune"]).fails(&["crypt.toml:1:"]);
    project.build(&["--check"]).fails(&["crypt.toml:1:"]);
    assert!(project.files("out") == before);
}

#[test]
fn a_run_by_path_answers_only_for_what_lies_under_it() {
    let specs = ["configs/act1/a.toml", "configs/act1/b.toml", "configs/act10/c.toml", "configs/d.toml"];
    let project = Project::with_specs(&specs);
    project.build(&[]).succeeds();
    let before = project.files("out");
    project.remove("configs/act1/b.toml");
    project.remove("configs/act10/c.toml");
    project.build(&["configs/act1/a.toml", "--prune"]).succeeds();
    assert!(project.files("out") == before);
    project.build(&["configs/act1", "--prune"]).succeeds().prints("2 pruned");
    assert_eq!(project.levels("out"), ["act1/a", "act10/c", "d"]);
    assert_eq!(project.listed("levels", "name"), ["a", "c", "d"]);
}

#[test]
fn runs_by_path_add_up_to_a_whole_one_in_any_order() {
    let project = Project::with_specs(&["configs/a/x.toml", "configs/a.toml", "configs/a b/y.toml", "configs/B.toml"]);
    let shared = "--set=export.textures=shared";
    project.build(&[shared, "-o", "whole"]).succeeds();
    for path in ["configs/a.toml", "configs/a", "configs/B.toml", "configs/a b"] {
        project.build(&[shared, path, "--prune"]).succeeds();
    }
    assert!(project.files("out") == project.files("whole"));
}

#[test]
fn a_run_that_would_move_the_root_by_accident_is_refused() {
    let project = Project::with_specs(&["levels/act1/a.toml", "levels/act2/b.toml"]);
    project.build(&["levels"]).succeeds();
    let before = project.files("out");
    project.write("levels/act3/c.toml", "");
    for path in ["levels/act1", "levels/act1/a.toml", "levels/act3"] {
        project.build(&[path, "--prune"]).fails(&["`out` seems to mirror `levels`", "add `--root levels`"]);
    }
    project.build(&["levels/act1", "--root", "levels", "--prune"]).succeeds();
    assert!(project.files("out") == before);
    project.build(&["levels/act1", "--root", "levels/act1", "--prune"]).succeeds();
    assert_eq!(project.levels("out"), ["a"]);
}

#[test]
fn finding_no_spec_prunes_nothing() {
    let project = Project::with_crypt("");
    project.build(&[]).succeeds();
    let before = project.files("out");
    project.remove("configs/crypt.toml");
    project.build(&["--prune"]).fails(&["no spec"]);
    assert!(project.files("out") == before);
}

#[test]
fn a_shared_texture_is_stale_only_when_no_level_lists_it() {
    let project = Project::new();
    project.write("configs/_base.toml", format!("export.textures = 'shared'\n{}", textured("moss.png")));
    project.write("configs/a.toml", "extends = '_base.toml'");
    project.write("configs/b.toml", "extends = '_base.toml'");
    project.write("configs/moss.png", png(1));
    project.build(&[]).succeeds();
    project.write("configs/moss.png", png(2));
    project.build(&["configs/a.toml", "--prune"]).succeeds();
    assert_eq!(project.files("out/textures").len(), 2);
    project.build(&["configs/b.toml", "--prune"]).succeeds();
    assert_eq!(project.files("out/textures").into_values().collect::<Vec<_>>(), [png(2)]);
}

#[test]
fn a_renamed_spec_leaves_only_its_new_levels() {
    for (name, level) in [("tomb.toml", "tomb"), ("crypt.TOML", "crypt"), ("Crypt.toml", "crypt")] {
        let project = Project::with_crypt("");
        project.build(&[]).succeeds();
        fs::rename(project.path("configs/crypt.toml"), project.path(format!("configs/{name}"))).unwrap();
        project.build(&["--prune"]).succeeds();
        assert_eq!(project.levels("out").concat().to_lowercase(), level);
        assert_eq!(project.listed("levels", "spec"), [name]);
        project.build(&["--check"]).succeeds();
    }
}

#[test]
fn check_lists_each_kind_of_drift_and_writes_nothing() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    assert_eq!(project.build(&["--check"]).drift().len(), 5);
    assert!(!project.path("out").exists());
    project.build(&[]).succeeds();
    project.write("out/a.glb.import", "an engine's");
    project.build(&["--check"]).succeeds().prints("checked 2 levels in out: 0 files missing, 0 different, 4 unchanged");

    project.remove("out/a.glb");
    project.write("out/a.meta.json", String::from_utf8(project.read("out/a.meta.json")).unwrap().replace('\n', "\r\n"));
    project.remove("configs/b.toml");
    let before = project.files("out");
    let run = project.build(&["--check"]);
    assert_eq!(
        run.drift(),
        [
            "missing out/a.glb",
            "different out/a.meta.json",
            "stale out/b.glb",
            "stale out/b.meta.json",
            "different out/manifest.json"
        ]
    );
    assert!(run.stderr.contains("run `undercroft build --prune`"), "{}", run.stderr);
    assert_eq!(project.build(&["--check", "--quiet"]).drift(), run.drift());
    assert!(project.files("out") == before);

    project.build(&[]).warns(&[]);
    assert_eq!(project.build(&["--check"]).drift(), ["stale out/b.glb", "stale out/b.meta.json"]);
    project.build(&["--prune"]).succeeds();
    project.build(&["--check"]).succeeds();
}

#[test]
fn check_by_path_judges_only_that_path() {
    let project = Project::with_specs(&["configs/act1/a.toml", "configs/act2/b.toml", "configs/act2/c.toml"]);
    project.build(&[]).succeeds();
    project.write("configs/act2/b.toml", "seed = 2");
    project.remove("configs/act2/c.toml");
    project.build(&["configs/act1", "--check"]).succeeds();
    assert_eq!(project.build(&["configs/act2", "--check"]).drift().len(), 5);
}

#[test]
fn a_build_of_another_folder_leaves_the_levels_of_configs_alone() {
    let project = Project::with_specs(&["configs/a.toml", "levels/b.toml"]);
    project.build(&[]).succeeds();
    project.build(&["levels", "--prune"]).succeeds().prints("0 pruned");
    assert_eq!(project.listed("levels", "name"), ["a", "b"]);
}
