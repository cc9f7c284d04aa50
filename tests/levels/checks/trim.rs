//! Skirting, cornice and frames are along the walls, and nowhere else. `nodes` sees to which spaces have them.

use super::surfaces::each_triangle;
use crate::Verdict;
use crate::space::{Block, Point, X, Y, Z, step};
use crate::survey::Survey;

/// Metres that it may stand into the room, at a player's scale.
const DEPTH: f64 = 0.11;

pub fn along_the_walls(level: &Survey) -> Verdict {
    let (depth, blur) = (DEPTH * level.ornament_scale(), 2.0 * level.tolerance[X]);
    for (index, piece) in level.pieces.iter().enumerate().filter(|(_, piece)| piece.has_trim()) {
        let (trim, floor) = (level.part(piece, "trim")?, level.elevation(piece.storey));
        let heights = floor - level.tolerance[Y]..=floor + piece.height + level.tolerance[Y];
        each_triangle(&[trim], |triangle| {
            for corner in triangle.corners {
                ensure!(heights.contains(&corner[Y]) && piece.outline.has_floor(corner, -blur), "it leaves its room");
                // The tip of a mitre is further from the corner that it goes round.
                ensure!(piece.outline.sides_near(corner, 1.43 * depth + blur).next().is_some(), "it is off the wall");
            }
            Ok(())
        })?;

        let bounds = Vec::from_iter(trim.triangles.iter().map(|triangle| Block::around(&triangle.corners)));
        let is_at = |point: Point, [low, high]: [f64; 2]| {
            let place = Block::around(&[point]).widened([X, Z], depth + blur).spanning(Y, floor + low, floor + high);
            bounds.iter().any(|block| block.touches(&place))
        };
        let door_height = level.spec.door_height();
        for wall in piece.outline.walls().filter(|wall| wall.length() > level.spec.cell_size * 1.01) {
            ensure!(
                is_at(wall.middle(), [0.0, 0.05 * door_height]),
                "{} has no skirting at {:?}",
                piece.node,
                wall.middle()
            );
            let upper = [level.sure_headroom(index) * 0.8, piece.height];
            ensure!(is_at(wall.middle(), upper), "{} has no cornice at {:?}", piece.node, wall.middle());
        }
        for door in level.doors_of(index).filter(|door| door.room == index) {
            let (line, inward) = level.threshold(door);
            let ends =
                [line.min, line.max].into_iter().zip(level.flush_ends(door)).filter(|(_, has_no_wall)| !has_no_wall);
            for (end, _) in ends {
                let is_framed = is_at(step(end, inward.vector(), blur), [0.4 * door_height; 2]);
                ensure!(
                    is_framed != level.has_panel(door),
                    "{} has {} frame",
                    door.node,
                    if is_framed { "a" } else { "no" }
                );
            }
        }
    }
    Ok(())
}
