//! The eight ways to lay a plan on the grid: four turns, each of them also mirrored.

use super::{Cells, Heading, Rect, X, Z};

/// It flips first, and then swaps the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orientation {
    flips: [bool; 2],
    swaps: bool,
}

impl Orientation {
    pub const COUNT: usize = 8;

    /// 0 is as drawn. Any number will do, as they repeat.
    pub fn nth(number: usize) -> Self {
        Self { flips: [number & 1 != 0, number & 2 != 0], swaps: number & 4 != 0 }
    }

    pub fn size<T>(self, [x, z]: [T; 2]) -> [T; 2] {
        if self.swaps { [z, x] } else { [x, z] }
    }

    /// Where a part of a plan of this `size` comes to lie, from the plan's new low corner.
    pub fn rect(self, rect: Rect<Cells>, size: [i32; 2]) -> Rect<Cells> {
        let point = |at: [i32; 2]| self.size([X, Z].map(|a| if self.flips[a] { size[a] - at[a] } else { at[a] }));
        Rect::spanning(point(rect.min), point(rect.max))
    }

    pub fn heading(self, heading: Heading) -> Heading {
        let axis = if self.swaps { heading.axis.other() } else { heading.axis };
        Heading { axis, forward: heading.forward != self.flips[heading.axis] }
    }

    pub fn vector(self, vector: [f64; 2]) -> [f64; 2] {
        self.size([X, Z].map(|axis| if self.flips[axis] { 0.0 - vector[axis] } else { vector[axis] }))
    }
}
