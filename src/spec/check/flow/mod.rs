//! `[flow]`: its steps are read (`paths`), it is proved to have a level (`proof`), and its roles are taken over.

mod faults;
mod paths;
mod proof;

use std::collections::{BTreeMap, BTreeSet};

use super::building::needs;

use crate::{
    diagnostic::{Diagnostic, Key, Result, counted, grouped, toml_string},
    spec::{
        Flow, MAIN, NORMAL, Role, RolePlace, Spec,
        flow::{Chart, Choices, Gate},
        form,
        merged::Merged,
        table::Table,
        values::{Count, Span, Steps},
    },
};

type RoleTables = BTreeMap<String, Table<form::Role>>;

/// Gives `roles` a table for each named room, with one room in any place.
pub(super) fn flow(
    table: &BTreeMap<String, Steps>,
    roles: &mut RoleTables,
    spec: &Spec,
    merged: &Merged,
) -> Result<Flow> {
    needs("flow", "corridors", &spec.corridors, "its links are corridors")?;
    let (mut flow, names) = paths::read(table, roles)?;
    for (name, at) in names {
        let role = roles.get_mut(&name).expect("reading gave it a table").or_default();
        let is_one = role.count.is_none_or(|Span([least, most])| least.0 == 1 && most.0 == 1);
        let idle = [(!is_one).then_some("count"), role.place.map(|_| "place")].into_iter().flatten();
        // A base's are meant for the specs that have no flow.
        let typed_beside = |key: &Key| merged.are_in_one_text(key, &flow.key_of(at));
        let overridden: Vec<_> = idle.map(|key| Key::from(["roles", &name, key])).filter(typed_beside).collect();
        flow.overridden.extend(overridden);
        (role.count, role.place) = (Some(Span([Count(1); 2])), None);
    }
    flow.shortest = proof::shortest(&flow, spec)?;
    Ok(flow)
}

/// Call it once the spec has its roles. The flow places its named rooms, so they have no rule.
pub(super) fn take_over_roles(spec: &mut Spec) -> Result<()> {
    for (&role, min_size) in spec.flow.iter_mut().flat_map(|flow| &mut flow.min_sizes) {
        *min_size = spec.roles[role].rule.take().map_or(0, |rule| rule.min_size);
    }
    let Some(flow) = &spec.flow else { return Ok(()) };
    for room in Chart::new(flow, &flow.shortest).rooms.iter().filter(|room| spec.roles[room.role].sizing.is_some()) {
        let (stop, links) = (&flow.stops[room.stop], room.exits.len());
        let doors = spec.footprints(room.role).iter().map(|footprint| spec.doors_in(footprint)).max().unwrap_or(0);
        if links > doors {
            return Err(Diagnostic::error(format!("{} has more links than doors", stop.title))
                .label(format!("the flow gives it {}, and its plan has places for {doors}", counted(links, "link")))
                .help("draw more runs of + in the plan, or begin some of its paths at another room")
                .at(flow.key_of(stop.at)));
        }
    }
    before_exit_is_free(flow, spec)
}

fn before_exit_is_free(flow: &Flow, spec: &Spec) -> Result<()> {
    let steps = &flow.paths[MAIN].steps;
    let last = &flow.stops[steps[steps.len() - 2].stop];
    let wants_it =
        |role: &&Role| role.rule.is_some_and(|rule| rule.place == RolePlace::BeforeExit && rule.count.least > 0);
    let Some(role) = spec.roles.iter().find(wants_it).filter(|_| last.kind.role() != NORMAL) else { return Ok(()) };
    Err(Diagnostic::error(format!("the role `{}` can't be before the exit", role.name))
        .label(format!("the flow has {} there", last.title))
        .help(format!("name {} as a step of `main`, or use place = \"main_path\"", toml_string(&role.name)))
        .at(Key::from(["roles", &role.name, "place"])))
}

/// `progression.locks`, beside a flow.
pub(super) fn numbered_locks(spec: &Spec) -> Result<()> {
    let (Some(flow), Some(locks @ 1..)) = (&spec.flow, spec.locks) else { return Ok(()) };
    if !flow.keys.is_empty() {
        return Err(Diagnostic::error("`progression.locks` can't be used beside the locks of [flow]")
            .label(format!("the flow has a lock for the key `{}`", flow.keys.raw[0]))
            .help("use locks = 0 under [progression], and write each lock and its key in the flow")
            .at("progression.locks"));
    }
    let most = lockable(flow, spec);
    if locks > most {
        return Err(Diagnostic::error(format!("`flow.main` can't hold {}", counted(locks, "lock")))
            .label(format!(
                "each needs a corridor of `main` with no gate and no way round it, and it has {}",
                grouped(most)
            ))
            .help(format!("use locks = {most}, or put more rooms in `main`"))
            .at("progression.locks"));
    }
    Ok(())
}

/// No level of the flow has more places for a numbered lock.
fn lockable(flow: &Flow, spec: &Spec) -> usize {
    const SHOWN: usize = 4;
    let lengths = flow.stops.iter().map(|stop| stop.kind.lengths().most.min(SHOWN)).collect();
    let chart = Chart::new(flow, &Choices { lengths, hosts: flow.shortest.hosts.clone() });
    // Where a `*` leads, and so what its path goes round, is up to the seed.
    let starred: BTreeSet<_> = flow.stars().map(|star| flow.stops[star].at.path).collect();
    let narrows = chart.narrows(|link, room| link.leads_from(room) && !starred.contains(&link.at.path));
    let (mut most, mut stretches) = (0usize, BTreeSet::new());
    for (_, link) in narrows.iter().zip(&chart.links).filter(|(is_narrow, link)| **is_narrow && link.gate == Gate::Open)
    {
        let [from, to] = [link.from, link.to].map(|room| chart.rooms[room].stop);
        let unshown = flow.stops[to].kind.lengths().most.saturating_sub(SHOWN);
        most = most.saturating_add(1).saturating_add(if from == to && stretches.insert(to) { unshown } else { 0 });
    }
    let has_lone_flights = spec.storeys.as_ref().is_some_and(|table| table.stairs == 1);
    most.saturating_sub(if has_lone_flights { spec.storey_count() - 1 } else { 0 })
}
