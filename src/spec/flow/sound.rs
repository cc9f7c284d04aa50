//! The proof that a chart can be played: the exit can be reached with no secret door, so can every room with them, and
//! no player is ever stuck. A player takes a key on entering its room, and keeps it.
//!
//! Any step but one through a one-way door can be taken back, so a player can only get stuck just behind such a door.
//! There the keys that *every* player must hold are tried first, which settles nearly all flows at once. Only if those
//! aren't enough is every set of keys that a player can arrive with searched for. That search is exponential, as the
//! problem is NP-hard, so it is bounded by steps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Chart, ChartLink, Gate};
use crate::ids::{ChartLinkId, ChartRoomId, KeyId, TiVec, ti_vec};

#[derive(Clone, Debug)]
pub(in crate::spec) enum Fault {
    /// No player passes this link of `main`, or any way round it.
    Shut(ChartLinkId),
    /// The same, for one who finds no secret door.
    NeedsSecret(ChartLinkId),
    /// The first of the rooms that no player reaches, and how many they are.
    Unreached { room: ChartRoomId, count: usize },
    /// A walk from the start that ends through a one-way door, with no way on to the exit.
    Trap(Vec<ChartLinkId>),
    /// The steps ran out.
    Unproven,
}

/// A set of keys, of which a flow has 256 at most.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Keys([u64; 4]);

impl Keys {
    const ALL: Self = Self([u64::MAX; 4]);

    fn has(self, key: KeyId) -> bool {
        self.0[key.index() / 64] >> (key.index() % 64) & 1 == 1
    }

    fn with(mut self, key: Option<KeyId>) -> Self {
        key.into_iter().for_each(|key| self.0[key.index() / 64] |= 1 << (key.index() % 64));
        self
    }

    fn joined(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    room: ChartRoomId,
    keys: Keys,
}

/// The gates that a player passes, besides locks.
#[derive(Clone, Copy)]
struct Passes {
    secrets: bool,
    /// As if the player could always come back.
    one_ways: bool,
}

/// Where a player gets from one state.
struct Flood {
    is_reached: TiVec<ChartRoomId, bool>,
    keys: Keys,
    /// The rooms behind the one-way doors that were left shut.
    drops: Vec<ChartRoomId>,
}

struct Prover<'a> {
    chart: &'a Chart,
    steps_left: &'a mut usize,
}

impl Chart {
    /// Takes a step from `steps_left` for each room that it looks at.
    pub fn is_sound(&self, steps_left: &mut usize) -> bool {
        self.prove(steps_left).is_ok()
    }

    pub(in crate::spec) fn prove(&self, steps_left: &mut usize) -> Result<(), Fault> {
        let mut prover = Prover { chart: self, steps_left };
        let start = prover.enter(self.start(), Keys::default());
        let hopeful = prover.flood(start, Passes { secrets: true, one_ways: true })?.is_reached;
        self.first_shut(&hopeful).map_or(Ok(()), |link| Err(Fault::Shut(link)))?;
        all_reached(&hopeful)?;
        let plain = prover.flood(start, Passes { secrets: false, one_ways: true })?.is_reached;
        self.first_shut(&plain).map_or(Ok(()), |link| Err(Fault::NeedsSecret(link)))?;
        if self.links.iter().all(|link| link.gate != Gate::OneWay) {
            return Ok(());
        }
        if !prover.sure_keys_are_enough()? {
            prover.look_for_trap(start)?;
        }
        // The floods pooled the keys from behind all one-way doors, of which one player may get only some.
        let plain = prover.explore(start, false, |is_reached| is_reached[self.exit().index()])?;
        self.first_shut(&plain).map_or(Ok(()), |link| Err(Fault::NeedsSecret(link)))?;
        all_reached(&prover.explore(start, true, |is_reached| !is_reached.contains(&false))?)
    }

    /// If the exit isn't reached: the link of `main` after the last of its rooms that is.
    fn first_shut(&self, is_reached: &TiVec<ChartRoomId, bool>) -> Option<ChartLinkId> {
        let last = self.main.iter().rposition(|&room| is_reached[room])?;
        (last + 1 < self.main.len()).then(|| ChartLinkId::new(last))
    }
}

fn all_reached(is_reached: &TiVec<ChartRoomId, bool>) -> Result<(), Fault> {
    let mut missed = is_reached.keys().filter(|&room| !is_reached[room]);
    missed.next().map_or(Ok(()), |room| Err(Fault::Unreached { room, count: 1 + missed.count() }))
}

