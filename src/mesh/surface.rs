//! Triangles with their normals and UVs. Every visible face of a level is square to an axis.

use super::tiling::Tiling;
use crate::{
    geom::{Area, Heading, Point, Rect, X, Z, lifted},
    spec::{MaterialId, Spec},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Facing {
    Up,
    Down,
    East,
    West,
    South,
    North,
}

impl Facing {
    pub fn normal(self) -> [f32; 3] {
        self.frame()[0].map(|part| part as f32)
    }

    pub fn tangent(self) -> [f32; 3] {
        self.frame()[1].map(|part| part as f32)
    }

    /// The normal, then the directions of u and v: right and down for someone who looks at the face.
    fn frame(self) -> &'static [Point; 3] {
        const DOWN: Point = [0.0, -1.0, 0.0];
        match self {
            Self::Up => &[[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
            Self::Down => &[DOWN, [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]],
            Self::East => &[[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], DOWN],
            Self::West => &[[-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], DOWN],
            Self::South => &[[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], DOWN],
            Self::North => &[[0.0, 0.0, -1.0], [-1.0, 0.0, 0.0], DOWN],
        }
    }
}

impl From<Heading> for Facing {
    fn from(heading: Heading) -> Self {
        match (heading.axis == X, heading.forward) {
            (true, true) => Self::East,
            (true, false) => Self::West,
            (false, true) => Self::South,
            (false, false) => Self::North,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Mesh {
    pub name: String,
    /// Helper geometry has none, and no normals or UVs.
    pub material: Option<MaterialId>,
    /// Relative to the node.
    pub positions: Vec<[f32; 3]>,
    pub facings: Vec<Facing>,
    pub uvs: Vec<[f32; 2]>,
    pub indices: Vec<u32>,
    /// Indices come in twos, not threes.
    pub lines: bool,
}

/// Rounds to the spacing of `f32` at the level's far corner. A group's position plus a vertex's is then
/// exact, so two meshes that meet have the very same vertices in the world, whatever the cell size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grain([f64; 3]);

impl Grain {
    /// For a mesh in a frame of its own.
    pub const FINE: Self = Self([1.0 / 16_384.0; 3]);

    pub fn new(spec: &Spec) -> Self {
        let far_corner = lifted([spec.map.extent() + spec.map.cell_size; 2], spec.top().max(0.001));
        Self(far_corner.map(|extent| f64::from((extent as f32).next_up() - extent as f32)))
    }

    /// Metres, along the ground.
    pub fn step(&self) -> f64 {
        self.0[0]
    }

    /// A rectangle of cells, in whole steps.
    pub fn cells(&self, rect: Rect, cell_size: f64) -> Rect {
        rect.scaled(cell_size).map(|metres| self.steps(metres))
    }

    /// In whole steps, of which there are under 2^24.
    pub fn steps(&self, metres: f64) -> i32 {
        (self.snap([metres, 0.0, 0.0])[0] / self.step()) as i32
    }

    pub fn snap(&self, point: Point) -> Point {
        // Adding this leaves a double no bits finer than the step. `round` is a library call, and was a hot spot.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        [0, 1, 2].map(|axis| (point[axis] + ROUNDER * self.0[axis]) - ROUNDER * self.0[axis])
    }
}

/// Builds one mesh from points in the world.
pub(super) struct Surface {
    pub mesh: Mesh,
    grain: Grain,
    origin: Point,
    tile_size: f64,
}

impl Surface {
    /// `look` is a material and its metres a repeat.
    pub fn new(name: String, look: Option<(MaterialId, f64)>, origin: Point, grain: Grain) -> Self {
        let mesh = Mesh { name, material: look.map(|look| look.0), ..Mesh::default() };
        Self { mesh, grain, origin: grain.snap(origin), tile_size: look.map_or(1.0, |look| look.1) }
    }

    pub fn reserve(&mut self, vertices: usize) {
        self.mesh.positions.reserve(vertices);
        self.mesh.indices.reserve(vertices * 3 / 2);
        if self.mesh.material.is_some() {
            self.mesh.uvs.reserve(vertices);
            self.mesh.facings.reserve(vertices);
        }
    }

    pub fn vertex(&mut self, point: Point, facing: Facing) -> u32 {
        let point = self.grain.snap(point);
        self.mesh.positions.push([0, 1, 2].map(|axis| (point[axis] - self.origin[axis]) as f32));
        if self.mesh.material.is_some() {
            let [_, u, v] = facing.frame();
            self.mesh.uvs.push([u, v].map(|&way| (dot(point, way) / self.tile_size + 0.0) as f32));
            self.mesh.facings.push(facing);
        }
        self.mesh.positions.len() as u32 - 1
    }

    /// A convex face, with its corners in order either way round.
    pub fn face<const N: usize>(&mut self, corners: [Point; N], facing: Facing) {
        let [p, q] = [1, 2].map(|corner| [0, 1, 2].map(|axis| corners[corner][axis] - corners[0][axis]));
        let cross = [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
        let turn = usize::from(dot(cross, facing.frame()[0]) > 0.0);
        let indices = corners.map(|corner| self.vertex(corner, facing));
        (2..N).for_each(|i| self.mesh.indices.extend([indices[0], indices[i - turn], indices[i - 1 + turn]]));
    }

    pub fn upright(&mut self, [a, b]: [[f64; 2]; 2], [low, high]: [f64; 2], facing: Heading) {
        self.face([lifted(a, low), lifted(b, low), lifted(b, high), lifted(a, high)], facing.into());
    }

    /// An upright face on one side of `area`.
    pub fn side(&mut self, area: Area, side: Heading, heights: [f64; 2], facing: Heading) {
        let line = area.side_facing(side);
        self.upright([line.min, line.max], heights, facing);
    }

    pub fn flat(&mut self, corners: [[f64; 2]; 4], y: f64, facing: Facing) {
        self.face(corners.map(|corner| lifted(corner, y)), facing);
    }

    /// Lays a tiling, whose points are in the grain's steps, flat at `y`.
    pub fn tiling(&mut self, tiling: &Tiling, y: f64, facing: Facing) {
        let (first, unit) = (self.mesh.positions.len() as u32, self.grain.step());
        self.reserve(tiling.points.len());
        for point in &tiling.points {
            self.vertex([f64::from(point[X]) * unit, y, f64::from(point[Z]) * unit], facing);
        }
        let order = if facing == Facing::Up { [0, 1, 2] } else { [0, 2, 1] };
        self.mesh.indices.extend(tiling.indices.chunks(3).flat_map(|triangle| order.map(|i| first + triangle[i])));
    }
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
