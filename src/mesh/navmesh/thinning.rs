//! A patch along slanted walls, without the corners that an engine couldn't tell from their neighbours.
//!
//! The lattice keeps the sides of obstacles apart, but a slanted wall crosses those anywhere. Where that leaves a very
//! short edge, one end of it is cut off. Only floor is given up, and none that another corner or a goal lies on.
//!
//! That can't part two corners that both jut into the floor, or two that face each other across a crack. A small square
//! is cut out round such a pair, and the floor is thinned again.

use super::{inset::HAIR, reach};
use crate::geom::{Nearby, Polygon, Rect, Steps, Triangulator, X, Z, turn};

/// Corners that are left must be apart by `nearest` over this: by default, more than the 2.5 cm that Godot merges within.
const CLOSEST_SHARE: i32 = 8;
/// A square has corners of its own, which may come too near to others.
const MOST_ROUNDS: i32 = 4;

/// The floor still meets each of `goals`, and loses none of the lines and points that are `kept`.
pub(super) fn spaced_out(
    floor: &Polygon<Steps>,
    goals: &[Rect<Steps>],
    kept: &[Rect<Steps>],
    nearest: i32,
    triangulator: &mut Triangulator,
) -> Polygon<Steps> {
    let (mut floor, closest) = (thinned(floor, kept, nearest), (nearest / CLOSEST_SHARE).max(HAIR));
    for round in 0..MOST_ROUNDS {
        // Each round's are larger, to swallow what the last left.
        let squares = crowded(&floor, closest).map(|corner| Rect::point(corner).inset([-(2 + round) * closest; 2]));
        let squares: Vec<_> = squares.filter(|square| kept.iter().all(|place| !place.touches(square))).collect();
        if squares.is_empty() {
            break;
        }
        let pieces = triangulator.subtract(floor.rings(), squares.iter().map(Rect::corners));
        let Ok(piece) = reach::piece_with(pieces, goals) else { break };
        // Only by as much as it must now, or each round would take another strip along the same wall.
        floor = thinned(&piece, kept, 2 * closest);
    }
    floor
}

/// One of each two corners that are no more than `closest` apart.
fn crowded(floor: &Polygon<Steps>, closest: i32) -> impl Iterator<Item = [i32; 2]> {
    let at = |corner: [i32; 2]| Rect::point(corner.map(f64::from));
    let filed = filed(floor);
    let has_neighbor =
        move |&corner: &[i32; 2]| filed.find(at(corner).grown(closest.into()), |&other| other > corner).is_some();
    floor.points().iter().copied().filter(has_neighbor)
}

/// Where the tip of a wall touches the side of an obstacle, that side gets a corner too. The triangulator needs it, and
/// without it lays floor over the obstacle.
fn with_touches(floor: &Polygon<Steps>) -> Polygon<Steps> {
    let filed = filed(floor);
    floor.divided(|edge, corners| {
        let first = corners.len();
        filed.for_each(edge.bounds().map(f64::from), |&corner| {
            if ![edge.from, edge.to].contains(&corner)
                && turn(edge.from, edge.to, corner) == 0
                && !corners[first..].contains(&corner)
            {
                corners.push(corner);
            }
        });
        corners[first..].sort_unstable_by_key(|corner| [X, Z].map(|axis| (corner[axis] - edge.from[axis]).abs()));
    })
}

pub(super) fn filed(floor: &Polygon<Steps>) -> Nearby<[i32; 2]> {
    floor.points().iter().map(|&corner| (Rect::point(corner.map(f64::from)), corner)).collect()
}

/// Corners no more than `nearest` apart are too near.
fn thinned(floor: &Polygon<Steps>, kept: &[Rect<Steps>], nearest: i32) -> Polygon<Steps> {
    // The ends of a passage become corners once patches are joined, so they count as corners now.
    let ends: Vec<_> = kept.iter().flat_map(|line| [line.min, line.max]).collect();
    let floor = with_touches(&floor.with_corners(&ends));
    let mut sorted = floor.points().to_vec();
    sorted.sort_unstable();
    let shared: Vec<_> = sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    let points: Nearby<_> =
        floor.points().iter().chain(&ends).map(|&point| (Rect::point(point.map(f64::from)), point)).collect();
    let is_near = |a: [i32; 2], b: [i32; 2]| [X, Z].iter().all(|&axis| (a[axis] - b[axis]).abs() <= nearest);
    let thin = |ring: &[[i32; 2]]| {
        let (mut left, mut gone) = (Vec::with_capacity(ring.len()), Vec::new());
        // In `gone`, the first since the last corner that was left.
        let mut run = 0;
        for (index, &at) in ring.iter().enumerate() {
            let before = left.last().copied().unwrap_or(ring[ring.len() - 1]);
            let after = ring.get(index + 1).or(left.first()).copied().unwrap_or(at);
            let is_in_the_cut = |point: &[i32; 2]| {
                ![before, at, after].contains(point)
                    && !gone.contains(point)
                    && [(before, at), (at, after), (after, before)]
                        .into_iter()
                        .all(|(from, to)| turn(from, to, *point) >= 0)
            };
            let bounds = Rect::<Steps>::spanning(before, after).union(&Rect::point(at)).map(f64::from);
            // Or a row of short edges would go one by one, and take a long strip of floor with them.
            let length = libm::hypot(f64::from(after[X] - before[X]), f64::from(after[Z] - before[Z]));
            let stays_near = |&old: &[i32; 2]| turn(before, old, after) as f64 <= 1.5 * f64::from(nearest) * length;
            let can_go = (is_near(before, at) || is_near(at, after))
                && ring.len() - gone.len() > 4
                && turn(before, at, after) >= 0
                && gone[run..].iter().all(stays_near)
                && shared.binary_search(&at).is_err()
                && kept.iter().all(|line| !line.contains(at))
                && points.find(bounds, is_in_the_cut).is_none();
            if can_go {
                gone.push(at);
            } else {
                left.push(at);
                run = gone.len();
            }
        }
        left
    };
    let mut rings = floor.rings().map(thin);
    let mut thinned = Polygon::new(rings.next().unwrap_or_default());
    rings.for_each(|hole| thinned.add_hole(hole));
    thinned
}
