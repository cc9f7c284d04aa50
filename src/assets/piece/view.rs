//! A piece as seen from the front: a grid of rays along -Z, and how far forward each meets it.
//!
//! Bounds say little of a wall with a plinth or a floor with pebbles. The depth that most rays agree on is its face.

use glam::DVec3;
use smallvec::SmallVec;

use super::Piece;
use crate::{
    assets::Baked,
    geom::{Bounds, Point},
};

/// Rays across and up.
pub(super) const RAYS: usize = 48;

pub(super) type Triangle = [Point; 3];

#[derive(Debug)]
pub(crate) struct View {
    /// Row by row from the bottom. A ray that meets nothing has none.
    depths: Vec<Option<f64>>,
    bounds: Bounds,
    /// The share of all rays that meet the front of a triangle first.
    pub(super) facing: f64,
}

/// Where a ray at `[x, y]` meets a triangle, and whether that is its front.
pub(super) fn hit([a, b, c]: &Triangle, [x, y]: [f64; 2]) -> Option<(f64, bool)> {
    let weight = |p: &Point, q: &Point| (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
    let (of_a, of_b, of_c) = (weight(b, c), weight(c, a), weight(a, b));
    let whole = of_a + of_b + of_c;
    let is_inside = |weight: f64| weight * whole.signum() >= -1e-9 * whole.abs();
    (whole != 0.0 && is_inside(of_a) && is_inside(of_b) && is_inside(of_c))
        .then(|| ((of_a * a[2] + of_b * b[2] + of_c * c[2]) / whole, whole > 0.0))
}

impl View {
    pub(super) fn new(triangles: &[Triangle]) -> Self {
        let bounds: Bounds = triangles.iter().flatten().copied().collect();
        let mut view = Self { depths: Vec::new(), bounds, facing: 0.0 };
        let mut hits: Vec<Option<(f64, bool)>> = vec![None; RAYS * RAYS];
        let [xs, ys]: [[f64; RAYS]; 2] = [0, 1].map(|axis| std::array::from_fn(|index| view.ray(axis, index)));
        for triangle in triangles {
            let own: Bounds = triangle.iter().copied().collect();
            let [columns, rows] = [0, 1].map(|axis| view.rays_between(axis, own.min[axis], own.max[axis]));
            for row in rows {
                for column in columns.clone() {
                    let (nearest, met) = (&mut hits[row * RAYS + column], hit(triangle, [xs[column], ys[row]]));
                    if met > *nearest {
                        *nearest = met;
                    }
                }
            }
        }
        view.facing = hits.iter().flatten().filter(|(_, is_front)| *is_front).count() as f64 / hits.len() as f64;
        view.depths = hits.into_iter().map(|hit| hit.map(|(depth, _)| depth)).collect();
        view
    }

    /// Where a column or a row of rays lies.
    pub(super) fn ray(&self, axis: usize, index: usize) -> f64 {
        self.bounds.min[axis] + self.bounds.size()[axis] * (index as f64 + 0.5) / RAYS as f64
    }

    /// Those whose squares of the grid reach between two values.
    fn rays_between(&self, axis: usize, from: f64, to: f64) -> std::ops::RangeInclusive<usize> {
        let index =
            |at: f64| (((at - self.bounds.min[axis]) / self.bounds.size()[axis] * RAYS as f64) as usize).min(RAYS - 1);
        index(from)..=index(to)
    }

    pub(super) fn depth(&self, column: usize, row: usize) -> Option<f64> {
        self.depths[row * RAYS + column]
    }

    /// The share of rays that meet it.
    pub(super) fn cover(&self) -> f64 {
        self.depths.iter().flatten().count() as f64 / self.depths.len() as f64
    }

    /// The height under which it is closed from end to end, if there are gaps in its top, as between battlements.
    pub(super) fn closed_under(&self) -> Option<f64> {
        let is_closed = |row: &usize| (1..RAYS - 1).all(|column| self.depth(column, *row).is_some());
        (RAYS * 2 / 3..RAYS).rev().find(is_closed).filter(|&row| row < RAYS - 1).map(|row| self.ray(1, row))
    }

    /// The share of its middle, from knee to head, that can be seen through.
    pub fn openness(&self) -> f64 {
        let rays = (RAYS / 4..RAYS * 2 / 3).flat_map(|row| (RAYS / 8..RAYS * 7 / 8).map(move |column| (column, row)));
        rays.clone().filter(|&(column, row)| self.depth(column, row).is_none()).count() as f64 / rays.count() as f64
    }

    pub(super) fn face(&self) -> f64 {
        median(self.depths.iter().flatten().copied()).unwrap_or(self.bounds.max[2])
    }

    /// The least and the most depth within a rectangle and `margin` squares of the grid round it. A hole counts as 0.
    pub fn depths_in(&self, [left, right]: [f64; 2], [low, high]: [f64; 2], margin: f64) -> [f64; 2] {
        let [across, up, _] = self.bounds.size().map(|side| margin * side / RAYS as f64);
        let columns = self.rays_between(0, left - across, right + across);
        let rays =
            self.rays_between(1, low - up, high + up).flat_map(|row| columns.clone().map(move |column| (column, row)));
        let depths = rays.map(|(column, row)| self.depth(column, row).unwrap_or(0.0));
        depths.fold([f64::MAX, f64::MIN], |[least, most], depth| [least.min(depth), most.max(depth)])
    }
}

impl Piece {
    /// The most depth within a rectangle, from the triangles themselves. None if it is all hole.
    pub fn exact_front(&self, across: [f64; 2], up: [f64; 2]) -> Option<f64> {
        let limits = [(0, across[0], 1.0), (0, across[1], -1.0), (1, up[0], 1.0), (1, up[1], -1.0)];
        let clip = |polygon: SmallVec<[DVec3; 8]>, (axis, limit, sign): (usize, f64, f64)| {
            let mut kept = SmallVec::new();
            for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                let [over_a, over_b] = [a, b].map(|point| sign * (point[axis] - limit));
                kept.extend((over_a >= 0.0).then_some(a));
                kept.extend((over_a * over_b < 0.0).then(|| a + (b - a) * (over_a / (over_a - over_b))));
            }
            kept
        };
        let within = |corners: [[f32; 3]; 3]| {
            let corners = corners.map(|corner| self.frame.transform_point3(corner.map(f64::from).into()));
            limits.into_iter().fold(SmallVec::from_slice(&corners), clip)
        };
        self.mesh.triangles().flat_map(within).map(|point| point.z).reduce(f64::max)
    }
}

impl Baked {
    /// The height of the lowest face that is over a point of the ground, and higher than `from`.
    pub fn lowest_over(&self, ground: [f64; 2], from: f64) -> Option<f64> {
        let from_below = |corners: [[f32; 3]; 3]| corners.map(|[x, y, z]| [x, z, y].map(f64::from));
        let heights = self.triangles().filter_map(|corners| hit(&from_below(corners), ground));
        heights.map(|(y, _)| y).filter(|&y| y > from).reduce(f64::min)
    }
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
}
