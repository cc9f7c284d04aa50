//! How many animations a level may have, and the warning for too many.

use crate::{
    assets::{Clips, Model},
    diagnostic::{Diagnostic, grouped},
    furnish::Furnished,
    ids::{RuleId, TiVec},
    spec::Engine,
};

/// In one level. Each takes some 130 bytes of JSON.
pub(super) const MAX_CHANNELS: u64 = 1_000_000;
/// Godot's importer gives each clip a track for all that any clip moves. This many take some 50 MB in its scene.
const MANY_TRACKS: u64 = 2_000_000;

/// By rule, the sum of `measure` over the clips of all its props.
pub(super) fn by_rule(level: &Furnished, measure: fn(&Clips) -> usize) -> TiVec<RuleId, u64> {
    let count = |model: &Model| measure(&model.clips) as u64;
    let each: TiVec<RuleId, Vec<u64>> = (level.spec.props.iter().zip(&level.contents.shapes))
        .map(|(rule, shapes)| {
            let of_set: u64 = rule.with.iter().map(|member| count(level.assets.model(&member.model))).sum();
            let all = shapes.iter().map(|shape| of_set + shape.model.as_deref().map_or(0, count));
            all.map(|sum| if rule.animations { sum } else { 0 }).collect()
        })
        .collect();
    let mut sums: TiVec<RuleId, u64> = each.iter().map(|_| 0).collect();
    level.contents.props.iter().for_each(|prop| sums[prop.rule] += each[prop.rule][prop.shape]);
    sums
}

/// A level that is past the limit is still built, as it was before it could have any animation.
pub(crate) fn animation_warning(level: &Furnished) -> Option<Diagnostic> {
    level
        .spec
        .props
        .iter()
        .flat_map(|rule| rule.files())
        .find(|file| !level.assets.model(file).clips.all.is_empty())?;
    let channels = by_rule(level, Clips::channel_count);
    let rule = &level.spec.props[channels.keys().max_by_key(|&rule| channels[rule])?];
    let turn_off = format!("use animations = false under [{}]", rule.table());
    let [channels, clips, targets] =
        [channels, by_rule(level, |clips| clips.all.len()), by_rule(level, |clips| clips.targets)]
            .map(|sums| sums.iter().sum::<u64>());
    let warning = if channels > MAX_CHANNELS {
        let (channels, limit) = (grouped(channels), grouped(MAX_CHANNELS));
        Diagnostic::warning(format!("no prop is animated, as their {channels} channels are past the limit of {limit}"))
            .help(format!("{turn_off}, or place fewer"))
    } else if level.spec.export.engine == Engine::Godot && clips * targets > MANY_TRACKS {
        Diagnostic::warning(format!("Godot will be slow to import the props' {} clips", grouped(clips)))
            .note(format!(
                "unless its Import Tracks are set to If Present, it pads them to {} tracks",
                grouped(clips * targets)
            ))
            .help(turn_off)
    } else {
        return None;
    };
    Some(warning.label("the props of this rule have the most").at(rule.key("model")).at(rule.key("with")))
}
