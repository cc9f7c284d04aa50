//! Where everything is, in whole cells. No look or engine setting is read here.

mod account;
mod attempts;
mod corridors;
mod graph;
mod locks;
mod metrics;
mod partition;
mod progression;
mod roles;
mod rooms;
mod stairs;
mod storeys;

pub(crate) use account::explain;
pub(crate) use attempts::attempt;
pub(crate) use corridors::{Corridor, Route};
use graph::{Graph, Via};
pub(crate) use metrics::Metrics;
pub(crate) use partition::{Kind, Node};
pub(crate) use rooms::Room;
pub(crate) use stairs::Flight;
use storeys::Storey;

use crate::{
    geom::{Heading, Rect},
    spec::RoleId,
};

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// The seed of the attempt that made it.
    pub seed: String,
    pub partition: Vec<Node>,
    pub rooms: Vec<Room>,
    pub corridors: Vec<Corridor>,
    /// Of flights too.
    pub corridor_width: i32,
    pub flights: Vec<Flight>,
    pub graph: Graph,
    /// Rooms from the start to the exit; none without `[progression]`.
    pub main_path: Vec<usize>,
    /// The room that each key lies in.
    pub keys: Vec<usize>,
    /// For each room: links from the start, locks from the start, and its role.
    pub distances: Vec<usize>,
    pub locks_before: Vec<usize>,
    pub roles: Vec<RoleId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Door {
    pub id: usize,
    pub room: usize,
    pub corridor: usize,
    /// The opening, as a line on the room's edge.
    pub gap: Rect,
    pub inward: Heading,
    /// The key that opens it, if it is locked.
    pub key: Option<usize>,
}

impl Layout {
    /// Where the player begins.
    pub fn start(&self) -> usize {
        self.main_path.first().copied().unwrap_or(0)
    }

    pub fn is_on_main_path(&self, room: usize) -> bool {
        self.main_path.get(self.distances[room]) == Some(&room)
    }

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
        let (corridor, end) = (&self.corridors[id / 2], id % 2);
        let (middle, inward) = corridor.route.end(end);
        let [min, max] = [-1, 1].map(|side| inward.turned().step(middle, side * self.corridor_width).map(|n| n / 2));
        let [near, far] = [end, 1 - end].map(|end| self.locks_before[corridor.rooms[end]]);
        let key = (near < far).then_some(near);
        Door { id, room: corridor.rooms[end], corridor: id / 2, gap: Rect { min, max }, inward, key }
    }

    pub fn doors_of(&self, room: usize) -> impl Iterator<Item = Door> {
        self.graph.ways(room).iter().filter_map(|way| match way.via {
            Via::Door(id) => Some(self.door(id)),
            Via::Flight(_) => None,
        })
    }

    /// Each flight in a room, and whether the room is at its lower (0) or upper (1) end.
    pub fn flights_of(&self, room: usize) -> impl Iterator<Item = (&Flight, usize)> {
        self.graph.ways(room).iter().filter_map(move |way| match way.via {
            Via::Flight(id) => Some((&self.flights[id], usize::from(way.to < room))),
            Via::Door(_) => None,
        })
    }

    /// The key that lies in a room. Each stage between locks has one.
    pub fn key_in(&self, room: usize) -> Option<usize> {
        Some(self.locks_before[room]).filter(|&key| self.keys.get(key) == Some(&room))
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
