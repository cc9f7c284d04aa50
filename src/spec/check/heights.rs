//! `rooms.height`, at the top and in styles, beside the doors, the storeys and the agent.

use super::{building::finest, styles::keyed_looks};
use crate::{
    diagnostic::{Diagnostic, Key, Result},
    geom::tidy,
    spec::{Agent, CeilingForm, CorridorShape, Look, RoomShape, STAIR_HEADROOM, Spec, lowest_eaves},
};

/// Ornaments are a few hundredths as high as a door, and must be many floats high at the top of the level.
const MOST_DOORS_HIGH: f64 = 16_384.0;

/// Metres: the default agent passes under it.
const LOWEST_ADVISED_DOOR: f64 = 1.8;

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
                let mut help = format!("use {}", lowest.held_to(door, f64::MAX));
                if lowest.metres >= LOWEST_ADVISED_DOOR {
                    help += &format!(",\nor use door_height = {} under [walls]", lowest.metres);
                }
                let message = format!("a room of {} m is lower than its doors of {door} m", lowest.metres);
                return Err(Diagnostic::error(message).help(help).at(lowest.key));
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
    let least = spec.walls.as_ref().and_then(|walls| walls.door_height).unwrap_or(0.0).max(STAIR_HEADROOM);
    if highest.metres > most {
        let fits = tidy((most * 10.0).floor() / 10.0).max(least);
        let message = format!("a room of {} m is too high for storeys of {} m", highest.metres, storeys.height);
        return Err(Diagnostic::error(message)
            .label("the next floor needs space above its ceiling")
            .help(format!(
                "use {},\nor use height = {} under [storeys], if the rooms have space for longer flights",
                highest.held_to(least, fits),
                tidy(highest.metres + 0.5)
            ))
            .at(highest.key.clone()));
    }
    if lowest.metres < STAIR_HEADROOM {
        return Err(Diagnostic::error(format!(
            "a room of {} m leaves too little headroom on the stairs",
            lowest.metres
        ))
        .help(format!("use {}", lowest.held_to(least, f64::MAX)))
        .at(lowest.key.clone()));
    }
    Ok(())
}

fn has_trim(look: &Look) -> bool {
    look.trim.as_ref().is_some_and(|materials| !materials.is_empty())
}

fn has_forms(look: &Look) -> bool {
    look.forms.as_ref().is_some_and(|forms| !forms.is_only(CeilingForm::Flat))
}

/// Whether it gives rooms a ceiling that comes down from its crown.
fn hangs_in_rooms(look: &Look) -> bool {
    has_forms(look) || look.room_shapes.as_ref().is_some_and(|shapes| shapes.has(RoomShape::Cave))
}

fn hangs_in_corridors(look: &Look) -> bool {
    has_forms(look) || look.corridor_shapes.as_ref().is_some_and(|shapes| shapes.has(CorridorShape::Tunnel))
}

fn hangs_low(look: &Look) -> bool {
    hangs_in_rooms(look) || hangs_in_corridors(look)
}

/// The lowest spaces that one key gives.
struct Crown {
    height: Extreme,
    /// Beams, a vault or rock may come down from it.
    hangs: bool,
}

impl Crown {
    fn clearance_at(&self, metres: f64) -> f64 {
        if self.hangs { tidy(lowest_eaves(metres)) } else { metres }
    }

    fn clearance(&self) -> f64 {
        self.clearance_at(self.height.metres)
    }

    /// The setting that lets `agent` pass.
    fn raised_for(&self, agent: &Agent) -> String {
        let mut heights = ((agent.height * 10.0).ceil() as u32..).map(|decimetres| f64::from(decimetres) / 10.0);
        let enough = heights.find(|&metres| self.clearance_at(metres) >= agent.height).unwrap_or(agent.height);
        self.height.held_to(enough, f64::MAX)
    }
}

/// Those that only looks bring. Flat ceilings at the walls' height are checked with the doors.
fn crowns(spec: &Spec) -> Vec<Crown> {
    let listed = spec.stage_styles.iter().chain(&spec.storey_styles).map(|&id| &spec.styles[id].look);
    let shared: Vec<_> = listed.chain([&spec.look]).collect();
    let is_shared = |look: &Look| shared.iter().any(|&other| std::ptr::eq(other, look));
    // A role's style is the strongest, so if it has a height, its ceiling is at no other.
    let may_hang_anywhere = |look: &Look| hangs_in_rooms(look) && (is_shared(look) || look.room_height.is_none());
    let rooms_hang = spec.has_ceilings && spec.looks_in_use().any(may_hang_anywhere);
    let corridors_hang =
        spec.has_ceilings && spec.looks_in_use().any(|look| is_shared(look) && hangs_in_corridors(look));

    let walls = Extreme { metres: spec.wall_height(), key: "walls.height".into(), range: [spec.wall_height(); 2] };
    let walls_hang = corridors_hang || rooms_hang && spec.look.room_height.is_none();
    let rooms = keyed_looks(spec).filter_map(|(at, look)| {
        let height =
            Extreme { metres: look.room_height?[0], key: at.join("rooms").join("height"), range: look.room_height? };
        let hangs = rooms_hang || spec.has_ceilings && hangs_in_rooms(look);
        (hangs || height.metres < spec.wall_height()).then_some(Crown { height, hangs })
    });
    let walls = walls_hang.then_some(Crown { height: walls, hangs: true });
    rooms.chain(walls).filter(|_| spec.walls.is_some()).collect()
}

/// The agent must pass through the lowest room, and under every beam, vault or rock.
pub(super) fn fit_lowest_room(agent: &Agent, spec: &Spec) -> Result<()> {
    let mut too_low = crowns(spec);
    too_low.retain(|crown| crown.clearance() < agent.height);
    let Some(lowest) = too_low.iter().min_by(|a, b| a.clearance().total_cmp(&b.clearance())) else { return Ok(()) };
    let limit = lowest.clearance();
    if spec.door_height() < limit {
        // The doors' own error follows, with a height that passes both.
        return Ok(());
    }
    let what = if lowest.hangs { "beams, vaults and rock that come down to" } else { "rooms of" };
    let raised: Vec<_> = too_low.iter().take(4).map(|crown| crown.raised_for(agent)).collect();
    Err(Diagnostic::error(format!("an agent of {} m is too tall for {what} {limit} m", agent.height))
        .help(format!("use agent_height = {limit} under [navmesh],\nor use {}", raised.join(" and ")))
        .at("navmesh.agent_height")
        .at(lowest.height.key.clone()))
}
