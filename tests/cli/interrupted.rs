//! A build that is killed, that fills the disk, or that meets another.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    process::Stdio,
};

use crate::support::{Project, Run, Running, wait_until};

type Files = BTreeMap<String, Vec<u8>>;

/// An output folder, and specs that have since changed so as to replace files, add some and leave some stale.
struct Update {
    project: Project,
    old: Files,
    new: Files,
}

impl Update {
    /// With an engine's file in the folder.
    fn new(count: usize) -> Self {
        let project = Project::with_specs(&["configs/old/gone.toml"]);
        let common = format!("split.rooms = 8\nexport.textures = 'shared'\npack.count = {count}");
        project.write("configs/a.toml", format!("{common}\nrooms.materials = ['dirt']"));
        for out in ["out", "new"] {
            project.write(format!("{out}/a_001.glb.import"), "an engine's");
        }
        project.build(&[]).succeeds();
        project.remove("configs/old/gone.toml");
        project.write("configs/a.toml", format!("{common}\nrooms.materials = ['brick']\nexport.plan = true"));
        project.write("configs/act2/added.toml", "");
        project.build(&["-o", "new"]).succeeds();
        Self { old: project.files("out"), new: project.files("new"), project }
    }

    fn start_over(&self) {
        fs::remove_dir_all(self.project.path("out")).unwrap();
        for (path, bytes) in &self.old {
            self.project.write(format!("out/{path}"), bytes);
        }
    }

    /// Asserts that every file is whole and that only stale ones are missing. True if old and new are mixed.
    #[track_caller]
    fn is_half_done(&self) -> bool {
        let mut found = self.project.files("out");
        found.retain(|path, _| !path.starts_with(".undercroft/"));
        assert!(self.project.json("out/manifest.json")["levels"].is_array());
        for (path, bytes) in found.iter().filter(|(path, _)| *path != "manifest.json") {
            assert!([&self.old, &self.new].iter().any(|files| files.get(path) == Some(bytes)), "{path} is torn");
        }
        for path in self.old.keys().filter(|path| self.new.contains_key(*path)) {
            assert!(found.contains_key(path), "{path} is lost");
        }
        found != self.old && found != self.new
    }

    /// The next build leaves what a build into an empty folder would, even with other values than the one cut short.
    #[track_caller]
    fn is_repaired(&self, with_plans: bool) {
        self.project.build(&["--prune", "--set", &format!("export.plan={with_plans}")]).succeeds();
        let mut found = self.project.files("out");
        let mut expected = self.new.clone();
        for files in [&mut found, &mut expected] {
            files.retain(|path, _| !(path == "manifest.json" || with_plans && path == "act2/added.svg"));
        }
        expected.retain(|path, _| with_plans || !path.ends_with(".svg"));
        assert_eq!(found.keys().collect::<Vec<_>>(), expected.keys().collect::<Vec<_>>());
        assert!(found == expected && !self.project.path("out/.undercroft").exists());
        self.project.build(&["--check", "--set", &format!("export.plan={with_plans}")]).succeeds();
    }
}

#[test]
fn after_a_kill_every_file_is_whole_and_the_next_build_repairs_the_set() {
    let update = Update::new(100);
    let signs = ["out/.undercroft", "out/.undercroft/staged", "out/.undercroft/manifest.next", "out/a_001.svg"];
    let mut half_done = 0;
    // A busy machine may let a build end before its kill, so this goes on until kills have hit between two renames.
    for (round, sign) in signs.into_iter().chain(["out/a_020.svg"; 50]).enumerate() {
        update.start_over();
        let mut build = Running::start(update.project.command(&["build", "--prune"]).stdout(Stdio::null()));
        wait_until(|| update.project.path(sign).exists() || build.has_ended());
        drop(build);
        half_done += usize::from(update.is_half_done());
        update.is_repaired(round % 2 == 0);
        if round >= signs.len() && half_done >= 2 {
            return;
        }
    }
    panic!("only {half_done} kills hit between two renames");
}

