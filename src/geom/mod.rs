//! Points, rectangles and polygons on the ground, each in a unit of its own. A ground point is `[x, z]`, and +Y is up.

mod grid;
mod heading;
mod nearby;

mod orientation;
mod packing;
mod polygon;
mod rect;
mod triangulate;
mod units;

pub(crate) use grid::{Grid, Pinch};
pub(crate) use heading::{
    Axis::{self, X, Z},
    Heading, on_axis,
};
pub(crate) use nearby::Nearby;
pub(crate) use orientation::Orientation;
pub(crate) use packing::{Content, Packing, Sizes};
pub(crate) use polygon::{Polygon, Segment};
pub(crate) use rect::{Area, Rect};
pub(crate) use triangulate::{Triangles, Triangulator};
pub(crate) use units::{Cells, HalfCells, Metres, Share, Steps, Subcells, Unit};

/// `[x, y, z]` in metres.
pub(crate) type Point = [f64; 3];

/// The sine and cosine: exact for quarter turns, and the same on every platform.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    match (0..4).find(|&turns| degrees.rem_euclid(360.0) == 90.0 * turns as f64) {
        Some(turns) => [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][turns],
        None => libm::sincos(degrees.to_radians()),
    }
}

/// A ground point turned about +Y, by the angle with this sine and cosine.
pub(crate) fn turned([x, z]: [f64; 2], (sin, cos): (f64, f64)) -> [f64; 2] {
    [x * cos + z * sin, z * cos - x * sin]
}

/// The turn about +Y that takes +Z along `way`.
pub(crate) fn degrees_of(way: [f64; 2]) -> f64 {
    libm::atan2(way[X], way[Z]).to_degrees()
}

pub(crate) fn opposite(way: [f64; 2]) -> [f64; 2] {
    way.map(|part| -part)
}

/// For messages. It stays in metres.
pub(crate) fn round_to_cm(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0 + 0.0
}

pub(crate) fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[X] * b[X] + a[Z] * b[Z]
}

/// Positive where the way from `a` through `b` to `c` turns left, and 0 where it is straight.
pub(crate) fn turn(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    let [along, out] = [b, c].map(|end| [X, Z].map(|axis| i64::from(end[axis] - a[axis])));
    along[Z] * out[X] - along[X] * out[Z]
}

/// How the corner between two walls moves when both move one unit along their normals.
pub(crate) fn mitre(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    stepped(a, b, 1.0).map(|part| part / (1.0 + dot(a, b)))
}

/// `point`, moved `by` times `way`.
pub(crate) fn stepped(point: [f64; 2], way: [f64; 2], by: f64) -> [f64; 2] {
    [point[X] + way[X] * by, point[Z] + way[Z] * by]
}

/// A ground point at height `y`.
pub(crate) fn lifted([x, z]: [f64; 2], y: f64) -> Point {
    [x, y, z]
}

/// The ground under a point.
pub(crate) fn under([x, _, z]: Point) -> [f64; 2] {
    [x, z]
}

/// Rounds away the noise of binary fractions, so that 3 × 0.1 is 0.3 and never -0.
pub(crate) fn tidy(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6 + 0.0
}

/// A box that grows around points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    pub fn size(&self) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.max[axis] - self.min[axis])
    }

    pub fn middle(&self) -> Point {
        [0, 1, 2].map(|axis| (self.min[axis] + self.max[axis]) / 2.0)
    }

    pub fn include(&mut self, point: Point) {
        for (axis, value) in point.into_iter().enumerate() {
            // Not `f64::min`, whose choice between 0 and -0 varies by platform.
            if value < self.min[axis] {
                self.min[axis] = value;
            }
            if value > self.max[axis] {
                self.max[axis] = value;
            }
        }
    }
}

impl FromIterator<Point> for Bounds {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut bounds = Self::EMPTY;
        points.into_iter().for_each(|point| bounds.include(point));
        bounds
    }
}
