//! From a flow's typed steps to its stops and paths.

use std::collections::BTreeMap;

use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::RoleTables;
use crate::{
    diagnostic::{Diagnostic, Key, Result, closest, grouped},
    ids::{KeyId, RoleId, StopId},
    spec::{
        EXIT, Flow, NORMAL, START,
        check::roles::BUILT_IN_ROLES,
        flow::{Gate, MAIN, Path, Step, Stop, StopKind, Typed},
        values::{Setting, Steps, TypedStep},
    },
};

/// Of named rooms, of keys and of `*`s.
const MAX_EACH: usize = 256;
const MAX_STEPS: usize = 4096;

/// The user's roles that the flow names, each with its first step.
type Names = BTreeMap<String, Typed>;

/// Adds a table to `roles` for each name that has none.
pub(super) fn read(table: &BTreeMap<String, Steps>, roles: &mut RoleTables) -> Result<(Flow, Names)> {
    let mut flow = Flow::default();
    let mut steps = typed_steps(table, &mut flow)?;
    let names = name_roles(&flow, &mut steps, roles)?;
    flow.keys = keys(&flow, &steps)?.into();
    let own = roles.iter().filter(|(name, table)| table.0.is_some() && !BUILT_IN_ROLES.contains(&name.as_str()));
    let in_order = BUILT_IN_ROLES.into_iter().chain(own.map(|(name, _)| name.as_str()));
    let ids = in_order.enumerate().map(|(id, name)| (name, RoleId::new(id))).collect();
    let mut reader = Reader { flow, ids, named: BTreeMap::new() };
    for path in steps.chunk_by(|a, b| a.0.path == b.0.path) {
        reader.path(path)?;
    }
    let Reader { mut flow, named, .. } = reader;
    flow.min_sizes = named.into_keys().map(|role| (role, 0)).collect();
    ends_of_main(&flow)?;
    if let Some(star) = flow.stars().nth(MAX_EACH) {
        return Err(past_limit("`*`s", MAX_EACH, flow.key_of(flow.stops[star].at)));
    }
    Ok((flow, names))
}

fn past_limit(what: &str, limit: usize, at: Key) -> Diagnostic {
    Diagnostic::error(format!("[flow] has more {what} than the limit of {}", grouped(limit)))
        .help("use fewer, or make two levels of it")
        .at(at)
}

/// Gives `flow` its paths, with no steps yet.
fn typed_steps(table: &BTreeMap<String, Steps>, flow: &mut Flow) -> Result<Vec<(Typed, TypedStep)>> {
    let mut paths: Vec<_> = table.iter().filter_map(|(name, steps)| Some((name, steps.0.as_ref()?))).collect();
    paths.sort_by_key(|(name, _)| *name != "main");
    if paths.first().is_none_or(|(name, _)| *name != "main") {
        let near = closest("main", paths.iter().map(|(name, _)| name.as_str()));
        let error = Diagnostic::error("[flow] has no path `main`").label("it is the way from the start to the exit");
        return Err(match near {
            Some(near) => error.help(format!("rename `{near}` to `main`")).at(["flow", near]),
            None => error.help("add main = [\"start\", \"...\", \"exit\"]").at("flow"),
        });
    }
    let mut all = Vec::new();
    for (path, (name, steps)) in paths.into_iter().enumerate() {
        flow.paths.push(Path { name: name.clone(), steps: Vec::new() });
        for (index, value) in steps.iter().enumerate() {
            let at = Typed { path, index };
            if all.len() == MAX_STEPS {
                return Err(past_limit("steps", MAX_STEPS, flow.key_of(at)));
            }
            let refuse = |help| {
                let message = format!("`{}` can't have this step", flow.key_of(at).table());
                Diagnostic::error(message).help(help).at(flow.key_of(at))
            };
            all.push((at, TypedStep::read(value).map_err(refuse)?));
        }
    }
    Ok(all)
}

