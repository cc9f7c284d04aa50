//! `[pack]`: many levels from one spec, with numbers that move along it and tables for single levels.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{
    check::completed,
    form::{self, Form},
    merged::Merged,
    table::Table,
    tree::{Entry, Item, Tree},
    values::MAX_LEVELS,
};
use crate::diagnostic::{Diagnostic, Key, Result, grouped};

#[derive(Debug, Default)]
pub(super) struct Pack {
    pub count: usize,
    ramps: BTreeMap<Key, Ramp>,
    /// By level number.
    pub levels: BTreeMap<usize, Tree>,
}

#[derive(Debug)]
struct Ramp {
    /// Level 1's value.
    first: Value,
    stops: Vec<Stop>,
}

#[derive(Debug)]
struct Stop {
    level: usize,
    value: Value,
    typed: Entry,
}

#[derive(Deserialize)]
struct OnlyPack {
    pack: Table<form::Pack>,
}

impl Pack {
    /// `whole` still holds `[pack]`. `own` and `flagged` are level 1 without it, before and after the flags.
    pub fn read(whole: &Merged, own: &Merged, flagged: &Merged) -> Result<Option<Self>> {
        let Some(table) = whole.read::<OnlyPack>()?.pack.0 else { return Ok(None) };
        let mut pack = Self { count: table.count.0, ..Self::default() };
        for (number, tree) in numbered(whole, "level", 1..=MAX_LEVELS)? {
            pack.levels.insert(number, tree.clone());
        }
        // A flag may give a key its first value, or take the key away along with its ramp.
        let (own, first) = (values(own).unwrap_or_default(), values(flagged)?);
        for (level, tree) in numbered(whole, "at", 2..=MAX_LEVELS)? {
            // Read through the form, which knows whether a `2` is a count or a length.
            let there = values(&flagged.with(tree))?;
            for (key, typed) in tree.leaves() {
                let [own, first, value] =
                    [&own, &first, &there].map(|all| key.0.iter().fold(all, |value, part| &value[part]));
                let first = if first.is_null() { own } else { first };
                movable(&key, first, value).map_err(|error| whole.sources.point(error, typed.span.clone()))?;
                let ramp = pack.ramps.entry(key).or_insert_with(|| Ramp { first: first.clone(), stops: Vec::new() });
                ramp.stops.push(Stop { level, value: value.clone(), typed: typed.clone() });
            }
        }
        Ok(Some(pack))
    }

    /// The level from which every number holds still.
    pub fn last_stop(&self) -> usize {
        self.ramps.values().filter_map(|ramp| ramp.stops.last()).map(|stop| stop.level).max().unwrap_or(1)
    }

    /// Levels between two of these differ only in decimal values, which move linearly. They are the first and last, each
    /// stop, each step of a whole number, and each with a table of its own, with its neighbours.
    pub fn breakpoints(&self) -> impl Iterator<Item = usize> {
        let last_stop = self.last_stop();
        (1..=self.count).filter(move |&number| {
            [1, self.count].contains(&number)
                || self.levels.range(number - 1..=number + 1).next().is_some()
                || number <= last_stop && self.ramps.values().any(|ramp| ramp.is_breakpoint(number))
        })
    }

    /// The first stop of any ramp, from level `number` on.
    pub fn next_stop(&self, number: usize) -> Option<usize> {
        let next = |ramp: &Ramp| Some(ramp.stops.get(ramp.stops.partition_point(|stop| stop.level < number))?.level);
        self.ramps.values().filter_map(next).min()
    }

    /// Whether level `number` is a stop, or ends the pack before one.
    pub fn ends_a_ramp(&self, number: usize) -> bool {
        self.next_stop(number).is_some_and(|stop| stop == number || number == self.count)
    }

    /// Sets each moving number to its value at level `number`.
    pub fn ramp(&self, number: usize, tree: &mut Tree) {
        for (key, ramp) in self.ramps.iter().filter(|_| number > 1) {
            // An error about this value points at the stop that it is moving towards.
            let (value, towards) = ramp.at(number);
            tree.merge(&Tree::holding(key, Entry { item: Item::Value(value), ..towards.typed.clone() }));
        }
    }
}

