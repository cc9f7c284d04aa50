//! The search for a level: attempts in order, until one meets every rule.
//!
//! A layout that misses a rule is always followed by the next attempt. One that can't be furnished as asked is
//! followed by the next only with `retry`, as a look would then move the layout.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    assets::Assets,
    cancel::Cancel,
    diagnostic::{Diagnostic, counted, grouped},
    furnish::{self, Fitting, Furnished},
    layout::{self, Effort, Layout},
    mesh,
    metrics::Metric,
    miss::{Failure, Miss},
    spec::Spec,
};

/// How long `retry` goes on.
#[derive(Clone, Copy)]
pub(super) struct RetryLimit {
    /// Layouts that are furnished in vain.
    pub misses: usize,
    /// The rooms and props of those. It bounds the search where `attempts` alone would allow hours.
    pub work: usize,
}

impl RetryLimit {
    pub const FULL: Self = Self { misses: usize::MAX, work: 10_000_000 };

    /// Even the largest level gets a few layouts.
    pub fn allows(self, misses: usize, work: usize) -> bool {
        misses < 3 || misses < self.misses && work < self.work
    }
}

pub(super) struct Search<'a> {
    pub name: String,
    pub spec: Arc<Spec>,
    pub assets: &'a Arc<Assets>,
    pub seed: &'a str,
    pub retry_limit: RetryLimit,
    pub cancel: &'a Cancel,
}

#[derive(Debug)]
pub(super) struct Found {
    pub level: Furnished,
    pub scenes: mesh::Scenes,
    /// `retry` passed over a layout that met every rule.
    pub is_retried: bool,
    pub warnings: Vec<Diagnostic>,
}

/// Why a search gave no level.
#[derive(Debug)]
pub(super) enum Stop {
    Cancelled,
    /// None met every rule: [`layout::explain`] says why.
    NoLayout,
    Failed(Failure),
}

/// How often furnished layouts missed one rule, and the miss to report.
struct Tally {
    count: usize,
    nearest: Miss,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Found, Stop> {
        self.spec.rerolls.iter().try_fold(self.first_draw()?, |found, reroll| self.reroll(found, reroll))
    }

    /// The level with no `[reroll]`, which settles its seed.
    fn first_draw(&self) -> Result<Found, Stop> {
        let (mut tallies, mut misses, mut wasted, mut tried) = (BTreeMap::new(), 0, 0, 0);
        let mut effort = Effort::default();
        while tried < self.spec.attempts && self.retry_limit.allows(misses, wasted) {
            if self.cancel.is_set() {
                return Err(Stop::Cancelled);
            }
            tried += 1;
            let Some(layout) = layout::attempt(&self.spec, self.seed, tried, &mut effort) else {
                match effort.miss(&self.spec) {
                    Some(miss) => return Err(Stop::Failed(miss.into())),
                    None => continue,
                }
            };
            match self.furnish_and_mesh(layout, Fitting::Exact, None, &mut wasted) {
                Ok(found) => return Ok(Found { is_retried: !tallies.is_empty(), ..found }),
                Err(Failure::Missed(miss)) if self.spec.retry => {
                    let tally = tallies.entry(miss.rule.clone()).or_insert(Tally { count: 0, nearest: *miss.clone() });
                    tally.note(*miss);
                    misses += 1;
                }
                Err(failure) if self.spec.retry => return Err(Stop::Failed(failure)),
                Err(failure) => return self.as_released(tried).ok_or(Stop::Failed(failure)),
            }
        }
        Err(exhausted(tallies.into_values().collect(), tried).map_or(Stop::NoLayout, |miss| Stop::Failed(miss.into())))
    }

    /// Adds the rooms and props that it took to `work`. `before` is the level whose wing this layout draws again.
    pub fn furnish_and_mesh(
        &self,
        layout: Layout,
        fitting: Fitting,
        before: Option<&Furnished>,
        work: &mut usize,
    ) -> Result<Found, Failure> {
        *work += layout.rooms.len();
        let level =
            furnish::furnish(self.name.clone(), self.spec.clone(), self.assets.clone(), layout, fitting, before, work)?;
        let scenes = mesh::build(&level)?;
        Ok(Found { level, scenes, is_retried: false, warnings: Vec::new() })
    }

    /// A stored spec must go on building, even if its props fitted only by a fault of the first release.
    fn as_released(&self, attempt: usize) -> Option<Found> {
        let mut warnings = furnish::as_released_warnings(&self.spec, self.assets);
        let least = self.spec.requirements.iter().find(|rule| rule.metric == Metric::Triangles && rule.min > 0.0);
        if warnings.is_empty() && least.is_none() {
            return None;
        }
        let layout = layout::attempt(&self.spec, self.seed, attempt, &mut Effort::default())?;
        let found = self.furnish_and_mesh(layout, Fitting::AsReleased, None, &mut 0).ok()?;
        let triangles = found.scenes.metrics.triangles as f64;
        warnings.extend(least.filter(|rule| triangles < rule.min).map(|rule| {
            Diagnostic::warning(format!(
                "the level has {} triangles, and {} is asked",
                grouped(triangles),
                rule.wanted(triangles)
            ))
            .label("it is let through, as an earlier release cut its floors into more")
            .help(format!("use {}", rule.limit(triangles).setting()))
            .at(rule.key(triangles))
        }));
        Some(Found { warnings, ..found })
    }
}

impl Tally {
    fn note(&mut self, miss: Miss) {
        self.count += 1;
        if self.nearest.limit.as_ref().zip(miss.limit.as_ref()).is_some_and(|(old, new)| old.is_looser_than(new)) {
            self.nearest = miss;
        }
    }
}

/// The miss that `retry` met most often.
fn exhausted(tallies: Vec<Tally>, attempts: usize) -> Option<Miss> {
    let furnished: usize = tallies.iter().map(|tally| tally.count).sum();
    let Tally { count, nearest } = tallies.into_iter().max_by_key(|tally| tally.count)?;
    let note = format!(
        "`retry` found no level in {}: `{}` failed in {} of the {} that met every other rule",
        counted(attempts, "attempt"),
        nearest.rule,
        grouped(count),
        counted(furnished, "layout"),
    );
    Some(Miss { error: nearest.error.clone().note(note), ..nearest })
}
