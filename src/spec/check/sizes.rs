//! A role's `size` or `templates`: what can't fit on the map for any seed is refused before the search.

use std::cmp::Reverse;

use super::templates;
use crate::{
    diagnostic::{Diagnostic, Key, Result, counted, grouped},
    geom::{Packing, Sizes, X, Z},
    ids::RoleId,
    spec::{EXIT, Footprint, Leaves, RolePlace, START, Sizing, Spec, form, values::MAX_SIDE},
};

pub(super) fn sizing(name: &str, table: &form::Role, spec: &Spec) -> Result<Option<Sizing>> {
    let key = Key::from(["roles", name]);
    let refuse = |message: String, help: &str, at: &str| Err(Diagnostic::error(message).help(help).at(key.join(at)));
    let (given, sizing) = match (table.size, &table.templates) {
        (None, None) => return Ok(None),
        (Some(size), None) => ("size", Sizing::Cells(size.0.map(|cells| cells.0))),
        (None, Some(list)) => {
            ("templates", Sizing::Templates(templates::ids(list, &key.join("templates"), &spec.templates)?))
        }
        (Some(_), Some(_)) => {
            let help = "remove `size`: a template's plan gives its own";
            return refuse(format!("[{key}] has both a `size` and `templates`"), help, "size");
        }
    };
    if name == "normal" {
        let help = "move it to a role of your own, with a `count`: [roles.normal] only styles the rooms that are left";
        return refuse(format!("the role `normal` takes no `{given}`"), help, given);
    }
    Ok(Some(sizing))
}

pub(super) fn check(spec: &Spec) -> Result<()> {
    let mut rooms = Vec::new();
    for (id, role) in spec.roles.iter_enumerated() {
        let footprints = spec.footprints(id);
        for footprint in &footprints {
            suits(spec, id, footprint)?;
            fit(spec, &[(id, *footprint)])?;
        }
        let smallest = footprints.into_iter().min_by_key(Footprint::cells).map(|footprint| (id, footprint));
        rooms.extend(smallest.into_iter().cycle().take(role.rule.map_or(1, |rule| rule.count.least)));
    }
    // Each goes to the storey that it must be on, or else to the emptiest.
    rooms.sort_by_key(|&(role, footprint)| (spec.storey_of(role).is_none(), Reverse(footprint.cells())));
    let mut storeys = vec![(0, Vec::new()); spec.storey_count()];
    for (role, footprint) in rooms {
        let load = |&index: &usize| (storeys[index].1.len() >= spec.split.leaves.count(), storeys[index].0);
        let storey = spec.storey_of(role).or_else(|| (0..storeys.len()).min_by_key(load)).unwrap_or(0);
        storeys[storey].0 += footprint.cells();
        storeys[storey].1.push((role, footprint));
    }
    storeys.iter().try_for_each(|(_, rooms)| fit(spec, rooms))
}

impl Spec {
    /// The storey that a role's rooms must be on, if there is one.
    pub fn storey_of(&self, role: RoleId) -> Option<usize> {
        match (role, self.roles[role].rule.map(|rule| rule.place)) {
            (START, _) => Some(self.start_storey()),
            (EXIT, _) | (_, Some(RolePlace::BeforeExit)) => Some(self.exit_storey()),
            _ => None,
        }
    }

    /// The fewest doors that a room needs to be at its role's place.
    pub fn doors_at_place(&self, role: RoleId) -> usize {
        match self.roles[role].rule.map(|rule| rule.place) {
            Some(RolePlace::MainPath | RolePlace::BeforeExit) => 2,
            _ => 0,
        }
    }
}

fn described(spec: &Spec, role: RoleId, footprint: &Footprint) -> String {
    let [width, depth] = footprint.size;
    match footprint.template {
        Some(id) => format!("the template `{}` of {width} × {depth} cells", spec.templates[id].name),
        None => format!("the `{}` room of {width} × {depth} cells", spec.roles[role].name),
    }
}

