//! `<level>.meta.json`, in the shape that Unity's `JsonUtility` reads: no null, no list directly in a list.

use serde::Serialize;

use crate::{
    furnish::Level,
    geom::{self, X, Z, tidy},
    layout::Kind,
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
    corridors: [(); 0],
    doors: [(); 0],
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
    neighbors: &'a [usize],
    distance: usize,
    locks_before: usize,
}

#[derive(Default, Serialize)]
struct Metrics {
    rooms: usize,
    loops: usize,
    dead_ends: usize,
    main_path_rooms: usize,
    longest_corridor: f64,
    floor_area: f64,
    triangles: usize,
    lights: usize,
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
        material: &spec.materials[level.floors[id]].name,
        role: "normal",
        extras: Extras::default(),
        neighbors: &[],
        distance: 0,
        locks_before: 0,
    };
    let (cells, cell_size) = (layout.rooms.iter().map(|room| room.rect.cells()).sum::<i64>(), spec.map.cell_size);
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
        corridors: [],
        doors: [],
        stairs: [],
        keys: [],
        props: [],
        main_path: [],
        metrics: Metrics {
            rooms: layout.rooms.len(),
            floor_area: tidy(cells as f64 * cell_size * cell_size),
            triangles: scene.triangles,
            ..Metrics::default()
        },
    };
    super::json::by_lines(&sidecar, 1024 + 450 * layout.rooms.len())
}
