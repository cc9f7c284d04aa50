//! The metrics that a layout settles.

use super::Layout;
use crate::{
    geom::tidy,
    metrics::Metrics,
    spec::{EXIT, START, Spec},
};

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
            dead_ends: self
                .rooms
                .keys()
                .filter(|&room| self.graph.is_dead_end(room) && !matches!(self.roles[room], START | EXIT))
                .count(),
            main_path_rooms: self.main_path.len(),
            longest_corridor: tidy(lengths.max().unwrap_or(0) as f64 * cell / 2.0),
            floor_area: tidy(cells as f64 * cell * cell),
            ..Metrics::default()
        }
    }
}
