//! Solids made of flat, convex faces, wound counter-clockwise from outside.

use std::{iter::Sum, ops::Add};

use crate::paint::Paint;

pub type Point = [f64; 3];

pub const X: usize = 0;
pub const Y: usize = 1;
pub const Z: usize = 2;

#[derive(Clone)]
pub struct Face {
    pub paint: Paint,
    pub corners: Vec<Point>,
}

impl Face {
    pub fn normal(&self) -> Point {
        let normal = [X, Y, Z].map(|axis| {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            edges(&self.corners).map(|(a, b)| a[u] * b[v] - a[v] * b[u]).sum::<f64>()
        });
        let length = normal.iter().map(|part| part * part).sum::<f64>().sqrt();
        normal.map(|part| part / length)
    }
}

#[derive(Clone, Default)]
pub struct Shape(pub Vec<Face>);

impl Shape {
    fn map(mut self, change: impl Fn(Point) -> Point) -> Self {
        for corner in self.0.iter_mut().flat_map(|face| &mut face.corners) {
            *corner = change(*corner);
        }
        self
    }

    pub fn moved(self, by: Point) -> Self {
        self.map(|point| [X, Y, Z].map(|axis| point[axis] + by[axis]))
    }

    pub fn turned(self, axis: usize, degrees: f64) -> Self {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let [cos, sin] = polar(1.0, degrees);
        self.map(|mut point| {
            (point[u], point[v]) = (point[u] * cos - point[v] * sin, point[u] * sin + point[v] * cos);
            point
        })
    }

    /// By positive factors.
    pub fn scaled(self, by: Point) -> Self {
        self.map(|point| [X, Y, Z].map(|axis| point[axis] * by[axis]))
    }

    /// With its mirror image across x = 0.
    pub fn paired(self) -> Self {
        let mut mirrored = self.clone().map(|[x, y, z]| [-x, y, z]);
        mirrored.0.iter_mut().for_each(|face| face.corners.reverse());
        self + mirrored
    }

    /// Copies, each moved by one of `places`.
    pub fn at(self, places: impl IntoIterator<Item = Point>) -> Self {
        places.into_iter().map(|place| self.clone().moved(place)).sum()
    }

    /// With its origin moved to `from`, and its +Y turned towards `to`.
    pub fn aimed(self, from: Point, to: Point) -> Self {
        let [x, y, z] = [X, Y, Z].map(|axis| to[axis] - from[axis]);
        let (tilt, bearing) = (libm::atan2(libm::hypot(x, z), y), libm::atan2(x, z));
        self.turned(X, tilt.to_degrees()).turned(Y, bearing.to_degrees()).moved(from)
    }

    /// Copies spread evenly round the Y axis.
    pub fn around(self, count: usize) -> Self {
        (0..count).map(|index| self.clone().turned(Y, 360.0 * index as f64 / count as f64)).sum()
    }
}

impl Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), Add::add)
    }
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub fn polar(radius: f64, degrees: f64) -> [f64; 2] {
    [radius * libm::cos(degrees.to_radians()), radius * libm::sin(degrees.to_radians())]
}

/// A convex outline in x and y, counter-clockwise, drawn out along z. `side` paints the face on each of its edges.
pub fn boarded(ends: Paint, side: impl Fn(usize) -> Paint, outline: &[[f64; 2]], [back, front]: [f64; 2]) -> Shape {
    let at = |[x, y]: [f64; 2], z| [x, y, z];
    let sides = edges(outline).enumerate().map(|(index, (a, b))| Face {
        paint: side(index),
        corners: vec![at(a, back), at(b, back), at(b, front), at(a, front)],
    });
    let caps = [
        Face { paint: ends, corners: outline.iter().map(|&point| at(point, front)).collect() },
        Face { paint: ends, corners: outline.iter().rev().map(|&point| at(point, back)).collect() },
    ];
    Shape(sides.chain(caps).collect())
}

pub fn prism(paint: Paint, outline: &[[f64; 2]], z: [f64; 2]) -> Shape {
    boarded(paint, |_| paint, outline, z)
}

pub fn block(paint: Paint, [left, right]: [f64; 2], [low, high]: [f64; 2], z: [f64; 2]) -> Shape {
    prism(paint, &[[left, low], [right, low], [right, high], [left, high]], z)
}

/// A profile of `[radius, y]`, listed upwards on the outside, spun round the Y axis. `paint` is given the side.
pub fn staved(paint: impl Fn(usize) -> Paint, sides: usize, profile: &[[f64; 2]]) -> Shape {
    let at = |[radius, y]: [f64; 2], side: usize| {
        let [z, x] = polar(radius, 360.0 * (side as f64 + 0.5) / sides as f64);
        [x, y, z]
    };
    let mut faces = Vec::new();
    for (low, high) in profile.iter().copied().zip(profile[1..].iter().copied()) {
        // A flat end is one face, not a fan.
        match (low, high) {
            ([0.0, y], rim) if rim[1] == y => {
                faces.push(Face { paint: paint(0), corners: (0..sides).rev().map(|side| at(rim, side)).collect() });
            }
            (rim, [0.0, y]) if rim[1] == y => {
                faces.push(Face { paint: paint(0), corners: (0..sides).map(|side| at(rim, side)).collect() });
            }
            _ => faces.extend((0..sides).map(|side| {
                let mut corners = vec![at(low, side), at(low, side + 1), at(high, side + 1), at(high, side)];
                corners.dedup();
                Face { paint: paint(side), corners }
            })),
        }
    }
    Shape(faces)
}

pub fn lathe(paint: Paint, sides: usize, profile: &[[f64; 2]]) -> Shape {
    staved(|_| paint, sides, profile)
}

/// A ring of square wire, facing +Z.
pub fn ring(paint: Paint, sides: usize, radius: f64, wire: f64) -> Shape {
    let profile = [[radius, -wire], [radius + wire, 0.0], [radius, wire], [radius - wire, 0.0], [radius, -wire]];
    lathe(paint, sides, &profile).turned(X, 90.0)
}

/// A nail's head, facing +Z.
pub fn stud(paint: Paint, radius: f64) -> Shape {
    lathe(paint, 4, &[[radius, 0.0], [0.0, 0.7 * radius]]).turned(X, 90.0)
}
