//! Triangles sorted by the way they face and by place.

use crate::read::model::{Node, Triangle};
use crate::space::{Block, Facing, Point, X, Y, Z, area_within, clipped, distance, dot, inward, sub, unit, winding};
use crate::tree::Tree;

pub type Face<'a> = (&'a Node, &'a Triangle);

pub struct Faces<'a> {
    trees: [Tree<Face<'a>>; 6],
    pub tolerance: Point,
}

fn slot(facing: Facing) -> usize {
    2 * facing.axis + usize::from(facing.sign > 0.0)
}

impl<'a> Faces<'a> {
    pub fn new(nodes: impl IntoIterator<Item = &'a Node>, tolerance: Point) -> Self {
        let mut lists: [Vec<_>; 6] = Default::default();
        for node in nodes {
            for triangle in &node.triangles {
                // Weighted, so that rounding doesn't part the faces of a wall at 45°.
                let [x, y, z] = winding(&triangle.corners);
                let facing = Facing::nearest([x, 1.07 * y, 1.03 * z]);
                lists[slot(facing)].push((Block::around(&triangle.corners), (node, triangle)));
            }
        }
        Self { trees: lists.map(Tree::from_iter), tolerance }
    }

    pub fn trees(&self) -> &[Tree<Face<'a>>] {
        &self.trees
    }

    pub fn near(&self, place: &Block) -> Vec<&(Block, Face<'a>)> {
        self.trees.iter().flat_map(|tree| tree.near(place)).collect()
    }

    /// A node with a face inside a block, its rim aside.
    pub fn intruder(&self, block: &Block) -> Option<&'a Node> {
        let inner = block.padded(self.tolerance, -1.0);
        if (0..3).any(|axis| inner.length(axis) <= 0.0) {
            return None;
        }
        let is_inside = |triangle: &Triangle| {
            let cut = |part: Vec<Point>, axis: usize| {
                clipped(&clipped(&part, |at| inner.min[axis] - at[axis]), |at| at[axis] - inner.max[axis])
            };
            (0..3).fold(triangle.corners.to_vec(), cut).len() > 2
        };
        self.near(&inner).into_iter().find(|(_, (_, triangle))| is_inside(triangle)).map(|(_, (node, _))| *node)
    }

    /// Whether triangles that face this way fill a flat block, its rim aside. It adds up areas, so
    /// it finds the thinnest crack, and it relies on the check that no two triangles overlap.
    pub fn fill(&self, target: &Block, facing: Facing) -> bool {
        let plane = facing.plane();
        let inner = target.inset(facing, self.tolerance);
        if plane.iter().any(|&axis| inner.length(axis) <= 0.0) {
            return true;
        }
        let found = self.trees[slot(facing)].near(&inner);
        let flat = found.iter().filter(|(bounds, _)| bounds.length(facing.axis) <= 2.0 * self.tolerance[facing.axis]);
        let area: f64 = flat.map(|(_, (_, t))| area_within(&t.corners, &inner, plane)).sum();
        area >= inner.area(plane) * (1.0 - 1e-9)
    }

    /// The same for an upright face on any line, which looks to its left.
    pub fn fill_slanted(&self, [from, to]: [Point; 2], height: f64) -> bool {
        let (along, out) = (unit(sub(to, from)), inward([from, to]));
        let in_frame = |point: Point| [dot(sub(point, from), along), point[Y] - from[Y], dot(sub(point, from), out)];
        let face = Block { min: [0.0; 3], max: [distance(from, to), height, 0.0] };
        let (loose, inner) = (face.padded(self.tolerance, 1.0), face.padded(self.tolerance, -1.0));
        let near = self.near(&Block::around(&[from, to]).swept(Facing::UP, height));
        let facing = near.iter().filter(|(_, (_, t))| dot(winding(&t.corners), out) > 0.0);
        let in_plane = facing
            .map(|(_, (_, t))| t.corners.map(in_frame))
            .filter(|t| t.iter().all(|at| at[Z].abs() <= loose.max[Z]));
        in_plane.map(|corners| area_within(&corners, &inner, [X, Y])).sum::<f64>() >= inner.area([X, Y]) * (1.0 - 1e-9)
    }
}
