//! The space that a model takes, measured from its vertices: a file's own bounds are often loose or wrong.

use glam::DVec3;
use gltf::mesh::Mode;

use super::{Geometry, Part, Result, broken};
use crate::{
    assets::Fault,
    geom::{Bounds, Point, X, Z, sin_cos, stepped, turned, under},
};

/// Vertices, counted each time that one is drawn. Many nodes can share one mesh, so a small file can draw a lot.
const MAX_DRAWN: usize = 100_000_000;
/// Metres. Past this, no scale that a spec allows brings a model back onto a map.
const FARTHEST: f64 = 1e12;

#[derive(Clone, Debug)]
pub(crate) struct Extent {
    /// The corners of its convex outline from above, which give exact bounds after any turn about Y.
    pub outline: Vec<[f64; 2]>,
    /// Its lowest and highest point.
    pub heights: [f64; 2],
    pub triangles: usize,
}

impl Extent {
    /// After it is scaled, turned about Y and moved.
    pub fn placed(&self, scale: f64, degrees: f64, offset: Point) -> Self {
        let turn = sin_cos(degrees);
        Self {
            outline: self.outline.iter().map(|&point| stepped(under(offset), turned(point, turn), scale)).collect(),
            heights: self.heights.map(|y| y * scale + offset[1]),
            triangles: self.triangles,
        }
    }

    /// Of both together.
    pub fn joined(self, other: Self) -> Self {
        Self {
            outline: outline([self.outline, other.outline].concat()),
            heights: [self.heights[0].min(other.heights[0]), self.heights[1].max(other.heights[1])],
            triangles: self.triangles.saturating_add(other.triangles),
        }
    }

    pub(super) fn takes_the_space_of(&self, other: &Self) -> bool {
        self.outline == other.outline && self.heights == other.heights
    }

    pub(super) fn measure(parts: &[Part], geometry: &Geometry) -> Result<Self> {
        let meshes = parts.iter().filter_map(|part| Some((part, &geometry.meshes[part.mesh?])));
        let drawn = meshes.flat_map(|(part, mesh)| mesh.primitives.iter().map(move |primitive| (part, primitive)));
        let total =
            drawn.clone().try_fold(0, |total, (_, p)| Some(total + geometry.length(p)).filter(|&n| n <= MAX_DRAWN));
        match total {
            None => {
                return Err(Fault::new("it draws more than the limit of 100,000,000 vertices", "export it smaller"));
            }
            Some(0) => return Err(Fault::new("its scene has no mesh", "for an empty marker, remove `model`")),
            Some(_) => {}
        }
        let (mut bounds, mut points, mut settled, mut triangles) = (Bounds::EMPTY, Vec::new(), 0, 0);
        for (part, primitive) in drawn {
            let (positions, length) = (&geometry.arrays[primitive.positions], geometry.length(primitive));
            triangles += match primitive.mode {
                Mode::Triangles => length / 3,
                Mode::TriangleStrip | Mode::TriangleFan => length.saturating_sub(2),
                _ => 0,
            };
            for step in 0..length {
                let vertex = primitive.indices.map_or(step, |index| geometry.indices[index].list[step] as usize);
                let point = part.placement.transform_point3(positions.vector(vertex));
                if !point.abs().cmplt(DVec3::splat(FARTHEST)).all() {
                    return Err(broken("it has a vertex that lies impossibly far out"));
                }
                bounds.include(point.into());
                points.push(under(point.into()));
                if points.len() > 2 * settled + 256 {
                    points = outline(points);
                    settled = points.len();
                }
            }
        }
        Ok(Self { outline: outline(points), heights: [bounds.min[1], bounds.max[1]], triangles })
    }
}

/// The convex hull, as two chains.
fn outline(mut points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    points.sort_unstable_by(|a, b| a[X].total_cmp(&b[X]).then(a[Z].total_cmp(&b[Z])));
    points.dedup();
    let mut hull: Vec<[f64; 2]> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &c in &points {
            while let [.., a, b] = hull[start..]
                && (b[X] - a[X]) * (c[Z] - a[Z]) <= (b[Z] - a[Z]) * (c[X] - a[X])
            {
                hull.pop();
            }
            hull.push(c);
        }
        points.reverse();
    }
    hull.dedup();
    hull
}
