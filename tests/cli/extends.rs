//! `extends` and `salt`, and where an error in a merged spec points.

use serde_json::json;

use crate::support::{Project, png, textured};

#[test]
fn a_spec_over_its_bases_is_the_spec_written_out_in_full() {
    let merged = Project::with_crypt("extends = 'bases/_act.toml'\nmap.width = 80\nrooms.materials = ['dirt']");
    merged.write("configs/bases/_act.toml", "extends = '../_base.toml'\nmap.depth = 72\nwalls.height = 4");
    merged.write(
        "configs/_base.toml",
        "map = { width = 50, depth = 50, cell_size = 2 }\nrooms.materials = ['marble', 'brick']\nwalls.thickness = 0.3",
    );
    let full = Project::with_crypt(
        "map = { width = 80, depth = 72, cell_size = 2 }\nrooms.materials = ['dirt']\n\
         walls = { height = 4, thickness = 0.3 }",
    );
    merged.build(&[]).succeeds();
    full.build(&[]).succeeds();
    assert!(merged.files("out") == full.files("out"));
}

#[test]
fn false_removes_an_inherited_table_and_one_room_count_clears_the_other() {
    let cases = [
        ("[walls]\n[corridors]", "walls = false", "[corridors]"),
        ("map.width = 99", "map = false", ""),
        ("materials.planks.tile_size = 3", "materials.planks = false", ""),
        ("pack.count = 3", "pack = false", ""),
        ("split.iterations = 2", "split.rooms = 7", "split.rooms = 7"),
        ("split.rooms = 7", "split.iterations = 2", "split.iterations = 2"),
    ];
    for (base, own, same) in cases {
        let (merged, full) = (Project::with_crypt(format!("extends = '_b.toml'\n{own}")), Project::with_crypt(same));
        merged.write("configs/_b.toml", base);
        merged.build(&[]).succeeds();
        full.build(&[]).succeeds();
        assert!(merged.files("out") == full.files("out"), "{own} over {base}");
    }
}

#[test]
fn a_path_starts_from_the_file_that_names_it_and_may_have_backslashes() {
    let project = Project::new();
    project.write("configs/act1/crypt.toml", r"extends = '..\_shared\base.toml'");
    project.write("configs/_shared/base.toml", textured(r"art\moss.png"));
    project.write("configs/_shared/art/moss.png", png(10));
    project.write("configs/act1/art/moss.png", png(200));
    project.build(&["--set", "export.textures=shared"]).succeeds();
    assert_eq!(project.files("out/textures").into_values().collect::<Vec<_>>(), [png(10)]);
}

#[test]
fn a_base_is_built_only_when_it_is_named() {
    let project = Project::with_crypt("extends = '_base.toml'");
    project.write("configs/_base.toml", "");
    project.build(&[]).succeeds();
    assert_eq!(project.levels("out"), ["crypt"]);
    project.build(&["configs/_base.toml"]).succeeds();
    project.build(&["--prune"]).succeeds();
    assert_eq!(project.levels("out"), ["_base", "crypt"]);
}

#[test]
fn an_error_points_at_the_layer_that_set_the_value() {
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        ("\n\nmap.widht = 3", "", &[], &["configs/_base.toml:3:5", "did you mean `width`?"]),
        ("\nmap.width = -1", "map.depth = 50", &[], &["configs/_base.toml:2:13"]),
        ("\nmap.width = 50", "\nmap.width = -1", &[], &["configs/crypt.toml:3:13"]),
        ("map.width = 50", "map.width = 60", &["--set", "map.width=-1"], &["--set:1:", "map.width = -1"]),
        ("[split]\niterations = 9", "", &[], &["configs/_base.toml:2:14", "don't fit"]),
        ("\u{feff}# é\r\n[map\r\n", "", &[], &["configs/_base.toml:2:", "isn't valid TOML"]),
        ("rooms.materials = [\n'dirt',\n'drit']", "", &[], &["configs/_base.toml:3:1", "did you mean `dirt`?"]),
        ("\nextends = 'gone.toml'", "", &[], &["configs/_base.toml:2:11", "can't read the base `gone.toml`"]),
        ("extends = ['a', 'b']", "", &[], &["configs/_base.toml:1:11", "takes one path"]),
        ("", "", &["--set", "extends=_base.toml"], &["--set", "a flag can't set `extends`"]),
    ];
    for (base, own, flags, phrases) in cases {
        let project = Project::with_crypt(format!("extends = '_base.toml'\n{own}"));
        project.write("configs/_base.toml", base);
        project.build(flags).fails(phrases);
    }
}

#[test]
fn a_fault_in_a_shared_base_is_reported_once() {
    let project = Project::new();
    project.write("configs/_base.toml", "map.width = -1");
    project.write("configs/a.toml", "extends = '_base.toml'");
    project.write("configs/b.toml", "extends = './_base.toml'");
    project.write("configs/act1/c.toml", "extends = '../_base.toml'");
    assert_eq!(project.build(&[]).fails(&["configs/_base.toml:1:13"]).prints("3 specs failed").count("error"), 1);
}

#[test]
fn a_cycle_is_named_and_loses_nothing() {
    let cases = [
        ("extends = 'crypt.toml'", "configs/crypt.toml → configs/_base.toml → configs/crypt.toml"),
        ("extends = '../configs/_base.toml'", "configs/_base.toml → configs/_base.toml"),
    ];
    for (base, circle) in cases {
        let project = Project::with_crypt("extends = '_base.toml'");
        project.write("configs/_base.toml", "");
        project.write("configs/other.toml", "");
        project.build(&[]).succeeds();
        let before = project.files("out");
        project.write("configs/_base.toml", base);
        project.build(&["--prune"]).fails(&["configs/_base.toml:1:11", circle, "help: remove one `extends`"]);
        assert!(project.files("out") == before);
    }
}

#[test]
fn sixteen_bases_are_the_limit() {
    let project = Project::with_crypt("extends = '_1.toml'");
    for number in 1..16 {
        project.write(format!("configs/_{number}.toml"), format!("extends = '_{}.toml'", number + 1));
    }
    project.write("configs/_16.toml", "extras.deep = true");
    project.build(&[]).succeeds();
    assert_eq!(project.sidecar("crypt")["extras"], json!({ "deep": true }));
    project.write("configs/_16.toml", "extends = '_17.toml'");
    project.write("configs/_17.toml", "");
    project.build(&[]).fails(&["configs/_16.toml:1:11", "limit of 16"]);
}

#[test]
fn a_salt_redraws_every_spec_and_each_differently() {
    let project = Project::new();
    for name in ["a", "b"] {
        project.write(format!("configs/{name}.toml"), "extends = '_base.toml'");
    }
    let mut partitions = Vec::new();
    let cases: [(&str, &[&str], &str); 3] =
        [("", &[], ""), ("salt = 'winter'", &[], "+winter"), ("salt = 'winter'", &["--salt", "-7"], "+-7")];
    for (base, flags, ending) in cases {
        project.write("configs/_base.toml", base);
        project.build(flags).succeeds();
        for name in ["a", "b"] {
            let sidecar = project.sidecar(name);
            assert_eq!(sidecar["seed"], format!("{name}{ending}"));
            assert!(!partitions.contains(&sidecar["partition"]));
            partitions.push(sidecar["partition"].clone());
        }
    }
}
