//! `preview`: what its server answers. tests/browser looks at the page.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Stdio,
    time::Instant,
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::support::{ENDLESS, PATIENCE, Project, Running, png, textured};

struct Preview {
    _running: Running,
    address: String,
}

impl Preview {
    fn start(project: &Project, flags: &[&str]) -> Self {
        let mut command = project.command(&[&["preview", "--port", "0"], flags].concat());
        let mut running = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let url = BufReader::new(running.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/')).unwrap();
        Self { _running: running, address: format!("127.0.0.1:{port}") }
    }

    /// The status and the body.
    fn ask(&self, path: &str, headers: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n{headers}\r\n").as_bytes()).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
        (str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(), body)
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.ask(path, &format!("Host: {}\r\n", self.address))
    }

    fn changes(&self, seen: &Value) -> Value {
        serde_json::from_slice(&self.get(&format!("/changes/{seen}")).1).unwrap()
    }

    /// The whole catalog, once `holds` it.
    #[track_caller]
    fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let catalog = self.changes(&0.into());
            if holds(&catalog) {
                return catalog;
            }
            assert!(start.elapsed() < PATIENCE, "it never happened: {}", catalog["problems"]);
            self.changes(&catalog["revision"]);
        }
    }

    #[track_caller]
    fn settled(&self, holds: impl Fn(&Value) -> bool) -> Value {
        self.until(|catalog| catalog["busy"] == false && holds(catalog))
    }

    fn file(&self, level: &Value, path: &str) -> (u16, Vec<u8>) {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.');
        self.get(&format!("/levels/{}/out/{}", level["id"].as_str().unwrap(), utf8_percent_encode(path, ESCAPED)))
    }
}

/// In one step: a spec that is empty for a moment is a good one, and would be shown.
fn save(project: &Project, spec: impl AsRef<[u8]>) {
    project.write("configs/.saving", spec);
    std::fs::rename(project.path("configs/.saving"), project.path("configs/crypt.toml")).unwrap();
}

fn levels(catalog: &Value) -> Vec<&Value> {
    catalog["specs"].as_array().unwrap().iter().flat_map(|spec| spec["levels"].as_array().unwrap()).collect()
}

#[test]
fn it_serves_the_bytes_that_build_writes_and_writes_nothing() {
    let project = Project::new();
    let spec = textured("../moss.png") + "[corridors]\n[walls]\n[navmesh]\n[pack]\ncount = 2";
    project.write("configs/act 1/지하 #1 50%+.toml", spec);
    project.write("configs/moss.png", png(9));
    let inputs = project.files(".");
    for flags in [&[][..], &["--engine", "godot"], &["--format", "gltf", "--set", "export.textures=shared"]] {
        let preview = Preview::start(&project, flags);
        let catalog = preview.settled(|catalog| levels(catalog).len() == 2);
        assert!(project.files(".") == inputs);
        project.build(flags).succeeds();
        let manifest = project.json("out/manifest.json");
        for (level, entry) in levels(&catalog).into_iter().zip(manifest["levels"].as_array().unwrap()) {
            for path in entry["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap()) {
                assert!(preview.file(level, path) == (200, project.read(&format!("out/{path}"))), "{path}");
            }
        }
        std::fs::remove_dir_all(project.path("out")).unwrap();
    }
}

#[test]
fn it_answers_only_to_its_own_names() {
    let project = Project::with_crypt("");
    let preview = Preview::start(&project, &[]);
    let id = levels(&preview.settled(|_| true))[0]["id"].as_str().unwrap().to_owned();
    for path in ["/", "/changes/0", &format!("/levels/{id}/plan.svg"), &format!("/levels/{id}/out/crypt.glb")] {
        for host in [&preview.address, "localhost:8080", "LOCALHOST"] {
            assert_eq!(preview.ask(path, &format!("Host: {host}\r\n")).0, 200, "{host} {path}");
        }
        for host in ["example.invalid", "127.0.0.1.invalid:80", "localhost.invalid", "localhost:80@a.invalid", ""] {
            assert_eq!(preview.ask(path, &format!("Host: {host}\r\n")).0, 403, "{host} {path}");
        }
        assert_eq!(preview.ask(path, "").0, 403);
    }
}

#[test]
fn it_serves_no_file_from_disk() {
    let project = Project::with_crypt(textured("moss.png"));
    project.write("configs/moss.png", png(9));
    project.write("out/notes.txt", "mine");
    let preview = Preview::start(&project, &[]);
    let level = format!("/levels/{}/out", levels(&preview.settled(|_| true))[0]["id"].as_str().unwrap());
    let absolute = project.path("out/notes.txt").to_string_lossy().replace(' ', "%20");
    for folder in ["", "/out", &level] {
        for path in
            ["notes.txt", "configs/crypt.toml", "moss.png", "../out/notes.txt", "..%2Fout%2Fnotes.txt", &absolute]
        {
            assert_eq!(preview.get(&format!("{folder}/{path}")).0, 404, "{folder}/{path}");
        }
    }
}

