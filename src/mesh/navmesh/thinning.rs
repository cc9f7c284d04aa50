//! A patch along slanted walls, without the corners that an engine couldn't tell from their neighbours.
//!
//! The lattice keeps the sides of obstacles apart, but a slanted wall crosses those anywhere. Where that leaves a very
//! short edge, one end of it is cut off. Only floor is given up, and none that another corner or a goal lies on.

use crate::geom::{Nearby, Polygon, Rect, Steps, X, Z, turn};

/// `kept` are the lines and points that must stay on the floor. Corners no more than `nearest` apart are too near.
pub(super) fn thinned(floor: &Polygon<Steps>, kept: &[Rect<Steps>], nearest: i32) -> Polygon<Steps> {
    // The ends of a passage become corners once patches are joined, so they count as corners now.
    let ends: Vec<_> = kept.iter().flat_map(|line| [line.min, line.max]).collect();
    let floor = floor.with_corners(&ends);
    let points: Nearby<_> =
        floor.points().iter().chain(&ends).map(|&point| (Rect::point(point.map(f64::from)), point)).collect();
    let is_near = |a: [i32; 2], b: [i32; 2]| [X, Z].iter().all(|&axis| (a[axis] - b[axis]).abs() <= nearest);
    let thin = |ring: &[[i32; 2]]| {
        let (mut left, mut gone) = (Vec::with_capacity(ring.len()), Vec::new());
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
            let can_go = (is_near(before, at) || is_near(at, after))
                && ring.len() - gone.len() > 4
                && turn(before, at, after) >= 0
                && kept.iter().all(|line| !line.contains(at))
                && points.find(bounds, is_in_the_cut).is_none();
            if can_go { gone.push(at) } else { left.push(at) }
        }
        left
    };
    let mut rings = floor.rings().map(thin);
    let mut thinned = Polygon::new(rings.next().unwrap_or_default());
    rings.for_each(|hole| thinned.add_hole(hole));
    thinned
}
