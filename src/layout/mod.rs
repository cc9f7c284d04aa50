//! Where everything is, in whole cells. No look or engine setting is read here.

mod corridors;
mod graph;
mod metrics;
mod partition;
mod rooms;

pub(crate) use corridors::{Corridor, Route};
use graph::{Graph, Via};
pub(crate) use metrics::Metrics;
pub(crate) use partition::{Kind, Node};
pub(crate) use rooms::Room;

use crate::{
    geom::{Heading, Rect},
    rng::Rng,
    spec::Spec,
};

#[derive(Debug)]
pub(crate) struct Layout {
    /// The seed that made it.
    pub seed: String,
    pub partition: Vec<Node>,
    pub rooms: Vec<Room>,
    pub corridors: Vec<Corridor>,
    pub corridor_width: i32,
    pub graph: Graph,
    /// Links from the start to each room.
    pub distances: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Door {
    pub room: usize,
    pub corridor: usize,
    /// The opening, as a line on the room's edge.
    pub gap: Rect,
    pub inward: Heading,
}

pub(crate) fn lay_out(spec: &Spec, seed: &str) -> Layout {
    let partition = partition::partition(spec, 0, &mut Rng::new(seed, "partition", [0, 0]));
    let mut rooms = rooms::rooms(&spec.rooms, &partition, &mut Rng::new(seed, "rooms", [0, 0]));
    let corridors = spec.corridors.as_ref().map_or_else(Vec::new, |table| {
        let loops = table.loops.floor_of(rooms.len() as i32) as usize;
        corridors::connect(spec, table.width, loops, &partition, &mut rooms, &mut Rng::new(seed, "corridors", [0, 0]))
    });
    let links = corridors.iter().enumerate().map(|(id, c)| (c.rooms, [2 * id, 2 * id + 1].map(Via::Door)));
    let graph = Graph::new(rooms.len(), links);
    let (distances, corridor_width) = (graph.distances(&[0]), spec.corridors.as_ref().map_or(0, |table| table.width));
    Layout { seed: seed.to_owned(), partition, rooms, corridors, corridor_width, graph, distances }
}

impl Layout {
    pub fn corridor_rects(&self, id: usize) -> impl Iterator<Item = Rect> {
        self.corridors[id].route.rects(self.corridor_width)
    }

    pub fn corridor_storey(&self, id: usize) -> usize {
        self.rooms[self.corridors[id].rooms[0]].storey
    }

    pub fn door_count(&self) -> usize {
        2 * self.corridors.len()
    }

    pub fn door(&self, id: usize) -> Door {
        let corridor = &self.corridors[id / 2];
        let (middle, inward) = corridor.route.end(id % 2);
        let [min, max] = [-1, 1].map(|side| inward.turned().step(middle, side * self.corridor_width).map(|n| n / 2));
        Door { room: corridor.rooms[id % 2], corridor: id / 2, gap: Rect { min, max }, inward }
    }

    pub fn doors_of(&self, room: usize) -> impl Iterator<Item = Door> {
        self.graph.ways(room).iter().map(|way| match way.via {
            Via::Door(id) => self.door(id),
        })
    }

    /// Each cut of the partition: its storey and its two ends.
    pub fn cuts(&self) -> impl Iterator<Item = (usize, [[i32; 2]; 2])> {
        self.partition.iter().filter_map(|node| {
            let Kind::Cut { axis, low } = node.kind else { return None };
            let at = self.partition[low].rect.max[axis];
            let line = node.rect.with_span(axis, at, at);
            Some((node.storey, [line.min, line.max]))
        })
    }

    /// Equal for two levels with the same rooms.
    pub fn rooms_hash(&self) -> [u8; 32] {
        let numbers = self.rooms.iter().flat_map(|room| [room.rect.min, room.rect.max]).flatten();
        blake3::hash(&numbers.flat_map(i32::to_le_bytes).collect::<Vec<_>>()).into()
    }
}
