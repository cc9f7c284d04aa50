//! The sidecar as a game would declare it. A missing field fails the decoding.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::space::Point;

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Sidecar {
    pub format_version: u32,
    pub name: String,
    pub seed: String,
    pub model: String,
    pub extras: Map<String, Value>,
    pub map: Grid,
    pub bounds: Bounds,
    pub spawn: Xyz,
    pub partition: Vec<Part>,
    pub rooms: Vec<Room>,
    pub corridors: Vec<Corridor>,
    pub doors: Vec<Door>,
    pub stairs: Vec<Stairs>,
    pub keys: Vec<Key>,
    pub props: Vec<Prop>,
    pub main_path: Vec<usize>,
    pub metrics: Metrics,
}

impl Sidecar {
    /// The room of the spawn.
    pub fn start(&self) -> usize {
        self.main_path.first().copied().unwrap_or(0)
    }

    pub fn exit(&self) -> usize {
        self.main_path.last().copied().unwrap_or(0)
    }

    /// Each cut of the partition as a rectangle with no thickness, and its storey.
    pub fn cuts(&self) -> impl Iterator<Item = (Rect, usize)> {
        self.partition.iter().filter(|part| !part.children.is_empty()).map(|part| {
            let [low, high] = [0, 1].map(|child| self.partition[part.children[child]].rect);
            (Rect::between(high.low(), low.high()), part.storey)
        })
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Grid {
    pub width: i64,
    pub depth: i64,
    pub cell_size: f64,
    pub storeys: usize,
    pub storey_height: f64,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Bounds {
    pub min: Xyz,
    pub max: Xyz,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Part {
    pub id: usize,
    pub storey: usize,
    pub rect: Rect,
    pub children: Vec<usize>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Room {
    pub id: usize,
    pub storey: usize,
    pub leaf: usize,
    pub rect: Rect,
    pub center: Xyz,
    pub node: String,
    pub material: String,
    pub role: String,
    pub extras: Map<String, Value>,
    pub neighbors: Vec<usize>,
    pub distance: usize,
    pub locks_before: usize,
    pub shape: String,
    pub style: String,
    pub height: f64,
    pub outlines: Vec<Outline>,
    pub template: String,
    pub pits: Vec<Pit>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Pit {
    pub rect: Rect,
    pub depth: f64,
    pub material: String,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Outline {
    pub hole: bool,
    pub points: Vec<Xz>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub struct Xz {
    pub x: f64,
    pub z: f64,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Corridor {
    pub id: usize,
    pub storey: usize,
    pub rooms: [usize; 2],
    pub rects: Vec<Rect>,
    pub shape: String,
    pub style: String,
    pub node: String,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Door {
    pub id: usize,
    pub room: usize,
    pub corridor: usize,
    pub position: Xyz,
    pub forward: Xyz,
    pub width: f64,
    pub height: f64,
    pub thickness: f64,
    pub key: i64,
    pub kind: String,
    pub node: String,
}

impl Door {
    pub fn lock(&self) -> Option<usize> {
        self.key.try_into().ok()
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Stairs {
    pub id: usize,
    pub rooms: [usize; 2],
    pub rect: Rect,
    pub bottom: Xyz,
    pub top: Xyz,
    pub node: String,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Key {
    pub id: usize,
    pub room: usize,
    pub position: Xyz,
    pub node: String,
    pub name: String,
}

/// An id of -1 means none.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Prop {
    pub id: usize,
    pub name: String,
    pub room: i64,
    pub corridor: i64,
    pub position: Xyz,
    pub forward: Xyz,
    pub model: String,
    pub solid: bool,
    pub door: i64,
    pub key: i64,
    pub node: String,
    pub extras: Map<String, Value>,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
pub struct Metrics {
    pub rooms: usize,
    pub loops: usize,
    pub dead_ends: usize,
    pub main_path_rooms: usize,
    pub longest_corridor: f64,
    pub floor_area: f64,
    pub triangles: usize,
    pub lights: usize,
    pub draw_calls: usize,
    pub key_distance: i64,
}

impl Metrics {
    pub fn get(&self, name: &str) -> f64 {
        serde_json::to_value(self).ok().and_then(|all| all[name].as_f64()).expect("no such metric")
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub struct Xyz {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Xyz {
    pub fn point(self) -> Point {
        [self.x, self.y, self.z]
    }
}

/// Whole cells. In its arrays 0 is x and 1 is z.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rect {
    pub x: i64,
    pub z: i64,
    pub width: i64,
    pub depth: i64,
}

impl Rect {
    pub fn between([x, z]: [i64; 2], high: [i64; 2]) -> Self {
        Self { x, z, width: high[0] - x, depth: high[1] - z }
    }

    pub fn low(self) -> [i64; 2] {
        [self.x, self.z]
    }

    pub fn high(self) -> [i64; 2] {
        [self.x + self.width, self.z + self.depth]
    }

    pub fn size(self) -> [i64; 2] {
        [self.width, self.depth]
    }

    pub fn area(self) -> i64 {
        self.width * self.depth
    }

    pub fn grown(self, [x, z]: [i64; 2]) -> Self {
        Self { x: self.x - x, z: self.z - z, width: self.width + 2 * x, depth: self.depth + 2 * z }
    }

    /// The number of cells in both.
    pub fn shared(self, other: Self) -> i64 {
        let width = (self.x + self.width).min(other.x + other.width) - self.x.max(other.x);
        let depth = (self.z + self.depth).min(other.z + other.depth) - self.z.max(other.z);
        width.max(0) * depth.max(0)
    }

    pub fn holds(self, other: Self) -> bool {
        other.width > 0 && other.depth > 0 && self.shared(other) == other.area()
    }

    /// The two sides of a cut `at` cells along an axis, the low one first.
    pub fn cut(self, axis: usize, at: i64) -> [Self; 2] {
        let (mut end, mut start) = (self.high(), self.low());
        start[axis] += at;
        end[axis] = start[axis];
        [Self::between(self.low(), end), Self::between(start, self.high())]
    }
}
