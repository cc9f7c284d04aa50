//! A spec as people really save or type it gives the same bytes as a clean one.

use crate::support::{Project, png, textured};

const CLEAN: &str = "\
seed = 7
[map]
width = 48
cell_size = 2.0
[rooms]
corner_weight = 0.0
materials = [\"brick\"]
[materials.brick]
tile_size = 3.0
";

#[test]
fn the_way_a_spec_is_saved_changes_nothing() {
    let build = |spec: &str| {
        let project = Project::with_crypt(spec);
        project.build(&["--plan"]).succeeds();
        project.files("out")
    };
    let reordered = "materials.brick.tile_size = 3.0\nrooms = { materials = ['brick'], corner_weight = 0.0 }\n\
                     map.cell_size = 2.0\nmap.width = 48\nseed = 7";
    let forms = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace(".0", ""),
        CLEAN.replace("48", "48.0"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(" = ", "\t=\t").replace('\n', "  # 지하 подземелье\n\n"),
        reordered.to_owned(),
    ];
    let expected = build(CLEAN);
    for form in forms {
        assert!(build(&form) == expected, "{form:?}");
    }
}

#[test]
fn text_of_several_lines_is_the_same_after_a_windows_checkout() {
    let build = |line_end: &str| {
        let project = Project::new();
        let base = "seed = '''\n4\n2'''\nroles.boss.extras.taunt = '''c\n\nd'''\n";
        let spec = "extends = '_base.toml'\n[extras]\nnote = \"\"\"a\nb\"\"\"\nescaped = \"a\\r\\nb\"\n";
        project.write("configs/_base.toml", base.replace('\n', line_end));
        project.write("configs/crypt.toml", spec.replace('\n', line_end));
        project.build(&[]).succeeds();
        assert_eq!(project.sidecar("crypt")["extras"], serde_json::json!({ "note": "a\nb", "escaped": "a\r\nb" }));
        project.files("out")
    };
    assert!(build("\r\n") == build("\n"));
}

#[test]
fn a_bom_and_crlf_do_not_move_an_error() {
    for spec in ["nonsense = 1\n", "# 지하\n[map]\n  width = 'wide'\n"] {
        let place = |spec: &str| {
            let run = Project::with_crypt(spec).build(&[]);
            run.fails(&[]).stderr.lines().find(|line| line.contains("-->")).unwrap().to_owned()
        };
        assert_eq!(place(&format!("\u{feff}{}", spec.replace('\n', "\r\n"))), place(spec));
    }
}

#[test]
fn other_scripts_and_spaces_work_in_names_and_paths() {
    let project = Project::new();
    project.write("мои уровни/第 1 幕/art work/طحلب.png", png(3));
    let spec = textured("art work/طحلب.png").replace("['moss']", "['이끼 돌']").replace(".moss", ".'이끼 돌'");
    project.write("мои уровни/第 1 幕/Große Gruft.toml", format!("extras.'音楽' = 'ドローン'\n{spec}"));
    project.build(&["мои уровни", "--out", "game assets/уровни"]).succeeds();
    let sidecar = project.json("game assets/уровни/第 1 幕/Große Gruft.meta.json");
    assert_eq!([&sidecar["name"], &sidecar["seed"]], ["Große Gruft"; 2]);
    assert_eq!(sidecar["rooms"][0]["material"], "이끼 돌");
    assert_eq!(sidecar["extras"]["音楽"], "ドローン");
}

/// macOS may hand back a name with its accents apart, where the others keep it as it was typed.
#[test]
fn the_encoding_of_accents_in_a_file_name_does_not_change_the_rooms() {
    let rooms = |name: &str| {
        let project = Project::with_specs(&[&format!("configs/{name}.toml")]);
        project.build(&[]).succeeds();
        project.json(&format!("out/{}.meta.json", project.levels("out")[0]))["rooms"].clone()
    };
    assert_eq!(rooms("caf\u{e9}"), rooms("cafe\u{301}"));
}
