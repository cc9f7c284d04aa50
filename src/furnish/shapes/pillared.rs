//! The ring and the hall: a rect with a solid core, or with rows of pillars. Both are holes in the outline.

use super::{Blank, CELL, Carved, whole_cells};
use crate::geom::{Axis, Polygon, Rect, Subcells, X, Z};

/// The most pillars along one side.
const MOST_IN_A_ROW: i32 = 16;
/// Spacings that are tried on each side of the even one.
const TRIES: i32 = 12;

pub(super) fn ring(blank: &Blank) -> Option<Carved> {
    let wished = whole_cells(blank.shorter_side() / 4).max(blank.way);
    // A wider band makes way for a flight.
    [wished, wished + CELL, wished + 2 * CELL, blank.way].into_iter().find_map(|band| {
        let core = blank.rect.inset([band; 2]);
        let is_solid = core.side(X).min(core.side(Z)) >= 2 * blank.pace;
        (is_solid && blank.landings().all(|landing| !landing.overlaps(&core)))
            .then(|| Carved::plain(with_holes(blank.rect, [core]), band))
    })
}

/// Pillars evenly spaced along one axis, and symmetric about the room's middle.
struct Row {
    /// Where each begins.
    starts: Vec<i32>,
    /// The least floor between two of them, or between one and a wall.
    narrowest: i32,
}

pub(super) fn hall(blank: &Blank) -> Option<Carved> {
    // An even number of subcells, so that a pillar has a middle.
    let size = (blank.pace * 2 / 5).max(CELL / 8) * 2;
    let size = if blank.is_on_cells { whole_cells(size) } else { size };
    let long = if blank.rect.side(X) >= blank.rect.side(Z) { X } else { Z };
    let [Some(along_x), Some(along_z)] = [X, Z].map(|axis| row(blank, axis, size, axis != long)) else { return None };
    let pillar = |x: i32, z: i32| Rect { min: [x, z], max: [x + size, z + size] };
    let pillars = along_x.starts.iter().flat_map(|&x| along_z.starts.iter().map(move |&z| pillar(x, z)));
    let is_clear = pillars.clone().all(|pillar| blank.landings().all(|landing| !landing.overlaps(&pillar)));
    is_clear.then(|| Carved::plain(with_holes(blank.rect, pillars), along_x.narrowest.min(along_z.narrowest)))
}

/// The most even row that keeps out of the line of every door. Across the room the count is even, to leave a nave.
fn row(blank: &Blank, axis: Axis, size: i32, is_across: bool) -> Option<Row> {
    let (side, middle) = (blank.rect.side(axis), blank.middle()[axis]);
    let aisle = blank.way.min(blank.pace.max(CELL) * 5 / 4);
    let bay = (blank.way + size).max(3 * blank.pace) * if is_across { 4 } else { 3 } / 3;
    let wished = (side / bay - 1).clamp(2, MOST_IN_A_ROW);
    let counts = [wished, wished + 1, wished - 1, wished - 2, 2];
    let counts =
        counts.into_iter().filter(|&count| (2..=MOST_IN_A_ROW).contains(&count) && !(is_across && count % 2 == 1));
    let lines: Vec<_> =
        blank.sockets.iter().filter(|socket| socket.inward.axis != axis).map(|socket| socket.span).collect();
    let is_in_line = |start: &i32| lines.iter().any(|line| line.min[axis] < start + size && *start < line.max[axis]);
    let pitches = |count: i32| {
        // Across the room, an aisle is half as wide as the nave.
        let even = side / if is_across { count } else { count + 1 };
        // Quarters of a cell, or more in a large room.
        let least = if blank.is_on_cells { CELL } else { CELL / 4 };
        let step = (even / (2 * TRIES) / least).max(1) * least;
        (0..=TRIES).flat_map(|n| [n, -n]).skip(1).map(move |n| (count, (even / step + n) * step))
    };
    counts.flat_map(pitches).find_map(|(count, pitch)| {
        let first = middle - (pitch * (count - 1) + size) / 2;
        let (gap, margin) = (pitch - size, first - blank.rect.min[axis]);
        let starts = (0..count).map(|index| first + index * pitch);
        let fits = (!blank.is_on_cells || first % CELL == 0)
            && gap >= blank.way
            && margin >= aisle
            && !starts.clone().any(|start| is_in_line(&start));
        fits.then(|| Row { starts: starts.collect(), narrowest: gap.min(margin) })
    })
}

fn with_holes(rect: Rect<Subcells>, holes: impl IntoIterator<Item = Rect<Subcells>>) -> Polygon<Subcells> {
    let mut outline = Polygon::of_rect(rect);
    holes.into_iter().for_each(|hole| outline.add_hole(hole.corners().into_iter().rev()));
    outline
}
