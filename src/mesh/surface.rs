//! Triangles with their normals and UVs. Every visible face of a level is square to an axis.

use crate::{
    geom::{Area, Point, X, Z, lifted},
    spec::MaterialId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Facing {
    Up,
}

impl Facing {
    pub fn normal(self) -> [f32; 3] {
        self.frame()[0]
    }

    pub fn tangent(self) -> [f32; 3] {
        self.frame()[1]
    }

    /// The normal, then the directions of u and v: right and down for someone who looks at the face.
    fn frame(self) -> [[f32; 3]; 3] {
        match self {
            Self::Up => [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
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
pub(crate) struct Grain([f64; 3]);

impl Grain {
    pub fn new(far_corner: Point) -> Self {
        Self(far_corner.map(|extent| f64::from((extent as f32).next_up() - extent as f32)))
    }

    pub fn snap(&self, point: Point) -> Point {
        [0, 1, 2].map(|axis| (point[axis] / self.0[axis]).round() * self.0[axis] + 0.0)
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

    pub fn vertex(&mut self, point: Point, facing: Facing) -> u32 {
        let point = self.grain.snap(point);
        self.mesh.positions.push([0, 1, 2].map(|axis| (point[axis] - self.origin[axis]) as f32));
        if self.mesh.material.is_some() {
            let [_, u, v] = facing.frame();
            let along = |way: [f32; 3]| (0..3).map(|axis| point[axis] * f64::from(way[axis])).sum::<f64>();
            self.mesh.uvs.push([u, v].map(|way| (along(way) / self.tile_size + 0.0) as f32));
            self.mesh.facings.push(facing);
        }
        self.mesh.positions.len() as u32 - 1
    }

    pub fn floor(&mut self, area: Area, y: f64) {
        let corners = [[area.min[X], area.max[Z]], area.max, area.min, [area.max[X], area.min[Z]]];
        let [a, b, c, d] = corners.map(|corner| self.vertex(lifted(corner, y), Facing::Up));
        self.mesh.indices.extend([a, b, c, c, b, d]);
    }
}
