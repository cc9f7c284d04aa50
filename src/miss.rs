//! Failures that hang on the seed, and the changes to a spec that may mend them.

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Key};

/// Why a stage gave no level.
#[derive(Debug)]
pub(crate) enum Failure {
    /// No other seed would do better.
    Refused(Diagnostic),
    Missed(Box<Miss>),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(error)
    }
}

impl From<Miss> for Failure {
    fn from(miss: Miss) -> Self {
        Self::Missed(Box::new(miss))
    }
}

/// A rule that the level didn't meet.
#[derive(Clone, Debug)]
pub(crate) struct Miss {
    /// The same for every miss of one rule, in any attempt or level.
    pub rule: Key,
    /// Its help is what always holds, and comes after the remedies.
    pub error: Diagnostic,
    /// How far the rule must give for this level to pass it.
    pub limit: Option<Limit>,
    /// Best first. Each is tried on the level before it is advised.
    pub remedies: Vec<Remedy>,
}

/// A key, and values for it in the order of how little they change.
#[derive(Clone, Debug)]
pub(crate) struct Remedy {
    pub key: Key,
    pub values: Vec<Value>,
    /// Follows the setting in the advice, as in "to leave out those that don't fit".
    pub effect: &'static str,
    /// It mends this miss for any seed, so it needs no trial.
    pub is_sure: bool,
}

/// A bound of a rule, such as `require.lights.max`, at a value that a level reached.
#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub key: Key,
    pub value: f64,
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Min,
    Max,
    /// The first number of `[min, max]`.
    MinOf {
        max: usize,
    },
}

impl Limit {
    pub fn is_looser_than(&self, other: &Self) -> bool {
        if self.side == Side::Max { self.value > other.value } else { self.value < other.value }
    }

    /// As in "max = 80 under [require.lights]".
    pub fn setting(&self) -> String {
        match self.side {
            Side::Min | Side::Max => setting(&self.key, &self.value.to_string()),
            Side::MinOf { max } => setting(&self.key, &format!("[{}, {max}]", self.value)),
        }
    }
}

/// What to type and where, as in "optional = true under [props.table]".
pub(crate) fn setting(key: &Key, value: &str) -> String {
    match key.0.as_slice() {
        [table @ .., name] if !table.is_empty() => format!("{name} = {value} under [{}]", Key(table.to_vec())),
        _ => format!("{key} = {value} at the top of the file"),
    }
}
