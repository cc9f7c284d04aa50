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

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Rect<U> {
        Rect { min: self.min.map(&convert), max: self.max.map(&convert) }
    }

    /// In order round the edge.
    pub fn corners(&self) -> [[T; 2]; 4] {
        [self.min, [self.min[X], self.max[Z]], self.max, [self.max[X], self.min[Z]]]
    }

    /// The coordinate of the side that faces `outward`.
    pub fn edge(&self, outward: Heading) -> T {
        if outward.forward { self.max[outward.axis] } else { self.min[outward.axis] }
    }

    /// That side, as a rectangle with no thickness.
    pub fn side_facing(&self, outward: Heading) -> Self {
        self.with_span(outward.axis, self.edge(outward), self.edge(outward))
    }

    /// Its edge counts.
    pub fn contains(&self, point: [T; 2]) -> bool {
        [X, Z].iter().all(|&a| self.min[a] <= point[a] && point[a] <= self.max[a])
    }

    /// If they are apart, a side of it is negative.
    pub fn intersection(&self, other: &Self) -> Self {
        let min = [X, Z].map(|a| if self.min[a] > other.min[a] { self.min[a] } else { other.min[a] });
        Self { min, max: [X, Z].map(|a| if self.max[a] < other.max[a] { self.max[a] } else { other.max[a] }) }
    }

    /// The least rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: Self::spanning(self.min, other.min).min, max: Self::spanning(self.max, other.max).max }
    }

    pub fn moved(&self, by: [T; 2]) -> Self {
        Self { min: [X, Z].map(|a| self.min[a] + by[a]), max: [X, Z].map(|a| self.max[a] + by[a]) }
    }

    pub fn point(point: [T; 2]) -> Self {
        Self { min: point, max: point }
    }

    /// Touching isn't overlapping.
    pub fn overlaps(&self, other: &Self) -> bool {
        [X, Z].iter().all(|&a| self.min[a] < other.max[a] && other.min[a] < self.max[a])
    }

    /// From two opposite corners.
    pub fn spanning(a: [T; 2], b: [T; 2]) -> Self {
        let ends = [X, Z].map(|axis| if a[axis] <= b[axis] { [a[axis], b[axis]] } else { [b[axis], a[axis]] });
        Self { min: ends.map(|ends| ends[0]), max: ends.map(|ends| ends[1]) }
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
        self.map(|cells| f64::from(cells) * cell_size)
    }
}

impl Area {
    /// The least that holds all the points; with none, the origin.
    pub fn around(points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        points.into_iter().map(Self::point).reduce(|all, one| all.union(&one)).unwrap_or(Self::point([0.0; 2]))
    }

    pub fn grown(self, by: f64) -> Self {
        self.inset([-by; 2])
    }
    /// How far it must grow to hold `point`: negative for one inside.
    pub fn gap_to(&self, point: [f64; 2]) -> f64 {
        let [x, z] = [X, Z].map(|a| (self.min[a] - point[a]).max(point[a] - self.max[a]));
        x.max(z)
    }

    pub fn center(&self) -> [f64; 2] {
        [X, Z].map(|a| (self.min[a] + self.max[a]) / 2.0)
    }
}

/// One of the four ways along the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub axis: usize,
    /// Towards larger coordinates.
    pub forward: bool,
}

impl Heading {
    /// By quarter turns about +Y, from +Z.
    pub const ALL: [Self; 4] = [
        Self { axis: Z, forward: true },
        Self { axis: X, forward: true },
        Self { axis: Z, forward: false },
        Self { axis: X, forward: false },
    ];

    /// The points must lie on one line along an axis.
    pub fn between(from: [i32; 2], to: [i32; 2]) -> Self {
        let axis = if from[X] == to[X] { Z } else { X };
        Self { axis, forward: to[axis] > from[axis] }
    }

    pub fn back(self) -> Self {
        Self { forward: !self.forward, ..self }
    }

    pub fn left(self) -> Self {
        Self { axis: 1 - self.axis, forward: self.forward == (self.axis == Z) }
    }

    /// Forward along the other axis.
    pub fn turned(self) -> Self {
        Self { axis: 1 - self.axis, forward: true }
    }

    pub fn sign(self) -> f64 {
        if self.forward { 1.0 } else { -1.0 }
    }

    pub fn step<T: Copy + Add<Output = T> + Sub<Output = T>>(self, mut point: [T; 2], by: T) -> [T; 2] {
        point[self.axis] = if self.forward { point[self.axis] + by } else { point[self.axis] - by };
        point
    }

    /// The turn about +Y that takes +Z this way.
    pub fn degrees(self) -> f64 {
        (if self.axis == Z { 0.0 } else { 90.0 }) + if self.forward { 0.0 } else { 180.0 }
    }
}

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

/// The ground within `half` of a line that turns at right angles: one rectangle a leg, not overlapping.
pub(crate) fn strip(points: &[[i32; 2]], half: i32) -> impl Iterator<Item = Rect> {
    points.windows(2).enumerate().map(move |(index, leg)| {
        let heading = Heading::between(leg[0], leg[1]);
        // A leg takes the corner at its far end.
        let from = heading.step(leg[0], if index > 0 { half } else { 0 });
        let to = heading.step(leg[1], if index + 2 < points.len() { half } else { 0 });
        Rect::spanning(heading.turned().step(from, -half), heading.turned().step(to, half))
    })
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
