//! Advice that is known to work: each remedy for a miss is set in the spec and tried on the level before it is given.

use serde_json::Value;

use super::{
    Pack,
    search::{RetryLimit, Search},
};
use crate::{
    cancel::Cancel,
    diagnostic::{Diagnostic, Key},
    miss::{Miss, Remedy, setting},
};

/// A trial gives up sooner than the real search, so what it finds, that finds too.
const TRIAL_LIMIT: RetryLimit = RetryLimit { misses: 24, work: 10_000 };

impl Pack {
    /// The error for a level that was furnished and missed a rule.
    pub(super) fn advise(&self, index: usize, seed: &str, miss: Miss, cancel: &Cancel) -> Diagnostic {
        if miss.rule == "flow".into() {
            // No level was furnished, so `retry` can't help.
            return miss.error;
        }
        let retry = Remedy {
            key: "retry".into(),
            values: vec![true.into()],
            effect: " to go on to the next seed",
            is_sure: false,
        };
        let (sure, unsure): (Vec<_>, Vec<_>) = miss.remedies.into_iter().partition(|remedy| remedy.is_sure);
        let has_retry = self.document.spec(index).is_ok_and(|spec| spec.retry);
        let retry = (!has_retry).then(|| self.advice(index, seed, &retry, cancel)).flatten();
        // A value that is fitted to one level of a pack would only bring up the next that fails.
        let unsure = if retry.is_some() && self.level_count() > 1 { Vec::new() } else { unsure };

        let mut lines = Vec::from_iter(miss.limit.map(|limit| format!("use {}", limit.setting())));
        lines.extend(sure.iter().filter_map(|remedy| self.advice(index, seed, remedy, cancel)));
        lines.extend(retry);
        lines.extend(unsure.iter().filter_map(|remedy| self.advice(index, seed, remedy, cancel)));
        lines.extend(miss.error.details().help.clone());
        miss.error.help(lines.join(",\nor "))
    }

    /// With the first of the remedy's values that works.
    fn advice(&self, index: usize, seed: &str, remedy: &Remedy, cancel: &Cancel) -> Option<String> {
        let works = |value: &&Value| remedy.is_sure || self.builds_with(index, seed, &remedy.key, value, cancel);
        let value = remedy.values.iter().find(works)?;
        Some(format!("use {}{}", setting(&remedy.key, &value.to_string().replace(',', ", ")), remedy.effect))
    }

    fn builds_with(&self, index: usize, seed: &str, key: &Key, value: &Value, cancel: &Cancel) -> bool {
        self.document.spec_with(index, key, value.clone()).is_ok_and(|spec| {
            Search { retry_limit: TRIAL_LIMIT, ..self.search(index, seed, spec, cancel) }.run().is_ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No seed meets the budget, so the trial of `retry` goes on for as long as it may.
    #[test]
    fn a_cancel_ends_a_trial_that_has_begun() {
        let pack = Pack::parse("crypt.toml", "split.rooms = 4\nrequire.triangles.max = 7").unwrap();
        let checks = |cancel: Cancel| {
            assert!(pack.generate_unless(0, &cancel).is_err());
            cancel.checks()
        };
        // The level's own attempt, and then the trial's.
        assert_eq!(checks(Cancel::never()), 1 + TRIAL_LIMIT.misses);
        assert_eq!(checks(Cancel::after(5)), 6);
    }
}
