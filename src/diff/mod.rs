//! What differs between the levels of two folders of specs.
//!
//! Specs are paired by their paths under the two folders, and a pack's levels by their numbers. Levels are generated a
//! few at a time and handed on in order, so memory doesn't grow with a pack.

mod change;
mod facts;
mod html;
mod markdown;
mod pairs;
mod tally;

use std::sync::OnceLock;

pub(crate) use change::{Change, Kind, MovedMetric};
pub(crate) use html::Html;
pub(crate) use markdown::Markdown;
pub(crate) use pairs::{FailedSpec, Pairs, Side, Sides};
pub(crate) use tally::Tally;

use crate::{build::schedule, diagnostic::Result};

/// Levels for each thread in one batch: enough that threads seldom wait for the batch's slowest.
const BATCH: usize = 32;

pub(crate) enum Finding {
    Same,
    Changed(Box<Change>),
    /// None of that spec's later levels is compared.
    Failed(FailedSpec),
}

/// Hands `take` each spec that can't be loaded, and then what became of each level. With `has_plans`, changes have those.
pub(crate) fn run(pairs: &Pairs, has_plans: bool, mut take: impl FnMut(Finding) -> Result<()>) -> Result<()> {
    pairs.unloaded.iter().try_for_each(|failure| take(Finding::Failed(failure.clone())))?;
    let (mut jobs, mut failed) = (pairs.jobs(), None);
    loop {
        let wanted = jobs.by_ref().filter(|job| Some(job.spec) != failed);
        let batch: Vec<_> = wanted.take(BATCH * rayon::current_num_threads()).collect();
        if batch.is_empty() {
            return Ok(());
        }
        for (job, finding) in batch.iter().zip(compare_all(&batch, has_plans)) {
            let Some(finding) = finding.filter(|_| Some(job.spec) != failed) else { continue };
            if matches!(finding, Finding::Failed(_)) {
                failed = Some(job.spec);
            }
            take(finding)?;
        }
    }
}

/// None for a level that was given up, as an earlier one of its spec has failed. A failure can take seconds, so a pack
/// in which every level fails must not wait for a whole batch of them.
fn compare_all(batch: &[pairs::Job], has_plans: bool) -> Vec<Option<Finding>> {
    let findings: Vec<_> = batch.iter().map(|_| OnceLock::new()).collect();
    schedule::in_order(batch.iter().enumerate(), |(index, job)| {
        let mut earlier = batch[..index].iter().zip(&findings).filter(|(earlier, _)| earlier.spec == job.spec);
        if !earlier.any(|(_, finding)| matches!(finding.get(), Some(Finding::Failed(_)))) {
            findings[index].get_or_init(|| change::compare(job, has_plans));
        }
    });
    findings.into_iter().map(OnceLock::into_inner).collect()
}
