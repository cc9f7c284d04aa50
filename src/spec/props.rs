//! The trusted form of a `[props.NAME]` table.

use super::{Color, Extras, FileRef, PropPlace, Rotation};
use crate::{diagnostic::Key, geom::Point, ids::RoleId};

#[derive(Debug)]
pub(crate) struct PropRule {
    pub name: String,
    pub quantity: Quantity,
    /// The roles of the rooms that get it; none for every room.
    pub roles: Option<Vec<RoleId>>,
    pub in_corridors: bool,
    pub place: PropPlace,
    /// Empty for a marker.
    pub models: Vec<FileRef>,
    pub scale: f64,
    /// Metres in the prop's frame, with its elevation.
    pub offset: Point,
    pub rotation: Rotation,
    pub solid: bool,
    /// Metres along its own x and z.
    pub size: Option<[f64; 2]>,
    pub optional: bool,
    pub stretch: bool,
    pub light: Option<Light>,
    pub extras: Extras,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Quantity {
    /// The least and the most in a room, or on a door or a key.
    Count([usize; 2]),
    /// Metres.
    Spacing(f64),
}

#[derive(Debug)]
pub(crate) struct Light {
    pub color: Color,
    pub brightness: f64,
    /// Metres.
    pub range: f64,
    /// Metres in the prop's frame.
    pub offset: Point,
    /// Of the rule's props in one room or corridor, how many carry it.
    pub most: usize,
}

impl Quantity {
    pub fn fewest(self) -> usize {
        match self {
            Self::Count([least, _]) => least,
            Self::Spacing(_) => 1,
        }
    }
}

impl Rotation {
    /// None unless it is a fixed multiple of 90°.
    pub fn quarter_turns(self) -> Option<i32> {
        match self {
            Self::Degrees(degrees) if degrees % 90.0 == 0.0 => Some(((degrees / 90.0) as i32).rem_euclid(4)),
            _ => None,
        }
    }
}

impl PropRule {
    pub fn key(&self, key: &str) -> Key {
        ["props", &self.name, key].into()
    }

    /// As in `[props.torch]`.
    pub fn table(&self) -> Key {
        ["props", &self.name].into()
    }

    pub fn suits(&self, role: RoleId) -> bool {
        self.roles.as_ref().is_none_or(|roles| roles.binary_search(&role).is_ok())
    }

    /// Whether it is left out where it doesn't fit. What is on a door or a key always fits.
    pub fn can_give_way(&self) -> bool {
        self.optional && !self.place.is_exempt()
    }

    /// Whether a player must be able to get round it. The game opens or removes what is on a door or a key.
    pub fn is_obstacle(&self) -> bool {
        self.solid && !self.place.is_exempt()
    }
}

impl PropPlace {
    /// It may stand in the way.
    pub fn is_exempt(self) -> bool {
        matches!(self, Self::Door | Self::Lock | Self::Key)
    }
}
