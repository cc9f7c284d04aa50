//! Invariant 1, and the formulas for cuts and rooms.

use crate::Verdict;
use crate::read::sidecar::{Part, Rect, Sidecar};
use crate::spec::{Spec, Split};
use crate::survey::Survey;

/// The partition's nodes in breadth-first order, storey after storey.
fn breadth_first(sidecar: &Sidecar) -> Result<Vec<&Part>, String> {
    let mut order = Vec::new();
    for storey in 0..sidecar.map.storeys {
        let mut next = order.len();
        order.push(sidecar.partition.iter().find(|p| p.storey == storey).ok_or("a storey has no root")?);
        while let Some(&part) = order.get(next) {
            order.extend(part.children.iter().map(|&child| &sidecar.partition[child]));
            ensure!(order.len() <= sidecar.partition.len(), "the partition is not a tree");
            next += 1;
        }
    }
    ensure!(order.len() == sidecar.partition.len(), "a node hangs from no root");
    Ok(order)
}

/// Each cut tiles its parent, so the leaves tile the map.
pub fn cuts(level: &Survey) -> Verdict {
    let (spec, parts) = (level.spec, &level.sidecar.partition);
    let mut leaves = vec![1; parts.len()];
    let mut is_root = vec![true; parts.len()];
    let mut is_sized = vec![false; parts.len()];
    level.sidecar.rooms.iter().for_each(|room| is_sized[room.leaf] = spec.is_sized(&room.role));
    let sized_storeys = Vec::from_iter(parts.iter().filter(|part| is_sized[part.id]).map(|part| part.storey));
    // A storey with a sized room is cut by count, whatever the spec's split.
    let by_count = Spec { split: Split::Rooms(spec.split.rooms()), ..spec.clone() };
    for part in breadth_first(level.sidecar)?.into_iter().rev() {
        let &[low, high] = part.children.as_slice() else {
            ensure!(part.children.is_empty(), "{part:?} has neither two children nor none");
            continue;
        };
        leaves[part.id] = leaves[low] + leaves[high];
        is_sized[part.id] = is_sized[low] || is_sized[high];
        let spec = if sized_storeys.contains(&part.storey) { &by_count } else { spec };
        (is_root[low], is_root[high]) = (false, false);
        let even = matches!(spec.split, Split::Rooms(_)) || leaves[low] == leaves[high];
        ensure!(even, "the branches of {part:?} differ in depth");

        let halves = [parts[low].rect, parts[high].rect];
        let axis = usize::from(halves[0].width == part.rect.width);
        let at = halves[0].size()[axis];
        let tiled = halves == part.rect.cut(axis, at) && halves.iter().all(|&h| part.rect.holds(h));
        ensure!(tiled, "{halves:?} don't tile {part:?}, the low one first");
        if !is_sized[part.id] {
            cut_is_allowed(spec, part.rect, leaves[part.id], axis, at)?;
        }
    }
    for root in parts.iter().filter(|part| is_root[part.id]) {
        ensure!(root.rect == Rect::between([0, 0], spec.map), "{root:?} is not the map");
        ensure!(leaves[root.id] == spec.split.rooms(), "there are {} leaves", leaves[root.id]);
    }
    Ok(())
}

/// A cut leaves `ratio` or the longer side only if some draw would have made a child too small.
fn cut_is_allowed(spec: &Spec, rect: Rect, leaves: i64, axis: usize, at: i64) -> Verdict {
    let longer = usize::from(rect.width <= rect.depth);
    let [first, last] = spec.ratio.map(|percent| (rect.size()[longer] * percent + 50) / 100);
    let works = |at: i64| {
        let [low, high] = rect.cut(longer, at).map(|half| spec.capacity(half.size()));
        match spec.split {
            Split::Iterations(_) => low.min(high) >= leaves / 2,
            Split::Rooms(_) => low.min(high) >= 1 && low + high >= leaves,
        }
    };
    let as_drawn = axis == longer && (first..=last).contains(&at);
    ensure!(
        as_drawn || !(first..=last).all(works),
        "{rect:?} is cut at {at} on axis {axis}, though {first}..={last} on axis {longer} would do"
    );
    Ok(())
}

pub fn rooms(level: &Survey) -> Verdict {
    let (spec, rooms) = (level.spec, &level.sidecar.rooms);
    let mut leaves = breadth_first(level.sidecar)?;
    leaves.retain(|part| part.children.is_empty());
    if !spec.rerolls.is_empty() {
        // A wing's rooms keep their ids, whichever leaves they come to.
        leaves.sort_by_key(|leaf| rooms.iter().position(|room| room.leaf == leaf.id));
    }
    ensure!(rooms.len() == leaves.len(), "{} rooms for {} leaves", rooms.len(), leaves.len());
    for (room, leaf) in rooms.iter().zip(leaves) {
        let (name, rect) = (&room.node, room.rect);
        ensure!((room.leaf, room.storey) == (leaf.id, leaf.storey), "{name} is out of breadth-first order");
        let space = leaf.rect.grown(spec.offset.map(|offset| -offset));
        ensure!(space.holds(rect), "{name} at {rect:?} leaves {space:?}");
        if spec.is_sized(&room.role) {
            continue;
        }
        // Rooms shrink so that a sized one is the largest.
        if spec.roles.iter().any(|role| role.place == "largest" && spec.is_sized(role.name)) {
            ensure!(rect.width.min(rect.depth) >= spec.min_size, "{name} at {rect:?} is under the least size");
            continue;
        }
        for axis in 0..2 {
            let (lo, hi, span) = (space.low()[axis], space.high()[axis], space.size()[axis]);
            let (near, far) = (rect.low()[axis], rect.high()[axis]);
            let least = spec.min_size.max(span * spec.size_weight / 100);
            ensure!(far - near >= least, "{name} at {rect:?} has a side under {least}");
            let last_near = lo.max(lo + span * spec.corner_weight / 100 - 1);
            ensure!(near <= last_near, "{name} at {rect:?} starts past {last_near}");
            // Only a corridor's need may stretch a room to the end of its span.
            let last_far = (near + least).max(hi - 1);
            ensure!(far <= last_far || spec.corridors.is_some(), "{name} at {rect:?} ends past {last_far}");
        }
    }
    Ok(())
}

/// The line mesh shows every cut once, and nothing else.
pub fn split_lines(level: &Survey) -> Verdict {
    let mut lines = level.node("split_lines").map_or(Vec::new(), |node| node.lines.clone());
    for (cut, storey) in level.sidecar.cuts().filter(|_| level.spec.split_lines) {
        let cut = level.block(cut, storey);
        // The lines may float a little above the floor.
        let on = |a: [f64; 3], b: [f64; 3]| level.same([a[0], b[1], a[2]], b) && (a[1] - b[1]).abs() < 0.1;
        let found =
            lines.iter().position(|&[a, b]| on(a, cut.min) && on(b, cut.max) || on(b, cut.min) && on(a, cut.max));
        lines.swap_remove(found.ok_or_else(|| format!("no line shows the cut {cut:?}"))?);
    }
    ensure!(lines.is_empty(), "{:?} is no cut", lines[0]);
    Ok(())
}
