//! `undercroft build`: its flags, and one run or, with `--watch`, many.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use super::{Status, console::Console, jobs::Jobs, messages::Message, overrides::Overrides, summary::Summary};
use crate::{
    build::{self, Mode, Request, Selection, Watcher},
    diagnostic::{Result, shown},
    quoting::shell_quoted,
};

pub(super) const DEFAULT_OUT: &str = "out";

const AFTER_HELP: &str = "\
Examples:
  undercroft build                                  every spec in configs, into out
  undercroft build configs/crypt.toml --seed 7      another draw of one spec
  undercroft build --set split.rooms=10 --dry-run   try a value on every spec
  undercroft build --check                          in CI: are the committed levels current?

Exits with 0 when every spec was built, with 1 when --check found drift, and with 2 after any error.";

/// Build specs into levels
///
/// configs/act1/crypt.toml gives out/act1/crypt.glb, out/act1/crypt.meta.json and an entry in out/manifest.json. A bad
/// spec fails the run, keeps its earlier outputs and does not stop the others.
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
    #[arg(short, long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,

    /// Outputs mirror the specs' paths under this folder
    ///
    /// The default is ./configs if PATH is inside it, else PATH or its folder.
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,

    /// Generate everything, write nothing
    #[arg(long)]
    dry_run: bool,

    /// Write nothing; list what is missing, different or stale
    #[arg(long, conflicts_with_all = ["dry_run", "prune"])]
    check: bool,

    /// Delete stale outputs
    ///
    /// Those are files that the manifest records, that no spec makes now, and that nobody has edited.
    #[arg(long)]
    prune: bool,

    /// Build again whenever a spec, or a file that it uses, changes
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    overrides: Overrides,
}

impl Arguments {
    /// Repeats every argument that decides which files are made. Without one, `--prune` would delete wanted levels.
    fn prune_command(&self) -> String {
        let mut words = vec!["undercroft".to_owned(), "build".to_owned()];
        if self.paths != [Path::new(build::DEFAULT_FOLDER)] {
            words.extend(self.paths.iter().map(|path| as_argument(path)));
        }
        if self.out != Path::new(DEFAULT_OUT) {
            words.extend(["--out".to_owned(), as_argument(&self.out)]);
        }
        if let Some(root) = &self.root {
            words.extend(["--root".to_owned(), as_argument(root)]);
        }
        words.extend(self.overrides.as_arguments());
        words.push("--prune".to_owned());
        words.iter().map(|word| shell_quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// A path that can't be taken for a flag.
fn as_argument(path: &Path) -> String {
    let path = shown(path);
    if path.starts_with('-') { format!("./{path}") } else { path }
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let prune_command = arguments.prune_command();
    let Arguments { paths, out, root, dry_run, check, prune, watch, jobs, overrides } = arguments;
    let selection = Selection { paths, root, skipped: out.clone(), overrides: overrides.parse()? };
    let mode = match (check, dry_run) {
        (true, _) => Mode::Check,
        (_, true) => Mode::DryRun,
        _ => Mode::Write { waits: watch },
    };
    let mut watcher = Watcher::new();
    let request = Request { out, mode, prune, prune_command, cancel: watcher.outdated() };
    jobs.start_threads()?;
    if !watch {
        return Ok(once(&selection, &request, None, console)?.expect("only a watcher cancels"));
    }
    loop {
        if once(&selection, &request, Some(&mut watcher), console)?.is_some() {
            console.status("watching for changes; Ctrl+C ends it");
        }
        watcher.wait();
    }
}

/// None, with nothing written or printed, if a change cut it short.
fn once(
    selection: &Selection,
    request: &Request,
    watcher: Option<&mut Watcher>,
    console: &Console,
) -> Result<Option<Status>> {
    let start = Instant::now();
    let loaded = build::load(selection);
    if let Some(watcher) = watcher {
        watcher.follow(&loaded.inputs)?;
    }
    let progress = console.progress(loaded.level_count());
    let outcome = build::run(loaded, request, &|| progress.advance());
    drop(progress);
    if outcome.is_cancelled {
        return Ok(None);
    }

    console.diagnostics(&outcome.diagnostics);
    for (path, drift) in &outcome.drift {
        console.message(&Message::drift(&request.out.join(path), *drift, &request.prune_command))?;
    }
    if !outcome.drift.is_empty() {
        console.status(&format!("to bring the outputs up to date, run `{}`", request.prune_command));
    }
    if outcome.specs > 0 {
        console.message(&Message::Summary(Summary::new(request, &outcome, start.elapsed())))?;
    }
    Ok(Some(match (outcome.has_errors(), outcome.drift.is_empty()) {
        (true, _) => Status::Failed,
        (_, false) => Status::Differs,
        _ => Status::Done,
    }))
}
