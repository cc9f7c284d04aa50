//! One attempt at a layout: the stages of drawing it, and the rules that it has to meet.
//!
//! Attempt 1 draws from the level's seed, such as `42`, and the later ones from `42#2`, `42#3` and so on.

use super::{
    Doors, Effort, Graph, Layout,
    flow::{self, Misfit},
    locks, progression, roles,
    sized::{self, Trouble},
    storeys,
};
use crate::{
    ids::{RoleId, ti_vec},
    metrics::Metric,
    spec::Spec,
};

/// Something that a layout can fail to meet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule {
    Stairs,
    Flow(Misfit),
    Locks,
    Role(RoleId),
    Sized(RoleId, Trouble),
    /// An index into [`Spec::requirements`].
    Require(usize),
}

/// A rule that an attempt didn't meet, and what it had: storeys joined, locks, rooms, or the metric's value.
#[derive(Clone, Copy)]
pub(super) struct Shortfall {
    pub rule: Rule,
    pub had: f64,
}

/// Attempt `number`, from 1, if it meets every rule. It stops at the first that it misses, cheapest first.
pub(crate) fn attempt(spec: &Spec, seed: &str, number: usize, effort: &mut Effort) -> Option<Layout> {
    let drawn = draw(spec, seed, number, &mut effort.steps);
    effort.note(drawn.as_ref().err().map(|shortfall| shortfall.rule));
    let mut layout = drawn.ok()?;
    let holds = missed_ranges(spec, &layout, |metric| metric != Metric::KeyDistance).next().is_none()
        && roles::assign(spec, &mut layout)
        && place_locks(spec, &mut layout).is_ok()
        && missed_ranges(spec, &layout, |metric| metric == Metric::KeyDistance).next().is_none();
    holds.then(|| Layout { doors: Doors::new(&layout), ..layout })
}

/// Every rule that attempt `number` misses. They don't hang on each other, so the account is fair to each.
pub(super) fn shortfalls(spec: &Spec, seed: &str, number: usize) -> Vec<Shortfall> {
    let mut layout = match draw(spec, seed, number, &mut 0) {
        Ok(layout) => layout,
        Err(shortfall) => return vec![shortfall],
    };
    let mut all = Vec::from_iter(place_locks(spec, &mut layout).err());
    let roles = roles::shortfalls(spec, &layout).into_iter();
    let rule = |role: RoleId| match spec.roles[role].sizing {
        Some(_) => Rule::Sized(role, Trouble::Misplaced),
        None => Rule::Role(role),
    };
    all.extend(roles.map(|(role, rooms)| Shortfall { rule: rule(role), had: rooms as f64 }));
    all.extend(missed_ranges(spec, &layout, |_| true));
    all
}

/// Rooms, corridors, flights and the main path; with a flow, its gates and keys too. That adds its steps to `work`.
fn draw(spec: &Spec, seed: &str, number: usize, work: &mut usize) -> Result<Layout, Shortfall> {
    let seed = if number == 1 { seed.to_owned() } else { format!("{seed}#{number}") };
    let corridor_width = spec.corridor_width();
    let mut layout = Layout { seed, corridor_width, ..Layout::default() };
    if let Some(flow) = &spec.flow {
        return flow::lay(spec, flow, &mut layout, work).map(|()| layout);
    }
    let ends = spec.has_sized_rooms.then(|| sized::stack(spec, &mut layout)).transpose()?;
    if ends.is_none() {
        storeys::stack(spec, &mut layout).map_err(|joined| Shortfall { rule: Rule::Stairs, had: joined as f64 })?;
    }
    layout.graph = Graph::of(&layout);
    layout.locks_before = ti_vec![0; layout.rooms.len()];
    match (spec.locks, ends) {
        (Some(_), None) => progression::main_path(spec, &mut layout),
        (Some(_), Some(ends)) => sized::main_path(spec, &mut layout, ends)?,
        (None, _) => layout.distances = layout.graph.distances(&[layout.start()]),
    }
    roles::mark_ends(&mut layout);
    Ok(layout)
}

fn place_locks(spec: &Spec, layout: &mut Layout) -> Result<(), Shortfall> {
    let Some(count @ 1..) = spec.locks.filter(|_| spec.flow.is_none()) else { return Ok(()) };
    locks::lock(layout, count).map_err(|most| Shortfall { rule: Rule::Locks, had: most as f64 })
}

/// The lines of `[require]` that the layout misses. Budgets are judged once it is furnished.
pub(super) fn missed_ranges(
    spec: &Spec,
    layout: &Layout,
    is_due: fn(Metric) -> bool,
) -> impl Iterator<Item = Shortfall> {
    let rules =
        spec.requirements.iter().enumerate().filter(move |(_, rule)| !rule.metric.is_budget() && is_due(rule.metric));
    let mut metrics = None;
    rules.filter_map(move |(index, rule)| {
        let had = metrics.get_or_insert_with(|| layout.metrics(spec)).get(rule.metric);
        (rule.miss(had) > 0.0).then_some(Shortfall { rule: Rule::Require(index), had })
    })
}
