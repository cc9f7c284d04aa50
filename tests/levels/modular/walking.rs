//! The navmesh leads everywhere, and no piece stands in its way.

use std::collections::BTreeMap;

use super::Case;
use super::scene::{Scene, clipped, encloses, flattened, is_piece, part_of, sides};
use crate::Verdict;
use crate::space::{Block, Point, X, Y, Z, distance, distance_to_segment, scale, step, sub, unit, winding};

/// Its triangles, and the agent's radius.
fn navmesh(case: &Case) -> Option<(Vec<[Point; 3]>, f64)> {
    let radius = case.value("navmesh.agent_radius")?.parse().unwrap();
    let nodes = match &case.level.nav {
        Some(file) => Vec::from_iter(&file.nodes),
        None => case.level.model.nodes.iter().filter(|node| node.name == "navmesh").collect(),
    };
    Some((nodes.iter().flat_map(|node| &node.triangles).map(|triangle| triangle.corners).collect(), radius))
}

/// Metres between two convex polygons, seen from above.
fn gap(a: &[Point], b: &[Point]) -> f64 {
    let [a, b] = [a, b].map(|polygon| Vec::from_iter(polygon.iter().copied().map(flattened)));
    let turn = |[from, to]: [Point; 2], point| winding(&[from, to, point])[Y];
    let splits = |line, [from, to]: [Point; 2]| turn(line, from) * turn(line, to) < -1e-18;
    if sides(&a).any(|one| sides(&b).any(|other| splits(one, other) && splits(other, one))) {
        return 0.0;
    }
    let one_way = |points: &[Point], polygon: &[Point]| {
        let edges: Vec<_> = sides(polygon).collect();
        let to_edge = |point, edge: [Point; 2]| distance(point, edge[0]).min(distance_to_segment(point, edge));
        let gaps = points.iter().flat_map(|&point| edges.iter().map(move |&edge| to_edge(point, edge)));
        if encloses(&edges, points[0]) { 0.0 } else { gaps.fold(f64::INFINITY, f64::min) }
    };
    one_way(&a, &b).min(one_way(&b, &a))
}

pub fn leads_everywhere(case: &Case, _: &Scene) -> Verdict {
    let Some((triangles, radius)) = navmesh(case) else { return Ok(()) };
    ensure!(!triangles.is_empty(), "there is no navmesh");
    let bits = |edge: [Point; 2]| edge.map(|end| end.map(|metres| (metres + 0.0).to_bits()));
    let edges = triangles.iter().enumerate().flat_map(|(index, own)| sides(own).map(move |edge| (bits(edge), index)));
    let (owners, mut is_reached, mut ahead) = (BTreeMap::from_iter(edges), vec![false; triangles.len()], vec![0]);
    while let Some(index) = ahead.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            ahead.extend(sides(&triangles[index]).filter_map(|[from, to]| owners.get(&bits([to, from]))));
        }
    }
    ensure!(!is_reached.contains(&false), "it is in several pieces");
    let sidecar = &case.level.sidecar;
    let doors = sidecar.doors.iter().map(|door| (&door.node, door.position.point(), door.width / 2.0));
    for (name, at, reach) in doors.chain(sidecar.keys.iter().map(|key| (&key.node, key.position.point(), radius))) {
        let mut level = triangles.iter().filter(|corners| (corners[0][Y] - at[Y]).abs() < 0.01);
        ensure!(level.any(|corners| gap(corners, &[at]) <= reach + 1e-3), "it doesn't reach {name}");
    }
    Ok(())
}

pub fn keeps_clear_of_pieces(case: &Case, scene: &Scene) -> Verdict {
    let Some((triangles, radius)) = navmesh(case) else { return Ok(()) };
    let height: f64 = case.value("navmesh.agent_height").unwrap().parse().unwrap();
    for corners in &triangles {
        let (bounds, normal) = (Block::around(corners), unit(winding(corners)));
        let body = bounds.widened([X, Z], radius).spanning(Y, bounds.min[Y] + 0.05, bounds.max[Y] + height);
        // Along it, a plane's distances are heights.
        let up = scale(normal, 1.0 / normal[Y]);
        for (_, face) in scene.faces.near(&body).into_iter().filter(|face| is_piece(face.1.node)) {
            // The steps that a body is about to climb are not in its way.
            let is_climbing = normal[Y] < 0.999 || part_of(face.node).ends_with("_steps");
            let over_feet = clipped(&face.corners, corners[0], up, if is_climbing { 0.45 + radius } else { 0.05 });
            let beside = clipped(&over_feet, step(corners[0], [0.0, 1.0, 0.0], height), sub([0.0; 3], up), 0.0);
            if !beside.is_empty() {
                let gap = gap(corners, &beside);
                let name = &face.node.name;
                ensure!(gap > radius - 0.005, "{corners:.3?} is {gap} m from {name} at {:.3?}", Block::around(&beside));
            }
        }
    }
    Ok(())
}
