//! Fills in a level's sidecar.

pub mod types;

use types::{
    Bounds, Corridor, Door, GroundPoint, Key, Map, Outline, Part, Pit, Point, Prop, Rect, Room, Sidecar, Stairs,
};

use super::names::{self, PropNames, id_or_none};
use crate::{
    furnish::{self, Furnished, Ground, Space, SpaceId},
    geom::{self, Cells, Subcells, X, Z, tidy},
    ids::{CorridorId, FlightId, KeyId, PartId, RoomId},
    layout::{self, Division, End},
    mesh::{Scenes, Subject},
};

pub(crate) fn sidecar<'a>(level: &'a Furnished, scenes: &Scenes) -> Sidecar<'a> {
    let (spec, layout, bounds) = (&level.spec, &level.layout, scenes.model.bounds);
    let names = PropNames::new(spec);
    Sidecar {
        format_version: 1,
        name: &level.name,
        seed: &layout.seed,
        model: super::model_name(&level.name, spec),
        extras: &spec.extras,
        map: Map {
            width: spec.map.size[X],
            depth: spec.map.size[Z],
            cell_size: spec.map.cell_size,
            storeys: spec.storey_count(),
            storey_height: spec.storeys.as_ref().map_or(4.0, |storeys| storeys.height),
        },
        bounds: Bounds { min: point(bounds.min), max: point(bounds.max) },
        spawn: point(level.contents.spawn),
        partition: layout.partition.iter_enumerated().map(part).collect(),
        rooms: layout.rooms.keys().map(|id| room(level, id)).collect(),
        corridors: layout.corridors.keys().map(|id| corridor(level, id)).collect(),
        doors: layout.doors.all.iter().map(|own| door(level, own)).collect(),
        stairs: layout.flights.keys().map(|id| stairs(level, id)).collect(),
        keys: layout.keys.keys().map(|id| key(level, id)).collect(),
        props: level.contents.props.iter().enumerate().map(|(id, own)| prop(level, &names, id, own)).collect(),
        main_path: layout.main_path.iter().map(|room| room.index()).collect(),
        metrics: scenes.metrics,
    }
}

fn point(point: geom::Point) -> Point {
    let [x, y, z] = point.map(tidy);
    Point { x, y, z }
}

fn rect(rect: geom::Rect<Cells>) -> Rect {
    Rect { x: rect.min[X], z: rect.min[Z], width: rect.side(X), depth: rect.side(Z) }
}

fn node(subject: Subject) -> String {
    names::group(subject).as_str().to_owned()
}

fn part((id, part): (PartId, &layout::Part)) -> Part {
    let children = match part.division {
        Division::Cut { low, high, .. } => vec![low.index(), high.index()],
        Division::Leaf { .. } => Vec::new(),
    };
    Part { id: id.index(), storey: part.storey, rect: rect(part.rect), children }
}

fn room(level: &Furnished, id: RoomId) -> Room<'_> {
    let (layout, space) = (&level.layout, &level.spaces.rooms[id]);
    let (room, role) = (&layout.rooms[id], &level.spec.roles[layout.roles[id]]);
    let mut neighbors: Vec<_> = layout.graph.next_to(id).map(RoomId::index).collect();
    neighbors.sort_unstable();
    neighbors.dedup();
    let pit = |(cells, ground): (_, Ground)| Pit {
        rect: rect(cells),
        depth: ground.depth,
        material: &level.spec.materials[ground.material.unwrap_or(space.finish.floor)].name,
    };
    Room {
        id: id.index(),
        storey: room.storey,
        leaf: room.leaf.index(),
        rect: rect(room.rect),
        center: point(level.on_floor(id, space.center)),
        node: node(Subject::Space(space.id)),
        material: &level.spec.materials[space.finish.floor].name,
        role: &role.name,
        extras: &role.extras,
        neighbors,
        distance: layout.distances[id],
        locks_before: layout.locks_before[id],
        shape: space.shape.into(),
        style: style(level, space),
        height: space.height,
        // A cave that follows whole cells may be a smaller rectangle.
        outlines: if space.outline.is_rect() && space.outline.bounds() == room.rect.in_subcells() {
            Vec::new()
        } else {
            outlines(space, level.spec.map.cell_size)
        },
        template: room.stamp().map_or("", |stamp| &level.spec.templates[stamp.template].name),
        pits: space.handmade.iter().flat_map(|room| room.pits()).map(pit).collect(),
    }
}

fn style<'a>(level: &'a Furnished, space: &Space) -> &'a str {
    space.style.map_or("", |id| &level.spec.styles[id].name)
}

fn outlines(space: &Space, cell_size: f64) -> Vec<Outline> {
    let point = |point: &[i32; 2]| {
        let [x, z] = point.map(|subcells| tidy(Subcells::metres(subcells, cell_size)));
        GroundPoint { x, z }
    };
    let outline =
        |(index, ring): (usize, &[[i32; 2]])| Outline { hole: index > 0, points: ring.iter().map(point).collect() };
    space.outline.rings().enumerate().map(outline).collect()
}

fn corridor(level: &Furnished, id: CorridorId) -> Corridor<'_> {
    let space = &level.spaces.corridors[id];
    Corridor {
        id: id.index(),
        storey: level.layout.corridor_storey(id),
        rooms: level.layout.corridors[id].rooms.map(RoomId::index),
        rects: level.layout.corridor_rects(id).map(rect).collect(),
        node: node(Subject::Space(SpaceId::Corridor(id))),
        shape: space.shape.into(),
        style: style(level, space),
    }
}

fn door(level: &Furnished, door: &layout::Door) -> Door {
    let socket = level.socket_of(door.id);
    Door {
        id: door.id.index(),
        room: door.room.index(),
        corridor: door.corridor.index(),
        position: point(level.door_position(door)),
        forward: point(geom::lifted(door.inward.vector(), 0.0)),
        width: socket.width,
        height: socket.height,
        thickness: socket.clear_depth(),
        key: id_or_none(door.gate.key()),
        node: node(Subject::Door(door.id)),
        kind: door.gate.kind(),
    }
}

fn stairs(level: &Furnished, id: FlightId) -> Stairs {
    let flight = &level.layout.flights[id];
    let middle =
        |end| point(level.on_floor(flight.room(end), flight.threshold(end).scaled(level.spec.map.cell_size).center()));
    Stairs {
        id: id.index(),
        rooms: [flight.lower.index(), flight.upper.index()],
        rect: rect(flight.rect),
        bottom: middle(End::Lower),
        top: middle(End::Upper),
        node: node(Subject::Stairs(id)),
    }
}

fn key(level: &Furnished, id: KeyId) -> Key {
    let (room, position) = (level.layout.keys[id].index(), point(level.contents.keys[id]));
    Key { id: id.index(), room, position, node: node(Subject::Key(id)), name: level.spec.key_name(id).to_owned() }
}

fn prop<'a>(level: &'a Furnished, names: &PropNames, id: usize, prop: &furnish::Prop) -> Prop<'a> {
    let (rule, (x, z)) = (&level.spec.props[prop.rule], geom::sin_cos(prop.degrees));
    Prop {
        id,
        name: &rule.name,
        room: id_or_none(prop.space.room()),
        corridor: id_or_none(prop.space.corridor()),
        position: point(prop.position),
        forward: point([x, 0.0, z]),
        model: rule.models.get(prop.shape).map_or("", |file| file.portable_name()),
        solid: rule.solid,
        door: id_or_none(prop.door),
        key: id_or_none(prop.key),
        node: names::prop(names.stem(prop)).as_str().to_owned(),
        extras: &rule.extras,
    }
}