impl Ramp {
    /// The value at level `number`, and the stop that it is moving towards or holding.
    fn at(&self, number: usize) -> (Value, &Stop) {
        let next = self.stops.partition_point(|stop| stop.level < number).min(self.stops.len() - 1);
        let (from, to) = (next.checked_sub(1).map(|index| &self.stops[index]), &self.stops[next]);
        let (start, first) = from.map_or((1, &self.first), |stop| (stop.level, &stop.value));
        (between(first, &to.value, number.min(to.level) - start, to.level - start), to)
    }

    fn is_breakpoint(&self, number: usize) -> bool {
        let (value, towards) = self.at(number);
        let is_decimal = value.is_f64() || value[0].is_f64();
        towards.level == number || !is_decimal && value != self.at(number - 1).0
    }
}

/// Every key's value, defaults included.
fn values(merged: &Merged) -> Result<Value> {
    Ok(serde_json::to_value(completed(merged.read::<Form>()?)).expect("a form is plain data"))
}

/// The tables `[pack.<kind>.N]`, by N.
fn numbered<'a>(
    whole: &'a Merged,
    kind: &str,
    range: std::ops::RangeInclusive<usize>,
) -> Result<BTreeMap<usize, &'a Tree>> {
    let mut tables = BTreeMap::new();
    let entries = whole.tree.0["pack"].table().and_then(|pack| pack.0.get(kind)?.table());
    for (name, entry) in entries.iter().flat_map(|tree| &tree.0) {
        let Some(tree) = entry.table() else { continue };
        let refuse = |message: String, help: String, entry: &Entry| {
            Err(whole.sources.point(Diagnostic::error(message).help(help), entry.key_span.clone()))
        };
        let Some(number) = name.parse().ok().filter(|number| range.contains(number)) else {
            let own = if *range.start() > 1 { "; level 1 has the spec's own values" } else { "" };
            let help = format!("use a level's number, from {} to {}{own}", range.start(), grouped(range.end()));
            return refuse(format!("[pack.{kind}] can't have a table `{name}`"), help, entry);
        };
        if let Some((key, entry)) = ["pack", "extends"].into_iter().find_map(|key| tree.0.get_key_value(key)) {
            let help = "move it out of this table: it applies to the whole spec".into();
            return refuse(format!("`{key}` can't be set for one level"), help, entry);
        }
        if tables.insert(number, tree).is_some() {
            return refuse(
                format!("[pack.{kind}] has two tables for level {number}"),
                "merge them into one".into(),
                entry,
            );
        }
    }
    Ok(tables)
}

fn movable(key: &Key, first: &Value, value: &Value) -> Result<()> {
    let is_number =
        |value: &Value| value.is_number() || value.as_array().is_some_and(|all| all.iter().all(Value::is_number));
    if !is_number(value) || !(first.is_null() || is_number(first)) {
        return Err(Diagnostic::error(format!("`{key}` isn't a number, so it can't move along the pack"))
            .help("set it for a single level, under [pack.level.N]"));
    }
    if first.is_null() {
        return Err(Diagnostic::error(format!("`{key}` has no value at level 1 to move from"))
            .help(format!("set `{key}` in the spec itself, outside [pack]")));
    }
    // Only in `extras` can the two ends differ so.
    if first.as_array().map(Vec::len) != value.as_array().map(Vec::len) {
        return Err(Diagnostic::error(format!("`{key}` can't move from {first} to {value}"))
            .help("give it as many numbers at both ends, or set it for a single level, under [pack.level.N]"));
    }
    Ok(())
}

/// The value `done` steps of `steps` along. Between two whole numbers it is rounded, a half upwards.
fn between(from: &Value, to: &Value, done: usize, steps: usize) -> Value {
    if let (Some(from), Some(to)) = (from.as_array(), to.as_array()) {
        return from.iter().zip(to).map(|(from, to)| between(from, to, done, steps)).collect();
    }
    match (from.as_i64().zip(to.as_i64()), from.as_f64().zip(to.as_f64())) {
        _ if done == steps || from == to => to.clone(),
        (Some((from, to)), _) => {
            let (rise, steps) = (i128::from(to - from) * done as i128, steps as i128);
            (from + (2 * rise + steps).div_euclid(2 * steps) as i64).into()
        }
        (_, Some((from, to))) => {
            let exact = from + (to - from) * done as f64 / steps as f64;
            // To nine places, so that it is a number that someone could have typed in a spec of their own.
            ((exact * 1e9).round() / 1e9).clamp(from.min(to), from.max(to)).into()
        }
        _ => to.clone(),
    }
}
