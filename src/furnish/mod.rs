//! What a layout is dressed in: the spaces with their outlines and materials, and what stands in them. Nothing here
//! moves a room.

mod props;
mod space;
mod spots;

use std::sync::Arc;

use props::Contents;
pub(crate) use props::{Fitting, Prop, Shape, THINNEST, as_released_warnings, warnings};
#[cfg(test)]
pub(crate) use space::samples;
pub(crate) use space::{Finish, Run, Socket, Space, SpaceId, Spaces};

use crate::{
    assets::Assets,
    geom::{Point, Polygon, X, Z, lifted},
    ids::{CorridorId, MaterialId, RoomId},
    layout::{Door, Layout},
    miss::Failure,
    rng::Rng,
    spec::Spec,
};

/// Everything that is decided about one level.
#[derive(Debug)]
pub(crate) struct Furnished {
    pub name: String,
    pub spec: Arc<Spec>,
    pub assets: Arc<Assets>,
    pub layout: Layout,
    pub spaces: Spaces,
    pub fitting: Fitting,
    pub contents: Contents,
}

/// Adds the number of props asked for to `work`, even if they don't fit.
pub(crate) fn furnish(
    name: String,
    spec: Arc<Spec>,
    assets: Arc<Assets>,
    layout: Layout,
    fitting: Fitting,
    work: &mut usize,
) -> Result<Furnished, Failure> {
    let spaces = spaces(&spec, &layout);
    let level = Furnished { name, spec, assets, layout, spaces, fitting, contents: Contents::default() };
    Ok(Furnished { contents: props::contents(&level, work)?, ..level })
}

fn spaces(spec: &Spec, layout: &Layout) -> Spaces {
    let mut finishes = FinishDraws::new(spec, &layout.seed, 0);
    let room = |id: RoomId| {
        let floors = spec.roles[layout.roles[id]].materials.as_ref().unwrap_or(&spec.rooms.materials);
        room(spec, layout, id, finishes.next(floors))
    };
    let mut spaces = Spaces { rooms: layout.rooms.keys().map(room).collect(), ..Spaces::default() };
    if let Some(corridors) = &spec.corridors {
        let mut finishes = FinishDraws::new(spec, &layout.seed, 1);
        let corridor = |id| corridor(spec, layout, id, finishes.next(&corridors.materials));
        spaces.corridors = layout.corridors.keys().map(corridor).collect();
    }
    spaces
}

fn room(spec: &Spec, layout: &Layout, id: RoomId, finish: Finish) -> Space {
    let room = &layout.rooms[id];
    Space {
        id: SpaceId::Room(id),
        storey: room.storey,
        outline: Polygon::of_rect(room.rect.in_subcells()),
        sockets: layout.doors_of(id).map(|door| Socket::new(door, door.inward, spec.door_height())).collect(),
        anchor: room.rect.scaled(spec.map.cell_size).center(),
        height: spec.wall_height(),
        finish,
    }
}

fn corridor(spec: &Spec, layout: &Layout, id: CorridorId, finish: Finish) -> Space {
    let route = &layout.corridors[id].route;
    // An L's corner, or else the middle of its middle leg. Two points in half cells add up to quarter cells.
    let points = route.points();
    let (a, b) = (points[(points.len() - 1) / 2], points[points.len() / 2]);
    let socket = |door: &Door| Socket::new(door, door.inward.back(), spec.door_height());
    Space {
        id: SpaceId::Corridor(id),
        storey: layout.corridor_storey(id),
        outline: route.outline(layout.corridor_width),
        sockets: layout.doors.of_corridor(id).map(socket).into(),
        anchor: [X, Z].map(|axis| f64::from(a[axis] + b[axis]) * spec.map.cell_size / 4.0),
        height: spec.wall_height(),
        finish,
    }
}

/// Floors, walls and ceilings each draw from a stream of their own, so that turning one on changes no other.
struct FinishDraws<'a> {
    floors: Rng,
    walls: Option<(Rng, &'a [MaterialId])>,
    ceilings: Option<(Rng, &'a [MaterialId])>,
}

impl<'a> FinishDraws<'a> {
    /// `stream` is 0 for rooms and 1 for corridors.
    fn new(spec: &'a Spec, seed: &str, stream: usize) -> Self {
        let rng = |name| Rng::new(seed, name, [stream, 0]);
        Self {
            floors: rng("floors"),
            walls: spec.walls.as_ref().map(|walls| (rng("walls"), walls.materials.as_slice())),
            ceilings: spec.ceilings.as_deref().map(|materials| (rng("ceilings"), materials)),
        }
    }

    fn next(&mut self, floors: &[MaterialId]) -> Finish {
        Finish {
            floor: self.floors.pick(floors),
            walls: self.walls.as_mut().map(|(rng, materials)| rng.pick(materials)),
            ceiling: self.ceilings.as_mut().map(|(rng, materials)| rng.pick(materials)),
        }
    }
}

impl Furnished {
    /// A ground point at the floor height of `room`.
    pub fn on_floor(&self, room: RoomId, point: [f64; 2]) -> Point {
        lifted(point, self.spec.floor_of(self.layout.rooms[room].storey))
    }

    pub fn anchor_of(&self, space: &Space) -> Point {
        lifted(space.anchor, self.spec.floor_of(space.storey))
    }

    pub fn door_position(&self, door: &Door) -> Point {
        self.on_floor(door.room, door.gap.scaled(self.spec.map.cell_size).center())
    }
}
