//! `--watch`: what starts a build, and what doesn't.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::support::{ENDLESS, PATIENCE, Project, Running, png, textured, wait_until};

struct Watch {
    _running: Running,
    summaries: Receiver<Value>,
}

impl Watch {
    fn start(project: &Project, flags: &[&str]) -> Self {
        let arguments = [&["build", "--watch", "--message-format=json"], flags].concat();
        let mut running = Running::start(project.command(&arguments).stdout(Stdio::piped()));
        let lines = BufReader::new(running.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let messages = lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        let (sender, summaries) = mpsc::channel();
        thread::spawn(move || messages.filter(|message| message["type"] == "summary").try_for_each(|m| sender.send(m)));
        Self { _running: running, summaries }
    }

    /// Waits for a build whose summary has `count` under `key`.
    #[track_caller]
    fn sees(&self, key: &str, count: usize) {
        while self.summaries.recv_timeout(PATIENCE).expect("no such build came")[key] != count {}
    }

    /// How many builds come before all goes quiet, or 5 if it doesn't.
    fn builds(&self) -> usize {
        (0..5).take_while(|_| self.summaries.recv_timeout(Duration::from_millis(600)).is_ok()).count()
    }
}

#[test]
fn a_change_to_a_spec_its_base_or_its_texture_builds_again() {
    let project = Project::with_crypt("extends = '../shared/base.toml'");
    project.write("shared/base.toml", textured("../art/moss.png"));
    project.write("art/moss.png", png(1));
    let watch = Watch::start(&project, &[]);
    watch.sees("written", 2);
    project.write("art/moss.png", png(2));
    watch.sees("written", 1);
    project.write("shared/base.toml", "seed = 'base'");
    watch.sees("written", 2);
    assert_eq!(project.sidecar("crypt")["seed"], "base");
    // As editors save, and twice, as that takes the watched file away.
    for seed in ["first", "second"] {
        project.write("configs/.crypt.swp", format!("seed = '{seed}'"));
        fs::rename(project.path("configs/.crypt.swp"), project.path("configs/crypt.toml")).unwrap();
        watch.sees("written", 2);
        assert_eq!(project.sidecar("crypt")["seed"], seed);
    }
}

#[test]
fn a_change_to_a_props_model_builds_again() {
    let example = |name| fs::read(format!("{}/configs/models/{name}.glb", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let project = Project::with_crypt("props.thing.model = '../kit/thing.glb'");
    project.write("kit/thing.glb", example("barrel"));
    let watch = Watch::start(&project, &[]);
    watch.sees("written", 2);
    project.write("kit/thing.glb", example("chest"));
    watch.sees("written", 2);
    assert!(project.model("out/crypt.glb")["nodes"].to_string().contains("lid"));
}

#[test]
fn it_outlasts_an_error_and_sees_the_missing_file_arrive() {
    let project = Project::with_crypt(textured("../art/new/moss.png"));
    let watch = Watch::start(&project, &[]);
    watch.sees("failed", 1);
    project.write("art/new/moss.png", png(1));
    watch.sees("levels", 1);
}

#[test]
fn a_save_cancels_a_search_and_its_build_writes_nothing() {
    let project = Project::with_crypt("");
    let watch = Watch::start(&project, &["--jobs", "1"]);
    watch.sees("levels", 1);
    watch.builds();
    let save = |path: &str, spec: &str| {
        project.write("configs/.saving", spec);
        fs::rename(project.path("configs/.saving"), project.path(path)).unwrap();
    };
    save("configs/crypt.toml", ENDLESS);
    // A build has this folder from before its first level to its end.
    wait_until(|| project.path("out/.undercroft").exists());
    // With one thread this level is made first, and then waits for the other.
    save("configs/a.toml", "");
    let staged = || walkdir::WalkDir::new(project.path("out/.undercroft/staged")).into_iter().flatten();
    wait_until(|| staged().filter(|entry| entry.file_type().is_file()).count() >= 2);
    project.remove("configs/a.toml");
    save("configs/crypt.toml", "seed = 'new'");

    let summary = watch.summaries.recv_timeout(PATIENCE).expect("the search went on");
    assert_eq!([&summary["levels"], &summary["failed"]], [1, 0]);
    assert_eq!(project.sidecar("crypt")["seed"], "new");
    assert_eq!(project.levels("out"), ["crypt"]);
}

#[test]
fn specs_and_folders_may_come_and_go() {
    let project = Project::with_crypt("");
    let watch = Watch::start(&project, &["--prune"]);
    watch.sees("levels", 1);
    project.write("configs/act1/deep/a.toml", "");
    watch.sees("levels", 2);
    project.write("configs/act1/deep/b.toml", "");
    watch.sees("levels", 3);
    // As a checkout of another branch does.
    fs::remove_dir_all(project.path("configs")).unwrap();
    project.write("configs/other.toml", "");
    watch.sees("levels", 1);
    assert_eq!(project.levels("out"), ["other"]);
}

#[test]
fn its_own_outputs_and_unrelated_files_start_no_build() {
    for out in ["configs/built", "configs"] {
        let project = Project::with_specs(&["configs/a.toml", "configs/act1/b.toml"]);
        let watch = Watch::start(&project, &["--out", out]);
        watch.sees("levels", 2);
        assert!(watch.builds() < 5, "{out}");
        project.write("configs/notes.txt", "");
        project.write("configs/_unused.toml", "");
        project.write(format!("{out}/a.glb.import"), "");
        assert_eq!(watch.builds(), 0, "{out}");
    }
}
