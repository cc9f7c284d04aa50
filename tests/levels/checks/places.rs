//! Each prop stands where its `place` says, and faces as it should.

use std::collections::{BTreeMap, BTreeSet};

use super::props::each_prop;
use crate::Verdict;
use crate::placed::Placed;
use crate::space::{Block, Facing, Point, X, Y, Z, distance, sub, turned};
use crate::survey::Survey;

/// Whether it looks this way before its `rotation`.
fn faces(placed: &Placed, way: Point) -> bool {
    placed.rule.rotation.is_none_or(|degrees| distance(placed.node.forward, turned(way, degrees)) < 1e-5)
}

/// Its side that looks this way, flat on the floor, with its offset in that direction undone.
fn side(placed: &Placed, facing: Facing) -> Block {
    let (side, anchor) = (placed.extent().side(facing), placed.anchor());
    let at = side.min[facing.axis] - sub(placed.node.origin, anchor)[facing.axis];
    side.spanning(facing.axis, at, at).spanning(Y, anchor[Y], anchor[Y])
}

/// Whether that side is on an edge of its own floor.
fn is_on_edge(level: &Survey, placed: &Placed, facing: Facing) -> bool {
    let (piece, at) = (&level.pieces[placed.piece], side(placed, facing).min[facing.axis]);
    let edges = piece.rects.iter().map(|&rect| level.block(rect, piece.storey).side(facing).min[facing.axis]);
    edges.into_iter().any(|edge| (edge - at).abs() <= level.blur())
}

/// The way to the wall that its back touches: an edge with no floor behind it, so not a doorway.
fn wall_behind(level: &Survey, placed: &Placed) -> Option<Facing> {
    Facing::SIDEWAYS.into_iter().find(|&back| {
        let beyond = side(placed, back).swept(back, level.spec.cell_size / 2.0).side(back);
        let mut margins = [-level.blur(), level.blur(), -level.blur()];
        margins[back.axis] = 0.0;
        faces(placed, back.reversed().vector())
            && is_on_edge(level, placed, back)
            // Without corridors, another room may lie right behind.
            && (level.spec.corridors.is_none() || level.ground.near(&beyond.padded(margins, 1.0)).is_empty())
    })
}

pub fn as_asked(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    each_prop(level, |placed| {
        let (anchor, piece) = (placed.anchor(), &level.pieces[placed.piece]);
        let floor = level.elevation(piece.storey);
        ensure!((anchor[Y] - floor).abs() <= 2.0 * level.tolerance[Y], "it is not at its elevation");
        ensure!(placed.node.forward[Y].abs() < 1e-6, "it leans");
        let (point, way) = match placed.rule.place {
            "wall" | "corner" => {
                ensure!(wall_behind(level, placed).is_some(), "it doesn't stand with its back to a wall");
                return Ok(());
            }
            "door" | "lock" => {
                let door = &sidecar.doors[placed.prop.door as usize];
                (door.position.point(), door.forward.point())
            }
            "key" => (sidecar.keys[placed.prop.key as usize].position.point(), [0.0, 0.0, 1.0]),
            // A flight may have the centre.
            "center" if level.flights_in(placed.piece).next().is_none() => {
                (level.node(piece.node)?.origin, [0.0, 0.0, 1.0])
            }
            _ => (anchor, [0.0, 0.0, 1.0]),
        };
        ensure!(distance(anchor, point) <= level.blur(), "its origin is off its point, {point:?}");
        ensure!(faces(placed, way), "it faces {:?}", placed.node.forward);
        Ok(())
    })
}

/// It touches two walls, and no other of its rule has that corner.
pub fn corners(level: &Survey) -> Verdict {
    let mut taken = BTreeSet::new();
    for placed in level.props.iter().filter(|placed| placed.rule.place == "corner") {
        let touched: Vec<_> = (0..4).filter(|&side| is_on_edge(level, placed, Facing::SIDEWAYS[side])).collect();
        let name = &placed.prop.node;
        ensure!(
            touched.iter().any(|&side| side < 2) && touched.iter().any(|&side| side >= 2),
            "{name} is in no corner"
        );
        // One as wide as its room is in two.
        ensure!(
            touched.len() > 2 || taken.insert((placed.rule.name, placed.piece, touched)),
            "{name} shares its corner"
        );
    }
    Ok(())
}

/// Along one wall, the middles of a rule's props are `spacing` apart or more.
pub fn spacing(level: &Survey) -> Verdict {
    let mut rows = BTreeMap::<_, Vec<f64>>::new();
    // One that is turned at random could belong to either wall of a corner.
    for placed in level.props.iter().filter(|placed| placed.rule.rotation.is_some()) {
        let (Some(spacing), Some(back)) = (placed.rule.spacing, wall_behind(level, placed)) else { continue };
        let line = (side(placed, back).min[back.axis] / level.spec.cell_size).round() as i64;
        let row = rows.entry((placed.rule.name, placed.piece, back.axis, line)).or_default();
        let at = placed.extent().centre()[X + Z - back.axis];
        let apart = row.iter().all(|other| (other - at).abs() >= spacing - 2.0 * level.blur());
        ensure!(apart, "{} is less than {spacing} m from another", placed.prop.node);
        row.push(at);
    }
    Ok(())
}
