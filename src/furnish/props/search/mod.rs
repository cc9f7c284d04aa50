//! Where the props of one rule go in one site.
//!
//! Stored specs pin every draw made here, and the order in which places are tried.

mod drawn;
mod grid;
mod points;
mod rows;
mod scatter;
#[cfg(test)]
mod tests;

pub(super) use grid::grid_lines;
pub(super) use rows::in_a_row;
pub(super) use scatter::Full;

use super::{
    block::{Block, BlockKind, Heights, PLAY},
    clearance::{Clearance, EASE},
    shape::{Pose, Shape},
    site::Site,
    zones::{Backing, Zone},
};
use crate::{
    geom::{Area, X, Z, sin_cos, stepped, turned},
    ids::RuleId,
    rng::Rng,
    spec::{PropRule, Rotation},
};

/// Random places or turns tried before every one is tried in order.
const TRIES: usize = 32;
/// Metres between the places that are tried in turn.
const STEP: f64 = 0.25;
const SLACK: f64 = 1e-9;

/// A place for a prop.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// An index into the rule's shapes.
    pub shape: usize,
    pub origin: [f64; 2],
    pub pose: Pose,
}

/// How near to other things a place may be.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// With space to spare, which is tried first.
    Easy,
    Tight,
}

pub(super) struct Search<'a, 'b> {
    pub id: RuleId,
    pub rule: &'a PropRule,
    pub shapes: &'a [Shape],
    /// Its props may touch end to end, as panels and those of a grid do.
    pub is_panelling: bool,
    pub site: &'a Site,
    pub clearance: &'b mut Clearance<'a>,
    pub rng: Rng,
}

/// Where the origin can be, with the prop inside the zone and against its walls.
fn origins(zone: &Zone, pose: &Pose) -> Option<Area> {
    let inside = |end: [f64; 2], body: [f64; 2]| [X, Z].map(|axis| end[axis] - body[axis]);
    let mut free = Area { min: inside(zone.area.min, pose.body.min), max: inside(zone.area.max, pose.body.max) };
    let loose = free.grown(SLACK);
    for side in zone.walls() {
        let at = free.edge(side) + pose.shift[side.axis];
        free = free.with_span(side.axis, at, at);
    }
    if let Backing::Bend { along, play, .. } = zone.backing {
        let at = |along: f64| (along - pose.body.center()[X]).min(free.max[X]).max(free.min[X]);
        free = free.with_span(X, at(along - play), at(along + play));
    }
    (loose.contains(free.min) && loose.contains(free.max)).then_some(free)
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
        let Heights { low, high } = self.shapes[spot.shape].heights_over_floor();
        let kind = if is_solid { BlockKind::Solid } else { BlockKind::Body };
        Block::new(area.moved(spot.origin), Heights { low, high: high.max(low + 0.001) }, kind)
    }

    /// Takes a spot in a zone if it is free, and gives it as it lies in the world.
    fn claim(&mut self, in_zone: Spot, zone: &Zone, fit: Fit) -> Option<Spot> {
        let spot = self.seated(self.in_world(in_zone, zone)?, zone, fit)?;
        let facing = (zone.backing != Backing::None).then_some(zone.facing);
        let block = Block { panel: self.panel(&in_zone, zone), facing, ..self.block(&spot) };
        let ease = if fit == Fit::Easy { self.ease(spot.shape) } else { 0.0 };
        let is_in_doorway = zone.curve.is_none()
            && self.site.doorways.iter().any(|&(gap, side)| {
                zone.walls().any(|wall| wall == side && zone.area.edge(side) == gap.edge(side))
                    && block.area.grown(ease - SLACK).intersection(&gap).side(side.axis.other()) > 0.0
            });
        let minds_ways = fit == Fit::Easy || !self.shapes[spot.shape].is_point();
        let has_headroom = self.site.headroom.allows(block.area, self.shapes[spot.shape].top);
        (!is_in_doorway && has_headroom && self.clearance.admits(&block, ease, minds_ways)).then(|| {
            self.clearance.add(block);
            spot
        })
    }

    /// Moves a spot at a kit's wall out of the corner, and on to the wall's own surface.
    fn seated(&self, mut spot: Spot, zone: &Zone, fit: Fit) -> Option<Spot> {
        let Some(fronts) = self.site.fronts.as_ref().filter(|_| zone.backing != Backing::None) else {
            return Some(spot);
        };
        if let Backing::Corner(side) = zone.backing {
            spot.origin = side.back().step(spot.origin, fronts.corner + if fronts.corner > 0.0 { 0.01 } else { 0.0 });
        }
        let (body, wall) = (spot.pose.body.moved(spot.origin), zone.area.edge(zone.facing.back()));
        let back = body.with_span(zone.facing.axis, wall, wall);
        let seat = fronts.seat(back, zone.facing, self.shapes[spot.shape].heights_over_floor())?;
        let on_floor = zone.facing.step(spot.origin, seat.depth.max(0.0));
        let loose = zone.area.grown(PLAY);
        let is_inside =
            [spot.pose.body.min, spot.pose.body.max].into_iter().all(|end| loose.contains(stepped(end, on_floor, 1.0)));
        (is_inside && self.site.holds(spot.pose.body, on_floor, 0.0) && (seat.is_even || fit == Fit::Tight))
            .then(|| Spot { origin: zone.facing.step(spot.origin, seat.depth), ..spot })
    }

    /// Rolls a spot on to its zone's curve, if that has one. None if it isn't wholly on the floor.
    fn in_world(&self, spot: Spot, zone: &Zone) -> Option<Spot> {
        let body = spot.pose.body;
        let Some(curve) = zone.curve.map(|index| &self.site.curves[index]) else {
            return self.site.holds(body, spot.origin, 0.0).then_some(spot);
        };
        let seat = curve.seat(spot.origin[X] + body.center()[X], body.side(X));
        let from_seat = turned([-body.center()[X], spot.origin[Z]], sin_cos(seat.degrees));
        let origin = stepped(seat.origin, from_seat, 1.0);
        let pose = self.shapes[spot.shape].pose(spot.pose.degrees + seat.degrees);
        self.site.holds(body, origin, seat.degrees).then_some(Spot { origin, pose, ..spot })
    }

    /// A bare marker stands for something of about a player's size.
    fn ease(&self, shape: usize) -> f64 {
        if self.shapes[shape].is_point() { 2.0 * EASE } else { EASE }
    }
}
