//! The outline of a room, carved inside its rect once its doors and flights are settled.
//!
//! Every shape keeps each door where it is, and joins them all by ways at least as wide as a corridor. It also keeps
//! that much floor round each flight, as far as the rect has it, so a way that meets a flight can go round it just as
//! in the plain room. A shape that can't do both doesn't suit the room.

mod cave;
mod cells;
mod necked;
mod notched;
mod pillared;

pub(super) use cave::Roominess;

use super::Socket;
use crate::{
    geom::{Polygon, Rect, Subcells, Triangulator, X, Z},
    rng::Rng,
    spec::RoomShape,
};

const CELL: i32 = Subcells::PER_CELL;

/// A plain room, to be carved. All measures are subcells.
pub(super) struct Blank<'a> {
    rect: Rect<Subcells>,
    sockets: &'a [Socket],
    flights: Vec<Rect<Subcells>>,
    /// Of a corridor.
    width: i32,
    /// A metre; but a cell in a miniature, whose doors no player could pass.
    pace: i32,
    /// In whole cells: as wide as a corridor, and as a pace.
    way: i32,
    /// Metres a cell.
    cell_size: f64,
    /// Its outline must follow whole cells, for a kit.
    pub is_on_cells: bool,
}

pub(super) struct Carved {
    pub outline: Polygon<Subcells>,
    /// The room without the necks that lead to its doors, if it has those.
    pub body: Option<Polygon<Subcells>>,
    /// Subcells between the two walls that are nearest to each other, necks aside.
    pub narrowest: i32,
}

impl<'a> Blank<'a> {
    /// `width` is a corridor's, in cells.
    pub fn new(
        rect: Rect<Subcells>,
        sockets: &'a [Socket],
        flights: Vec<Rect<Subcells>>,
        width: i32,
        cell_size: f64,
    ) -> Self {
        let is_miniature = f64::from(width) * cell_size < 0.5;
        let pace = if is_miniature { CELL } else { ((f64::from(CELL) / cell_size).ceil() as i32).max(1) };
        Self {
            rect,
            sockets,
            flights,
            width: width * CELL,
            pace,
            way: whole_cells(pace).max(width * CELL),
            cell_size,
            is_on_cells: false,
        }
    }

    /// None if the shape doesn't suit it.
    pub fn carve(
        &self,
        shape: RoomShape,
        roominess: Roominess,
        rng: &mut Rng,
        cutter: &mut Triangulator,
    ) -> Option<Carved> {
        let carved = match shape {
            RoomShape::Rect => Some(Carved::plain(Polygon::of_rect(self.rect), self.shorter_side())),
            RoomShape::L => notched::l(self, rng),
            RoomShape::T => notched::t(self, rng),
            RoomShape::Cross => notched::cross(self),
            RoomShape::Octagon => necked::octagon(self, cutter),
            RoomShape::Round => necked::round(self, cutter),
            RoomShape::Ring => pillared::ring(self),
            RoomShape::Hall => pillared::hall(self),
            RoomShape::Cave => Some(Carved::plain(cave::cave(self, roominess, rng), self.shorter_side())),
        }?;
        if !self.is_on_cells || !matches!(shape, RoomShape::Octagon | RoomShape::Round | RoomShape::Cave) {
            return Some(carved);
        }
        let outline = cells::along_cells(self, &carved.outline, cutter);
        (shape == RoomShape::Cave || !outline.is_rect()).then(|| Carved::plain(outline, carved.narrowest))
    }

    fn shorter_side(&self) -> i32 {
        self.rect.side(X).min(self.rect.side(Z))
    }

    /// It is exact, as the rect's sides are whole cells.
    fn middle(&self) -> [i32; 2] {
        [X, Z].map(|axis| (self.rect.min[axis] + self.rect.max[axis]) / 2)
    }

    /// Each flight with the floor that must stay round it.
    fn landings(&self) -> impl Iterator<Item = Rect<Subcells>> + Clone {
        self.flights.iter().map(|flight| flight.inset([-self.way; 2]).intersection(&self.rect))
    }
}

impl Carved {
    fn plain(outline: Polygon<Subcells>, narrowest: i32) -> Self {
        Self { outline, body: None, narrowest }
    }
}

/// Rounded up.
fn whole_cells(subcells: i32) -> i32 {
    (subcells + CELL - 1) / CELL * CELL
}

/// The floor from a door to `depth` in, and `margin` to each side.
fn before_door(socket: &Socket, depth: i32, margin: i32) -> Rect<Subcells> {
    let line = socket.span.inset(socket.inward.turned().step([0; 2], -margin));
    line.union(&line.moved(socket.inward.step([0; 2], depth)))
}
