//! The node tree: names, places, extras, and what makes a node solid in each engine.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Verdict;
use crate::placed::Placed;
use crate::read::model::Node;
use crate::read::sidecar::Room;
use crate::survey::Survey;

/// The model holds the nodes that the spec and sidecar call for, and no others.
pub fn hierarchy(level: &Survey) -> Verdict {
    let (spec, sidecar, nodes) = (level.spec, level.sidecar, &level.model.nodes);
    let mut unexplained = BTreeSet::new();
    for Node { name, .. } in nodes {
        let plain = name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        ensure!(plain && (1..=63).contains(&name.len()), "importers would change the name {name:?}");
        ensure!(unexplained.insert(name.as_str()), "two nodes are named {name}");
    }
    ensure!(level.model.required_extensions.is_empty(), "an extension is required");

    let root = &nodes[0];
    ensure!(nodes[1..].iter().all(|node| node.parent.is_some()), "there is more than one root");
    let labelled = root.extras["name"] == *sidecar.name
        && root.extras["seed"] == *sidecar.seed
        && sidecar.extras.iter().all(|(key, value)| root.extras[key] == *value);
    ensure!(labelled, "the root's extras are {}", root.extras);
    unexplained.remove(root.name.as_str());

    let mut expect = |name: &str, parent: &Node| {
        let node = level.node(name)?;
        ensure!(node.parent.is_some_and(|p| nodes[p].name == parent.name), "{name} is not under {}", parent.name);
        unexplained.remove(name);
        Ok(node)
    };
    for (index, piece) in level.pieces.iter().enumerate() {
        let room = sidecar.rooms.get(index);
        let name = format!("{}_{}", if room.is_some() { "room" } else { "corridor" }, piece.id);
        ensure!(piece.node == name, "{name} is named {}", piece.node);
        let group = expect(&name, root)?;
        let labelled = group.extras["id"] == piece.id
            && group.extras["storey"] == piece.storey
            && room.is_none_or(|room| is_labelled(level, room, &group.extras));
        ensure!(labelled, "the extras of {name} are {}", group.extras);
        let centred = room.is_none_or(|room| level.same(group.origin, level.block(room.rect, room.storey).centre()));
        ensure!(centred, "{name} is at {:?}, not at the centre of its rect", group.origin);
        let parts = [
            ("floor", true),
            ("walls", spec.walls.is_some()),
            ("ceiling", spec.ceilings.is_some()),
            ("trim", piece.has_trim()),
        ];
        for (part, _) in parts.iter().filter(|(_, wanted)| *wanted) {
            ensure!(!expect(&format!("{name}_{part}"), group)?.triangles.is_empty(), "{name}_{part} is empty");
        }
    }
    for piece in level.pieces.iter().filter(|piece| piece.is_handmade()) {
        for node in level.floor_nodes(piece) {
            ensure!(!expect(&node.name, level.node(piece.node)?)?.triangles.is_empty(), "{} is empty", node.name);
        }
    }
    for stairs in &sidecar.stairs {
        let name = format!("stairs_{}", stairs.id);
        ensure!(stairs.node == name, "{name} is named {}", stairs.node);
        let group = expect(&name, root)?;
        let labelled =
            group.extras["id"] == stairs.id && group.extras["storey"] == sidecar.rooms[stairs.rooms[0]].storey;
        ensure!(labelled, "the extras of {name} are {}", group.extras);
        let parts = [("steps", true), ("walls", spec.walls.is_some()), ("ramp", spec.has_colliders())];
        for (part, _) in parts.iter().filter(|(_, wanted)| *wanted) {
            ensure!(!expect(&format!("{name}_{part}"), group)?.triangles.is_empty(), "{name}_{part} is empty");
        }
    }
    for key in &sidecar.keys {
        ensure!(key.node == format!("key_{}", key.id), "key {} is named {}", key.id, key.node);
        let node = expect(&key.node, root)?;
        ensure!(
            node.vertices == 0 && level.same(node.origin, key.position.point()),
            "{} is not an empty at the key",
            key.node
        );
        ensure!(
            node.extras["id"] == key.id && node.extras["room"] == key.room,
            "the extras of {} are {}",
            key.node,
            node.extras
        );
    }
    for door in &sidecar.doors {
        ensure!(door.node == format!("door_{}", door.id), "door {} is named {}", door.id, door.node);
        let node = expect(&door.node, root)?;
        if level.has_panel(door) {
            let panel = expect(&format!("{}_panel", door.node), node)?;
            if level.pieces[door.room].has_trim() {
                expect(&format!("{}_trim", panel.name), panel)?;
            }
        }
        let placed = node.vertices == 0 && level.same(node.origin, door.position.point());
        ensure!(placed, "{} is not an empty at the door", door.node);
        ensure!(
            node.extras["id"] == door.id && node.extras["key"] == door.key,
            "the extras of {} are {}",
            door.node,
            node.extras
        );
    }
    for Placed { prop, rule, piece, .. } in &level.props {
        let group = level.node(level.pieces[*piece].node)?;
        // Other names are made safe in a way of the generator's own.
        let stem = if rule.name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_') { rule.name } else { "" };
        let named = prop.node.starts_with(&format!("{}_{stem}", group.name)) && prop.node.ends_with("_prop");
        ensure!(named, "a {} in {} is named {}", rule.name, group.name, prop.node);
        expect(&prop.node, group)?;
    }
    if spec.split_lines {
        expect("split_lines", root)?;
    }
    if spec.navmesh.is_some() && spec.engine == "godot" {
        expect("navmesh", root)?;
    }
    let kinds = ["part", "member", "piece", "light", "body"];
    for node in level.props.iter().flat_map(|placed| kinds.map(|kind| placed.nodes(kind))).flatten() {
        unexplained.remove(node.name.as_str());
    }
    ensure!(unexplained.is_empty(), "nothing calls for the nodes {unexplained:?}");
    Ok(())
}

