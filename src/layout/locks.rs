//! Locks that can't be walked round, and their keys.
//!
//! Layer n holds the rooms that open up on passing the nth step of the main path: those joined to the exit by rooms
//! n or more from the start, and by none further. Links join only neighbouring layers, so locking every
//! corridor into one layer seals off all that follows, whatever the loops.

use super::{Gate, Layout, Via};
use crate::{
    ids::{KeyId, RoomId, TiSlice, TiVec, ti_vec},
    rng::Rng,
};

/// Moving each lock to its best place between its neighbours settles within this many passes.
const PASSES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Layer {
    /// In all the layers before this one: rooms, and those of them off the main path.
    rooms_before: usize,
    asides_before: usize,
    /// Corridors that lead in from the layer before.
    doors: usize,
    /// A flight leads in, and flights have no doors.
    by_stairs: bool,
}

/// The error is how many locks the level could hold.
pub(super) fn lock(layout: &mut Layout, count: usize) -> Result<(), usize> {
    let layer_of = layers_of_rooms(layout);
    let layers = layers(layout, &layer_of);
    let lockable: Vec<_> = (1..layout.main_path.len()).filter(|&layer| !layers[layer].by_stairs).collect();
    if lockable.len() < count {
        return Err(lockable.len());
    }
    let locked = spread(&layers, &lockable, count);
    layout.locks_before = layer_of.iter().map(|layer| locked.partition_point(|locked| locked <= layer)).collect();
    close_gates(layout);
    hide_keys(layout, count);
    Ok(())
}

/// Every link from one stage into the next is locked, from the earlier side.
fn close_gates(layout: &mut Layout) {
    let stage = &layout.locks_before;
    for link in layout.graph.links.iter_mut().filter(|link| stage[link.from] != stage[link.to]) {
        if stage[link.from] > stage[link.to] {
            (link.from, link.to) = (link.to, link.from);
        }
        link.gate = Gate::Lock(KeyId::new(stage[link.from]));
    }
}

/// Each stage before a lock gets its key, as far off the main path as it can.
fn hide_keys(layout: &mut Layout, count: usize) {
    let (detours, mut rng) = (layout.graph.distances(&layout.main_path), Rng::new(&layout.seed, "keys", [0, 0]));
    let mut best = vec![None; count];
    for (room, &stage) in layout.locks_before.iter_enumerated().filter(|(_, stage)| **stage < count) {
        let rank = (detours[room], room != layout.main_path[0], layout.graph.is_dead_end(room), rng.below(1 << 16));
        best[stage] = best[stage].max(Some((rank, room)));
    }
    layout.keys = best.into_iter().flatten().map(|(_, room)| room).collect();
    layout.keys.iter_enumerated().for_each(|(key, &room)| layout.rooms[room].key = Some(key));
}

/// Floods back from the exit, lowering the least distance allowed one step at a time.
fn layers_of_rooms(layout: &Layout) -> TiVec<RoomId, usize> {
    let steps = layout.main_path.len();
    let mut layer_of: TiVec<RoomId, usize> = ti_vec![usize::MAX; layout.rooms.len()];
    let mut waiting: Vec<Vec<RoomId>> = vec![Vec::new(); steps];
    waiting[steps - 1].extend(layout.main_path.last());
    for layer in (0..steps).rev() {
        while let Some(room) = waiting[layer].pop() {
            if layer_of[room] == usize::MAX {
                layer_of[room] = layer;
                layout.graph.next_to(room).for_each(|to| waiting[layout.distances[to].min(layer)].push(to));
            }
        }
    }
    layer_of
}

/// One for each step of the main path, and one more for the totals.
fn layers(layout: &Layout, layer_of: &TiSlice<RoomId, usize>) -> Vec<Layer> {
    let mut layers = counted_layers(layer_of.iter().copied(), layout.main_path.len());
    for link in layout.graph.links.iter().filter(|link| layer_of[link.from] != layer_of[link.to]) {
        let entered = &mut layers[layer_of[link.from].max(layer_of[link.to])];
        match link.via {
            Via::Corridor(_) => entered.doors += 1,
            Via::Flight(_) => entered.by_stairs = true,
        }
    }
    layers
}

fn counted_layers(layer_of: impl Iterator<Item = usize>, steps: usize) -> Vec<Layer> {
    let mut layers = vec![Layer::default(); steps + 1];
    layer_of.for_each(|layer| layers[layer + 1].rooms_before += 1);
    for layer in 1..layers.len() {
        layers[layer].rooms_before += layers[layer - 1].rooms_before;
        layers[layer].asides_before = layers[layer].rooms_before - layer;
    }
    layers
}

/// `count` of the `lockable` steps of a main path, given each room's layer, where every lock is one door.
pub(super) fn choose(
    layer_of: impl Iterator<Item = usize>,
    steps: usize,
    lockable: &[usize],
    count: usize,
) -> Vec<usize> {
    spread(&counted_layers(layer_of, steps), lockable, count)
}

/// The layers to lock: stages of like size, each with a side room for its key, behind few doors.
fn spread(layers: &[Layer], lockable: &[usize], count: usize) -> Vec<usize> {
    let end = layers.len() - 1;
    let rooms = layers[end].rooms_before as u64;
    let unit = (rooms / (count as u64 + 1)).pow(2).max(2);
    let stage = |from: usize, to: usize| {
        let size = (layers[to].rooms_before - layers[from].rooms_before) as u64;
        let has_no_aside = to < end && layers[to].asides_before == layers[from].asides_before;
        4 * size * size + unit * (4 * u64::from(has_no_aside) + layers[to].doors.min(8) as u64)
    };
    let mut chosen: Vec<usize> = Vec::with_capacity(count);
    for lock in 0..count {
        let before = rooms * (lock as u64 + 1) / (count as u64 + 1);
        let even = lockable.partition_point(|&layer| (layers[layer].rooms_before as u64) < before);
        chosen.push(even.clamp(chosen.last().map_or(0, |last| last + 1), lockable.len() - (count - lock)));
    }
    for lock in (0..PASSES).flat_map(|_| 0..count) {
        let (before, after) = (lock.checked_sub(1).map(|lock| chosen[lock]), chosen.get(lock + 1).copied());
        let (from, to) = (before.map_or(0, |index| lockable[index]), after.map_or(end, |index| lockable[index]));
        let free = before.map_or(0, |index| index + 1)..after.unwrap_or(lockable.len());
        chosen[lock] = free.min_by_key(|&i| stage(from, lockable[i]) + stage(lockable[i], to)).unwrap_or(chosen[lock]);
    }
    chosen.into_iter().map(|index| lockable[index]).collect()
}
