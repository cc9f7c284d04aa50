//! The order in which a chart's rooms are placed: those with the least choice first.
//!
//! Rooms whose places are settled come first. Then the rings, each a walk out from the placed rooms and back to one of
//! them, as those have to close. The trees that hang on them come last.

use smallvec::SmallVec;

use crate::{
    ids::{ChartLinkId, ChartRoomId, TiVec, ti_vec},
    spec::Chart,
};

pub(super) struct Turn {
    pub room: ChartRoomId,
    /// Its links to the rooms before it, with those rooms. It is looked for beside the first.
    pub backs: SmallVec<[(ChartRoomId, ChartLinkId); 2]>,
    pub tether: Option<Tether>,
}

/// On a ring, a room has to stay near enough to where the ring closes.
#[derive(Clone, Copy)]
pub(super) struct Tether {
    pub to: ChartRoomId,
    pub links: usize,
    /// The first of its ring.
    pub is_first: bool,
}

struct Orderer<'a> {
    chart: &'a Chart,
    turns: Vec<Turn>,
    is_placed: TiVec<ChartRoomId, bool>,
    /// On a ring, or on the way between two rings or settled rooms.
    is_core: TiVec<ChartRoomId, bool>,
}

pub(super) fn order(chart: &Chart, settled: &[ChartRoomId], work: &mut usize) -> Vec<Turn> {
    let (turns, is_placed) = (Vec::with_capacity(chart.rooms.len()), ti_vec![false; chart.rooms.len()]);
    let mut orderer = Orderer { chart, turns, is_placed, is_core: core(chart, settled) };
    let busiest = chart.rooms.keys().max_by_key(|&room| (orderer.is_core[room], chart.rooms[room].exits.len()));
    for &room in settled.iter().chain(busiest.iter().filter(|_| settled.is_empty())) {
        orderer.place(room, None, None);
    }
    let mut next = 0;
    while let Some(&Turn { room, .. }) = orderer.turns.get(next) {
        for &(to, _) in &chart.rooms[room].exits {
            if orderer.is_core[to] && !orderer.is_placed[to] {
                orderer.ring(room, to, work);
            }
        }
        next += 1;
    }
    // Each room gets all of its neighbours before any of them leads on, so that it isn't walled in first.
    let mut stack: Vec<_> = orderer.turns.iter().map(|turn| turn.room).collect();
    for index in 0..stack.len() {
        let first = orderer.turns.len();
        orderer.surround(stack[index]);
        stack.extend(orderer.turns[first..].iter().map(|turn| turn.room));
    }
    while let Some(room) = stack.pop() {
        let first = orderer.turns.len();
        orderer.surround(room);
        stack.extend(orderer.turns[first..].iter().map(|turn| turn.room));
    }
    orderer.turns
}

/// What is left once every dead end is taken away, again and again.
fn core(chart: &Chart, settled: &[ChartRoomId]) -> TiVec<ChartRoomId, bool> {
    let mut links: TiVec<ChartRoomId, usize> = chart.rooms.iter().map(|room| room.exits.len()).collect();
    settled.iter().for_each(|&room| links[room] += 2);
    let mut is_core: TiVec<ChartRoomId, bool> = ti_vec![true; chart.rooms.len()];
    let mut stack: Vec<_> = links.keys().filter(|&room| links[room] < 2).collect();
    while let Some(room) = stack.pop() {
        is_core[room] = false;
        for &(to, _) in &chart.rooms[room].exits {
            links[to] -= 1;
            stack.extend((links[to] == 1 && is_core[to]).then_some(to));
        }
    }
    is_core
}

impl Orderer<'_> {
    fn place(&mut self, room: ChartRoomId, beside: Option<ChartRoomId>, tether: Option<Tether>) {
        let exits = self.chart.rooms[room].exits.iter().copied();
        let mut backs: SmallVec<[_; 2]> = exits.filter(|&(to, _)| self.is_placed[to]).collect();
        backs.sort_by_key(|&(to, _)| Some(to) != beside);
        self.is_placed[room] = true;
        self.turns.push(Turn { room, backs, tether });
    }

    fn surround(&mut self, room: ChartRoomId) {
        for &(to, _) in &self.chart.rooms[room].exits {
            if !self.is_placed[to] {
                self.place(to, Some(room), None);
            }
        }
    }

    /// The shortest walk from `from` through `first` back to a placed room; just `first`, if there is none.
    fn ring(&mut self, from: ChartRoomId, first: ChartRoomId, work: &mut usize) {
        let mut came_from: TiVec<ChartRoomId, Option<ChartRoomId>> = ti_vec![None; self.chart.rooms.len()];
        came_from[first] = Some(from);
        let (mut queue, mut next, mut closing) = (vec![first], 0, None);
        while let Some(&room) = queue.get(next).filter(|_| closing.is_none()) {
            for &(to, _) in &self.chart.rooms[room].exits {
                if self.is_placed[to] && came_from[room] != Some(to) {
                    closing = Some((room, to));
                } else if !self.is_placed[to] && self.is_core[to] && came_from[to].is_none() {
                    came_from[to] = Some(room);
                    queue.push(to);
                }
            }
            next += 1;
        }
        *work += next / 4;
        let Some((last, to)) = closing else { return self.place(first, Some(from), None) };
        let walk: Vec<_> =
            std::iter::successors(Some(last), |&room| came_from[room].filter(|_| room != first)).collect();
        for (links, &room) in walk.iter().enumerate().rev() {
            self.place(room, came_from[room], Some(Tether { to, links: links + 1, is_first: room == first }));
        }
    }
}
