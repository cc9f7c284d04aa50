//! Prop rules that will build, but not as their author is likely to have meant.

use super::{
    doors,
    shape::{Fitting, Overhead, Shape, across_door, is_panelling, overhead},
};
use crate::{
    assets::{Assets, Model},
    diagnostic::{Diagnostic, counted},
    geom::{Area, X, Z, round_to_cm, sin_cos, turned, under},
    spec::{CountRange, FileRef, Member, PropPlace, PropRule, Quantity, Rotation, Spec},
};

/// Metres that a model may be under the floor before anyone would see it.
const UNSEEN: f64 = 0.02;
/// With `retry` no level is fitted as the first release did.
const SEE_THE_ERROR: &str =
    "to see what doesn't fit, build once with the level's seed from its sidecar, retry = true and attempts = 1";

pub(crate) fn warnings(spec: &Spec, assets: &Assets) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for rule in &spec.props {
        warnings.extend(rule.models.iter().filter_map(|file| sinks(rule, spec, file, assets.model(file))));
        warnings.extend(rule.with.iter().filter_map(|member| member_sinks(rule, spec, member, assets)));
        let others = [
            idle_least(rule),
            idle_offset(rule, spec),
            idle_scale(rule),
            idle_optional(rule),
            over_its_wall(rule, spec),
            light_overhead(rule, spec),
        ];
        warnings.extend(others.into_iter().flatten());
    }
    warnings.extend(doors::warnings(spec, assets));
    warnings
}

/// For a level that builds only with [`Fitting::AsReleased`]: one for each model or rule that it treats differently.
pub(crate) fn as_released_warnings(spec: &Spec, assets: &Assets) -> Vec<Diagnostic> {
    let files = spec.props.iter().flat_map(|rule| rule.models.iter().map(move |file| (rule, file)));
    let warning = |(rule, file): (&PropRule, &FileRef)| {
        let model = assets.model(file);
        let [now, before] = [&model.extent, model.former_extent.as_ref()?].map(|extent| {
            let area = Area::around(extent.outline.iter().copied());
            let sides = [area.side(X), extent.heights[1] - extent.heights[0], area.side(Z)];
            let [width, height, depth] = sides.map(|metres| round_to_cm(metres * rule.scale));
            format!("{width} × {height} × {depth} m and {}", counted(extent.triangles, "triangle"))
        });
        let warning = Diagnostic::warning(format!("the level has no space for the true size of `{}`", file.written))
            .label(format!("it is {now}, and is placed as if it were {before}"))
            .note("it may reach into walls, ceilings or other props")
            .help(SEE_THE_ERROR);
        Some(warning.at(file.key.clone()))
    };
    let panels = spec.props.iter().filter(|rule| is_panelling(rule, &Shape::all(rule, spec, assets, Fitting::Exact)));
    let gaps = |rule: &PropRule| {
        Diagnostic::warning(format!("the panels of `{}` are left with gaps", rule.name))
            .label("end to end, they would crowd out another prop or break a budget")
            .help(SEE_THE_ERROR)
            .at(rule.key("spacing"))
    };
    files.filter_map(warning).chain(panels.map(gaps)).collect()
}

fn sinks(rule: &PropRule, spec: &Spec, file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let depth = -(rule.offset[1] + model.extent.heights[0] * rule.scale);
    // A negative height is asked for, as to sink a grate into the floor.
    (depth > UNSEEN && rule.offset[1] >= 0.0 && !(rule.stretch && spec.walls.is_some()))
        .then(|| sinking(rule, file, depth))
}

fn member_sinks(rule: &PropRule, spec: &Spec, member: &Member, assets: &Assets) -> Option<Diagnostic> {
    let lowest = assets.model(&member.model).extent.heights[0] * member.scale * rule.scale;
    let depth = -(rule.offset[1] + member.offset[1] + lowest);
    let is_meant = rule.offset[1] < 0.0 || member.offset[1] < 0.0 || rule.stretch && spec.walls.is_some();
    (depth > UNSEEN && !is_meant).then(|| sinking(rule, &member.model, depth))
}

