//! The account of why no attempt met every rule. It draws them all again, so a search that succeeds keeps no tally.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    attempts::{Rule, Shortfall, shortfalls},
    sized,
};
use crate::{
    cancel::Cancel,
    diagnostic::{Diagnostic, Key, counted, grouped},
    miss::{Limit, Miss, Side},
    spec::Spec,
};

struct Tally {
    misses: usize,
    nearest: Shortfall,
    /// The nearest among attempts that missed nothing else: give way that far, and the level builds.
    nearest_alone: Option<Shortfall>,
}

/// Call it when every attempt has missed a rule. None if it is cancelled.
pub(crate) fn explain(spec: &Spec, seed: &str, cancel: &Cancel) -> Option<Miss> {
    let mut tallies = BTreeMap::new();
    let mut fewest: Option<Vec<Shortfall>> = None;
    for number in 1..=spec.attempts {
        if cancel.is_set() {
            return None;
        }
        let missed = shortfalls(spec, seed, number);
        for &shortfall in &missed {
            let first = Tally { misses: 0, nearest: shortfall, nearest_alone: None };
            let tally = tallies.entry(shortfall.rule).or_insert(first);
            tally.misses += 1;
            tally.nearest = nearer(spec, tally.nearest, shortfall);
            if missed.len() == 1 {
                tally.nearest_alone = Some(nearer(spec, tally.nearest_alone.unwrap_or(shortfall), shortfall));
            }
        }
        let can_give_way = missed.iter().all(|shortfall| limit(spec, *shortfall).is_some());
        if can_give_way && fewest.as_ref().is_none_or(|fewest| missed.len() < fewest.len()) {
            fewest = Some(missed);
        }
    }
    let mut tallies: Vec<_> = tallies.into_values().collect();
    tallies.sort_by_key(|tally| Reverse(tally.misses));

    let mut lines: Vec<_> = tallies.iter().map(|tally| paragraph(spec, tally)).collect();
    if let Some(missed) = fewest.filter(|missed| missed.len() > 1) {
        let settings: Vec<_> = missed.iter().filter_map(|&shortfall| Some(limit(spec, shortfall)?.setting())).collect();
        lines.push(format!("no one change is enough: use {}", settings.join(" and ")));
    }
    if tallies.iter().all(|tally| tally.misses < spec.attempts) {
        lines.push("each rule held at times, so more `attempts` may be enough".into());
    }
    let worst = &tallies[0];
    let mut error = Diagnostic::error(format!("no level met every rule in {}", counted(spec.attempts, "attempt")))
        .label(format!("missed in {} of them", grouped(worst.misses)))
        .help(lines.join("\n"));
    for key in tallies.iter().map(|tally| key(spec, tally.nearest)) {
        error = error.at(key.clone()).at(key.table());
    }
    let limit = worst.nearest_alone.and_then(|shortfall| limit(spec, shortfall));
    Some(Miss { rule: key(spec, worst.nearest), error, limit, remedies: Vec::new() })
}

/// Of two shortfalls from one rule; the first, if they are as near.
fn nearer(spec: &Spec, first: Shortfall, second: Shortfall) -> Shortfall {
    let gap = |shortfall: Shortfall| match shortfall.rule {
        Rule::Require(index) => spec.requirements[index].miss(shortfall.had),
        Rule::Stairs | Rule::Flow(_) | Rule::Locks | Rule::Role(_) | Rule::Sized(..) => -shortfall.had,
    };
    if gap(second) < gap(first) { second } else { first }
}

fn key(spec: &Spec, shortfall: Shortfall) -> Key {
    match shortfall.rule {
        Rule::Stairs => spec.flights_key(),
        Rule::Flow(misfit) => misfit.key(spec),
        Rule::Locks => "progression.locks".into(),
        Rule::Role(id) => ["roles", &spec.roles[id].name, "count"].into(),
        Rule::Sized(id, trouble) => sized::key(spec, id, trouble),
        Rule::Require(index) => spec.requirements[index].key(shortfall.had).into(),
    }
}

/// The rule, loosened to what the attempt had. Storeys, flows and sizes can't be.
fn limit(spec: &Spec, shortfall: Shortfall) -> Option<Limit> {
    let side = match shortfall.rule {
        Rule::Stairs | Rule::Flow(_) | Rule::Sized(..) => return None,
        Rule::Locks => Side::Min,
        Rule::Role(id) => Side::MinOf { max: spec.roles[id].rule?.count.most },
        Rule::Require(index) => return Some(spec.requirements[index].limit(shortfall.had)),
    };
    Some(Limit { key: key(spec, shortfall), value: shortfall.had, side })
}

/// How often a rule failed, the nearest that any attempt came, and what to change.
fn paragraph(spec: &Spec, tally: &Tally) -> String {
    let had = tally.nearest.had;
    let (seen, levers) = match tally.nearest.rule {
        Rule::Stairs => {
            let cells = spec.storeys.as_ref().map_or(0, |storeys| storeys.run + 2);
            let levers = format!("a flight needs a room {cells} cells long: {}", spec.flights_advice());
            (format!("at best {had} of {} storeys were joined", spec.storey_count()), levers)
        }
        Rule::Flow(misfit) => misfit.words(spec),
        Rule::Locks if spec.flow.is_some() => {
            (format!("the best had places for {had}"), "put more rooms in `flow.main`, or raise `split.rooms`".into())
        }
        Rule::Locks => {
            (format!("the best had places for {had}"), "raise `split.rooms`, or lower `corridors.loops`".into())
        }
        Rule::Role(id) => {
            let (least, min_size) = spec.roles[id].rule.map_or((0, 0), |role| (role.count.least, role.min_size));
            let smaller = if min_size > spec.rooms.min_size { "lower its `min_size`, " } else { "" };
            let levers = format!("{smaller}change its `place`, or change `split.rooms`");
            (format!("the best had {} for it, of {least}", counted(had, "room")), levers)
        }
        Rule::Sized(id, trouble) => sized::advice(spec, id, trouble),
        Rule::Require(index) => {
            let rule = &spec.requirements[index];
            (format!("{} is asked, and the nearest was {had}", rule.wanted(had)), rule.levers(had, spec).into())
        }
    };
    let enough = tally.nearest_alone.and_then(|shortfall| limit(spec, shortfall));
    let advice = enough.map(|limit| format!("use {}, or ", limit.setting())).unwrap_or_default();
    format!("`{}` failed {}: {seen}\n  {advice}{levers}", key(spec, tally.nearest), counted(tally.misses, "time"))
}
