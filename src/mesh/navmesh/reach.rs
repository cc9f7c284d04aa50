//! The part of a floor that an agent can get round, once obstacles are cut out of it.

use super::weld::HAIR;
use crate::{
    geom::{Rect, X, Z},
    groups::Groups,
    mesh::tiling::subtract,
};

/// The free pieces of `floor` that hang together with every goal, without the pockets that don't.
/// The error is the first goal that is cut off.
pub(super) fn reachable(floor: &[Rect], obstacles: &[Rect], goals: &[Rect]) -> Result<Vec<Rect>, usize> {
    let pieces: Vec<_> = floor.iter().flat_map(|&rect| subtract(rect, obstacles)).collect();
    let mut groups = joined(&pieces);
    let mut common: Option<Vec<usize>> = None;
    for (index, goal) in goals.iter().enumerate() {
        let mut met: Vec<_> = (0..pieces.len()).filter(|&i| meets(&pieces[i], goal)).map(|i| groups.of(i)).collect();
        met.retain(|group| common.as_ref().is_none_or(|common| common.contains(group)));
        if met.is_empty() {
            return Err(index);
        }
        common = Some(met);
    }
    let kept = common.map(|common| common[0]);
    Ok(pieces
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(groups.of(index)) == kept)
        .map(|(_, piece)| *piece)
        .collect())
}

/// Along a line or over an area. A shared corner is no way through, unless the goal is itself a point.
fn meets(piece: &Rect, goal: &Rect) -> bool {
    let shared = piece.intersection(goal);
    shared.side(X).min(shared.side(Z)) >= 0 && (shared.min != shared.max || goal.min == goal.max)
}

fn joined(pieces: &[Rect]) -> Groups {
    let mut groups = Groups::new(pieces.len());
    for axis in [X, Z] {
        let edges = |edge: fn(&Rect) -> [i32; 2]| {
            let mut edges: Vec<_> =
                pieces.iter().zip(0..).map(|(p, i)| (edge(p)[axis], p.max[1 - axis], p.min[1 - axis], i)).collect();
            edges.sort_unstable();
            edges
        };
        let (highs, lows, mut i, mut j) = (edges(|piece| piece.max), edges(|piece| piece.min), 0, 0);
        while let (Some(&(a, a_end, a_start, high)), Some(&(b, b_end, b_start, low))) = (highs.get(i), lows.get(j)) {
            // A narrower way would be welded shut.
            if a == b && a_end.min(b_end) - a_start.max(b_start) > HAIR {
                groups.join([high, low]);
            }
            *(if (a, a_end) < (b, b_end) { &mut i } else { &mut j }) += 1;
        }
    }
    groups
}
