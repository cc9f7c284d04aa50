//! Each room and corridor has a shape from its list, and is true to that shape's name.

use super::outlines::each_room;
use crate::Verdict;
use crate::barriers::sides_of;
use crate::read::sidecar::Room;
use crate::space::{Block, Facing, Point, X, Y, Z, distance, sub, unit, winding};
use crate::survey::{Piece, Survey};

/// Where none of the listed shapes suits, it is plain. A cave suits any room.
pub fn listed(level: &Survey) -> Verdict {
    for (index, piece) in level.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_handmade()) {
        let is_room = index < level.sidecar.rooms.len();
        let list = if is_room { &piece.look.room_shapes } else { &piece.look.corridor_shapes };
        let is_fallback =
            if is_room { piece.shape == "rect" && !piece.look.may_be("cave") } else { piece.shape == "plain" };
        let is_listed = list.iter().flatten().any(|&shape| shape == piece.shape);
        // A tunnel gives way only to the props that its corridor must have.
        let has_props = || level.props.iter().any(|placed| placed.piece == index);
        let may_fall_back = is_room || list.is_none() || has_props();
        ensure!(is_listed || is_fallback && may_fall_back, "{} is {:?}, not one of {list:?}", piece.node, piece.shape);
    }
    Ok(())
}

pub fn true_to_their_names(level: &Survey) -> Verdict {
    each_room(level, |room, piece| {
        let carved =
            Carved { level, room, piece, rect: level.block(room.rect, room.storey), rings: piece.outline.corners() };
        let has_holes = matches!(piece.shape, "ring" | "hall");
        ensure!((carved.rings.len() > 1) == has_holes || piece.is_handmade(), "it has {} outlines", carved.rings.len());
        // A small cave may need all of its rect.
        ensure!(
            piece.outline.is_rectilinear() != piece.is_curved() || piece.is_rock(),
            "it has or lacks slanted walls"
        );
        match piece.shape {
            "l" => carved.notched(1),
            "t" => carved.notched(2),
            "cross" => carved.notched(4),
            "octagon" => carved.octagon(),
            "round" => carved.round(),
            "ring" => carved.ring(),
            "hall" => carved.hall(),
            _ => Ok(()),
        }
    })
}

/// Rock leans somewhere, unless props hang on it. That built walls never do is left to `walls`.
pub fn rock_is_rough(level: &Survey) -> Verdict {
    for (index, piece) in level.pieces.iter().enumerate().filter(|(_, piece)| piece.is_rock()) {
        let is_dressed = level.props.iter().any(|placed| placed.piece == index && placed.rule.is_at_a_wall());
        // A small cave may be all doors and flights, with no space behind its walls.
        let inside = level.blocks(index)[0].padded([1.0, -1.0, 1.0], -level.spec.cell_size / 4.0);
        let has_space =
            piece.shape == "tunnel" || piece.outline.walls().any(|wall| inside.holds(&Block::around(&wall.ends)));
        // A roof is raised for props and for stairs, if need be to its crown.
        let has_height = piece.height > 2.5 && level.spec.props.is_empty();
        let wanted = [("walls", !is_dressed && has_space), ("ceiling", has_height)];
        for node in wanted.iter().filter(|part| part.1).filter_map(|part| level.part(piece, part.0).ok()) {
            let leans =
                node.triangles.iter().any(|t| (1e-9..1.0 - 1e-15).contains(&unit(winding(&t.corners))[Y].abs()));
            ensure!(leans, "{} is smooth", node.name);
        }
    }
    Ok(())
}

struct Carved<'a> {
    level: &'a Survey<'a>,
    room: &'a Room,
    piece: &'a Piece<'a>,
    rect: Block,
    /// The corners of each outline.
    rings: Vec<Vec<Point>>,
}

