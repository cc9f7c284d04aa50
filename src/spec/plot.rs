//! The trusted form of storeys, roles and design rules.

use super::{Extras, values::RolePlace};
use crate::{
    ids::{MaterialId, RoleId},
    metrics::Metric,
    miss::{Limit, Side},
};

#[derive(Debug)]
pub(crate) struct Storeys {
    pub count: usize,
    /// Metres from floor to floor.
    pub height: f64,
    /// Flights between each pair of storeys.
    pub stairs: usize,
    /// Cells along a flight.
    pub run: i32,
    /// In whole cells, rounded up.
    pub one_metre: i32,
    pub two_metres: i32,
}

/// These three come first in [`super::Spec::roles`], and the user's follow by name.
pub(crate) const NORMAL: RoleId = RoleId::new(0);
pub(crate) const START: RoleId = RoleId::new(1);
pub(crate) const EXIT: RoleId = RoleId::new(2);

#[derive(Debug)]
pub(crate) struct Role {
    pub name: String,
    /// None for the three that are only styled.
    pub rule: Option<RoleRule>,
    /// In place of `rooms.materials`.
    pub materials: Option<Vec<MaterialId>>,
    pub extras: Extras,
}

/// Which rooms get a role.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoleRule {
    pub count: [usize; 2],
    pub place: RolePlace,
    /// Cells, both ways.
    pub min_size: i32,
}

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
    pub fn advice(&self, value: f64) -> String {
        format!("use {} = {value}, or {}", self.key(value)[2], self.levers(value))
    }

    /// The keys that move the metric from `value` towards the range.
    pub fn levers(&self, value: f64) -> &'static str {
        if value < self.min { self.metric.to_raise() } else { self.metric.to_lower() }
    }
}
