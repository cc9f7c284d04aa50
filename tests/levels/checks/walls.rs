//! Invariant 4. The masonry should be the band of `thickness` round all the ground, plus lintels.

use super::floors::lies_over;
use super::surfaces::each_triangle;
use crate::Verdict;
use crate::random::Dice;
use crate::space::{Block, Facing, Point, X, Y, Z, area_within, dot, hit, scale, step, unit, winding};
use crate::survey::{Survey, raised};
use crate::tree::Tree;

/// The masonry over each doorway, with the way into its room.
fn lintels(level: &Survey) -> Tree<Facing> {
    let spec = level.spec;
    let doors = level.sidecar.doors.iter().filter(|_| spec.door_height() < spec.wall_height());
    doors
        .map(|door| {
            let (line, inward) = level.threshold(door);
            let underside = raised(&line.swept(inward, -spec.wall_thickness()), spec.door_height());
            (underside.swept(Facing::UP, spec.wall_height() - spec.door_height()), inward)
        })
        .collect()
}

/// The parts of a face that no lintel hides.
fn beside_lintels(level: &Survey, lintels: &Tree<Facing>, face: Block, facing: Facing) -> Vec<Block> {
    let in_front = face.swept(facing, 2.0 * level.tolerance[facing.axis]).side(facing);
    lintels.near(&in_front).into_iter().fold(vec![face], |parts, (lintel, _)| {
        parts.iter().flat_map(|part| part.without(lintel, facing.plane())).collect()
    })
}

/// Inner faces, outer faces, tops and lintels are all there, without a crack.
pub fn solid(level: &Survey) -> Verdict {
    let (height, thickness) = (level.spec.wall_height(), level.spec.wall_thickness());
    if level.spec.walls.is_none() {
        return Ok(());
    }
    let lintels = lintels(level);
    let closed = |face: Block, facing: Facing, what: &str| {
        ensure!(level.shell.fill(&face, facing), "{what} is open in {face:?}");
        Ok(())
    };
    let inner = level.outline(0.0).into_iter().map(|(line, out)| (line, out.reversed(), "an inner face"));
    let outer = level.outline(thickness).into_iter().map(|(line, out)| (line, out, "an outer face"));
    for (line, facing, what) in inner.chain(outer) {
        for face in beside_lintels(level, &lintels, line.swept(Facing::UP, height), facing) {
            closed(face, facing, what)?;
        }
        closed(raised(&line.swept(facing, -thickness), height), Facing::UP, "a top")?;
    }
    for &(lintel, inward) in lintels.all() {
        for facing in [inward, inward.reversed(), Facing::UP, Facing::DOWN] {
            closed(lintel.side(facing), facing, "a lintel")?;
        }
    }
    Ok(())
}

/// Behind every wall face is masonry: none crosses a floor or a doorway, or stands out in the void.
pub fn leave_the_way_clear(level: &Survey) -> Verdict {
    let (height, thickness) = (level.spec.wall_height(), level.spec.wall_thickness());
    let (lintels, margin) = (lintels(level), scale(level.tolerance, 2.0));
    each_triangle(&level.parts("walls"), |triangle| {
        let normal = unit(winding(&triangle.corners));
        let facing = Facing::nearest(normal);
        ensure!(dot(normal, facing.vector()) > 1.0 - 1e-9, "it leans");
        let behind = triangle.corners.map(|corner| step(corner, normal, -margin[facing.axis]));
        let depth = behind[0][facing.axis];
        let bounds = Block::around(&behind).inset(facing, margin).spanning(facing.axis, depth, depth);

        let mut supported = [false; 3];
        let below = bounds.spanning(Y, bounds.max[Y] - height, bounds.min[Y]);
        for (ground, _) in level.ground.near(&below.widened([X, Z], thickness + margin[X])) {
            let air = ground.swept(Facing::UP, height);
            for (corner, found) in triangle.corners.iter().zip(&mut supported) {
                *found |= air.widened([X, Z], thickness).padded(margin, 1.0).holds(&Block::around(&[*corner]));
            }
            if air.touches(&bounds) {
                let within = |block: &Block| area_within(&behind, block, facing.plane());
                let over_doors = lintels.near(&bounds).into_iter().filter(|(lintel, _)| lintel.touches(&air));
                let excused: f64 = over_doors.map(|(lintel, _)| within(&lintel.padded(margin, 1.0))).sum();
                let intruding = within(&air.padded(margin, -1.0));
                ensure!(intruding <= excused + 1e-9 * air.area(facing.plane()), "it stands over the floor {ground:?}");
            }
        }
        ensure!(supported == [true; 3], "it is farther from the floor than a wall reaches");
        Ok(())
    })
}

