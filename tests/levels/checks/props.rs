//! Props are what their rules ask for: how many, of which model, with which light and collider.

use std::collections::{BTreeMap, BTreeSet};

use super::clutter::overhead;
use crate::placed::Placed;
use crate::read::model::Node;
use crate::space::{Block, Point, distance};
use crate::survey::Survey;
use crate::{Verdict, kit};

/// Runs a check on each prop, and says which failed.
pub fn each_prop<'a>(level: &Survey<'a>, check: impl Fn(&Placed<'a>) -> Verdict) -> Verdict {
    level.props.iter().try_for_each(|placed| check(placed).map_err(|fault| format!("{}: {fault}", placed.prop.node)))
}

/// The sidecar, the node and the rule say the same.
pub fn listed(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    let unknown = sidecar.props.iter().find(|prop| level.props.iter().all(|placed| placed.prop.id != prop.id));
    ensure!(level.props.len() == sidecar.props.len(), "{unknown:?} has no rule, node, room or corridor");
    each_prop(level, |&Placed { prop, rule, node, .. }| {
        let from_list = rule.models.contains(&prop.model.as_str()) || rule.models.is_empty() && prop.model.is_empty();
        ensure!(from_list, "its model is {:?}", prop.model);
        ensure!(prop.solid == rule.solid && prop.extras == rule.extras(), "it is unlike its rule: {prop:?}");
        let labelled =
            node.extras["prop"] == rule.name && prop.extras.iter().all(|(key, value)| node.extras[key] == *value);
        let tied = [("door", prop.door), ("key", prop.key)]
            .iter()
            .all(|(name, id)| node.extras[name].as_i64().unwrap_or(-1) == *id);
        ensure!(labelled && tied, "its node's extras are {}", node.extras);
        ensure!(level.same(node.origin, prop.position.point()), "its node is at {:?}", node.origin);
        ensure!(distance(node.forward, prop.forward.point()) < 1e-5, "its node faces {:?}", node.forward);
        Ok(())
    })
}

/// Each room, corridor, door or key has as many as its rule gives it.
pub fn counts(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    for rule in level.spec.props.iter().filter(|rule| !level.spec.is_planned(rule)) {
        // By piece, door and key.
        let mut found = BTreeMap::new();
        for placed in level.props.iter().filter(|placed| placed.rule.name == rule.name) {
            *found.entry((placed.piece, placed.prop.door, placed.prop.key)).or_insert(0) += 1;
        }
        let doors = sidecar.doors.iter().filter(|door| rule.suits_door(sidecar, door));
        let keys = sidecar.keys.iter().filter(|key| rule.suits_key(key));
        let hosts: Vec<_> = match rule.place {
            "key" => keys.map(|key| (key.room, -1, key.id as i64)).collect(),
            _ if rule.is_exempt() => doors.map(|door| (door.room, door.id as i64, door.key)).collect(),
            _ => (0..level.pieces.len()).map(|piece| (piece, -1, -1)).collect(),
        };
        for host in hosts.iter().filter(|host| rule.suits_piece(sidecar, host.0)) {
            let count = found.remove(host).unwrap_or(0);
            let here = rule.in_piece(sidecar, host.0);
            let (least, most) = match rule.place {
                _ if rule.spacing.is_some() || rule.grid.is_some() => (here.least(), usize::MAX),
                "floor" | "wall" | "corner" => (here.least(), here.count[1]),
                _ => (here.least(), here.count[1].min(1)),
            };
            // A corridor that is shorter than the spacing, and the metre kept at its doors, may go without.
            let piece = &level.pieces[host.0];
            let longest = piece.rects.iter().map(|rect| rect.width.max(rect.depth)).max().unwrap_or(0);
            let is_short = |spacing: f64| longest as f64 * level.spec.cell_size < spacing + 1.0;
            let least = if host.0 >= sidecar.rooms.len() && rule.spacing.is_some_and(is_short) { 0 } else { least };
            ensure!((least..=most).contains(&count), "{} has {count} of {}", level.pieces[host.0].node, rule.name);
        }
        if let Some((host, _)) = found.first_key_value() {
            return Err(format!("{} has a {} that it shouldn't", level.pieces[host.0].node, rule.name));
        }
    }
    Ok(())
}

fn agree(level: &Survey, found: &[Point], wanted: &[Point]) -> bool {
    found.len() == wanted.len() && found.iter().zip(wanted).all(|(&a, &b)| distance(a, b) <= level.blur())
}

