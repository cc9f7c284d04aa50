//! The rooms as a player meets them: which leads to which.

#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// Where each room's ways begin in `ways`.
    starts: Vec<usize>,
    ways: Vec<Way>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub to: usize,
    pub via: Via,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Via {
    /// The door in the room that the way leaves. Corridor n has doors 2n and 2n + 1.
    Door(usize),
    Flight(usize),
}

/// The distance of a room that can't be reached.
const FAR: usize = usize::MAX;

impl Graph {
    /// Each link is its two rooms, and what each leaves by.
    pub(super) fn new(rooms: usize, links: impl DoubleEndedIterator<Item = ([usize; 2], [Via; 2])> + Clone) -> Self {
        let mut starts = vec![0; rooms + 1];
        links.clone().flat_map(|(ends, _)| ends).for_each(|room| starts[room] += 1);
        (1..=rooms).for_each(|room| starts[room] += starts[room - 1]);
        let mut ways = vec![Way { to: 0, via: Via::Door(0) }; starts[rooms]];
        for (ends, vias) in links.rev() {
            for end in [0, 1] {
                starts[ends[end]] -= 1;
                ways[starts[ends[end]]] = Way { to: ends[1 - end], via: vias[end] };
            }
        }
        Self { starts, ways }
    }

    pub fn rooms(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn ways(&self, room: usize) -> &[Way] {
        &self.ways[self.starts[room]..self.starts[room + 1]]
    }

    /// Sorted, and each once.
    pub fn neighbors(&self, room: usize) -> Vec<usize> {
        let mut rooms: Vec<_> = self.ways(room).iter().map(|way| way.to).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }

    pub fn is_dead_end(&self, room: usize) -> bool {
        self.ways(room).split_first().is_some_and(|(first, rest)| rest.iter().all(|way| way.to == first.to))
    }

    /// Links beyond a tree.
    pub fn loops(&self) -> usize {
        (self.ways.len() / 2 + 1).saturating_sub(self.rooms())
    }

    /// The fewest links from any of `sources` to each room; 0 where there is no way.
    pub(super) fn distances(&self, sources: &[usize]) -> Vec<usize> {
        let (mut distances, mut queue) = (vec![FAR; self.rooms()], Vec::with_capacity(self.rooms()));
        queue.extend(sources);
        sources.iter().for_each(|&room| distances[room] = 0);
        let mut next = 0;
        while let Some(&room) = queue.get(next) {
            next += 1;
            for way in self.ways(room) {
                if distances[way.to] == FAR {
                    distances[way.to] = distances[room] + 1;
                    queue.push(way.to);
                }
            }
        }
        distances.iter_mut().filter(|distance| **distance == FAR).for_each(|distance| *distance = 0);
        distances
    }
}
