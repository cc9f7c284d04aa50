//! What a layout is dressed in. Nothing here moves a room.

mod props;
mod spots;

use std::sync::Arc;

use props::Contents;
pub(crate) use props::{Host, Prop, Sizes, THINNEST, former_size_warnings, warnings};

use crate::{
    assets::Assets,
    geom::{Area, Point, X, Z, lifted},
    layout::{Door, Layout},
    miss::Failure,
    rng::Rng,
    spec::{MaterialId, Spec},
};

/// Everything that is decided about one level.
#[derive(Debug)]
pub(crate) struct Level {
    pub name: String,
    pub spec: Arc<Spec>,
    pub assets: Arc<Assets>,
    pub layout: Layout,
    pub room_finishes: Vec<Finish>,
    pub corridor_finishes: Vec<Finish>,
    pub sizes: Sizes,
    pub contents: Contents,
}

/// The materials of one room or corridor.
#[derive(Debug)]
pub(crate) struct Finish {
    pub floor: MaterialId,
    pub walls: Option<MaterialId>,
    pub ceiling: Option<MaterialId>,
}

/// Adds the number of props asked for to `work`, even if they don't fit.
pub(crate) fn furnish(
    name: String,
    spec: Arc<Spec>,
    assets: Arc<Assets>,
    layout: Layout,
    sizes: Sizes,
    work: &mut usize,
) -> Result<Level, Failure> {
    let room_floors =
        layout.roles.iter().map(|&role| spec.roles[role].materials.as_deref().unwrap_or(&spec.rooms.materials));
    let room_finishes = finishes(&spec, &layout.seed, 0, room_floors);
    let corridor_floors = spec.corridors.iter().flat_map(|c| layout.corridors.iter().map(|_| c.materials.as_slice()));
    let corridor_finishes = finishes(&spec, &layout.seed, 1, corridor_floors);
    let level =
        Level { name, spec, assets, layout, room_finishes, corridor_finishes, sizes, contents: Contents::default() };
    Ok(Level { contents: props::contents(&level, work)?, ..level })
}

/// `kind` tells rooms from corridors, and `floors` is the list that each of them draws from.
fn finishes<'a>(spec: &Spec, seed: &str, kind: usize, floors: impl Iterator<Item = &'a [MaterialId]>) -> Vec<Finish> {
    let [mut floor, mut walls, mut ceiling] =
        ["floors", "walls", "ceilings"].map(|name| Rng::new(seed, name, [kind, 0]));
    let finish = |floors| Finish {
        floor: floor.pick(floors),
        walls: spec.walls.as_ref().map(|table| walls.pick(&table.materials)),
        ceiling: spec.ceilings.as_ref().map(|materials| ceiling.pick(materials)),
    };
    floors.map(finish).collect()
}

impl Level {
    pub fn room_area(&self, room: usize) -> Area {
        self.layout.rooms[room].rect.scaled(self.spec.map.cell_size)
    }

    /// A ground point at the floor height of `room`.
    pub fn on_floor(&self, room: usize, point: [f64; 2]) -> Point {
        lifted(point, self.spec.floor_of(self.layout.rooms[room].storey))
    }

    pub fn room_center(&self, room: usize) -> Point {
        self.on_floor(room, self.room_area(room).center())
    }

    /// A point on its middle line: an L's corner, or else the middle of its middle leg.
    pub fn corridor_center(&self, id: usize) -> Point {
        let corridor = &self.layout.corridors[id];
        let points = corridor.route.points();
        let (a, b) = (points[(points.len() - 1) / 2], points[points.len() / 2]);
        self.on_floor(
            corridor.rooms[0],
            [X, Z].map(|axis| f64::from(a[axis] + b[axis]) * self.spec.map.cell_size / 4.0),
        )
    }

    pub fn door_position(&self, door: &Door) -> Point {
        self.on_floor(door.room, door.gap.scaled(self.spec.map.cell_size).center())
    }
}