/// Spells each name as its table does, as systems differ in how they store an accent.
fn name_roles(flow: &Flow, steps: &mut [(Typed, TypedStep)], roles: &mut RoleTables) -> Result<Names> {
    let mut spellings: BTreeMap<String, String> =
        roles.keys().map(|name| (name.nfc().collect(), name.clone())).collect();
    let mut names = Names::new();
    for (at, step) in steps {
        let name = match step {
            TypedStep::Lock(key) | TypedStep::Key { name: key, role: None } => {
                *key = key.nfc().collect();
                continue;
            }
            TypedStep::Key { name: key, role: Some(name) } => {
                *key = key.nfc().collect();
                name
            }
            TypedStep::Name(name) => name,
            _ => continue,
        };
        let help = match name.as_str() {
            "normal" => "use the number 1 for one normal room, and no `role` for one that holds a key",
            "corridor" | "stairs" => "give it another name: corridors and flights are the links between the steps",
            "start" | "exit" => continue,
            _ => {
                *name = spellings.entry(name.nfc().collect()).or_insert_with(|| name.clone()).clone();
                roles.entry(name.clone()).or_default().or_default();
                names.entry(name.clone()).or_insert(*at);
                if names.len() + 2 > MAX_EACH {
                    return Err(past_limit("named rooms", MAX_EACH, flow.key_of(*at)));
                }
                continue;
            }
        };
        return Err(Diagnostic::error(format!("a room can't be called `{name}`")).help(help).at(flow.key_of(*at)));
    }
    Ok(names)
}

/// The names of the keys, in order. Each lies in one room, and opens a lock.
fn keys(flow: &Flow, steps: &[(Typed, TypedStep)]) -> Result<Vec<String>> {
    let (mut keys, mut locks) = (BTreeMap::new(), BTreeMap::new());
    for (at, step) in steps {
        match step {
            TypedStep::Lock(name) => drop(locks.entry(name.as_str()).or_insert(*at)),
            TypedStep::Key { name, role } => {
                let (first, room) = *keys.entry(name.as_str()).or_insert((*at, role));
                if first != *at && (role.is_none() || role != room) {
                    return Err(Diagnostic::error(format!("the key `{name}` lies in two rooms"))
                        .label(format!("`{}` has it already", flow.key_of(first).table()))
                        .help("give this key another name, or give both steps the same `role` if they are one room")
                        .at(flow.key_of(*at)));
                }
                if keys.len() > MAX_EACH {
                    return Err(past_limit("keys", MAX_EACH, flow.key_of(*at)));
                }
            }
            _ => {}
        }
    }
    if let Some((name, &at)) = locks.iter().find(|(name, _)| !keys.contains_key(*name)) {
        let help = match closest(name, keys.keys().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("put {{ key = {} }} in a path that can be reached before this lock", json!(name)),
        };
        return Err(Diagnostic::error(format!("no room holds the key `{name}`")).help(help).at(flow.key_of(at)));
    }
    if let Some((name, &(at, _))) = keys.iter().find(|(name, _)| !locks.contains_key(*name)) {
        return Err(Diagnostic::error(format!("the key `{name}` opens nothing"))
            .help(format!("put {{ lock = {} }} between two steps, or use a room's name in its place", json!(name)))
            .at(flow.key_of(at)));
    }
    Ok(keys.into_keys().map(str::to_owned).collect())
}

struct Reader<'a> {
    flow: Flow,
    ids: BTreeMap<&'a str, RoleId>,
    named: BTreeMap<RoleId, StopId>,
}

