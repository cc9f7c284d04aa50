//! Invariant 4. Built masonry should be the band of `thickness` round all the floor, plus lintels.

use super::surfaces::each_triangle;
use crate::Verdict;
use crate::outline::{Side, area, with_neighbours};
use crate::space::{Block, Facing, Point, X, Y, Z, centroid, distance_to_segment, dot, over, step, sub, unit, winding};
use crate::survey::{Piece, Survey, raised};

/// Inner faces, jambs and lintels are all there, without a crack, and so are the outer faces and tops of walls that are
/// square to the axes. Those of other walls, and rock, are left to `joints` and `rays`.
pub fn solid(level: &Survey) -> Verdict {
    if level.spec.walls.is_none() {
        return Ok(());
    }
    for (index, piece) in level.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_rock()) {
        let (is_room, is_square) = (index < level.sidecar.rooms.len(), is_mitred(piece));
        for ring in &piece.outline.rings {
            let is_hole = area(ring) < 0.0;
            for sides in with_neighbours(ring).filter(|[_, side, _]| !side.is_door) {
                wall(level, piece, sides, is_room, is_square && !is_hole)?;
            }
            let bounds = Block::around(&Vec::from_iter(ring.iter().map(|side| side.ends[0])));
            // `handmade::pits` looks at a plan's, which may have any form.
            if is_hole && !piece.is_handmade() {
                closed(level, raised(&bounds, piece.height), Facing::UP, "a top")?;
            }
        }
    }
    for door in level.sidecar.doors.iter().filter(|door| !level.is_seamless(door)) {
        let (doorway, inward, top) = (level.doorway(door), level.threshold(door).1, level.pieces[door.room].height);
        for side in Facing::SIDEWAYS.into_iter().filter(|side| side.axis != inward.axis) {
            closed(level, doorway.swept(Facing::UP, door.height).side(side), side.reversed(), "a jamb")?;
        }
        let lintel = raised(&doorway, door.height).swept(Facing::UP, top - door.height);
        for facing in [inward, inward.reversed(), Facing::UP, Facing::DOWN].into_iter().filter(|_| top > door.height) {
            closed(level, lintel.side(facing), facing, "a lintel")?;
        }
    }
    Ok(())
}

/// Its outer faces follow its inner ones, a thickness away.
fn is_mitred(piece: &Piece) -> bool {
    !piece.is_rock() && !piece.is_handmade() && piece.outline.is_rectilinear()
}

fn closed(level: &Survey, face: Block, facing: Facing, what: &str) -> Verdict {
    ensure!(level.shell.fill(&face, facing), "{what} is open in {face:?}");
    Ok(())
}

fn wall(level: &Survey, piece: &Piece, [before, side, after]: [&Side; 3], is_room: bool, has_back: bool) -> Verdict {
    let (thickness, along) = (level.spec.wall_thickness(), unit(sub(side.ends[1], side.ends[0])));
    if side.is_slanted() {
        ensure!(level.shell.fill_slanted(side.ends, piece.height), "an inner face is open on {:?}", side.ends);
        return Ok(());
    }
    let lengthened =
        |[start, end]: [f64; 2]| Block::around(&[step(side.ends[0], along, -start), step(side.ends[1], along, end)]);
    // A corridor's walls start at the outer face of its room, and hide a part of that.
    let inner = lengthened([before, after].map(|other| if other.is_door && !is_room { -thickness } else { 0.0 }));
    let turns = [(before, before.turn_to(side)), (after, side.turn_to(after))];
    let outer = lengthened(turns.map(|(other, turn)| thickness * if other.is_door { -1.0 } else { turn }));
    let inward = Facing::nearest(side.inward());
    closed(level, inner.swept(Facing::UP, piece.height), inward, "an inner face")?;
    if has_back {
        let [inner, outer] = [inner, outer].map(|line| line.swept(inward, -thickness));
        closed(
            level,
            outer.side(inward.reversed()).swept(Facing::UP, piece.height),
            inward.reversed(),
            "an outer face",
        )?;
        [inner, outer].iter().try_for_each(|band| closed(level, raised(band, piece.height), Facing::UP, "a top"))?;
    }
    Ok(())
}

