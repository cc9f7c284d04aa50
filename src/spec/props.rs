//! The trusted form of a `[props.NAME]` table.

use super::{Color, Extras, FileRef, Gate, PropPlace, Rotation};
use crate::{
    diagnostic::Key,
    geom::Point,
    ids::{KeyId, RoleId, StyleId},
    spec::CountRange,
};

#[derive(Debug)]
pub(crate) struct PropRule {
    pub name: String,
    pub quantity: Quantity,
    /// The roles of the rooms that get it; none for every room.
    pub roles: Option<Vec<RoleId>>,
    pub in_corridors: bool,
    /// Only spaces of these styles get it; none for any.
    pub styles: Option<Vec<StyleId>>,
    pub place: PropPlace,
    /// Only this key or its locks get it.
    pub only_key: Option<KeyId>,
    /// Empty for a marker.
    pub models: Vec<FileRef>,
    /// The other models of its set.
    pub with: Vec<Member>,
    pub scale: f64,
    /// Metres in the prop's frame, with its elevation.
    pub offset: Point,
    pub rotation: Rotation,
    pub solid: bool,
    /// Metres along its own x and z.
    pub size: Option<[f64; 2]>,
    pub optional: bool,
    pub stretch: bool,
    /// Its models' clips are carried.
    pub animations: bool,
    /// `export.merge` may join it with others.
    pub merge: bool,
    pub light: Option<Light>,
    pub extras: Extras,
}

/// A model that is placed with a prop, as a part of it.
#[derive(Debug)]
pub(crate) struct Member {
    pub model: FileRef,
    /// Multiplies its prop's.
    pub scale: f64,
    /// Metres from the prop's origin, in the prop's frame.
    pub offset: Point,
    pub degrees: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Quantity {
    /// In a room, or on a door or a key.
    Count(Counts),
    /// Metres along walls.
    Spacing(f64),
    /// Metres along x and z.
    Grid([f64; 2]),
    Total {
        /// The least and the most in the level.
        total: CountRange,
        /// Its most is the most in a room.
        cap: Option<Counts>,
    },
}

/// At each end of the level.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub at_start: CountRange,
    pub at_exit: CountRange,
}

impl Counts {
    /// `done` steps of `steps` from the start to the exit, and no further. A half is rounded up.
    pub fn at(self, done: usize, steps: usize) -> CountRange {
        let steps = steps.max(1) as u64;
        let done = steps.min(done as u64);
        let between = |start: usize, exit: usize| {
            let sum = start as u64 * (steps - done) + exit as u64 * done;
            ((2 * sum + steps) / (2 * steps)) as usize
        };
        CountRange {
            least: between(self.at_start.least, self.at_exit.least),
            most: between(self.at_start.most, self.at_exit.most),
        }
    }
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
    /// In any room, or for a total, in the level.
    pub fn fewest(self) -> usize {
        match self {
            Self::Count(counts) => counts.at_start.least.min(counts.at_exit.least),
            Self::Spacing(_) | Self::Grid(_) => 1,
            Self::Total { total, .. } => total.least,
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

    /// Its own models, then those of its set.
    pub fn files(&self) -> impl Iterator<Item = &FileRef> {
        self.models.iter().chain(self.with.iter().map(|member| &member.model))
    }

    /// Nothing of it is drawn.
    pub fn is_marker(&self) -> bool {
        self.files().next().is_none()
    }

    pub fn has_total(&self) -> bool {
        matches!(self.quantity, Quantity::Total { .. })
    }

    pub fn suits(&self, role: RoleId) -> bool {
        self.roles.as_ref().is_none_or(|roles| roles.binary_search(&role).is_ok())
    }

    /// Whether a door with this gate gets it. A door's model would give a secret one away.
    pub fn suits_gate(&self, gate: Gate) -> bool {
        match (self.place, gate) {
            (PropPlace::Door, gate) => gate != Gate::Secret,
            (PropPlace::Lock, Gate::Lock(key)) => self.suits_key(key),
            (PropPlace::Secret, Gate::Secret) | (PropPlace::OneWay, Gate::OneWay) => true,
            _ => false,
        }
    }

    pub fn suits_key(&self, key: KeyId) -> bool {
        self.only_key.is_none_or(|only| only == key)
    }

    pub fn suits_style(&self, style: Option<StyleId>) -> bool {
        self.styles.as_ref().is_none_or(|styles| style.is_some_and(|style| styles.binary_search(&style).is_ok()))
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
        self.is_on_door() || self == Self::Key
    }

    pub fn is_on_door(self) -> bool {
        matches!(self, Self::Door | Self::Lock | Self::Secret | Self::OneWay)
    }
}