impl Reader<'_> {
    fn path(&mut self, typed: &[(Typed, TypedStep)]) -> Result<()> {
        // The gate just before this step; and the last gate, while no room is sure to follow it.
        let (mut gate, mut open_gate, mut has_room) = (Gate::Open, None, false);
        for (at, step) in typed {
            let kind = match step {
                TypedStep::Lock(_) | TypedStep::Secret | TypedStep::OneWay if !has_room || open_gate.is_some() => {
                    return Err(self.lone_gate(*at, "left"));
                }
                TypedStep::Lock(_) | TypedStep::Secret | TypedStep::OneWay => {
                    (gate, open_gate) = (self.gate(step), Some(*at));
                    continue;
                }
                TypedStep::Name(name) => StopKind::Room { role: self.ids[name.as_str()], key: None },
                TypedStep::Key { name, role } => {
                    let role = role.as_ref().map_or(NORMAL, |role| self.ids[role.as_str()]);
                    StopKind::Room { role, key: Some(self.key(name)) }
                }
                &TypedStep::Stretch { least, most } => StopKind::Stretch { least, most },
                TypedStep::Growing => StopKind::Growing,
                TypedStep::Any => StopKind::Any,
            };
            let stop = self.stop(Stop { kind, at: *at, title: title(step) })?;
            self.flow.paths[at.path].steps.push(Step { stop, at: *at, gate: std::mem::replace(&mut gate, Gate::Open) });
            if !matches!(kind, StopKind::Stretch { least: 0, .. }) {
                (open_gate, has_room) = (None, true);
            }
        }
        open_gate.map_or(Ok(()), |at| Err(self.lone_gate(at, "right")))
    }

    fn key(&self, name: &str) -> KeyId {
        KeyId::new(self.flow.keys.raw.partition_point(|key| key.as_str() < name))
    }

    fn gate(&self, step: &TypedStep) -> Gate {
        match step {
            TypedStep::Lock(name) => Gate::Lock(self.key(name)),
            TypedStep::Secret => Gate::Secret,
            _ => Gate::OneWay,
        }
    }

    fn lone_gate(&self, at: Typed, side: &str) -> Diagnostic {
        Diagnostic::error(format!("a gate of `{}` has no room on its {side}", self.flow.key_of(at).table()))
            .label("a gate stands on the link between two rooms, and a link has one gate")
            .help(format!("put a room on its {side}: a name, or a number from 1 up"))
            .at(self.flow.key_of(at))
    }

    /// A name is the same stop wherever it stands.
    fn stop(&mut self, stop: Stop) -> Result<StopId> {
        let StopKind::Room { role, key } = stop.kind else { return Ok(self.flow.stops.push_and_get_key(stop)) };
        let Some(&id) = self.named.get(&role) else {
            self.named.extend((role != NORMAL).then_some((role, self.flow.stops.next_key())));
            return Ok(self.flow.stops.push_and_get_key(stop));
        };
        match (self.flow.stops[id].kind.key(), key) {
            (Some(held), Some(key)) if held != key => {
                Err(Diagnostic::error(format!("{} can't hold two keys", stop.title))
                    .label(format!("it has the key `{}` already", self.flow.keys[held]))
                    .help("remove this step's `role`, or use one key for both locks")
                    .at(self.flow.key_of(stop.at)))
            }
            (held, key) => {
                self.flow.stops[id].kind = StopKind::Room { role, key: held.or(key) };
                Ok(id)
            }
        }
    }
}

fn title(step: &TypedStep) -> String {
    match step {
        TypedStep::Name(name) | TypedStep::Key { role: Some(name), .. } => format!("`{name}`"),
        TypedStep::Key { name, role: None } => format!("the room of the key `{name}`"),
        TypedStep::Stretch { least, most } if least == most => format!("the stretch `{least}`"),
        TypedStep::Stretch { least, most } => format!("the stretch `[{least}, {most}]`"),
        TypedStep::Growing => "the stretch `...`".into(),
        _ => "`*`".into(),
    }
}

fn ends_of_main(flow: &Flow) -> Result<()> {
    let steps = &flow.paths[MAIN].steps;
    for (step, role, name, verb) in [(steps.first(), START, "start", "begin"), (steps.last(), EXIT, "exit", "end")] {
        if let Some(step) = step.filter(|step| flow.stops[step.stop].kind.role() != role) {
            return Err(Diagnostic::error(format!("`flow.main` must {verb} with \"{name}\""))
                .label("`main` is the way from the start to the exit")
                .help(format!("{verb} the list with \"{name}\""))
                .at(flow.key_of(step.at)));
        }
    }
    Ok(())
}
