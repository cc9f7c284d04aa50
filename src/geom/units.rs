//! The units that the ground is measured in. A [`super::Rect`] or a [`super::Polygon`] names its own, so two can't be
//! mixed up. All but metres are whole numbers, which are exact and the same on every platform.

use std::{
    fmt::Debug,
    ops::{Add, Sub},
};

pub(crate) trait Unit: Copy + Debug + PartialEq {
    type Number: Copy + Debug + PartialOrd + Add<Output = Self::Number> + Sub<Output = Self::Number>;
}

macro_rules! unit {
    ($(#[$doc:meta])* $name:ident: $number:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum $name {}

        impl Unit for $name {
            type Number = $number;
        }
    };
}

unit!(
    /// Cells of the map: the partition, rooms, doors and flights.
    Cells: i32
);
unit!(
    /// A corridor's middle line, which lies between two cells or, if its width is odd, along one.
    HalfCells: i32
);
unit!(
    /// 1/256 of a cell: the outlines of rooms and corridors.
    Subcells: i32
);
unit!(
    /// The distance between two 32-bit floats at the level's far corner: vertices. There are under 2^24.
    Steps: i32
);
unit!(
    /// Props, and all that leaves the program.
    Metres: f64
);

impl Subcells {
    pub const PER_CELL: i32 = 256;

    /// As `PER_CELL` is a power of two, a whole cell gives the very same number as cells × `cell_size`.
    pub fn metres(subcells: i32, cell_size: f64) -> f64 {
        f64::from(subcells) * (cell_size / f64::from(Self::PER_CELL))
    }
}

/// A fraction from 0 to 1 in billionths, so that 10 × 0.6 is exactly 6.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Share(pub i32);

impl Share {
    const WHOLE: i64 = 1_000_000_000;

    pub fn new(fraction: f64) -> Self {
        Self((fraction * Self::WHOLE as f64).round() as i32)
    }

    pub fn floor_of(self, whole: i32) -> i32 {
        (i64::from(whole) * i64::from(self.0) / Self::WHOLE) as i32
    }

    pub fn round_of(self, whole: i32) -> i32 {
        ((i64::from(whole) * i64::from(self.0) + Self::WHOLE / 2) / Self::WHOLE) as i32
    }
}
