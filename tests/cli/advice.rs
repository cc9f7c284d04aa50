//! Advised commands and keys, each followed to the letter.

use crate::support::Project;

/// The command that a message advises.
pub fn command_in(message: &str) -> &str {
    let mut quoted = message.split('`').skip(1).step_by(2);
    quoted.find(|text| text.starts_with("undercroft ")).unwrap_or_else(|| panic!("no command in\n{message}"))
}

#[cfg(unix)]
mod commands {
    use std::path::Path;

    use super::command_in;
    use crate::support::{BINARY, Project, Run};

    fn paste(project: &Project, command: &str) -> Run {
        let script = format!("undercroft() {{ \"$0\" \"$@\"; }}; {command}");
        Run::of(&mut project.command_of(Path::new("sh"), &["-c", &script, BINARY]))
    }

    #[test]
    fn the_command_that_check_advises_ends_the_drift() {
        let cases: &[&[&str]] = &[
            &[],
            &["levels", "--out", "lv", "--engine", "godot"],
            &["levels/Bob's act", "--root", "levels", "-o", "my $HOME/*", "--format=gltf", "--plan"],
            &["--out=-out", "--seed=-a b", "--set", "seed=2", "--salt", "-5", "--set", "rooms.materials=['marble']"],
            &["--set", "extras.note=\"a; b\" # 지하 & ~", "--jobs", "1", "--", "-odd"],
        ];
        for arguments in cases {
            for format in ["human", "github"] {
                let project = Project::with_specs(&["configs/a.toml", "levels/Bob's act/b.toml", "-odd/c.toml"]);
                let check = || project.build(&[&["--check", "--message-format", format], *arguments].concat());
                let run = check();
                assert_eq!(run.code, Some(1), "{run:?}");
                paste(&project, command_in(&(run.stdout + &run.stderr))).succeeds();
                check().succeeds();
            }
        }
    }

    #[test]
    fn the_command_that_a_stale_file_advises_deletes_only_that() {
        let project = Project::with_specs(&["my levels/a.toml", "my levels/gone.toml"]);
        let arguments = ["my levels", "--out", "lv", "--plan"];
        project.build(&arguments).succeeds();
        project.remove("my levels/gone.toml");
        let run = project.build(&[&arguments[..], &["--dry-run"]].concat());
        let command = command_in(&run.warns(&["3 stale files"]).stderr);
        assert_eq!(command, "undercroft build 'my levels' --out lv --plan --prune");
        paste(&project, command).succeeds().prints("0 files written, 3 unchanged, 3 pruned");
    }

    #[test]
    fn an_advised_root_can_be_pasted() {
        let project = Project::with_specs(&["my levels/act1/a.toml", "my levels/act2/b.toml"]);
        project.build(&["my levels"]).succeeds();
        project.build(&["my levels/act1"]).fails(&["add `--root 'my levels'`", "`--root 'my levels/act1'`"]);
        paste(&project, "undercroft build 'my levels/act1' --root 'my levels'").succeeds().prints("2 unchanged");
    }
}

/// Checks the advice for `typed`, and builds the spec that following it gives.
#[track_caller]
fn follow(typed: &str, advice: &[&str], followed: &str) -> Project {
    let common = "corridors = {}\nrooms.materials = 'dirt'\n";
    let project = Project::with_crypt(format!("{common}{typed}"));
    project.build(&[]).fails(&["unknown key"]).fails(advice);
    project.write("configs/crypt.toml", format!("{common}{followed}"));
    project.build(&[]).succeeds();
    project
}

fn has_material(project: &Project, material: &str) -> bool {
    let model = project.model("out/crypt.glb");
    model["materials"].as_array().unwrap().iter().any(|entry| entry["name"].as_str().unwrap().contains(material))
}

#[test]
fn walls_in_a_role_are_told_what_a_role_can_have_and_where_walls_are_set() {
    let typed = "roles.boss.walls = ['marble']";
    let styled = ["write `style = \"boss\"` under [roles.boss], and its looks under [styles.boss]"];
    let followed = "[walls]\n[roles.boss]\nstyle = 'boss'\n[styles.boss]\nwalls.materials = ['marble']";
    assert!(has_material(&follow(typed, &styled, followed), "marble"));

    let walls = ["for the whole level, write `materials = [\"marble\"]` under [walls]"];
    assert!(has_material(&follow(typed, &walls, "[roles.boss]\n[walls]\nmaterials = ['marble']"), "marble"));
    let ceilings = ["write `materials = \"marble\"` under [ceilings]"];
    let followed = "[walls]\n[ceilings]\nmaterials = 'marble'";
    assert!(has_material(&follow("[walls]\nceilings = 'marble'", &ceilings, followed), "marble"));
}

#[test]
fn old_line_ends_and_a_markdown_fence_are_named() {
    let clean = "# A crypt\nseed = 1\nmap.width = 48\n";
    Project::with_crypt(clean.replace('\n', "\r")).build(&[]).fails(&["save the file with LF or CRLF"]);
    Project::with_crypt(format!("```toml\n{clean}```\n")).build(&[]).fails(&["remove the ``` lines"]);
    Project::with_crypt(clean).build(&[]).succeeds();
}

#[test]
fn a_prop_in_a_role_is_told_to_name_the_role() {
    let advice = ["write [props.NAME] with `roles = [\"boss\"]`"];
    let project = follow("[roles.boss.props.throne]", &advice, "[roles.boss]\n[props.throne]\nroles = ['boss']");
    assert_eq!(project.sidecar("crypt")["props"].as_array().unwrap().len(), 1);
}

#[test]
fn a_key_in_the_wrong_table_is_sent_only_where_its_value_will_do() {
    let cases = [
        ("[map]\nseed = 3", "`seed` belongs at the top of the file", "seed = 3\n[map]"),
        ("locks = 1", "`locks` belongs under [progression]\n", "[progression]\nlocks = 1"),
        ("locks = 'one'", "under [progression], and there use a whole number", "[progression]\nlocks = 1"),
        ("count = [1, 2]", "under [props.NAME] or under [roles.NAME]\n", "[props.a]\ncount = [1, 2]"),
        ("[props.lamp]\ncolor = '#f00'", "belongs under [props.lamp.light]\n", "[props.lamp.light]\ncolor = '#f00'"),
        ("[props.lamp]\nrange = 3", "belongs under [props.lamp.light]\n", "[props.lamp.light]\nrange = 3"),
        ("[map]\nnavmesh = true", "write [navmesh] with its keys below", "[navmesh]"),
        ("dead_ends = 9", "write [require.dead_ends] with its keys below", "[require.dead_ends]\nmax = 9"),
        ("[roles.boss]\nthickness = 0.1", "whole level, `thickness` belongs under [walls]", "[walls]\nthickness = 0.1"),
    ];
    for (typed, advice, followed) in cases {
        follow(typed, &[advice], followed);
    }
}
