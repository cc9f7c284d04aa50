//! Specs whose outputs would land on each other. They lie in two folders, so that any file system can hold them.

use crate::support::{Project, png, textured};

#[test]
fn both_specs_of_a_clash_fail_and_the_rest_are_built() {
    let pairs = [
        ("crypt.toml", "crypt.toml"),
        ("crypt.toml", "crypt.TOML"),
        ("crypt.toml", "Crypt.toml"),
        ("act1/crypt.toml", "ACT1/crypt.toml"),
        ("caf\u{e9}.toml", "cafe\u{301}.toml"),
        ("\u{c9}t\u{e9}.toml", "e\u{301}te\u{301}.toml"),
        ("지하.toml", "\u{110c}\u{1175}\u{1112}\u{1161}.toml"),
        ("ΟΔΟΣ.toml", "οδος.toml"),
        ("crypt.toml", "Crypt.glb/inner.toml"),
    ];
    for (first, second) in pairs {
        let (first, second) = (format!("one/{first}"), format!("two/{second}"));
        let project = Project::with_specs(&[&first, &second, "one/fine.toml"]);
        let run = project.build(&["one", "two"]);
        run.fails(&[&first, &second, "would both write", "help: rename"]).prints("2 specs failed");
        assert_eq!(run.count("error"), 1, "{}", run.stderr);
        assert_eq!(project.levels("out"), ["fine"]);
    }
}

#[test]
fn every_spec_of_a_threefold_clash_is_named() {
    let project = Project::with_specs(&["one/a.toml", "two/a.toml", "three/a.toml"]);
    project.build(&["one", "two", "three"]).fails(&["one/a.toml", "two/a.toml", "three/a.toml", "--root"]);
    assert!(project.files("out").is_empty());
}

#[test]
fn a_clash_leaves_earlier_outputs_alone() {
    let project = Project::with_specs(&["one/a.toml"]);
    project.build(&["one"]).succeeds();
    let before = project.files("out");
    project.write("two/a.toml", "seed = 2");
    project.build(&["one", "two"]).fails(&["would both write `a.glb`"]);
    project.build(&["one", "two", "--dry-run"]).fails(&["would both write `a.glb`"]);
    assert!(project.files("out") == before);
}

#[test]
fn names_that_only_look_alike_do_not_clash() {
    let project = Project::with_specs(&["configs/cafe.toml", "configs/caf\u{e9}.toml", "configs/cafe/inner.toml"]);
    project.build(&[]).succeeds().prints("built 3 levels");
}

#[test]
fn levels_stay_out_of_the_folder_of_shared_textures() {
    for folder in ["textures", "Textures"] {
        let spec = format!("configs/{folder}/a.toml");
        let project = Project::with_specs(&[&spec, "configs/act1/textures/b.toml", "configs/textures.toml"]);
        project.build(&["-o", "embedded"]).succeeds();
        project.write("configs/c.toml", "export.textures = 'shared'");
        project.build(&[]).fails(&[&spec, "shared textures", "help:"]);
        assert_eq!(project.levels("out"), ["act1/textures/b", "c", "textures"]);
    }
}

#[test]
fn shared_textures_never_differ_by_letter_case_alone() {
    let project = Project::new();
    for (name, image) in [("a", "one/moss.png"), ("b", "two/Moss.PNG")] {
        project.write(format!("configs/{image}"), png(90));
        project.write(format!("configs/{name}.toml"), textured(image));
    }
    project.build(&["--set", "export.textures=shared"]).succeeds();
    assert_eq!(project.files("out/textures").len(), 1);
    assert_eq!(project.model("out/a.glb")["images"][0]["uri"], project.model("out/b.glb")["images"][0]["uri"]);
}
