//! Points, boxes and triangles in metres. Doubles hold the file's floats exactly.

pub type Point = [f64; 3];
pub const X: usize = 0;
pub const Y: usize = 1;
pub const Z: usize = 2;

pub fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub fn scale(a: Point, k: f64) -> Point {
    [a[0] * k, a[1] * k, a[2] * k]
}

/// `from + k × along`.
pub fn step(from: Point, along: Point, k: f64) -> Point {
    sub(from, scale(along, -k))
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Turned about Y: a quarter turn takes +Z to +X.
pub fn turned([x, y, z]: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos + z * sin, y, z * cos - x * sin]
}

pub fn unit(a: Point) -> Point {
    scale(a, 1.0 / dot(a, a).sqrt())
}

pub fn distance(a: Point, b: Point) -> f64 {
    let between = sub(a, b);
    dot(between, between).sqrt()
}

pub fn nearest_on(point: Point, [a, b]: [Point; 2]) -> Point {
    let along = sub(b, a);
    if a == b { a } else { step(a, along, (dot(sub(point, a), along) / dot(along, along)).clamp(0.0, 1.0)) }
}

pub fn distance_to_segment(point: Point, line: [Point; 2]) -> f64 {
    distance(point, nearest_on(point, line))
}

/// To the left of a level line, seen from above: where the floor is, beside an edge of one of its triangles.
pub fn inward([a, b]: [Point; 2]) -> Point {
    let length = (b[X] - a[X]).hypot(b[Z] - a[Z]);
    [(b[Z] - a[Z]) / length, 0.0, (a[X] - b[X]) / length]
}

/// One of the six directions along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facing {
    pub axis: usize,
    pub sign: f64,
}

impl Facing {
    pub const UP: Self = Self { axis: Y, sign: 1.0 };
    pub const DOWN: Self = Self { axis: Y, sign: -1.0 };
    pub const SIDEWAYS: [Self; 4] = [
        Self { axis: X, sign: -1.0 },
        Self { axis: X, sign: 1.0 },
        Self { axis: Z, sign: -1.0 },
        Self { axis: Z, sign: 1.0 },
    ];

    /// The axis nearest to a direction.
    pub fn nearest(direction: Point) -> Self {
        let [x, y, z] = [direction[X].abs(), direction[Y].abs(), direction[Z].abs()];
        let axis = if y >= x && y >= z {
            Y
        } else if x >= z {
            X
        } else {
            Z
        };
        Self { axis, sign: direction[axis].signum() }
    }

    pub fn reversed(self) -> Self {
        Self { sign: -self.sign, ..self }
    }

    /// The two axes of the plane that faces this way.
    pub fn plane(self) -> [usize; 2] {
        [(self.axis + 1) % 3, (self.axis + 2) % 3]
    }

    pub fn vector(self) -> Point {
        let mut vector = [0.0; 3];
        vector[self.axis] = self.sign;
        vector
    }
}

/// A box along the axes. It may be flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub min: Point,
    pub max: Point,
}

impl Block {
    pub fn around(points: &[Point]) -> Self {
        let mut block = Self { min: points[0], max: points[0] };
        for &point in points {
            block = block.joined(&Self { min: point, max: point });
        }
        block
    }

    pub fn joined(&self, other: &Self) -> Self {
        let (a, b, c, d) = (self.min, other.min, self.max, other.max);
        Self {
            min: [a[0].min(b[0]), a[1].min(b[1]), a[2].min(b[2])],
            max: [c[0].max(d[0]), c[1].max(d[1]), c[2].max(d[2])],
        }
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { min: sub(self.min, [by; 3]), max: sub(self.max, [-by; 3]) }
    }

    /// Grown by a multiple of a different length on each axis.
    pub fn padded(&self, lengths: Point, times: f64) -> Self {
        Self { min: step(self.min, lengths, -times), max: step(self.max, lengths, times) }
    }

    /// A flat block drawn in from its edges and thickened across its plane.
    pub fn inset(&self, facing: Facing, mut lengths: Point) -> Self {
        lengths[facing.axis] *= -1.0;
        self.padded(lengths, -1.0)
    }

    /// Grown along two of the axes only.
    pub fn widened(mut self, axes: [usize; 2], by: f64) -> Self {
        for axis in axes {
            self.min[axis] -= by;
            self.max[axis] += by;
        }
        self
    }

    /// With its extent along one axis replaced.
    pub fn spanning(mut self, axis: usize, a: f64, b: f64) -> Self {
        (self.min[axis], self.max[axis]) = (a.min(b), a.max(b));
        self
    }

    /// The flat block on the side that faces this way.
    pub fn side(&self, facing: Facing) -> Self {
        let at = if facing.sign > 0.0 { self.max } else { self.min }[facing.axis];
        self.spanning(facing.axis, at, at)
    }

    /// The space that a flat block passes through as it moves.
    pub fn swept(&self, facing: Facing, length: f64) -> Self {
        let at = self.min[facing.axis];
        self.spanning(facing.axis, at, at + facing.sign * length)
    }

