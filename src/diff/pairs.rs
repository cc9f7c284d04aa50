//! The specs of both folders, and which level of one is compared with which of the other.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use crate::{
    build::{self, Loaded, LoadedSpec},
    diagnostic::Diagnostic,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides<T> {
    pub old: T,
    pub new: T,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Old,
    New,
    Both,
}

/// A spec that doesn't build.
#[derive(Clone)]
pub(crate) struct FailedSpec {
    /// Its path under its folder.
    pub spec: String,
    pub side: Side,
    /// Those of its levels. The errors of loading are in [`Pairs::errors`].
    pub errors: Vec<Diagnostic>,
}

pub(crate) struct Pairs {
    /// By their paths. One side may have no such spec.
    specs: Vec<Sides<Option<LoadedSpec>>>,
    pub(super) unloaded: Vec<FailedSpec>,
    pub errors: Vec<Diagnostic>,
}

/// One level, on the sides that have it.
pub(super) struct Job<'a> {
    /// Which pair of specs it is from.
    pub spec: usize,
    pub index: usize,
    pub sides: Sides<Option<&'a LoadedSpec>>,
}

impl<T> Sides<T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Sides<U> {
        Sides { old: convert(self.old), new: convert(self.new) }
    }

    pub fn as_ref(&self) -> Sides<&T> {
        Sides { old: &self.old, new: &self.new }
    }
}

impl Side {
    pub(super) fn of(fails: Sides<bool>) -> Option<Self> {
        match (fails.old, fails.new) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::Old),
            (false, true) => Some(Self::New),
            (false, false) => None,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Old => "on the old side",
            Self::New => "on the new side",
            Self::Both => "on both sides",
        })
    }
}

impl Pairs {
    pub fn new(loaded: Sides<Loaded>) -> Self {
        let mut errors = Vec::new();
        // A spec that didn't load is there with no value.
        let mut found = loaded.map(|loaded| {
            errors.extend(loaded.diagnostics.into_iter().filter(Diagnostic::is_error));
            let mut found: BTreeMap<_, _> = loaded.sources.into_iter().map(|source| (source.relative, None)).collect();
            let specs = build::writable(loaded.specs, &mut errors);
            found.extend(specs.into_iter().map(|spec| (spec.source.relative.clone(), Some(spec))));
            found
        });
        let mut paths: Vec<_> = found.old.keys().chain(found.new.keys()).cloned().collect();
        paths.sort();
        paths.dedup();
        let (mut specs, mut unloaded) = (Vec::new(), Vec::new());
        for path in paths {
            let pair = Sides { old: found.old.remove(&path), new: found.new.remove(&path) };
            match Side::of(pair.as_ref().map(|spec| matches!(spec, Some(None)))) {
                Some(side) => unloaded.push(FailedSpec { spec: path, side, errors: Vec::new() }),
                None => specs.push(pair.map(Option::flatten)),
            }
        }
        Self { specs, unloaded, errors }
    }

    pub fn level_count(&self) -> usize {
        self.jobs().count()
    }

    pub(super) fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.specs.iter().enumerate().flat_map(|(spec, pair)| {
            let counts = pair.as_ref().map(|side| side.as_ref().map_or(0, |spec| spec.pack.level_count()));
            (0..counts.old.max(counts.new)).flat_map(move |index| {
                let Sides { old, new } =
                    pair.as_ref().map(|side| side.as_ref().filter(|spec| index < spec.pack.level_count()));
                // The level of a spec that has become a pack, or ceased to be one, has another name.
                let is_renamed =
                    old.zip(new).is_some_and(|(old, new)| old.pack.pack_number(index) != new.pack.pack_number(index));
                let jobs = match is_renamed {
                    true => [Some(Sides { old, new: None }), Some(Sides { old: None, new })],
                    false => [Some(Sides { old, new }), None],
                };
                jobs.into_iter().flatten().map(move |sides| Job { spec, index, sides })
            })
        })
    }
}
