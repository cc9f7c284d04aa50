//! Routes to a room whose doors can't be just anywhere, or that can't be stretched to meet its neighbour.
//!
//! A route is a list of lanes, each across the one before. The first and the last are those of its doors. Any between
//! runs along a side of one of the two rooms, a cell from it, or down the middle of the gap between them.
//!
//! ```text
//!   ╔═══════════╗
//!   ║ ┌─────┐ ┌─╨─┐
//!   ╚═╡     │ │   │
//!     └─────┘ └───┘
//! ```

use super::{
    Draws,
    route::{self, MOST_POINTS, Route},
};
use crate::{
    geom::{Axis, Cells, Heading, Rect, X, Z, on_axis},
    layout::Room,
    spec::{Spec, WallSpan},
};

/// Of a room's doorways, those nearest to the other room are tried.
const MOST_DOORWAYS: usize = 6;
/// Routes that are kept between two doorways.
const MOST_ALIKE: usize = 3;

/// One of the two rooms.
struct End {
    rect: Rect<Cells>,
    doorways: Vec<WallSpan>,
    /// Its doorways were drawn, so a door looks best in the middle of one.
    has_sockets: bool,
}

/// The rooms on the low and the high side of a cut across `axis`.
pub(super) struct DoorwayRouter {
    ends: [End; 2],
    axis: Axis,
    width: i32,
}

impl DoorwayRouter {
    pub fn new(spec: &Spec, rooms: [&Room; 2], axis: Axis) -> Self {
        let end = |own: &Room, other: &Room| {
            let away = |doorway: &WallSpan| {
                let shared = doorway.cells(-1).intersection(&other.rect);
                -shared.side(X).min(0) - shared.side(Z).min(0)
            };
            let mut doorways = own.doorways(spec);
            doorways.sort_by_key(away);
            doorways.truncate(MOST_DOORWAYS);
            let has_sockets = own.stamp().is_some_and(|stamp| !spec.templates[stamp.template].sockets.is_empty());
            End { rect: own.rect, doorways, has_sockets }
        };
        Self { ends: [end(rooms[0], rooms[1]), end(rooms[1], rooms[0])], axis, width: spec.corridor_width() }
    }

    /// The first and the last lane of a doorway.
    fn lanes(&self, doorway: &WallSpan) -> [i32; 2] {
        let along = doorway.outward.axis.other();
        [doorway.line.min[along], doorway.line.max[along] - self.width]
    }

    fn pairs(&self) -> impl Iterator<Item = [&WallSpan; 2]> {
        self.ends[0].doorways.iter().flat_map(|from| self.ends[1].doorways.iter().map(move |to| [from, to]))
    }

    pub fn straight(&self, draws: Draws) -> impl Iterator<Item = Route> {
        let across = Heading { axis: self.axis, forward: true };
        let facing = self.pairs().filter(move |[from, to]| from.outward == across && to.outward == across.back());
        facing.filter_map(move |doorways| {
            let [a, b] = doorways.map(|doorway| self.lanes(doorway));
            let (first, last) = (a[0].max(b[0]), a[1].min(b[1]));
            let wished = match self.ends.iter().zip([a, b]).find(|(end, _)| end.has_sockets) {
                Some((_, [first, last])) => (first + last) / 2,
                None => draws.lane(first, last),
            };
            (first <= last).then(|| self.route(doorways, &[wished.clamp(first, last)]))
        })
    }

    /// Best first.
    pub fn bent(&self) -> Vec<Route> {
        let (mut all, mut found) = (Vec::new(), Vec::new());
        for doorways in self.pairs() {
            let fewest = if doorways[0].outward.axis == doorways[1].outward.axis { 3 } else { 2 };
            // A plain room has a door on a nearer side than any that a long route would reach.
            let is_long_wanted = [0, 1].into_iter().all(|end| {
                let is_far_side = doorways[end].outward == Heading { axis: self.axis, forward: end == 1 };
                self.ends[end].has_sockets || !is_far_side
            });
            self.list(doorways, fewest, &mut found);
            if found.is_empty() && is_long_wanted && fewest + 2 < MOST_POINTS {
                self.list(doorways, fewest + 2, &mut found);
            }
            found.sort_by_key(|&(cost, _)| cost);
            all.extend(found.drain(..).take(MOST_ALIKE));
        }
        all.sort_by_key(|&(cost, _)| cost);
        all.into_iter().map(|(_, route)| route).collect()
    }

