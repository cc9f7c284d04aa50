//! The shapes that a corridor can take between two rooms: straight, L and Z.
//!
//! A *lane* is the low edge of a corridor's width, in cells.

use crate::geom::{Heading, Rect, X, Z, on_axis, strip};

/// A corridor's middle line from one room's edge to the other's, in half cells, as a width may be odd.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    points: [[i32; 2]; 4],
    count: usize,
}

impl Route {
    fn new(points: &[[i32; 2]]) -> Self {
        Self { points: std::array::from_fn(|i| points[i.min(points.len() - 1)]), count: points.len() }
    }

    pub fn points(&self) -> &[[i32; 2]] {
        &self.points[..self.count]
    }

    /// In half cells.
    pub fn length(&self) -> i32 {
        self.points().windows(2).map(|leg| (leg[1][X] - leg[0][X]).abs() + (leg[1][Z] - leg[0][Z]).abs()).sum()
    }

    /// Where it meets its first (0) or second (1) room, and the way into that room.
    pub fn end(&self, end: usize) -> ([i32; 2], Heading) {
        let (at, inner) = if end == 0 { (0, 1) } else { (self.count - 1, self.count - 2) };
        (self.points[at], Heading::between(self.points[inner], self.points[at]))
    }

    /// In whole cells, and not overlapping.
    pub fn rects(&self, width: i32) -> impl Iterator<Item = Rect> {
        strip(self.points(), width).map(|rect| rect.map(|half_cells| half_cells / 2))
    }
}

/// The first and last lane on `axis` whose door is a cell from the room's corners.
fn lanes(room: Rect, axis: usize, width: i32) -> (i32, i32) {
    (room.min[axis] + 1, room.max[axis] - 1 - width)
}

/// `low` lies before `high` on `axis`. Each `luck` is below 2^16.
pub(super) fn straight([low, high]: [Rect; 2], axis: usize, width: i32, luck: [i32; 2]) -> Option<Route> {
    let (a, b) = (lanes(low, 1 - axis, width), lanes(high, 1 - axis, width));
    let (first, last) = (a.0.max(b.0), a.1.min(b.1));
    // The mean of two draws favours the middle of the wall.
    let middle = 2 * (first + (((last - first + 1) * ((luck[0] + luck[1]) / 2)) >> 16)) + width;
    (first <= last)
        .then(|| Route::new(&[on_axis(axis, 2 * low.max[axis], middle), on_axis(axis, 2 * high.min[axis], middle)]))
}

/// Every bent route worth trying between rooms that no straight one joins, best first.
pub(super) fn bent(rooms: [Rect; 2], axis: usize, width: i32) -> Vec<Route> {
    let mut routes: Vec<_> = [axis, 1 - axis].into_iter().filter_map(|out| elbow(rooms, out, width)).collect();
    routes.extend(jogs(rooms, axis, width));
    routes.sort_by_key(cost);
    routes
}

/// A bend counts as three cells more.
pub(super) fn cost(route: &Route) -> i32 {
    route.length() + 6 * (route.count as i32 - 2)
}

/// An L that leaves `from` along `axis`, and enters `to` along the other.
fn elbow([from, to]: [Rect; 2], axis: usize, width: i32) -> Option<Route> {
    let (out_lane, to_edge) = clear_lane(from, to, 1 - axis, width)?;
    let (in_lane, from_edge) = clear_lane(to, from, axis, width)?;
    let (out, turn) = (2 * out_lane + width, 2 * in_lane + width);
    Some(Route::new(&[on_axis(axis, 2 * from_edge, out), on_axis(axis, turn, out), on_axis(axis, turn, 2 * to_edge)]))
}

/// The lane of `room` nearest to `other` that passes it with a cell to spare, and the edge that it passes.
fn clear_lane(room: Rect, other: Rect, axis: usize, width: i32) -> Option<(i32, i32)> {
    let (first, last) = lanes(room, axis, width);
    let (before, after) = (last.min(other.min[axis] - 1 - width), first.max(other.max[axis] + 1));
    (before >= first).then_some((before, other.min[axis])).or((after <= last).then_some((after, other.max[axis])))
}

/// Zs between the facing walls, with the jog in the middle of the gap or at either end of it.
fn jogs([low, high]: [Rect; 2], axis: usize, width: i32) -> impl Iterator<Item = Route> {
    let (a, b) = (lanes(low, 1 - axis, width), lanes(high, 1 - axis, width));
    // A jog shorter than the corridor is wide reads as a fault in the wall.
    let apart = |before: (i32, i32), after: (i32, i32)| {
        let near = before.1.min(after.0 - width).max(before.0);
        (near, after.0.max(near + width).min(after.1))
    };
    let (from, to) = if a.1 < b.0 { apart(a, b) } else { (apart(b, a).1, apart(b, a).0) };
    let (from, to) = (2 * from + width, 2 * to + width);
    let (first, last) = (low.max[axis] + 1, high.min[axis] - 1 - width);
    [(first + last) / 2, first, last].into_iter().filter(move |_| first <= last).map(move |lane| {
        let jog = 2 * lane + width;
        let points = [(2 * low.max[axis], from), (jog, from), (jog, to), (2 * high.min[axis], to)];
        Route::new(&points.map(|(along, across)| on_axis(axis, along, across)))
    })
}
