//! A player who knows a level from its sidecar alone.

use std::collections::VecDeque;

use crate::read::sidecar::{Room, Sidecar};

/// A corridor or a flight, seen from one end.
struct Way {
    to: usize,
    /// The keys of its doors.
    needs: Vec<usize>,
    /// A one-way door faces the other way.
    is_barred: bool,
}

pub struct Player<'a> {
    sidecar: &'a Sidecar,
    /// By room.
    ways: Vec<Vec<Way>>,
}

impl<'a> Player<'a> {
    pub fn new(sidecar: &'a Sidecar) -> Self {
        let mut needs = vec![Vec::new(); sidecar.corridors.len()];
        for door in &sidecar.doors {
            needs[door.corridor].extend(door.lock());
        }
        let corridors = sidecar.corridors.iter().map(|corridor| corridor.rooms).zip(needs);
        let mut ways: Vec<_> = sidecar.rooms.iter().map(|_| Vec::new()).collect();
        let one_way = sidecar.doors.iter().filter(|door| door.kind == "one_way");
        let barred = Vec::from_iter(one_way.map(|door| (door.room, sidecar.corridors[door.corridor].rooms)));
        for ([a, b], needs) in corridors.chain(sidecar.stairs.iter().map(|flight| (flight.rooms, Vec::new()))) {
            ways[a].push(Way { to: b, needs: needs.clone(), is_barred: barred.contains(&(a, [a, b])) });
            ways[b].push(Way { to: a, needs, is_barred: barred.contains(&(b, [a, b])) });
        }
        Self { sidecar, ways }
    }

    /// In order, each once.
    pub fn neighbors(&self, room: usize) -> Vec<usize> {
        let mut neighbors: Vec<_> = self.ways[room].iter().map(|way| way.to).collect();
        neighbors.sort_unstable();
        neighbors.dedup();
        neighbors
    }

    /// Corridors and flights to each room, with every lock open and one room perhaps shut.
    pub fn distances(&self, from: usize, shut: Option<usize>) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.ways.len()];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((room, distance)) = queue.pop_front() {
            if distances[room].is_none() && Some(room) != shut {
                distances[room] = Some(distance);
                queue.extend(self.ways[room].iter().filter(|way| !way.is_barred).map(|way| (way.to, distance + 1)));
            }
        }
        distances
    }

    /// The rooms entered by walking from the start and picking up every key but one.
    pub fn play(&self, withheld: Option<usize>) -> Vec<bool> {
        let (mut entered, mut held) = (vec![false; self.ways.len()], vec![false; self.sidecar.keys.len()]);
        let (mut open, mut locked) = (vec![self.sidecar.start()], Vec::new());
        while let Some(room) = open.pop() {
            if std::mem::replace(&mut entered[room], true) {
                continue;
            }
            for key in self.sidecar.keys.iter().filter(|key| key.room == room && Some(key.id) != withheld) {
                held[key.id] = true;
            }
            locked.extend(&self.ways[room]);
            let opened = locked.extract_if(.., |way: &mut &Way| way.needs.iter().all(|&key| held[key]));
            open.extend(opened.map(|way| way.to));
        }
        entered
    }

    /// The most rooms on a shortest path from the ground storey to the top one.
    pub fn longest_crossing(&self) -> usize {
        let on = |storey| self.sidecar.rooms.iter().filter(move |room| room.storey == storey);
        let farthest = |from: &Room| {
            let distances = self.distances(from.id, None);
            on(self.sidecar.map.storeys - 1).filter_map(|to| distances[to.id]).max()
        };
        on(0).filter_map(farthest).max().unwrap_or(0) + 1
    }

    /// The fewest links from any key to a room that has one of its locks; -1 with no key.
    pub fn key_distance(&self) -> i64 {
        let locks =
            self.sidecar.doors.iter().filter_map(|door| Some((door.room, self.sidecar.keys.get(door.lock()?)?)));
        locks.filter_map(|(room, key)| self.distances(key.room, None)[room]).min().map_or(-1, |links| links as i64)
    }

    /// Steps along the main path from a room of it to the exit.
    pub fn steps_to_exit(&self, room: usize) -> usize {
        self.sidecar.main_path.iter().rev().take_while(|&&step| step != room).count()
    }

    /// Whether a room is where a role's `place` says. For `largest`, any room may be.
    pub fn is_at(&self, room: usize, place: &str) -> bool {
        let path = &self.sidecar.main_path;
        match place {
            "any" | "largest" => true,
            "dead_end" => self.neighbors(room).len() == 1,
            "main_path" => path.contains(&room),
            "off_path" => !path.contains(&room),
            "before_exit" => {
                path.contains(&room) && self.distances(path[0], Some(room))[path[path.len() - 1]].is_none()
            }
            _ => panic!("{place} is no place"),
        }
    }
}

/// Higher for a room that a role with this `place` would rather have.
pub fn merit(room: &Room, place: &str) -> i64 {
    match place {
        "largest" => room.rect.area(),
        "before_exit" => room.distance as i64,
        _ => 0,
    }
}
