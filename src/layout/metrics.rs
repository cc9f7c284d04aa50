//! The numbers that describe a level.

use schemars::JsonSchema;
use serde::Serialize;

use super::Layout;
use crate::{
    geom::tidy,
    spec::{EXIT, Metric, START, Spec},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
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

impl Metrics {
    pub fn get(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Rooms => self.rooms as f64,
            Metric::Loops => self.loops as f64,
            Metric::DeadEnds => self.dead_ends as f64,
            Metric::MainPathRooms => self.main_path_rooms as f64,
            Metric::LongestCorridor => self.longest_corridor,
            Metric::FloorArea => self.floor_area,
            Metric::Triangles => self.triangles as f64,
            Metric::Lights => self.lights as f64,
        }
    }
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
            dead_ends: (0..self.rooms.len())
                .filter(|&room| self.graph.is_dead_end(room) && !matches!(self.roles[room], START | EXIT))
                .count(),
            main_path_rooms: self.main_path.len(),
            longest_corridor: tidy(lengths.max().unwrap_or(0) as f64 * cell / 2.0),
            floor_area: tidy(cells as f64 * cell * cell),
            ..Metrics::default()
        }
    }
}
