//! The numbers that describe a level.

use serde::Serialize;

use super::Layout;
use crate::{geom::tidy, spec::Spec};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Metrics {
    pub rooms: usize,
    /// Corridors and flights beyond a tree.
    pub loops: usize,
    /// Rooms with one neighbour, start and exit aside.
    pub dead_ends: usize,
    /// Rooms from start to exit, both counted.
    pub main_path_rooms: usize,
    /// Metres along its middle.
    pub longest_corridor: f64,
    /// Square metres of rooms and corridors.
    pub floor_area: f64,
    /// Counts every placed prop, and no helper geometry.
    pub triangles: usize,
    pub lights: usize,
}

impl Layout {
    /// `triangles` and `lights` are left for the stages that know them.
    pub fn metrics(&self, spec: &Spec) -> Metrics {
        let cell = spec.map.cell_size;
        let lengths = self.corridors.iter().map(|corridor| i64::from(corridor.route.length()));
        let room_cells: i64 = self.rooms.iter().map(|room| room.rect.cells()).sum();
        let cells = room_cells + lengths.clone().sum::<i64>() * i64::from(self.corridor_width) / 2;
        Metrics {
            rooms: self.rooms.len(),
            loops: self.graph.loops(),
            dead_ends: (0..self.rooms.len()).filter(|&room| self.graph.is_dead_end(room)).count(),
            longest_corridor: tidy(lengths.max().unwrap_or(0) as f64 * cell / 2.0),
            floor_area: tidy(cells as f64 * cell * cell),
            ..Metrics::default()
        }
    }
}
