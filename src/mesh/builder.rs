//! Builds one mesh after another from points in the world.

use smallvec::SmallVec;

use super::{
    geometry::{Face, Geometry, Mesh, Shading},
    grid::FloatGrid,
    scene::MeshName,
};
use crate::{
    geom::{Area, Heading, Point, Triangles, X, Z, lifted},
    ids::{MaterialId, MeshId},
};

/// The way that a flat face looks, and how its texture lies: u to the right and v down, for someone who looks at it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facing {
    normal: Point,
    u: Point,
    v: Point,
    /// Metres added to u and v, to carry a texture on round a curve.
    pub u_shift: f64,
    pub v_shift: f64,
}

impl Facing {
    pub const UP: Self =
        Self { normal: [0.0, 1.0, 0.0], u: [1.0, 0.0, 0.0], v: [0.0, 0.0, 1.0], u_shift: 0.0, v_shift: 0.0 };
    pub const DOWN: Self =
        Self { normal: [0.0, -1.0, 0.0], u: [1.0, 0.0, 0.0], v: [0.0, 0.0, -1.0], u_shift: 0.0, v_shift: 0.0 };

    /// `way` is one unit long.
    pub fn upright(way: [f64; 2]) -> Self {
        // Adding to zero leaves no -0.
        let [x, z] = [way[X] + 0.0, way[Z] + 0.0];
        Self { normal: [x, 0.0, z], u: [z, 0.0, 0.0 - x], v: [0.0, -1.0, 0.0], u_shift: 0.0, v_shift: 0.0 }
    }

    /// A wall that faces `way` and leans: `slope` is one unit up it, as a distance along `way` and a height.
    pub fn leaning(way: [f64; 2], [out, up]: [f64; 2]) -> Self {
        let normal = lifted(way.map(|part| part * up + 0.0), 0.0 - out);
        Self { normal, v: lifted(way.map(|part| 0.0 - part * out), 0.0 - up), ..Self::upright(way) }
    }

    /// `normal` is one unit long.
    fn any(normal: Point) -> Self {
        let level = (normal[0] * normal[0] + normal[2] * normal[2]).sqrt();
        match level > 0.0 {
            true => Self::leaning([normal[0] / level, normal[2] / level], [-normal[1], level]),
            false if normal[1] > 0.0 => Self::UP,
            false => Self::DOWN,
        }
    }

    /// In metres.
    pub fn v_at(&self, point: Point) -> f64 {
        dot(point, self.v) + self.v_shift
    }

    pub fn u_at(&self, point: Point) -> f64 {
        dot(point, self.u) + self.u_shift
    }
}

impl From<Heading> for Facing {
    fn from(heading: Heading) -> Self {
        Self::upright(heading.vector())
    }
}

/// A material, and its metres a repeat.
#[derive(Clone, Copy)]
pub(super) struct Texturing {
    pub material: MaterialId,
    pub tile_size: f64,
}

pub(super) struct MeshBuilder {
    pub geometry: Geometry,
    grid: FloatGrid,
    origin: Point,
    texturing: Option<Texturing>,
    first_vertex: usize,
    faces: Vec<Face>,
    indices: Vec<u32>,
}

impl MeshBuilder {
    /// `vertices` is a guess at how many there will be in all.
    pub fn new(vertices: usize) -> Self {
        let (positions, uvs) = (Vec::with_capacity(vertices), Vec::with_capacity(vertices));
        Self {
            geometry: Geometry { positions, uvs, ..Geometry::default() },
            grid: FloatGrid::FINE,
            origin: [0.0; 3],
            texturing: None,
            first_vertex: 0,
            faces: Vec::with_capacity(64),
            indices: Vec::with_capacity(384),
        }
    }

    /// Starts a mesh whose node is at `origin`. Helper geometry has no texturing, and gets no normals or UVs.
    pub fn start(&mut self, origin: Point, grid: FloatGrid, texturing: Option<Texturing>) {
        (self.origin, self.grid, self.texturing) = (grid.snap(origin), grid, texturing);
        self.first_vertex = self.geometry.positions.len();
        self.faces.clear();
        self.indices.clear();
    }

    /// None for a mesh with nothing in it, which glTF can't hold.
    pub fn finish(&mut self, name: MeshName) -> Option<MeshId> {
        let geometry = &mut self.geometry;
        let positions = &geometry.positions[self.first_vertex..];
        let (mut min, mut max) = (*positions.first()?, positions[0]);
        for position in positions {
            // Not `f32::min`, whose choice between 0 and -0 varies by platform.
            min = [0, 1, 2].map(|axis| if position[axis] < min[axis] { position[axis] } else { min[axis] });
            max = [0, 1, 2].map(|axis| if position[axis] > max[axis] { position[axis] } else { max[axis] });
        }
        let look = self.texturing.map(|texturing| Shading {
            material: texturing.material,
            first_uv: (geometry.uvs.len() - positions.len()) as u32,
            faces: geometry.face_lists.number_of(&self.faces),
        });
        let vertices = self.first_vertex as u32..geometry.positions.len() as u32;
        let indices = geometry.index_lists.number_of(&self.indices);
        Some(geometry.meshes.push_and_get_key(Mesh { name, vertices, min, max, indices, look, is_lines: false }))
    }

    /// Turns what is built so far about its node, against the quarter turns that the node has.
    pub fn turn_back(&mut self, turns: u8) {
        let turned = |point: [f32; 3]| (0..turns).fold(point, |[x, y, z], _| [0.0 - z, y, x]);
        self.geometry.positions[self.first_vertex..].iter_mut().for_each(|point| *point = turned(*point));
        for face in &mut self.faces {
            [face.normal, face.tangent] = [face.normal(), face.tangent()].map(|way| turned(way).map(f32::to_bits));
        }
    }

