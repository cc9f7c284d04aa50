//! The lines of `[require]` that can be judged only once a level is meshed.

use crate::{
    diagnostic::{Diagnostic, grouped},
    furnish::{Fitting, Furnished},
    metrics::{Metric, Metrics},
    miss::{Failure, Miss},
    spec::Requirement,
};

pub(super) fn check(level: &Furnished, mut metrics: Metrics) -> Result<(), Failure> {
    if level.fitting == Fitting::AsReleased {
        for shape in level.contents.props.iter().map(|prop| level.contents.shape_of(prop)) {
            let triangles = |fitting| shape.extent(fitting).map_or(0, |extent| extent.triangles as u64);
            metrics.triangles = metrics.triangles + triangles(Fitting::AsReleased) - triangles(Fitting::Exact);
        }
    }
    let is_met = |rule: &Requirement, value: f64| {
        let is_as_released =
            level.fitting == Fitting::AsReleased && rule.metric == Metric::Triangles && value < rule.min;
        rule.miss(value) == 0.0 || is_as_released && value + former_triangles(level) >= rule.min
    };
    let mut rules = level.spec.requirements.iter().map(|rule| (rule, metrics.get(rule.metric)));
    let Some((rule, value)) = rules.find(|(rule, value)| !is_met(rule, *value)) else { return Ok(()) };
    let message =
        format!("the level has {} {}, and the budget is {}", grouped(value), rule.metric.name(), rule.wanted(value));
    let mut error = Diagnostic::error(message).help(rule.levers(value, &level.spec)).at(rule.key(value));
    if !level.spec.retry {
        error = error.label("no other seed is tried, as looks never move the layout");
    }
    Err(Miss { rule: rule.key(value).into(), error, limit: Some(rule.limit(value)), remedies: Vec::new() }.into())
}

/// The most triangles that the first release's floors and ceilings had beyond ours: it cut them into rectangles, round
/// each flight and at each bend.
fn former_triangles(level: &Furnished) -> f64 {
    let bends = level.spaces.corridors.iter().map(|space| space.outline.points().len() / 2 - 2);
    (4 * bends.sum::<usize>() + 64 * level.layout.flights.len()) as f64
}
