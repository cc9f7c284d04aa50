//! Each ceiling covers its floor, has a form from its list, and hangs no lower than the manual says.

use super::seams::Seams;
use super::surfaces::each_triangle;
use crate::Verdict;
use crate::read::model::{Node, Triangle};
use crate::space::{Block, X, Y, Z, unit, winding};
use crate::survey::{Piece, Survey};

fn each_ceiling(level: &Survey, check: impl Fn(usize, &Piece, &Node) -> Verdict) -> Verdict {
    let mut pieces = level.pieces.iter().enumerate().filter(|_| level.spec.ceilings.is_some());
    pieces.try_for_each(|(index, piece)| check(index, piece, level.part(piece, "ceiling")?))
}

fn is_at_crown(level: &Survey, piece: &Piece, triangle: &Triangle) -> bool {
    let crown = level.elevation(piece.storey) + piece.height;
    let [a, b, c] = triangle.corners.map(|corner| corner[Y]);
    a == b && b == c && (a - crown).abs() <= level.tolerance[Y]
}

/// A built one is flat at the crown over all the floor that no flight leaves, whatever hangs under that. Rock is one
/// sheet that faces down, and `joints` shows that it meets its walls.
pub fn cover_the_floor(level: &Survey) -> Verdict {
    each_ceiling(level, |index, piece, ceiling| {
        let name = &ceiling.name;
        let mut sheet = Node { name: name.clone(), triangles: ceiling.triangles.clone(), ..Node::default() };
        sheet.triangles.retain(|triangle| piece.is_rock() || is_at_crown(level, piece, triangle));
        ensure!(!sheet.triangles.is_empty(), "{name} is not at the height {}", piece.height);
        each_triangle(&[&sheet], |triangle| {
            ensure!(winding(&triangle.corners)[Y] < 0.0, "it faces the wrong way");
            Ok(())
        })?;
        let seams = Seams::new(&[&sheet]);
        let wells = || level.flights_in(index).filter(|flight| flight.1 == 0).map(|(flight, _)| flight.well);
        // A tunnel's roof ends at the walls of its rooms.
        let soffits = level.doors_of(index).filter(|door| piece.shape == "tunnel" && !level.is_seamless(door));
        let open = Vec::from_iter(wells().chain(soffits.map(|door| level.doorway(door))));
        let covered: f64 = sheet.triangles.iter().map(|triangle| -winding(&triangle.corners)[Y] / 2.0).sum();
        let excess = level.excess(piece, covered, open.iter().copied());
        ensure!(excess >= 0.0, "{} is open above, by {} m²", piece.node, -excess);
        ensure!(excess == 0.0, "{name} leaves its floor, by {excess} m²");
        for edge in &seams.rim {
            let line = Block::around(&edge.ends);
            let is_on_outline = [edge.ends[0], line.centre()]
                .iter()
                .all(|&at| piece.outline.sides_near(at, level.tolerance[X]).next().is_some());
            let is_on_opening = open
                .iter()
                .any(|hole| hole.spanning(Y, line.min[Y], line.max[Y]).padded(level.tolerance, 1.0).holds(&line));
            ensure!(is_on_outline || is_on_opening, "{name} has an edge in the open at {:?}", edge.ends);
        }
        seams.one_piece()
    })
}

/// Beams are level and upright, and a vault slopes. Where none of the listed forms suits, it is flat.
pub fn forms(level: &Survey) -> Verdict {
    each_ceiling(level, |_, piece, ceiling| {
        let hanging = || ceiling.triangles.iter().filter(|triangle| !is_at_crown(level, piece, triangle));
        let slopes =
            |t: &Triangle| t.normals.is_some_and(|[normal, ..]| normal[Y] != 0.0 && [normal[X], normal[Z]] != [0.0; 2]);
        if piece.is_rock() || hanging().next().is_none() {
            return Ok(());
        }
        let form = if hanging().any(slopes) { "vault" } else { "beams" };
        let list = &piece.look.forms;
        ensure!(list.iter().flatten().any(|&listed| listed == form), "{} has {form}, not {list:?}", piece.node);
        for triangle in hanging() {
            let at = &triangle.corners;
            // Beside a neck a wall may lose a small corner, which its vault keeps.
            let play = level.tolerance[X] + if piece.is_curved() { level.spec.cell_size / 6.0 } else { 0.0 };
            ensure!(
                at.iter().all(|&corner| piece.outline.has_floor(corner, -play)),
                "{} leaves its room at {at:?}",
                ceiling.name
            );
            ensure!(unit(winding(at))[Y] < 0.5, "{} faces up at {at:?}", ceiling.name);
        }
        Ok(())
    })
}

/// No beam, vault or rock is lower than promised, or than the agent.
pub fn leave_headroom(level: &Survey) -> Verdict {
    each_ceiling(level, |index, piece, ceiling| {
        let least = level.sure_headroom(index).max(level.spec.navmesh.map_or(0.0, |agent| agent.height));
        let lowest = level.eaves(piece);
        ensure!(lowest >= least - level.tolerance[Y], "{} comes down to {lowest} m, under {least}", ceiling.name);
        Ok(())
    })
}