    pub fn touches(&self, other: &Self) -> bool {
        // With no branch, which would seldom be predicted.
        (0..3).fold(true, |all, axis| all & (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]))
    }

    /// Whether a ray comes through it within `most` times its direction.
    pub fn is_passed(&self, from: Point, direction: Point, most: f64) -> bool {
        let (mut enters, mut leaves) = (0.0, most);
        for axis in 0..3 {
            let (a, b) =
                ((self.min[axis] - from[axis]) / direction[axis], (self.max[axis] - from[axis]) / direction[axis]);
            (enters, leaves) = (a.min(b).max(enters), a.max(b).min(leaves));
        }
        enters <= leaves * (1.0 + 1e-9)
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.joined(other) == *self
    }

    pub fn centre(&self) -> Point {
        step(self.min, sub(self.max, self.min), 0.5)
    }

    pub fn length(&self, axis: usize) -> f64 {
        self.max[axis] - self.min[axis]
    }

    pub fn area(&self, [u, v]: [usize; 2]) -> f64 {
        self.length(u) * self.length(v)
    }

    /// What is left, in a plane, when `hole` is cut out.
    pub fn without(mut self, hole: &Self, plane: [usize; 2]) -> Vec<Self> {
        if plane.iter().any(|&a| hole.max[a] <= self.min[a] || self.max[a] <= hole.min[a]) {
            return vec![self];
        }
        let mut parts = Vec::new();
        for axis in plane {
            if self.min[axis] < hole.min[axis] {
                parts.push(self.spanning(axis, self.min[axis], hole.min[axis]));
                self.min[axis] = hole.min[axis];
            }
            if hole.max[axis] < self.max[axis] {
                parts.push(self.spanning(axis, hole.max[axis], self.max[axis]));
                self.max[axis] = hole.max[axis];
            }
        }
        parts
    }
}

/// The normal by the winding, twice as long as the triangle's area.
pub fn winding([a, b, c]: &[Point; 3]) -> Point {
    cross(sub(*b, *a), sub(*c, *a))
}

pub fn edges(&[a, b, c]: &[Point; 3]) -> [[Point; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The area of a triangle inside a block, both flattened onto a plane.
pub fn area_within(triangle: &[Point; 3], block: &Block, [u, v]: [usize; 2]) -> f64 {
    // Measured from the block's corner, so that rounding stays small beside the block.
    let mut polygon = [[0.0; 3]; 12];
    let mut count = 3;
    for corner in 0..3 {
        polygon[corner] = sub(triangle[corner], block.min);
    }
    for (axis, sign, limit) in [(u, -1.0, 0.0), (v, -1.0, 0.0), (u, 1.0, block.length(u)), (v, 1.0, block.length(v))] {
        let (before, corners) = (polygon, std::mem::take(&mut count));
        for corner in 0..corners {
            let (a, b) = (before[corner], before[(corner + 1) % corners]);
            let (past_a, past_b) = (sign * a[axis] - limit, sign * b[axis] - limit);
            if past_a <= 0.0 {
                polygon[count] = a;
                count += 1;
            }
            if past_a * past_b < 0.0 {
                polygon[count] = step(a, sub(b, a), past_a / (past_a - past_b));
                count += 1;
            }
        }
    }
    let mut twice = 0.0;
    for corner in 0..count {
        let (a, b) = (polygon[corner], polygon[(corner + 1) % count]);
        twice += a[u] * b[v] - a[v] * b[u];
    }
    twice.abs() / 2.0
}

/// How far along a ray it meets a triangle, from either side. Edges count as hits.
pub fn hit(from: Point, direction: Point, triangle: &[Point; 3]) -> Option<f64> {
    let normal = winding(triangle);
    let along = dot(sub(triangle[0], from), normal) / dot(direction, normal);
    let point = step(from, direction, along);
    let inside = |[a, b]: [Point; 2]| dot(winding(&[a, b, point]), normal) >= -1e-12 * dot(normal, normal);
    (along > 0.0 && along.is_finite() && edges(triangle).into_iter().all(inside)).then_some(along)
}

/// The least of a triangle's three heights.
pub fn thinness(corners: &[Point; 3]) -> f64 {
    let longest = edges(corners).iter().map(|&[a, b]| distance(a, b)).fold(0.0, f64::max);
    distance(winding(corners), [0.0; 3]) / longest
}

pub fn distance_to_triangle(point: Point, corners: &[Point; 3]) -> f64 {
    let normal = winding(corners);
    if edges(corners).iter().all(|&[a, b]| dot(winding(&[a, b, point]), normal) > 0.0) {
        return dot(sub(point, corners[0]), unit(normal)).abs();
    }
    edges(corners).iter().map(|&edge| distance_to_segment(point, edge)).fold(f64::MAX, f64::min)
}

pub fn centroid(points: &[Point]) -> Point {
    points.iter().fold([0.0; 3], |sum, &point| step(sum, point, 1.0 / points.len() as f64))
}

/// The part of a convex polygon, or of a line, where `past` is 0 or less.
pub fn clipped(polygon: &[Point], past: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut part = Vec::new();
    let Some(&last) = polygon.last() else { return part };
    let (mut a, mut past_a) = (last, past(last));
    for &b in polygon {
        let past_b = past(b);
        if past_a <= 0.0 {
            part.push(a);
        }
        if past_a * past_b < 0.0 {
            part.push(step(a, sub(b, a), past_a / (past_a - past_b)));
        }
        (a, past_a) = (b, past_b);
    }
    part
}

/// The part of a polygon that is over or under a convex `ground`, which faces up, and `margin` inside its edge.
pub fn over(polygon: &[Point], ground: &[Point], margin: f64) -> Vec<Point> {
    (0..ground.len()).fold(polygon.to_vec(), |part, index| {
        let edge = [ground[index], ground[(index + 1) % ground.len()]];
        if part.is_empty() {
            return part;
        }
        let way = inward(edge);
        clipped(&part, |point| margin - dot(sub(point, edge[0]), way))
    })
}
