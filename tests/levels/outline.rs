//! The edge of one room's or corridor's floor, read from its triangles.

use crate::barriers::sides_of;
use crate::checks::seams::Seams;
use crate::read::model::Node;
use crate::space::{Block, Point, X, Z, centroid, cross, distance, distance_to_segment, inward, over, sub, winding};
use crate::tree::Tree;

/// A part of an outline, with the floor on its left.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub ends: [Point; 2],
    pub is_door: bool,
}

pub struct Outline {
    /// The outer one, and then that of each pillar or core. The holes for flights are left out.
    pub rings: Vec<Vec<Side>>,
    sides: Tree<Side>,
    bounds: Block,
}

impl Side {
    pub fn inward(&self) -> Point {
        inward(self.ends)
    }

    pub fn length(&self) -> f64 {
        distance(self.ends[0], self.ends[1])
    }

    pub fn middle(&self) -> Point {
        Block::around(&self.ends).centre()
    }

    pub fn is_slanted(&self) -> bool {
        [X, Z].iter().all(|&axis| self.ends[0][axis] != self.ends[1][axis])
    }

    /// Above 0 where the outline turns towards the floor on its way to `next`, as in the corner of a plain room.
    pub fn turn_to(&self, next: &Self) -> f64 {
        cross(self.inward(), next.inward())[1]
    }
}

/// Each side of a ring, between the one before it and the one after.
pub fn with_neighbours(ring: &[Side]) -> impl Iterator<Item = [&Side; 3]> {
    (0..ring.len()).map(|index| [ring.len() - 1, 0, 1].map(|ahead| &ring[(index + ahead) % ring.len()]))
}

/// Below 0 for a hole.
pub fn area(ring: &[Side]) -> f64 {
    ring.iter().map(|side| winding(&[ring[0].ends[0], side.ends[0], side.ends[1]])[1] / 2.0).sum()
}

impl Outline {
    /// An edge that lies within one of `doors` or `wells` belongs to that.
    pub fn new(floor: &Node, doors: &[Block], wells: &[Block]) -> Self {
        let within = |places: &[Block], ends: &[Point; 2]| places.iter().any(|place| place.holds(&Block::around(ends)));
        let rim = Seams::new(&[floor]).rim.into_iter().filter(|edge| !within(wells, &edge.ends));
        let mut left: Vec<_> = rim.map(|edge| Side { ends: edge.ends, is_door: within(doors, &edge.ends) }).collect();
        let mut rings = Vec::new();
        while let Some(first) = left.pop() {
            let mut ring = vec![first];
            loop {
                // Where two walls touch by a corner, a ring goes round its own.
                let last = ring[ring.len() - 1];
                let onward = left.iter().chain([&first]).enumerate().filter(|(_, side)| side.ends[0] == last.ends[1]);
                match onward.min_by(|a, b| last.turn_to(a.1).total_cmp(&last.turn_to(b.1))) {
                    Some((next, _)) if next < left.len() => ring.push(left.swap_remove(next)),
                    _ => break,
                }
            }
            rings.push(ring);
        }
        rings.sort_by(|a, b| area(b).total_cmp(&area(a)));
        let sides: Tree<_> = rings.iter().flatten().map(|side| (Block::around(&side.ends), *side)).collect();
        let bounds = sides.all().iter().map(|side| side.0).reduce(|a, b| a.joined(&b));
        Self { rings, sides, bounds: bounds.unwrap_or(Block::around(&[[0.0; 3]])) }
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> + Clone {
        self.rings.iter().flatten()
    }

    pub fn walls(&self) -> impl Iterator<Item = &Side> + Clone {
        self.sides().filter(|side| !side.is_door)
    }

    pub fn is_rectilinear(&self) -> bool {
        !self.sides().any(Side::is_slanted)
    }

    /// Each ring's corners, without the points at which it goes straight on along an axis.
    pub fn corners(&self) -> Vec<Vec<Point>> {
        let turns = |[before, side, _]: &[&Side; 3]| side.is_slanted() || before.turn_to(side) != 0.0;
        let corners = |ring: &Vec<Side>| with_neighbours(ring).filter(turns).map(|[_, side, _]| side.ends[0]).collect();
        self.rings.iter().map(corners).collect()
    }

    /// The sides whose bounds lie over or under a place.
    pub fn near<'a>(&'a self, place: &Block) -> impl Iterator<Item = &'a Side> + use<'a> {
        self.sides.near(&place.spanning(1, f64::MIN, f64::MAX)).into_iter().map(|(_, side)| side)
    }

    /// Whether a point is over one of its walls, or no further from that than `reach`.
    pub fn has_wall_near(&self, point: Point, reach: f64) -> bool {
        self.sides_near(point, reach).any(|side| !side.is_door)
    }

    pub fn sides_near(&self, [x, _, z]: Point, reach: f64) -> impl Iterator<Item = &Side> {
        let is_near = move |side: &&Side| distance_to_segment([x, side.ends[0][1], z], side.ends) <= reach;
        self.near(&Block::around(&[[x, 0.0, z]]).grown(reach)).filter(is_near)
    }

    pub fn surrounds(&self, point: Point) -> bool {
        let ray = Block::around(&[point]).spanning(X, point[X], self.bounds.max[X].max(point[X]));
        self.near(&ray).filter(|side| crosses_ray(side.ends, point)).count() % 2 == 1
    }

    /// Whether all the ground under a block is floor.
    pub fn holds(&self, block: &Block) -> bool {
        self.holds_convex(&sides_of(*block).map(|side| side[0]), 0.0)
    }

    /// The same for a convex shape that faces up, which may be `play` in a wall.
    pub fn holds_convex(&self, ground: &[Point], play: f64) -> bool {
        let is_crossed = self.near(&Block::around(ground)).any(|side| !over(&side.ends, ground, play).is_empty());
        !is_crossed && self.has_floor(centroid(ground), -play)
    }

    /// Whether there is floor for `margin` all round a point. Below 0, the point may be that far off the floor.
    pub fn has_floor(&self, point: Point, margin: f64) -> bool {
        let is_near = self.sides_near(point, margin.abs()).next().is_some();
        if is_near { margin <= 0.0 } else { self.surrounds(point) }
    }
}

/// Whether a line passes over or under the ray from a point along +X. An end on the ray counts as before it.
pub fn crosses_ray([a, b]: [Point; 2], from: Point) -> bool {
    let (a, b) = (sub(a, from), sub(b, from));
    (a[Z] > 0.0) != (b[Z] > 0.0) && (a[X] * b[Z] - b[X] * a[Z] > 0.0) == (b[Z] > 0.0)
}
