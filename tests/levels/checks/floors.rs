//! The floor meshes are the sidecar's rectangles, and a player can walk them as its graph says.

use std::collections::BTreeMap;

use super::seams::Seams;
use super::surfaces::each_triangle;
use crate::Verdict;
use crate::read::model::Node;
use crate::space::{Block, Facing, X, Y, Z, area_within, distance, winding};
use crate::survey::Survey;

/// Each floor faces up, stays within its piece's rectangles and has no hole but where a flight comes up. A carved
/// room is left to `outlines`.
pub fn cover_the_plan(level: &Survey) -> Verdict {
    for (index, piece) in level.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_carved()) {
        let floor = level.part(piece, "floor")?;
        let blocks = level.opened(index, 1);
        lies_over(level, floor, &blocks)?;
        for block in &blocks {
            ensure!(level.shell.fill(block, Facing::UP), "{} has a hole in {block:?}", floor.name);
        }
        let plain = level.spec.corridors.is_some() || (floor.vertices, floor.triangles.len()) == (4, 2);
        ensure!(plain, "{} is more than one quad", floor.name);
    }
    Ok(())
}

/// Every triangle of a node lies flat within some level blocks.
fn lies_over(level: &Survey, node: &Node, blocks: &[Block]) -> Verdict {
    each_triangle(&[node], |triangle| {
        let corners = &triangle.corners;
        let area = winding(corners)[Y] / 2.0;
        ensure!(area > 0.0, "it faces the wrong way");
        let flat = corners.iter().all(|corner| (corner[Y] - blocks[0].min[Y]).abs() <= level.tolerance[Y]);
        ensure!(flat, "it is not at the height {}", blocks[0].min[Y]);
        let inside: f64 = blocks.iter().map(|b| area_within(corners, &b.grown(level.slack), [X, Z])).sum();
        ensure!(inside >= area * (1.0 - 1e-9), "it leaves the sidecar's rectangles");
        Ok(())
    })
}

fn level_floors<'a>(level: &'a Survey) -> Result<Vec<&'a Node>, String> {
    level.pieces.iter().map(|piece| level.level_floor(piece)).collect()
}

pub fn seamless(level: &Survey) -> Verdict {
    // Without corridors, rooms with no offset may touch in any way.
    if level.spec.corridors.is_none() {
        return Ok(());
    }
    Seams::new(&level_floors(level)?).no_t_junction(level)
}

/// Each storey's floors are one piece, and one floor leads to another exactly at the sidecar's doors.
pub fn walkable(level: &Survey) -> Verdict {
    if level.spec.corridors.is_none() {
        return Ok(());
    }
    let floors = level_floors(level)?;
    let seams = Seams::new(&floors);
    for storey in 0..level.sidecar.map.storeys {
        let here = floors.iter().zip(&level.pieces).filter(|(_, piece)| piece.storey == storey);
        let here = Vec::from_iter(here.map(|(floor, _)| *floor));
        // A flow may leave a storey by one flight and come back by another.
        let together = if level.spec.flow.is_some() && level.sidecar.map.storeys > 1 { 1 } else { here.len() };
        here.chunks(together).try_for_each(|floors| Seams::new(floors).one_piece())?;
    }

    let mut crossings = BTreeMap::<_, Vec<_>>::new();
    for [a, b] in seams.joins.iter().filter(|[a, b]| a.node != b.node) {
        crossings.entry([a.node.min(b.node), a.node.max(b.node)]).or_default().push(a.ends);
    }
    for door in &level.sidecar.doors {
        let pieces = [door.room, level.sidecar.rooms.len() + door.corridor];
        let shared = crossings.remove(&pieces).ok_or_else(|| format!("no floors meet at {}", door.node))?;
        let (opening, (line, _)) = (Block::around(shared.as_flattened()), level.threshold(door));
        let width: f64 = shared.iter().map(|&[a, b]| distance(a, b)).sum();
        let agree = level.same(opening.min, line.min)
            && level.same(opening.max, line.max)
            && (width - distance(opening.min, opening.max)).abs() <= level.slack;
        ensure!(agree, "the floors at {} meet along {shared:?}", door.node);
    }
    match crossings.first_key_value() {
        Some((&[a, b], _)) => Err(format!("{} meets {} at no door", floors[a].name, floors[b].name)),
        None => Ok(()),
    }
}
