//! An outline that is slanted or rough, redrawn along whole cells for a kit.
//!
//! It takes every cell that the outline covers more than an eighth of a cell into. Its ways have that much to spare.

use super::{Blank, CELL, before_door, whole_cells};
use crate::geom::{Polygon, Rect, Subcells, Triangulator, X, Z};

const GRAZE: i32 = CELL / 8;

pub(super) fn along_cells(blank: &Blank, outline: &Polygon<Subcells>, cutter: &mut Triangulator) -> Polygon<Subcells> {
    let row = |z: i32| blank.rect.with_span(Z, z, z + CELL);
    let strips =
        (blank.rect.min[Z]..blank.rect.max[Z]).step_by(CELL as usize).map(|z| row(z).inset([0, GRAZE]).corners());
    let covered = cutter.intersection::<Subcells>(outline.rings(), strips);
    let cells = covered.iter().map(Polygon::bounds).map(|part| Rect::<Subcells> {
        min: [(part.min[X] + GRAZE) / CELL * CELL, part.min[Z] / CELL * CELL],
        max: [whole_cells(part.max[X] - GRAZE), whole_cells(part.max[Z])],
    });
    // A door needs wall on both sides.
    let porches = blank.sockets.iter().map(|socket| before_door(socket, CELL, CELL));
    let rings: Vec<_> = cells.filter(|cells| cells.side(X) > 0).chain(porches).map(|rect| rect.corners()).collect();
    let pieces = cutter.union::<Subcells>(rings.iter().map(|ring| &ring[..]));
    let whole =
        pieces.iter().max_by_key(|piece| piece.bounds().side(X) + piece.bounds().side(Z)).expect("a room has a floor");
    // A cell that is left between a porch and the rest is filled.
    Polygon::new(whole.rings().next().unwrap_or_default().iter().copied())
}
