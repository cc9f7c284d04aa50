//! The keys that arrange props: sets, counts that move, and totals.

use std::fmt;

use super::PropRule;
use crate::kit;
use crate::read::sidecar::Sidecar;
use crate::space::{Block, Point, Y, scale, step, turned};

/// One of a rule's `with`.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub model: &'static str,
    pub scale: f64,
    pub elevation: f64,
    pub offset: Point,
    pub rotation: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub range: [usize; 2],
    /// The rule's `count` is written, as the most in a room.
    pub is_capped: bool,
}

impl Member {
    pub fn new(model: &'static str, offset: Point) -> Self {
        Self { model, scale: 1.0, elevation: 0.0, offset, rotation: 0.0 }
    }

    /// The corners of one part's triangles in the frame of the prop's own model, which has yet to be scaled by `outer`.
    pub fn corners(&self, part: usize, outer: f64) -> Vec<Point> {
        let mut origin = self.offset;
        origin[Y] += self.elevation;
        let corners = kit::piece(self.model).expect("a model of the kit").corners(part).into_iter();
        corners.map(|corner| step(turned(scale(corner, self.scale), self.rotation), origin, 1.0 / outer)).collect()
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { model, scale, elevation, offset, rotation } = self;
        write!(f, "{{ model = {model:?}, scale = {scale}, elevation = {elevation}, ")?;
        write!(f, "offset = {offset:?}, rotation = {rotation} }}")
    }
}

impl PropRule {
    /// Of one of its models, or of none, together with its set, before its `scale`.
    pub fn bounds_with(&self, model: &str) -> Option<Block> {
        let parts = |member: &Member| 0..kit::piece(member.model).map_or(0, |piece| piece.parts.len());
        let members = self.with.iter().flat_map(|m| parts(m).map(|part| Block::around(&m.corners(part, self.scale))));
        kit::piece(model).map(|piece| piece.bounds()).into_iter().chain(members).reduce(|a, b| a.joined(&b))
    }

    /// For each model that it may draw.
    pub fn all_bounds(&self) -> Vec<Block> {
        let models = if self.models.is_empty() { &[""][..] } else { &self.models };
        models.iter().filter_map(|model| self.bounds_with(model)).collect()
    }

    /// The rule with the `count` that it has in one room, or past the rooms, in one corridor.
    pub fn in_piece(&self, level: &Sidecar, piece: usize) -> Self {
        let [distance, whole] = self.distances(level, piece);
        let at_exit = self.count_at_exit.unwrap_or(self.count);
        let moved = |end: usize| {
            let rise = (at_exit[end] as f64 - self.count[end] as f64) * distance.min(whole) / whole;
            (self.count[end] as f64 + rise + 0.5).floor() as usize
        };
        let count = match self.total {
            Some(Total { is_capped: true, range }) => [0, moved(1).min(range[1])],
            Some(Total { range, .. }) => [0, range[1]],
            None => [moved(0), moved(1)],
        };
        Self { count, count_at_exit: None, ..self.clone() }
    }

    /// Links from the start to a piece, and to the exit.
    pub fn distances(&self, level: &Sidecar, piece: usize) -> [f64; 2] {
        let rooms = piece.checked_sub(level.rooms.len()).map_or([piece; 2], |index| level.corridors[index].rooms);
        let distance = rooms.map(|room| level.rooms[room].distance as f64).iter().sum::<f64>() / 2.0;
        let whole = level.main_path.last().map_or(0.0, |&exit| level.rooms[exit].distance as f64).max(1.0);
        self.kept_distances.get(&piece).copied().unwrap_or([distance, whole])
    }
}
