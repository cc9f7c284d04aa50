//! A secret door's panel shuts it, and can't be told from its wall. `nodes` sees to which doors have one.

use super::surfaces::each_triangle;
use crate::Verdict;
use crate::read::model::{Node, Triangle};
use crate::read::sidecar::Door;
use crate::space::{Block, Point, X, Y, Z, distance, dot, step, sub, thinness, unit, winding};
use crate::survey::Survey;

pub fn like_their_walls(level: &Survey) -> Verdict {
    for door in level.sidecar.doors.iter().filter(|door| level.has_panel(door)) {
        let (piece, panel) = (&level.pieces[door.room], level.node(&format!("{}_panel", door.node))?);
        let walls = level.part(piece, "walls")?;
        shuts(level, door, panel)?;
        looks_like(level, door, panel, walls, !piece.is_rock())?;
        let is_rough = panel.triangles.iter().any(|t| {
            dot(unit(winding(&t.corners)), door.forward.point()).abs() < 0.999_999
                && winding(&t.corners)[Y].abs() < distance(winding(&t.corners), [0.0; 3])
        });
        let is_deep = door.thickness > 100.0 * level.blur() && door.width.max(door.height) < 50.0 * door.thickness;
        ensure!(is_rough || !piece.is_rock() || !is_deep, "{} is smooth, in a cave", panel.name);
        if piece.has_trim() {
            let own = level.node(&format!("{}_trim", panel.name))?;
            looks_like(level, door, own, level.part(piece, "trim")?, true)?;
            let bounds = Block::around(&Vec::from_iter(own.triangles.iter().flat_map(|t| t.corners)));
            let along = X + Z - level.threshold(door).1.axis;
            let runs_on = (bounds.length(along) - door.width).abs() <= 2.0 * level.blur();
            ensure!(
                runs_on && bounds.min[Y] <= door.position.y + level.blur(),
                "no skirting runs across {}",
                panel.name
            );
        }
    }
    Ok(())
}

/// Seen from the room and from the corridor, its faces add up to the opening, and it lies within the wall.
fn shuts(level: &Survey, door: &Door, panel: &Node) -> Verdict {
    let body =
        level.doorway(door).spanning(Y, door.position.y, door.position.y + door.height).grown(2.0 * level.blur());
    each_triangle(&[panel], |triangle| {
        ensure!(body.holds(&Block::around(&triangle.corners)), "it sticks out of its doorway");
        let play = 1e-3 + 2.0 * level.slack / thinness(&triangle.corners);
        let is_wound =
            triangle.normals.is_some_and(|[normal, ..]| distance(normal, unit(winding(&triangle.corners))) < play);
        ensure!(is_wound, "it is wound against its normal");
        Ok(())
    })?;
    for side in [1.0, -1.0] {
        let shown: f64 = panel
            .triangles
            .iter()
            .map(|t| (side * dot(winding(&t.corners), door.forward.point()) / 2.0).max(0.0))
            .sum();
        let play = 4.0 * level.blur() * (door.width + door.height);
        ensure!((shown - door.width * door.height).abs() <= play, "{} covers {shown} m² of its opening", panel.name);
    }
    Ok(())
}

/// The same material. If it `is_flat`, each face that shows goes on in the plane and the texture of a face beside it.
fn looks_like(level: &Survey, door: &Door, own: &Node, beside: &Node, is_flat: bool) -> Verdict {
    let (forward, blur) = (door.forward.point(), 2.0 * level.blur());
    let (line, inward) = level.threshold(door);
    let along = X + Z - inward.axis;
    let tile = beside.triangles[0].material.map_or(1.0, |id| level.spec.tile_size(&level.model.materials[id].name));
    each_triangle(&[own], |triangle| {
        ensure!(triangle.material == beside.triangles[0].material, "it is of another material than {}", beside.name);
        let normal = triangle.normals.ok_or("it has no normals")?[0];
        if !is_flat || dot(normal, forward) < 0.5 {
            return Ok(());
        }
        let ends = [line.min[along], line.max[along]].into_iter().zip(level.flush_ends(door));
        for (edge, _) in ends.filter(|(_, has_no_wall)| !has_no_wall) {
            let is_in_plane = |corner: &Point| dot(sub(*corner, triangle.corners[0]), normal).abs() <= blur;
            let goes_on = |other: &&Triangle| {
                other.normals.is_some_and(|[own, ..]| distance(own, normal) < 1e-4)
                    && other.corners.iter().all(is_in_plane)
                    && other.corners.iter().any(|corner| (corner[along] - edge).abs() <= blur)
            };
            let others = Vec::from_iter(beside.triangles.iter().filter(goes_on));
            ensure!(!others.is_empty(), "it isn't flush with {}", beside.name);
            for other in others {
                let (ours, theirs) = (triangle.uvs.ok_or("it has no UVs")?[0], other.uvs.ok_or("it has no UVs")?[0]);
                // Both are textured in metres, with u to the right for one who faces them.
                let right = [forward[Z], 0.0, -forward[X]];
                let apart = sub(other.corners[0], triangle.corners[0]);
                let upward = step(apart, right, -dot(apart, right));
                let expected = [dot(apart, right), -distance(upward, [0.0; 3]).copysign(apart[Y])];
                let off = [0, 1].map(|axis| (theirs[axis] - ours[axis]) * tile - expected[axis]);
                let play = 4.0 * blur + 1e-6 * ours[0].abs() * tile;
                ensure!(
                    off.iter().all(|metres| metres.abs() <= play),
                    "its texture is {off:?} m off that of {}",
                    beside.name
                );
            }
        }
        Ok(())
    })
}
