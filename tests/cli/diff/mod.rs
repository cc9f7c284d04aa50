//! `diff`: the folder `old` beside `configs`.

mod documents;
mod kinds;

use serde_json::{Value, json};

use crate::support::{Project, Run};

/// Each with its path under both folders, its old text and its new. An absent one is on the other side only.
fn project(specs: &[(&str, Option<&str>, Option<&str>)]) -> Project {
    let project = Project::new();
    for (path, old, new) in specs {
        old.iter().for_each(|text| project.write(format!("old/{path}"), text));
        new.iter().for_each(|text| project.write(format!("configs/{path}"), text));
    }
    project
}

fn diff(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["diff", "old"], arguments].concat())
}

fn messages(run: &Run, of_type: &str) -> Vec<Value> {
    let all = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|message| message["type"] == of_type).collect()
}

#[test]
fn each_level_that_differs_gets_a_line_and_nothing_is_written() {
    let project = project(&[
        ("act 1/grown.toml", Some("split.rooms = 4"), Some("split.rooms = 5")),
        ("gone.toml", Some(""), None),
        ("longer.toml", Some("pack.count = 2"), Some("pack.count = 3")),
        ("packed.toml", Some(""), Some("pack.count = 1")),
        ("same.toml", Some(""), Some("")),
    ]);
    let before = project.files("");
    let run = diff(&project, &[]);
    assert_eq!((run.code, &run.stderr[..]), (Some(1), ""));
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("changed act 1/grown: layout (rooms 4 → 5, floor_area "), "{}", lines[0]);
    let tally = "1 level changed (layout 1), 2 added, 2 removed, 3 unchanged, 0 specs failed";
    assert_eq!(lines[1..], ["removed gone", "added   longer_003", "removed packed", "added   packed_001", tally]);
    assert!(project.files("") == before);

    let run = diff(&project, &["--message-format", "json"]);
    let changes = messages(&run, "change");
    assert_eq!(changes[0]["metrics"][0], json!({ "name": "rooms", "old": 4.0, "new": 5.0 }));
    assert_eq!(changes[1], json!({ "type": "change", "level": "gone", "kinds": ["removed"], "metrics": [] }));
    assert_eq!(messages(&run, "diff")[0]["unchanged"], 3);
}

#[test]
fn overrides_apply_to_both_sides() {
    let project = project(&[("a.toml", Some("seed = 1"), Some("seed = 2"))]);
    assert_eq!(diff(&project, &[]).code, Some(1));
    diff(&project, &["--seed", "3"]).succeeds().prints("0 levels changed, 0 added, 0 removed, 1 unchanged");
    assert_eq!(diff(&project, &["--seed", "3", "--quiet"]).succeeds().stdout, "");
}

#[test]
fn a_folder_inside_configs_and_single_specs_are_paired_by_their_own_names() {
    let project = project(&[("a.toml", Some("seed = 1"), None), ("act1/a.toml", None, Some("seed = 1"))]);
    diff(&project, &["configs/act1"]).succeeds().prints("1 unchanged");
    project.run(&["diff", "old/a.toml", "configs/act1/a.toml"]).succeeds().prints("1 unchanged");
}

#[test]
fn a_spec_that_fails_is_reported_as_that_and_the_others_are_compared() {
    let late = "pack.count = 200\npack.level.70.require.dead_ends.min = 90\npack.level.70.attempts = 1\n[corridors]";
    let project = project(&[
        ("broken.toml", Some(""), Some("split.roms = 4")),
        ("late.toml", Some("pack.count = 200\n[corridors]"), Some(late)),
        ("mended.toml", Some("map.width = 3"), Some("")),
        ("never.toml", Some("[split"), Some("[split")),
        ("other.toml", Some("seed = 1"), Some("seed = 2")),
    ]);
    let run = diff(&project, &["--jobs", "1"]);
    run.fails(&["configs/broken.toml:1:7", "old/mended.toml", "configs/late.toml:2", "old/never.toml"]);
    for line in
        ["broken.toml, on the new side", "late.toml, on the new", "mended.toml, on the old", "never.toml, on both"]
    {
        run.prints(&format!("failed  {line}"));
    }
    run.prints("changed other: layout").prints("0 added, 0 removed").prints("4 specs failed");
    let threaded = diff(&project, &["--jobs", "16"]);
    assert_eq!((threaded.stdout, threaded.stderr), (run.stdout, run.stderr));
}

#[test]
fn a_folder_that_is_missing_or_empty_is_an_error_and_no_list_of_added_levels() {
    let project = project(&[("a.toml", None, Some(""))]);
    assert_eq!(diff(&project, &[]).fails(&["`old` does not exist"]).stdout, "");
    project.write("old/notes.txt", "");
    assert_eq!(diff(&project, &[]).fails(&["no spec in `old`"]).stdout, "");
}
