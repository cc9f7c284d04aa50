//! What the page is told of specs and levels. `page/types.d.ts` has the same shapes.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{diagnostic::Diagnostic, metrics::Metrics, spec::Extras};

#[derive(Serialize)]
pub(super) struct Catalog<'a> {
    /// Rises with each change to a live page.
    pub revision: u64,
    /// Levels are still being generated.
    pub busy: bool,
    pub problems: Vec<Problem>,
    pub specs: Vec<SpecEntry<'a>>,
}

#[derive(Serialize)]
pub(super) struct SpecEntry<'a> {
    pub path: &'a str,
    pub failed: bool,
    /// How many slots it has. The page drops any level past them.
    pub slots: usize,
    /// Slots that a live page is to empty: their other seeds gave no level.
    pub gaps: &'a BTreeSet<usize>,
    /// For a live page, only those that have changed since it last asked.
    pub levels: Vec<&'a Entry>,
}

#[derive(Serialize)]
pub(super) struct Problem {
    is_error: bool,
    /// As a terminal gets it, with its colour codes.
    text: String,
}

/// Each once: a bad flag gives the same error for every spec.
pub(super) fn problems<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let problem = |diagnostic: &Diagnostic| Problem { is_error: diagnostic.is_error(), text: diagnostic.render(true) };
    diagnostics.into_iter().map(problem).filter(|problem| seen.insert(problem.text.clone())).collect()
}

#[derive(PartialEq, Serialize)]
pub(super) struct Entry {
    pub slot: usize,
    /// A hash of the level's files and plan, by which the page asks for them.
    pub id: String,
    pub name: String,
    /// In a pack, from 1.
    pub number: Option<u32>,
    /// The stop of its pack's ramps that it is moving towards, or is at.
    pub next_stop: Option<usize>,
    pub seed: String,
    /// Only for another seed than the spec's own, or a draft.
    pub keep: Option<Keep>,
    pub metrics: Metrics,
    /// Names and colours of the roles that its rooms have.
    pub roles: Vec<(String, &'static str)>,
    /// What its plan has, by the names in `page/legend.js`.
    pub marks: Vec<&'static str>,
    /// Turns the intensities of its lights, which are in its engine's unit, into three.js's.
    pub light_scale: f64,
    pub extras: Extras,
    /// Paths from the output folder: the model, the sidecar, then the others.
    pub files: Vec<String>,
}

/// How to make a level from another seed the spec's own.
#[derive(PartialEq, Serialize)]
pub(super) struct Keep {
    /// As it is typed.
    pub seed: String,
    pub lines: String,
    pub place: String,
    /// The flag that would replace the pasted seed, if the build were given it too.
    pub without: Option<&'static str>,
}
