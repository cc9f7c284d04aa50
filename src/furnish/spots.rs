//! A free spot in a room, for the spawn or a key.

use crate::geom::{Area, Axis, Metres, Nearby, Segment, X, Z, tidy};

/// Metres clear all round that are as good as any more.
const PLENTY: f64 = 1.0;
const LATTICE: u8 = 16;

/// The floor of a room: its bounds, and its walls if it isn't a rect.
pub(super) struct Floor<'a> {
    pub bounds: Area,
    pub walls: Option<&'a Nearby<Segment<Metres>>>,
    /// Metres between the two walls that are nearest to each other.
    pub narrowest: f64,
    /// The edge of where a player can get to, if that isn't all of it.
    pub reach: Option<&'a Nearby<Segment<Metres>>>,
}

impl Floor<'_> {
    /// Half the side of a square round `point` that is all floor; negative in a wall.
    fn space_round(&self, point: [f64; 2]) -> f64 {
        if self.reach.is_some_and(|edges| !edges.surround(point)) {
            return -1e9;
        }
        let Some(walls) = self.walls else { return -self.bounds.gap_to(point) };
        let mut halves = (0..=8).rev().map(|eighths| PLENTY.min(self.narrowest / 2.0) * f64::from(eighths) / 8.0);
        halves.find(|half| walls.enclose(Area::point(point).grown(half * (1.0 - 1e-9)))).unwrap_or(-1e9)
    }
}

/// The point nearest to `wish` among those with the most space round them, and that space.
/// `hints` are further points to try: ones that are known to be fairly free.
pub(super) fn free_spot(floor: &Floor, obstacles: &[Area], wish: [f64; 2], hints: &[[f64; 2]]) -> ([f64; 2], f64) {
    let room = floor.bounds;
    let space = |point: [f64; 2]| {
        let others = obstacles.iter().map(|obstacle| obstacle.gap_to(point));
        tidy(others.fold(floor.space_round(point), f64::min).min(PLENTY))
    };
    let mut best = (wish, space(wish));
    if best.1 == PLENTY {
        return best;
    }
    let away = |point: [f64; 2]| tidy((point[X] - wish[X]).abs() + (point[Z] - wish[Z]).abs());
    let line = |axis: Axis| {
        (1..LATTICE).map(move |step| room.min[axis] + room.side(axis) * f64::from(step) / f64::from(LATTICE))
    };
    for point in line(X).flat_map(|x| line(Z).map(move |z| [x, z])).chain(hints.iter().copied()) {
        let space = space(point);
        if space > best.1 || space == best.1 && away(point) < away(best.0) {
            best = (point, space);
        }
    }
    best
}
