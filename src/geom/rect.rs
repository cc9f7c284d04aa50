//! Rectangles on the ground, square to the axes.

use super::{Axis, Cells, Heading, Metres, Subcells, Unit, X, Z};

/// In cells, `max` is just past the last one. A rectangle with no thickness is a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect<U: Unit> {
    pub min: [U::Number; 2],
    pub max: [U::Number; 2],
}

/// A rectangle in metres.
pub(crate) type Area = Rect<Metres>;

impl<U: Unit> Rect<U> {
    pub fn side(&self, axis: Axis) -> U::Number {
        self.max[axis] - self.min[axis]
    }

    pub fn with_span(mut self, axis: Axis, min: U::Number, max: U::Number) -> Self {
        (self.min[axis], self.max[axis]) = (min, max);
        self
    }

    pub fn map<V: Unit>(&self, convert: impl Fn(U::Number) -> V::Number) -> Rect<V> {
        Rect { min: self.min.map(&convert), max: self.max.map(&convert) }
    }

    /// Anticlockwise, seen from above.
    pub fn corners(&self) -> [[U::Number; 2]; 4] {
        [self.min, [self.min[X], self.max[Z]], self.max, [self.max[X], self.min[Z]]]
    }

    /// The coordinate of the side that faces `outward`.
    pub fn edge(&self, outward: Heading) -> U::Number {
        if outward.forward { self.max[outward.axis] } else { self.min[outward.axis] }
    }

    /// That side, as a rectangle with no thickness.
    pub fn side_facing(&self, outward: Heading) -> Self {
        self.with_span(outward.axis, self.edge(outward), self.edge(outward))
    }

    /// Its edge counts.
    pub fn contains(&self, point: [U::Number; 2]) -> bool {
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

    pub fn moved(&self, by: [U::Number; 2]) -> Self {
        Self { min: [X, Z].map(|a| self.min[a] + by[a]), max: [X, Z].map(|a| self.max[a] + by[a]) }
    }

    pub fn point(point: [U::Number; 2]) -> Self {
        Self { min: point, max: point }
    }

    /// They overlap, or share an edge or a corner.
    pub fn touches(&self, other: &Self) -> bool {
        [X, Z].iter().all(|&a| self.min[a] <= other.max[a] && other.min[a] <= self.max[a])
    }

    /// Touching isn't overlapping.
    pub fn overlaps(&self, other: &Self) -> bool {
        [X, Z].iter().all(|&a| self.min[a] < other.max[a] && other.min[a] < self.max[a])
    }

    /// From two opposite corners.
    pub fn spanning(a: [U::Number; 2], b: [U::Number; 2]) -> Self {
        let ends = [X, Z].map(|axis| if a[axis] <= b[axis] { [a[axis], b[axis]] } else { [b[axis], a[axis]] });
        Self { min: ends.map(|ends| ends[0]), max: ends.map(|ends| ends[1]) }
    }

    pub fn inset(self, by: [U::Number; 2]) -> Self {
        Self { min: [X, Z].map(|a| self.min[a] + by[a]), max: [X, Z].map(|a| self.max[a] - by[a]) }
    }
}

impl Rect<Cells> {
    pub fn cells(&self) -> i64 {
        i64::from(self.side(X)) * i64::from(self.side(Z))
    }

    /// In metres.
    pub fn scaled(&self, cell_size: f64) -> Area {
        self.map(|cells| f64::from(cells) * cell_size)
    }

    pub fn in_subcells(&self) -> Rect<Subcells> {
        self.map(|cells| cells * Subcells::PER_CELL)
    }
}

impl Rect<Subcells> {
    /// In metres.
    pub fn scaled(&self, cell_size: f64) -> Area {
        self.map(|subcells| Subcells::metres(subcells, cell_size))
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
