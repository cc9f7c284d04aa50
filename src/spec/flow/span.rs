//! Which storey each room of a chart is on, counted from the start's.
//!
//! Rooms that no flight can part form a *block*. Blocks get their storeys in order from the start to the exit, each
//! nearest to where an even climb would put it, and the search backs up when a rule is broken:
//!
//! - a link joins rooms of one storey or of two that touch, and no pair of storeys has more links than flights;
//! - no storey holds more rooms than it has;
//! - the rooms that are left over on a storey have a normal room to hang on, there or by a flight to spare.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::{Chart, Gate};
use crate::{
    groups::Groups,
    ids::{ChartRoomId, TiSlice, TiVec, ti_vec},
    spec::Spec,
};

/// The storeys that a chart has to span.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    pub storeys: usize,
    /// Between each pair.
    pub flights: usize,
    /// On each.
    pub rooms: usize,
}

#[derive(Clone, Default)]
struct Block {
    rooms: usize,
    has_normal: bool,
    /// Once for each link.
    next_to: SmallVec<[usize; 4]>,
    /// The one storey that it may have.
    pin: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Load {
    rooms: usize,
    normal_blocks: usize,
    /// To the next storey.
    flights: usize,
}

struct Search {
    stack: Stack,
    blocks: Vec<Block>,
    storey_of: Vec<Option<usize>>,
    loads: Vec<Load>,
    /// Among the blocks that have no storey yet.
    normal_blocks_left: usize,
    /// A storey that is full of them needs no normal room.
    named_rooms: usize,
}

impl Stack {
    pub const EVEN_LEAN: usize = 128;

    pub fn of(spec: &Spec) -> Self {
        let flights = spec.storeys.as_ref().map_or(1, |storeys| storeys.stairs);
        Self { storeys: spec.storey_count(), flights, rooms: spec.split.leaves.count() }
    }

    /// The chart must be in one piece. `pin` gives the rooms whose storeys are settled, and a `lean` from 0 to 255 moves
    /// the flights towards the start. At [`Self::EVEN_LEAN`] they are evenly spaced.
    pub fn span(
        self,
        chart: &Chart,
        pin: impl Fn(ChartRoomId) -> Option<usize>,
        lean: usize,
        steps_left: &mut usize,
    ) -> Option<TiVec<ChartRoomId, usize>> {
        *steps_left = steps_left.checked_sub(chart.rooms.len())?;
        let block_of = self.blocks(chart);
        let mut blocks = vec![Block::default(); block_of.iter().max()? + 1];
        for (id, room) in chart.rooms.iter_enumerated() {
            let block = &mut blocks[block_of[id]];
            (block.rooms, block.has_normal) = (block.rooms + 1, block.has_normal || !room.is_named());
            block.next_to.extend(room.exits.iter().map(|&(to, _)| block_of[to]).filter(|&to| to != block_of[id]));
            let ends = [(chart.start(), 0), (chart.exit(), self.storeys - 1)];
            for storey in ends.into_iter().filter(|&(end, _)| end == id).map(|(_, storey)| storey).chain(pin(id)) {
                if *block.pin.get_or_insert(storey) != storey {
                    return None;
                }
            }
        }
        let mut search = Search {
            stack: self,
            storey_of: vec![None; blocks.len()],
            loads: vec![Load::default(); self.storeys],
            normal_blocks_left: blocks.iter().filter(|block| block.has_normal).count(),
            named_rooms: chart.rooms.iter().filter(|room| room.is_named()).count(),
            blocks,
        };
        search.run([chart.start(), chart.exit()].map(|room| block_of[room]), lean, steps_left)?;
        block_of.iter().map(|&block| search.storey_of[block]).collect()
    }

    /// The number of each room's block.
    fn blocks(self, chart: &Chart) -> TiVec<ChartRoomId, usize> {
        // A lone flight is the only way from the start to the exit.
        let narrows = (self.flights == 1).then(|| chart.narrows(|_, _| true));
        let mut groups = Groups::new(chart.rooms.len());
        for (id, link) in chart.links.iter_enumerated() {
            let is_narrow = narrows.as_ref().is_none_or(|narrows| narrows.get(id.index()) == Some(&true));
            if self.storeys == 1 || link.gate != Gate::Open || !is_narrow {
                groups.join([link.from, link.to]);
            }
        }
        let (mut block_of, mut count): (TiVec<ChartRoomId, usize>, _) = (ti_vec![0; chart.rooms.len()], 0);
        for room in chart.rooms.keys() {
            // A group's root is its first room.
            let root = groups.root(room);
            block_of[room] = if root == room { count } else { block_of[root] };
            count += usize::from(root == room);
        }
        block_of
    }

