//! Invariant 2 in cells. The floor checks show that these cells are the mesh.

use std::collections::{BTreeSet, VecDeque};

use super::doors::{by_corridor, doorstep};
use crate::Verdict;
use crate::read::sidecar::Rect;
use crate::survey::Survey;

/// A corridor stays on the map, and a cell from everything but its own two rooms.
pub fn clearance(level: &Survey) -> Verdict {
    let map = Rect::between([0, 0], level.spec.map);
    for corridor in &level.sidecar.corridors {
        let (name, own) = (&corridor.node, level.sidecar.rooms.len() + corridor.id);
        for &rect in &corridor.rects {
            ensure!(map.holds(rect), "{name} leaves the map at {rect:?}");
            let covered: i64 = corridor.rects.iter().map(|other| other.shared(rect)).sum();
            ensure!(covered == rect.area(), "the rects of {name} overlap");
            let reach = rect.grown([1, 1]);
            for &(_, (piece, other)) in level.ground.near(&level.block(reach, corridor.storey)) {
                let kept_free = if corridor.rooms.contains(&piece) { rect } else { reach };
                let clear = piece == own || kept_free.shared(other) == 0;
                ensure!(clear, "{name} comes too near {}", level.pieces[piece].node);
            }
        }
    }
    Ok(())
}

/// A square as wide as the corridor can be pushed from room to room, and sweeps all of it.
pub fn full_width(level: &Survey) -> Verdict {
    let width = level.spec.corridors.as_ref().map_or(0, |corridors| corridors.width);
    for (corridor, doors) in level.sidecar.corridors.iter().zip(by_corridor(level)) {
        let ends = [0, 1].map(|end| doorstep(level, doors[end], width));
        let length = push(ends, &[&corridor.rects[..], &ends].concat())
            .ok_or_else(|| format!("{} is too narrow somewhere: {:?}", corridor.node, corridor.rects))?;
        let area: i64 = corridor.rects.iter().map(|rect| rect.area()).sum();
        ensure!(area == (length - width) * width, "{} is not of even width: {:?}", corridor.node, corridor.rects);
    }
    Ok(())
}

/// How far a square travels to its goal without leaving `floor`, whose rectangles don't overlap.
fn push([start, goal]: [Rect; 2], floor: &[Rect]) -> Option<i64> {
    // It need only stop where one of its sides lines up with an edge.
    let stops = [0, 1].map(|axis| {
        let lined_up = |rect: &Rect| [rect.low()[axis], rect.high()[axis] - start.width];
        floor.iter().flat_map(lined_up).collect::<BTreeSet<_>>()
    });
    let mut seen = BTreeSet::from([start.low()]);
    let mut queue = VecDeque::from([(start.low(), 0)]);
    while let Some((at, travelled)) = queue.pop_front() {
        if at == goal.low() {
            return Some(travelled);
        }
        for axis in 0..2 {
            let beside = [stops[axis].range(..at[axis]).next_back(), stops[axis].range(at[axis] + 1..).next()];
            for &stop in beside.into_iter().flatten() {
                let mut to = at;
                to[axis] = stop;
                let swept = Rect::between(at.min(to), at.max(to).map(|low| low + start.width));
                let supported: i64 = floor.iter().map(|rect| rect.shared(swept)).sum();
                if supported == swept.area() && seen.insert(to) {
                    queue.push_back((to, travelled + (stop - at[axis]).abs()));
                }
            }
        }
    }
    None
}
