//! Prop rules, as a test asks for them.

use std::{collections::BTreeMap, fmt};

use serde_json::{Map, Value, json};

use super::{Member, Total, loot, optional, switch};
use crate::{
    read::sidecar::{Door, Key, Sidecar},
    space::Point,
};

#[derive(Clone, Debug)]
pub struct PropRule {
    pub name: &'static str,
    pub place: &'static str,
    pub count: [usize; 2],
    /// In place of the count.
    pub spacing: Option<f64>,
    /// The spacing of `place = "grid"`.
    pub grid: Option<[f64; 2]>,
    pub count_at_exit: Option<[usize; 2]>,
    pub total: Option<Total>,
    pub with: Vec<Member>,
    pub roles: Option<Vec<&'static str>>,
    pub styles: Option<Vec<&'static str>>,
    pub models: Vec<&'static str>,
    pub scale: f64,
    pub elevation: f64,
    pub offset: Point,
    /// Degrees, or else random.
    pub rotation: Option<f64>,
    pub solid: bool,
    pub optional: bool,
    pub stretch: bool,
    pub size: Option<[f64; 2]>,
    pub light: Option<Lamp>,
    /// Written as `extras.loot`.
    pub loot: Option<i64>,
    /// It has `extras.drops`, with lists and tables in it.
    pub has_drops: bool,
    /// Only this key's: its name or its number.
    pub key: Option<toml::Value>,
    /// The templates that aren't furnished. It isn't written.
    pub kept_out_of: Vec<&'static str>,
    /// For each piece that a reroll has kept: its distance from the start, and the exit's, when it was furnished.
    pub kept_distances: BTreeMap<usize, [f64; 2]>,
}

/// Its colour is always `#804020`.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub brightness: f64,
    pub range: f64,
    pub offset: Point,
    pub most: Option<usize>,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { brightness: 1.0, range: 8.0, offset: [0.0; 3], most: None }
    }
}

impl PropRule {
    pub fn new(name: &'static str, place: &'static str, models: &[&'static str]) -> Self {
        Self {
            name,
            place,
            count: [1, 1],
            spacing: None,
            grid: None,
            count_at_exit: None,
            total: None,
            with: Vec::new(),
            roles: None,
            styles: None,
            models: models.into(),
            scale: 1.0,
            elevation: 0.0,
            offset: [0.0; 3],
            rotation: Some(0.0),
            solid: false,
            optional: false,
            stretch: false,
            size: None,
            light: None,
            loot: None,
            has_drops: false,
            key: None,
            kept_out_of: Vec::new(),
            kept_distances: BTreeMap::new(),
        }
    }

    pub fn extras(&self) -> Map<String, Value> {
        let drops = self.has_drops.then(|| ("drops".into(), json!([{ "item": "gold", "weight": 5 }, [1.5, [], {}]])));
        loot(self.loot).into_iter().chain(drops).collect()
    }

    /// Nothing of it is drawn.
    pub fn is_marker(&self) -> bool {
        self.models.is_empty() && self.with.is_empty()
    }

    /// Whether it may stand in the way, because the game opens or removes it.
    pub fn is_exempt(&self) -> bool {
        matches!(self.place, "door" | "lock" | "secret" | "one_way" | "key")
    }

    /// For a rule on doors, by its place and its `key`.
    pub fn suits_door(&self, level: &Sidecar, door: &Door) -> bool {
        let is_placed = if self.place == "door" { door.kind != "secret" } else { door.kind == self.place };
        is_placed && door.lock().is_none_or(|key| self.suits_key(&level.keys[key]))
    }

    pub fn suits_key(&self, key: &Key) -> bool {
        self.key.as_ref().is_none_or(|own| own.as_str() == Some(&key.name) || own.as_integer() == Some(key.id as i64))
    }

    /// The fewest that each room must get. Where the count moves, ask [`Self::in_piece`] first.
    pub fn least(&self) -> usize {
        match self.spacing {
            _ if self.optional && !self.is_exempt() => 0,
            _ if self.total.is_some() => 0,
            _ if self.grid.is_some() => 1,
            Some(_) => 1,
            None => self.count[0],
        }
    }

    pub fn is_at_a_wall(&self) -> bool {
        matches!(self.place, "wall" | "corner")
    }

    pub fn is_obstacle(&self) -> bool {
        self.solid && !self.is_exempt()
    }

    /// `role` is a room's, or `corridor`.
    pub fn suits(&self, role: &str) -> bool {
        self.roles.as_ref().map_or(role != "corridor", |roles| roles.contains(&role))
    }

    /// By role and by style: a room, or past the rooms, a corridor.
    pub fn suits_piece(&self, level: &Sidecar, piece: usize) -> bool {
        let (role, style) = match level.rooms.get(piece) {
            Some(room) => (room.role.as_str(), &room.style),
            None => ("corridor", &level.corridors[piece - level.rooms.len()].style),
        };
        let is_kept_out = level.rooms.get(piece).is_some_and(|room| self.kept_out_of.contains(&room.template.as_str()));
        self.place != "plan"
            && !is_kept_out
            && self.suits(role)
            && self.styles.as_ref().is_none_or(|styles| styles.contains(&style.as_str()))
    }
}

impl fmt::Display for PropRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[props.{:?}]\nplace = {:?}", self.name, self.place)?;
        match (self.spacing, self.grid, self.total) {
            (Some(spacing), ..) => writeln!(f, "spacing = {spacing}")?,
            (_, Some(grid), _) => writeln!(f, "spacing = {grid:?}")?,
            (.., Some(Total { is_capped: false, .. })) => {}
            _ if self.place == "plan" => {}
            _ => writeln!(f, "count = {}", super::count(self.count))?,
        }
        optional(f, "count_at_exit", &self.count_at_exit)?;
        optional(f, "total", &self.total.map(|total| total.range))?;
        if !self.with.is_empty() {
            writeln!(f, "with = [{}]", Vec::from_iter(self.with.iter().map(Member::to_string)).join(", "))?;
        }
        if self.has_drops {
            writeln!(f, "extras.drops = [{{ item = 'gold', weight = 5 }}, [1.5, [], {{}}]]")?;
        }
        match self.models[..] {
            [] => {}
            [one] => writeln!(f, "model = {one:?}")?,
            _ => writeln!(f, "model = {:?}", self.models)?,
        }
        writeln!(f, "scale = {}\nelevation = {}\noffset = {:?}", self.scale, self.elevation, self.offset)?;
        writeln!(f, "rotation = {}", self.rotation.map_or("\"random\"".into(), |degrees| degrees.to_string()))?;
        writeln!(f, "solid = {}", self.solid)?;
        switch(f, "optional", self.optional)?;
        switch(f, "stretch", self.stretch)?;
        if let Some(Lamp { brightness, range, offset, most }) = self.light {
            writeln!(f, "light.color = \"#804020\"\nlight.brightness = {brightness}")?;
            writeln!(f, "light.range = {range}\nlight.offset = {offset:?}")?;
            optional(f, "light.most", &most)?;
        }
        self.key.iter().try_for_each(|key| writeln!(f, "key = {key}"))?;
        optional(f, "roles", &self.roles)?;
        optional(f, "styles", &self.styles)?;
        optional(f, "size", &self.size)?;
        optional(f, "extras.loot", &self.loot)
    }
}
