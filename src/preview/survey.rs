//! Generates levels in a given order, and keeps account of those that fail.

use std::{collections::BTreeSet, sync::Arc};

use super::{catalog::Entry, slot::Slot};
use crate::{
    build::{
        self, Loaded, LoadedSpec,
        schedule::{self, LowestFailure},
    },
    cancel::Cancel,
    diagnostic::{Diagnostic, Result, counted, grouped, shown},
};

/// A spec that was found, by its path, and what was loaded from it unless that failed.
pub(super) type Found = (String, Option<Arc<LoadedSpec>>);

/// Every spec, and the errors that `build` would give before it generated a level.
/// More than `limit` levels in all are refused.
pub(super) fn specs(loaded: Loaded, seeds: usize, limit: usize) -> Result<(Vec<Found>, Vec<Diagnostic>)> {
    let count = loaded.level_count().saturating_mul(seeds + 1);
    if count > limit {
        let message = format!("{} levels are more than the page's limit of {}", grouped(count), grouped(limit));
        let fewer = if seeds > 0 { "lower --seeds, " } else { "" };
        return Err(Diagnostic::error(message)
            .help(format!("{fewer}name fewer specs, or name one pack and see its start with --set pack.count=200")));
    }
    let mut diagnostics = loaded.diagnostics;
    let mut specs = build::writable(loaded.specs, &mut diagnostics).into_iter().peekable();
    let found = loaded
        .sources
        .iter()
        .map(|source| &source.path)
        .map(|path| (shown(path), specs.next_if(|s| s.source.path == *path).map(Arc::new)));
    Ok((found.collect(), diagnostics))
}

/// What a survey came to.
pub(crate) struct Tally {
    pub diagnostics: Vec<Diagnostic>,
    pub levels: usize,
    pub failed_specs: usize,
}

#[derive(Default)]
pub(super) struct Failures {
    /// Of the spec's own levels, as `build` reports.
    pub lowest: LowestFailure,
    /// The slots of other seeds that gave no level. They are no fault of the spec.
    pub seeds: BTreeSet<usize>,
}

impl Failures {
    pub fn note(&mut self, slot: &Slot, error: Diagnostic) {
        if !slot.is_own() {
            self.seeds.insert(slot.number);
        } else {
            self.lowest.note(slot.index(), error);
        }
    }

    /// A pack gives up on the levels past one that fails. That one's other seeds go on, as one of them may be the cure.
    pub fn rules_out(&self, slot: &Slot) -> bool {
        self.lowest.rules_out(slot.index())
    }

    pub fn diagnostic(&self, path: &str) -> Option<Diagnostic> {
        let warning = || {
            Diagnostic::warning(format!("{} of `{path}` gave no level", counted(self.seeds.len(), "other seed")))
                .help("its rules are hard to meet: raise `attempts`, or loosen them")
        };
        self.lowest.0.as_ref().map(|failed| failed.error.clone()).or_else(|| (!self.seeds.is_empty()).then(warning))
    }
}

/// Hands each of `jobs`, a spec's index and a slot, to `take` once it is done. They start in order, as in a build.
pub(super) fn run(
    jobs: impl Iterator<Item = (usize, Slot)> + Send,
    cancel: &Cancel,
    take: impl Fn(usize, Slot, Result<(Entry, String)>) + Sync,
) {
    schedule::in_order(jobs, |(spec, slot)| {
        let described = slot.describe(cancel);
        take(spec, slot, described);
    });
}
