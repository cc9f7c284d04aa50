//! A prop as it stands in the level: its rule, its nodes, and the space that it takes.

use crate::read::model::Node;
use crate::read::sidecar::{Door, Prop};
use crate::space::{Block, Point, X, Y, Z, scale, step, turned};
use crate::spec::PropRule;

pub struct Placed<'a> {
    pub prop: &'a Prop,
    pub rule: &'a PropRule,
    /// The index of its room or corridor among the survey's pieces.
    pub piece: usize,
    pub node: &'a Node,
    /// The door that it is stretched to fill.
    pub filled: Option<&'a Door>,
    /// All nodes under that one, parents first.
    pub below: Vec<&'a Node>,
}

impl<'a> Placed<'a> {
    /// The nodes under it that are a `part` of its model, a `member` of its set or a `piece` of one, its
    /// `light`, or the `body` that collides.
    pub fn nodes(&self, kind: &str) -> Vec<&'a Node> {
        self.below.iter().copied().filter(|node| node.name.rsplit('_').next() == Some(kind)).collect()
    }

    /// Its turn about Y.
    pub fn degrees(&self) -> f64 {
        self.node.forward[X].atan2(self.node.forward[Z]).to_degrees()
    }

    /// From metres in its own frame.
    pub fn to_world(&self, point: Point) -> Point {
        step(self.node.origin, turned(point, self.degrees()), 1.0)
    }

    /// Where its origin would be with no offset and no elevation.
    pub fn anchor(&self) -> Point {
        let mut offset = step(self.rule.offset, [0.0, 1.0, 0.0], self.rule.elevation);
        if let Some(door) = self.filled {
            // Stretching puts it in the middle of the opening, and with walls on its floor.
            let body = self.own_body();
            offset[self.across()] = -body.centre()[self.across()];
            if door.height > 0.0 {
                offset[Y] = -body.min[Y];
            }
        }
        self.to_world(scale(offset, -1.0))
    }

    /// The axis of its own frame that runs from side to side of its door.
    fn across(&self) -> usize {
        if self.rule.rotation.is_some_and(|degrees| degrees % 180.0 != 0.0) { Z } else { X }
    }

    /// Of its model and its set, before they are scaled.
    fn model_bounds(&self) -> Option<Block> {
        self.rule.bounds_with(&self.prop.model)
    }

    /// A point of its model, in metres in its own frame.
    pub fn scaled(&self, point: Point) -> Point {
        let mut factors = [self.rule.scale; 3];
        if let Some((door, bounds)) = self.filled.and_then(|door| Some((door, self.model_bounds()?))) {
            factors[self.across()] = door.width / bounds.length(self.across());
            if door.height > 0.0 {
                factors[Y] = door.height / bounds.length(Y);
            }
        }
        [X, Y, Z].map(|axis| point[axis] * factors[axis])
    }

    /// The bounds of its exported vertices. A marker has none.
    pub fn seen(&self) -> Option<Block> {
        let triangles = self.parts().flat_map(|part| &part.triangles);
        triangles.map(|triangle| Block::around(&triangle.corners)).reduce(|a, b| a.joined(&b))
    }

    /// The corners of the box that collides if it is solid: its model's, or `size` wide and deep.
    pub fn body(&self) -> Vec<Point> {
        let body = self.own_body();
        let corner = |bits: usize| [X, Y, Z].map(|axis| [body.min, body.max][bits >> axis & 1][axis]);
        (0..8).map(|bits| self.to_world(corner(bits))).collect()
    }

    /// That box in its own frame.
    fn own_body(&self) -> Block {
        let model = self.model_bounds();
        let scaled = |Block { min, max }| Block::around(&[min, max].map(|corner| self.scaled(corner)));
        let mut body = model.map_or(Block { min: [0.0; 3], max: [0.0, 1.0, 0.0] }, scaled);
        if let Some([width, depth]) = self.rule.size.or((self.rule.solid && model.is_none()).then_some([1.0; 2])) {
            let [x, _, z] = body.centre();
            let (mut left, mut back) = (x - width / 2.0, z - depth / 2.0);
            let at_wall = self.rule.rotation.filter(|_| model.is_some() && self.rule.is_at_a_wall());
            match at_wall.map(|degrees| ((degrees / 90.0).round() as i64).rem_euclid(4)) {
                Some(0) => back = body.min[Z],
                Some(1) => left = body.max[X] - width,
                Some(2) => back = body.max[Z] - depth,
                Some(_) => left = body.min[X],
                None => {}
            }
            body = body.spanning(X, left, left + width).spanning(Z, back, back + depth);
        }
        if let Some(door) = self.filled {
            let middle = body.centre()[self.across()];
            body = body.spanning(self.across(), middle - door.width / 2.0, middle + door.width / 2.0);
            if door.height > 0.0 {
                body.max[Y] = body.min[Y] + door.height;
            }
        }
        body
    }

    /// The bounds of all that it takes up: what is seen, and its `size`.
    pub fn extent(&self) -> Block {
        match (self.seen(), self.rule.size) {
            (Some(seen), None) => seen,
            (seen, _) => seen.into_iter().fold(Block::around(&self.body()), |body, seen| body.joined(&seen)),
        }
    }

    /// Its exported vertices, and the corners of its `size`.
    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::from_iter(self.parts().flat_map(|part| &part.triangles).flat_map(|t| t.corners));
        if points.is_empty() || self.rule.size.is_some() {
            points.extend(self.body());
        }
        points
    }

    fn parts(&self) -> impl Iterator<Item = &'a Node> {
        ["part", "piece"].into_iter().flat_map(|kind| self.nodes(kind))
    }

    /// Each part of the kit is an upright box: here is its top, and the height of its bottom.
    pub fn boxes(&self) -> Vec<([Point; 4], f64)> {
        let as_box = |part: &Node| {
            let (bounds, corners) =
                (Block::around(&part.triangles[4].corners), [6, 7].map(|index| part.triangles[index].corners));
            ([corners[0][0], corners[0][1], corners[0][2], corners[1][2]], bounds.min[Y])
        };
        self.parts().map(as_box).collect()
    }

    /// A marker with no size, which takes no space.
    pub fn is_point(&self) -> bool {
        self.rule.is_marker() && self.rule.size.is_none() && !self.rule.solid
    }
}
