//! One level, generated on both sides and compared.

use std::{collections::BTreeSet, fmt};

use serde::Serialize;

use super::{FailedSpec, Finding, Side, Sides, facts::Facts, pairs::Job};
use crate::{
    build::LoadedSpec,
    diagnostic::{Result, grouped},
    export::{Export, plan},
    metrics::Metric,
    pipeline::Level,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Added,
    Removed,
    Layout,
    Progression,
    Props,
    /// Any other output, and only when none of those three has changed.
    Looks,
}

pub(crate) struct Change {
    /// Its path in the output folder, with no ending.
    pub level: String,
    pub kinds: Vec<Kind>,
    pub metrics: Vec<MovedMetric>,
    /// SVG, with what the other side lacks marked.
    pub plans: Sides<Option<String>>,
}

#[derive(Serialize)]
pub(crate) struct MovedMetric {
    pub name: &'static str,
    pub old: f64,
    pub new: f64,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Layout => "layout",
            Self::Progression => "progression",
            Self::Props => "props",
            Self::Looks => "looks",
        }
    }
}

impl Change {
    /// As in `layout, props`.
    pub fn kind_names(&self) -> String {
        self.kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
    }

    /// As in `layout, props (rooms 12 → 14, loops 2 → 3)`.
    pub fn describe(&self) -> String {
        let metrics: Vec<_> = self.metrics.iter().map(MovedMetric::to_string).collect();
        if metrics.is_empty() { self.kind_names() } else { format!("{} ({})", self.kind_names(), metrics.join(", ")) }
    }
}

impl fmt::Display for MovedMetric {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} → {}", self.name, grouped(self.old), grouped(self.new))
    }
}

/// A level with its files.
struct Built<'a> {
    level: &'a Level,
    export: Export<'a>,
}

pub(super) fn compare(job: &Job, has_plans: bool) -> Finding {
    let LoadedSpec { source, pack } = job.sides.new.or(job.sides.old).expect("one side has it");
    let levels = job.sides.map(|spec| spec.map(|spec| spec.pack.generate(job.index)));
    let built = levels.as_ref().map(|level| level.as_ref().map(|level| build(level, source.depth())).transpose());
    if let Some(side) = Side::of(built.as_ref().map(Result::is_err)) {
        let errors = built.old.err().into_iter().chain(built.new.err()).collect();
        return Finding::Failed(FailedSpec { spec: source.relative.clone(), side, errors });
    }
    let built = built.map(|side| side.ok().flatten());
    let level = source.output_path(&pack.level_name(job.index));
    let change = match (&built.old, &built.new) {
        (Some(old), Some(new)) if have_the_same_files(&old.export, &new.export) => return Finding::Same,
        (Some(old), Some(new)) => changed(level, Sides { old: old.level, new: new.level }, has_plans),
        (old, _) => {
            let draw = |built: Built| plan::plan(built.level.furnished(), built.level.metrics());
            let kinds = vec![if old.is_some() { Kind::Removed } else { Kind::Added }];
            Change { level, kinds, metrics: Vec::new(), plans: built.map(|side| side.filter(|_| has_plans).map(draw)) }
        }
    };
    Finding::Changed(Box::new(change))
}

/// Exporting can fail too, as it would in a build.
fn build(level: &Result<Level>, depth: usize) -> Result<Built<'_>> {
    let level = level.as_ref().map_err(Clone::clone)?;
    Ok(Built { level, export: level.export_at(depth)? })
}

/// A shared texture's name holds its hash, so the models differ whenever those do.
fn have_the_same_files(old: &Export, new: &Export) -> bool {
    old.files.len() == new.files.len()
        && old.files.iter().zip(&new.files).all(|(old, new)| old.path == new.path && old.pieces() == new.pieces())
}

/// For two levels whose files differ.
fn changed(name: String, levels: Sides<&Level>, has_plans: bool) -> Change {
    let facts = levels.map(|level| Facts::of(&level.sidecar()));
    let own = Sides { old: facts.old.not_in(&facts.new), new: facts.new.not_in(&facts.old) }.map(Vec::from_iter);
    let mut kinds: BTreeSet<_> = own.old.iter().chain(&own.new).map(|(kind, _)| *kind).collect();
    kinds.remove(&Kind::Looks);
    if kinds.is_empty() {
        kinds.insert(Kind::Looks);
    }
    let draw = |level: &Level, own: &[(Kind, &[plan::Highlight])]| {
        // The props of rooms that have moved would hide the plan.
        let is_marked = |kind| kinds.contains(&kind) && !(kind == Kind::Props && kinds.contains(&Kind::Layout));
        let places = own.iter().filter(|(kind, _)| is_marked(*kind)).flat_map(|(_, places)| *places);
        plan::highlighted(level.furnished(), level.metrics(), &Vec::from_iter(places.copied()))
    };
    let plans = Sides {
        old: has_plans.then(|| draw(levels.old, &own.old)),
        new: has_plans.then(|| draw(levels.new, &own.new)),
    };
    let moved = |&metric: &Metric| {
        let Sides { old, new } = levels.map(|level| level.metrics().get(metric));
        (old != new).then_some(MovedMetric { name: metric.name(), old, new })
    };
    Change {
        level: name,
        kinds: kinds.into_iter().collect(),
        metrics: Metric::ALL.iter().filter_map(moved).collect(),
        plans,
    }
}
