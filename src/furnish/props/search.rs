//! Where the props of one rule go in one site.

use std::collections::BTreeMap;

use super::{
    clearance::{Clearance, EASE},
    shape::{Pose, Shape},
    site::{Berth, Block, Kind, Site},
};
use crate::{
    geom::{Area, X, Z},
    rng::Rng,
    spec::{PropPlace, PropRule, Rotation},
};

/// Random places tried with space to spare, and then without, before every place is tried in turn.
const EASY_TRIES: usize = 24;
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

impl<'a> Search<'a, '_> {
    fn pose(&self, shape: usize, facing: f64, rng: &mut Rng) -> Pose {
        let turn = match self.rule.rotation {
            Rotation::Degrees(degrees) => degrees,
            Rotation::Random => rng.below(360) as f64,
        };
        self.shapes[shape].pose(self.rule, facing + turn)
    }

    /// The box that keeps others away. The least size also bounds how many can be near one prop.
    fn block(&self, spot: &Spot) -> Block {
        let (Pose { body, footprint, .. }, is_solid) = (spot.pose, self.rule.is_obstacle());
        let area = if is_solid { body.union(&footprint) } else { body };
        let area = area.union(&Area::point(area.center()).grown(if is_solid { 0.05 } else { 0.001 }));
        let [low, high] = self.shapes[spot.shape].heights.map(|y| y + self.rule.offset[1]);
        let kind = if is_solid { Kind::Solid } else { Kind::Body };
        Block { area: area.moved(spot.origin), heights: [low, high.max(low + 0.001)], kind }
    }

    /// Takes the spot if it is free.
    fn claim(&mut self, spot: Spot, berth: &Berth, is_easy: bool) -> Option<Spot> {
        let (block, is_point) = (self.block(&spot), self.shapes[spot.shape].is_point());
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

    /// One on a point, in whatever is there: for doors and keys.
    pub fn on(&mut self, point: [f64; 2], facing: f64) -> Spot {
        let mut rng = self.rng.fork();
        let shape = rng.below(self.shapes.len());
        let pose = self.pose(shape, facing, &mut rng);
        let spot = Spot { shape, origin: [X, Z].map(|axis| point[axis] + pose.shift[axis]), pose };
        self.clearance.add(self.block(&spot));
        spot
    }

    pub fn center(&mut self) -> Option<Spot> {
        let first = self.rng.below(self.shapes.len());
        self.on_center(first).or_else(|| self.beside_flight(first))
    }

    /// A small room's flight has to cross its centre, and no key of a spec could keep the two apart.
    fn beside_flight(&mut self, shape: usize) -> Option<Spot> {
        self.site.blocks.iter().find(|block| block.kind == Kind::Flight)?;
        let away = |spot: &Spot| [X, Z].map(|a| spot.origin[a] - spot.pose.shift[a] - self.site.center[a]);
        let mut spots: Vec<_> = self.sweep(shape, self.site.open_floor(), 1).collect();
        spots.sort_by_key(|(spot, _)| away(spot).map(|metres| metres * metres).iter().sum::<f64>().to_bits());
        let mut tries = [true, false].into_iter().flat_map(|is_easy| spots.iter().map(move |spot| (spot, is_easy)));
        tries.find_map(|((spot, berth), is_easy)| self.claim(*spot, berth, is_easy))
    }

    fn on_center(&mut self, first: usize) -> Option<Spot> {
        let tries = if self.rule.rotation == Rotation::Random { TRIES } else { 1 };
        (0..self.shapes.len() * tries).find_map(|index| {
            let (shape, mut rng) = ((first + index / tries) % self.shapes.len(), self.rng.fork());
            let pose = self.pose(shape, 0.0, &mut rng);
            let spot = Spot { shape, origin: [X, Z].map(|axis| self.site.center[axis] + pose.shift[axis]), pose };
            let (block, body) = (self.block(&spot), pose.body.moved(spot.origin).grown(-SLACK));
            let is_inside = self.site.floors.iter().any(|floor| floor.contains(body.min) && floor.contains(body.max));
            // A bare marker takes no space, so it can share the centre with a statue, but not with a flight.
            let is_free = match self.shapes[shape].is_point() {
                true => Clearance::new(self.site).admits(&block, 0.0, false),
                false => self.clearance.admits(&block, 0.0, false),
            };
            (is_inside && is_free).then(|| {
                self.clearance.add(block);
                spot
            })
        })
    }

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
    fn sweep(&self, shape: usize, berths: Vec<Berth>, count: usize) -> impl Iterator<Item = (Spot, Berth)> + use<'a> {
        let (rule, shapes) = (self.rule, self.shapes);
        let turns = match rule.rotation {
            Rotation::Degrees(degrees) => vec![degrees],
            Rotation::Random => vec![0.0, 90.0, 180.0, 270.0],
        };
        let most = 64.max(4 * if rule.place == PropPlace::Floor { count.isqrt() } else { count });
        let pairs = turns.into_iter().flat_map(move |turn| berths.clone().into_iter().map(move |berth| (turn, berth)));
        pairs.flat_map(move |(turn, berth)| {
            let pose = shapes[shape].pose(rule, berth.facing.degrees() + turn);
            let line = move |free: Area, axis: usize| {
                let step = (pose.body.side(axis) / 4.0).clamp(0.005, STEP);
                let steps = ((free.side(axis) / step).ceil() as usize).min(most);
                (0..=steps).map(move |n| free.min[axis] + free.side(axis) * n as f64 / steps.max(1) as f64)
            };
            let rows = move |free| line(free, X).flat_map(move |x| line(free, Z).map(move |z| [x, z]));
            origins(&berth, &pose).into_iter().flat_map(rows).map(move |origin| (Spot { shape, origin, pose }, berth))
        })
    }

    /// A row centred on each wall. One that is blocked is left out, unless it can slide and keep its distance.
    pub fn space(&mut self, spacing: f64) -> Vec<Spot> {
        let mut spots = Vec::new();
        for wall in self.site.rows() {
            let (axis, count) = (1 - wall.facing.axis, in_a_row(wall, spacing));
            let first = wall.area.center()[axis] - spacing * (count as f64 - 1.0) / 2.0;
            let mut nearest = f64::NEG_INFINITY;
            for index in 0..count {
                let wish = first + spacing * index as f64;
                let furthest = if index + 1 == count { f64::INFINITY } else { wish };
                if let Some((spot, at)) = self.slide(wall, wish, [nearest, furthest], spacing / 2.0) {
                    spots.push(spot);
                    nearest = at + spacing;
                }
            }
        }
        // Where every wall is short, one prop is nearer to what was asked than none.
        let mut walls: Vec<_> = self.site.walls.iter().filter(|_| spots.is_empty()).collect();
        walls.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let anywhere = [f64::NEG_INFINITY, f64::INFINITY];
        let mut middles = walls.into_iter().map(|wall| (wall, wall.area.center()[1 - wall.facing.axis]));
        spots.extend(middles.find_map(|(wall, at)| self.slide(wall, at, anywhere, weight(wall) / 2.0)).map(|s| s.0));
        spots
    }

    /// The free place along `wall` that is nearest to `wish`, within `range` and `reach`, and where that is.
    fn slide(&mut self, wall: &Berth, wish: f64, range: [f64; 2], reach: f64) -> Option<(Spot, f64)> {
        let (mut rng, axis) = (self.rng.fork(), 1 - wall.facing.axis);
        let shape = rng.below(self.shapes.len());
        let reach = reach.min(weight(wall) / 2.0);
        let steps = (reach / STEP).ceil().clamp(1.0, 32.0) as i32;
        let way = if rng.below(2) == 0 { reach } else { -reach } / f64::from(steps);
        let places = (0..=steps).flat_map(|n| [n, -n]).skip(1).map(|n| wish + way * f64::from(n));
        let places = places.filter(|at| (range[0] - SLACK..=range[1] + SLACK).contains(at));
        [true, false].into_iter().flat_map(|is_easy| places.clone().map(move |at| (is_easy, at))).find_map(
            |(is_easy, at)| {
                let pose = self.pose(shape, wall.facing.degrees(), &mut rng);
                let free = origins(wall, &pose)?;
                let mut origin = free.min;
                origin[axis] = at - pose.body.center()[axis] + pose.shift[axis];
                free.grown(SLACK).contains(origin).then_some(())?;
                Some((self.claim(Spot { shape, origin, pose }, wall, is_easy)?, at))
            },
        )
    }
}

/// How many props a wall takes at this spacing.
pub(super) fn in_a_row(wall: &Berth, spacing: f64) -> usize {
    (weight(wall) / spacing).round() as usize
}