    /// The lanes on `axis` that pass a room with a cell to spare.
    fn beside(&self, end: usize, axis: Axis) -> [i32; 2] {
        let rect = self.ends[end].rect;
        [rect.min[axis] - 1 - self.width, rect.max[axis] + 1]
    }

    /// The lanes that a door is tried in, each with what it costs.
    fn door_lanes(&self, end: usize, doorway: &WallSpan) -> Vec<(i32, i32)> {
        let ([first, last], [before, after]) =
            (self.lanes(doorway), self.beside(1 - end, doorway.outward.axis.other()));
        let middle = (first + last) / 2;
        let mut lanes: Vec<_> = [middle, before, after].map(|lane| lane.clamp(first, last)).into();
        lanes.sort_unstable();
        lanes.dedup();
        let weight = if self.ends[end].has_sockets { 4 } else { 1 };
        lanes.into_iter().map(|lane| (lane, weight * (lane - middle).abs())).collect()
    }

    /// Adds every sound route of this many `legs`, with its cost.
    fn list(&self, doorways: [&WallSpan; 2], legs: usize, found: &mut Vec<(i32, Route)>) {
        let between = |axis: Axis| {
            let ([a, b], [c, d]) = (self.beside(0, axis), self.beside(1, axis));
            if axis == self.axis && b <= c { vec![(b + c) / 2, a, b, c, d] } else { vec![a, b, c, d] }
        };
        let out = doorways[0].outward.axis;
        let inner: Vec<_> = (1..legs - 1).map(|leg| between(if leg % 2 == 1 { out } else { out.other() })).collect();
        let [starts, ends] = [0, 1].map(|end| self.door_lanes(end, doorways[end]));
        let mut lanes = [0; MOST_POINTS];
        for mut choice in 0..inner.iter().map(Vec::len).product() {
            for (lane, options) in lanes[1..].iter_mut().zip(&inner) {
                (*lane, choice) = (options[choice % options.len()], choice / options.len());
            }
            let leads_out =
                |doorway: &WallSpan, lane: i32| (lane >= doorway.line.edge(doorway.outward)) == doorway.outward.forward;
            if legs > 2 && !(leads_out(doorways[0], lanes[1]) && leads_out(doorways[1], lanes[legs - 2])) {
                continue;
            }
            for (start, end) in starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end))) {
                (lanes[0], lanes[legs - 1]) = (start.0, end.0);
                let route = self.route(doorways, &lanes[..legs]);
                if self.is_sound(&route, doorways) {
                    found.push((route::cost(&route) + start.1 + end.1, route));
                }
            }
        }
    }

    fn route(&self, [from, to]: [&WallSpan; 2], lanes: &[i32]) -> Route {
        let middles = lanes.iter().map(|lane| 2 * lane + self.width);
        let (mut axis, mut points) = (from.outward.axis, [[0; 2]; MOST_POINTS]);
        points[0] = on_axis(axis, 2 * from.line.edge(from.outward), 2 * lanes[0] + self.width);
        for (leg, along) in middles.skip(1).chain([2 * to.line.edge(to.outward)]).enumerate() {
            points[leg + 1] = on_axis(axis, along, points[leg][axis.other()]);
            axis = axis.other();
        }
        Route::straying(&points[..=lanes.len()])
    }

    /// It leaves and enters squarely, has no jog shorter than it is wide, and is a cell from itself and from both rooms.
    fn is_sound(&self, route: &Route, [from, to]: [&WallSpan; 2]) -> bool {
        let (points, width) = (route.points(), self.width);
        let last = points.len() - 2;
        let heading = |leg: usize| Heading::between(points[leg], points[leg + 1]);
        let is_long_enough = |leg: usize| {
            let least = match leg {
                _ if leg == 0 || leg == last => 2 + width,
                _ if heading(leg - 1) == heading(leg + 1) => 2 * width,
                _ => 2 * width + 2,
            };
            [X, Z].iter().map(|&axis| (points[leg + 1][axis] - points[leg][axis]).abs()).sum::<i32>() >= least
        };
        if heading(0) != from.outward || heading(last) != to.outward.back() || !(0..=last).all(is_long_enough) {
            return false;
        }
        route.legs_with_bends(width).map(|leg| leg.inset([-1; 2])).enumerate().all(|(leg, near)| {
            (leg == 0 || !near.overlaps(&self.ends[0].rect))
                && (leg == last || !near.overlaps(&self.ends[1].rect))
                && route.rects(width).skip(leg + 3).all(|later| !near.overlaps(&later))
        })
    }
}
