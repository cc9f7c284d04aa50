//! The metrics that a layout settles.

use std::collections::VecDeque;

use super::{Gate, Layout};
use crate::{
    geom::tidy,
    ids::{KeyId, RoomId, TiVec, ti_vec},
    metrics::Metrics,
    spec::{EXIT, START, Spec},
};

impl Layout {
    /// `triangles`, `lights` and `draw_calls` are left for the stages that know them.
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
            key_distance: self.key_distance().map_or(-1, |links| links as i64),
            ..Metrics::default()
        }
    }

    /// The fewest links from any key to a room with one of its locks. Each search ends at the best so far.
    fn key_distance(&self) -> Option<usize> {
        let mut best = None;
        let mut seen_by: TiVec<RoomId, Option<KeyId>> =
            ti_vec![None; if self.keys.is_empty() { 0 } else { self.rooms.len() }];
        for (key, &home) in self.keys.iter_enumerated() {
            let mut queue = VecDeque::from([(home, 0)]);
            while let Some((room, links)) = queue.pop_front().filter(|&(_, links)| best.is_none_or(|best| links < best))
            {
                if self.graph.links_of(room).any(|link| link.gate == Gate::Lock(key) && link.gate_room() == room) {
                    best = Some(links);
                } else if seen_by[room].replace(key) != Some(key) {
                    queue.extend(self.graph.onward(room).map(|to| (to, links + 1)));
                }
            }
        }
        best
    }
}
