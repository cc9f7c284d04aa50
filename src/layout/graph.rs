//! The rooms as a player meets them: which leads to which, and through what gate.

use std::collections::VecDeque;

use super::{Gate, Layout};
use crate::ids::{CorridorId, FlightId, LinkId, RoomId, TiSlice, TiVec, ti_vec};

/// A corridor or a flight between two rooms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// A player meets the gate from this side. Any link but a one-way one leads both ways.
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

impl Link {
    /// The room in whose door the gate stands.
    pub fn gate_room(&self) -> RoomId {
        if self.gate == Gate::OneWay { self.to } else { self.from }
    }

    /// Whether a player with every key can pass it from `room`.
    pub fn leads_from(&self, room: RoomId) -> bool {
        self.gate != Gate::OneWay || room == self.from
    }

    /// The room at its other end.
    pub fn beyond(&self, room: RoomId) -> RoomId {
        if room == self.from { self.to } else { self.from }
    }
}

#[derive(Clone, Debug, Default)]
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
    /// A one-way gate faces the other way.
    is_barred: bool,
}

/// The distance of a room that can't be reached.
const FAR: usize = usize::MAX;

impl Graph {
    /// Of a layout's corridors and flights, all open.
    pub(super) fn of(layout: &Layout) -> Self {
        let link = |[from, to]: [RoomId; 2], via| Link { from, to, via, gate: Gate::Open };
        let corridors =
            layout.corridors.iter_enumerated().map(|(id, corridor)| link(corridor.rooms, Via::Corridor(id)));
        let flights =
            layout.flights.iter_enumerated().map(|(id, flight)| link([flight.lower, flight.upper], Via::Flight(id)));
        Self::new(layout.rooms.len(), corridors.chain(flights).collect())
    }

    pub(super) fn new(rooms: usize, links: TiVec<LinkId, Link>) -> Self {
        // A counting sort by room: `starts` first holds where each room's exits end, and is then counted down.
        let mut starts = vec![0; rooms + 1];
        links.iter().flat_map(|link| [link.from, link.to]).for_each(|room| starts[room.index()] += 1);
        (1..=rooms).for_each(|room| starts[room] += starts[room - 1]);
        let mut exits = vec![Exit { to: RoomId::new(0), link: LinkId::new(0), is_barred: false }; starts[rooms]];
        for (id, link) in links.iter_enumerated().rev() {
            for (room, to) in [(link.from, link.to), (link.to, link.from)] {
                starts[room.index()] -= 1;
                exits[starts[room.index()]] = Exit { to, link: id, is_barred: !link.leads_from(room) };
            }
        }
        Self { links, exits, starts }
    }

    /// On the one link between two rooms.
    pub(super) fn set_gate(&mut self, from: RoomId, to: RoomId, gate: Gate) {
        let mut exits = self.exits[self.starts[to.index()]..self.starts[to.index() + 1]].iter_mut();
        let back = exits.find(|exit| exit.to == from).expect("the rooms are linked");
        back.is_barred = gate == Gate::OneWay;
        self.links[back.link] = Link { from, to, gate, ..self.links[back.link] };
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

    /// A shortest way to `room`, from the room that `distances` are counted from.
    pub(super) fn way_to(&self, room: RoomId, distances: &TiSlice<RoomId, usize>) -> Vec<RoomId> {
        let nearer = |&room: &RoomId| self.next_to(room).find(|&to| distances[to] < distances[room]);
        let mut way = Vec::with_capacity(distances[room] + 1);
        way.extend(std::iter::successors(Some(room), nearer));
        way.reverse();
        way
    }

    /// The room at the far end of each of its links, whatever their gates.
    pub fn next_to(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        self.exits(room).iter().map(|exit| exit.to)
    }

    /// The rooms that a player with every key can go on to.
    pub fn onward(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        self.exits(room).iter().filter(|exit| !exit.is_barred).map(|exit| exit.to)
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
            for to in self.onward(room) {
                if distances[to] == FAR {
                    distances[to] = distances[room] + 1;
                    queue.push(to);
                }
            }
        }
        distances.iter_mut().filter(|distance| **distance == FAR).for_each(|distance| *distance = 0);
        distances
    }

    /// The fewest locks on any way from `start` to each room.
    pub(super) fn fewest_locks(&self, start: RoomId) -> TiVec<RoomId, usize> {
        let mut fewest: TiVec<RoomId, usize> = ti_vec![FAR; self.room_count()];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((room, locks)) = queue.pop_front() {
            if fewest[room] == FAR {
                fewest[room] = locks;
                for link in self.links_of(room).filter(|link| link.leads_from(room)) {
                    match link.gate {
                        Gate::Lock(_) => queue.push_back((link.beyond(room), locks + 1)),
                        _ => queue.push_front((link.beyond(room), locks)),
                    }
                }
            }
        }
        fewest
    }
}
