//! A free spot in a room, for the spawn or a key.

use crate::geom::{Area, Axis, X, Z, tidy};

/// Metres clear all round that are as good as any more.
const PLENTY: f64 = 1.0;
const LATTICE: u8 = 16;

/// The point nearest to `wish` among those with the most space round them, and that space.
/// `hints` are further points to try: ones that are known to be fairly free.
pub(super) fn free_spot(room: Area, obstacles: &[Area], wish: [f64; 2], hints: &[[f64; 2]]) -> ([f64; 2], f64) {
    let space = |point: [f64; 2]| {
        let others = obstacles.iter().map(|obstacle| obstacle.gap_to(point));
        tidy(others.fold(-room.gap_to(point), f64::min).min(PLENTY))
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
