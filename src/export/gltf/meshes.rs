//! A scene's own meshes and their accessors.
//!
//! Like nodes, they are written one by one. Positions and UVs go into the file as the scene holds them, and each list of
//! normals or indices that meshes share is one accessor.

use gltf_json::{
    accessor::{ComponentType, Type},
    buffer::Target,
    mesh::Mode,
};
use serde::{Serialize, Serializer};

use super::{
    buffer::{Buffer, pack},
    form::{self, Accessor, Attributes, Either, ModelMesh, Primitive},
};
use crate::{
    export::names::{self, PropNames},
    ids::{MaterialId, TiVec},
    mesh::{Face, Geometry, Mesh},
    spec::{Engine, Material, Spec},
};

/// Where a scene's geometry is in the file.
pub(super) struct Stored<'a> {
    geometry: &'a Geometry,
    /// The number of each material that is used, and whether its meshes have tangents.
    materials: TiVec<MaterialId, Option<(u32, bool)>>,
    /// Views.
    positions: u32,
    uvs: u32,
    /// Accessors, for each of the geometry's lists.
    normals: Vec<u32>,
    tangents: Vec<Option<u32>>,
    indices: Vec<u32>,
}

impl<'a> Stored<'a> {
    pub fn new(
        geometry: &'a Geometry,
        materials: TiVec<MaterialId, Option<u32>>,
        spec: &Spec,
        buffer: &mut Buffer<'a>,
    ) -> Self {
        // Godot compresses vertices to 16 bits, which opens sparkling seams between meshes. It spares a mesh whose
        // tangents aren't square to its normals, so for Godot they lean by a hair.
        let is_godot = spec.export.engine == Engine::Godot;
        let lean = if is_godot { 1.0 / 1024.0 } else { 0.0 };
        let tangent = |face: &Face| {
            let [x, y, z] = [0, 1, 2].map(|axis| face.tangent()[axis] + lean * face.normal()[axis]);
            [x, y, z, 1.0]
        };
        let with_tangents =
            |(number, material): (Option<u32>, &Material)| Some((number?, is_godot || material.normal.is_some()));
        let materials: TiVec<MaterialId, _> = materials.into_iter().zip(&spec.materials).map(with_tangents).collect();

        // A view may not be empty. In a level that is all a kit's pieces, no mesh of ours needs one.
        let positions = match geometry.positions.is_empty() {
            true => 0,
            false => buffer.view(bytemuck::cast_slice(&geometry.positions), Some(12), Some(Target::ArrayBuffer)),
        };
        let has_uvs = !geometry.uvs.is_empty();
        let uvs = if has_uvs {
            buffer.view(bytemuck::cast_slice(&geometry.uvs), Some(8), Some(Target::ArrayBuffer))
        } else {
            positions
        };
        let lists = &geometry.face_lists.all;
        let normals =
            lists.iter().map(|faces| buffer.runs(faces.iter().map(|face| (face.normal(), face.vertices)))).collect();
        let mut tangents = vec![None; lists.len()];
        for look in geometry.meshes.iter().filter_map(|mesh| mesh.look) {
            if materials[look.material].is_some_and(|(_, has_tangents)| has_tangents) {
                let runs = lists[look.faces as usize].iter().map(|face| (tangent(face), face.vertices));
                tangents[look.faces as usize].get_or_insert_with(|| buffer.runs(runs));
            }
        }
        let indices =
            geometry.index_lists.all.iter().map(|indices| buffer.indices(&pack(indices), indices.len())).collect();
        Self { geometry, materials, positions, uvs, normals, tangents, indices }
    }

    /// Its positions, then its UVs if it has them.
    fn accessors(&self, mesh: &Mesh) -> impl Iterator<Item = Accessor> {
        let floats = |buffer_view, byte_offset, shape| {
            Accessor::new(buffer_view, byte_offset, ComponentType::F32, shape, mesh.vertices.len())
        };
        let (min, max) = (Some(mesh.min.map(f64::from)), Some(mesh.max.map(f64::from)));
        let positions = Accessor { min, max, ..floats(self.positions, 12 * mesh.vertices.start as usize, Type::Vec3) };
        [positions].into_iter().chain(mesh.look.map(|look| floats(self.uvs, 8 * look.first_uv as usize, Type::Vec2)))
    }

    /// `position` is the number of its first accessor.
    fn primitive(&self, mesh: &Mesh, position: u32) -> Primitive<Attributes> {
        let material = mesh.look.and_then(|look| self.materials[look.material]);
        let has_tangents = material.is_some_and(|(_, has_tangents)| has_tangents);
        Primitive {
            attributes: Attributes {
                position,
                normal: mesh.look.map(|look| self.normals[look.faces as usize]),
                tangent: mesh.look.filter(|_| has_tangents).and_then(|look| self.tangents[look.faces as usize]),
                texcoord_0: mesh.look.map(|_| position + 1),
            },
            indices: Some(self.indices[mesh.indices as usize]),
            material: material.map(|(number, _)| number),
            mode: mesh.is_lines.then_some(Mode::Lines),
        }
    }
}

pub(super) struct Meshes<'a> {
    pub theirs: &'a [ModelMesh<'a>],
    pub ours: &'a Stored<'a>,
    pub first_accessor: u32,
    pub names: &'a PropNames,
}

impl Serialize for Meshes<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut next = self.first_accessor;
        let ours = self.ours.geometry.meshes.iter().map(|mesh| {
            let primitives = [self.ours.primitive(mesh, next)];
            next += 1 + u32::from(mesh.look.is_some());
            Either::Ours(form::Mesh { name: names::mesh(mesh.name, self.names), primitives })
        });
        to.collect_seq(ours.chain(self.theirs.iter().map(Either::Theirs)))
    }
}

pub(super) struct Accessors<'a> {
    pub shared: &'a [Accessor],
    pub ours: &'a Stored<'a>,
}

impl Serialize for Accessors<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let ours = self.ours.geometry.meshes.iter().flat_map(|mesh| self.ours.accessors(mesh));
        to.collect_seq(self.shared.iter().copied().chain(ours))
    }
}
