//! A second opinion that assumes no shape: a ray first meets the front of a face.

use crate::Verdict;
use crate::random::Dice;
use crate::read::model::{Node, Triangle};
use crate::read::sidecar::Door;
use crate::space::{Block, Point, X, Y, Z, distance, dot, hit, scale, step, sub, winding};
use crate::survey::{Survey, raised};

/// What a ray meets first.
enum Sight<'a> {
    Front,
    Back(&'a Node, Point),
    Nothing,
}

/// Up to `most` times `direction` away.
fn look<'a>(level: &Survey<'a>, from: Point, direction: Point, most: f64) -> Sight<'a> {
    // Most rays end nearby, so the search starts short.
    let first = 2.0 * level.spec.cell_size.max(1.0) / distance(direction, [0.0; 3]);
    let mut sights =
        [first, 4.0 * first, most].into_iter().map(|reach| look_up_to(level, from, direction, reach.min(most)));
    sights.find(|sight| !matches!(sight, Sight::Nothing)).unwrap_or(Sight::Nothing)
}

fn look_up_to<'a>(level: &Survey<'a>, from: Point, direction: Point, most: f64) -> Sight<'a> {
    let (mut front, mut back) = (f64::INFINITY, None::<(f64, &Node)>);
    let mut meet = |&(node, triangle): &(&'a Node, &Triangle)| match hit(from, direction, &triangle.corners) {
        Some(along) if along > most => {}
        Some(along) if dot(winding(&triangle.corners), direction) < 0.0 => front = front.min(along),
        Some(along) if back.is_none_or(|back| along < back.0) => back = Some((along, node)),
        _ => {}
    };
    let path = Block::around(&[from, step(from, direction, most.min(1e12))]);
    let is_passed = |block: &Block| block.touches(&path) && block.is_passed(from, direction, most);
    level.drawn().trees().iter().flat_map(|tree| tree.matching(is_passed)).for_each(|(_, face)| meet(face));
    match back.filter(|back| back.0 * (1.0 + 1e-9) < front) {
        Some((along, node)) => Sight::Back(node, step(from, direction, along)),
        None if front.is_finite() => Sight::Front,
        None => Sight::Nothing,
    }
}

/// Slanted faces meet only as well as floats allow, so a fault counts if the rays a few floats away have one too.
fn confirmed(level: &Survey, from: Point, fault: impl Fn(Point) -> Option<String>) -> Verdict {
    let beside = [[3.0, 1.0, -2.0], [-2.0, 3.0, 1.0], [-1.0, -3.0, 3.0]]
        .map(|floats: Point| [X, Y, Z].map(|axis| from[axis] + floats[axis] * level.tolerance[axis]));
    fault(from).filter(|_| beside.iter().all(|&from| fault(from).is_some())).map_or(Ok(()), Err)
}

fn within(dice: &mut Dice, block: &Block) -> Point {
    [X, Y, Z].map(|axis| block.min[axis] + dice.share() * block.length(axis))
}

