//! The ground that rooms and corridors have taken, filed by leaf.

use super::{neighbors::Neighbors, route::Route};
use crate::{
    geom::Rect,
    layout::{Node, Room, partition::leaves_in},
};

pub(super) struct Ground<'a> {
    partition: &'a [Node],
    rooms: &'a [Room],
    width: i32,
    /// Each room's list of corridor pieces in its leaf, chained through one array.
    last: Vec<Option<u32>>,
    pieces: Vec<(Rect, Option<u32>)>,
    stack: Vec<usize>,
    found: Vec<usize>,
}

impl<'a> Ground<'a> {
    pub fn new(partition: &'a [Node], rooms: &'a [Room], width: i32) -> Self {
        let (last, pieces) = (vec![None; rooms.len()], Vec::with_capacity(3 * rooms.len()));
        Self { partition, rooms, width, last, pieces, stack: Vec::new(), found: Vec::new() }
    }

    /// Takes the route's ground, if it is a cell or more from every corridor and from every room but its own.
    pub fn claim(&mut self, pair: &Neighbors, route: &Route) -> bool {
        for near in route.rects(self.width).map(|rect| rect.inset([-1; 2])) {
            self.find_leaves(pair, route, near);
            let is_taken = |&room: &usize| {
                let pieces = std::iter::successors(self.last[room], |&piece| self.pieces[piece as usize].1);
                (!pair.rooms.contains(&room) && self.rooms[room].rect.overlaps(&near))
                    || pieces.into_iter().any(|piece| self.pieces[piece as usize].0.overlaps(&near))
            };
            if self.found.iter().any(is_taken) {
                return false;
            }
        }
        for rect in route.rects(self.width) {
            self.find_leaves(pair, route, rect);
            for &room in &self.found {
                self.pieces.push((rect, self.last[room]));
                self.last[room] = Some(self.pieces.len() as u32 - 1);
            }
        }
        true
    }

    /// Leaves in `found` the rooms whose leaves `rect` reaches into.
    fn find_leaves(&mut self, pair: &Neighbors, route: &Route, rect: Rect) {
        self.found.clear();
        if route.points().len() == 2 {
            return self.found.extend(pair.rooms);
        }
        leaves_in(self.partition, pair.parent, rect, &mut self.stack, |room| self.found.push(room));
    }
}
