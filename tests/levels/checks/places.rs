//! Each prop stands where its `place` says, and faces as it should.

use super::mounts::wall_behind;
use super::props::each_prop;
use crate::Verdict;
use crate::placed::Placed;
use crate::space::{Point, Y, distance, turned};
use crate::survey::Survey;

/// Whether it looks this way before its `rotation`.
fn faces(placed: &Placed, way: Point) -> bool {
    placed.rule.rotation.is_none_or(|degrees| distance(placed.node.forward, turned(way, degrees)) < 1e-5)
}

pub fn as_asked(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    each_prop(level, |placed| {
        // `handmade::as_drawn` finds those.
        if level.spec.is_planned(placed.rule) {
            return Ok(());
        }
        let (anchor, piece) = (placed.anchor(), &level.pieces[placed.piece]);
        let floor = level.elevation(piece.storey);
        ensure!((anchor[Y] - floor).abs() <= 2.0 * level.tolerance[Y], "it is not at its elevation");
        ensure!(placed.node.forward[Y].abs() < 1e-6, "it leans");
        let (point, way) = match placed.rule.place {
            "wall" | "corner" => {
                ensure!(wall_behind(level, placed).is_some(), "it doesn't stand with its back to a wall");
                return Ok(());
            }
            "door" | "lock" | "secret" | "one_way" => {
                let door = &sidecar.doors[placed.prop.door as usize];
                (door.position.point(), door.forward.point())
            }
            "key" => (sidecar.keys[placed.prop.key as usize].position.point(), [0.0, 0.0, 1.0]),
            // A flight may have the centre.
            "center" if level.flights_in(placed.piece).next().is_none() => {
                let centre = sidecar.rooms.get(placed.piece).map(|room| room.center.point());
                (centre.unwrap_or(level.node(piece.node)?.origin), [0.0, 0.0, 1.0])
            }
            _ => (anchor, [0.0, 0.0, 1.0]),
        };
        ensure!(distance(anchor, point) <= level.blur(), "its origin is off its point, {point:?}");
        ensure!(faces(placed, way), "it faces {:?}", placed.node.forward);
        Ok(())
    })
}
