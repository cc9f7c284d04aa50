//! A flow with every choice made: its rooms, and the links between them.

use smallvec::SmallVec;

use super::{Flow, Gate, MAIN, Typed};
use crate::{
    ids::{ChartLinkId, ChartRoomId, KeyId, RoleId, StopId, TiVec, ti_vec},
    spec::NORMAL,
};

/// What a flow leaves open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    /// The rooms of each stop's own.
    pub lengths: TiVec<StopId, usize>,
    /// The room that each `*` stands for.
    pub hosts: TiVec<StopId, Option<Host>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Host {
    pub stop: StopId,
    /// Which of its rooms, from the left.
    pub offset: usize,
}

impl Choices {
    pub fn room_count(&self) -> usize {
        self.lengths.iter().sum()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub rooms: TiVec<ChartRoomId, ChartRoom>,
    /// Path by path, from left to right.
    pub links: TiVec<ChartLinkId, ChartLink>,
    /// The rooms of `main`, in order. The link after each has that same index.
    pub main: Vec<ChartRoomId>,
}

#[derive(Clone, Debug)]
pub(crate) struct ChartRoom {
    pub stop: StopId,
    pub role: RoleId,
    pub key: Option<KeyId>,
    /// The room at the far end of each of its links, and that link.
    pub exits: SmallVec<[(ChartRoomId, ChartLinkId); 4]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ChartLink {
    /// On the left, and on the right.
    pub from: ChartRoomId,
    pub to: ChartRoomId,
    pub gate: Gate,
    /// Its gate, or else the step on its right.
    pub at: Typed,
}

impl ChartLink {
    /// Whether a player with every key can pass it from `room`.
    pub fn leads_from(&self, room: ChartRoomId) -> bool {
        self.gate != Gate::OneWay || room == self.from
    }
}

impl ChartRoom {
    pub fn is_named(&self) -> bool {
        self.role != NORMAL
    }
}

impl Chart {
    pub fn new(flow: &Flow, choices: &Choices) -> Self {
        let count = choices.room_count();
        let mut chart =
            Self { rooms: TiVec::with_capacity(count), links: TiVec::with_capacity(count + 4), main: Vec::new() };
        let mut firsts: TiVec<StopId, usize> = TiVec::with_capacity(flow.stops.len());
        for (id, stop) in flow.stops.iter_enumerated() {
            firsts.push(chart.rooms.len());
            let room = ChartRoom { stop: id, role: stop.kind.role(), key: stop.kind.key(), exits: SmallVec::new() };
            chart.rooms.extend(std::iter::repeat_n(room, choices.lengths[id]));
        }
        for (index, path) in flow.paths.iter().enumerate() {
            // A gate waits for the next room, past any stretch that has none.
            let (mut before, mut waiting) = (None, None);
            for step in &path.steps {
                if step.gate != Gate::Open {
                    waiting = Some((step.gate, Typed { index: step.at.index - 1, ..step.at }));
                }
                let (first, length) = match choices.hosts[step.stop] {
                    Some(host) => (firsts[host.stop] + host.offset, 1),
                    None => (firsts[step.stop], choices.lengths[step.stop]),
                };
                for to in (first..first + length).map(ChartRoomId::new) {
                    if let Some(from) = before.replace(to) {
                        let (gate, at) = waiting.take().unwrap_or((Gate::Open, step.at));
                        let link = chart.links.push_and_get_key(ChartLink { from, to, gate, at });
                        chart.rooms[from].exits.push((to, link));
                        chart.rooms[to].exits.push((from, link));
                    }
                    chart.main.extend((index == MAIN).then_some(to));
                }
            }
        }
        chart
    }

    pub fn start(&self) -> ChartRoomId {
        self.main[0]
    }

    pub fn exit(&self) -> ChartRoomId {
        self.main[self.main.len() - 1]
    }

    pub fn is_on_main(&self, link: ChartLinkId) -> bool {
        link.index() + 1 < self.main.len()
    }

    /// Links that no level can have: from a room to itself, a second between two rooms, or back into `main` along it.
    pub fn clashes(&self) -> Vec<ChartLinkId> {
        let mut clashes = Vec::new();
        let mut last_met_from: TiVec<ChartRoomId, Option<ChartRoomId>> = ti_vec![None; self.rooms.len()];
        for (id, room) in self.rooms.iter_enumerated() {
            for &(to, link) in room.exits.iter().filter(|(to, _)| *to >= id) {
                clashes.extend((last_met_from[to].replace(id) == Some(id)).then_some(link));
            }
        }
        let mut is_passed: TiVec<ChartRoomId, bool> = ti_vec![false; self.rooms.len()];
        for (step, &room) in self.main.iter().enumerate() {
            if std::mem::replace(&mut is_passed[room], true) {
                clashes.push(ChartLinkId::new(step - 1));
            }
        }
        clashes.sort_unstable();
        clashes
    }

    /// For each link of `main`, whether every way from the start to the exit takes it. `is_way` says whether a link can
    /// be taken from a room.
    pub fn narrows(&self, is_way: impl Fn(&ChartLink, ChartRoomId) -> bool) -> Vec<bool> {
        let mut steps: TiVec<ChartRoomId, Option<usize>> = ti_vec![None; self.rooms.len()];
        self.main.iter().enumerate().for_each(|(step, &room)| steps[room] = Some(step));
        let mut seen: TiVec<ChartRoomId, bool> = ti_vec![false; self.rooms.len()];
        // The furthest step that other paths lead to, from this step and those before it.
        let (mut furthest, mut stack) = (0, Vec::new());
        let is_narrow = |(step, &room): (usize, &ChartRoomId)| {
            stack.push(room);
            while let Some(room) = stack.pop() {
                for &(to, link) in &self.rooms[room].exits {
                    match steps[to] {
                        _ if self.is_on_main(link) || !is_way(&self.links[link], room) => {}
                        Some(reached) => furthest = furthest.max(reached),
                        None => stack.extend((!std::mem::replace(&mut seen[to], true)).then_some(to)),
                    }
                }
            }
            furthest <= step
        };
        self.main[..self.main.len() - 1].iter().enumerate().map(is_narrow).collect()
    }
}
