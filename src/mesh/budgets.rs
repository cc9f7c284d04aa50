//! The lines of `[require]` that can be judged only once a level is meshed.

use crate::{
    diagnostic::{Diagnostic, grouped},
    furnish::{Fitting, Furnished},
    metrics::Metrics,
    miss::{Failure, Miss},
};

pub(super) fn check(level: &Furnished, mut metrics: Metrics) -> Result<(), Failure> {
    if level.fitting == Fitting::AsReleased {
        for model in level.contents.props.iter().filter_map(|prop| level.contents.shape_of(prop).model.as_deref()) {
            metrics.triangles += level.fitting.extent_of(model).triangles as u64;
            metrics.triangles -= model.extent.triangles as u64;
        }
    }
    let mut rules = level.spec.requirements.iter().map(|rule| (rule, metrics.get(rule.metric)));
    let Some((rule, value)) = rules.find(|(rule, value)| rule.miss(*value) > 0.0) else { return Ok(()) };
    let message =
        format!("the level has {} {}, and the budget is {}", grouped(value), rule.metric.name(), rule.wanted(value));
    let mut error = Diagnostic::error(message).help(rule.levers(value)).at(rule.key(value));
    if !level.spec.retry {
        error = error.label("no other seed is tried, as looks never move the layout");
    }
    Err(Miss { rule: rule.key(value).into(), error, limit: Some(rule.limit(value)), remedies: Vec::new() }.into())
}
