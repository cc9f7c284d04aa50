//! Rectangles on the ground, and the step from cells to metres.

use std::ops::{Add, Sub};

/// Indices into a ground point.
pub(crate) const X: usize = 0;
pub(crate) const Z: usize = 1;

/// `[x, y, z]` in metres.
pub(crate) type Point = [f64; 3];

/// Whole cells unless it says otherwise. `max` is just past the last cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect<T = i32> {
    pub min: [T; 2],
    pub max: [T; 2],
}

/// A rectangle in metres.
pub(crate) type Area = Rect<f64>;

/// The ground point that is `along` on `axis` and `across` on the other.
pub(crate) fn on_axis<T>(axis: usize, along: T, across: T) -> [T; 2] {
    if axis == X { [along, across] } else { [across, along] }
}

impl<T: Copy + PartialOrd + Add<Output = T> + Sub<Output = T>> Rect<T> {
    pub fn side(&self, axis: usize) -> T {
        self.max[axis] - self.min[axis]
    }

    pub fn with_span(mut self, axis: usize, min: T, max: T) -> Self {
        (self.min[axis], self.max[axis]) = (min, max);
        self
    }

    pub fn inset(self, by: [T; 2]) -> Self {
        Self { min: [X, Z].map(|a| self.min[a] + by[a]), max: [X, Z].map(|a| self.max[a] - by[a]) }
    }
}

impl Rect {
    pub fn cells(&self) -> i64 {
        i64::from(self.side(X)) * i64::from(self.side(Z))
    }

    /// In metres.
    pub fn scaled(&self, cell_size: f64) -> Area {
        let metres = |corner: [i32; 2]| corner.map(|cells| f64::from(cells) * cell_size);
        Area { min: metres(self.min), max: metres(self.max) }
    }
}

impl Area {
    pub fn center(&self) -> [f64; 2] {
        [X, Z].map(|a| (self.min[a] + self.max[a]) / 2.0)
    }
}

/// A ground point at height `y`.
pub(crate) fn lifted([x, z]: [f64; 2], y: f64) -> Point {
    [x, y, z]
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

/// A fraction from 0 to 1 in billionths, so that 10 × 0.6 is exactly 6.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Share(pub i32);

impl Share {
    const WHOLE: i64 = 1_000_000_000;

    pub fn new(fraction: f64) -> Self {
        Self((fraction * Self::WHOLE as f64).round() as i32)
    }

    pub fn floor_of(self, whole: i32) -> i32 {
        (i64::from(whole) * i64::from(self.0) / Self::WHOLE) as i32
    }

    pub fn round_of(self, whole: i32) -> i32 {
        ((i64::from(whole) * i64::from(self.0) + Self::WHOLE / 2) / Self::WHOLE) as i32
    }
}
