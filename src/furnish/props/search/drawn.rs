//! A prop whose place a plan gives.

use super::{Fit, Search, Spot};
use crate::{
    furnish::props::{
        block::{Block, BlockKind, Heights, PLAY},
        planned::{Misfit, Stand},
        zones::Zone,
    },
    geom::{Area, stepped},
};

/// The places that are tried each way.
const NUDGES: i32 = 5;
/// Metres.
const MOST_NUDGE: f64 = 0.75;

impl Search<'_, '_> {
    /// Takes its space, `depth` metres under the floor. It minds no way, as the plan's own have been checked. A plan
    /// knows no kit, so it moves clear of a pillar or a plinth, by as little as it can. A solid one stays, as the ways
    /// past it were proved where it was drawn.
    pub fn drawn(&mut self, shape: usize, stand: &Stand, depth: f64) -> Result<Spot, Misfit> {
        let first = self.drawn_at(shape, stand, depth);
        if !matches!(first, Err(Misfit::Kit)) || self.rule.is_obstacle() {
            return first;
        }
        let mut moves: Vec<_> = (-NUDGES..=NUDGES).flat_map(|x| (-NUDGES..=NUDGES).map(move |z| [x, z])).collect();
        moves.retain(|by| stand.wall.is_none() || by[stand.facing.axis] == 0);
        moves.sort_by_key(|[x, z]| x * x + z * z);
        let moved = |by: [i32; 2]| Stand {
            origin: stepped(stand.origin, by.map(f64::from), MOST_NUDGE / f64::from(NUDGES)),
            ..*stand
        };
        moves.into_iter().find_map(|by| self.drawn_at(shape, &moved(by), depth).ok()).ok_or(Misfit::Kit)
    }

    fn drawn_at(&mut self, shape: usize, stand: &Stand, depth: f64) -> Result<Spot, Misfit> {
        let (site, mut spot) = (self.site, Spot { shape, origin: stand.origin, pose: stand.pose });
        // A model that is a cell wide may be a hair more in 32 bits.
        let snug = |area: Area| area.grown(-PLAY / 2.0).union(&Area::point(area.center()));
        let out_from_wall = stand.facing.step(spot.origin, if stand.wall.is_some() { PLAY / 2.0 } else { 0.0 });
        if !site.holds(snug(spot.pose.body), out_from_wall, 0.0) {
            return Err(Misfit::Wall);
        }
        if let Some(wall) = stand.wall {
            let body = snug(spot.pose.body).moved(spot.origin).with_span(stand.facing.axis, wall, wall);
            if site.doorways.iter().any(|(gap, side)| *side == stand.facing.back() && gap.touches(&body)) {
                return Err(Misfit::Wall);
            }
            let far = site.floors[0].edge(stand.facing);
            let zone = Zone::along_wall(
                site.floors[0].with_span(stand.facing.axis, wall.min(far), wall.max(far)),
                stand.facing,
            );
            spot = self.seated(spot, &zone, Fit::Tight).ok_or(Misfit::Kit)?;
        }
        let Block { area, heights, .. } = self.block(&spot);
        let heights = Heights { low: heights.low - depth, high: heights.high - depth };
        let kind = if self.rule.is_obstacle() { BlockKind::Drawn } else { BlockKind::Body };
        let block = Block { facing: stand.wall.map(|_| stand.facing), ..Block::new(area, heights, kind) };
        let is_in_piece =
            |old: &Block| old.kind == BlockKind::Relief && (old.facing.is_none() || old.facing != block.facing);
        if !site.headroom.allows(snug(area), self.shapes[shape].top - depth) {
            Err(Misfit::Ceiling)
        } else if site.blocks.find(snug(area), is_in_piece).is_some() {
            Err(Misfit::Kit)
        } else if !self.shapes[shape].is_point() && self.clearance.is_taken(snug(area), heights) {
            Err(Misfit::Prop)
        } else {
            self.clearance.add(block);
            Ok(spot)
        }
    }
}
