//! The outline that a floor's triangles have is the sidecar's, and leaves the room usable.

use super::surfaces::each_triangle;
use crate::Verdict;
use crate::barriers::{Reach, sides_of};
use crate::outline::{Side, area};
use crate::read::sidecar::Room;
use crate::space::{Block, Point, X, Y, Z, distance, distance_to_segment, dot, inward, step, turned, winding};
use crate::survey::{Piece, ROUNDING, Survey};

/// Runs a check on each room, and says which failed.
pub fn each_room(level: &Survey, check: impl Fn(&Room, &Piece) -> Verdict) -> Verdict {
    let mut rooms = level.sidecar.rooms.iter().zip(&level.pieces);
    rooms.try_for_each(|(room, piece)| check(room, piece).map_err(|fault| format!("{}: {fault}", room.node)))
}

/// A plain rect lists none, and `floors` shows that it is its rect.
pub fn as_listed(level: &Survey) -> Verdict {
    each_room(level, |room, piece| {
        let rect = level.block(room.rect, room.storey);
        let is_corner = |corner: &Point| sides_of(rect).iter().any(|side| level.same(side[0], *corner));
        let fills_rect =
            !piece.is_carved() || piece.is_handmade() && piece.outline.corners().concat().iter().all(is_corner);
        ensure!(room.outlines.is_empty() == fills_rect, "it is {} with {} outlines", room.shape, room.outlines.len());
        if fills_rect {
            return Ok(());
        }
        let (rings, floor) = (&piece.outline.rings, level.level_floor(piece)?);
        each_triangle(&[floor], |triangle| {
            ensure!(winding(&triangle.corners)[Y] > 0.0, "it faces the wrong way");
            let is_inside = rect.padded(level.tolerance, 1.0).holds(&Block::around(&triangle.corners));
            ensure!(is_inside, "it leaves its rect");
            Ok(())
        })?;
        ensure!(
            rings.len() == room.outlines.len(),
            "its floor has {} outlines, not {}",
            rings.len(),
            room.outlines.len()
        );
        for (index, listed) in room.outlines.iter().enumerate() {
            let points = Vec::from_iter(listed.points.iter().map(|at| [at.x, rect.min[Y], at.z]));
            let ring = rings.iter().find(|ring| goes_through(level, ring, &points));
            let ring = ring.ok_or_else(|| format!("no edge of its floor follows outline {index}"))?;
            ensure!(listed.hole == (index > 0) && listed.hole == (area(ring) < 0.0), "outline {index} is mislabelled");
        }
        let wells = level.flights_in(room.id).filter(|flight| flight.1 == 1).map(|(flight, _)| flight.well);
        let covered: f64 = floor.triangles.iter().map(|triangle| winding(&triangle.corners)[Y] / 2.0).sum();
        ensure!(level.excess(piece, covered, wells) == 0.0, "its floor doesn't open just for its flights");
        Ok(())
    })
}

/// Whether a ring has each of `points` as a corner, in that order, and runs straight between them.
fn goes_through(level: &Survey, ring: &[Side], points: &[Point]) -> bool {
    let Some(start) = ring.iter().position(|side| level.same(side.ends[0], points[0])) else { return false };
    let mut reached = 0;
    for side in ring[start..].iter().chain(&ring[..start]) {
        let line = [reached, reached + 1].map(|index| points[index % points.len()]);
        if level.same(side.ends[1], line[1]) {
            reached += 1;
        } else if distance_to_segment(side.ends[1], line) > level.slack + ROUNDING
            || dot(side.inward(), inward(line)) < 0.0
        {
            return false;
        }
    }
    reached == points.len()
}

/// Every door is on the outline, and every flight has its clear cell of floor.
pub fn hold_doors_and_flights(level: &Survey) -> Verdict {
    each_room(level, |room, piece| {
        for door in level.doors_of(room.id) {
            let line = level.threshold(door).0.padded(level.tolerance, 1.0);
            let sides = piece.outline.near(&line).filter(|side| line.holds(&Block::around(&side.ends)));
            let width: f64 = sides.filter(|side| side.inward() == door.forward.point()).map(Side::length).sum();
            ensure!((width - door.width).abs() <= 2.0 * level.tolerance[X], "{} is not on its outline", door.node);
        }
        for (flight, _) in level.flights_in(room.id) {
            let clear = flight.well.widened([X, Z], level.spec.cell_size - 2.0 * level.tolerance[X]);
            ensure!(piece.outline.holds(&clear), "{} has no clear cell round it", flight.stairs.node);
        }
        Ok(())
    })
}

