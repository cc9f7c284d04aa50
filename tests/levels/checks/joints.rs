//! No face ends in the air. That assumes no shape, and finds a crack however thin or well hidden.

use super::seams::Seams;
use crate::Verdict;
use crate::space::{Block, X, Y, distance_to_triangle, step, sub};
use crate::survey::Survey;

/// Each edge of a floor, a wall, a ceiling or trim is shared with another triangle, or lies on one.
pub fn closed(level: &Survey) -> Verdict {
    // In a plain level, `walls` and `ceilings` account for every face by its area.
    if level.spec.walls.is_none() || !level.spec.has_looks() && level.spec.templates.is_empty() {
        return Ok(());
    }
    let reach = 2.0 * level.slack;
    for (index, piece) in level.pieces.iter().enumerate() {
        let mut nodes = level.floor_nodes(piece);
        nodes.extend(["walls", "ceiling", "trim"].iter().filter_map(|part| level.part(piece, part).ok()));
        let triangles = Vec::from_iter(nodes.iter().flat_map(|node| &node.triangles));
        let floor = level.elevation(piece.storey);
        // A corridor's flat ceiling runs on into the walls of its rooms.
        let doors = level.doors_of(index).filter(|door| door.room != index && !piece.is_rock());
        let buried = Vec::from_iter(doors.map(|door| {
            level.doorway(door).spanning(Y, floor + piece.height, floor + piece.height).padded(level.tolerance, 1.0)
        }));
        for edge in Seams::new(&nodes).rim {
            let (line, node) = (Block::around(&edge.ends), nodes[edge.node]);
            // Walls have no underside.
            if node.name.ends_with("walls") && line.max[Y] <= floor + level.tolerance[Y] {
                continue;
            }
            let faces = if node.name.ends_with("trim") { level.drawn() } else { &level.shell };
            let near = faces.near(&line.grown(reach));
            for share in [0.07, 0.5, 0.93] {
                let point = step(edge.ends[0], sub(edge.ends[1], edge.ends[0]), share);
                let spot = Block::around(&[point]).grown(reach);
                let is_met = near.iter().any(|(bounds, (_, other))| {
                    bounds.touches(&spot)
                        && !std::ptr::eq(*other, triangles[edge.triangle])
                        && distance_to_triangle(point, &other.corners) <= reach
                });
                let is_excused = || {
                    node.name.ends_with("ceiling")
                        && buried.iter().any(|place| place.grown(level.tolerance[X]).touches(&spot))
                };
                ensure!(is_met || is_excused(), "{} ends in the air at {point:?}, on {:?}", node.name, edge.ends);
            }
        }
    }
    Ok(())
}