/// Under ceilings no ray gets out, and with or without them none meets a face from behind.
pub fn from_inside(level: &Survey) -> Verdict {
    if level.spec.walls.is_none() {
        return Ok(());
    }
    let (mut dice, cell, is_roofed) = (Dice(0), level.spec.cell_size, level.spec.ceilings.is_some());
    let cast = |from: Point, direction: Point, storey: usize| {
        // Without ceilings, the underside of the storey above is in sight, with its pits.
        let is_open = !is_roofed && direction[Y] > 0.0 && storey + 1 < level.sidecar.map.storeys;
        let most = if is_open {
            (level.elevation(storey + 1) - 4.0 * level.tolerance[Y] - from[Y]) / direction[Y]
        } else {
            f64::MAX
        };
        confirmed(level, from, |from| match look(level, from, direction, most) {
            Sight::Back(node, at)
                if is_open && node.name.contains("_pit_") && at[Y] > level.elevation(storey) + 2.0 =>
            {
                None
            }
            Sight::Back(node, at) => {
                Some(format!("a ray from {from:?} gets out through the back of {} at {at:?}", node.name))
            }
            Sight::Nothing if is_roofed => Some(format!("a ray from {from:?} along {direction:?} gets out")),
            _ => None,
        })
    };
    for (index, piece) in level.pieces.iter().enumerate() {
        let floor = level.elevation(piece.storey);
        let air = |ground: &Block| {
            ground.spanning(Y, floor, floor + level.sure_headroom(index)).padded(level.tolerance, -4.0)
        };
        let margin = 4.0 * level.tolerance[X] + if piece.has_trim() { 0.2 * level.ornament_scale() } else { 0.0 };
        let is_in_the_air = |from: Point| {
            let is_in_a_flight =
                level.flights_in(index).any(|(flight, _)| flight.well.grown(margin).touches(&Block::around(&[from])));
            piece.outline.has_floor(from, margin) && !is_in_a_flight
        };
        for ground in level.blocks(index) {
            for _ in 0..if piece.is_carved() || piece.is_rock() { 6 } else { 1 } {
                let (from, direction) =
                    (within(&mut dice, &air(&ground)), sub(within(&mut dice, &air(&ground)), air(&ground).centre()));
                if is_in_the_air(from) {
                    cast(from, direction, piece.storey)?;
                }
            }
        }
        // Where two spaces meet a leak is likeliest, so rays are aimed all round each doorway.
        for door in level.doors_of(index).filter(|_| level.spec.has_looks()) {
            let (line, top) = (level.threshold(door).0, piece.height.max(level.pieces[door.room].height));
            for _ in 0..4 {
                let from = within(&mut dice, &air(&line.widened([X, Z], cell)));
                let target = within(
                    &mut dice,
                    &line.widened([X, Z], cell / 2.0).spanning(Y, floor + door.height / 2.0, floor + top),
                );
                if is_in_the_air(from) {
                    cast(from, sub(target, from), piece.storey)?;
                }
            }
        }
    }
    // The air over a flight's lowest third, up to the next floor.
    for flight in level.flights.iter().filter(|_| is_roofed) {
        let (well, foot) = (flight.well, flight.end(0).0);
        let air = foot.swept(flight.up, well.length(flight.up.axis) / 3.0).spanning(Y, well.centre()[Y], well.max[Y]);
        for _ in 0..12 {
            let from = within(&mut dice, &air.padded(level.tolerance, -4.0));
            cast(from, sub(within(&mut dice, &air), air.centre()), 0)?;
        }
    }
    Ok(())
}

/// From over each storey, walls show only their fronts. Ceilings have no top, and nor have their parts in a doorway.
pub fn from_outside(level: &Survey) -> Verdict {
    let (mut dice, cell) = (Dice(1), level.spec.cell_size);
    let sky = level.pieces.iter().map(|piece| piece.height).fold(0.0, f64::max);
    for (index, piece) in level.pieces.iter().enumerate().filter(|_| level.spec.walls.is_some()) {
        let floor = level.elevation(piece.storey);
        let spare = if level.sidecar.map.storeys > 1 { level.sidecar.map.storey_height - sky } else { sky };
        let sides = Vec::from_iter(piece.outline.sides().map(|side| Block::around(&side.ends)));
        let doors = level.doors_of(index).map(|door| level.threshold(door).0).filter(|_| level.spec.has_looks());
        let any = Vec::from_iter((0..1 + sides.len() / 8).map(|_| dice.pick(&sides)));
        for place in doors.flat_map(|door| [door; 2]).chain(any) {
            let target = within(&mut dice, &place.widened([X, Z], cell / 2.0).spanning(Y, floor, floor + piece.height));
            let over = floor + sky + spare / 2.0;
            let from = within(&mut dice, &Block::around(&[target]).widened([X, Z], 3.0 * cell).spanning(Y, over, over));
            let in_shaft = |well: Block| well.widened([X, Z], cell).touches(&Block::around(&[from]));
            if level.flights.iter().any(|flight| in_shaft(flight.well)) {
                continue;
            }
            let direction = scale(sub(target, from), 1.0 / distance(target, from));
            let most = (floor + 4.0 * level.tolerance[Y] - from[Y]) / direction[Y];
            confirmed(level, from, |from| match look(level, from, direction, most) {
                // A pit of the storey above hangs down into the space that the ray starts in.
                Sight::Back(node, at) if node.name.contains("_pit_") && at[Y] > floor + sky => None,
                Sight::Back(node, at) if !node.name.ends_with("ceiling") && !is_over_a_door(level, at) => {
                    Some(format!("a ray from {from:?} sees the back of {} at {at:?}", node.name))
                }
                _ => None,
            })?;
        }
    }
    Ok(())
}

/// It is on the rock over a cave's mouth, or on the underside of a lintel that has no height.
fn is_over_a_door(level: &Survey, point: Point) -> bool {
    let is_on = |place: Block| place.padded(level.tolerance, 1.0).holds(&Block::around(&[point]));
    let is_over = |door: &Door| match level.is_seamless(door) {
        true => is_on(level.threshold(door).0.spanning(Y, point[Y], point[Y])),
        false => door.height == level.pieces[door.room].height && is_on(raised(&level.doorway(door), door.height)),
    };
    level.spec.ceilings.is_some() && level.sidecar.doors.iter().any(is_over)
}
