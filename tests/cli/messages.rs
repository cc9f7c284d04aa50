//! What is printed where: help, the summary, `--quiet`, `--color` and closed streams.

use crate::support::{Project, Run};

#[test]
fn help_explains_every_flag() {
    let project = Project::new();
    let help = project.build(&["--help"]);
    help.succeeds().prints("Examples:").prints("[default: configs]");
    let flags = "--out --root --set --seed --salt --format --engine --plan --dry-run --check --prune --watch --jobs \
                 --quiet --color --message-format";
    for flag in flags.split(' ') {
        help.prints(flag);
    }
    project.run(&["--version"]).succeeds().prints(env!("CARGO_PKG_VERSION"));
    let bare = project.run(&[]);
    assert!(bare.code == Some(2) && bare.stderr.contains("build"), "{bare:?}");
}

#[test]
fn one_line_sums_up_a_run() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    let run = project.build(&[]);
    run.succeeds().prints("built 2 levels in out: 4 files written, 0 unchanged, 0 stale, 0 specs failed (");
    assert_eq!(run.stdout.lines().count(), 1);

    project.write("configs/c.toml", "");
    project.write("configs/d.toml", "nonsense = 1");
    project
        .build(&[])
        .fails(&[])
        .prints("built 3 levels in out: 2 files written, 4 unchanged, 0 stale, 1 spec failed (");
}

#[test]
fn quiet_prints_only_errors_and_warnings() {
    let project = Project::with_specs(&["configs/a.toml"]);
    assert_eq!(project.build(&["--quiet"]).succeeds().stdout, "");
    assert_eq!(project.levels("out"), ["a"]);
    project.write("configs/twin.toml", "seed = 'a'");
    assert_eq!(project.run(&["-q", "build"]).warns(&["twin.toml"]).stdout, "");
    project.write("configs/bad.toml", "nonsense = 1");
    assert_eq!(project.build(&["-q"]).fails(&["bad.toml"]).stdout, "");
}

#[test]
fn color_follows_the_flag_then_the_environment() {
    let project = Project::with_crypt("nonsense = 1");
    let cases = [
        ("auto", None, false),
        ("auto", Some("CLICOLOR_FORCE"), true),
        ("always", None, true),
        ("always", Some("NO_COLOR"), true),
        ("never", Some("CLICOLOR_FORCE"), false),
    ];
    for (when, variable, colored) in cases {
        let run = Run::of(project.command(&["build", "--color", when]).envs(variable.map(|name| (name, "1"))));
        assert_eq!((run.code, run.stderr.contains("\x1b[")), (Some(2), colored), "{when} {variable:?}");
    }
}

#[test]
fn closed_streams_change_neither_the_files_nor_the_exit_code() {
    let closed = || std::io::pipe().unwrap().1;
    let project = Project::with_specs(&["configs/a.toml"]);
    Run::of(project.command(&["build"]).stdout(closed())).succeeds();
    Run::of(project.command(&["build", "--help"]).stdout(closed())).succeeds();
    project.write("configs/b.toml", "");
    project.write("configs/bad.toml", "nonsense = 1");
    assert_eq!(Run::of(project.command(&["build"]).stdout(closed()).stderr(closed())).code, Some(2));
    assert_eq!(project.levels("out"), ["a", "b"]);
}
