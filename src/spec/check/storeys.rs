//! `[storeys]`: whether a flight can be built at all.

use super::{
    building::{finest, needs},
    fit::largest_room,
};
use crate::{
    diagnostic::{Diagnostic, Result, counted, grouped},
    geom::tidy,
    spec::{STAIR_HEADROOM, Spec, Storeys, form, values::MAX_ROOMS},
};

/// tan 40°, rounded down.
const STEEPEST: f64 = 0.839;

pub(super) fn storeys(table: &form::Storeys, spec: &Spec) -> Result<Storeys> {
    needs("storeys", "corridors", &spec.corridors, "flights are as wide as corridors")?;
    let (count, height, cell) = (table.count.0, table.height.0, spec.map.cell_size);
    let cells = |metres: f64| tidy(metres / cell).ceil().max(1.0) as i32;
    let storeys = Storeys {
        count,
        height,
        stairs: table.stairs.0,
        run: cells(height / STEEPEST),
        one_metre: cells(1.0),
        two_metres: cells(2.0),
    };
    let rooms = spec.split.leaves.count();
    if count * rooms > MAX_ROOMS {
        return Err(Diagnostic::error(format!(
            "{count} storeys of {} are past the limit of 65,536 rooms a level",
            counted(rooms, "room")
        ))
        .help(format!("use count = {}, or {} rooms a storey", MAX_ROOMS / rooms, grouped(MAX_ROOMS / count)))
        .at("storeys.count"));
    }
    heights(&storeys, spec)?;
    if count > 1 {
        length(&storeys, spec)?;
    }
    Ok(storeys)
}

fn heights(storeys: &Storeys, spec: &Spec) -> Result<()> {
    let (height, walls) = (storeys.height, spec.walls.as_ref().map(|walls| walls.height));
    if let Some(walls) = walls.filter(|walls| height < walls + finest(height * storeys.count as f64)) {
        return Err(Diagnostic::error(format!("a storey of {height} m is no higher than its walls of {walls} m"))
            .label("the next floor needs space above the walls")
            .help(format!("use height = {} under [storeys], or lower `walls.height`", tidy(walls + 1.0)))
            .at("storeys.height")
            .at("walls.height"));
    }
    let (key, lowest) = walls.map_or(("storeys.height", height), |walls| ("walls.height", walls));
    if storeys.count > 1 && lowest < STAIR_HEADROOM {
        return Err(Diagnostic::error(format!("a height of {lowest} m leaves too little headroom on the stairs"))
            .help(format!("use {STAIR_HEADROOM} or more for `{key}`"))
            .at(key));
    }
    Ok(())
}

fn length(storeys: &Storeys, spec: &Spec) -> Result<()> {
    let ([longest, _], run) = (largest_room(spec), storeys.run);
    if run + 2 > longest {
        return Err(Diagnostic::error(format!("a flight of {} cells is longer than any room", grouped(run)))
            .label(format!(
                "{} m at 40° needs a room of {} cells, and none can be over {longest}",
                storeys.height,
                grouped(run + 2)
            ))
            .help("use a lower `storeys.height`, fewer rooms, or a larger map or cell_size")
            .at("storeys.height")
            .at("storeys"));
    }
    let width = spec.corridor_width();
    // A middle storey holds the flights that arrive and those that leave.
    let each = i64::from(run + 1) * i64::from(width + 1) * if storeys.count > 2 { 2 } else { 1 };
    let most = i64::from(spec.map.size[0]) * i64::from(spec.map.size[1]) / each;
    if storeys.stairs as i64 > most {
        return Err(Diagnostic::error(format!("{} don't fit on one storey", counted(storeys.stairs, "flight")))
            .label(format!("each takes {run} × {width} cells, and a clear cell all round"))
            .help("use fewer stairs, or a larger map")
            .at("storeys.stairs"));
    }
    Ok(())
}
