//! The sidecar's form, and its derived values worked out again.

use std::collections::VecDeque;

use serde_json::Value;

use crate::Verdict;
use crate::read::sidecar::Rect;
use crate::space::Block;
use crate::survey::{ROUNDING, Survey};

/// What Unity's `JsonUtility` needs, and ids that are indices.
pub fn form(level: &Survey) -> Verdict {
    readable("sidecar", &level.level.json)?;
    let sidecar = level.sidecar;
    let (parts, rooms) = (sidecar.partition.len(), sidecar.rooms.len());
    let in_range = sidecar.partition.iter().flat_map(|part| &part.children).all(|&id| id < parts)
        && sidecar.corridors.iter().flat_map(|corridor| corridor.rooms).all(|id| id < rooms)
        && sidecar.doors.iter().all(|d| d.room < rooms && d.corridor < sidecar.corridors.len());
    ensure!(in_range, "an id names nothing");
    Ok(())
}

fn readable(key: &str, value: &Value) -> Verdict {
    match value {
        Value::Null => return Err(format!("{key} is null")),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                ensure!(!item.is_array(), "{key} has an array in an array");
                ensure!(!item.is_object() || item["id"] == index || key == "rects", "{key}[{index}] has another id");
                readable(key, item)?;
            }
        }
        Value::Object(fields) if key == "extras" => {
            let flat = |value: &Value| !value.is_null() && !value.is_object();
            ensure!(fields.values().all(flat), "extras are not flat");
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
    ensure!(sidecar.seed == spec.seed, "the seed is {}", sidecar.seed);
    ensure!(sidecar.model == format!("{}.{}", spec.name, spec.format), "the model is {}", sidecar.model);
    let extras = serde_json::Map::from_iter(spec.music.map(|music| ("music".into(), music.into())));
    ensure!(sidecar.extras == extras, "the extras are {:?}", sidecar.extras);
    ensure!(([map.width, map.depth], map.cell_size) == (spec.map, spec.cell_size), "{map:?}");

    let unconnected = sidecar.corridors.is_empty() && sidecar.doors.is_empty();
    ensure!(spec.corridors.is_some() || unconnected, "there are corridors or doors unasked");
    ensure!(map.storeys == 1 && sidecar.stairs.is_empty(), "there are storeys unasked");
    ensure!(sidecar.props.is_empty() && sidecar.metrics.lights == 0, "there are props unasked");
    let no_plot = sidecar.keys.is_empty()
        && sidecar.main_path.is_empty()
        && sidecar.doors.iter().all(|door| door.key == -1)
        && sidecar.rooms.iter().all(|r| r.role == "normal" && r.locks_before == 0 && r.extras.is_empty());
    ensure!(no_plot, "there are roles or locks unasked");
    Ok(())
}

/// Neighbours, distances and the number of loops follow from the corridors.
pub fn graph(level: &Survey) -> Verdict {
    let rooms = &level.sidecar.rooms;
    let mut neighbors = vec![Vec::new(); rooms.len()];
    for [a, b] in level.sidecar.corridors.iter().map(|corridor| corridor.rooms) {
        ensure!(!neighbors[a].contains(&b), "rooms {a} and {b} are joined twice");
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    let mut distances = vec![None; rooms.len()];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((room, distance)) = queue.pop_front() {
        if distances[room].is_none() {
            distances[room] = Some(distance);
            queue.extend(neighbors[room].iter().map(|&next| (next, distance + 1)));
        }
    }
    for ((room, mut expected), distance) in rooms.iter().zip(neighbors).zip(distances) {
        let mut listed = room.neighbors.clone();
        listed.sort_unstable();
        expected.sort_unstable();
        ensure!(listed == expected, "{} lists the neighbours {listed:?}, not {expected:?}", room.node);
        ensure!(
            room.distance == distance.unwrap_or(0),
            "{} is at distance {distance:?}, not {}",
            room.node,
            room.distance
        );
    }
    let allowed = level.spec.corridors.as_ref().map_or(0, |c| c.loops as usize * rooms.len() / 100);
    ensure!(loops(level) <= allowed, "{} loops where {allowed} are allowed", loops(level));
    Ok(())
}

fn loops(level: &Survey) -> usize {
    (level.sidecar.corridors.len() + 1).saturating_sub(level.sidecar.rooms.len())
}

/// Bounds, centres and the spawn.
pub fn places(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    let visible = level.model.nodes.iter().filter(|node| node.visible());
    let blocks = visible.flat_map(|node| &node.triangles).map(|t| Block::around(&t.corners));
    let all = blocks.reduce(|a, b| a.joined(&b)).ok_or("nothing is visible")?;
    let tight = level.same(all.min, sidecar.bounds.min.point()) && level.same(all.max, sidecar.bounds.max.point());
    ensure!(tight, "the mesh has the bounds {all:?}, not {:?}", sidecar.bounds);

    for room in &sidecar.rooms {
        let centre = level.block(room.rect, room.storey).centre();
        ensure!(level.same(room.center.point(), centre), "the centre of {} is {centre:?}", room.node);
    }
    let start = &sidecar.rooms[0];
    let floor = level.block(start.rect, start.storey).grown(level.slack + ROUNDING);
    ensure!(floor.holds(&Block::around(&[sidecar.spawn.point()])), "the spawn is off the floor of {}", start.node);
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
    let triangles: usize = visible.map(|node| node.triangles.len()).sum();
    let dead_ends = sidecar.rooms.iter().filter(|room| room.neighbors.len() == 1).count();

    for (name, stated, found) in [
        ("rooms", metrics.rooms as f64, sidecar.rooms.len() as f64),
        ("loops", metrics.loops as f64, loops(level) as f64),
        ("dead_ends", metrics.dead_ends as f64, dead_ends as f64),
        ("main_path_rooms", metrics.main_path_rooms as f64, sidecar.main_path.len() as f64),
        ("longest_corridor", metrics.longest_corridor, longest * cell),
        ("floor_area", metrics.floor_area, floor_cells * cell * cell),
        ("triangles", metrics.triangles as f64, triangles as f64),
    ] {
        ensure!((stated - found).abs() <= ROUNDING + found * 1e-12, "{name} is {found}, not {stated}");
    }
    Ok(())
}
