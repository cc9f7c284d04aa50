//! Corridors, walls, ceilings and the navmesh: what each needs of the others.

use crate::{
    diagnostic::{Diagnostic, Result},
    geom::{Share, tidy},
    spec::{Agent, Corridors, Spec, Walls, form},
};

/// Refuses `table` if `needed` is off.
pub(super) fn needs<T>(table: &str, needed: &str, value: &Option<T>, why: &str) -> Result<()> {
    if value.is_some() {
        return Ok(());
    }
    Err(Diagnostic::error(format!("[{table}] needs [{needed}]"))
        .label(why)
        .help(format!("add a line with [{needed}], or remove [{table}]"))
        .at(table))
}

fn needs_offset(table: &str, spec: &Spec) -> Result<()> {
    if spec.rooms.offset.iter().all(|&cells| cells >= 1) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("[{table}] needs space between rooms"))
        .label("with an offset of 0, rooms can touch")
        .help("use offset = 1 or more under [rooms]")
        .at("rooms.offset"))
}

pub(super) fn corridors(table: &form::Corridors, spec: &Spec) -> Result<Corridors> {
    needs_offset("corridors", spec)?;
    let (width, min_size) = (table.width.0, spec.rooms.min_size);
    if min_size < width + 2 {
        let narrower = if min_size > 2 { format!("width = {}, or ", min_size - 2) } else { String::new() };
        return Err(Diagnostic::error(format!(
            "a corridor of width {width} is too wide for rooms of min_size {min_size}"
        ))
        .label("a door needs a cell of wall on either side")
        .help(format!("use {narrower}min_size = {} under [rooms]", width + 2))
        .at("corridors.width")
        .at("rooms.min_size"));
    }
    Ok(Corridors { width, loops: Share::new(table.loops.0) })
}

/// The least detail that 32-bit floats keep, with a margin, this far from the origin. In whole micrometres.
pub(in crate::spec) fn finest(extent: f64) -> f64 {
    (extent * 1e6 / f64::from(1 << 20)).ceil().max(1.0) / 1e6
}

pub(super) fn walls(table: &form::Walls, spec: &Spec) -> Result<Walls> {
    needs_offset("walls", spec)?;
    let (cell, height, finest_across) = (spec.map.cell_size, table.height.0, finest(spec.map.extent()));
    let thickness = table.thickness.map_or(cell / 4.0, |metres| metres.0);
    let thickest = tidy(cell / 2.0 - finest_across);
    if !(finest_across..=thickest).contains(&thickness) {
        let (fault, cause) = if thickness > thickest {
            ("thick", format!("two walls must fit in one cell of {cell} m"))
        } else {
            ("thin", format!("32-bit floats would lose it on a map {} m across", tidy(spec.map.extent())))
        };
        return Err(Diagnostic::error(format!("a wall of {thickness} m is too {fault}"))
            .label(cause)
            .help(format!("use thickness = {}, or anything from {finest_across} to {thickest}", cell / 4.0))
            .at("walls.thickness"));
    }
    let door_height = table.door_height.map(|metres| metres.0).filter(|&metres| metres != height);
    if let Some(door) = door_height.filter(|&door| door > height) {
        return Err(Diagnostic::error(format!("a door of {door} m is higher than its wall of {height} m"))
            .help(format!("use door_height = {}, or height = {}", tidy(height * 0.8), tidy(door * 1.25)))
            .at("walls.door_height"));
    }
    Ok(Walls { height, thickness, door_height, highest_room: height })
}

/// Refuses heights so close together that the face between them would have no area.
pub(super) fn heights(spec: &Spec) -> Result<()> {
    let Some(walls) = &spec.walls else { return Ok(()) };
    let (least, door) = (finest(spec.top()), walls.door_height);
    let faces =
        [("walls.height", Some(walls.height)), ("walls.door_height", door.map(|door| door.min(walls.height - door)))];
    match faces.into_iter().find(|(_, face)| face.is_some_and(|face| face < least)) {
        None => Ok(()),
        Some((key, _)) => Err(Diagnostic::error(format!("`{key}` leaves a face too low for 32-bit floats"))
            .help(format!("keep {least} m or more between the floor, the top of a door and the top of a wall"))
            .at(key)),
    }
}

pub(super) fn occluders(are_wanted: bool, spec: &Spec) -> Result<()> {
    if !are_wanted || spec.walls.is_some() {
        return Ok(());
    }
    Err(Diagnostic::error("`export.occluders` needs [walls]")
        .label("an occluder has the shape of its room's walls")
        .help("add a line with [walls], or use occluders = false")
        .at("export.occluders"))
}

pub(super) fn agent(table: &form::Navmesh, spec: &Spec) -> Result<Agent> {
    needs("navmesh", "corridors", &spec.corridors, "without corridors no room can be reached")?;
    let (radius, height, cell) = (table.agent_radius.0, table.agent_height.0, spec.map.cell_size);
    let width = spec.corridor_metres();
    let margin = finest(spec.map.extent());
    if radius + margin > width / 2.0 {
        let cells = (2.0 * (radius + margin) / cell).ceil();
        let rooms = if cells + 2.0 > f64::from(spec.rooms.min_size) {
            format!(" and min_size = {}", cells + 2.0)
        } else {
            String::new()
        };
        return Err(Diagnostic::error(format!(
            "an agent of radius {radius} m is too wide for corridors of {} m",
            tidy(width)
        ))
        .help(format!("use agent_radius = {}, or width = {cells} under [corridors]{rooms}", tidy(width * 0.4)))
        .at("navmesh.agent_radius")
        .at("corridors.width")
        .at("map.cell_size"));
    }
    let agent = Agent { radius, height, has_gates: table.gates.0 };
    super::heights::fit_lowest_room(&agent, spec)?;
    let walls = spec.walls.as_ref();
    let has_stairs = spec.storey_count() > 1;
    let limits = [
        ("storeys", "storeys.height", has_stairs.then(|| spec.floor_of(1))),
        (
            "a stair shaft at a height",
            "walls.height",
            walls.filter(|_| has_stairs && !spec.has_ceilings).map(|walls| walls.height),
        ),
        ("doors", "walls.door_height", walls.and_then(|walls| walls.door_height)),
        ("ceilings", "walls.height", walls.filter(|_| spec.has_ceilings).map(|walls| walls.height)),
    ];
    let limits = limits.into_iter().filter_map(|(what, key, limit)| Some((what, key, limit?)));
    if let Some((what, key, limit)) = limits.min_by(|a, b| a.2.total_cmp(&b.2)).filter(|lowest| height > lowest.2) {
        return Err(Diagnostic::error(format!("an agent of {height} m is too tall for {what} of {limit} m"))
            .help(format!("use agent_height = {limit}, or raise `{key}` to {height} or more"))
            .at("navmesh.agent_height")
            .at(key));
    }
    Ok(agent)
}
