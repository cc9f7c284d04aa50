//! Invariant 7: props stay inside their room and out of each other, and leave a way.

use super::outlines::{cut_off, entries};
use super::props::each_prop;
use crate::Verdict;
use crate::barriers::sides_of;
use crate::placed::Placed;
use crate::space::{Block, Facing, X, Y, Z, clipped, over};
use crate::survey::Survey;
use crate::tree::Tree;
use crate::ways::{flood, less};

const WAY: f64 = 1.0;
/// Metres that a model may be in a ceiling that it was made to touch.
const HAIR: f64 = 1e-4;

/// Metres from a floor to its ceiling, or to the floor above.
pub fn overhead(level: &Survey, piece: usize) -> f64 {
    let spec = level.spec;
    let storey = spec.storeys.filter(|storeys| storeys.count > 1).map(|storeys| storeys.height);
    spec.ceilings.as_ref().map(|_| level.pieces[piece].height).or(storey).unwrap_or(f64::INFINITY)
}

/// Over its own floor, under the ceiling, and out of walls, lintels and stairs.
pub fn inside(level: &Survey) -> Verdict {
    each_prop(level, |placed| {
        let floor = level.elevation(level.pieces[placed.piece].storey);
        let top = placed.seen().map_or(placed.node.origin[Y], |seen| seen.max[Y]);
        ensure!(top <= floor + overhead(level, placed.piece) + level.blur(), "it pierces the ceiling");
        if placed.rule.is_exempt() {
            // A door's prop may be in its frame, and a key's in a wall.
            return out_of(level, placed, |name| {
                placed.rule.place == "key"
                    && name.ends_with("ceiling")
                    && level.pieces[placed.piece].outline.holds(&placed.extent().widened([X, Z], level.blur()))
            });
        }
        let ground = level.blocks(placed.piece).into_iter().map(|block| block.grown(level.blur()));
        ensure!(less(&[placed.extent()], ground).is_empty(), "it leaves {}", level.pieces[placed.piece].node);
        let core = placed.extent().widened([X, Z], -level.blur());
        for (flight, _) in level.flights_in(placed.piece) {
            ensure!(
                !flight.well.spanning(Y, core.min[Y], core.max[Y]).touches(&core),
                "it is on {}",
                flight.stairs.node
            );
        }
        if level.pieces[placed.piece].is_carved() {
            return within_outline(level, placed).and_then(|()| out_of(level, placed, |_| true));
        }
        // A model may reach below its origin.
        let above_floor =
            placed.seen().map(|seen| seen.spanning(Y, seen.min[Y].max(floor), (seen.max[Y] - HAIR).max(floor)));
        match above_floor.and_then(|seen| level.shell.intruder(&seen.grown(-level.blur()))) {
            Some(node) => Err(format!("it cuts into {}", node.name)),
            None => Ok(()),
        }
    })
}

/// Each of its parts, and its `size`, is over the floor of a carved room.
fn within_outline(level: &Survey, placed: &Placed) -> Verdict {
    let (piece, body) = (&level.pieces[placed.piece], placed.body());
    let size = (placed.rule.size.is_some() || placed.rule.is_marker() && placed.rule.solid)
        .then(|| [0, 4, 5, 1].map(|corner| body[corner]));
    let is_held = placed
        .boxes()
        .into_iter()
        .map(|(top, _)| top)
        .chain(size)
        .all(|ground| piece.outline.holds_convex(&ground, level.blur()));
    ensure!(
        is_held && (!placed.is_point() || piece.outline.has_floor(placed.node.origin, -level.blur())),
        "it leaves the floor of {}",
        piece.node
    );
    Ok(())
}

/// No triangle of the nodes that it `minds` is in one of its parts, above the floor.
fn out_of(level: &Survey, placed: &Placed, minds: impl Fn(&str) -> bool) -> Verdict {
    let floor = level.elevation(level.pieces[placed.piece].storey);
    for (top, bottom) in placed.boxes() {
        let (low, high) = (bottom.max(floor) + level.blur(), top[0][Y] - level.blur() - HAIR);
        for (_, (node, triangle)) in level.shell.near(&Block::around(&top).spanning(Y, low, high)) {
            let between = clipped(&clipped(&triangle.corners, |at| low - at[Y]), |at| at[Y] - high);
            ensure!(over(&between, &top, level.blur()).is_empty() || !minds(&node.name), "it cuts into {}", node.name);
        }
    }
    Ok(())
}

