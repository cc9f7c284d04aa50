//! The trusted form of storeys, roles and design rules.

use super::{Extras, MaterialId, values::RolePlace};
use crate::miss::{Limit, Side};

#[derive(Debug)]
pub(crate) struct Storeys {
    pub count: usize,
    /// Metres from floor to floor.
    pub height: f64,
    /// Flights between each pair of storeys.
    pub stairs: usize,
    /// Cells along a flight.
    pub run: i32,
    /// Cells round a flight that make 2 m, and 1 m.
    pub margins: [i32; 2],
}

/// An index into [`super::Spec::roles`], where these three come first and the user's follow by name.
pub(crate) type RoleId = usize;
pub(crate) const NORMAL: RoleId = 0;
pub(crate) const START: RoleId = 1;
pub(crate) const EXIT: RoleId = 2;

#[derive(Debug)]
pub(crate) struct Role {
    pub name: String,
    /// None for the three that are only styled.
    pub casting: Option<Casting>,
    /// In place of `rooms.materials`.
    pub materials: Option<Vec<MaterialId>>,
    pub extras: Extras,
}

/// Which rooms get a role.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Casting {
    pub count: [usize; 2],
    pub place: RolePlace,
    /// Cells, both ways.
    pub min_size: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Metric {
    Rooms,
    Loops,
    DeadEnds,
    MainPathRooms,
    LongestCorridor,
    FloorArea,
    Triangles,
    Lights,
}

impl Metric {
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// It depends on looks, so a miss can't be allowed to redraw the rooms.
    pub fn is_budget(self) -> bool {
        matches!(self, Self::Triangles | Self::Lights)
    }

    /// Its name, then what to change for more of it and for less.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Rooms => {
                ["rooms", "raise `split.rooms` or `split.iterations`", "lower `split.rooms` or `split.iterations`"]
            }
            Self::Loops => [
                "loops",
                "raise `corridors.loops` or `rooms.size_weight`",
                "lower `corridors.loops` or `storeys.stairs`",
            ],
            Self::DeadEnds => {
                ["dead_ends", "raise `split.rooms`, or lower `corridors.loops`", "raise `corridors.loops`"]
            }
            Self::MainPathRooms => [
                "main_path_rooms",
                "raise `split.rooms`, or lower `corridors.loops`",
                "lower `split.rooms`, or raise `corridors.loops`",
            ],
            Self::LongestCorridor => [
                "longest_corridor",
                "raise `rooms.offset`, or lower `rooms.size_weight`",
                "raise `rooms.size_weight`, or lower `rooms.offset`",
            ],
            Self::FloorArea => [
                "floor_area",
                "enlarge [map], or raise `rooms.size_weight`",
                "shrink [map], or lower `rooms.size_weight`",
            ],
            Self::Triangles => ["triangles", "add rooms or props", "use fewer rooms, fewer props or simpler models"],
            Self::Lights => [
                "lights",
                "place more props with a `light`",
                "give props with a light a `light.most`, a lower `count` or a wider `spacing`",
            ],
        }
    }
}

/// One line of `[require]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Requirement {
    pub metric: Metric,
    pub min: f64,
    /// Infinite if there is none.
    pub max: f64,
}

impl Requirement {
    /// How far outside the range `value` is: 0 if it holds.
    pub fn miss(&self, value: f64) -> f64 {
        (value - value.clamp(self.min, self.max)).abs()
    }

    /// The key of the bound that `value` breaks.
    pub fn key(&self, value: f64) -> [&'static str; 3] {
        ["require", self.metric.name(), if value < self.min { "min" } else { "max" }]
    }

    /// The bound that `value` breaks, moved to it.
    pub fn limit(&self, value: f64) -> Limit {
        Limit { key: self.key(value).into(), value, side: if value < self.min { Side::Min } else { Side::Max } }
    }

    /// As in "at least 6".
    pub fn wanted(&self, value: f64) -> String {
        if value < self.min { format!("at least {}", self.min) } else { format!("at most {}", self.max) }
    }

    /// What to change, when `value` is the nearest that the spec comes.
    pub fn advice(&self, value: f64) -> String {
        format!("use {} = {value}, or {}", self.key(value)[2], self.levers(value))
    }

    /// The keys that move the metric from `value` towards the range.
    pub fn levers(&self, value: f64) -> &'static str {
        self.metric.words()[if value < self.min { 1 } else { 2 }]
    }
}
