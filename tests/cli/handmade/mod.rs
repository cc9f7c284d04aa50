//! Sized and handmade rooms: their errors, each with its advice applied, and how they combine with other keys.

mod models;
mod plans;
mod props;
mod sizes;

use serde_json::Value;

use crate::support::Project;

/// A spec whose plan starts on line 3. `more` follows it, within its table.
fn drawn(plan: &str, more: &str) -> String {
    format!("[templates.crypt]\nplan = '''\n{plan}\n'''\n{more}\n[roles.crypt]\ntemplates = 'crypt'\n[corridors]\n")
}

fn project(spec: &str) -> Project {
    let project = Project::with_crypt(spec);
    project.copy_from_repository("configs/models", "configs/models");
    project
}

/// `wrong` is refused at that line and column with these phrases, and `right`, which follows the advice, builds.
#[track_caller]
fn corrected(wrong: &str, [line, column]: [usize; 2], phrases: &[&str], right: &str) {
    let place = format!("--> configs/crypt.toml:{line}:{column}\n");
    project(wrong).build(&["--dry-run"]).fails(&[&[place.as_str()], phrases].concat());
    project(right).build(&["--dry-run"]).succeeds();
}

#[track_caller]
fn sidecar(spec: &str) -> Value {
    let project = project(spec);
    project.build(&[]).succeeds();
    project.sidecar("crypt")
}

/// The entries of one of the sidecar's lists that have this value.
fn having<'a>(sidecar: &'a Value, list: &str, key: &str, value: impl Into<Value>) -> Vec<&'a Value> {
    let value = value.into();
    sidecar[list].as_array().unwrap().iter().filter(|entry| entry[key] == value).collect()
}
