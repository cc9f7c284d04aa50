//! Seeds tried in order until one meets every rule, and the account of why none did.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Graph, Layout, Via, locks, progression, roles, storeys};
use crate::{
    diagnostic::{Diagnostic, Key, Result, counted, grouped},
    spec::{RoleId, Spec},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    Stairs,
    Locks,
    Role(RoleId),
    /// An index into [`Spec::requirements`].
    Require(usize),
}

struct Tally {
    misses: usize,
    nearest: f64,
    /// How far `nearest` is from enough.
    gap: f64,
}

#[derive(Default)]
struct Tallies(BTreeMap<Rule, Tally>);

impl Tallies {
    fn note(&mut self, rule: Rule, seen: f64, gap: f64) {
        let tally = self.0.entry(rule).or_insert(Tally { misses: 0, nearest: seen, gap });
        tally.misses += 1;
        if gap < tally.gap {
            (tally.nearest, tally.gap) = (seen, gap);
        }
    }

    /// For rules where more is nearer.
    fn short(&mut self, rule: Rule, got: usize) {
        self.note(rule, got as f64, -(got as f64));
    }
}

pub(crate) fn lay_out(spec: &Spec, seed: &str) -> Result<Layout> {
    let mut tallies = Tallies::default();
    let mut seeds =
        (1..=spec.attempts).map(|number| if number == 1 { seed.to_owned() } else { format!("{seed}#{number}") });
    seeds.find_map(|seed| attempt(spec, seed, &mut tallies)).ok_or_else(|| explain(spec, tallies))
}

fn attempt(spec: &Spec, seed: String, tallies: &mut Tallies) -> Option<Layout> {
    let corridor_width = spec.corridors.as_ref().map_or(0, |table| table.width);
    let mut layout = Layout { seed, corridor_width, ..Layout::default() };
    storeys::stack(spec, &mut layout).map_err(|joined| tallies.short(Rule::Stairs, joined)).ok()?;
    let doors = layout.corridors.iter().enumerate().map(|(id, c)| (c.rooms, [2 * id, 2 * id + 1].map(Via::Door)));
    let flights = layout.flights.iter().enumerate().map(|(id, flight)| (flight.rooms, [Via::Flight(id); 2]));
    layout.graph = Graph::new(layout.rooms.len(), doors.chain(flights));
    layout.locks_before = vec![0; layout.rooms.len()];
    match spec.locks {
        Some(_) => progression::main_path(&mut layout),
        None => layout.distances = layout.graph.distances(&[0]),
    }
    // These don't hang on each other, so all are tried: the account is then fair to each.
    let mut holds = true;
    if let Some(count @ 1..) = spec.locks {
        holds &= locks::lock(&mut layout, count).map_err(|most| tallies.short(Rule::Locks, most)).is_ok();
    }
    holds &= roles::cast(spec, &mut layout).map_err(|(role, got)| tallies.short(Rule::Role(role), got)).is_ok();
    let metrics = layout.metrics(spec);
    for (index, rule) in spec.requirements.iter().enumerate().filter(|(_, rule)| !rule.metric.is_budget()) {
        let value = metrics.get(rule.metric);
        if rule.miss(value) > 0.0 {
            tallies.note(Rule::Require(index), value, rule.miss(value));
            holds = false;
        }
    }
    holds.then_some(layout)
}

fn explain(spec: &Spec, tallies: Tallies) -> Diagnostic {
    let mut tallies: Vec<_> = tallies.0.into_iter().collect();
    tallies.sort_by_key(|(_, tally)| Reverse(tally.misses));
    let mut error = Diagnostic::error(format!("no level met every rule in {}", counted(spec.attempts, "attempt")));
    let mut lines = Vec::new();
    for (rule, tally) in &tallies {
        let (key, seen, advice) = describe(spec, *rule, tally.nearest);
        if lines.is_empty() {
            error = error.label(format!("missed in {} of them", grouped(tally.misses)));
        }
        lines.push(format!("`{key}` failed {}: {seen}\n  {advice}", counted(tally.misses, "time")));
        error = error.at(key.clone()).at(Key(key.0[..key.0.len() - 1].to_vec()));
    }
    if tallies.iter().all(|(_, tally)| tally.misses < spec.attempts) {
        lines.push("each rule held at times, so more `attempts` may be enough".into());
    }
    error.help(lines.join("\n"))
}

/// The rule's key, the nearest that any attempt came, and what to change.
fn describe(spec: &Spec, rule: Rule, nearest: f64) -> (Key, String, String) {
    match rule {
        Rule::Stairs => {
            let (run, stairs) = spec.storeys.as_ref().map_or((0, 0), |storeys| (storeys.run, storeys.stairs));
            let seen = format!("at best {nearest} of {} storeys were joined", spec.storey_count());
            let fewer = if stairs > 1 { "`storeys.stairs`, " } else { "" };
            let advice = format!(
                "a flight needs a room {} cells long: lower {fewer}`storeys.height` or `split.rooms`, or enlarge [map]",
                run + 2
            );
            (if stairs > 1 { "storeys.stairs" } else { "storeys.height" }.into(), seen, advice)
        }
        Rule::Locks => (
            "progression.locks".into(),
            format!("the best had places for {nearest}"),
            format!("use locks = {nearest} or fewer, raise `split.rooms`, or lower `corridors.loops`"),
        ),
        Rule::Role(id) => {
            let role = &spec.roles[id];
            let (least, min_size) = role.casting.map_or((0, 0), |casting| (casting.count[0], casting.min_size));
            let smaller = if min_size > spec.rooms.min_size { "lower its `min_size`, " } else { "" };
            let advice =
                format!("use count = [{nearest}, {least}], {smaller}change its `place`, or change `split.rooms`");
            (
                ["roles", &role.name, "count"].into(),
                format!("the best had {} for it, of {least}", counted(nearest, "room")),
                advice,
            )
        }
        Rule::Require(index) => {
            let rule = &spec.requirements[index];
            (
                rule.key(nearest).into(),
                format!("{} is asked, and the nearest was {nearest}", rule.wanted(nearest)),
                rule.advice(nearest),
            )
        }
    }
}
