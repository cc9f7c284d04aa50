//! Shapes, heights and styles: their errors, each with its advice applied, and how they combine with packs and flags.

mod draws;
mod heights;
mod limits;
mod names;
mod navmesh;
mod styles;

use crate::{remedies::follow, support::Project};

/// Goes below a case's own dotted keys, so that their lines count from 1.
const ROOFED: &str = "split.rooms = 4\n[corridors]\n[walls]\n[ceilings]\n";

/// The error that `spec` gets at `line`, and the keys of its advice, each of which is shown to work.
#[track_caller]
fn mended(spec: &str, line: usize) -> (String, Vec<String>) {
    let project = Project::with_crypt(spec);
    project.copy_from_repository("configs/models", "configs/models");
    let (error, keys) = follow(&project, "configs/crypt.toml", &[]);
    assert!(error.starts_with("error: ") && error.contains(&format!("crypt.toml:{line}:")), "{error}");
    (error, keys)
}

/// `wrong` is refused at `line` with these phrases, and `right`, which follows the advice, builds.
#[track_caller]
fn corrected(wrong: &str, line: usize, phrases: &[&str], right: &str) {
    let place = format!("--> configs/crypt.toml:{line}:");
    Project::with_crypt(wrong).build(&["--dry-run"]).fails(&[&[place.as_str()], phrases].concat());
    Project::with_crypt(right).build(&["--dry-run"]).succeeds();
}
