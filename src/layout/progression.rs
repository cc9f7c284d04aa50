//! The start, the exit, and the main path between them.
//!
//! The two rooms that are farthest apart would take a search from every room. Going to the farthest room, and from
//! there to the farthest again, finds them in a tree and comes close with loops.

use super::Layout;
use crate::{
    ids::{RoomId, TiSlice, TiVec, ti_vec},
    rng::Rng,
    spec::Spec,
};

/// The start is on one end storey and the exit on the other.
pub(super) fn main_path(spec: &Spec, layout: &mut Layout) {
    let graph = &layout.graph;
    let per_storey = layout.rooms.raw.partition_point(|room| room.storey == 0);
    let [first_by_start, first_by_exit] = [spec.start_storey(), spec.exit_storey()].map(|storey| storey * per_storey);
    // Among equals, the room that wins hangs on the seed.
    let shift = Rng::new(&layout.seed, "start", [0, 0]).below(per_storey);
    // A dead end wins a tie: it leaves a room before it that can't be walked round.
    let farthest = |first: usize, distances: &TiSlice<RoomId, usize>| {
        let rooms = (shift..per_storey).chain(0..shift).map(|index| RoomId::new(first + index));
        rooms.max_by_key(|&room| (distances[room], graph.is_dead_end(room))).unwrap_or(RoomId::new(first))
    };
    let (mut exit, mut distances) = (RoomId::new(first_by_exit + shift), TiVec::new());
    for _ in 0..2 {
        let start = farthest(first_by_start, &graph.distances(&[exit]));
        distances = graph.distances(&[start]);
        exit = farthest(first_by_exit, &distances);
    }
    layout.set_main_path(graph.way_to(exit, &distances));
    layout.distances = distances;
}

/// For each room, whether every way from the start to the exit passes through it.
pub(super) fn bottlenecks(layout: &Layout) -> TiVec<RoomId, bool> {
    let mut found: TiVec<RoomId, bool> = ti_vec![false; layout.rooms.len()];
    let mut seen = found.clone();
    // The furthest step of the main path that can be reached from the steps before this one.
    let (mut furthest, mut stack) = (0, Vec::new());
    for (step, &room) in layout.main_path.iter().enumerate() {
        found[room] = furthest <= step;
        stack.push(room);
        while let Some(room) = stack.pop() {
            for to in layout.graph.onward(room) {
                if let Some(reached) = layout.main_step(to) {
                    furthest = furthest.max(reached);
                } else if !std::mem::replace(&mut seen[to], true) {
                    stack.push(to);
                }
            }
        }
    }
    found
}
