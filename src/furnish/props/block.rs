//! The boxes that a prop has to mind.

use crate::{
    geom::{Area, Heading},
    ids::RuleId,
};

/// Metres: the way that solid props leave. It is fixed, so that the navmesh's agent moves no prop.
pub(super) const WAY: f64 = 1.0;
/// Metres by which a panel may miss its spacing: a model is measured in 32 bits.
pub(super) const PLAY: f64 = 0.002;

/// Metres over the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heights {
    pub low: f64,
    pub high: f64,
}

impl Heights {
    /// What is lower can be stepped over, and what is higher walked under.
    pub const IN_THE_WAY: Self = Self { low: 0.1, high: 2.1 };
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub fn overlap(self, other: Self) -> bool {
        self.low < other.high && other.low < self.high
    }
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub area: Area,
    pub heights: Heights,
    pub kind: BlockKind,
    pub panel: Option<Panel>,
    /// The way that a plinth faces, or a prop that has its back to one.
    pub facing: Option<Heading>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockKind {
    /// Nothing may be inside it.
    Body,
    /// Nor can a player pass it.
    Solid,
    Flight,
    /// What a plan has that a player goes round: a wall, a pit or a solid prop.
    Drawn,
    /// A kit's plinth, pillar or jamb. Only a prop that is seated on that wall may be over it.
    Relief,
    /// A line that a player can't cross.
    Wall,
    /// Floor that no solid prop may be over, and no other within its heights.
    Way,
    /// Floor that no solid prop may be over.
    NoSolids,
}

/// One of a row of props that touch end to end.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub rule: RuleId,
    pub facing: Heading,
    /// It is at most a quarter as deep as it is wide.
    pub is_thin: bool,
}

impl Block {
    pub fn new(area: Area, heights: Heights, kind: BlockKind) -> Self {
        Self { area, heights, kind, panel: None, facing: None }
    }

    pub fn way(area: Area) -> Self {
        Self::new(area, Heights::IN_THE_WAY, BlockKind::Way)
    }

    pub fn no_solid_props(area: Area) -> Self {
        Self::new(area, Heights::ALL, BlockKind::NoSolids)
    }

    /// Whether a player has to go round it.
    pub fn is_obstacle(&self) -> bool {
        !matches!(self.kind, BlockKind::Body | BlockKind::Way | BlockKind::NoSolids)
    }

    /// Panels of one rule touch along a wall, and thin ones cross in a corner, as panelling does.
    pub fn may_touch(&self, other: &Self) -> bool {
        self.panel.zip(other.panel).is_some_and(|(a, b)| {
            let is_corner = a.facing.axis != b.facing.axis && a.is_thin && b.is_thin;
            a.rule == b.rule && (a.facing == b.facing || is_corner || !self.area.grown(-PLAY).overlaps(&other.area))
        })
    }
}
