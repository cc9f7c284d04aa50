//! Builds one stored spec with a binary, and reads back what is promised of its levels.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::fixture;

/// The levels of one spec, each part by its file's name.
#[derive(Clone, Default)]
pub struct Built {
    pub sidecars: BTreeMap<String, Value>,
    /// Of each model, and each navmesh's own file.
    pub nodes: BTreeMap<String, Vec<Node>>,
}

#[derive(Clone, Deserialize)]
pub struct Node {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub extras: Value,
}

/// A temporary folder with the models, images and bases that the specs name.
pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        let folder = TempDir::with_prefix("undercroft-stable-").unwrap();
        for entry in WalkDir::new(fixture::path("files")).min_depth(1).into_iter().map(Result::unwrap) {
            let copy = folder.path().join(entry.relative_path());
            if entry.file_type().is_dir() {
                fs::create_dir(copy).unwrap();
            } else {
                fs::copy(entry.path(), copy).unwrap();
            }
        }
        Self(folder)
    }

    /// The error is what the binary printed. A warning is no error.
    pub fn build(&self, binary: &Path, name: &str, toml: &str) -> Result<Built, String> {
        let spec = self.0.path().join(format!("{name}.toml"));
        fs::write(&spec, toml).unwrap();
        let out = TempDir::new().unwrap();
        let mut command = Command::new(binary);
        command.arg("build").arg(&spec).arg("--out").arg(out.path()).args(["--jobs", "1"]);
        let run = command.current_dir(self.0.path()).output().unwrap();
        if !run.status.success() {
            return Err(format!("{}\n{}", run.status, String::from_utf8_lossy(&run.stderr)));
        }

        let mut built = Built::default();
        for entry in fs::read_dir(out.path()).unwrap().map(Result::unwrap) {
            let file = entry.file_name().into_string().unwrap();
            let bytes = || fs::read(entry.path()).unwrap();
            if file.ends_with(".meta.json") {
                built.sidecars.insert(file, serde_json::from_slice(&bytes()).unwrap());
            } else if file.ends_with(".glb") || file.ends_with(".gltf") {
                built.nodes.insert(file, nodes(&bytes()));
            }
        }
        Ok(built)
    }

    /// Leaves the folder on the disk, for a person to look into.
    pub fn keep(self) -> PathBuf {
        self.0.keep()
    }
}

fn nodes(model: &[u8]) -> Vec<Node> {
    #[derive(Deserialize)]
    struct Root {
        nodes: Vec<Node>,
    }
    let glb = model.starts_with(b"glTF").then(|| gltf::Glb::from_slice(model).unwrap());
    let json = glb.as_ref().map_or(model, |glb| &glb.json);
    serde_json::from_slice::<Root>(json).unwrap().nodes
}
