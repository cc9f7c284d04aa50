//! The ground that rooms and corridors have taken, filed by leaf.

use super::{neighbors::Neighbors, route::Route};
use crate::{
    geom::{Cells, Rect},
    ids::{PartId, RoomId, TiSlice, TiVec, ti_vec},
    layout::{
        Part, Room,
        partition::{ROOT, leaves_in},
    },
};

pub(super) struct Ground<'a> {
    partition: &'a TiSlice<PartId, Part>,
    rooms: &'a TiSlice<RoomId, Room>,
    width: i32,
    /// For each room, the last of the corridor pieces in its leaf. One array holds every leaf's chain.
    last: TiVec<RoomId, Option<u32>>,
    pieces: Vec<Piece>,
    stack: Vec<PartId>,
    found: Vec<RoomId>,
}

struct Piece {
    rect: Rect<Cells>,
    previous: Option<u32>,
}

impl<'a> Ground<'a> {
    pub fn new(partition: &'a TiSlice<PartId, Part>, rooms: &'a TiSlice<RoomId, Room>, width: i32) -> Self {
        let (last, pieces) = (ti_vec![None; rooms.len()], Vec::with_capacity(3 * rooms.len()));
        Self { partition, rooms, width, last, pieces, stack: Vec::new(), found: Vec::new() }
    }

    /// Takes the route's ground, if it is a cell or more from every corridor and from every room but its own.
    pub fn claim(&mut self, pair: &Neighbors, route: &Route) -> bool {
        let map = self.partition[ROOT].rect;
        if route.strays && route.rects(self.width).any(|rect| map.union(&rect) != map) {
            return false;
        }
        for near in route.rects(self.width).map(|rect| rect.inset([-1; 2])) {
            self.find_leaves(pair, route, near);
            let is_taken = |&room: &RoomId| {
                let piece = |index: Option<u32>| index.map(|index| &self.pieces[index as usize]);
                let mut pieces = std::iter::successors(piece(self.last[room]), |later| piece(later.previous));
                (!pair.rooms.contains(&room) && self.rooms[room].rect.overlaps(&near))
                    || pieces.any(|piece| piece.rect.overlaps(&near))
            };
            if self.found.iter().any(is_taken) {
                return false;
            }
        }
        for rect in route.rects(self.width) {
            self.find_leaves(pair, route, rect);
            for &room in &self.found {
                self.pieces.push(Piece { rect, previous: self.last[room] });
                self.last[room] = Some(self.pieces.len() as u32 - 1);
            }
        }
        true
    }

    /// Gives back the ground of a route that has claimed it.
    pub fn release(&mut self, pair: &Neighbors, route: &Route) {
        for rect in route.rects(self.width) {
            self.find_leaves(pair, route, rect);
            for &room in &self.found {
                let (mut later, mut next) = (None, self.last[room]);
                while let Some(index) = next.filter(|&index| self.pieces[index as usize].rect != rect) {
                    (later, next) = (next, self.pieces[index as usize].previous);
                }
                let previous = next.and_then(|index| self.pieces[index as usize].previous);
                match later {
                    Some(later) => self.pieces[later as usize].previous = previous,
                    None => self.last[room] = previous,
                }
            }
        }
    }

    /// Leaves in `found` the rooms whose leaves `rect` reaches into.
    fn find_leaves(&mut self, pair: &Neighbors, route: &Route, rect: Rect<Cells>) {
        self.found.clear();
        if route.is_straight() {
            return self.found.extend(pair.rooms);
        }
        let within = if route.strays { ROOT } else { pair.parent };
        leaves_in(self.partition, within, rect, &mut self.stack, |room| self.found.push(room));
    }
}
