//! Every state that a player can get into: a room, and the keys that are held there.

use std::collections::BTreeMap;

use crate::Verdict;
use crate::read::sidecar::Sidecar;

/// Rooms and the ways between them, from a sidecar or straight from a flow.
#[derive(Clone, Default)]
pub struct Maze {
    /// For each room, the keys that lie in it, a bit each.
    pub keys: Vec<u128>,
    pub ways: Vec<Way>,
    pub start: usize,
    pub exit: usize,
}

/// A corridor or a flight, in one direction.
#[derive(Clone, Copy)]
pub struct Way {
    pub from: usize,
    pub to: usize,
    /// Keys, a bit each.
    pub needs: u128,
    pub is_secret: bool,
}

pub struct States {
    /// A room, and keys.
    pub all: Vec<(usize, u128)>,
    /// For each, those that lead to it.
    sources: Vec<Vec<usize>>,
}

impl Maze {
    pub fn of(sidecar: &Sidecar) -> Self {
        let mut keys = vec![0; sidecar.rooms.len()];
        sidecar.keys.iter().for_each(|key| keys[key.room] |= 1 << key.id);
        let mut maze = Self { keys, ways: Vec::new(), start: sidecar.start(), exit: sidecar.exit() };
        for corridor in &sidecar.corridors {
            let doors = sidecar.doors.iter().filter(|door| door.corridor == corridor.id);
            let needs = doors.clone().filter_map(|door| door.lock()).fold(0, |all, key| all | 1 << key);
            let is_secret = doors.clone().any(|door| door.kind == "secret");
            let [a, b] = corridor.rooms;
            // A one-way door lets a player into its room, and not out.
            let is_open = |&(from, _): &(usize, usize)| !doors.clone().any(|d| d.kind == "one_way" && d.room == from);
            maze.ways.extend([(a, b), (b, a)].into_iter().filter(is_open).map(|(from, to)| Way {
                from,
                to,
                needs,
                is_secret,
            }));
        }
        for [a, b] in sidecar.stairs.iter().map(|flight| flight.rooms) {
            maze.ways.extend([(a, b), (b, a)].map(|(from, to)| Way { from, to, needs: 0, is_secret: false }));
        }
        maze
    }

    /// For a player who finds secret doors or doesn't, and who leaves the `withheld` keys lying.
    pub fn states(&self, finds_secrets: bool, withheld: u128) -> States {
        let mut ways = vec![Vec::new(); self.keys.len()];
        self.ways.iter().filter(|way| finds_secrets || !way.is_secret).for_each(|way| ways[way.from].push(way));
        let first = (self.start, self.keys[self.start] & !withheld);
        let (mut states, mut numbers) =
            (States { all: vec![first], sources: vec![Vec::new()] }, BTreeMap::from([(first, 0)]));
        let mut next = 0;
        while let Some(&(room, held)) = states.all.get(next) {
            for way in ways[room].iter().filter(|way| way.needs & !held == 0) {
                let state = (way.to, held | self.keys[way.to] & !withheld);
                let number = *numbers.entry(state).or_insert_with(|| {
                    states.all.push(state);
                    states.sources.push(Vec::new());
                    states.all.len() - 1
                });
                states.sources[number].push(next);
            }
            next += 1;
        }
        states
    }

    pub fn soundness(&self) -> Verdict {
        let states = self.states(true, 0);
        ensure!(states.reach(self.exit), "it can't be finished");
        let mut can_finish = vec![false; states.all.len()];
        let mut stack = Vec::from_iter((0..states.all.len()).filter(|&state| states.all[state].0 == self.exit));
        while let Some(state) = stack.pop() {
            if !std::mem::replace(&mut can_finish[state], true) {
                stack.extend(&states.sources[state]);
            }
        }
        if let Some((room, keys)) = can_finish.iter().position(|can| !can).map(|state| states.all[state]) {
            return Err(format!("a player is stuck in room {room}, with the keys {keys:b}"));
        }
        ensure!(self.states(false, 0).reach(self.exit), "the exit needs a secret door");
        let missed = (0..self.keys.len()).find(|&room| !states.reach(room));
        missed.map_or(Ok(()), |room| Err(format!("room {room} is never entered")))
    }

    /// The least `cost` of the ways to each room from `from`, with every key.
    pub fn least(&self, from: usize, cost: fn(&Way) -> usize) -> Vec<usize> {
        let mut least = vec![usize::MAX; self.keys.len()];
        least[from] = 0;
        let is_cheaper = |way: &&Way, least: &[usize]| least[way.from].saturating_add(cost(way)) < least[way.to];
        while self.ways.iter().any(|way| is_cheaper(&way, &least)) {
            self.ways
                .iter()
                .for_each(|way| least[way.to] = least[way.to].min(least[way.from].saturating_add(cost(way))));
        }
        least
    }
}

impl States {
    pub fn reach(&self, room: usize) -> bool {
        self.all.iter().any(|state| state.0 == room)
    }
}
