//! `<level>.meta.json`, in the shape that Unity's `JsonUtility` reads: no null, no list directly in a list.

use serde::Serialize;

use crate::{
    furnish::Level,
    geom::{self, X, Z, tidy},
    layout::{Kind, Metrics},
    mesh::{Scene, names},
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
    stairs: [(); 0],
    keys: [(); 0],
    props: [(); 0],
    main_path: [(); 0],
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
    extras: Extras,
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

pub(super) fn sidecar(level: &Level, scene: &Scene, model: &str) -> Vec<u8> {
    let (spec, layout) = (&level.spec, &level.layout);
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
        role: "normal",
        extras: Extras::default(),
        neighbors: layout.graph.neighbors(id),
        distance: layout.distances[id],
        locks_before: 0,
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
            key: -1,
            node: names::door(id),
        }
    };
    let sidecar = Sidecar {
        format_version: 1,
        name: &level.name,
        seed: &layout.seed,
        model,
        extras: &spec.extras,
        map: Map { width: spec.map.size[X], depth: spec.map.size[Z], cell_size, storeys: 1, storey_height: 4.0 },
        bounds: Bounds { min: scene.bounds.min.into(), max: scene.bounds.max.into() },
        spawn: level.spawn.into(),
        partition: layout.partition.iter().enumerate().map(part).collect(),
        rooms: layout.rooms.iter().enumerate().map(room).collect(),
        corridors: (0..layout.corridors.len()).map(corridor).collect(),
        doors: (0..layout.door_count()).map(door).collect(),
        stairs: [],
        keys: [],
        props: [],
        main_path: [],
        metrics: Metrics { triangles: scene.triangles, ..layout.metrics(spec) },
    };
    super::json::by_lines(&sidecar, 1024 + 480 * layout.rooms.len() + 520 * layout.corridors.len())
}
