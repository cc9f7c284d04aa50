//! `rooms.height`, at the top and in styles, beside the doors, the storeys and the agent.

use super::{building::finest, storeys::HEADROOM, styles::keyed_looks};
use crate::{
    diagnostic::{Diagnostic, Key, Result},
    geom::tidy,
    spec::{Agent, CeilingForm, CorridorShape, Look, RoomShape, Spec, lowest_eaves},
};

/// Ornaments are a few hundredths as high as a door, and must be many floats high at the top of the level.
const MOST_DOORS_HIGH: f64 = 16_384.0;

/// A height, and the key that gives it.
struct Extreme {
    metres: f64,
    key: Key,
    range: [f64; 2],
}

/// The lowest and the highest that any `rooms.height` allows.
fn extremes(spec: &Spec) -> Option<[Extreme; 2]> {
    spec.walls.as_ref()?;
    let at_end = |end: usize| {
        keyed_looks(spec).filter_map(move |(at, look)| {
            let range = look.room_height?;
            Some(Extreme { metres: range[end], key: at.join("rooms").join("height"), range })
        })
    };
    Some([
        at_end(0).min_by(|a, b| a.metres.total_cmp(&b.metres))?,
        at_end(1).max_by(|a, b| a.metres.total_cmp(&b.metres))?,
    ])
}

impl Extreme {
    /// The setting, with both ends held between `least` and `most`.
    fn held_to(&self, least: f64, most: f64) -> String {
        let [low, high] = self.range.map(|metres| metres.max(least).min(most));
        let value = if low == high { low.to_string() } else { format!("[{low}, {high}]") };
        format!("height = {value} under [{}]", self.key.table())
    }
}

/// Notes how high the rooms go, and lowers doors that have no height of their own to the lowest room.
pub(super) fn settle(spec: &mut Spec) -> Result<()> {
    if let Some([lowest, highest]) = extremes(spec) {
        under_the_next_storey(&lowest, &highest, spec)?;
        let walls = spec.walls.as_mut().expect("there are no extremes without walls");
        walls.highest_room = walls.height.max(highest.metres);
        let least_face = finest(spec.top());
        let walls = spec.walls.as_mut().expect("there are no extremes without walls");
        match walls.door_height {
            Some(door) if lowest.metres < door => {
                return Err(Diagnostic::error(format!(
                    "a room of {} m is lower than its doors of {door} m",
                    lowest.metres
                ))
                .help(format!(
                    "use {}, or door_height = {} under [walls]",
                    lowest.held_to(door, f64::MAX),
                    lowest.metres
                ))
                .at(lowest.key));
            }
            None if lowest.metres < walls.height - least_face => walls.door_height = Some(lowest.metres),
            _ => {}
        }
    }
    let has_heights = spec.looks_in_use().any(|look| look.room_height.is_some() || has_trim(look) || hangs_low(look));
    if spec.walls.is_some() && has_heights && spec.top() > MOST_DOORS_HIGH * spec.door_height() {
        let least = (spec.top() / MOST_DOORS_HIGH * 1000.0).ceil() / 1000.0;
        let error = Diagnostic::error(format!(
            "doors of {} m are too low for a level {} m high",
            spec.door_height(),
            tidy(spec.top())
        ))
        .label("32-bit floats would lose the detail round them")
        .help(format!("keep every door, wall and room {least} m high or more"))
        .at("walls.door_height");
        return Err(extremes(spec)
            .into_iter()
            .fold(error, |error, [lowest, _]| error.at(lowest.key))
            .at("walls.height"));
    }
    Ok(())
}

fn under_the_next_storey(lowest: &Extreme, highest: &Extreme, spec: &Spec) -> Result<()> {
    let Some(storeys) = spec.storeys.as_ref().filter(|storeys| storeys.count > 1) else { return Ok(()) };
    let most = storeys.height - finest(storeys.height * storeys.count as f64);
    if highest.metres > most {
        let fits = tidy((most * 10.0).floor() / 10.0).max(HEADROOM);
        let message = format!("a room of {} m is too high for storeys of {} m", highest.metres, storeys.height);
        return Err(Diagnostic::error(message)
            .label("the next floor needs space above its ceiling")
            .help(format!(
                "use {}, or height = {} under [storeys]",
                highest.held_to(0.0, fits),
                tidy(highest.metres + 0.5)
            ))
            .at(highest.key.clone()));
    }
    if lowest.metres < HEADROOM {
        return Err(Diagnostic::error(format!(
            "a room of {} m leaves too little headroom on the stairs",
            lowest.metres
        ))
        .help(format!("use {}", lowest.held_to(HEADROOM, f64::MAX)))
        .at(lowest.key.clone()));
    }
    Ok(())
}

fn has_trim(look: &Look) -> bool {
    look.trim.as_ref().is_some_and(|materials| !materials.is_empty())
}

/// Whether it has a ceiling that comes down from its crown.
fn hangs_low(look: &Look) -> bool {
    look.forms.as_ref().is_some_and(|forms| !forms.is_only(CeilingForm::Flat))
        || look.room_shapes.as_ref().is_some_and(|shapes| shapes.has(RoomShape::Cave))
        || look.corridor_shapes.as_ref().is_some_and(|shapes| shapes.has(CorridorShape::Tunnel))
}

/// The agent must pass through the lowest room, and under its beams, vault or rock.
pub(super) fn fit_lowest_room(agent: &Agent, spec: &Spec) -> Result<()> {
    let lowest = extremes(spec).map(|[lowest, _]| lowest).filter(|lowest| lowest.metres < spec.wall_height());
    let (crown, key) = lowest.map_or((spec.wall_height(), "walls.height".into()), |lowest| (lowest.metres, lowest.key));
    let hangs = spec.has_ceilings && spec.looks_in_use().any(hangs_low);
    let (limit, what) = match hangs {
        true => (tidy(lowest_eaves(crown)), "beams, vaults and rock that come down to"),
        false if crown < spec.wall_height() => (crown, "rooms of"),
        false => return Ok(()),
    };
    if agent.height <= limit {
        return Ok(());
    }
    let decimetres = ((agent.height * 10.0).ceil() as u32..).map(|count| f64::from(count) / 10.0);
    let enough =
        decimetres.into_iter().find(|&crown| !hangs || tidy(lowest_eaves(crown)) >= agent.height).unwrap_or(crown);
    Err(Diagnostic::error(format!("an agent of {} m is too tall for {what} {limit} m", agent.height))
        .help(format!("use agent_height = {limit}, or raise `{key}` to {enough} or more"))
        .at("navmesh.agent_height")
        .at(key))
}