/// A room's group repeats its role and extras, and with a progression its place in that.
fn is_labelled(level: &Survey, room: &Room, extras: &Value) -> bool {
    let placed = extras["distance"] == room.distance
        && extras["locks_before"] == room.locks_before
        && extras["main_path"] == level.sidecar.main_path.contains(&room.id);
    extras["role"] == *room.role
        && room.extras.iter().all(|(key, value)| extras[key] == *value)
        && (placed || level.spec.locks.is_none())
}

/// Godot reads hints in names. Other engines get `extras.solid`, and never helper geometry.
pub fn collision(level: &Survey) -> Verdict {
    let (spec, godot) = (level.spec, level.spec.engine == "godot");
    let shell: BTreeSet<_> = level.shell_nodes().into_iter().map(|node| &node.name).collect();
    let props: BTreeSet<_> = level.sidecar.props.iter().filter(|prop| prop.solid).map(|prop| &prop.node).collect();
    for node in &level.model.nodes {
        let solid = spec.collision
            && (shell.contains(&node.name) || node.name.ends_with("_panel") || props.contains(&node.name));
        let hint = match node.name.as_str() {
            "navmesh" if godot => "navmesh",
            name if name.ends_with("_ramp") || name.ends_with("_body") => "convcolonly",
            name if name.ends_with("_steps") || name.ends_with("_prop") => "",
            _ if godot && solid => "col",
            _ => "",
        };
        ensure!(node.hint == hint, "{} has the hint {:?}, not {hint:?}", node.name, node.hint);
        let marked = node.extras["solid"] == true;
        ensure!(marked == solid || godot && solid, "{} has the extras {}", node.name, node.extras);
    }
    let own_file = spec.navmesh.is_some() && !godot;
    ensure!(level.level.nav.is_some() == own_file, "a .nav.glb should be written: {own_file}");
    Ok(())
}