impl Prover<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        let left = self.steps_left.checked_sub(steps);
        *self.steps_left = left.unwrap_or(0);
        left.map(drop).ok_or(Fault::Unproven)
    }

    fn enter(&self, room: ChartRoomId, keys: Keys) -> State {
        State { room, keys: keys.with(self.chart.rooms[room].key) }
    }

    /// It picks up every key on the way.
    fn flood(&mut self, from: State, passes: Passes) -> Result<Flood, Fault> {
        let chart = self.chart;
        self.spend(chart.rooms.len() + chart.links.len())?;
        let mut flood = Flood { is_reached: ti_vec![false; chart.rooms.len()], keys: from.keys, drops: Vec::new() };
        let (mut stack, mut behind_locks) = (vec![from.room], Vec::<(KeyId, ChartRoomId)>::new());
        while let Some(room) = stack.pop() {
            if std::mem::replace(&mut flood.is_reached[room], true) {
                continue;
            }
            if let Some(key) = chart.rooms[room].key {
                flood.keys = flood.keys.with(Some(key));
                stack.extend(behind_locks.extract_if(.., |(wanted, _)| *wanted == key).map(|(_, room)| room));
            }
            for &(to, link) in &chart.rooms[room].exits {
                match chart.links[link].gate {
                    _ if !chart.links[link].leads_from(room) => {}
                    Gate::Lock(key) if !flood.keys.has(key) => behind_locks.push((key, to)),
                    Gate::Secret if !passes.secrets => {}
                    Gate::OneWay if !passes.one_ways => flood.drops.push(to),
                    _ => stack.push(to),
                }
            }
        }
        Ok(flood)
    }

    /// The rooms that some player reaches from a state. It stops once those are `enough`.
    fn explore(
        &mut self,
        from: State,
        secrets: bool,
        enough: impl Fn(&[bool]) -> bool,
    ) -> Result<TiVec<ChartRoomId, bool>, Fault> {
        let mut is_reached: TiVec<ChartRoomId, bool> = ti_vec![false; self.chart.rooms.len()];
        let (mut stack, mut seen) = (vec![from], FxHashSet::default());
        while let Some(state) = stack.pop().filter(|_| !enough(&is_reached.raw)) {
            let mut flood = self.flood(state, Passes { secrets, one_ways: false })?;
            is_reached.iter_mut().zip(&flood.is_reached).for_each(|(ever, now)| *ever |= now);
            flood.drops.retain(|&room| !flood.is_reached[room]);
            // New ground comes off the stack first.
            flood.drops.sort_by_key(|&room| !is_reached[room]);
            let onward = flood.drops.iter().map(|&room| self.enter(room, flood.keys));
            stack.extend(onward.filter(|&state| seen.insert(state)));
        }
        Ok(is_reached)
    }

    fn can_finish(&mut self, from: State) -> Result<bool, Fault> {
        let exit = self.chart.exit();
        Ok(self.explore(from, true, |is_reached| is_reached[exit.index()])?[exit])
    }

    /// Whether the exit can be reached from behind each one-way door, with the keys that every player has there.
    fn sure_keys_are_enough(&mut self) -> Result<bool, Fault> {
        let (chart, sure) = (self.chart, self.sure_keys()?);
        for link in chart.links.iter().filter(|link| link.gate == Gate::OneWay) {
            if !self.can_finish(self.enter(link.to, sure[link.from]))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For each room, keys that lie on every way to it: all of them, less those that some way in lacks.
    fn sure_keys(&mut self) -> Result<TiVec<ChartRoomId, Keys>, Fault> {
        let chart = self.chart;
        let homes: FxHashMap<KeyId, ChartRoomId> =
            chart.rooms.iter_enumerated().filter_map(|(id, room)| Some((room.key?, id))).collect();
        let mut sure: TiVec<ChartRoomId, Keys> = ti_vec![Keys::ALL; chart.rooms.len()];
        sure[chart.start()] = self.enter(chart.start(), Keys::default()).keys;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            self.spend(chart.links.len())?;
            let rightward = chart.links.iter().map(|link| (link, link.from, link.to));
            let leftward = chart.links.iter().rev().map(|link| (link, link.to, link.from));
            for (link, from, to) in rightward.chain(leftward).filter(|(link, from, _)| link.leads_from(*from)) {
                // Whoever passes a lock has been in its key's room.
                let fetched = link.gate.key().map_or(Keys::default(), |key| sure[homes[&key]]);
                let held = self.enter(to, sure[from].joined(fetched, |a, b| a | b)).keys;
                let common = sure[to].joined(held, |a, b| a & b);
                has_changed |= std::mem::replace(&mut sure[to], common) != common;
            }
        }
        Ok(sure)
    }

    /// Breadth first through every state, so that the walk which it finds is a shortest one.
    fn look_for_trap(&mut self, start: State) -> Result<(), Fault> {
        let chart = self.chart;
        // Each state, with the index of the one before it and the link from there.
        let mut queue: Vec<(State, Option<(usize, ChartLinkId)>)> = vec![(start, None)];
        let (mut seen, mut judged, mut next) = (FxHashSet::from_iter([start]), FxHashSet::default(), 0);
        while let Some(&(state, _)) = queue.get(next) {
            for &(to, id) in &chart.rooms[state.room].exits {
                self.spend(4)?;
                let link: &ChartLink = &chart.links[id];
                if !link.leads_from(state.room) || link.gate.key().is_some_and(|key| !state.keys.has(key)) {
                    continue;
                }
                let onward = self.enter(to, state.keys);
                if link.gate == Gate::OneWay && judged.insert(onward) && !self.can_finish(onward)? {
                    let back = std::iter::successors(Some((next, id)), |&(before, _)| queue[before].1);
                    let mut walk: Vec<_> = back.map(|(_, link)| link).collect();
                    walk.reverse();
                    return Err(Fault::Trap(walk));
                }
                queue.extend(seen.insert(onward).then_some((onward, Some((next, id)))));
            }
            next += 1;
        }
        Ok(())
    }
}
