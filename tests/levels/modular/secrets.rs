//! Secret doors in a kit's walls.

use super::Case;
use super::scene::{OFF_SEAM, Scene, bounds_of, is_piece, part_of};
use crate::Verdict;
use crate::read::model::Node;
use crate::space::{Y, cross, dot, scale, step};

/// Metres.
const LEEWAY: f64 = 0.01;

/// A panel is of pieces where its wall is, of the same meshes and in the same rows, and nothing is seen through it.
pub fn panels_are_wall(case: &Case, _: &Scene) -> Verdict {
    let model = &case.level.model;
    for door in case.level.sidecar.doors.iter().filter(|door| door.kind == "secret") {
        let (name, walls) = (format!("{}_panel", door.node), format!("room_{}_walls", door.room));
        let own: Vec<_> = model.nodes.iter().filter(|node| part_of(node) == name && is_piece(node)).collect();
        let heights = |node: &Node| [bounds_of(node).min[Y], bounds_of(node).max[Y]];
        let is_wall = |node: &&Node| is_piece(node) && part_of(node).ends_with("_walls");
        for piece in &own {
            let is_in_row =
                |other: &Node| heights(other).iter().zip(heights(piece)).all(|(a, b)| (a - b).abs() < LEEWAY);
            ensure!(model.nodes.iter().filter(is_wall).any(is_in_row), "{} is in no row of the wall", piece.name);
        }
        let is_generated = model.nodes.iter().any(|node| node.name == name && !node.triangles.is_empty());
        ensure!(own.is_empty() == is_generated, "{name} has {} pieces", own.len());

        let (scene, forward) = (Scene::with_panels(model), door.forward.point());
        let (across, cell) = (cross([0.0, 1.0, 0.0], forward), case.level.sidecar.map.cell_size);
        // With no ceiling to go up into, battlements leave gaps in the top fifth of a panel, as of its wall.
        let has_gaps = case.value("ceilings.forms").is_none()
            && ["kit.block", "styles.other.kit.block"]
                .iter()
                .any(|key| case.value(key).is_some_and(|model| model.contains("battlements")));
        // A cave's roof comes down before its wall, so a higher ray would begin in the rock.
        let is_cave = case.level.sidecar.rooms[door.room].shape == "cave" && own.is_empty();
        let highest = if is_cave {
            0.6
        } else if has_gaps {
            0.75
        } else {
            0.9
        };
        for (aside, up) in
            [-0.4999, -0.25, 0.0, 0.3, 0.4999].into_iter().flat_map(|aside| [0.1, 0.5, highest].map(|up| (aside, up)))
        {
            let at = step(step(door.position.point(), across, aside * door.width), [0.0, door.height, 0.0], up);
            let from = step(step(at, forward, 0.45 * cell), OFF_SEAM, 1.0);
            let met = scene.cast(from, scale(forward, -1.0), 0.45 * cell + door.thickness);
            let (_, face) = met.ok_or_else(|| format!("{name} has a hole at {at:?}"))?;
            ensure!(dot(face.normal, forward) > 0.0, "the back of {} shows at {at:?}", face.node.name);
            let is_own =
                aside.abs() > 0.4 || [name.clone(), format!("{name}_trim")].contains(&part_of(face.node).to_owned());
            ensure!(is_own, "{} stands before {name}, in {walls}", face.node.name);
        }
    }
    Ok(())
}
