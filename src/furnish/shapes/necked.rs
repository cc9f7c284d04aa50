//! The octagon and the round room: a convex body in the middle of the rect, and a straight neck from each door to it.
//!
//! ```text
//!      ┌─ door ─┐      A neck is a little wider than its door, which leaves wall for a frame.
//!      │     ╭──┴─╮    The body keeps half a cell from the rect's edge, so every door has a neck.
//!      └──╮ ╱      ╲
//! ```

use super::{Blank, CELL, Carved, before_door};
use crate::geom::{Polygon, Rect, Segment, Subcells, Triangulator, X, Z, sin_cos, turn};

/// The wall on each side of a door.
const SHOULDER: i32 = CELL * 3 / 8;
const SHORTEST_NECK: i32 = CELL / 2;
/// A shorter edge would turn inside out under a cornice.
const SHORTEST_EDGE: i32 = CELL / 6;

pub(super) fn octagon(blank: &Blank, cutter: &mut Triangulator) -> Option<Carved> {
    let inner = blank.rect.inset([SHORTEST_NECK; 2]);
    let across = inner.side(X).min(inner.side(Z));
    // In a square room its eight sides are then equal.
    let cut = across / 64 * 75 / 4;
    let Rect { min: [x0, z0], max: [x1, z1] } = inner;
    let body = [
        [x0 + cut, z0],
        [x0, z0 + cut],
        [x0, z1 - cut],
        [x0 + cut, z1],
        [x1 - cut, z1],
        [x1, z1 - cut],
        [x1, z0 + cut],
        [x1 - cut, z0],
    ];
    let is_compact = inner.side(X).max(inner.side(Z)) <= 2 * across;
    is_compact.then(|| with_necks(blank, Polygon::new(body), across, cutter)).flatten()
}

pub(super) fn round(blank: &Blank, cutter: &mut Triangulator) -> Option<Carved> {
    let (radius, middle) = (blank.shorter_side() / 2 - SHORTEST_NECK, blank.middle());
    // Sides of about a pace. With a multiple of eight, one faces along each axis and each diagonal.
    let sides = 8 * (radius * 4 / 5 / blank.pace.max(CELL / 2)).clamp(3, 6);
    let to_corner = f64::from(radius) / sin_cos(180.0 / f64::from(sides)).1;
    let corner = |index: i32| {
        let (sin, cos) = sin_cos((f64::from(index) + 0.5) * 360.0 / f64::from(sides));
        [middle[X] + (to_corner * sin).round() as i32, middle[Z] + (to_corner * cos).round() as i32]
    };
    let is_compact = 3 * blank.rect.side(X).max(blank.rect.side(Z)) <= 5 * blank.shorter_side();
    is_compact.then(|| with_necks(blank, Polygon::new((0..sides).map(corner)), 2 * radius, cutter)).flatten()
}

/// `across` is the body's least width.
fn with_necks(blank: &Blank, body: Polygon<Subcells>, across: i32, cutter: &mut Triangulator) -> Option<Carved> {
    let holds_flights = blank.landings().flat_map(|landing| landing.corners()).all(|corner| surrounds(&body, corner));
    if across < 2 * blank.way + CELL || !holds_flights {
        return None;
    }
    let longest = (across / 3).max(3 * blank.pace.max(CELL));
    let mut rings = vec![body.points().to_vec()];
    for socket in blank.sockets {
        // It runs on to the room's middle, where both of its walls must be in the body.
        let neck = before_door(socket, blank.rect.side(socket.inward.axis) / 2, SHOULDER);
        let (end, door) = (neck.side_facing(socket.inward), socket.span);
        let door_middle = [X, Z].map(|axis| (door.min[axis] + door.max[axis]) / 2);
        let depth = longest.min(neck.side(socket.inward.axis));
        if ![end.min, end.max, socket.inward.step(door_middle, depth)].into_iter().all(|point| surrounds(&body, point))
        {
            return None;
        }
        rings.push(neck.corners().into());
    }
    // Two necks that cross outside the body would leave a stray pier between them.
    let [outline] = cutter.union::<Subcells>(rings.iter().map(Vec::as_slice)).try_into().ok()?;
    let outline = (outline.rings().count() == 1).then(|| without_slivers(outline.points()))?;
    // The necks of a small room can swallow every slanted wall.
    let is_sound = outline.edges().all(|edge| !is_short(&edge)) && !outline.is_rectilinear();
    is_sound.then_some(Carved { outline, body: Some(body), narrowest: across })
}

/// Where a neck meets the body just beside a corner of it, that corner goes.
fn without_slivers(ring: &[[i32; 2]]) -> Polygon<Subcells> {
    let at = |index: usize| ring[index % ring.len()];
    let is_kept = |&index: &usize| {
        let [before, after] = [index + ring.len() - 1, index].map(|from| Segment { from: at(from), to: at(from + 1) });
        let is_on_the_body =
            turn(before.from, before.to, after.to) > 0 && (before.axis().is_none() || after.axis().is_none());
        !(is_on_the_body && (is_short(&before) || is_short(&after)))
    };
    let kept: Vec<_> = (0..ring.len()).filter(is_kept).map(at).collect();
    // That may bring two walls into one line, along which props must keep their spacing.
    let after = |index: usize, steps: usize| kept[(index + steps) % kept.len()];
    let is_corner = |&index: &usize| turn(after(index, kept.len() - 1), kept[index], after(index, 1)) != 0;
    Polygon::new((0..kept.len()).filter(is_corner).map(|index| kept[index]))
}

fn is_short(edge: &Segment<Subcells>) -> bool {
    edge.bounds().side(X).max(edge.bounds().side(Z)) < SHORTEST_EDGE
}

fn surrounds(convex: &Polygon<Subcells>, point: [i32; 2]) -> bool {
    convex.edges().all(|edge| turn(edge.from, edge.to, point) > 0)
}
