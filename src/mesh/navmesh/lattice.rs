//! Obstacles grown a little, so that an engine can tell the navmesh's vertices apart.
//!
//! An engine may join polygons by rounding their vertices down to a lattice. Two edges that lie closer than that, as the
//! sides of two barrels may, then become one, and it reports the mesh as broken. So each cell of the lattice gets one
//! line along each axis, and every side of an obstacle moves out to such a line.

use super::inset::HAIR;
use crate::geom::{Axis, Rect, Segment, Steps, X, Z};

/// Metres: the coarsest lattice that an engine has by default.
pub(super) const CELL: f64 = 0.25;
/// Metres: still too coarse to be confused, and an agent of the default radius keeps a way through 1 m.
pub(super) const NARROW: f64 = 0.05;
/// Metres: enough to leave no sliver, and too little to close a way.
pub(super) const FINE: f64 = 0.000_5;

/// For each axis, in order, the lines that the mesh has already.
pub(super) struct Lines([Vec<i32>; 2]);

impl Lines {
    pub fn through(corners: impl Iterator<Item = [i32; 2]> + Clone) -> Self {
        Self([X, Z].map(|axis| {
            let mut lines: Vec<_> = corners.clone().map(|corner| corner[axis]).collect();
            lines.sort_unstable();
            lines
        }))
    }

    /// For an outline that slants. Its corners lie anywhere, and one a hair from a door's line mustn't be taken for it.
    pub fn and_straight_walls(mut self, rings: &[Vec<[i32; 2]>], cell: i32) -> Self {
        for (axis, lines) in [X, Z].into_iter().zip(&mut self.0) {
            let walls = rings.iter().flat_map(|ring| Segment::<Steps>::round(ring));
            let is_free = |at: &i32| {
                lines.get(lines.partition_point(|&line| line <= at - cell)).is_none_or(|&line| line >= at + cell)
            };
            let free: Vec<_> = walls
                .filter(|wall| wall.from[axis] == wall.to[axis])
                .map(|wall| wall.from[axis])
                .filter(is_free)
                .collect();
            lines.extend(free);
            lines.sort_unstable();
        }
        self
    }

    /// `cell` is in steps.
    pub fn snapped(&self, obstacles: &[Rect<Steps>], cell: i32) -> Vec<Rect<Steps>> {
        let outward = |axis: Axis, at: i32, way: i32| {
            let own = self.line(axis, at.div_euclid(cell), cell);
            if (own - at) * way >= 0 { own } else { self.line(axis, at.div_euclid(cell) + way, cell) }
        };
        let grown = |rect: &Rect<Steps>| Rect {
            min: [X, Z].map(|axis| outward(axis, rect.min[axis], -1)),
            max: [X, Z].map(|axis| outward(axis, rect.max[axis], 1)),
        };
        obstacles.iter().map(grown).filter(|rect: &Rect<Steps>| rect.side(X).min(rect.side(Z)) > 0).collect()
    }

    /// That of the cell with this index: one that is there already, or else its middle.
    fn line(&self, axis: Axis, index: i32, cell: i32) -> i32 {
        let (lines, middle) = (&self.0[axis], index * cell + cell / 2);
        let first_in =
            |from: i32, to: i32| lines.get(lines.partition_point(|&line| line < from)).filter(|&&line| line <= to);
        first_in(index * cell, (index + 1) * cell - 1)
            .or(first_in(middle - HAIR, middle + HAIR))
            .map_or(middle, |&line| line)
    }
}
