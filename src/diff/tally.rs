//! How many levels changed, and in what.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::{Finding, Kind};
use crate::diagnostic::{counted, grouped};

#[derive(Default, Serialize)]
pub(crate) struct Tally {
    pub changed: usize,
    pub added: usize,
    pub removed: usize,
    pub unchanged: usize,
    /// Specs; the others count levels.
    pub failed: usize,
    /// Of the changed levels.
    #[serde(skip)]
    by_kind: BTreeMap<Kind, usize>,
}

impl Tally {
    pub fn count(&mut self, finding: &Finding) {
        match finding {
            Finding::Same => self.unchanged += 1,
            Finding::Failed(_) => self.failed += 1,
            Finding::Changed(change) => match change.kinds[..] {
                [Kind::Added] => self.added += 1,
                [Kind::Removed] => self.removed += 1,
                _ => {
                    self.changed += 1;
                    change.kinds.iter().for_each(|&kind| *self.by_kind.entry(kind).or_default() += 1);
                }
            },
        }
    }

    /// The levels that aren't the same on both sides.
    pub fn differing(&self) -> usize {
        self.changed + self.added + self.removed
    }
}

/// As in `3 levels changed (layout 1, props 3), 0 added, 0 removed, 9 unchanged, 0 specs failed`.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} changed", counted(self.changed, "level"))?;
        if self.changed > 0 {
            let kinds = self.by_kind.iter().map(|(kind, count)| format!("{} {}", kind.name(), grouped(count)));
            write!(formatter, " ({})", kinds.collect::<Vec<_>>().join(", "))?;
        }
        let [added, removed, unchanged] = [self.added, self.removed, self.unchanged].map(grouped);
        let failed = counted(self.failed, "spec");
        write!(formatter, ", {added} added, {removed} removed, {unchanged} unchanged, {failed} failed")
    }
}
