//! The random choices for one pair of rooms. They are made before its route is, so that no route changes another's.

use crate::rng::Rng;

const BITS: u32 = 16;

#[derive(Clone, Copy)]
pub(in crate::layout) struct Draws([i32; 2]);

impl Draws {
    pub fn new(rng: &mut Rng) -> Self {
        Self([rng.between(0, 1 << BITS), rng.between(0, 1 << BITS)])
    }

    /// One from `first` to `last`. The mean of two draws favours the middle of the wall.
    pub fn lane(self, first: i32, last: i32) -> i32 {
        first + (((last - first + 1) * ((self.0[0] + self.0[1]) / 2)) >> BITS)
    }

    /// Puts pairs in a random order.
    pub fn rank(self) -> i32 {
        self.0[0]
    }

    /// Orders pairs whose routes are equally long.
    pub fn tie_break(self) -> i32 {
        self.0[0] ^ self.0[1]
    }
}