/// Where a square stands as it comes through each door of a room and off each flight, `half` from the threshold.
pub fn entries<'a>(level: &Survey<'a>, room: usize, half: f64) -> Vec<(&'a str, Point)> {
    let doors = level.doors_of(room).map(|door| (door.node.as_str(), level.threshold(door)));
    let flights = level.flights_in(room).map(|(flight, end)| (flight.stairs.node.as_str(), flight.end(end)));
    doors.chain(flights).map(|(name, (line, way))| (name, step(line.centre(), way.vector(), half))).collect()
}

/// The first two places that are joined `before`, and not `after`.
pub fn cut_off<'a>(
    places: &[(&'a str, Point)],
    half: f64,
    [before, after]: [Vec<[Point; 2]>; 2],
) -> Option<[&'a str; 2]> {
    let points = Vec::from_iter(places.iter().map(|place| place.1));
    let [before, after] = [before, after].map(|lines| Reach::new(lines, half, &points));
    let mut pairs = (0..places.len()).flat_map(|a| (0..places.len()).map(move |b| [a, b]));
    pairs.find(|&[a, b]| before.joins(a, b) && !after.joins(a, b)).map(|pair| pair.map(|index| places[index].0))
}

/// A square as wide as a corridor, or any whole number of cells less, goes wherever it could in the plain room.
pub fn keep_the_ways(level: &Survey) -> Verdict {
    let width = level.spec.corridors.as_ref().map_or(0, |corridors| corridors.width);
    each_room(level, |room, piece| {
        let flights = Vec::from_iter(level.flights_in(room.id).flat_map(|(flight, _)| sides_of(flight.well)));
        let plain = [&sides_of(level.block(room.rect, room.storey))[..], &flights].concat();
        let carved = Vec::from_iter(piece.outline.sides().map(|side| side.ends).chain(flights.iter().copied()));
        let is_shaped = piece.is_carved() && !piece.is_handmade();
        for cells in (1..=width).filter(|&cells| is_shaped && (cells == width || !flights.is_empty())) {
            let half = cells as f64 * level.spec.cell_size / 2.0;
            let lines = [plain.clone(), carved.clone()];
            if let Some([from, to]) = cut_off(&entries(level, room.id, half), half - 2.0 * level.tolerance[X], lines) {
                return Err(format!("no way {cells} cells wide leads from {from} to {to}"));
            }
        }
        Ok(())
    })
}

/// A room's centre has half a metre of floor all round if any point has, and no such point is nearer to its middle.
pub fn centres(level: &Survey) -> Verdict {
    const MARGIN: f64 = 0.5;
    each_room(level, |room, piece| {
        let (rect, centre, blur) = (level.block(room.rect, room.storey), room.center.point(), 2.0 * level.tolerance[X]);
        let (middle, outline) = (rect.centre(), &piece.outline);
        if !room.pits.is_empty() {
            let is_sunk = level.pits_in(room.id).iter().any(|pit| pit.grown(blur).touches(&Block::around(&[centre])));
            ensure!(outline.has_floor(centre, 0.0) && !is_sunk, "its centre is in a pit or a wall");
            return Ok(());
        }
        if !piece.is_carved() || outline.has_floor(middle, MARGIN + blur) {
            ensure!(level.same(centre, middle), "its centre is not its middle, {middle:?}");
            return Ok(());
        }
        ensure!(
            outline.has_floor(centre, 0.0) && (centre[Y] - middle[Y]).abs() <= ROUNDING,
            "its centre is off its floor"
        );
        let reach = if outline.has_floor(centre, MARGIN - blur) {
            distance(centre, middle) - blur
        } else {
            distance(rect.min, middle)
        };
        let spoke = |index: i32| turned([reach.max(0.0), 0.0, 0.0], 15.0 * f64::from(index));
        let mut nearer = (0..24).flat_map(|index| [0.99, 0.8, 0.6, 0.4].map(|share| step(middle, spoke(index), share)));
        match nearer.find(|&point| outline.has_floor(point, MARGIN + blur)) {
            Some(point) => Err(format!("{point:?} is a better centre than {centre:?}")),
            None => Ok(()),
        }
    })
}