/// No wall, built or of rock, reaches in over a floor but as a lintel, and none stands out in the void.
pub fn leave_the_way_clear(level: &Survey) -> Verdict {
    for (index, piece) in level.pieces.iter().enumerate().filter(|_| level.spec.walls.is_some()) {
        let (thickness, floor) = (level.spec.wall_thickness(), level.elevation(piece.storey));
        let is_square = is_mitred(piece);
        // Two tunnels must fit in one cell.
        let depth = if piece.shape == "tunnel" { level.spec.cell_size / 2.0 } else { thickness };
        // A tunnel closes the end of the wall of a cave that is higher.
        let mouths = level.doors_of(index).filter(|door| door.room != index && level.is_seamless(door));
        let height = mouths.map(|door| level.pieces[door.room].height).fold(piece.height, f64::max);
        let reach =
            |ground: &Block| ground.widened([X, Z], depth).swept(Facing::UP, height).padded(level.tolerance, 2.0);
        let reach = Vec::from_iter(level.blocks(index).iter().map(reach));
        let lintels = Vec::from_iter(level.doors_of(index).map(|door| {
            let bottom = if level.is_seamless(door) {
                level.sure_headroom(level.sidecar.rooms.len() + door.corridor)
            } else {
                door.height
            };
            level.doorway(door).spanning(Y, floor + bottom, f64::MAX).padded(level.tolerance, 2.0)
        }));
        each_triangle(&[level.part(piece, "walls")?], |triangle| {
            let normal = unit(winding(&triangle.corners));
            let is_plumb = if is_square {
                dot(normal, Facing::nearest(normal).vector()) > 1.0 - 1e-9
            } else {
                normal[Y] == 0.0 || [normal[X], normal[Z]] == [0.0; 2]
            };
            ensure!(is_plumb || piece.is_rock(), "it leans");
            let is_held =
                |point: Point, blocks: &[Block]| blocks.iter().any(|block| block.holds(&Block::around(&[point])));
            let is_on = |wall: &Side| {
                let gap = |&[x, _, z]: &Point| distance_to_segment([x, wall.ends[0][Y], z], wall.ends);
                !wall.is_door && triangle.corners.iter().all(|corner| gap(corner) <= level.slack)
            };
            if !piece.outline.near(&Block::around(&triangle.corners)).any(is_on) {
                over_no_floor(level, &triangle.corners, floor, |point| is_held(point, &lintels))?;
            }
            let is_near = |&corner: &Point| {
                let is_by_a_wall = || piece.outline.has_wall_near(corner, 1.42 * thickness + 2.0 * level.tolerance[X]);
                is_held(corner, &reach) && (!is_square || !piece.is_carved() || is_by_a_wall())
            };
            ensure!(triangle.corners.iter().all(is_near), "it is farther from the floor than a wall reaches");
            Ok(())
        })?;
    }
    Ok(())
}

/// Any part of a triangle that is over a floor at this height is over the very edge of it, or in a lintel.
fn over_no_floor(level: &Survey, corners: &[Point; 3], floor: f64, is_in_a_lintel: impl Fn(Point) -> bool) -> Verdict {
    let (below, margin) = (Block::around(corners).spanning(Y, floor, floor), 2.0 * level.tolerance[X]);
    for (_, (piece, tile)) in level.tiles.near(&below.padded([0.0, level.tolerance[Y], 0.0], 1.0)) {
        let (part, piece) = (over(corners, &tile.corners, 0.0), &level.pieces[*piece]);
        let is_on_the_edge = |&point: &Point| piece.outline.has_wall_near(point, margin);
        let is_clear = part.iter().all(|&point| is_in_a_lintel(point))
            || is_on_the_edge(&centroid(&part)) && part.iter().all(is_on_the_edge);
        ensure!(is_clear, "it stands over the floor of {} at {part:?}", piece.node);
    }
    Ok(())
}

/// Nothing that is drawn is in a framed doorway, or just before it.
pub fn doorways_open(level: &Survey) -> Verdict {
    for door in level.sidecar.doors.iter().filter(|door| level.spec.walls.is_some() && !level.is_seamless(door)) {
        let (opening, inward) = (level.doorway(door).swept(Facing::UP, door.height), level.threshold(door).1);
        // A cave's walls and roof, and a tunnel's, start to close in right at the frame.
        // So does the trim of a plan's wall that is flush with it.
        let depth = if level.pieces[door.room].is_rock() || level.flush_ends(door).contains(&true) {
            0.0
        } else {
            level.spec.cell_size.min(1.0) / 4.0
        };
        if let Some(node) = level.drawn().intruder(&opening.joined(&opening.side(inward).swept(inward, depth))) {
            return Err(format!("{} is in {}", node.name, door.node));
        }
    }
    Ok(())
}

/// A built wall's triangles grow with its corners and doors, never with its length.
pub fn merged(level: &Survey) -> Verdict {
    for (index, piece) in
        level.pieces.iter().enumerate().filter(|(_, piece)| level.spec.walls.is_some() && !piece.is_rock())
    {
        let doors = level.sidecar.rooms.get(index).map_or(0, |room| room.neighbors.len());
        let corners = if piece.is_carved() { piece.outline.corners().concat().len() } else { 4 * piece.rects.len() };
        // The outer face of a slanted wall steps out round each door.
        let each_door = if piece.is_curved() || piece.is_handmade() { 20 } else { 10 };
        let (quads, most) = (level.part(piece, "walls")?.triangles.len() / 2, 4 * corners + each_door * doors);
        ensure!(quads <= most, "the walls of {} are {quads} quads, more than {most}", piece.node);
    }
    Ok(())
}
