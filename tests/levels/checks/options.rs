//! What `light.most`, `stretch`, `optional` and `retry` promise.

use std::collections::BTreeMap;

use super::props::each_prop;
use crate::Verdict;
use crate::proof::{Doubt, doubts};
use crate::read::sidecar_of;
use crate::space::{Block, Facing, X, Y, Z};
use crate::spec::Spec;
use crate::survey::Survey;

/// In each room and corridor, a rule lights `most` of its props, or all of them if it has fewer.
pub fn most_lights(level: &Survey) -> Verdict {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for placed in &level.props {
        groups.entry((placed.piece, placed.rule.name)).or_default().push(placed);
    }
    for ((piece, name), props) in groups {
        let most = props[0].rule.light.map_or(0, |lamp| lamp.most.unwrap_or(usize::MAX));
        let nodes = props.iter().flat_map(|placed| &placed.below);
        let (lit, wanted) = (nodes.filter(|node| node.light.is_some()).count(), most.min(props.len()));
        ensure!(lit == wanted, "{} has {lit} lights of {name}, not {wanted}", level.pieces[piece].node);
    }
    Ok(())
}

/// A stretched model reaches both sides of its doorway, and with walls its floor and its top. So does its collider.
pub fn stretched(level: &Survey) -> Verdict {
    each_prop(level, |placed| {
        if !placed.rule.stretch {
            return Ok(());
        }
        let door = &level.sidecar.doors[placed.prop.door as usize];
        let (middle, across) = (door.position.point(), X + Z - Facing::nearest(door.forward.point()).axis);
        let body = placed.nodes("body").into_iter().flat_map(|body| &body.triangles);
        let collider = body.map(|triangle| Block::around(&triangle.corners)).reduce(|a, b| a.joined(&b));
        // A collider's corners are rounded to a grid.
        for (what, block, play) in [("model", placed.seen(), 0.0), ("collider", collider, 0.02)] {
            let Some(block) = block else { continue };
            let spans = |axis: usize, low: f64, length: f64| {
                (block.min[axis] - low).abs().max((block.max[axis] - low - length).abs()) <= play + level.blur()
            };
            let is_wide = spans(across, middle[across] - door.width / 2.0, door.width);
            ensure!(is_wide, "its {what} is not from side to side of {}: {block:?}", door.node);
            let is_high = door.height == 0.0 || spans(Y, middle[Y], door.height);
            ensure!(is_high, "its {what} is not from the floor to the top of {}: {block:?}", door.node);
        }
        Ok(())
    })
}

/// An optional rule isn't left out of a room that is proved to hold every rule.
pub fn optional_where_it_fits(level: &Survey) -> Verdict {
    if !level.spec.props.iter().any(|rule| rule.optional) {
        return Ok(());
    }
    let mut required = level.spec.clone();
    required.props.iter_mut().for_each(|rule| rule.optional = false);
    let doubts = doubts(&required, level.sidecar);
    for room in &level.sidecar.rooms {
        let name = format!("room {}", room.id);
        // A total goes before what is optional.
        let has_total =
            required.props.iter().any(|rule| rule.total.is_some() && rule.suits_piece(level.sidecar, room.id));
        if has_total
            || !level.is_as_proved(room.id)
            || doubts.iter().any(|doubt| matches!(doubt, Doubt::Prop { host, .. } if *host == name))
        {
            continue;
        }
        for rule in required.props.iter().filter(|rule| !rule.is_exempt() && rule.suits_piece(level.sidecar, room.id)) {
            let rule = rule.in_piece(level.sidecar, room.id);
            let count = level.props.iter().filter(|p| p.piece == room.id && p.rule.name == rule.name).count();
            ensure!(count >= rule.least(), "{name} has {count} of {}, and space for {}", rule.name, rule.least());
        }
    }
    Ok(())
}

/// With `retry`, the sidecar's seed gives the level back at once, and without it.
pub fn retried_seed(level: &Survey) -> Verdict {
    if level.spec.retry {
        // A wing may need its own later attempts.
        let pasted =
            Spec { retry: !level.spec.rerolls.is_empty(), attempts: Some(1), ..level.spec.seeded(&level.sidecar.seed) };
        let again = sidecar_of(&pasted).map_err(|error| format!("its seed is refused: {error}"))?;
        ensure!(again == *level.sidecar, "its seed gives another level");
    }
    Ok(())
}