fn sinking(rule: &PropRule, file: &FileRef, depth: f64) -> Diagnostic {
    Diagnostic::warning(format!("the model `{}` of `{}` sinks into the floor", file.written, rule.name))
        .label(format!("it reaches {} m below it", round_to_cm(depth)))
        .help(format!("add {} to its `elevation`", round_to_cm(depth)))
        .at(file.key.clone())
}

fn idle_least(rule: &PropRule) -> Option<Diagnostic> {
    let Quantity::Total { cap: Some(cap), .. } = rule.quantity else { return None };
    let ends = [("count", cap.at_start), ("count_at_exit", cap.at_exit)];
    let (key, CountRange { least, most }) =
        ends.into_iter().find(|(_, count)| (1..count.most).contains(&count.least))?;
    let warning = Diagnostic::warning(format!("a room may get fewer than {least} of `{}`", rule.name))
        .label("with a `total`, this is only the most in a room")
        .help(format!("use {key} = {most}"));
    Some(warning.at(rule.key(key)))
}

/// A place that is drawn at random is no different for being moved.
fn idle_offset(rule: &PropRule, spec: &Spec) -> Option<Diagnostic> {
    let shift = under(rule.offset);
    let (idle, way, help) = match (rule.place, rule.quantity, rule.rotation) {
        _ if rule.stretch => (
            shift[across_door(rule)].abs() + if spec.walls.is_some() { rule.offset[1].abs() } else { 0.0 },
            "in the opening",
            "remove it",
        ),
        (PropPlace::Floor, ..) => {
            (shift[X].abs() + shift[Z].abs(), "across the floor", "remove it, or use place = \"center\"")
        }
        (PropPlace::Wall, Quantity::Count(_) | Quantity::Total { .. }, Rotation::Degrees(degrees))
            if degrees % 90.0 == 0.0 =>
        {
            (turned(shift, sin_cos(degrees))[X].abs(), "along the wall", "remove it, or use `spacing`")
        }
        _ => return None,
    };
    (idle > 1e-9).then(|| {
        Diagnostic::warning(format!("the offset of `{}` {way} does nothing", rule.name))
            .label(if rule.stretch { "it is stretched to fill that" } else { "its place is drawn at random" })
            .help(help)
            .at(rule.key("offset"))
            .at(rule.key("elevation"))
    })
}

fn idle_optional(rule: &PropRule) -> Option<Diagnostic> {
    (rule.optional && !rule.can_give_way() && !rule.has_total()).then(|| {
        Diagnostic::warning(format!("`optional` does nothing for `{}`", rule.name))
            .label("a prop on a door or a key is always placed")
            .help("remove it, or use count = [0, 1] for about half of them")
            .at(rule.key("optional"))
    })
}

fn idle_scale(rule: &PropRule) -> Option<Diagnostic> {
    (rule.scale != 1.0 && rule.is_marker()).then(|| {
        Diagnostic::warning(format!("the scale of `{}` does nothing", rule.name))
            .label("it scales a model, and this prop has none")
            .help("give it a `model`, or use `size` for a marker's footprint")
            .at(rule.key("scale"))
    })
}

fn over_its_wall(rule: &PropRule, spec: &Spec) -> Option<Diagnostic> {
    let is_hung = matches!(rule.place, PropPlace::Wall | PropPlace::Corner) && !rule.is_marker();
    let walls = spec.walls.as_ref().filter(|walls| is_hung && rule.offset[1] > walls.highest_room)?;
    let warning = Diagnostic::warning(format!("the prop `{}` hangs above its wall", rule.name))
        .label(format!("it is at {} m, and walls are {} m high", round_to_cm(rule.offset[1]), walls.highest_room))
        .help("lower its `elevation`, or raise `walls.height`");
    Some(warning.at(rule.key("elevation")).at(rule.key("offset")))
}

fn light_overhead(rule: &PropRule, spec: &Spec) -> Option<Diagnostic> {
    let (height, Overhead { height: limit, name: what, .. }) =
        (rule.offset[1] + rule.light.as_ref()?.offset[1], overhead(spec)?);
    (height > limit).then(|| {
        Diagnostic::warning(format!("the light of `{}` is over the {what}", rule.name))
            .label(format!("it is at {} m, and the {what} at {limit} m", round_to_cm(height)))
            .help("lower the light's `offset`, or the prop's `elevation`")
            .at(rule.key("light"))
    })
}
