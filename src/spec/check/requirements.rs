//! `[require]` and `attempts`: a range that no seed could ever meet is refused before the search.

use crate::{
    diagnostic::{Diagnostic, Key, Result, counted, grouped},
    geom::tidy,
    metrics::Metric,
    spec::{Chart, Flow, MAIN, Requirement, Spec, flow::Step, form},
};

/// The most attempts × rooms.
const MAX_SEARCH: usize = 100_000_000;

pub(super) fn attempts(spec: &Spec) -> Result<()> {
    let most = MAX_SEARCH / spec.room_count();
    if spec.attempts <= most {
        return Ok(());
    }
    let (attempts, rooms) = (grouped(spec.attempts), counted(spec.room_count(), "room"));
    Err(Diagnostic::error(format!("{attempts} attempts × {rooms} is past the limit of {}", grouped(MAX_SEARCH)))
        .help(format!("use attempts = {most}"))
        .at("attempts"))
}

pub(super) fn requirements(table: &form::Require, spec: &Spec) -> Result<Vec<Requirement>> {
    let given = table.ranges().into_iter().filter_map(|(metric, range)| {
        let [min, max] = range?;
        Some(Requirement { metric, min: min.unwrap_or(0.0), max: max.unwrap_or(f64::INFINITY) })
    });
    given.map(|rule| possible(&rule, spec).map(|()| rule)).collect()
}

fn possible(rule: &Requirement, spec: &Spec) -> Result<()> {
    let key = Key::from(["require", rule.metric.name()]);
    if rule.min > rule.max {
        return Err(Diagnostic::error(format!("the range of `{key}` is reversed"))
            .help(format!("use min = {}, max = {}", rule.max, rule.min))
            .at(key.join("min")));
    }
    let missing = match rule.metric {
        Metric::MainPathRooms => spec.locks.is_none().then_some("progression"),
        Metric::Loops | Metric::DeadEnds | Metric::LongestCorridor => spec.corridors.is_none().then_some("corridors"),
        _ => None,
    };
    if let Some(missing) = missing.filter(|_| rule.min > 0.0) {
        return Err(Diagnostic::error(format!("`{key}` needs [{missing}]"))
            .label("without it, this is always 0")
            .help(format!("add a line with [{missing}], or remove the rule"))
            .at(key));
    }
    if let Some(flow) = spec.flow.as_ref().filter(|_| rule.metric == Metric::KeyDistance && rule.min > 0.0) {
        keys_are_apart_from_locks(flow, rule.min)?;
    }
    let [least, most] = if missing.is_some() { [0.0; 2] } else { reach(rule.metric, spec) };
    let nearest = rule.min.clamp(least, most);
    if rule.miss(nearest) == 0.0 {
        return Ok(());
    }
    let bound = if least == most {
        "always"
    } else if nearest < rule.min {
        "never over"
    } else {
        "never under"
    };
    // No seed need come near a bound, so it is no value to advise.
    let help = if least == most {
        rule.advice(nearest, spec)
    } else {
        format!("widen the range, or {}", rule.levers(nearest, spec))
    };
    Err(Diagnostic::error(format!("`{}` can't be {}", rule.metric.name(), rule.wanted(nearest)))
        .label(format!("with this spec it is {bound} {nearest}"))
        .help(help)
        .at(rule.key(nearest)))
}

fn keys_are_apart_from_locks(flow: &Flow, least: f64) -> Result<()> {
    let mut pairs = flow.paths.iter().flat_map(|path| path.steps.windows(2));
    let is_in_its_room =
        |pair: &&[Step]| pair[1].gate.key().is_some_and(|key| flow.stops[pair[0].stop].kind.key() == Some(key));
    let Some(pair) = pairs.find(is_in_its_room) else { return Ok(()) };
    Err(Diagnostic::error(format!("`key_distance` can't be {least} or more"))
        .label("this key lies in the very room of its lock")
        .help(format!(
            "put the step {} between the key and the lock, or lower `require.key_distance.min`",
            least.ceil()
        ))
        .at(flow.key_of(pair[0].at)))
}

/// Bounds that hold for every seed. They need not be reached.
fn reach(metric: Metric, spec: &Spec) -> [f64; 2] {
    let (rooms, storeys, cell) = (spec.room_count() as f64, spec.storey_count() as f64, spec.map.cell_size);
    let [width, depth] = spec.map.size.map(f64::from);
    if let Some(bounds) = spec.flow.as_ref().and_then(|flow| reach_of_flow(metric, flow, spec)) {
        return bounds.map(|bound| bound as f64);
    }
    match metric {
        Metric::Rooms => [rooms; 2],
        Metric::Loops => {
            let flights = spec.storeys.as_ref().map_or(0.0, |table| (table.stairs - 1) as f64 * (storeys - 1.0));
            [flights, flights + spec.most_loops() as f64]
        }
        Metric::DeadEnds => [0.0, rooms],
        Metric::KeyDistance if spec.key_count() == 0 => [-1.0; 2],
        Metric::KeyDistance => [0.0, rooms - 1.0],
        Metric::MainPathRooms => [(spec.locks.unwrap_or(0) as f64 + storeys).max(2.0), rooms],
        Metric::LongestCorridor => [0.0, tidy((width + depth) * cell)],
        Metric::FloorArea => {
            let least_side = if spec.has_sized_rooms { 1 } else { spec.rooms.min_size };
            [rooms * f64::from(least_side.pow(2)), width * depth * storeys].map(|n| tidy(n * cell * cell))
        }
        Metric::Triangles | Metric::Lights | Metric::DrawCalls => [0.0, f64::INFINITY],
    }
}

/// For the metrics that a flow has a say in.
fn reach_of_flow(metric: Metric, flow: &Flow, spec: &Spec) -> Option<[usize; 2]> {
    match metric {
        Metric::Loops => {
            let rings = flow.ring_count();
            let flights = spec.storeys.as_ref().map_or(0, |table| (table.stairs - 1) * (table.count - 1));
            Some([rings, flights + rings.max(spec.most_loops())])
        }
        Metric::MainPathRooms => {
            let longest = flow.paths[MAIN].steps.iter().map(|step| flow.stops[step.stop].kind.lengths().most.max(1));
            Some([
                Chart::new(flow, &flow.shortest).main.len(),
                longest.fold(0, usize::saturating_add).min(spec.room_count()),
            ])
        }
        _ => None,
    }
}
