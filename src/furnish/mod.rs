//! What a layout is dressed in. Nothing here moves a room.

use std::sync::Arc;

use crate::{
    assets::Assets,
    geom::{Area, Point, lifted},
    layout::Layout,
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
    /// Each room's floor.
    pub floors: Vec<MaterialId>,
    pub spawn: Point,
}

pub(crate) fn furnish(name: String, spec: Arc<Spec>, assets: Arc<Assets>, layout: Layout) -> Level {
    let mut rng = Rng::new(&layout.seed, "room floors", [0, 0]);
    let floors = layout.rooms.iter().map(|_| rng.pick(&spec.rooms.materials)).collect();
    let spawn = lifted(layout.rooms[0].rect.scaled(spec.map.cell_size).center(), 0.0);
    Level { name, spec, assets, layout, floors, spawn }
}

impl Level {
    pub fn room_area(&self, room: usize) -> Area {
        self.layout.rooms[room].rect.scaled(self.spec.map.cell_size)
    }

    pub fn room_center(&self, room: usize) -> Point {
        lifted(self.room_area(room).center(), 0.0)
    }
}
