//! The Windows build, under Wine. The tests themselves run on Linux, so they see each name as the disk spells it.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::support::{Project, Run, Running, wait_until};

/// One of the programs that `.ci/windows` builds.
fn program(project: &Project, name: &str, arguments: &[&str]) -> Command {
    let variable = |name| env::var(name).expect("run these tests with `.ci/run windows`");
    let program = format!("{}/{name}.exe", variable("UNDERCROFT_WINDOWS"));
    project.command_of(Path::new(&variable("WINE")), &[&[program.as_str()], arguments].concat())
}

fn build(project: &Project, arguments: &[&str]) -> Run {
    Run::of(program(project, "undercroft", &["build"]).args(arguments))
}

/// What a program that has a file open lets others do with it.
#[derive(Clone, Copy, Debug)]
enum Sharing {
    Nothing = 0,
    Reading = 1,
    ReadingAndWriting = 3,
}

/// A file that another program has open, until this is dropped.
struct Held(Running);

impl Held {
    fn new(project: &Project, path: &str, sharing: Sharing) -> Self {
        let mut command = program(project, "hold", &[path, &(sharing as u8).to_string()]);
        let mut holder = Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut answer = String::new();
        BufReader::new(holder.0.stdout.take().unwrap()).read_line(&mut answer).unwrap();
        assert_eq!(answer.trim(), "held");
        Self(holder)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        // This closes its stdin first.
        let _ = self.0.0.wait();
    }
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn it_writes_the_same_bytes_as_linux_and_leaves_nothing_else() {
    let project = Project::new();
    project.copy_from_repository("configs", "configs");
    project.write("configs/지하 1/Große Gruft.toml", "extras.note = '''a\r\nb'''\r\nexport.format = 'gltf'\r\n");
    // As they are, then with other seeds and lengths that no float holds exactly.
    let for_engine = |engine| vec!["--engine", engine, "--salt", engine, "--plan", "--set", "map.cell_size=1.1"];
    for flags in [Vec::new()].into_iter().chain(["generic", "godot", "unity", "blender"].map(for_engine)) {
        let on_linux = project.build(&[&flags[..], &["--out", "linux", "--prune"]].concat());
        let on_windows = build(&project, &[&flags[..], &["--out", "windows", "--prune"]].concat());
        assert_eq!((on_windows.code, &on_windows.stderr), (Some(0), &on_linux.stderr));
        let (expected, found) = (project.files("linux"), project.files("windows"));
        assert!(expected.len() > 20 && found.keys().eq(expected.keys()), "{:?}", found.keys());
        for (path, bytes) in &expected {
            assert!(found[path] == *bytes, "{path} with {flags:?}");
        }
        assert!(!project.path("windows/.undercroft").exists());
    }
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn a_file_that_stays_open_fails_its_spec_and_is_harmed_by_no_later_build() {
    for sharing in [Sharing::ReadingAndWriting, Sharing::Reading, Sharing::Nothing] {
        let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
        build(&project, &[]).succeeds();
        let before = project.files("out");
        let held = Held::new(&project, "out/a.glb", sharing);
        build(&project, &["configs/a.toml", "--seed", "2", "-j1"]).fails(&["`out/a.glb`", "close the program"]);
        build(&project, &["configs/b.toml", "--seed", "3", "-j1"]).succeeds();
        for path in ["a.glb", "a.meta.json"] {
            assert!(project.read(&format!("out/{path}")) == before[path], "{path}, sharing {sharing:?}");
        }
        assert_eq!(project.sidecar("b")["seed"], "3");

        drop(held);
        build(&project, &["configs/a.toml", "--seed", "2"]).succeeds();
        project.build(&["configs/a.toml", "--seed", "2", "--check"]).succeeds();
        assert!(!project.path("out/.undercroft").exists());
    }
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn a_file_that_is_open_for_a_moment_is_waited_for() {
    let cases = [
        ("out/crypt.glb", Sharing::ReadingAndWriting, "manifest.next"),
        ("out/crypt.glb", Sharing::Reading, "manifest.next"),
        ("out/crypt.glb", Sharing::Nothing, "manifest.next"),
        ("out/manifest.json", Sharing::Reading, "manifest.next"),
        ("out/manifest.json", Sharing::Nothing, "lock"),
    ];
    // `sign` is what the build makes just before it needs the file.
    for (path, sharing, sign) in cases {
        let is_waited_for = || {
            let project = Project::with_crypt("");
            project.build(&[]).succeeds();
            let held = Held::new(&project, path, sharing);
            let mut build = Running::start(&mut program(&project, "undercroft", &["build", "-q", "--seed", "2"]));
            wait_until(|| project.path("out/.undercroft").join(sign).exists() || build.has_ended());
            thread::sleep(Duration::from_millis(300));
            drop(held);
            build.0.wait().unwrap().success() && project.build(&["--seed", "2", "--check"]).code == Some(0)
        };
        // On a busy machine, the test itself may let go too late.
        assert!((0..5).any(|_| is_waited_for()), "{path}, sharing {sharing:?}");
    }
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn a_rename_that_changes_only_letter_case_reaches_the_disk() {
    let renames = [("act1", "Act1"), ("act1/deep", "act1/DEEP"), ("act1/crypt.toml", "act1/Crypt.toml")];
    for (from, to) in renames {
        let project = Project::with_specs(&["configs/act1/deep/tomb.toml"]);
        project.write("configs/act1/crypt.toml", "seed = 1");
        build(&project, &[]).succeeds();
        project.write("out/act1/deep/tomb.glb.import", "an engine's");
        fs::rename(project.path("configs").join(from), project.path("configs").join(to)).unwrap();
        build(&project, &["--prune"]).succeeds();

        project.build(&["--out", "fresh"]).succeeds();
        let mut found = project.files("out");
        let tomb = project.listed("levels", "model").into_iter().find(|model| model.contains("tomb")).unwrap();
        assert!(found.remove(&format!("{tomb}.import")).is_some(), "{to}: {:?}", found.keys());
        assert!(found == project.files("fresh"), "{to}: {:?}", found.keys());
    }
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn check_finds_an_output_in_the_wrong_case_and_a_build_mends_it() {
    let project = Project::with_specs(&["configs/Act1/crypt.toml"]);
    project.build(&[]).succeeds();
    fs::rename(project.path("out/Act1"), project.path("out/act1")).unwrap();
    assert_eq!(build(&project, &["--check"]).drift(), ["different out/Act1"]);
    build(&project, &["--dry-run"]).succeeds();
    assert_eq!(project.levels("out"), ["act1/crypt"]);
    build(&project, &[]).succeeds();
    project.build(&["--check"]).succeeds();
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn a_path_typed_in_another_case_makes_the_same_level() {
    let project = Project::with_specs(&["configs/act1/crypt.toml"]);
    build(&project, &[r"Configs\ACT1\Crypt.toml"]).succeeds();
    project.build(&["--check"]).succeeds();
}

#[test]
#[ignore = "needs Wine: `.ci/run windows` runs it"]
fn an_advised_command_can_be_pasted_into_cmd() {
    let project = Project::with_specs(&["my levels/crypt.toml"]);
    let flags = ["my levels", "--seed", r"a & b\", "--set", r#"rooms.materials=["marble"]"#, "--check"];
    let advice = build(&project, &flags).stderr;
    let arguments = crate::advice::command_in(&advice).strip_prefix("undercroft").unwrap();
    project.write("advised.bat", format!("@%1{arguments}\r\n"));
    let mut cmd = project.command_of(Path::new(&env::var("WINE").unwrap()), &["cmd", "/c", "advised.bat"]);
    Run::of(cmd.arg(format!("Z:{}/undercroft.exe", env::var("UNDERCROFT_WINDOWS").unwrap()).replace('/', r"\")))
        .succeeds();
    project.build(&flags).succeeds();
}
