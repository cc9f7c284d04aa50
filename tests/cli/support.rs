//! A throwaway project folder, and what a run of the binary in it printed.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_undercroft");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With an empty spec at each path.
    pub fn with_specs(paths: &[&str]) -> Self {
        let project = Self::new();
        for path in paths {
            project.write(path, "");
        }
        project
    }

    /// With `configs/crypt.toml` alone.
    pub fn with_crypt(spec: impl AsRef<[u8]>) -> Self {
        let project = Self::new();
        project.write("configs/crypt.toml", spec);
        project
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Copies one of the repository's own folders to `to`.
    pub fn copy_from_repository(&self, folder: &str, to: &str) {
        let entries = WalkDir::new(Path::new(REPOSITORY).join(folder)).into_iter().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            self.write(Path::new(to).join(entry.relative_path()), fs::read(entry.path()).unwrap());
        }
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.read(path)).unwrap()
    }

    /// The JSON of a `.glb` or a `.gltf`.
    pub fn model(&self, path: &str) -> Value {
        let bytes = self.read(path);
        if !bytes.starts_with(b"glTF") {
            return self.json(path);
        }
        let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        serde_json::from_slice(&bytes[20..20 + length]).unwrap()
    }

    /// Every file under `folder`, hidden ones too, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = WalkDir::new(self.path(folder)).into_iter().flatten();
        let name = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| (name(entry.relative_path()), fs::read(entry.path()).unwrap())).collect()
    }

    /// The levels under `folder`, such as `act1/crypt`, going by their sidecars.
    pub fn levels(&self, folder: &str) -> Vec<String> {
        self.files(folder).keys().filter_map(|path| path.strip_suffix(".meta.json")).map(str::to_owned).collect()
    }

    pub fn sidecar(&self, level: &str) -> Value {
        self.json(&format!("out/{level}.meta.json"))
    }

    /// The text under `key` in each entry of one of the manifest's lists.
    pub fn listed(&self, list: &str, key: &str) -> Vec<String> {
        let entries = self.json("out/manifest.json")[list].take();
        entries.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap().to_owned()).collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(Path::new(BINARY), arguments)
    }

    pub fn command_of(&self, binary: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(binary);
        command.args(arguments).current_dir(self.0.path());
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GITHUB_WORKSPACE"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn build(&self, arguments: &[&str]) -> Run {
        self.run(&[&["build"], arguments].concat())
    }
}

#[must_use]
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// With no warning either.
    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        assert!(self.code == Some(0) && self.stderr.is_empty(), "exit {:?}\n{}", self.code, self.stderr);
        self
    }

    #[track_caller]
    pub fn warns(&self, phrases: &[&str]) -> &Self {
        self.ends(0, "warning: ", phrases)
    }

    #[track_caller]
    pub fn fails(&self, phrases: &[&str]) -> &Self {
        self.ends(2, "error: ", phrases)
    }

    /// What `--check` listed, as in `stale out/a.glb`.
    #[track_caller]
    pub fn drift(&self) -> Vec<String> {
        assert_eq!(self.code, Some(1), "\n{}", self.stderr);
        let lines = self.stdout.lines().filter(|line| !line.starts_with("checked "));
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    #[track_caller]
    pub fn prints(&self, phrase: &str) -> &Self {
        assert!(self.stdout.contains(phrase), "no {phrase:?} in\n{}", self.stdout);
        self
    }

    /// How many diagnostics start with `severity`.
    pub fn count(&self, severity: &str) -> usize {
        self.stderr.lines().filter(|line| line.starts_with(severity)).count()
    }

    #[track_caller]
    fn ends(&self, code: i32, severity: &str, phrases: &[&str]) -> &Self {
        assert_eq!(self.code, Some(code), "\n{}", self.stderr);
        for phrase in [severity].iter().chain(phrases) {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in\n{}", self.stderr);
        }
        self
    }
}

/// A run that goes on beside the test, and ends with it.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Only a test that would otherwise hang waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_micros(100));
    }
}

/// A PNG of one grey.
pub fn png(grey: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 4, 4).write_header().unwrap();
    writer.write_image_data(&[grey; 16]).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A spec whose floors all use the image at `path`.
pub fn textured(path: &str) -> String {
    format!("[rooms]\nmaterials = ['moss']\n[materials.moss]\ntexture = '{path}'\n")
}

/// A spec whose search fails only after 100,000,000 rooms: ten that are all joined can't all be dead ends.
pub const ENDLESS: &str = "attempts = 10_000_000\nsplit.rooms = 10\nrequire.dead_ends.min = 10\n[corridors]";
