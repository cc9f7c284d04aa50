//! The trusted form of `[kit]`, at the top of a spec or in a style.

use super::FileRef;
use crate::{diagnostic::Key, geom::Point};

/// A key that is left out falls to the look beneath, and an empty list means generated geometry.
#[derive(Debug, Default)]
pub(crate) struct Kit {
    /// Thin walls, or blocks.
    pub sides: Option<Vec<PieceRef>>,
    pub pillar: Option<Vec<PieceRef>>,
    pub floor: Option<Vec<PieceRef>>,
    pub ceiling: Option<Vec<PieceRef>>,
    pub doorway: Option<Vec<PieceRef>>,
    pub stairs: Option<Vec<PieceRef>>,
}

/// The part that a piece plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PieceKind {
    Wall,
    Block,
    Pillar,
    Floor,
    Ceiling,
    Doorway,
    Stairs,
}

/// One entry of a kit.
#[derive(Debug)]
pub(crate) struct PieceRef {
    pub kind: PieceKind,
    pub file: FileRef,
    /// Quarter turns about Y, before it is measured.
    pub turns: u8,
    /// Metres in its own frame, once it is in its place.
    pub offset: Point,
    pub scale: f64,
    /// Where to type another `scale`.
    pub scale_key: Key,
    pub leaf: Option<LeafRef>,
}

/// The node of a doorway that is its door.
#[derive(Clone, Debug)]
pub(crate) struct LeafRef {
    pub name: String,
    pub key: Key,
    /// It was named beside this doorway, and not just inherited with another.
    pub is_required: bool,
}

impl Kit {
    pub fn pieces(&self) -> impl Iterator<Item = &PieceRef> + Clone {
        [&self.sides, &self.pillar, &self.floor, &self.ceiling, &self.doorway, &self.stairs]
            .into_iter()
            .flatten()
            .flatten()
    }
}

impl PieceKind {
    /// Its key in `[kit]`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Block => "block",
            Self::Pillar => "pillar",
            Self::Floor => "floor",
            Self::Ceiling => "ceiling",
            Self::Doorway => "doorway",
            Self::Stairs => "stairs",
        }
    }
}

impl super::Spec {
    /// Metres to the top of the highest room or corridor; 0 without walls.
    pub fn highest_room(&self) -> f64 {
        self.walls.as_ref().map_or(0.0, |walls| walls.highest_room)
    }

    /// The width of corridors; 0 without them.
    pub fn corridor_metres(&self) -> f64 {
        self.corridors.as_ref().map_or(0.0, |corridors| f64::from(corridors.width) * self.map.cell_size)
    }
}
