//! Whether the rooms fit on the map. The answer is exact and needs no seed.

use crate::{
    diagnostic::{Diagnostic, Result, counted},
    geom::{Axis, X, Z},
    spec::{Leaves, Rooms, Spec, values::MAX_SIDE},
};

pub(super) fn check(spec: &Spec) -> Result<()> {
    let (size, leaves, leaf) = (spec.map.size, spec.split.leaves, spec.rooms.least_leaf());
    let most = capacity(size, leaf, leaves);
    if most >= leaves.count() {
        return Ok(());
    }
    let (key, fewer) = match leaves {
        Leaves::Depth(_) => ("split.iterations", most.checked_ilog2().map(|cuts| format!("iterations = {cuts}"))),
        Leaves::Count(_) => ("split.rooms", (most > 0).then(|| format!("rooms = {most}"))),
    };
    let larger = larger_map(size, leaf, leaves).map(|[width, depth]| format!("a map of {width} × {depth}"));
    let mut remedies: Vec<_> = fewer.into_iter().chain(larger).collect();
    if remedies.is_empty() {
        remedies.push("a smaller min_size and offset".into());
    }
    let verb = if leaves.count() == 1 { "doesn't" } else { "don't" };
    let error =
        Diagnostic::error(format!("{} {verb} fit on a {} × {} map", counted(leaves.count(), "room"), size[X], size[Z]))
            .label(needs(&spec.rooms))
            .help(format!("use {}", remedies.join(", or ")));
    let narrow = if size[X] / leaf[X] <= size[Z] / leaf[Z] { "map.width" } else { "map.depth" };
    let blamed = [key, narrow, "map.width", "map.depth", "rooms.min_size", "rooms.offset"];
    // With no space for one room, their number isn't the cause.
    Err(blamed[usize::from(most == 0)..].iter().fold(error, |error, &key| error.at(key)))
}

fn needs(rooms: &Rooms) -> String {
    let [width, depth] = rooms.least_leaf();
    let offset = match rooms.offset {
        [x, z] if x == z => x.to_string(),
        [x, z] => format!("[{x}, {z}]"),
    };
    format!("each room needs {width} × {depth} cells: min_size {} and offset {offset} on both sides", rooms.min_size)
}

/// The most leaves that a map holds. Cutting to equal depth can use only powers of two on each axis.
fn capacity(size: [i32; 2], leaf: [i32; 2], leaves: Leaves) -> usize {
    let along = |axis: Axis| {
        let slots = (size[axis] / leaf[axis]) as usize;
        match leaves {
            Leaves::Depth(_) => slots.checked_ilog2().map_or(0, |cuts| 1 << cuts),
            Leaves::Count(_) => slots,
        }
    };
    along(X) * along(Z)
}

/// The map grown, on its shorter side first, until the rooms fit.
fn larger_map(size: [i32; 2], leaf: [i32; 2], leaves: Leaves) -> Option<[i32; 2]> {
    let mut size = [X, Z].map(|axis| size[axis].max(leaf[axis]));
    while capacity(size, leaf, leaves) < leaves.count() {
        let grown = |axis: Axis| {
            let slots = size[axis] / leaf[axis];
            leaf[axis] * if matches!(leaves, Leaves::Depth(_)) { 2 << slots.ilog2() } else { slots + 1 }
        };
        let axis = if grown(X) <= grown(Z) { X } else { Z };
        size[axis] = Some(grown(axis)).filter(|&side| side <= MAX_SIDE)?;
    }
    size.iter().all(|&side| side <= MAX_SIDE).then_some(size)
}

/// Sides that no room's longer and shorter side can pass, for any seed.
pub(super) fn largest_room(spec: &Spec) -> [i32; 2] {
    let (Rooms { offset, .. }, [least, most]) = (&spec.rooms, spec.split.ratio);
    let sorted = |[a, b]: [i32; 2]| [a.max(b), a.min(b)];
    if offset[X] != offset[Z] || spec.has_sized_rooms {
        // A cut may then take the shorter side, so nothing closer holds.
        return sorted([X, Z].map(|axis| spec.map.size[axis] - 2 * offset[axis]));
    }
    let (leaf, mut sides, mut left) = (spec.rooms.least_leaf()[X], sorted(spec.map.size), spec.split.leaves.count());
    while left > 1 {
        let larger = |side: i32| most.round_of(side).max(side - least.round_of(side));
        let long;
        (long, left) = match spec.split.leaves {
            Leaves::Depth(_) => (larger(sides[0]), left / 2),
            // The cut may move by a leaf, and a child may get well under its share of the rooms.
            Leaves::Count(_) => ((larger(sides[0]) + leaf).min(sides[0]), (left - larger(left as i32) as usize) / 2),
        };
        sides = sorted([long, sides[1]]);
    }
    let packed = if matches!(spec.split.leaves, Leaves::Count(_)) { 2 * leaf } else { leaf };
    let whole = sorted(spec.map.size);
    [0, 1].map(|side| sides[side].max(packed).min(whole[side]) - 2 * offset[X])
}