/// Every vertex is the kit's, scaled, turned and moved, and hierarchy and material are kept.
pub fn models(level: &Survey) -> Verdict {
    each_prop(level, |placed| {
        let (parts, piece) = (placed.nodes("part"), kit::piece(&placed.prop.model));
        ensure!(placed.node.vertices == 0, "its own node has a mesh");
        ensure!(parts.len() == piece.map_or(0, |piece| piece.parts.len()), "it has {} parts", parts.len());
        let Some(piece) = piece else { return Ok(()) };
        let mut parent = placed.node;
        for (index, part @ Node { name, triangles, .. }) in parts.into_iter().enumerate() {
            let hangs = part.parent.is_some_and(|index| level.model.nodes[index].name == parent.name);
            ensure!(hangs && name.contains(piece.parts[index].name), "{name} is not where the model has it");
            let found: Vec<_> = triangles.iter().flat_map(|triangle| triangle.corners).collect();
            let wanted = piece.corners(index).into_iter().map(|c| placed.to_world(placed.scaled(c)));
            ensure!(agree(level, &found, &Vec::from_iter(wanted)), "{name} has other vertices than the model");
            let material = triangles[0].material.map(|index| &level.model.materials[index]);
            let kept = material.is_some_and(|m| m.roughness == 0.25 && m.texture.is_some() == piece.textured);
            ensure!(kept && triangles[0].uvs.is_some() && triangles[0].normals.is_some(), "{name} has lost its looks");
            parent = part;
        }
        Ok(())
    })
}

/// A model is stored once however often it is placed, and an image once however many carry it.
pub fn stored_once(level: &Survey) -> Verdict {
    let mut meshes = BTreeMap::new();
    for placed in level.props.iter().filter(|placed| !placed.prop.model.is_empty()) {
        let used: Vec<_> = placed.nodes("part").iter().map(|part| part.mesh).collect();
        let model = &placed.prop.model;
        ensure!(*meshes.entry(model).or_insert_with(|| used.clone()) == used, "the model {model} is stored twice");
    }
    let used = BTreeSet::from_iter(level.model.nodes.iter().filter_map(|node| node.mesh));
    ensure!(used.len() == level.model.meshes, "a mesh is stored and never used");
    let images = &level.model.images;
    ensure!((0..images.len()).all(|index| !images[..index].contains(&images[index])), "an image is stored twice");
    Ok(())
}

/// Point lights, always with a range.
pub fn lights(level: &Survey) -> Verdict {
    let lit = level.model.nodes.iter().filter(|node| node.light.is_some()).count();
    // Which of a rule's props carry its light is left to `options::most_lights`.
    let is_lit =
        |placed: &Placed| placed.rule.light.is_some_and(|l| l.most.is_none() || !placed.nodes("light").is_empty());
    let asked = level.props.iter().filter(|placed| is_lit(placed)).count();
    ensure!(lit == asked, "there are {lit} lights, not {asked}");
    let declared = level.model.used_extensions.iter().any(|name| name == "KHR_lights_punctual");
    ensure!(declared == (lit > 0), "the extension should be declared: {}", lit > 0);
    let unit = std::cell::OnceCell::new();
    each_prop(level, |placed| {
        let Some(lamp) = placed.rule.light.filter(|_| is_lit(placed)) else { return Ok(()) };
        let [&Node { origin, light: Some(light), .. }] = placed.nodes("light")[..] else {
            return Err("it has no light".into());
        };
        ensure!(agree(level, &[origin], &[placed.to_world(lamp.offset)]), "its light is at {origin:?}");
        ensure!(
            light.is_point && light.range == Some(lamp.range as f32),
            "its light has another kind or range: {light:?}"
        );
        // #804020
        let linear = distance(light.color.map(f64::from), [0.215_861, 0.051_269, 0.014_444]) < 1e-4;
        ensure!(linear, "its light has the colour {:?}", light.color);
        let each = f64::from(light.intensity) / lamp.brightness;
        ensure!((each / unit.get_or_init(|| each) - 1.0).abs() < 1e-5, "its intensity doesn't follow its brightness");
        Ok(())
    })
}

/// In Godot a solid prop collides as a box over its footprint, between its floor and what is overhead.
pub fn colliders(level: &Survey) -> Verdict {
    each_prop(level, |placed| {
        let bodies = placed.nodes("body");
        ensure!(
            bodies.len() == usize::from(placed.rule.solid && level.spec.has_colliders()),
            "it has {} colliders",
            bodies.len()
        );
        let Some(body) = bodies.first() else { return Ok(()) };
        let found: Vec<_> = body.triangles.iter().flat_map(|triangle| triangle.corners).collect();
        // A flat model gets a little more height.
        let among = |some: &[Point], all: &[Point]| {
            some.iter().all(|&a| all.iter().any(|&b| distance(a, b) <= 0.02 + level.blur()))
        };
        let floor = level.elevation(level.pieces[placed.piece].storey);
        let wanted =
            placed.body().into_iter().map(|[x, y, z]| [x, y.clamp(floor, floor + overhead(level, placed.piece)), z]);
        let wanted = Vec::from_iter(wanted);
        let heights = floor - level.blur()..=floor + overhead(level, placed.piece) + level.blur();
        ensure!(found.iter().all(|corner| heights.contains(&corner[1])), "its collider leaves its room");
        ensure!(
            among(&found, &wanted) && among(&wanted, &found),
            "its collider is not over {:?}",
            Block::around(&wanted)
        );
        Ok(())
    })
}
