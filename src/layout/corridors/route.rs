//! The shapes that a corridor can take between two rooms: straight, L and Z.
//!
//! ```text
//!  ┌──┐   ┌──┐     ┌──┐             ┌──┐
//!  │  ╞═══╡  │     │  ╞═══╗         │  ╞══╗  ┌──┐
//!  └──┘   └──┘     └──┘ ┌─╨─┐       └──┘  ╚══╡  │
//!                       └───┘                └──┘
//! ```
//!
//! A *lane* is the low edge of a corridor's width, in cells.

use super::{Draws, winding::DoorwayRouter};
use crate::{
    geom::{Axis, Cells, HalfCells, Heading, Polygon, Rect, Subcells, X, Z, on_axis},
    layout::Room,
    spec::Spec,
};

/// Five legs lead round a room to its far side.
pub(super) const MOST_POINTS: usize = 6;

/// A corridor's middle line from one room's edge to the other's, in half cells, as a width may be odd.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    points: [[i32; 2]; MOST_POINTS],
    count: usize,
    /// It may leave the part of the partition that holds its two rooms.
    pub(super) strays: bool,
}

impl Route {
    fn new(points: &[[i32; 2]]) -> Self {
        Self { points: std::array::from_fn(|i| points[i.min(points.len() - 1)]), count: points.len(), strays: false }
    }

    pub(super) fn straying(points: &[[i32; 2]]) -> Self {
        Self { strays: true, ..Self::new(points) }
    }

    /// From its second room to its first.
    pub fn reversed(mut self) -> Self {
        self.points[..self.count].reverse();
        self
    }

    pub fn points(&self) -> &[[i32; 2]] {
        &self.points[..self.count]
    }

    /// In half cells.
    pub fn length(&self) -> i32 {
        self.points().windows(2).map(|leg| (leg[1][X] - leg[0][X]).abs() + (leg[1][Z] - leg[0][Z]).abs()).sum()
    }

    pub fn is_straight(&self) -> bool {
        self.count == 2
    }

    /// The way that each leg runs.
    pub fn headings(&self) -> impl DoubleEndedIterator<Item = Heading> + ExactSizeIterator {
        self.points().windows(2).map(|leg| Heading::between(leg[0], leg[1]))
    }

    /// For its first room and its second: the line where it meets that room, and the way in.
    pub fn mouths(&self, width: i32) -> [(Rect<Cells>, Heading); 2] {
        [(0, 1), (self.count - 1, self.count - 2)].map(|(end, before)| {
            let inward = Heading::between(self.points[before], self.points[end]);
            let line = Rect::<HalfCells>::point(self.points[end]).inset(inward.turned().step([0; 2], -width));
            (in_cells(line), inward)
        })
    }

    /// One for each leg, and not overlapping: a leg takes the bend at its far end.
    pub fn rects(&self, width: i32) -> impl Iterator<Item = Rect<Cells>> {
        (0..self.count - 1).map(move |leg| self.leg(leg, width, -width))
    }

    /// One for each leg, with the bends at both of its ends.
    pub fn legs_with_bends(&self, width: i32) -> impl Iterator<Item = Rect<Cells>> {
        (0..self.count - 1).map(move |leg| self.leg(leg, width, width))
    }

    /// After a bend it starts `back` half cells before the bend's middle. A width in cells is its half in half cells.
    fn leg(&self, leg: usize, width: i32, back: i32) -> Rect<Cells> {
        let heading = Heading::between(self.points[leg], self.points[leg + 1]);
        let from = heading.step(self.points[leg], if leg > 0 { -back } else { 0 });
        let to = heading.step(self.points[leg + 1], if leg + 2 < self.count { width } else { 0 });
        in_cells(Rect::spanning(heading.turned().step(from, -width), heading.turned().step(to, width)))
    }

    /// Out along its right side, leg by leg, and back along its left.
    pub fn outline(&self, width: i32) -> Polygon<Subcells> {
        let corner = |index: usize, side: fn(Heading) -> Heading| {
            let legs = self.headings().take(index + 1).skip(index.saturating_sub(1));
            let corner = legs.fold(self.points[index], |point, heading| side(heading).step(point, width));
            corner.map(|half_cells| half_cells * (Subcells::PER_CELL / 2))
        };
        let out = (0..self.count).map(|index| corner(index, Heading::right));
        let back = (0..self.count).rev().map(|index| corner(index, Heading::left));
        Polygon::new(out.chain(back))
    }
}

