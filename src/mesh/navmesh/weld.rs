//! Lines that differ only by rounding, made one.
//!
//! Where the radius is half a cell or a whole one, one edge plus the radius is another less it. In steps they may be a
//! hair apart, and the tiling would put a sliver between them.

use crate::geom::{Rect, X, Z};

/// Steps: each of two edges and the radius is rounded.
pub(super) const HAIR: i32 = 3;

/// For each axis, the lines that move and where to, in order.
pub(super) struct Weld([Vec<[i32; 2]>; 2]);

impl Weld {
    pub fn of<'a>(rects: impl Iterator<Item = &'a Rect> + Clone) -> Self {
        Self([X, Z].map(|axis| {
            let mut lines: Vec<_> = rects.clone().flat_map(|rect| [rect.min[axis], rect.max[axis]]).collect();
            lines.sort_unstable();
            lines.dedup();
            let runs = lines.chunk_by(|a, b| b - a <= HAIR).filter(|run| run.len() > 1);
            runs.flat_map(|run| run.iter().map(|&line| [line, run[0].midpoint(run[run.len() - 1])])).collect()
        }))
    }

    pub fn apply(&self, rect: Rect) -> Rect {
        let moved = |axis: usize, line: i32| {
            self.0[axis].binary_search_by_key(&line, |pair| pair[0]).map_or(line, |index| self.0[axis][index][1])
        };
        Rect {
            min: [X, Z].map(|axis| moved(axis, rect.min[axis])),
            max: [X, Z].map(|axis| moved(axis, rect.max[axis])),
        }
    }
}
