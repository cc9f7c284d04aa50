//! The two axes of the ground, and the four ways along them.

use std::ops::{Add, Index, IndexMut, Sub};

use Axis::{X, Z};

/// It indexes a ground point: `point[X]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Z,
}

impl Axis {
    pub fn other(self) -> Self {
        if self == X { Z } else { X }
    }

    /// Its place in `[x, y, z]`.
    pub fn in_space(self) -> usize {
        if self == X { 0 } else { 2 }
    }
}

impl<T> Index<Axis> for [T; 2] {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        &self[axis as usize]
    }
}

impl<T> IndexMut<Axis> for [T; 2] {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self[axis as usize]
    }
}

/// The ground point that is `along` on `axis` and `across` on the other.
pub(crate) fn on_axis<T>(axis: Axis, along: T, across: T) -> [T; 2] {
    if axis == X { [along, across] } else { [across, along] }
}

/// One of the four ways along the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub axis: Axis,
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
        Self { axis: self.axis.other(), forward: self.forward == (self.axis == Z) }
    }

    pub fn right(self) -> Self {
        self.left().back()
    }

    /// Forward along the other axis.
    pub fn turned(self) -> Self {
        Self { axis: self.axis.other(), forward: true }
    }

    pub fn sign(self) -> f64 {
        if self.forward { 1.0 } else { -1.0 }
    }

    /// One unit long.
    pub fn vector(self) -> [f64; 2] {
        on_axis(self.axis, self.sign(), 0.0)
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
