//! Triangles for a set of rectangles, such that neighbours share their vertices: no T-junction, no crack.

use crate::geom::{Rect, X, Z};

pub(super) struct Tiling {
    /// Sorted by x, then z.
    pub points: Vec<[i32; 2]>,
    /// Wound to face up.
    pub indices: Vec<u32>,
}

/// `pieces` must not overlap. `seams` are further points on their edges, where another mesh has a vertex.
pub(super) fn tile(pieces: &[Rect], seams: impl IntoIterator<Item = [i32; 2]>) -> Tiling {
    let mut points = Vec::with_capacity(4 * pieces.len() + 12);
    points.extend(pieces.iter().flat_map(Rect::corners));
    points.extend(seams);
    points.sort_unstable();
    points.dedup();
    let mut by_z: Vec<_> = points.iter().zip(0..).map(|(&[x, z], index): (_, u32)| ([z, x], index)).collect();
    by_z.sort_unstable();
    let along_z = |x: i32, rect: &Rect| {
        let [first, last] = [rect.min[Z], rect.max[Z]].map(|z| points.partition_point(|&point| point < [x, z]) as u32);
        first..last
    };
    let along_x = |z: i32, rect: &Rect| {
        let first = by_z.partition_point(|&(point, _)| point < [z, rect.min[X]]);
        let end = [z, rect.max[X]];
        by_z[first..].iter().take_while(move |&&(point, _)| point < end).map(|&(_, index)| index)
    };
    let mut indices = Vec::with_capacity(3 * points.len());
    for rect in pieces {
        // Two chains run from the low corner to the high one, and no edge of one is in line with a point of
        // the other. So any way of zipping them together gives triangles with area.
        let (left, right) = (along_z(rect.min[X], rect), along_z(rect.max[X], rect));
        let (low, high) = (left.start, right.end);
        let mut a = along_x(rect.min[Z], rect).chain(right).skip(1).peekable();
        let mut b = left.chain(along_x(rect.max[Z], rect)).skip(1).peekable();
        let (Some(mut on_a), Some(mut on_b)) = (a.next(), b.next()) else { continue };
        indices.extend([low, on_b, on_a]);
        let progress = |index: &u32| points[*index as usize].map(i64::from).iter().sum::<i64>();
        loop {
            let b_goes = a.peek().is_none_or(|a| b.peek().is_some_and(|b| progress(b) < progress(a)));
            let next = if b_goes { b.next() } else { a.next() };
            indices.extend([on_a, on_b, next.unwrap_or(high)]);
            let Some(next) = next else { break };
            *(if b_goes { &mut on_b } else { &mut on_a }) = next;
        }
    }
    Tiling { points, indices }
}

/// What is left of `rect` outside `holes`, which may overlap. It splits round one hole at a time, as quicksort does.
pub(super) fn subtract(rect: Rect, holes: &[Rect]) -> Vec<Rect> {
    let inside =
        |rect: Rect, holes: &[Rect]| (rect, holes.iter().filter(|hole| hole.overlaps(&rect)).copied().collect());
    let (mut pieces, mut waiting): (_, Vec<(Rect, Vec<Rect>)>) = (Vec::new(), vec![inside(rect, holes)]);
    while let Some((rect, holes)) = waiting.pop() {
        let Some(hole) = holes.get(holes.len() / 2).map(|hole| hole.intersection(&rect)) else {
            pieces.push(rect);
            continue;
        };
        let axis = if rect.side(X) > rect.side(Z) { X } else { Z };
        let band = rect.with_span(axis, hole.min[axis], hole.max[axis]);
        let beside = |r: Rect, a: usize| [r.with_span(a, r.min[a], hole.min[a]), r.with_span(a, hole.max[a], r.max[a])];
        let parts = beside(rect, axis).into_iter().chain(beside(band, 1 - axis));
        waiting.extend(parts.filter(|part| part.cells() > 0).map(|part| inside(part, &holes)));
    }
    pieces
}