#[test]
fn a_busy_port_and_a_missing_folder_are_errors() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Project::with_crypt("").run(&["preview", "--port", &port]).fails(&[&format!("port {port} is in use"), "--port 0"]);
    Project::new().run(&["preview", "--port", "0"]).fails(&["`configs` does not exist", "undercroft init"]);
}

#[test]
fn the_last_good_level_outlasts_an_error_and_the_files_that_made_it() {
    let project = Project::with_crypt(textured("moss.png"));
    project.write("configs/moss.png", png(9));
    project.build(&[]).succeeds();
    let preview = Preview::start(&project, &[]);
    let good = preview.settled(|_| true);
    project.remove("configs/moss.png");
    for (spec, phrase) in
        [(&*textured("moss.png"), "moss.png"), ("require.triangles.max = 1", "budget"), ("pack.count = 0", "count")]
    {
        save(&project, spec);
        let catalog = preview.settled(|catalog| catalog["problems"].to_string().contains(phrase));
        assert_eq!(catalog["specs"][0]["failed"], true);
        assert_eq!(levels(&catalog), levels(&good));
        assert!(preview.file(levels(&catalog)[0], "crypt.glb").1 == project.read("out/crypt.glb"));
    }
}

#[test]
fn a_save_ends_the_search_that_it_outdates() {
    let project = Project::with_crypt(ENDLESS);
    let preview = Preview::start(&project, &[]);
    preview.until(|catalog| catalog["specs"][0]["slots"] == 1);
    save(&project, "seed = 'new'");
    let catalog = preview.settled(|catalog| levels(catalog).len() == 1);
    assert_eq!(levels(&catalog)[0]["seed"], "new");
    assert_eq!(catalog["problems"], serde_json::json!([]));
    // No thread is left running.
    #[cfg(target_os = "linux")]
    crate::support::wait_until(|| {
        let threads = std::fs::read_dir(format!("/proc/{}/task", preview._running.0.id())).unwrap().flatten();
        let mut states = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("status")));
        states.all(|status| !status.contains("(running)"))
    });
}

#[test]
fn a_level_that_fails_has_its_other_seeds() {
    let project = Project::with_crypt("[props.lamp]\ncount = [0, 3]\nlight = {}");
    project.build(&[]).succeeds();
    let budget = project.sidecar("crypt")["metrics"]["lights"].as_u64().unwrap() - 1;
    let preview = Preview::start(&project, &["--seeds", "40", "--set", &format!("require.lights.max={budget}")]);
    let catalog = preview.settled(|catalog| catalog["specs"][0]["failed"] == true);
    let meeting = levels(&catalog);
    assert!(!meeting.is_empty());
    assert!(meeting.iter().all(|level| level["metrics"]["lights"].as_u64().unwrap() <= budget));
}

#[test]
fn a_page_is_sent_only_the_levels_that_changed() {
    let project = Project::with_crypt("[pack]\ncount = 30");
    let preview = Preview::start(&project, &[]);
    let before = preview.settled(|_| true);
    save(&project, "[pack]\ncount = 20\nlevel.7.seed = 'again'");
    preview.settled(|catalog| levels(catalog).len() == 20);
    let news = preview.changes(&before["revision"]);
    assert_eq!(levels(&news).iter().map(|level| &level["name"]).collect::<Vec<_>>(), ["crypt_007"]);
}

#[test]
fn the_level_being_looked_at_is_remade_before_the_rest_of_its_pack() {
    let spec = |seed| format!("seed = '{seed}'\n[corridors]\n[walls]\n[pack]\ncount = 200");
    let project = Project::with_crypt(spec("old"));
    let preview = Preview::start(&project, &[]);
    let before = preview.settled(|_| true);
    assert_eq!(preview.file(levels(&before)[199], "crypt_200.glb").0, 200);
    save(&project, spec("new"));
    preview.settled(|catalog| levels(catalog)[0]["seed"] == "new/1");
    // Each level takes a revision as it is done, so the last to be done are all that is news after most of them.
    let late = preview.changes(&(before["revision"].as_u64().unwrap() + 150).into());
    let names: Vec<_> = levels(&late).iter().map(|level| level["name"].as_str().unwrap()).collect();
    assert!(names.contains(&"crypt_199") && !names.contains(&"crypt_200"), "{names:?}");
}

#[test]
fn a_wing_on_another_seed_says_to_keep_that_seed_too() {
    let project = Project::with_crypt("[corridors]");
    let preview = Preview::start(&project, &["--seeds", "1"]);
    let catalog = preview.settled(|catalog| levels(catalog).len() == 2);
    let asks_for_seed = |level: &Value| {
        let (_, answer) = preview.get(&format!("/levels/{}~0.1~1/entry.json", level["id"].as_str().unwrap()));
        let answer: Value = serde_json::from_slice(&answer).unwrap();
        answer["entry"]["keep"]["place"].as_str().unwrap().contains("seed too")
    };
    assert_eq!(Vec::from_iter(levels(&catalog).into_iter().map(asks_for_seed)), [false, true]);
}
