//! The start, the exit, and the main path between them.

use super::{Graph, Layout};
use crate::rng::Rng;

/// The start is on the ground storey and the exit on the top one, as far apart as a few sweeps can find.
pub(super) fn main_path(layout: &mut Layout) {
    let (graph, count) = (&layout.graph, layout.rooms.len());
    let per_storey = layout.rooms.partition_point(|room| room.storey == 0);
    let luck = Rng::new(&layout.seed, "start", [0, 0]).below(per_storey);
    // A dead end wins a tie: it leaves a room before it that can't be walked round.
    let farthest = |first: usize, distances: &[usize]| {
        let rooms = (0..per_storey).map(|index| first + (index + luck) % per_storey);
        rooms.max_by_key(|&room| (distances[room], graph.is_dead_end(room))).unwrap_or(first)
    };
    let (mut exit, mut distances) = (count - per_storey + luck, Vec::new());
    for _ in 0..2 {
        distances = graph.distances(&[farthest(0, &graph.distances(&[exit]))]);
        exit = farthest(count - per_storey, &distances);
    }
    let nearer = |&room: &usize| graph.ways(room).iter().map(|way| way.to).find(|&to| distances[to] < distances[room]);
    layout.main_path = std::iter::successors(Some(exit), nearer).collect();
    layout.main_path.reverse();
    layout.distances = distances;
}

/// For each room, whether every way from the start to the exit passes through it.
pub(super) fn bottlenecks(layout: &Layout) -> Vec<bool> {
    let graph: &Graph = &layout.graph;
    let (mut found, mut seen) = (vec![false; graph.rooms()], vec![false; graph.rooms()]);
    // The furthest step of the main path that can be reached from the steps before this one.
    let (mut furthest, mut stack) = (0, Vec::new());
    for (step, &room) in layout.main_path.iter().enumerate() {
        found[room] = furthest <= step;
        stack.push(room);
        while let Some(room) = stack.pop() {
            for way in graph.ways(room) {
                if layout.is_on_main_path(way.to) {
                    furthest = furthest.max(layout.distances[way.to]);
                } else if !std::mem::replace(&mut seen[way.to], true) {
                    stack.push(way.to);
                }
            }
        }
    }
    found
}
