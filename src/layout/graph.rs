//! The rooms as a player meets them: which leads to which, and through what gate.

use crate::ids::{CorridorId, FlightId, KeyId, LinkId, RoomId, TiVec, ti_vec};

/// A corridor or a flight between two rooms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// A player meets the gate from this side, and it stands in this room's door. An open link leads both ways.
    pub from: RoomId,
    pub to: RoomId,
    pub via: Via,
    pub gate: Gate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Via {
    Corridor(CorridorId),
    Flight(FlightId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gate {
    Open,
    Lock(KeyId),
}

impl Gate {
    /// The key that opens it.
    pub fn key(self) -> Option<KeyId> {
        match self {
            Self::Open => None,
            Self::Lock(key) => Some(key),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// The corridors in order, then the flights.
    pub links: TiVec<LinkId, Link>,
    /// Every room's exits, one room after another, and where each room's begin.
    exits: Vec<Exit>,
    starts: Vec<usize>,
}

/// A link, seen from one of its rooms.
#[derive(Clone, Copy, Debug)]
struct Exit {
    to: RoomId,
    link: LinkId,
}

/// The distance of a room that can't be reached.
const FAR: usize = usize::MAX;

impl Graph {
    pub(super) fn new(rooms: usize, links: TiVec<LinkId, Link>) -> Self {
        // A counting sort by room: `starts` first holds where each room's exits end, and is then counted down.
        let mut starts = vec![0; rooms + 1];
        links.iter().flat_map(|link| [link.from, link.to]).for_each(|room| starts[room.index()] += 1);
        (1..=rooms).for_each(|room| starts[room] += starts[room - 1]);
        let mut exits = vec![Exit { to: RoomId::new(0), link: LinkId::new(0) }; starts[rooms]];
        for (id, link) in links.iter_enumerated().rev() {
            for (room, to) in [(link.from, link.to), (link.to, link.from)] {
                starts[room.index()] -= 1;
                exits[starts[room.index()]] = Exit { to, link: id };
            }
        }
        Self { links, exits, starts }
    }

    pub fn room_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn exits(&self, room: RoomId) -> &[Exit] {
        &self.exits[self.starts[room.index()]..self.starts[room.index() + 1]]
    }

    pub fn links_of(&self, room: RoomId) -> impl Iterator<Item = &Link> + Clone {
        self.exits(room).iter().map(|exit| &self.links[exit.link])
    }

    /// The room at the far end of each of its links, whatever their gates.
    pub fn next_to(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        self.exits(room).iter().map(|exit| exit.to)
    }

    pub fn is_dead_end(&self, room: RoomId) -> bool {
        self.exits(room).split_first().is_some_and(|(first, rest)| rest.iter().all(|exit| exit.to == first.to))
    }

    /// Links beyond a tree.
    pub fn loops(&self) -> usize {
        (self.links.len() + 1).saturating_sub(self.room_count())
    }

    /// The fewest links from any of `sources` to each room, by a breadth-first search; 0 where there is no way.
    pub(super) fn distances(&self, sources: &[RoomId]) -> TiVec<RoomId, usize> {
        let mut distances: TiVec<RoomId, usize> = ti_vec![FAR; self.room_count()];
        let mut queue = Vec::with_capacity(self.room_count());
        queue.extend(sources);
        sources.iter().for_each(|&room| distances[room] = 0);
        let mut next = 0;
        while let Some(&room) = queue.get(next) {
            next += 1;
            for to in self.next_to(room) {
                if distances[to] == FAR {
                    distances[to] = distances[room] + 1;
                    queue.push(to);
                }
            }
        }
        distances.iter_mut().filter(|distance| **distance == FAR).for_each(|distance| *distance = 0);
        distances
    }
}
