//! The sidecar's form, and its derived values worked out again.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Verdict;
use crate::player::Player;
use crate::read::sidecar::{Rect, Room};
use crate::space::{Block, X, Y, Z, distance};
use crate::survey::{ROUNDING, Survey};

/// What Unity's `JsonUtility` needs, and ids that are indices.
pub fn form(level: &Survey) -> Verdict {
    readable("sidecar", &level.level.json)?;
    let sidecar = level.sidecar;
    let (parts, rooms) = (sidecar.partition.len(), sidecar.rooms.len());
    let in_range = sidecar.partition.iter().flat_map(|part| &part.children).all(|&id| id < parts)
        && sidecar.corridors.iter().flat_map(|corridor| corridor.rooms).all(|id| id < rooms)
        && sidecar.doors.iter().all(|d| d.room < rooms && d.corridor < sidecar.corridors.len())
        && sidecar.doors.iter().all(|door| (-1..sidecar.keys.len() as i64).contains(&door.key))
        && sidecar.keys.iter().map(|key| &key.room).chain(&sidecar.main_path).all(|&id| id < rooms);
    ensure!(in_range, "an id names nothing");
    Ok(())
}

fn has_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(fields) => fields.values().any(has_null),
        single => single.is_null(),
    }
}

fn readable(key: &str, value: &Value) -> Verdict {
    match value {
        Value::Null => return Err(format!("{key} is null")),
        Value::Array(items) => {
            let is_unnumbered = matches!(key, "rects" | "outlines" | "points" | "pits");
            for (index, item) in items.iter().enumerate() {
                ensure!(!item.is_array(), "{key} has an array in an array");
                ensure!(!item.is_object() || item["id"] == index || is_unnumbered, "{key}[{index}] has another id");
                readable(key, item)?;
            }
        }
        Value::Object(_) if key == "extras" => {
            ensure!(!has_null(value), "extras have a null");
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                let plain = name.bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
                ensure!(plain, "{key} has the free key {name:?}");
                readable(name, field)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// What the sidecar repeats from the spec, and the empty values of features that are off.
pub fn header(level: &Survey) -> Verdict {
    let (spec, sidecar, map) = (level.spec, level.sidecar, &level.sidecar.map);
    ensure!(sidecar.format_version == 1, "format_version is {}", sidecar.format_version);
    ensure!(sidecar.name == spec.name, "the name is {}", sidecar.name);
    let attempt = sidecar.seed.strip_prefix(&format!("{}#", spec.seed)).and_then(|number| number.parse().ok());
    let may_miss = spec.retry
        || spec.flow.is_some()
        || spec.storey_count() > 1
        || spec.locks > Some(0)
        || !spec.roles.is_empty()
        || !spec.require.is_empty();
    let retried = may_miss && attempt.is_some_and(|attempt| (2..=spec.attempts.unwrap_or(1000)).contains(&attempt));
    ensure!(sidecar.seed == spec.seed || retried, "the seed is {}", sidecar.seed);
    ensure!(sidecar.model == format!("{}.{}", spec.name, spec.format), "the model is {}", sidecar.model);
    let extras = serde_json::Map::from_iter(spec.music.map(|music| ("music".into(), music.into())));
    ensure!(sidecar.extras == extras, "the extras are {:?}", sidecar.extras);
    ensure!(([map.width, map.depth], map.cell_size) == (spec.map, spec.cell_size), "{map:?}");

    let unconnected = sidecar.corridors.is_empty() && sidecar.doors.is_empty();
    ensure!(spec.corridors.is_some() || unconnected, "there are corridors or doors unasked");
    let storeys = (spec.storey_count(), spec.storeys.unwrap_or_default().height);
    ensure!((map.storeys, map.storey_height) == storeys, "the storeys are not as asked: {map:?}");

    Ok(())
}

/// Neighbours, distances and the number of loops follow from the corridors and flights.
pub fn graph(level: &Survey) -> Verdict {
    let (sidecar, player) = (level.sidecar, Player::new(level.sidecar));
    let mut joined = BTreeSet::new();
    for corridor in &sidecar.corridors {
        let [a, b] = corridor.rooms;
        ensure!(joined.insert([a.min(b), a.max(b)]), "rooms {a} and {b} are joined twice");
        ensure!(
            [a, b].map(|room| sidecar.rooms[room].storey) == [corridor.storey; 2],
            "{} leaves its storey",
            corridor.node
        );
    }
    for (room, distance) in sidecar.rooms.iter().zip(player.distances(sidecar.start(), None)) {
        let (mut listed, expected) = (room.neighbors.clone(), player.neighbors(room.id));
        listed.sort_unstable();
        ensure!(listed == expected, "{} lists the neighbours {listed:?}, not {expected:?}", room.node);
        ensure!(
            room.distance == distance.unwrap_or(0),
            "{} is at distance {distance:?}, not {}",
            room.node,
            room.distance
        );
    }
    // Extra flights make loops of their own.
    let loops = (sidecar.corridors.len() + sidecar.map.storeys).saturating_sub(sidecar.rooms.len());
    let allowed = level.spec.corridors.as_ref().map_or(0, |c| c.loops as usize * sidecar.rooms.len() / 100);
    // Each path of a flow may close a ring.
    let allowed = allowed.max(level.spec.flow.as_ref().map_or(0, |flow| flow.0.len() - 1));
    ensure!(loops <= allowed, "{loops} loops where {allowed} are allowed");
    Ok(())
}

/// Bounds, keys and the spawn.
pub fn places(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    let visible = level.model.nodes.iter().filter(|node| node.visible());
    let blocks = visible.flat_map(|node| &node.triangles).map(|t| Block::around(&t.corners));
    let all = blocks.reduce(|a, b| a.joined(&b)).ok_or("nothing is visible")?;
    let tight = [(all.min, sidecar.bounds.min), (all.max, sidecar.bounds.max)]
        .iter()
        .all(|(found, stated)| distance(*found, stated.point()) <= level.blur());
    ensure!(tight, "the mesh has the bounds {all:?}, not {:?}", sidecar.bounds);

    // Space for a player, or the middle of the one cell that is sure to be free.
    let space = level.spec.cell_size.min(1.0) * 0.4 - level.slack - ROUNDING;
    let keys = sidecar.keys.iter().map(|key| (key.node.as_str(), key.room, key.position));
    for (name, id, position) in keys.chain([("the spawn", sidecar.start(), sidecar.spawn)]) {
        let (room, spot) = (&sidecar.rooms[id], Block::around(&[position.point()]).widened([X, Z], space.max(0.0)));
        let floor = level.block(room.rect, room.storey).grown(level.slack + ROUNDING);
        // A prop at the centre of a tiny room may leave only its rim.
        let is_squeezed = level.props.iter().any(|placed| placed.piece == id && placed.rule.place == "center");
        let needed = if is_squeezed { Block::around(&[position.point()]) } else { spot };
        let outline = &level.pieces[id].outline;
        let is_on_floor = outline.has_floor(position.point(), if is_squeezed { -level.blur() } else { space });
        ensure!(floor.holds(&needed) && is_on_floor, "{name} is off the floor of {}", room.node);
        let on_stairs = level.flights_in(id).any(|(flight, _)| flight.well.padded([0.0, 1.0, 0.0], 1.0).touches(&spot));
        let free = !on_stairs
            && level.solids_near(&spot.padded(level.tolerance, -1.0).spanning(Y, position.y, position.y)).is_empty();
        ensure!(free, "{name} is not on a free spot");
    }
    Ok(())
}

pub fn metrics(level: &Survey) -> Verdict {
    let (sidecar, metrics, cell) = (level.sidecar, &level.sidecar.metrics, level.spec.cell_size);
    let cells = |rects: &[Rect]| rects.iter().map(|rect| rect.area()).sum::<i64>() as f64;
    let floor_cells: f64 = level.pieces.iter().map(|piece| cells(piece.rects)).sum();
    // A corridor of even width has the area of its middle line times that width.
    let width = level.spec.corridors.as_ref().map_or(1, |corridors| corridors.width) as f64;
    let longest = sidecar.corridors.iter().map(|c| cells(&c.rects) / width).fold(0.0, f64::max);
    let visible = level.model.nodes.iter().filter(|node| node.visible());
    let draw_calls: usize = visible.clone().map(|node| node.primitives).sum();
    let triangles: usize = visible.map(|node| node.triangles.len()).sum();
    let lights = level.model.nodes.iter().filter(|node| node.light.is_some()).count();
    let is_dead_end = |room: &&Room| room.neighbors.len() == 1 && room.role != "start" && room.role != "exit";
    let dead_ends = sidecar.rooms.iter().filter(is_dead_end).count();
    let loops = (sidecar.corridors.len() + sidecar.stairs.len() + 1).saturating_sub(sidecar.rooms.len());

    for (name, stated, found) in [
        ("rooms", metrics.rooms as f64, sidecar.rooms.len() as f64),
        ("loops", metrics.loops as f64, loops as f64),
        ("dead_ends", metrics.dead_ends as f64, dead_ends as f64),
        ("main_path_rooms", metrics.main_path_rooms as f64, sidecar.main_path.len() as f64),
        ("longest_corridor", metrics.longest_corridor, longest * cell),
        ("floor_area", metrics.floor_area, floor_cells * cell * cell),
        ("triangles", metrics.triangles as f64, triangles as f64),
        ("key_distance", metrics.key_distance as f64, Player::new(sidecar).key_distance() as f64),
        ("lights", metrics.lights as f64, lights as f64),
        ("draw_calls", metrics.draw_calls as f64, draw_calls as f64),
    ] {
        ensure!((stated - found).abs() <= ROUNDING + found * 1e-12, "{name} is {found}, not {stated}");
    }
    Ok(())
}
