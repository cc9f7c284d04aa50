//! A flight of stairs in metres, as the sidecar describes it.

use crate::read::sidecar::Stairs;
use crate::space::{Block, Facing, Point, X, Y, Z, sub};

pub struct Flight<'a> {
    pub stairs: &'a Stairs,
    /// Its rectangle, from the lower floor to the upper.
    pub well: Block,
    /// The way that a climber walks.
    pub up: Facing,
}

impl<'a> Flight<'a> {
    pub fn new(stairs: &'a Stairs, well: Block) -> Self {
        let [x, _, z] = sub(stairs.top.point(), stairs.bottom.point());
        Self { stairs, well, up: Facing::nearest([x, 0.0, z]) }
    }

    /// Its rectangle on the lower (0) or upper (1) floor.
    pub fn footprint(&self, end: usize) -> Block {
        self.well.side([Facing::DOWN, Facing::UP][end])
    }

    /// The line where it meets that floor, and the way off it there.
    pub fn end(&self, end: usize) -> (Block, Facing) {
        let off = [self.up.reversed(), self.up][end];
        (self.footprint(end).side(off), off)
    }

    /// Its left and right.
    pub fn flanks(&self) -> [Facing; 2] {
        [-1.0, 1.0].map(|sign| Facing { axis: X + Z - self.up.axis, sign })
    }

    /// How far a point is over the even slope from its foot to its head.
    pub fn over_slope(&self, point: Point) -> f64 {
        let (axis, foot) = (self.up.axis, self.end(0).0.min);
        let share = (point[axis] - foot[axis]) * self.up.sign / self.well.length(axis);
        point[Y] - foot[Y] - share * self.well.length(Y)
    }
}
