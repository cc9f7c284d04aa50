//! Whether one more box can stand in a site: out of everything else, and cutting off no part of the floor.

use rstar::{AABB, RTree, RTreeObject};

use super::site::{Block, Kind, Site, WAY};
use crate::geom::{Area, X, Z};

/// Metres more than the least that are left between props, and on the way, where there is space.
pub(super) const EASE: f64 = 0.3;
/// Metres that keep rounding from closing a gap.
const HAIR: f64 = 0.002;

impl RTreeObject for Block {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_corners(self.area.min, self.area.max)
    }
}

/// What a site has been given so far.
pub(super) struct Clearance<'a> {
    site: &'a Site,
    placed: RTree<Block>,
}

/// The wider of the gaps along x and z, as a square would find it.
fn gap(a: &Area, b: &Area) -> f64 {
    let shared = a.intersection(b);
    -shared.side(X).min(shared.side(Z))
}

impl<'a> Clearance<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self { site, placed: RTree::new() }
    }

    pub fn add(&mut self, block: Block) {
        self.placed.insert(block);
    }

    fn near(&self, area: Area) -> impl Iterator<Item = &Block> {
        let placed = self.placed.locate_in_envelope_intersecting(AABB::from_corners(area.min, area.max));
        self.site.blocks.iter().filter(move |block| gap(&block.area, &area) <= 0.0).chain(placed)
    }

    /// `ease` is the space to spare, and `minds_ways` whether a prop that isn't solid keeps off them too.
    pub fn admits(&self, new: &Block, ease: f64, minds_ways: bool) -> bool {
        let (area, is_solid) = (new.area.grown(ease), new.kind == Kind::Solid);
        let blocks = |old: &Block| {
            let is_level = old.heights[0] < new.heights[1] && new.heights[0] < old.heights[1];
            match old.kind {
                Kind::Wall => false,
                _ if old.may_touch(new) => false,
                // `leaves` grows a solid by a hair, and must still find the middle of each way free.
                Kind::Way if is_solid => old.area.overlaps(&area.grown(2.0 * HAIR)),
                Kind::Way => minds_ways && is_level && old.area.overlaps(&area.grown(-1e-9)),
                Kind::Body | Kind::Solid | Kind::Flight => is_level && old.area.overlaps(&area.grown(HAIR)),
            }
        };
        !self.near(area.grown(HAIR)).any(blocks)
            && (!is_solid
                || self.site.is_wide() && self.leaves(new, WAY) && (ease == 0.0 || self.leaves(new, WAY + EASE)))
    }

    /// Whether all the floor that a square of side `way` could get round stays in one piece.
    ///
    /// Grow every obstacle by half of `way`. A new one can split the floor only by joining obstacles in a ring, and
    /// it makes no ring if those that it touches already hang together where it stands. That needs no search of the
    /// room, so a prop costs the same however many there are.
    fn leaves(&self, new: &Block, way: f64) -> bool {
        // A flight exactly the way's width from a wall can still be passed.
        let reach = |block: &Block| way / 2.0 + if block.kind == Kind::Solid { HAIR } else { -HAIR / 4.0 };
        let touch = |a: &Block, b: &Block| gap(&a.area, &b.area) < reach(a) + reach(b);
        let is_obstacle = |block: &&Block| matches!(block.kind, Kind::Solid | Kind::Flight | Kind::Wall);
        let near = self.near(new.area.grown(way + 2.0 * HAIR)).filter(is_obstacle);
        let mut apart: Vec<_> = near.filter(|old| touch(new, old)).collect();
        let mut joined: Vec<_> = apart.pop().into_iter().collect();
        while let Some(block) = joined.pop() {
            joined.extend(apart.extract_if(.., |other| touch(block, other)));
        }
        apart.is_empty()
    }
}