/// Whether it agrees with the corridors, and with its role's other keys.
fn suits(spec: &Spec, role: RoleId, footprint: &Footprint) -> Result<()> {
    let (key, rule, room) = (spec.sizing_key(role), spec.roles[role].rule, described(spec, role, footprint));
    let (shorter, width) = (footprint.size[X].min(footprint.size[Z]), spec.corridor_width());
    if footprint.template.is_none() && width > 0 && shorter < width + 2 {
        let [x, z] = footprint.size.map(|side| side.max(width + 2));
        return Err(Diagnostic::error(format!("{room} is too narrow for corridors of width {width}"))
            .label("a door needs a cell of wall on either side")
            .help(format!("use size = [{x}, {z}]"))
            .at(key));
    }
    if let Some(rule) = rule.filter(|rule| shorter < rule.min_size) {
        return Err(Diagnostic::error(format!("{room} is under its role's min_size of {}", rule.min_size))
            .help(format!("remove `min_size`, or use min_size = {shorter}"))
            .at(key.table().join("min_size")));
    }
    let least = spec.rooms.min_size;
    if rule.is_some_and(|rule| rule.place == RolePlace::Largest) && footprint.cells() < i64::from(least).pow(2) {
        return Err(Diagnostic::error(format!("{room} can't be the largest"))
            .label(format!("the others have {least} × {least} cells or more"))
            .help("use place = \"any\", or make it larger")
            .at(key.table().join("place")));
    }
    if spec.doors_in(footprint) < spec.doors_at_place(role) {
        return Err(Diagnostic::error(format!("{room} has a place for only one door"))
            .label("the main path leads in and out of a room at this place")
            .help("draw another run of + in its plan, or use place = \"dead_end\"")
            .at(key.table().join("place")));
    }
    if footprint.template.is_some() && spec.storey_count() > 1 && spec.split.leaves.count() == 1 {
        return Err(Diagnostic::error(format!("{room} would leave its storey no room for a flight"))
            .label("no flight stands in a handmade room")
            .help("use rooms = 2 or more under [split]")
            .at(key));
    }
    Ok(())
}

/// Whether these rooms fit on one storey, with as many plain ones as it then needs.
fn fit(spec: &Spec, rooms: &[(RoleId, Footprint)]) -> Result<()> {
    let (count, map, leaf) = (spec.split.leaves.count(), spec.map.size, spec.rooms.least_leaf());
    let Some((role, largest)) = rooms.iter().max_by_key(|(_, footprint)| footprint.cells()) else { return Ok(()) };
    let (key, room) = (spec.sizing_key(*role), described(spec, *role, largest));
    let Some(plain) = count.checked_sub(rooms.len()) else {
        return Err(Diagnostic::error(format!(
            "{} sized rooms must be on one storey of {count}",
            grouped(rooms.len())
        ))
        .help(format!("use rooms = {} or more under [split]", rooms.len() + 1))
        .at(key));
    };
    let boxes =
        |margin| -> Vec<(usize, Sizes)> { rooms.iter().map(|(_, room)| room.leaf(margin)).enumerate().collect() };
    let bare = boxes(spec.rooms.offset);
    if Packing::find(map, &bare, leaf, plain).is_some() {
        return Ok(());
    }
    let held = Packing::find(map, &bare, leaf, 0).map(|packing| packing.nodes[0].leaves);
    let others =
        if rooms.len() > 1 { format!(" and {}", counted(rooms.len() - 1, "other sized room")) } else { "".into() };
    let verb = if rooms.len() > 1 { "don't" } else { "doesn't" };
    let error = Diagnostic::error(format!("{room}{others} {verb} fit on a {} × {} map", map[X], map[Z]));
    let label = match held {
        Some(held) => format!("there is space beside for {} of the {} more", grouped(held), counted(plain, "room")),
        None => format!(
            "with `rooms.offset` on both sides, it takes {} × {}",
            bare_size(spec, largest)[X],
            bare_size(spec, largest)[Z]
        ),
    };
    // Advice leaves space for corridors to go round, and for the plain rooms to differ.
    let ample = boxes(spec.rooms.offset.map(|offset| offset.max(spec.corridor_width() + 1)));
    let grow = |size: &[i32; 2]| {
        let least = size[X].min(size[Z]);
        Some(size.map(|side| side.max(least + (least / 16).max(4)))).filter(|size| size.iter().all(|&n| n <= MAX_SIDE))
    };
    let larger =
        std::iter::successors(grow(&map), grow).find(|&size| Packing::find(size, &ample, leaf, 2 * plain).is_some());
    let mut remedies = Vec::from_iter(larger.map(|[x, z]| format!("width = {x} and depth = {z} under [map]")));
    if let Some(held) = held.filter(|&held| held > 0) {
        let instead = if matches!(spec.split.leaves, Leaves::Depth(_)) { ", in place of `iterations`" } else { "" };
        remedies.push(format!("rooms = {} under [split]{instead}", rooms.len() + held));
    }
    remedies.push(if rooms.len() > 1 { "fewer or smaller sized rooms" } else { "a smaller room" }.into());
    Err(error.label(label).help(format!("use {}", remedies.join(",\nor "))).at(key))
}

fn bare_size(spec: &Spec, footprint: &Footprint) -> [i32; 2] {
    footprint.leaf(spec.rooms.offset)[0]
}
