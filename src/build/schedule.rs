//! How `build`, `diff` and the page share out levels among threads.
//!
//! Levels start in order. So when one fails, every lower one has been started, and the rest of its spec can be dropped.
//! The failure that is reported is then the same on any number of threads.

use rayon::prelude::*;

use crate::diagnostic::Diagnostic;

pub(crate) fn in_order<Job: Send>(jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) + Send + Sync) {
    jobs.par_bridge().for_each(work);
}

/// The lowest of one spec's levels that has failed so far.
#[derive(Default)]
pub(crate) struct LowestFailure(pub Option<FailedLevel>);

pub(crate) struct FailedLevel {
    pub index: usize,
    pub error: Diagnostic,
}

impl LowestFailure {
    pub fn note(&mut self, index: usize, error: Diagnostic) {
        if !self.rules_out(index) {
            self.0 = Some(FailedLevel { index, error });
        }
    }

    /// Whether nothing can come of this level, as a lower one has failed.
    pub fn rules_out(&self, index: usize) -> bool {
        self.0.as_ref().is_some_and(|lowest| lowest.index < index)
    }
}
