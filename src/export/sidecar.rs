//! `<level>.meta.json`, in the shape that Unity's `JsonUtility` reads: no null, no list directly in a list.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    furnish::{Host, Level},
    geom::{self, X, Z, tidy},
    layout::{Kind, Metrics},
    mesh::{Scenes, names},
    spec::Extras,
};

/// An Undercroft level. Rectangles are whole cells and all else is metres, +Y up.
/// An id is the index in its list; -1 means none.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Sidecar<'a> {
    /// 1 for this layout.
    format_version: u32,
    /// The level's file name, without its ending.
    name: &'a str,
    /// A one-level spec with this seed, no salt and the same values gives this level.
    seed: &'a str,
    /// The model's file, beside this one.
    model: &'a str,
    /// The spec's own keys.
    extras: &'a Extras,
    map: Map,
    /// Of everything that is seen.
    bounds: Bounds,
    /// A free spot in the start room, else in room 0.
    spawn: Point,
    /// Each storey's tree of cuts, breadth first.
    partition: Vec<Part>,
    rooms: Vec<Room<'a>>,
    corridors: Vec<Corridor>,
    doors: Vec<Door>,
    stairs: Vec<Stairs>,
    keys: Vec<Key>,
    props: Vec<Prop<'a>>,
    /// Room ids from the start to the exit; empty without [progression].
    main_path: &'a [usize],
    metrics: Metrics,
}

#[derive(Serialize, JsonSchema)]
struct Map {
    /// Cells along x.
    width: i32,
    /// Cells along z.
    depth: i32,
    /// Metres a cell.
    cell_size: f64,
    storeys: usize,
    /// Metres from floor to floor.
    storey_height: f64,
}

#[derive(Serialize, JsonSchema)]
struct Bounds {
    min: Point,
    max: Point,
}

#[derive(Serialize, JsonSchema)]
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

#[derive(Serialize, JsonSchema)]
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

#[derive(Serialize, JsonSchema)]
struct Part {
    id: usize,
    storey: usize,
    rect: Rect,
    /// The low side of the cut, then the high; empty for a leaf.
    children: Vec<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Room<'a> {
    id: usize,
    storey: usize,
    /// Its id in `partition`.
    leaf: usize,
    rect: Rect,
    center: Point,
    /// Its group's name after import.
    node: String,
    /// Its floor's.
    material: &'a str,
    role: &'a str,
    /// Its role's own keys.
    extras: &'a Extras,
    /// Rooms that one corridor or flight leads to.
    neighbors: Vec<usize>,
    /// Corridors and flights from the start.
    distance: usize,
    /// Keys that it takes to get here from the start.
    locks_before: usize,
}

#[derive(Serialize, JsonSchema)]
struct Corridor {
    id: usize,
    storey: usize,
    rooms: [usize; 2],
    /// They don't overlap.
    rects: Vec<Rect>,
    node: String,
}

#[derive(Serialize, JsonSchema)]
struct Door {
    id: usize,
    room: usize,
    corridor: usize,
    /// The middle of the opening on the room's edge, at floor height.
    position: Point,
    /// Into the room.
    forward: Point,
    width: f64,
    /// 0 without walls.
    height: f64,
    /// Of the wall, outward from `position`.
    thickness: f64,
    /// The key that opens it, or -1.
    key: i64,
    node: String,
}

#[derive(Serialize, JsonSchema)]
struct Stairs {
    id: usize,
    /// The lower, then the upper.
    rooms: [usize; 2],
    rect: Rect,
    /// The middle of the edge where it leaves the lower floor.
    bottom: Point,
    /// The same on the upper floor.
    top: Point,
    node: String,
}

#[derive(Serialize, JsonSchema)]
struct Key {
    id: usize,
    room: usize,
    position: Point,
    node: String,
}

#[derive(Serialize, JsonSchema)]
struct Prop<'a> {
    id: usize,
    /// As in [props.NAME].
    name: &'a str,
    /// -1 in a corridor.
    room: i64,
    /// -1 in a room.
    corridor: i64,
    /// Its origin.
    position: Point,
    /// Its own +Z.
    forward: Point,
    /// As the spec names it; empty for a marker.
    model: &'a str,
    solid: bool,
    /// The door that it is on, or -1.
    door: i64,
    /// The key that it is on or that opens its door, or -1.
    key: i64,
    node: String,
    /// Its rule's own keys.
    extras: &'a Extras,
}

fn prop<'a>(level: &'a Level, id: usize) -> Prop<'a> {
    let prop = &level.contents.props[id];
    let (rule, (x, z)) = (&level.spec.props[prop.rule], geom::sin_cos(prop.degrees));
    let [room, corridor] = match prop.host {
        Host::Room(id) => [id as i64, -1],
        Host::Corridor(id) => [-1, id as i64],
    };
    Prop {
        id,
        name: &rule.name,
        room,
        corridor,
        position: prop.position.into(),
        forward: [x, 0.0, z].into(),
        model: rule.models.get(prop.shape).map_or("", |file| file.portable_name()),
        solid: rule.solid,
        door: names::id_or_none(prop.door),
        key: names::id_or_none(prop.key),
        node: names::prop(&names::prop_stem(level, prop)),
        extras: &rule.extras,
    }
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
    let key =
        |id: usize| Key { id, room: layout.keys[id], position: level.contents.keys[id].into(), node: names::key(id) };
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
        spawn: level.contents.spawn.into(),
        partition: layout.partition.iter().enumerate().map(part).collect(),
        rooms: layout.rooms.iter().enumerate().map(room).collect(),
        corridors: (0..layout.corridors.len()).map(corridor).collect(),
        doors: (0..layout.door_count()).map(door).collect(),
        stairs: layout.flights.iter().enumerate().map(stairs).collect(),
        keys: (0..layout.keys.len()).map(key).collect(),
        props: (0..level.contents.props.len()).map(|id| prop(level, id)).collect(),
        main_path: &layout.main_path,
        metrics: scenes.metrics,
    };
    super::json::by_lines(
        &sidecar,
        1024 + 480 * layout.rooms.len() + 520 * layout.corridors.len() + 260 * level.contents.props.len(),
    )
}
