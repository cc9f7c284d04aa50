//! The trusted form of `[require]`.

use super::Spec;
use crate::{
    metrics::Metric,
    miss::{Limit, Side},
};

/// One line of `[require]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Requirement {
    pub metric: Metric,
    pub min: f64,
    /// Infinite if there is none.
    pub max: f64,
}

impl Requirement {
    /// How far outside the range `value` is: 0 if it holds.
    pub fn miss(&self, value: f64) -> f64 {
        if self.metric == Metric::KeyDistance && value < 0.0 {
            return 0.0;
        }
        (value - value.clamp(self.min, self.max)).abs()
    }

    /// The key of the bound that `value` breaks.
    pub fn key(&self, value: f64) -> [&'static str; 3] {
        ["require", self.metric.name(), if value < self.min { "min" } else { "max" }]
    }

    /// The bound that `value` breaks, moved to it.
    pub fn limit(&self, value: f64) -> Limit {
        Limit { key: self.key(value).into(), value, side: if value < self.min { Side::Min } else { Side::Max } }
    }

    /// As in "at least 6".
    pub fn wanted(&self, value: f64) -> String {
        if value < self.min { format!("at least {}", self.min) } else { format!("at most {}", self.max) }
    }

    /// What to change, when `value` is the nearest that the spec comes.
    pub fn advice(&self, value: f64, spec: &Spec) -> String {
        format!("use {} = {value}, or {}", self.key(value)[2], self.levers(value, spec))
    }

    /// The keys that move the metric from `value` towards the range.
    pub fn levers(&self, value: f64, spec: &Spec) -> &'static str {
        match (self.metric, value < self.min) {
            (Metric::MainPathRooms, true) if spec.flow.is_some() => {
                "put more rooms in `flow.main`, and raise `split.rooms`"
            }
            (Metric::MainPathRooms, false) if spec.flow.is_some() => "take rooms out of `flow.main`",
            (Metric::Loops, false) if spec.flow.as_ref().is_some_and(|flow| flow.ring_count() > 0) => {
                "remove a path of [flow] that makes a ring, or lower `corridors.loops` or `storeys.stairs`"
            }
            (metric, true) => metric.to_raise(),
            (metric, false) => metric.to_lower(),
        }
    }
}
