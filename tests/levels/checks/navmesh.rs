//! The navmesh is the floor shrunk by the agent's radius, in one piece.

use super::seams::Seams;
use super::surfaces::{each_triangle, none_overlap};
use crate::Verdict;
use crate::read::model::Node;
use crate::space::{Block, Facing, Point, X, Y, Z, area_within, distance_to_segment, edges, scale, step, winding};
use crate::survey::{Faces, Survey};
use crate::tree::Tree;

/// The navmesh, from the model or from its own file, and the agent's radius.
fn find<'a>(level: &Survey<'a>) -> Result<Option<(&'a Node, f64)>, String> {
    let Some(agent) = level.spec.navmesh else { return Ok(None) };
    let node = match &level.level.nav {
        None => level.node("navmesh")?,
        Some(file) => {
            let meshes: Vec<_> = file.nodes.iter().filter(|node| !node.triangles.is_empty()).collect();
            ensure!(meshes.len() == 1, "the navmesh's file has {} meshes", meshes.len());
            meshes[0]
        }
    };
    Ok(Some((node, agent.radius)))
}

pub fn whole(level: &Survey) -> Verdict {
    let Some((node, _)) = find(level)? else { return Ok(()) };
    each_triangle(&[node], |triangle| {
        ensure!(winding(&triangle.corners)[Y] > 0.0, "it has no area, or faces down");
        Ok(())
    })?;
    none_overlap(&Faces::new([node], level.tolerance))?;
    let seams = Seams::new(&[node]);
    seams.no_t_junction(level.slack)?;
    seams.one_piece()
}

/// A triangle that has a point on the floor and keeps away from its edge lies wholly on it.
pub fn clear_of_walls(level: &Survey) -> Verdict {
    let Some((node, radius)) = find(level)? else { return Ok(()) };
    let outline: Tree<_> = level.outline(0.0).into_iter().collect();
    each_triangle(&[node], |triangle| {
        let corners = &triangle.corners;
        let bounds = Block::around(corners);
        let middle = corners.iter().fold([0.0; 3], |sum, &corner| step(sum, corner, 1.0));
        let below = level.ground.near(&Block::around(&[scale(middle, 1.0 / 3.0)]).padded(level.tolerance, 1.0));
        ensure!(!below.is_empty() && bounds.length(Y) <= level.tolerance[Y], "it is off the floor");

        for (line, _) in outline.near(&bounds.grown(radius)) {
            let crosses = area_within(corners, &line.grown(radius / 2.0), [X, Z]) > 0.0;
            let gap = gap(corners, [line.min, line.max]);
            ensure!(!crosses && gap >= radius - level.slack, "it comes within {gap} m of the edge {line:?}");
        }
        Ok(())
    })
}

/// The distance between a triangle and a line that doesn't cross it.
fn gap(corners: &[Point; 3], line: [Point; 2]) -> f64 {
    let from_corners = corners.iter().map(|&corner| distance_to_segment(corner, line));
    let from_ends = edges(corners).into_iter().flat_map(|edge| line.map(|end| distance_to_segment(end, edge)));
    from_corners.chain(from_ends).fold(f64::INFINITY, f64::min)
}

/// It covers all ground up to the radius from its edges, the way through each door, and the spawn.
pub fn reaches_everywhere(level: &Survey) -> Verdict {
    let Some((node, radius)) = find(level)? else { return Ok(()) };
    let faces = Faces::new([node], level.tolerance);
    for (ground, (piece, _)) in level.ground.all() {
        let open = ground.widened([X, Z], -radius);
        ensure!(faces.fill(&open, Facing::UP), "it leaves out part of {}", level.pieces[*piece].node);
    }
    let doors = level.sidecar.doors.iter().map(|door| (door.node.as_str(), door.position));
    for (name, position) in doors.chain([("the spawn", level.sidecar.spawn)]) {
        let spot = Block::around(&[position.point()]).widened([X, Z], 1.5 * level.tolerance[X]);
        ensure!(faces.fill(&spot, Facing::UP), "it doesn't reach {name}");
    }
    Ok(())
}
