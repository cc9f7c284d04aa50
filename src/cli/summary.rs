//! The line that ends a build.

use std::{fmt, time::Duration};

use serde::Serialize;

use crate::{
    build::{Drift, Mode, Outcome, Request},
    diagnostic::{counted, grouped, shown},
};

#[derive(Serialize)]
pub(super) struct Summary {
    /// In a mode that writes nothing, `written` and `pruned` count what a build would do.
    mode: &'static str,
    out: String,
    levels: usize,
    /// Levels that `retry` changed.
    retried: usize,
    written: usize,
    unchanged: usize,
    stale: usize,
    pruned: usize,
    /// Specs; the four above count files.
    failed: usize,
    seconds: f64,
    #[serde(skip)]
    words: String,
}

impl Summary {
    pub fn new(request: &Request, outcome: &Outcome, time: Duration) -> Self {
        let &Outcome { levels, retried, written, unchanged, stale, pruned, .. } = outcome;
        let (out, failed) = (shown(&request.out), outcome.specs - outcome.built_specs);
        let listed = |kind| outcome.drift.iter().filter(|(_, drift)| *drift == kind).count();
        let (mode, verb, changes, deleted) = match request.mode {
            Mode::Write { .. } => ("write", "built", format!("{} written", counted(written, "file")), "pruned"),
            Mode::DryRun => ("dry_run", "would build", format!("{} to write", counted(written, "file")), "to prune"),
            Mode::Check => {
                let (missing, different) = (counted(listed(Drift::Missing), "file"), grouped(listed(Drift::Different)));
                ("check", "checked", format!("{missing} missing, {different} different"), "")
            }
        };
        let deleted = if request.prune { format!(" {} {deleted},", grouped(pruned)) } else { String::new() };
        let changed = if retried > 0 { format!(" ({} changed by retry)", grouped(retried)) } else { String::new() };
        let words = format!(
            "{verb} {}{changed} in {out}: {changes}, {} unchanged,{deleted} {} stale, {} failed",
            counted(levels, "level"),
            grouped(unchanged),
            grouped(stale),
            counted(failed, "spec"),
        );
        let seconds = time.as_millis() as f64 / 1e3;
        Self { mode, out, levels, retried, written, unchanged, stale, pruned, failed, seconds, words }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({:.2} s)", self.words, self.seconds)
    }
}
