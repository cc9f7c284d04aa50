//! Prop rules, as a test asks for them.

use std::fmt;

use super::{optional, switch};
use crate::space::Point;

#[derive(Clone, Debug)]
pub struct PropRule {
    pub name: &'static str,
    pub place: &'static str,
    pub count: [usize; 2],
    /// In place of the count.
    pub spacing: Option<f64>,
    pub roles: Option<Vec<&'static str>>,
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
            roles: None,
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
        }
    }

    /// Whether it may stand in the way, because the game opens or removes it.
    pub fn is_exempt(&self) -> bool {
        matches!(self.place, "door" | "lock" | "key")
    }

    /// The fewest that each room must get.
    pub fn least(&self) -> usize {
        match self.spacing {
            _ if self.optional && !self.is_exempt() => 0,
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
}

impl fmt::Display for PropRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[props.{:?}]\nplace = {:?}", self.name, self.place)?;
        match self.spacing {
            Some(spacing) => writeln!(f, "spacing = {spacing}")?,
            None => writeln!(f, "count = {}", super::count(self.count))?,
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
        optional(f, "roles", &self.roles)?;
        optional(f, "size", &self.size)?;
        optional(f, "extras.loot", &self.loot)
    }
}