    /// The flights between each pair of storeys that no link of the chart is.
    pub fn spare_flights(self, chart: &Chart, storeys: &TiSlice<ChartRoomId, usize>) -> Vec<usize> {
        let mut spare = vec![self.flights; self.storeys - 1];
        for link in chart.links.iter().filter(|link| storeys[link.from] != storeys[link.to]) {
            spare[storeys[link.from].min(storeys[link.to])] -= 1;
        }
        spare
    }
}

impl Search {
    fn run(&mut self, [start, exit]: [usize; 2], lean: usize, steps_left: &mut usize) -> Option<()> {
        let (from_start, to_exit, storeys) = (self.distances(start), self.distances(exit), self.stack.storeys);
        // From 0 to twice the way's length. It is the same for all that hangs on one block.
        let progress = |block: usize| from_start[block] + to_exit[start] - to_exit[block];
        let mut order: Vec<_> = (0..self.blocks.len()).collect();
        order.sort_by_key(|&block| (progress(block), from_start[block]));
        let options = |block: usize, search: &Self| {
            let near = search.blocks[block].next_to.iter().find_map(|&other| search.storey_of[other]).unwrap_or(0);
            let even = (512 * progress(block) * storeys / (2 * to_exit[start] + 1) + lean)
                .saturating_sub(Stack::EVEN_LEAN)
                / 512;
            let mut options: ArrayVec<usize, 3> = (near.saturating_sub(1)..storeys.min(near + 2)).collect();
            options.retain(|storey| *storey + to_exit[block] + 1 >= storeys);
            // The best is taken from the end.
            options.sort_by_key(|storey| std::cmp::Reverse(storey.abs_diff(even)));
            options
        };
        let mut untried = vec![options(start, self)];
        while let Some(depth) = untried.len().checked_sub(1) {
            *steps_left = steps_left.checked_sub(1)?;
            let block = order[depth];
            self.take_out(block);
            let Some(storey) = untried[depth].pop() else {
                untried.pop();
                continue;
            };
            if self.put(block, storey) {
                match order.get(depth + 1) {
                    Some(&next) => untried.push(options(next, self)),
                    None if self.leftovers_can_hang() => return Some(()),
                    None => {}
                }
            }
        }
        None
    }

    fn distances(&self, from: usize) -> Vec<usize> {
        let (mut distances, mut queue) = (vec![usize::MAX; self.blocks.len()], VecDeque::from([(from, 0)]));
        while let Some((block, distance)) = queue.pop_front() {
            if distances[block] == usize::MAX {
                distances[block] = distance;
                queue.extend(self.blocks[block].next_to.iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
    }

    /// Whether the rules can still be kept. If not, `take_out` undoes what it did.
    fn put(&mut self, id: usize, storey: usize) -> bool {
        let block = &self.blocks[id];
        let neighbors = block.next_to.iter().filter_map(|&other| self.storey_of[other]);
        if block.pin.is_some_and(|pin| pin != storey) || neighbors.clone().any(|other| other.abs_diff(storey) > 1) {
            return false;
        }
        neighbors.filter(|&other| other != storey).for_each(|other| self.loads[other.min(storey)].flights += 1);
        self.loads[storey].rooms += block.rooms;
        self.loads[storey].normal_blocks += usize::from(block.has_normal);
        self.normal_blocks_left -= usize::from(block.has_normal);
        self.storey_of[id] = Some(storey);

        let Stack { storeys, flights, rooms } = self.stack;
        let is_within = self.loads[storey.saturating_sub(1)..=storey].iter().all(|load| load.flights <= flights);
        // With lone flights the way only climbs, so the storey below is finished, and each above needs a normal room.
        let is_stranded = || {
            let lacks = |load: &Load| load.normal_blocks == 0 && load.rooms < rooms;
            storey.checked_sub(1).is_some_and(|below| lacks(&self.loads[below]))
                || storeys - 1 - storey > self.normal_blocks_left + self.named_rooms / rooms
        };
        is_within && self.loads[storey].rooms <= rooms && !(flights == 1 && is_stranded())
    }

    fn take_out(&mut self, id: usize) {
        let Some(storey) = self.storey_of[id].take() else { return };
        let block = &self.blocks[id];
        let neighbors = block.next_to.iter().filter_map(|&other| self.storey_of[other]);
        neighbors.filter(|&other| other != storey).for_each(|other| self.loads[other.min(storey)].flights -= 1);
        self.loads[storey].rooms -= block.rooms;
        self.loads[storey].normal_blocks -= usize::from(block.has_normal);
        self.normal_blocks_left += usize::from(block.has_normal);
    }

    /// Each run of storeys that spare flights join needs a normal room, and those flights need rooms that aren't named.
    fn leftovers_can_hang(&self) -> bool {
        let is_all_named = |load: &Load| load.normal_blocks == 0 && load.rooms == self.stack.rooms;
        self.loads.chunk_by(|lower, _| lower.flights < self.stack.flights).all(|run| match run {
            [alone] => alone.normal_blocks > 0 || is_all_named(alone),
            _ => run.iter().any(|load| load.normal_blocks > 0) && !run.iter().any(is_all_named),
        })
    }
}
