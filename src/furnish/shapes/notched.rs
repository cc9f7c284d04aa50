//! The L, the T and the cross: a rect with equal notches cut from one, two or four of its corners.

use super::{Blank, CELL, Carved, before_door, whole_cells};
use crate::{
    geom::{Axis, Heading, Polygon, Rect, Subcells, X, Z, on_axis},
    rng::Rng,
};

/// The most lengths that are tried for one side of a notch.
const TRIES: i32 = 16;

/// A corner of the rect: whether it is at the high end of x, and of z.
type Corner = [bool; 2];

/// In the order of [`Rect::corners`].
const CORNERS: [Corner; 4] = [[false, false], [false, true], [true, true], [true, false]];

pub(super) fn l(blank: &Blank, rng: &mut Rng) -> Option<Carved> {
    let (mut corners, percent) = (CORNERS, [rng.between(42, 58), rng.between(42, 58)]);
    rng.shuffle(&mut corners);
    corners.into_iter().find_map(|corner| notched(blank, &[corner], percent, [4, 4]))
}

pub(super) fn t(blank: &Blank, rng: &mut Rng) -> Option<Carved> {
    let mut stems = Heading::ALL;
    rng.shuffle(&mut stems);
    stems.into_iter().find_map(|stem| {
        let corners = [false, true].map(|side| on_axis(stem.axis, stem.forward, side));
        notched(blank, &corners, on_axis(stem.axis, 55, 32), on_axis(stem.axis, 5, 7))
    })
}

pub(super) fn cross(blank: &Blank) -> Option<Carved> {
    notched(blank, &CORNERS, [30; 2], [8; 2])
}

/// With the largest notches that leave every door a cell of wall on both sides, and every arm a way. Along each axis a
/// notch takes at most `percent` of the side, and at least the side over `least_part`.
fn notched(blank: &Blank, corners: &[Corner], percent: [i32; 2], least_part: [i32; 2]) -> Option<Carved> {
    let (rect, notches_along) =
        (blank.rect, |axis: Axis| 1 + i32::from(corners.iter().any(|c| c[axis] != corners[0][axis])));
    let most = [X, Z].map(|axis| {
        let wished = (rect.side(axis) / CELL * percent[axis] + 50) / 100 * CELL;
        wished.min((rect.side(axis) - blank.way) / notches_along(axis) / CELL * CELL)
    });
    let least = [X, Z].map(|axis| whole_cells(2 * blank.pace).max(rect.side(axis) / least_part[axis] / CELL * CELL));
    let doors = blank.sockets.iter().map(|socket| before_door(socket, blank.way, CELL));
    let kept = doors.chain(blank.landings());
    // How far each is from each corner, along x and z. A notch may pass it along only one of them.
    let from_corner = |kept: Rect<Subcells>, corner: &Corner| {
        [X, Z].map(|axis| if corner[axis] { rect.max[axis] - kept.max[axis] } else { kept.min[axis] - rect.min[axis] })
    };
    let gaps: Vec<_> = kept.flat_map(|kept| corners.iter().map(move |corner| from_corner(kept, corner))).collect();
    let step = whole_cells((most[X] - least[X]) / TRIES).max(CELL);
    let sizes = (least[X]..=most[X])
        .step_by(step as usize)
        .map(|width| [width, gaps.iter().filter(|gap| gap[X] < width).map(|gap| gap[Z]).fold(most[Z], i32::min)]);
    let size = sizes.filter(|size| size[Z] >= least[Z]).max_by_key(|size| i64::from(size[X]) * i64::from(size[Z]))?;
    let arms = [X, Z].map(|axis| rect.side(axis) - notches_along(axis) * size[axis]);
    Some(Carved::plain(outline(rect, corners, size), arms[X].min(arms[Z])))
}

fn outline(rect: Rect<Subcells>, notched: &[Corner], size: [i32; 2]) -> Polygon<Subcells> {
    let mut points = Vec::with_capacity(12);
    for (corner, at) in CORNERS.into_iter().zip(rect.corners()) {
        if !notched.contains(&corner) {
            points.push(at);
            continue;
        }
        let inner = [X, Z].map(|axis| at[axis] + if corner[axis] { -size[axis] } else { size[axis] });
        let (along_x, along_z) = ([inner[X], at[Z]], [at[X], inner[Z]]);
        // The outline comes to the first and third corners along x.
        points.extend(if corner[X] == corner[Z] { [along_x, inner, along_z] } else { [along_z, inner, along_x] });
    }
    Polygon::new(points)
}
