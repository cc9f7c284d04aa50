//! Obstacles grown a little, so that Godot can tell the navmesh's vertices apart.
//!
//! Godot joins polygons by rounding their vertices down to a lattice. Two edges that lie closer than that, as the
//! sides of two barrels may, become one, and it reports the mesh as broken.

use crate::geom::{Rect, X, Z};

/// Metres: the cell size of Godot's default navigation map.
pub(super) const CELL: f64 = 0.25;
/// Metres: still too coarse for Godot to confuse, and an agent of the default radius keeps a way through 1 m.
pub(super) const NARROW: f64 = 0.05;
/// Metres: enough to leave no sliver, and too little to close a way.
pub(super) const FINE: f64 = 0.000_5;

/// Moves each side out to the one line that its cell has: a side of `fixed` if there is one, else its middle.
/// `cell` is in the rectangles' unit.
pub(super) fn snapped(obstacles: &[Rect], fixed: &[Rect], cell: i32) -> Vec<Rect> {
    let lines = [X, Z].map(|axis| {
        let mut lines: Vec<_> = fixed.iter().flat_map(|rect| [rect.min[axis], rect.max[axis]]).collect();
        lines.sort_unstable();
        lines
    });
    let outward = |axis: usize, at: i32, way: i32| {
        let line = |index: i32| {
            let next = lines[axis].get(lines[axis].partition_point(|&line| line < index * cell));
            next.copied().filter(|line| line.div_euclid(cell) == index).unwrap_or(index * cell + cell / 2)
        };
        let own = line(at.div_euclid(cell));
        if (own - at) * way >= 0 { own } else { line(at.div_euclid(cell) + way) }
    };
    let grown = |rect: &Rect| Rect {
        min: [X, Z].map(|axis| outward(axis, rect.min[axis], -1)),
        max: [X, Z].map(|axis| outward(axis, rect.max[axis], 1)),
    };
    obstacles.iter().map(grown).filter(|rect| rect.side(X).min(rect.side(Z)) > 0).collect()
}
