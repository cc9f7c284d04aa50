//! Which piece of a floor an agent can get round, once obstacles are cut out of it.

use crate::geom::{Area, Metres, Nearby, Polygon, Rect, Segment, Steps};

/// The first piece that meets every goal. The error is the first goal that is cut off from those before it.
pub(super) fn piece_with(mut pieces: Vec<Polygon<Steps>>, goals: &[Rect<Steps>]) -> Result<Polygon<Steps>, usize> {
    let mut furthest = 0;
    let found = pieces.iter().position(|piece| {
        let edges = piece.edges().map(|edge| edge.map::<Metres>(f64::from));
        let edges: Nearby<_> = edges.map(|edge| (edge.bounds(), edge)).collect();
        let missed = goals.iter().position(|goal| !meets(&edges, goal.map(f64::from)));
        furthest = furthest.max(missed.unwrap_or(0));
        missed.is_none()
    });
    found.map(|index| pieces.swap_remove(index)).ok_or(furthest)
}

/// Along a line or over an area. A shared corner is no way through, unless the goal is itself a point.
fn meets(edges: &Nearby<Segment<Metres>>, goal: Area) -> bool {
    let is_point = goal.min == goal.max;
    let shares = |edge: &Segment<Metres>| edge.within(&goal).is_some_and(|part| is_point || part.length() > 0.5);
    edges.find(goal, shares).is_some() || edges.surround(goal.center())
}