/// Its sides must lie on whole cells.
fn in_cells(rect: Rect<HalfCells>) -> Rect<Cells> {
    rect.map(|half_cells| half_cells / 2)
}

/// The first and last lane on `axis` whose door is a cell from the room's corners.
fn lanes(room: Rect<Cells>, axis: Axis, width: i32) -> (i32, i32) {
    (room.min[axis] + 1, room.max[axis] - 1 - width)
}

/// `low` lies before `high` on `axis`.
pub(super) fn straight([low, high]: [Rect<Cells>; 2], axis: Axis, width: i32, draws: Draws) -> Option<Route> {
    let (a, b) = (lanes(low, axis.other(), width), lanes(high, axis.other(), width));
    let (first, last) = (a.0.max(b.0), a.1.min(b.1));

    let middle = 2 * draws.lane(first, last) + width;
    (first <= last)
        .then(|| Route::new(&[on_axis(axis, 2 * low.max[axis], middle), on_axis(axis, 2 * high.min[axis], middle)]))
}

/// Every route worth trying between two rooms, best first. The first of them lies before the second on `axis`.
pub(in crate::layout) fn between(spec: &Spec, rooms: [&Room; 2], axis: Axis, draws: Draws) -> Vec<Route> {
    let (rects, width) = (rooms.map(|room| room.rect), spec.corridor_width());
    if rooms.iter().all(|room| room.reserved.is_none()) {
        return straight(rects, axis, width, draws).map_or_else(|| bent(rects, axis, width), |route| vec![route]);
    }
    let router = DoorwayRouter::new(spec, rooms, axis);
    let straight: Vec<_> = router.straight(draws).collect();
    if straight.is_empty() { router.bent() } else { straight }
}

/// The first of those, if it is straight. That takes no search.
pub(super) fn straight_between(spec: &Spec, rooms: [&Room; 2], axis: Axis, draws: Draws) -> Option<Route> {
    match rooms.iter().all(|room| room.stamp().is_none()) {
        true => straight(rooms.map(|room| room.rect), axis, spec.corridor_width(), draws),
        false => DoorwayRouter::new(spec, rooms, axis).straight(draws).next(),
    }
}

/// Every bent route worth trying between rooms that no straight one joins, best first.
pub(super) fn bent(rooms: [Rect<Cells>; 2], axis: Axis, width: i32) -> Vec<Route> {
    let mut routes: Vec<_> = [axis, axis.other()].into_iter().filter_map(|out| elbow(rooms, out, width)).collect();
    routes.extend(jogs(rooms, axis, width));
    routes.sort_by_key(cost);
    routes
}

/// A bend counts as three cells more.
pub(super) fn cost(route: &Route) -> i32 {
    route.length() + 6 * (route.count as i32 - 2)
}

/// An L that leaves `from` along `axis`, and enters `to` along the other.
fn elbow([from, to]: [Rect<Cells>; 2], axis: Axis, width: i32) -> Option<Route> {
    let (out_lane, to_edge) = clear_lane(from, to, axis.other(), width)?;
    let (in_lane, from_edge) = clear_lane(to, from, axis, width)?;
    let (out, turn) = (2 * out_lane + width, 2 * in_lane + width);
    Some(Route::new(&[on_axis(axis, 2 * from_edge, out), on_axis(axis, turn, out), on_axis(axis, turn, 2 * to_edge)]))
}

/// The lane of `room` nearest to `other` that passes it with a cell to spare, and the edge that it passes.
fn clear_lane(room: Rect<Cells>, other: Rect<Cells>, axis: Axis, width: i32) -> Option<(i32, i32)> {
    let (first, last) = lanes(room, axis, width);
    let (before, after) = (last.min(other.min[axis] - 1 - width), first.max(other.max[axis] + 1));
    (before >= first).then_some((before, other.min[axis])).or((after <= last).then_some((after, other.max[axis])))
}

/// Zs between the facing walls, with the jog in the middle of the gap or at either end of it.
fn jogs([low, high]: [Rect<Cells>; 2], axis: Axis, width: i32) -> impl Iterator<Item = Route> {
    let (a, b) = (lanes(low, axis.other(), width), lanes(high, axis.other(), width));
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
