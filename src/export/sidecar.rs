//! `<level>.meta.json`, in the shape that Unity's `JsonUtility` reads: no null, no list directly in a list.

use serde::Serialize;

use crate::{
    furnish::Level,
    geom::{self, X, Z, tidy},
    layout::{Kind, Metrics},
    mesh::{Scenes, names},
    spec::Extras,
};

#[derive(Serialize)]
struct Sidecar<'a> {
    format_version: u32,
    name: &'a str,
    seed: &'a str,
    model: &'a str,
    extras: &'a Extras,
    map: Map,
    bounds: Bounds,
    spawn: Point,
    partition: Vec<Part>,
    rooms: Vec<Room<'a>>,
    corridors: Vec<Corridor>,
    doors: Vec<Door>,
    stairs: Vec<Stairs>,
    keys: Vec<Key>,
    props: [(); 0],
    main_path: &'a [usize],
    metrics: Metrics,
}

#[derive(Serialize)]
struct Map {
    width: i32,
    depth: i32,
    cell_size: f64,
    storeys: usize,
    storey_height: f64,
}

#[derive(Serialize)]
struct Bounds {
    min: Point,
    max: Point,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
    z: f64,
}

impl From<geom::Point> for Point {
    fn from(point: geom::Point) -> Self {
        let [x, y, z] = point.map(tidy);
        Self { x, y, z }
    }
}

#[derive(Serialize)]
struct Rect {
    x: i32,
    z: i32,
    width: i32,
    depth: i32,
}

impl From<geom::Rect> for Rect {
    fn from(rect: geom::Rect) -> Self {
        Self { x: rect.min[X], z: rect.min[Z], width: rect.side(X), depth: rect.side(Z) }
    }
}

#[derive(Serialize)]
struct Part {
    id: usize,
    storey: usize,
    rect: Rect,
    children: Vec<usize>,
}

#[derive(Serialize)]
struct Room<'a> {
    id: usize,
    storey: usize,
    leaf: usize,
    rect: Rect,
    center: Point,
    node: String,
    material: &'a str,
    role: &'a str,
    extras: &'a Extras,
    neighbors: Vec<usize>,
    distance: usize,
    locks_before: usize,
}

#[derive(Serialize)]
struct Corridor {
    id: usize,
    storey: usize,
    rooms: [usize; 2],
    rects: Vec<Rect>,
    node: String,
}

#[derive(Serialize)]
struct Door {
    id: usize,
    room: usize,
    corridor: usize,
    position: Point,
    forward: Point,
    width: f64,
    height: f64,
    thickness: f64,
    key: i64,
    node: String,
}

#[derive(Serialize)]
struct Stairs {
    id: usize,
    rooms: [usize; 2],
    rect: Rect,
    bottom: Point,
    top: Point,
    node: String,
}

#[derive(Serialize)]
struct Key {
    id: usize,
    room: usize,
    position: Point,
    node: String,
}

pub(super) fn sidecar(level: &Level, scenes: &Scenes, model: &str) -> Vec<u8> {
    let (spec, layout, scene) = (&level.spec, &level.layout, &scenes.model);
    let part = |(id, node): (usize, &crate::layout::Node)| Part {
        id,
        storey: node.storey,
        rect: node.rect.into(),
        children: match node.kind {
            Kind::Cut { low, .. } => vec![low, low + 1],
            Kind::Leaf { .. } => Vec::new(),
        },
    };
    let room = |(id, room): (usize, &crate::layout::Room)| Room {
        id,
        storey: room.storey,
        leaf: room.leaf,
        rect: room.rect.into(),
        center: level.room_center(id).into(),
        node: names::room(id),
        material: &spec.materials[level.room_finishes[id].floor].name,
        role: &spec.roles[layout.roles[id]].name,
        extras: &spec.roles[layout.roles[id]].extras,
        neighbors: layout.graph.neighbors(id),
        distance: layout.distances[id],
        locks_before: layout.locks_before[id],
    };
    let cell_size = spec.map.cell_size;
    let corridor = |id: usize| Corridor {
        id,
        storey: layout.corridor_storey(id),
        rooms: layout.corridors[id].rooms,
        rects: layout.corridor_rects(id).map(Rect::from).collect(),
        node: names::corridor(id),
    };
    let door = |id: usize| {
        let door = layout.door(id);
        Door {
            id,
            room: door.room,
            corridor: door.corridor,
            position: level.door_position(&door).into(),
            forward: geom::lifted(door.inward.step([0.0; 2], 1.0), 0.0).into(),
            width: tidy(f64::from(layout.corridor_width) * cell_size),
            height: spec.walls.as_ref().map_or(0.0, |walls| walls.door_height.unwrap_or(walls.height)),
            thickness: spec.walls.as_ref().map_or(0.0, |walls| walls.thickness),
            key: names::id_or_none(door.key),
            node: names::door(id),
        }
    };
    let stairs = |(id, flight): (usize, &crate::layout::Flight)| {
        let [bottom, top] =
            [0, 1].map(|end| level.on_floor(flight.rooms[end], flight.end(end).0.scaled(cell_size).center()).into());
        Stairs { id, rooms: flight.rooms, rect: flight.rect.into(), bottom, top, node: names::stairs(id) }
    };
    let key = |id: usize| Key { id, room: layout.keys[id], position: level.keys[id].into(), node: names::key(id) };
    let storey_height = spec.storeys.as_ref().map_or(4.0, |storeys| storeys.height);
    let sidecar = Sidecar {
        format_version: 1,
        name: &level.name,
        seed: &layout.seed,
        model,
        extras: &spec.extras,
        map: Map {
            width: spec.map.size[X],
            depth: spec.map.size[Z],
            cell_size,
            storeys: spec.storey_count(),
            storey_height,
        },
        bounds: Bounds { min: scene.bounds.min.into(), max: scene.bounds.max.into() },
        spawn: level.spawn.into(),
        partition: layout.partition.iter().enumerate().map(part).collect(),
        rooms: layout.rooms.iter().enumerate().map(room).collect(),
        corridors: (0..layout.corridors.len()).map(corridor).collect(),
        doors: (0..layout.door_count()).map(door).collect(),
        stairs: layout.flights.iter().enumerate().map(stairs).collect(),
        keys: (0..layout.keys.len()).map(key).collect(),
        props: [],
        main_path: &layout.main_path,
        metrics: scenes.metrics,
    };
    super::json::by_lines(&sidecar, 1024 + 480 * layout.rooms.len() + 520 * layout.corridors.len())
}
