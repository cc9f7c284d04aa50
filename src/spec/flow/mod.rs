//! The trusted form of `[flow]`, and what can be known of it without a map.
//!
//! A flow is paths of *stops*. Once each stretch has a length and each `*` a room, those `Choices` give a `Chart`: rooms
//! and links, with no place yet. `sound` proves that a chart can be played, and `span` deals its rooms out to storeys.

mod chart;
mod sound;
mod span;

use std::collections::BTreeMap;

pub(crate) use chart::{Chart, ChartLink, ChartRoom, Choices, Host};
pub(super) use sound::Fault;
pub(crate) use span::Stack;

use super::{NORMAL, Spec};
use crate::{
    diagnostic::{Diagnostic, Key},
    ids::{KeyId, RoleId, StopId, TiVec},
    spec::CountRange,
};

/// The index of `main` in [`Flow::paths`].
pub(crate) const MAIN: usize = 0;

/// What stands in a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gate {
    Open,
    Lock(KeyId),
    Secret,
    OneWay,
}

impl Gate {
    /// The key that opens it.
    pub fn key(self) -> Option<KeyId> {
        match self {
            Self::Lock(key) => Some(key),
            Self::Open | Self::Secret | Self::OneWay => None,
        }
    }

    /// As the sidecar has it.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Lock(_) => "lock",
            Self::Secret => "secret",
            Self::OneWay => "one_way",
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Flow {
    /// `main`, and then the others by name.
    pub paths: Vec<Path>,
    pub stops: TiVec<StopId, Stop>,
    /// Their names, in order.
    pub keys: TiVec<KeyId, String>,
    /// The least side in cells of each named room, by its role.
    pub min_sizes: BTreeMap<RoleId, i32>,
    /// Choices that are known to be sound and to span the storeys, with stretches as short as that allows.
    pub shortest: Choices,
    /// Keys of named rooms' roles that stand beside the flow, and have no effect.
    pub overridden: Vec<Key>,
}

#[derive(Debug)]
pub(crate) struct Path {
    pub name: String,
    /// Its gates are no steps of their own here.
    pub steps: Vec<Step>,
}

/// A stop, as one path passes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub stop: StopId,
    pub at: Typed,
    /// On the link from the step before. It was typed just before this step.
    pub gate: Gate,
}

/// Where a step was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Typed {
    pub path: usize,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub kind: StopKind,
    /// Its first step.
    pub at: Typed,
    /// As messages call it.
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StopKind {
    /// A named room, or with the role `normal`, one that only holds a key.
    Room { role: RoleId, key: Option<KeyId> },
    /// Normal rooms in a row.
    Stretch { least: usize, most: usize },
    /// `"..."`.
    Growing,
    /// `"*"`.
    Any,
}

impl StopKind {
    /// How many rooms it stands for.
    pub fn lengths(self) -> CountRange {
        match self {
            Self::Room { .. } => CountRange::exactly(1),
            Self::Stretch { least, most } => CountRange { least, most },
            Self::Growing => CountRange { least: 1, most: usize::MAX },
            Self::Any => CountRange::exactly(0),
        }
    }

    pub fn role(self) -> RoleId {
        if let Self::Room { role, .. } = self { role } else { NORMAL }
    }

    pub fn key(self) -> Option<KeyId> {
        if let Self::Room { key, .. } = self { key } else { None }
    }
}

impl Flow {
    /// Its links beyond a tree.
    pub fn ring_count(&self) -> usize {
        let chart = Chart::new(self, &self.shortest);
        chart.links.len() + 1 - chart.rooms.len()
    }

    /// Whether one of its named rooms has this role.
    pub fn names(&self, role: RoleId) -> bool {
        self.min_sizes.contains_key(&role)
    }

    pub fn key_of(&self, step: Typed) -> Key {
        ["flow", &self.paths[step.path].name, &step.index.to_string()].into()
    }

    /// The gates of every path.
    pub fn gates(&self) -> impl Iterator<Item = Gate> {
        self.paths.iter().flat_map(|path| &path.steps).map(|step| step.gate).filter(|&gate| gate != Gate::Open)
    }

    pub fn stars(&self) -> impl Iterator<Item = StopId> + Clone {
        self.stops.keys().filter(|&stop| self.stops[stop].kind == StopKind::Any)
    }

    /// The stops whose rooms a `*` may stand for.
    pub fn hosts_for(&self, star: StopId) -> impl Iterator<Item = StopId> + Clone {
        let path = self.stops[star].at.path;
        let can_host = move |stop: &Stop| stop.kind.role() == NORMAL && stop.kind.lengths().most > 0;
        self.stops.keys().filter(move |&stop| can_host(&self.stops[stop]) && self.stops[stop].at.path != path)
    }
}

impl Spec {
    /// How many keys a level has.
    pub fn key_count(&self) -> usize {
        self.locks.unwrap_or(0) + self.flow.as_ref().map_or(0, |flow| flow.keys.len())
    }

    /// Empty for a numbered one.
    pub fn key_name(&self, key: KeyId) -> &str {
        self.flow.as_ref().and_then(|flow| flow.keys.get(key)).map_or("", String::as_str)
    }

    /// No way from the start passes more.
    pub fn most_locks(&self) -> usize {
        let named = |flow: &Flow| flow.gates().filter(|gate| gate.key().is_some()).count();
        self.locks.unwrap_or(0) + self.flow.as_ref().map_or(0, named)
    }

    pub fn flow_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.flow.iter().flat_map(|flow| &flow.overridden).map(|key| {
            Diagnostic::warning(format!("`{key}` has no effect"))
                .label("[flow] names this role, so it has one room, at that place in the flow")
                .help("remove it")
                .at(key.clone())
        })
    }
}
