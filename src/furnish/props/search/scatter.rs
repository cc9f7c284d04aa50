//! A count of props, each wherever there is space for it.

use std::collections::BTreeMap;

use super::{Berth, STEP, Search, Spot, TRIES, origins, weight};
use crate::{
    geom::{Area, X, Z},
    rng::Rng,
    spec::{PropPlace, Rotation},
};

/// Of [`TRIES`], those that ask for space to spare.
const EASY_TRIES: usize = 24;

impl<'a> Search<'a, '_> {
    /// Up to `count` on the floor, at walls or in corners. Until it has `least`, any of its models will do.
    pub fn scatter(&mut self, least: usize, count: usize) -> Vec<Spot> {
        let mut berths = match self.rule.place {
            PropPlace::Wall => self.site.walls.clone(),
            PropPlace::Corner => self.site.corners(),
            _ => self.site.open_floor(),
        };
        // Each goes on from where it stopped, so that filling a room takes one pass over it.
        let (mut spots, mut sweeps) = (Vec::new(), BTreeMap::new());
        while spots.len() < count && !berths.is_empty() {
            let (mut rng, all) = (self.rng.fork(), self.shapes.len());
            let first = rng.below(all);
            let mut shapes = (0..if spots.len() < least { all } else { 1 }).map(|index| (first + index) % all);
            let found = shapes.find_map(|shape| {
                (0..TRIES).find_map(|n| self.try_anywhere(shape, &berths, n < EASY_TRIES, &mut rng)).or_else(|| {
                    let sweep = sweeps.entry(shape).or_insert_with(|| self.sweep(shape, berths.clone(), count));
                    let is_open = |berth: &Berth| berths.iter().any(|open| open.against == berth.against);
                    let mut open = sweep.filter(|(_, berth)| is_open(berth));
                    open.find_map(|(spot, berth)| Some((self.claim(spot, &berth, false)?, berth)))
                })
            });
            let Some((spot, taken)) = found else { break };
            if self.rule.place == PropPlace::Corner {
                berths.retain(|berth| !berth.against.iter().all(|side| taken.against.contains(side)));
            }
            spots.push(spot);
        }
        spots
    }

    fn try_anywhere(&mut self, shape: usize, berths: &[Berth], is_easy: bool, rng: &mut Rng) -> Option<(Spot, Berth)> {
        let mut left = rng.within(0.0, berths.iter().map(weight).sum());
        let berth = berths.iter().find(|berth| {
            left -= weight(berth);
            left <= 0.0
        })?;
        let pose = self.pose(shape, berth.facing.degrees(), rng);
        let free = origins(berth, &pose)?;
        let ease = if is_easy { self.ease(shape) } else { 0.0 };
        let free = free.inset([X, Z].map(|axis| ease.min(free.side(axis) / 2.0)));
        let origin = [X, Z].map(|axis| rng.within(free.min[axis], free.max[axis]));
        Some((self.claim(Spot { shape, origin, pose }, berth, is_easy)?, *berth))
    }

    /// Every place on a lattice, whose size follows the job's and not the room's.
    pub(super) fn sweep(
        &self,
        shape: usize,
        berths: Vec<Berth>,
        count: usize,
    ) -> impl Iterator<Item = (Spot, Berth)> + use<'a> {
        let (rule, shapes) = (self.rule, self.shapes);
        let turns = match rule.rotation {
            Rotation::Degrees(degrees) => vec![degrees],
            Rotation::Random => vec![0.0, 90.0, 180.0, 270.0],
        };
        let most = 64.max(4 * if rule.place == PropPlace::Floor { count.isqrt() } else { count });
        let pairs = turns.into_iter().flat_map(move |turn| berths.clone().into_iter().map(move |berth| (turn, berth)));
        pairs.flat_map(move |(turn, berth)| {
            let pose = shapes[shape].pose(berth.facing.degrees() + turn);
            let line = move |free: Area, axis: usize| {
                let step = (pose.body.side(axis) / 4.0).clamp(0.005, STEP);
                let steps = ((free.side(axis) / step).ceil() as usize).min(most);
                (0..=steps).map(move |n| free.min[axis] + free.side(axis) * n as f64 / steps.max(1) as f64)
            };
            let rows = move |free| line(free, X).flat_map(move |x| line(free, Z).map(move |z| [x, z]));
            origins(&berth, &pose).into_iter().flat_map(rows).map(move |origin| (Spot { shape, origin, pose }, berth))
        })
    }
}