    /// Gives the index of the first.
    pub fn vertices(&mut self, points: impl IntoIterator<Item = Point, IntoIter: Clone>, facing: &Facing) -> u32 {
        let Self { geometry, grid, origin, .. } = self;
        let first = geometry.positions.len();
        let points = points.into_iter().map(|point| grid.snap(point));
        geometry
            .positions
            .extend(points.clone().map(|point| [0, 1, 2].map(|axis| (point[axis] - origin[axis]) as f32)));
        if let Some(Texturing { tile_size, .. }) = self.texturing {
            let uv = |point| [facing.u_at(point), facing.v_at(point)].map(|metres| (metres / tile_size + 0.0) as f32);
            geometry.uvs.extend(points.map(uv));
        }
        let bits = |vector: Point| vector.map(|part| (part as f32).to_bits());
        let vertices = (geometry.positions.len() - first) as u32;
        self.faces.push(Face { normal: bits(facing.normal), tangent: bits(facing.u), vertices });
        (first - self.first_vertex) as u32
    }

    pub fn indices(&mut self, indices: impl IntoIterator<Item = u32>) {
        self.indices.extend(indices);
    }

    /// A convex face, with its corners in order either way round.
    pub fn face<const N: usize>(&mut self, corners: [Point; N], facing: Facing) {
        let is_anticlockwise = dot(twice_area([corners[0], corners[1], corners[2]]), facing.normal) > 0.0;
        let first = self.vertices(corners, &facing);
        for last in first + 2..first + N as u32 {
            self.indices.extend(if is_anticlockwise { [first, last - 1, last] } else { [first, last, last - 1] });
        }
    }

    /// The same for a fan of any corners. What has no area, once it is on the grid, is left out.
    pub fn polygon(&mut self, corners: &[Point], facing: Facing) {
        let mut corners: SmallVec<[Point; 12]> = corners.iter().map(|&corner| self.grid.snap(corner)).collect();
        corners.dedup();
        let area = |last: usize| dot(twice_area([corners[0], corners[last - 1], corners[last]]), facing.normal);
        let whole: f64 = (2..corners.len()).map(area).sum();
        if whole == 0.0 {
            return;
        }
        let first = self.vertices(corners.iter().copied(), &facing);
        for last in (2..corners.len()).filter(|&last| area(last) * whole > 0.0).map(|last| first + last as u32) {
            self.indices.extend(if whole > 0.0 { [first, last - 1, last] } else { [first, last, last - 1] });
        }
    }

    /// A triangle that is anticlockwise from its front, with its texture in its own plane. One with no area is left out.
    pub fn facet(&mut self, corners: [Point; 3]) {
        let corners = corners.map(|corner| self.grid.snap(corner));
        let area = twice_area(corners);
        let length = dot(area, area).sqrt();
        if length > 0.0 {
            let first = self.vertices(corners, &Facing::any(area.map(|part| part / length)));
            self.indices.extend([first, first + 1, first + 2]);
        }
    }

    /// The face between two ground points and two heights.
    pub fn upright(&mut self, [a, b]: [[f64; 2]; 2], [low, high]: [f64; 2], facing: Facing) {
        self.face([lifted(a, low), lifted(b, low), lifted(b, high), lifted(a, high)], facing);
    }

    /// An upright face on one side of `area`.
    pub fn side(&mut self, area: Area, side: Heading, heights: [f64; 2], facing: Heading) {
        let line = area.side_facing(side);
        self.upright([line.min, line.max], heights, facing.into());
    }

    pub fn cuboid(&mut self, area: Area, heights: [f64; 2]) {
        Heading::ALL.into_iter().for_each(|side| self.side(area, side, heights, side));
        self.flat(area.corners(), heights[0], Facing::DOWN);
        self.flat(area.corners(), heights[1], Facing::UP);
    }

    /// An upright box that may be turned, with no look. Its foot and its top are both anticlockwise from above.
    pub fn prism(&mut self, [foot, top]: [[Point; 4]; 2]) {
        let first = self.vertices(foot.into_iter().chain(top), &Facing::UP);
        let sides = (0..4).flat_map(|corner| {
            [corner, (corner + 1) % 4, (corner + 1) % 4 + 4, corner, (corner + 1) % 4 + 4, corner + 4]
        });
        self.indices.extend(sides.chain([0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7]).map(|index| first + index));
    }

    pub fn flat(&mut self, corners: [[f64; 2]; 4], y: f64, facing: Facing) {
        self.face(corners.map(|corner| lifted(corner, y)), facing);
    }

    /// Lays triangles, whose points are in the grid's steps, flat at `y`.
    pub fn triangles(&mut self, triangles: Triangles, y: f64, facing: Facing) {
        let grid = self.grid;
        let first = self.vertices(triangles.points().map(|point| lifted(grid.metres(point), y)), &facing);
        for &[a, b, c] in triangles.corners() {
            self.indices.extend(if facing.normal[1] > 0.0 { [a, b, c] } else { [a, c, b] }.map(|index| first + index));
        }
    }
}

/// As a vector out of the triangle's front.
pub(super) fn twice_area(corners: [Point; 3]) -> Point {
    let [p, q] = [1, 2].map(|corner| [0, 1, 2].map(|axis| corners[corner][axis] - corners[0][axis]));
    [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]]
}

pub(super) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
