//! A level agrees with its other forms: merged, as colliders, and without its kit.

use super::scene::{Scene, middle};
use super::{Built, Case, fit, sight};
use crate::Verdict;
use crate::space::{dot, step, sub, unit, winding};

/// A number for each triangle that is seen, from its place and its facing, in order.
fn fingerprints(level: &Built) -> Vec<f64> {
    let triangles = level.model.nodes.iter().filter(|node| node.visible()).flat_map(|node| &node.triangles);
    let places = triangles.map(|t| step(middle(&t.corners), unit(winding(&t.corners)), 0.01));
    let mut numbers: Vec<_> = places.map(|place| dot(place, [0.83, 0.59, 0.31])).collect();
    numbers.sort_by(f64::total_cmp);
    numbers
}

pub fn merging_keeps_triangles(case: &Case, _: &Scene) -> Verdict {
    let [apart, merged] = [&case.level, &case.merged].map(fingerprints);
    ensure!(apart.len() == merged.len(), "{} triangles are merged into {}", apart.len(), merged.len());
    ensure!(apart.iter().zip(&merged).all(|(a, b)| (a - b).abs() < 1e-3), "merging moves a triangle");
    Ok(())
}

pub fn colliders_are_a_shell(case: &Case, _: &Scene) -> Verdict {
    if case.value("export.collision").is_none() {
        return Ok(());
    }
    let shell = Scene::of_shell(case.level.colliders.as_ref().ok_or("there is no file of colliders")?);
    for stairs in &case.level.sidecar.stairs {
        for share in [0.05, 0.5, 0.95] {
            let at = step(stairs.bottom.point(), sub(stairs.top.point(), stairs.bottom.point()), share);
            let below = shell.cast(step(at, [0.0, 1.0, 0.0], 1.0), [0.0, -1.0, 0.0], 2.0);
            ensure!(below.is_some_and(|(far, _)| (far - 1.0).abs() < 0.005), "{} has no ramp at {at:?}", stairs.node);
        }
    }
    sight::is_closed(case, &shell)?;
    fit::every_cell_has_floor(case, &shell)?;
    fit::doors_are_as_told(case, &shell)
}

pub fn kit_moves_nothing(case: &Case, _: &Scene) -> Verdict {
    let [with, without] = [&case.level.sidecar, &case.plain].map(|sidecar| {
        let rooms = Vec::from_iter(sidecar.rooms.iter().map(|room| (room.rect, room.storey)));
        let doors = Vec::from_iter(sidecar.doors.iter().map(|door| (door.position, door.forward, door.key)));
        (rooms, doors, &sidecar.stairs)
    });
    ensure!(with == without, "with the kit it has {with:?}, and without it {without:?}");
    Ok(())
}
