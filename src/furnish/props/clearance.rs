//! Whether one more box can stand in a site: out of everything else, and cutting off no part of the floor.

use super::{
    block::{Block, BlockKind, Heights, WAY},
    search::Full,
    site::Site,
};
use crate::{
    geom::{Area, Nearby, X, Z},
    ids::RuleId,
};

/// Metres more than the least that are left between props, and on the way, where there is space.
pub(super) const EASE: f64 = 0.3;
/// Metres that keep rounding from closing a gap.
const HAIR: f64 = 0.002;

/// What a site has been given so far.
pub(super) struct Clearance<'a> {
    site: &'a Site,
    placed: Nearby<Block>,
    /// Those of a trial, which may yet be taken back.
    on_trial: Option<Vec<Block>>,
    /// The last sweep that found no place, if nothing has been added since.
    pub full: Option<Full<'a>>,
    /// The corners that each rule has a prop in. A rule may be placed in two goes.
    pub corners: Vec<(RuleId, Option<[f64; 2]>)>,
    /// Places are tried one beside another, so what was in the way of the last is likely in the way of the next.
    last_in_the_way: Option<Block>,
    /// Only for reuse.
    apart: Vec<Block>,
    joined: Vec<Block>,
}

/// The wider of the gaps along x and z, as a square would find it.
fn gap(a: &Area, b: &Area) -> f64 {
    let shared = a.intersection(b);
    -shared.side(X).min(shared.side(Z))
}

impl<'a> Clearance<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self {
            site,
            placed: Nearby::new(),
            on_trial: None,
            corners: Vec::new(),
            full: None,
            last_in_the_way: None,
            apart: Vec::new(),
            joined: Vec::new(),
        }
    }

    pub fn add(&mut self, block: Block) {
        match &mut self.on_trial {
            Some(blocks) => blocks.push(block),
            None => self.placed.insert(block.area, block),
        }
        self.full = None;
    }

    /// The few blocks that are added from now on stay only if [`Self::end_trial`] keeps them.
    pub fn begin_trial(&mut self) {
        self.on_trial = Some(Vec::new());
    }

    pub fn end_trial(&mut self, keep: bool) {
        self.on_trial.take().into_iter().flatten().filter(|_| keep).for_each(|block| self.add(block));
    }

    /// Whether a prop that has been added is in this box.
    pub fn is_taken(&self, area: Area, heights: Heights) -> bool {
        self.placed.find(area, |old| old.area.overlaps(&area) && old.heights.overlap(heights)).is_some()
    }

    /// `ease` is the space to spare, and `minds_ways` whether a prop that isn't solid keeps off them too.
    pub fn admits(&mut self, new: &Block, ease: f64, minds_ways: bool) -> bool {
        let (area, is_solid) = (new.area.grown(ease), new.kind == BlockKind::Solid);
        let near = area.grown(HAIR);
        let is_in_the_way = |old: &Block| match old.kind {
            BlockKind::Wall => false,
            BlockKind::Relief => {
                (old.facing.is_none() || old.facing != new.facing) && old.area.overlaps(&new.area.grown(-1e-9))
            }
            _ if old.may_touch(new) => false,
            // `leaves` grows a solid by a hair, and must still find the middle of each way free.
            BlockKind::Way | BlockKind::NoSolids if is_solid => old.area.overlaps(&area.grown(2.0 * HAIR)),
            BlockKind::NoSolids => false,
            BlockKind::Way => minds_ways && old.heights.overlap(new.heights) && old.area.overlaps(&area.grown(-1e-9)),
            // A prop may stand against a plan's wall, and at the brink of a pit.
            BlockKind::Drawn if old.heights == Heights::ALL => old.area.overlaps(&new.area.grown(-1e-9)),
            BlockKind::Body | BlockKind::Solid | BlockKind::Flight | BlockKind::Drawn => {
                old.heights.overlap(new.heights) && old.area.overlaps(&near)
            }
        };
        if self.last_in_the_way.is_some_and(|old| old.area.touches(&near) && is_in_the_way(&old)) {
            return false;
        }
        if let Some(old) = self.site.blocks.find(near, is_in_the_way).or_else(|| self.placed.find(near, is_in_the_way))
        {
            self.last_in_the_way = Some(*old);
            return false;
        }
        if self.on_trial.iter().flatten().any(is_in_the_way) {
            return false;
        }
        !is_solid || self.site.is_wide && self.leaves(new, WAY) && (ease == 0.0 || self.leaves(new, WAY + EASE))
    }

    /// Whether all the floor that a square of side `way` could get round stays in one piece.
    ///
    /// Grow every obstacle by half of `way`. A new one can split the floor only by joining obstacles in a ring, and
    /// it makes no ring if those that it touches already hang together where it stands. That needs no search of the
    /// room, so a prop costs the same however many there are.
    fn leaves(&mut self, new: &Block, way: f64) -> bool {
        // A flight exactly the way's width from a wall can still be passed.
        let reach = |block: &Block| way / 2.0 + if block.kind == BlockKind::Solid { HAIR } else { -HAIR / 4.0 };
        let touch = |a: &Block, b: &Block| gap(&a.area, &b.area) < reach(a) + reach(b);
        // A plan, a kit's relief, or the neck to a narrow door, may leave less than `way`, and be the only way there is.
        let has_necks = self.site.is_handmade
            || self.site.is_carved() && self.site.doorways.iter().any(|(gap, _)| gap.side(X).max(gap.side(Z)) < WAY);
        let is_relief = |block: &Block| block.kind == BlockKind::Relief;
        let hang_together = |a: &Block, b: &Block| {
            let is_of_the_room = a.kind != BlockKind::Solid && b.kind != BlockKind::Solid;
            if is_of_the_room && (has_necks || is_relief(a) || is_relief(b)) {
                gap(&a.area, &b.area) < HAIR
            } else {
                touch(a, b)
            }
        };
        let Self { apart, joined, .. } = self;
        apart.clear();
        for blocks in [&self.site.blocks, &self.placed] {
            blocks.for_each(new.area.grown(way + 2.0 * HAIR), |old| {
                if old.is_obstacle() && touch(new, old) {
                    apart.push(*old);
                }
            });
        }
        apart.extend(self.on_trial.iter().flatten().filter(|old| old.is_obstacle() && touch(new, old)));
        joined.extend(apart.pop());
        while let Some(block) = joined.pop() {
            joined.extend(apart.extract_if(.., |other| hang_together(&block, other)));
        }
        apart.is_empty()
    }
}
