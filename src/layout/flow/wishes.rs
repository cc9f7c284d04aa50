//! Where a flow's sized rooms should lie, so that the paths between them can be found.
//!
//! They are placed by the partition, before any search. So they start anywhere, and each pair is then moved, again and
//! again, towards the distance that its shortest way through the chart would cover. That opens rings out.

use std::collections::VecDeque;

use super::site::is_sized;
use crate::{
    geom::{X, Z},
    ids::{ChartRoomId, TiVec, ti_vec},
    rng::Rng,
    spec::{Chart, Spec},
};

const PASSES: i64 = 12;
/// How many of the nearest sized rooms each is moved against.
const NEAREST: usize = 8;
/// In sixteenths of an average leaf's side: how far the first link of a way covers, how far each further one, and how
/// far a room keeps from the map's edge. These lie among the values that took the fewest attempts.
const FIRST_LINK: i64 = 8;
const NEXT_LINK: i64 = 14;
const EDGE: i64 = 6;

/// Two sized rooms, by their places among those.
struct Spring {
    ends: [usize; 2],
    links: i64,
}

/// A cell for each sized room. Two that are linked get the same one, which keeps them side by side.
pub(super) fn wishes(spec: &Spec, chart: &Chart, rng: &mut Rng) -> Vec<(ChartRoomId, [i32; 2])> {
    let sized: Vec<_> = chart.rooms.keys().filter(|&room| is_sized(spec, chart.rooms[room].role)).collect();
    let map = spec.map.size.map(i64::from);
    let stride = (map[X] * map[Z] / spec.split.leaves.count() as i64).isqrt();
    let mut springs = springs(chart, &sized);
    let mut cells: Vec<_> = sized.iter().map(|_| spec.map.size.map(|side| i64::from(rng.between(0, side)))).collect();

    for pass in 0..PASSES {
        rng.shuffle(&mut springs);
        for &Spring { ends: [a, b], links } in &springs {
            let apart = [X, Z].map(|axis| cells[b][axis] - cells[a][axis]);
            let length = (apart[X].pow(2) + apart[Z].pow(2)).isqrt().max(1);
            let wanted = stride * (FIRST_LINK + NEXT_LINK * (links - 1)) / 16;
            for axis in [X, Z] {
                // Each end makes up half of the difference: less in later passes, and less for a long way.
                let half = apart[axis] * (length - wanted) * (PASSES - pass) / (2 * length * PASSES);
                let step = half * 2 / links.max(2);
                let edge = (stride * EDGE / 16).min(map[axis] / 2);
                let on_map = |cell: i64| cell.max(edge).min(map[axis] - 1 - edge);
                (cells[a][axis], cells[b][axis]) = (on_map(cells[a][axis] + step), on_map(cells[b][axis] - step));
            }
        }
    }
    springs.sort_unstable_by_key(|spring| spring.ends);
    for &Spring { ends: [a, b], .. } in
        springs.iter().filter(|spring| spring.links == 1 && spring.ends[0] < spring.ends[1])
    {
        cells[b] = cells[a];
    }
    sized.into_iter().zip(cells).map(|(room, cell)| (room, cell.map(|n| n as i32))).collect()
}

/// From each sized room to its nearest.
fn springs(chart: &Chart, sized: &[ChartRoomId]) -> Vec<Spring> {
    let mut springs = Vec::new();
    for (own, &first) in sized.iter().enumerate() {
        let mut is_seen: TiVec<ChartRoomId, bool> = ti_vec![false; chart.rooms.len()];
        let (mut queue, most) = (VecDeque::from([(first, 0)]), springs.len() + NEAREST);
        while let Some((room, links)) = queue.pop_front().filter(|_| springs.len() < most) {
            if std::mem::replace(&mut is_seen[room], true) {
                continue;
            }
            let other = sized.binary_search(&room).ok().filter(|&other| other != own);
            springs.extend(other.map(|other| Spring { ends: [own, other], links }));
            queue.extend(chart.rooms[room].exits.iter().map(|&(to, _)| (to, links + 1)));
        }
    }
    springs
}