impl Carved<'_> {
    fn agree(&self, a: f64, b: f64) -> bool {
        (a - b).abs() <= 2.0 * self.level.tolerance[X]
    }

    fn has_corner(&self, point: Point) -> bool {
        self.rings[0].iter().any(|&corner| self.level.same(corner, point))
    }

    /// The rect less that many equal corners. Two of them are on one side.
    fn notched(&self, count: usize) -> Verdict {
        let corners = sides_of(self.rect).map(|side| side[0]);
        let cut = Vec::from_iter(corners.into_iter().filter(|&corner| !self.has_corner(corner)));
        ensure!(cut.len() == count && self.rings[0].len() == 4 + 2 * count, "it is not a rect less {count} corners");
        ensure!(count != 2 || cut[0][X] == cut[1][X] || cut[0][Z] == cut[1][Z], "its notches are not side by side");
        let is_inner =
            |point: &&Point| self.rect.inset(Facing::UP, self.level.tolerance).holds(&Block::around(&[**point]));
        let inner = Vec::from_iter(self.rings[0].iter().filter(is_inner));
        let size = |corner: &Point| {
            let nearest = inner.iter().min_by(|a, b| distance(***a, *corner).total_cmp(&distance(***b, *corner)));
            nearest.map_or([0.0; 3], |point| sub(**point, *corner).map(f64::abs))
        };
        let are_equal =
            cut.iter().all(|corner| [X, Z].iter().all(|&axis| self.agree(size(corner)[axis], size(&cut[0])[axis])));
        ensure!(inner.len() == count && are_equal, "its notches are unequal");
        Ok(())
    }

    /// The corners that aren't those of a neck at its door, from the middle of the rect.
    fn body(&self) -> Vec<[f64; 2]> {
        let inside = self.rect.inset(Facing::UP, self.level.tolerance);
        let points = self.rings[0].iter().filter(|&&point| inside.holds(&Block::around(&[point])));
        points.map(|&point| sub(point, self.rect.centre())).map(|[x, _, z]| [x.abs(), z.abs()]).collect()
    }

    /// Each corner is on one octagon, half a cell inside the rect, or outside it where two necks meet.
    fn octagon(&self) -> Verdict {
        let cell = self.level.spec.cell_size;
        let [long, deep] = [X, Z].map(|axis| (self.rect.length(axis) - cell) / 2.0);
        // Its short sides are those of a regular one.
        let diagonal = long + deep - long.min(deep) * (2.0 - 2f64.sqrt());
        let outside = |[x, z]: [f64; 2]| (x - long).max(z - deep).max(x + z - diagonal);
        self.follows(outside, cell / 16.0 + long.min(deep) / 500.0, "an octagon in the middle")
    }

    fn round(&self) -> Verdict {
        let cell = self.level.spec.cell_size;
        let radius = (self.rect.length(X).min(self.rect.length(Z)) - cell) / 2.0;
        // The corners of 24 sides are that far outside their circle.
        self.follows(|[x, z]| x.hypot(z) - radius, cell / 32.0 + radius / 100.0, "a circle in the middle")
    }

    fn follows(&self, outside: impl Fn([f64; 2]) -> f64, play: f64, what: &str) -> Verdict {
        let (play, middle) = (play + 2.0 * self.level.tolerance[X], self.rect.centre());
        ensure!(self.body().into_iter().all(|point| outside(point) >= -play), "it has a corner inside {what}");
        for side in self.piece.outline.sides().filter(|side| side.is_slanted()) {
            let off = |point: Point| outside([X, Z].map(|axis| (point[axis] - middle[axis]).abs()));
            // A corner that is cut off beside a neck moves the end of one side.
            let is_on_it = side.ends.iter().all(|&end| off(end).abs() <= play + self.level.spec.cell_size / 4.0)
                && off(side.middle()).abs() <= play + self.level.spec.cell_size / 4.0;
            ensure!(is_on_it, "its wall {:?} is not on {what}", side.ends);
        }
        Ok(())
    }

    /// The holes, which are rectangles, in a room that fills its rect.
    fn holes(&self) -> Result<Vec<Block>, String> {
        let is_whole = sides_of(self.rect).iter().all(|side| self.has_corner(side[0]));
        ensure!(is_whole && self.rings.iter().all(|ring| ring.len() == 4), "it is not a rect with square holes");
        Ok(self.rings[1..].iter().map(|ring| Block::around(ring)).collect())
    }

    fn ring(&self) -> Verdict {
        let [core] = self.holes()?[..] else { return Err("it has several cores".into()) };
        let band = |side: Facing| (self.rect.side(side).min[side.axis] - core.side(side).min[side.axis]).abs();
        let is_even = Facing::SIDEWAYS.iter().all(|&side| self.agree(band(side), band(Facing::SIDEWAYS[0])));
        ensure!(is_even, "its core is not in its middle");
        let least = 2.0 * self.level.spec.cell_size.min(1.0) - 2.0 * self.level.tolerance[X];
        ensure!(core.length(X).min(core.length(Z)) >= least, "its core is only {core:?}");
        Ok(())
    }

    fn hall(&self) -> Verdict {
        let pillars = self.holes()?;
        let is_alike =
            |pillar: &Block| [X, Z].iter().all(|&axis| self.agree(pillar.length(axis), pillars[0].length(X)));
        ensure!(pillars.iter().all(is_alike), "its pillars are unequal");
        let mut count = 1;
        for axis in [X, Z] {
            let mut rows = Vec::from_iter(pillars.iter().map(|pillar| pillar.centre()[axis]));
            rows.sort_by(f64::total_cmp);
            rows.dedup_by(|a, b| self.agree(*a, *b));
            let is_even =
                rows.len() > 1 && rows.windows(2).all(|pair| self.agree(pair[1] - pair[0], rows[1] - rows[0]));
            let is_centred = self.agree((rows[0] + rows[rows.len() - 1]) / 2.0, self.rect.centre()[axis]);
            ensure!(is_even && is_centred, "its rows are uneven: {rows:?}");
            count *= rows.len();
        }
        ensure!(pillars.len() == count, "a row lacks a pillar");
        for door in self.level.doors_of(self.room.id) {
            let (line, inward) = self.level.threshold(door);
            let lane = line.swept(inward, self.rect.length(inward.axis)).inset(Facing::UP, self.level.tolerance);
            ensure!(pillars.iter().all(|pillar| !pillar.touches(&lane)), "a pillar is in the line of {}", door.node);
        }
        Ok(())
    }
}