/// Thin panels of one rule, each as wide as the spacing, on two walls that meet.
fn cross_in_a_corner(a: &Placed, b: &Placed) -> bool {
    let is_panel = |placed: &Placed, along: usize| {
        let (width, depth) = (placed.extent().length(along), placed.extent().length(X + Z - along));
        placed.rule.spacing.is_some_and(|spacing| (width - spacing).abs() < 0.003 && 4.0 * depth < width + 0.003)
    };
    a.rule.name == b.rule.name && (is_panel(a, X) && is_panel(b, Z) || is_panel(a, Z) && is_panel(b, X))
}

/// No two boxes overlap, but for panelling in a corner. One may be over another.
pub fn apart(level: &Survey) -> Verdict {
    let bulky = level.props.iter().filter(|placed| !placed.rule.is_exempt() && !placed.is_point());
    let boxes: Tree<_> = bulky.map(|placed| (placed.extent().grown(-level.blur()), placed)).collect();
    for (extent, placed) in boxes.all() {
        for (_, other) in boxes.near(extent) {
            let same = other.prop.id == placed.prop.id || cross_in_a_corner(placed, other);
            ensure!(same || other.piece != placed.piece, "{} is in {}", placed.prop.node, other.prop.node);
        }
    }
    Ok(())
}

/// Where the middle of a square stands as it comes through an opening.
fn step_from(line: Block, way: Facing) -> Block {
    let (middle, across) = (line.centre(), X + Z - way.axis);
    let play = (line.length(across) - WAY).max(0.0) / 2.0;
    line.swept(way, WAY / 2.0).side(way).spanning(across, middle[across] - play, middle[across] + play)
}

/// Where a square 1 m wide could go between doors, stairs, keys and the spawn of an empty room or corridor, it still can.
pub fn leave_a_way(level: &Survey) -> Verdict {
    let (sidecar, half) = (level.sidecar, WAY / 2.0 - level.blur());
    for (index, piece) in level.pieces.iter().enumerate() {
        let (mut floor, mut goals) = (level.blocks(index), Vec::new());
        for door in level.doors_of(index) {
            let (line, inward) = level.threshold(door);
            floor.push(line.swept(inward, WAY));
            goals.push((door.node.as_str(), step_from(line, inward)));
        }
        let all = floor.iter().fold(floor[0], |all, block| all.joined(block));
        let solids = level.solids_near(&all);
        // `handmade::ways` has the promise for those.
        if solids.is_empty() || piece.is_handmade() {
            continue;
        }
        goals.extend(
            level.flights_in(index).map(|(f, end)| (f.stairs.node.as_str(), step_from(f.end(end).0, f.end(end).1))),
        );
        let keys = sidecar.keys.iter().map(|key| (key.node.as_str(), key.room, key.position));
        let spots = keys.chain([("the spawn", sidecar.start(), sidecar.spawn)]).filter(|spot| spot.1 == index);
        if piece.is_carved() {
            let mut places = entries(level, index, WAY / 2.0);
            places.extend(spots.map(|(name, _, position)| (name, position.point())));
            let flights = level.flights_in(index).flat_map(|(flight, _)| sides_of(flight.well));
            let empty = Vec::from_iter(piece.outline.sides().map(|side| side.ends).chain(flights));
            let furnished = Vec::from_iter(empty.iter().copied().chain(solids.into_iter().flat_map(sides_of)));
            if let Some([from, to]) = cut_off(&places, half, [empty, furnished]) {
                return Err(format!("in {} no way 1 m wide leads from {from} to {to}", piece.node));
            }
            continue;
        }
        goals.extend(spots.map(|(name, _, position)| (name, Block::around(&[position.point()]))));

        let void =
            less(&[all.widened([X, Z], WAY)], floor.iter().map(|block| block.widened([X, Z], level.blur() / 4.0)));
        let fixed = void.into_iter().chain(level.flights_in(index).map(|(flight, _)| flight.well));
        let empty = less(&[all], fixed.map(|block| block.widened([X, Z], half)));
        let furnished = less(&empty, solids.iter().map(|block| block.widened([X, Z], half)));
        let near = |goal: &Block| goal.padded([0.0, 1.0, 0.0], 1.0);
        for (from, start) in &goals {
            let [before, after] = [&empty, &furnished].map(|free| flood(free.clone(), &near(start)));
            for (to, goal) in &goals {
                let [could, can] = [&before, &after].map(|parts| parts.iter().any(|part| part.touches(&near(goal))));
                ensure!(can || !could, "in {} no way 1 m wide leads from {from} to {to}", piece.node);
            }
        }
    }
    Ok(())
}
