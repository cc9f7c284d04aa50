//! The line that ends a build.

use std::{fmt, time::Duration};

use serde::Serialize;

use crate::{
    build::{Drift, Mode, Outcome, Request},
    diagnostic::{counted, grouped, shown},
};

#[derive(Serialize)]
pub(super) struct Summary {
    out: String,
    levels: usize,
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
        let &Outcome { levels, written, unchanged, stale, pruned, .. } = outcome;
        let (out, failed) = (shown(&request.out), outcome.specs - outcome.built_specs);
        let listed = |kind| outcome.drift.iter().filter(|(_, drift)| *drift == kind).count();
        let (verb, changes, deleted) = match request.mode {
            Mode::Write { .. } => ("built", format!("{} written", counted(written, "file")), "pruned"),
            Mode::DryRun => ("would build", format!("{} to write", counted(written, "file")), "to prune"),
            Mode::Check => {
                let (missing, different) = (counted(listed(Drift::Missing), "file"), grouped(listed(Drift::Different)));
                ("checked", format!("{missing} missing, {different} different"), "")
            }
        };
        let deleted = if request.prune { format!(" {} {deleted},", grouped(pruned)) } else { String::new() };
        let words = format!(
            "{verb} {} in {out}: {changes}, {} unchanged,{deleted} {} stale, {} failed",
            counted(levels, "level"),
            grouped(unchanged),
            grouped(stale),
            counted(failed, "spec"),
        );
        Self { out, levels, written, unchanged, stale, pruned, failed, seconds: time.as_millis() as f64 / 1e3, words }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({:.2} s)", self.words, self.seconds)
    }
}
