//! `undercroft report`: the page as one file.

use std::{fmt::Display, path::PathBuf};

use super::{
    Status,
    console::Console,
    messages::Message,
    replace::{self, ends_in, replace},
    showing::Showing,
};
use crate::{
    build,
    diagnostic::{Diagnostic, Result, shown},
    preview,
};

const AFTER_HELP: &str = "\
Examples:
  undercroft report                                 every spec in configs, into report.html
  undercroft report configs/crypt.toml --seeds 30   choose among other seeds of one spec

A spec that fails is shown with its error, and the command then exits with 2.";

/// Write plans and metrics to one HTML file
///
/// The file works offline. It has each level's plan, a table of metrics to sort and filter, and plots of each metric
/// along a pack.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    out: PathBuf,

    #[command(flatten)]
    showing: Showing,
}

pub(super) fn run(Arguments { out, showing }: Arguments, console: &Console) -> Result<Status> {
    let unwritable =
        |cause: &dyn Display| Diagnostic::error(format!("can't write the report to `{}`: {cause}", shown(&out)));
    if !ends_in(&out, &["html", "htm"]) {
        return Err(unwritable(&"its name doesn't end in .html").help("name one that does, as in --out report.html"));
    }
    let loaded = build::load(&showing.selection()?);
    if loaded.sources.is_empty() {
        console.diagnostics(&loaded.diagnostics);
        return Ok(Status::Failed);
    }
    let progress = console.progress(loaded.level_count() * (showing.seeds() + 1));
    let preview::Report { html, tally } = preview::report(loaded, showing.seeds(), &|| progress.advance())?;
    drop(progress);

    console.diagnostics(&tally.diagnostics);
    replace(&out, html.as_bytes()).map_err(|error| unwritable(&error).help(replace::ADVICE))?;
    console.message(&Message::Report { file: shown(&out), levels: tally.levels, failed: tally.failed_specs })?;
    let has_errors = tally.diagnostics.iter().any(Diagnostic::is_error);
    Ok(if has_errors { Status::Failed } else { Status::Done })
}
