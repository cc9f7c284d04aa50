//! `--message-format json` and `github`.

use serde_json::{Value, json};

use crate::support::{Project, Run};

/// Without the time and the rendered text.
#[track_caller]
fn messages(run: &Run) -> Vec<Value> {
    assert_eq!(run.stderr, "");
    let parse = |line| {
        let mut message: Value = serde_json::from_str(line).unwrap();
        message.as_object_mut().unwrap().retain(|key, _| key != "seconds" && key != "rendered");
        message
    };
    run.stdout.lines().map(parse).collect()
}

#[test]
fn json_gives_an_object_a_line_for_diagnostics_drift_and_the_summary() {
    let project = Project::with_specs(&["configs/a.toml"]);
    project.build(&[]).succeeds();
    project.remove("out/a.glb");
    project.write("configs/지하.toml", "\nextras = { 'é' = 1 }\nmap.widht = 3");
    let run = project.build(&["--check", "--message-format", "json", "--color", "always"]);
    assert_eq!(run.code, Some(2));
    assert_eq!(
        messages(&run),
        [
            json!({ "type": "diagnostic", "severity": "error", "message": "unknown key `map.widht`", "label": null, "notes": [],
                    "help": "did you mean `width`?", "file": "configs/지하.toml", "line": 3, "column": 5, "flag": null }),
            json!({ "type": "drift", "state": "missing", "file": "out/a.glb" }),
            json!({ "type": "summary", "mode": "check", "out": "out", "levels": 1, "retried": 0, "written": 1, "unchanged": 1,
                    "stale": 0, "pruned": 0, "failed": 1 }),
        ]
    );
    let first: Value = serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap();
    assert_eq!(first["rendered"], project.build(&[]).stderr.trim_end());
}

#[test]
fn json_names_a_flag_in_place_of_a_file() {
    let project = Project::with_crypt("");
    let error = &messages(&project.build(&["--message-format=json", "--set", "map.width=0"]))[0];
    assert_eq!([&error["flag"], &error["file"], &error["line"]], [&json!("--set"), &Value::Null, &Value::Null]);
    assert_eq!(messages(&project.build(&["--message-format=json", "--set", "nonsense"]))[0]["severity"], "error");
}

#[test]
fn github_gets_one_annotation_for_each_problem_whatever_the_spec_holds() {
    let project = Project::with_specs(&["configs/a.toml"]);
    project.write("configs/twin.toml", "seed = 'a'");
    project.write("configs/50%, b.toml", "\n\"x\\n::notice::hello\\r%0A\" = 1");
    let run = project.build(&["--message-format", "github"]);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.code, lines.len(), run.stderr.as_str()), (Some(2), 3, ""), "{}", run.stdout);
    assert!(
        lines[0].starts_with("::error file=configs/50%25%2C b.toml,line=2,col=1,title=unknown key"),
        "{}",
        lines[0]
    );
    let (title, text) = lines[0][2..].split_once("::").unwrap();
    assert!(title.contains("%3A%3Anotice%3A%3Ahello") && text.starts_with("error: ") && text.contains("%250A"));
    assert!(lines[1].starts_with("::warning file=configs/twin.toml,title="), "{}", lines[1]);
    assert!(lines[2].starts_with("built 2 levels"));
}

#[test]
fn github_gets_paths_from_the_top_of_the_repository() {
    let project = Project::with_specs(&["game/configs/a.toml"]);
    project.write("game/configs/b.toml", "extends = '../../base.toml'");
    project.write("base.toml", "nonsense = 1");
    let mut command = project.command(&["build", "--check", "--message-format", "github"]);
    let run = Run::of(command.current_dir(project.path("game")).env("GITHUB_WORKSPACE", project.path(".")));
    run.prints("::error file=base.toml,line=1,col=1,").prints("::error file=game/out/a.glb::out/a.glb is missing");
}