#[test]
fn a_second_build_is_refused_while_the_first_runs_and_not_after_it_is_killed() {
    let project = Project::with_crypt("");
    project.write("configs/long.toml", "pack.count = 100000\nexport.textures = 'shared'");
    let first = Running::start(&mut project.command(&["build", "configs/long.toml", "--jobs", "1"]));
    wait_until(|| project.path("out/.undercroft/staged").exists());
    project.build(&["configs/crypt.toml"]).fails(&["another build is writing to `out`", "wait for it"]);
    assert_eq!(project.build(&["configs/crypt.toml", "--check"]).drift().len(), 3);
    assert!(project.path("out/.undercroft/staged").exists());
    drop(first);
    assert_eq!(project.read("out/.undercroft/.gitignore"), b"*\n");
    project.build(&["configs/crypt.toml"]).succeeds();
    assert!(project.files("out").keys().eq(["crypt.glb", "crypt.meta.json", "manifest.json"]));
}

#[test]
fn builds_that_race_never_mix_their_files_or_lose_an_entry() {
    let project = Project::new();
    let build_until_let_in = |name: usize| {
        project.write(format!("configs/{name}.toml"), "pack.count = 3");
        wait_until(|| {
            let run = project.build(&[&format!("configs/{name}.toml"), "--prune"]);
            run.code == Some(0) || run.fails(&["another build is writing"]).code.is_none()
        });
    };
    std::thread::scope(|scope| (0..8).for_each(|name| drop(scope.spawn(move || build_until_let_in(name)))));
    project.build(&["--check"]).succeeds().prints("checked 24 levels");
    assert!(!project.path("out/.undercroft/staged").exists());
}

#[test]
fn a_watch_waits_its_turn() {
    let project = Project::with_crypt("");
    project.write("out/.undercroft/lock", "");
    let lock = File::open(project.path("out/.undercroft/lock")).unwrap();
    lock.lock().unwrap();
    let _watch = Running::start(&mut project.command(&["build", "--watch", "--quiet"]));
    project.build(&[]).fails(&["another build"]);
    assert!(project.levels("out").is_empty());
    lock.unlock().unwrap();
    wait_until(|| project.path("out/manifest.json").exists());
}

/// strace makes the chosen system call fail, or kills the build there. With one job, it counts in one thread.
#[cfg(target_os = "linux")]
fn at_every_call(calls: &[&str], fault: &str, judge: impl Fn(&Update, &Run, &str)) {
    let update = Update::new(2);
    let mut hits = 0;
    for call in calls {
        for nth in 1.. {
            update.start_over();
            let inject = format!("--inject=?{call}:{fault}:when={nth}");
            let arguments =
                ["--output=trace", &inject, crate::support::BINARY, "build", "--prune", "--jobs=1", "--quiet"];
            let run = Run::of(&mut update.project.command_of("strace".as_ref(), &arguments));
            let trace = String::from_utf8(update.project.read("trace")).unwrap();
            let Some(line) = trace.lines().find(|line| line.contains("(INJECTED)") || line.contains("by SIGKILL"))
            else {
                run.succeeds();
                break;
            };
            update.is_half_done();
            judge(&update, &run, line);
            update.is_repaired(nth % 2 == 0);
            hits += 1;
        }
    }
    assert!(hits > 2 * update.new.len(), "strace hit only {hits} calls");
}

#[cfg(target_os = "linux")]
const GROWING: [&str; 7] = ["mkdir", "mkdirat", "write", "linkat", "rename", "renameat", "renameat2"];

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace: `.ci/run faults` runs it"]
fn a_kill_before_any_call_that_changes_the_disk_is_repaired() {
    let calls = [&GROWING[..], &["flock", "unlink", "unlinkat", "rmdir"]].concat();
    at_every_call(&calls, "signal=KILL", |_, run, _| assert_eq!(run.code, None));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace: `.ci/run faults` runs it"]
fn a_disk_that_is_full_at_any_call_leaves_each_spec_all_old_or_all_new() {
    at_every_call(&GROWING, "error=ENOSPC", |update, run, call| {
        // In place of a hard link, a copy will do. And a folder that is there needn't be made, nor the .gitignore.
        if !(call.starts_with("linkat")
            || call.contains(r#""*\n""#)
            || call.starts_with("mkdir") && run.code == Some(0))
        {
            run.fails(&["can't write `out", "No space left", "free some space"]);
        }
        let of_a =
            |files: &Files| files.clone().into_iter().filter(|(path, _)| path.starts_with("a_")).collect::<Files>();
        assert!([of_a(&update.old), of_a(&update.new)].contains(&of_a(&update.project.files("out"))), "{call}");
    });
}
