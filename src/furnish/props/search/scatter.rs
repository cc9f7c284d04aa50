//! A count of props, each wherever there is space for it.
//!
//! Each prop tries some random places, first with space to spare and then without. If none is free it sweeps a lattice
//! over the site, so that a prop is refused only when the site is as good as full.

use std::collections::BTreeMap;

use super::{Fit, STEP, Search, Spot, TRIES, origins};
use crate::{
    furnish::props::{shape::Shape, zones::Zone},
    geom::{Area, Axis, X, Z},
    rng::Rng,
    spec::{PropPlace, PropRule, Rotation},
};

/// Of [`TRIES`], those that ask for space to spare.
const EASY_TRIES: usize = 24;

/// A sweep that found no place. Until something is added to the site, one for a prop just like it needn't be made.
pub(in super::super) struct Full<'a> {
    rule: &'a PropRule,
    shape: &'a Shape,
    lines: usize,
}

impl Full<'_> {
    fn is_like(&self, other: &Self) -> bool {
        let manner = |rule: &PropRule| (rule.place, rule.rotation, rule.solid);
        self.lines == other.lines
            && manner(self.rule) == manner(other.rule)
            && self.shape.takes_the_space_of(other.shape)
    }
}

impl<'a> Search<'a, '_> {
    /// Up to `count` on the floor, at walls or in corners. Until it has `least`, any of its models will do.
    pub fn scatter(&mut self, least: usize, count: usize) -> Vec<Spot> {
        let mut zones = match self.rule.place {
            _ if count == 0 => return Vec::new(),
            PropPlace::Wall => self.site.walls.clone(),
            PropPlace::Corner => {
                let is_free = |zone: &&Zone| !self.clearance.corners.contains(&(self.id, zone.corner()));
                self.site.corners.iter().filter(is_free).copied().collect()
            }
            _ => self.site.open_floor(),
        };
        // Each goes on from where it stopped, so that filling a room takes one pass over it.
        let (mut spots, mut sweeps) = (Vec::new(), BTreeMap::new());
        while spots.len() < count && !zones.is_empty() {
            let (mut rng, all) = (self.rng.fork(), self.shapes.len());
            let first = rng.below(all);
            let mut shapes = (0..if spots.len() < least { all } else { 1 }).map(|index| (first + index) % all);
            let found = shapes.find_map(|shape| {
                if self.site.headroom.rules_out(self.shapes[shape].top) {
                    return None;
                }
                let fit = |tried| if tried < EASY_TRIES { Fit::Easy } else { Fit::Tight };
                if let Some(found) = (0..TRIES).find_map(|tried| self.try_anywhere(shape, &zones, fit(tried), &mut rng))
                {
                    return Some(found);
                }
                let lines = self.lattice_lines(count);
                let whole = spots.is_empty().then(|| Full { rule: self.rule, shape: &self.shapes[shape], lines });
                if whole.as_ref().zip(self.clearance.full.as_ref()).is_some_and(|(whole, full)| whole.is_like(full)) {
                    sweeps.insert(shape, self.sweep(shape, Vec::new(), count));
                    return None;
                }
                let sweep = sweeps.entry(shape).or_insert_with(|| self.sweep(shape, zones.clone(), count));
                let mut open = sweep.filter(|(_, zone)| zones.iter().any(|open| open.corner() == zone.corner()));
                let found = open.find_map(|(spot, zone)| Some((self.claim(spot, &zone, Fit::Tight)?, zone)));
                if found.is_none() && whole.is_some() {
                    self.clearance.full = whole;
                }
                found
            });
            let Some((spot, taken)) = found else { break };
            if self.rule.place == PropPlace::Corner {
                zones.retain(|zone| zone.corner() != taken.corner());
                self.clearance.corners.push((self.id, taken.corner()));
            }
            spots.push(spot);
        }
        spots
    }

    fn try_anywhere(&mut self, shape: usize, zones: &[Zone], fit: Fit, rng: &mut Rng) -> Option<(Spot, Zone)> {
        let mut left = rng.within(0.0, zones.iter().map(Zone::freedom).sum());
        let zone = zones.iter().find(|zone| {
            left -= zone.freedom();
            left <= 0.0
        })?;
        let pose = self.pose(shape, zone.facing.degrees(), rng);
        let free = origins(zone, &pose)?;
        let ease = if fit == Fit::Easy { self.ease(shape) } else { 0.0 };
        let free = free.inset([X, Z].map(|axis| ease.min(free.side(axis) / 2.0)));
        let origin = [X, Z].map(|axis| rng.within(free.min[axis], free.max[axis]));
        Some((self.claim(Spot { shape, origin, pose }, zone, fit)?, *zone))
    }

    /// The most lines of the lattice along one axis. It follows the size of the job, and not of the room.
    fn lattice_lines(&self, count: usize) -> usize {
        64.max(4 * if self.rule.place == PropPlace::Floor { count.isqrt() } else { count })
    }

    /// Every place on a lattice over the zones.
    pub(super) fn sweep(
        &self,
        shape: usize,
        zones: Vec<Zone>,
        count: usize,
    ) -> impl Iterator<Item = (Spot, Zone)> + use<'a> {
        let (shapes, most) = (self.shapes, self.lattice_lines(count));
        let turns = match self.rule.rotation {
            Rotation::Degrees(degrees) => vec![degrees],
            Rotation::Random => vec![0.0, 90.0, 180.0, 270.0],
        };
        let pairs = turns.into_iter().flat_map(move |turn| zones.clone().into_iter().map(move |zone| (turn, zone)));
        pairs.flat_map(move |(turn, zone)| {
            let pose = shapes[shape].pose(zone.facing.degrees() + turn);
            let line = move |free: Area, axis: Axis| {
                let step = (pose.body.side(axis) / 4.0).clamp(0.005, STEP);
                let steps = ((free.side(axis) / step).ceil() as usize).min(most);
                (0..=steps).map(move |n| free.min[axis] + free.side(axis) * n as f64 / steps.max(1) as f64)
            };
            let rows = move |free| line(free, X).flat_map(move |x| line(free, Z).map(move |z| [x, z]));
            origins(&zone, &pose).into_iter().flat_map(rows).map(move |origin| (Spot { shape, origin, pose }, zone))
        })
    }
}
