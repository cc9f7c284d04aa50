//! Where a player can get in a handmade room, among things that don't follow its cells.
//!
//! The player is a square as wide as the way. Every obstacle is grown by half of that, and what is left of the room is
//! where the square's middle can be.

use crate::{
    geom::{Area, Cells, Metres, Nearby, Rect, Segment, Steps, Triangulator, X, Z},
    spec::{Spec, WallSpan},
};

/// Parts of a cell. A plan's side is then at most 2^24.
const PER_CELL: f64 = 65_536.0;

pub(in crate::furnish) struct Ways {
    /// The edges of each separate piece, the widest first.
    pub pieces: Vec<Nearby<Segment<Metres>>>,
    /// Metres.
    pub width: f64,
    cell_size: f64,
}

impl Ways {
    /// `barred` and `solids` are in the same frame as `rect`.
    pub fn new(spec: &Spec, rect: Rect<Cells>, barred: &[Rect<Cells>], solids: impl Iterator<Item = Area>) -> Self {
        let (cell_size, room) = (spec.map.cell_size, rect.scaled(spec.map.cell_size));
        let (width, step) = ((f64::from(spec.corridor_width().max(1)) * cell_size).min(1.0), cell_size / PER_CELL);
        // A gap that is just as wide as the way must stay open.
        let half = width / 2.0 - (0.0004 * width).max(2.0 * step);
        let in_steps = |area: Area| {
            let within = area.intersection(&room.grown(cell_size)).moved(room.min.map(|metres| -metres));
            within.map::<Steps>(|metres| (metres / step).round() as i32).corners()
        };
        let obstacles = barred.iter().map(|cells| cells.scaled(cell_size)).chain(solids);
        let obstacles = obstacles.map(|area| area.grown(half)).filter(|area| area.overlaps(&room)).map(in_steps);
        let mut pieces = Triangulator::default().subtract::<Steps>([&in_steps(room.grown(-half))[..]], obstacles);
        pieces.sort_by_key(|piece| -(piece.bounds().side(X) + piece.bounds().side(Z)));
        let in_metres = |edge: Segment<Steps>| {
            let [from, to] = [edge.from, edge.to].map(|at| [X, Z].map(|a| room.min[a] + f64::from(at[a]) * step));
            (Area::spanning(from, to), Segment { from, to })
        };
        Self { pieces: pieces.iter().map(|piece| piece.edges().map(in_metres).collect()).collect(), width, cell_size }
    }

    /// Whether a player who comes in by `door` can be in that piece.
    pub fn leads_to(&self, door: &WallSpan, piece: usize) -> bool {
        let half = self.width / 2.0;
        let inside = door.line.scaled(self.cell_size).moved(door.outward.step([0.0; 2], -half));
        let lane = inside.inset(door.outward.turned().step([0.0; 2], half));
        let lane = Area::spanning(lane.min, lane.max);
        self.pieces.get(piece).is_some_and(|edges| {
            edges.find(lane, |edge| edge.within(&lane).is_some()).is_some() || edges.surround(lane.center())
        })
    }
}
