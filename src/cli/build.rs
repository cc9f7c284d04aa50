//! `undercroft build`: its flags, and the line that sums up a run.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use super::{Status, console::Console, overrides::Overrides};
use crate::{
    build::{self, Outcome, Request},
    diagnostic::{Result, counted, grouped, shown},
};

const AFTER_HELP: &str = "\
Examples:
  undercroft build                                  every spec in configs, into out
  undercroft build configs/crypt.toml --seed 7      another draw of one spec
  undercroft build --set split.rooms=30 --dry-run   try a value on every spec

Exits with 0 when every spec was built, and with 2 after any error.";

/// Build specs into levels
///
/// configs/act1/crypt.toml gives out/act1/crypt.glb and out/act1/crypt.meta.json. A bad spec fails the run, keeps its
/// earlier outputs and does not stop the others.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    /// Folders or single specs
    ///
    /// Folders are searched at every depth for .toml files, leaving out the output folder and names that start with
    /// `.` or `_`.
    #[arg(value_name = "PATH", default_value = build::DEFAULT_FOLDER)]
    paths: Vec<PathBuf>,

    /// Where the levels go
    #[arg(short, long, value_name = "DIR", default_value = "out")]
    out: PathBuf,

    /// Outputs mirror the specs' paths under this folder
    ///
    /// The default is ./configs if PATH is inside it, else PATH or its folder.
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,

    /// Generate everything, write nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    overrides: Overrides,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let start = Instant::now();
    let Arguments { paths, out, root, dry_run, overrides } = arguments;
    let request = Request { paths, root, out, overrides: overrides.parse()?, dry_run };
    let outcome = build::run(&request);
    console.diagnostics(&outcome.diagnostics);
    if outcome.specs > 0 {
        console.summary(&summary(&request, &outcome, start.elapsed()))?;
    }
    Ok(if outcome.has_errors() { Status::Failed } else { Status::Done })
}

fn summary(request: &Request, outcome: &Outcome, time: Duration) -> String {
    let (verb, written) = if request.dry_run { ("would build", "to write") } else { ("built", "written") };
    let failed = match outcome.specs - outcome.built_specs {
        0 => String::new(),
        failed => format!(", {} failed", counted(failed, "spec")),
    };
    format!(
        "{verb} {} in {}: {} {written}, {} unchanged{failed} ({:.2} s)",
        counted(outcome.levels, "level"),
        shown(&request.out),
        counted(outcome.written, "file"),
        grouped(outcome.unchanged),
        time.as_secs_f64(),
    )
}