/// A wall's triangles grow with its corners and doors, never with its length.
pub fn merged(level: &Survey) -> Verdict {
    if level.spec.walls.is_none() {
        return Ok(());
    }
    for (index, piece) in level.pieces.iter().enumerate() {
        let doors = level.sidecar.rooms.get(index).map_or(0, |room| room.neighbors.len());
        let (quads, most) = (level.part(piece, "walls")?.triangles.len() / 2, 16 * piece.rects.len() + 10 * doors);
        ensure!(quads <= most, "the walls of {} are {quads} quads, more than {most}", piece.node);
    }
    Ok(())
}

/// Ceilings face down from the walls' height, over all the floor that no lintel covers and no flight leaves.
pub fn ceilings(level: &Survey) -> Verdict {
    if level.spec.ceilings.is_none() {
        return Ok(());
    }
    let lintels = lintels(level);
    for (index, piece) in level.pieces.iter().enumerate() {
        let blocks: Vec<_> =
            level.opened(index, 0).iter().map(|block| raised(block, level.spec.wall_height())).collect();
        lies_over(level, level.part(piece, "ceiling")?, &blocks, Facing::DOWN)?;
        for block in blocks.iter().flat_map(|&block| beside_lintels(level, &lintels, block, Facing::DOWN)) {
            ensure!(level.shell.fill(&block, Facing::DOWN), "{} is open above in {block:?}", piece.node);
        }
    }
    Ok(())
}

/// A second opinion that assumes no shape: rays from inside first meet the front of a face.
pub fn no_ray_gets_out(level: &Survey) -> Verdict {
    if level.spec.ceilings.is_none() {
        return Ok(());
    }
    let mut dice = Dice(0);
    let grounds = (0..level.pieces.len()).flat_map(|piece| level.opened(piece, 0));
    let rooms = grounds.map(|ground| ground.swept(Facing::UP, level.spec.door_height()));
    // The air over a flight's lowest third, up to the next floor. It is where a leak is likeliest, so it gets more rays.
    let wells = level.flights.iter().flat_map(|flight| {
        let (well, foot) = (flight.well, flight.end(0).0);
        let air = foot.swept(flight.up, well.length(flight.up.axis) / 3.0);
        [air.spanning(Y, well.centre()[Y], well.max[Y]); 12]
    });
    for air in rooms.chain(wells) {
        let inside = air.padded(level.tolerance, -1.0);
        let from = [X, Y, Z].map(|axis| inside.min[axis] + dice.share() * inside.length(axis));
        let direction = [X, Y, Z].map(|axis| (dice.share() - 0.5) * air.length(axis));
        ensure!(meets_a_front(level, from, direction), "a ray from {from:?} along {direction:?} gets out");
    }
    Ok(())
}

fn meets_a_front(level: &Survey, from: Point, direction: Point) -> bool {
    // Most rays end nearby, so the search starts short.
    for reach in (0..16).map(|doublings| 4f64.powi(doublings)) {
        let path = Block::around(&[from, step(from, direction, reach)]);
        let [mut front, mut back] = [f64::INFINITY; 2];
        for (_, (_, triangle)) in level.shell.trees().iter().flat_map(|tree| tree.near(&path)) {
            if let Some(along) = hit(from, direction, &triangle.corners) {
                let nearest = if dot(winding(&triangle.corners), direction) < 0.0 { &mut front } else { &mut back };
                *nearest = nearest.min(along);
            }
        }
        if front.min(back) <= reach {
            return front <= back * (1.0 + 1e-9);
        }
    }
    false
}
