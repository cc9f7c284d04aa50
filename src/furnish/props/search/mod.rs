//! Where the props of one rule go in one site.

mod points;
mod rows;
mod scatter;

pub(super) use rows::in_a_row;

use super::{
    clearance::{Clearance, EASE},
    shape::{Pose, Shape},
    site::{Berth, Block, Kind, Site},
};
use crate::{
    geom::{Area, X, Z},
    rng::Rng,
    spec::{PropRule, Rotation},
};

/// Random places or turns tried before every one is tried in order.
const TRIES: usize = 32;
/// Metres between the places that are tried in turn.
const STEP: f64 = 0.25;
const SLACK: f64 = 1e-9;

/// A prop that has found its place.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub shape: usize,
    pub origin: [f64; 2],
    pub pose: Pose,
}

pub(super) struct Search<'a, 'b> {
    /// The rule's index.
    pub id: usize,
    pub rule: &'a PropRule,
    pub shapes: &'a [Shape],
    pub site: &'a Site,
    pub clearance: &'a mut Clearance<'b>,
    pub rng: Rng,
}

/// Where the origin can be, with the prop inside the berth and against its walls.
fn origins(berth: &Berth, pose: &Pose) -> Option<Area> {
    let inside = |end: [f64; 2], body: [f64; 2]| [X, Z].map(|axis| end[axis] - body[axis]);
    let mut free = Area { min: inside(berth.area.min, pose.body.min), max: inside(berth.area.max, pose.body.max) };
    let loose = free.grown(SLACK);
    for side in berth.against.into_iter().flatten() {
        let at = free.edge(side) + pose.shift[side.axis];
        free = free.with_span(side.axis, at, at);
    }
    (loose.contains(free.min) && loose.contains(free.max)).then_some(free)
}

/// The length or area in which a prop is free to move.
fn weight(berth: &Berth) -> f64 {
    let is_free = |axis: &usize| berth.against.iter().flatten().all(|side| side.axis != *axis);
    [X, Z].into_iter().filter(is_free).map(|axis| berth.area.side(axis)).product()
}

impl Search<'_, '_> {
    fn pose(&self, shape: usize, facing: f64, rng: &mut Rng) -> Pose {
        let turn = match self.rule.rotation {
            Rotation::Degrees(degrees) => degrees,
            Rotation::Random => rng.below(360) as f64,
        };
        self.shapes[shape].pose(facing + turn)
    }

    /// The box that keeps others away. The least size also bounds how many can be near one prop.
    fn block(&self, spot: &Spot) -> Block {
        let (Pose { body, footprint, .. }, is_solid) = (spot.pose, self.rule.is_obstacle());
        let area = if is_solid { body.union(&footprint) } else { body };
        let area = area.union(&Area::point(area.center()).grown(if is_solid { 0.05 } else { 0.001 }));
        let [low, high] = self.shapes[spot.shape].heights_over_floor();
        let kind = if is_solid { Kind::Solid } else { Kind::Body };
        Block::new(area.moved(spot.origin), [low, high.max(low + 0.001)], kind)
    }

    /// Takes the spot if it is free.
    fn claim(&mut self, spot: Spot, berth: &Berth, is_easy: bool) -> Option<Spot> {
        let (block, is_point) =
            (Block { panel: self.panel(&spot, berth), ..self.block(&spot) }, self.shapes[spot.shape].is_point());
        let ease = if is_easy { self.ease(spot.shape) } else { 0.0 };
        let is_in_doorway = self.site.doorways.iter().any(|(gap, side)| {
            let beside = block.area.grown(ease - SLACK).intersection(gap).side(1 - side.axis);
            berth.against.contains(&Some(*side)) && beside > 0.0
        });
        (!is_in_doorway && self.clearance.admits(&block, ease, is_easy || !is_point)).then(|| {
            self.clearance.add(block);
            spot
        })
    }

    /// A bare marker stands for something of about a player's size.
    fn ease(&self, shape: usize) -> f64 {
        if self.shapes[shape].is_point() { 2.0 * EASE } else { EASE }
    }
}
