//! The meshes of a kit's pieces, each written once, and those that `export.merge` has joined.

use std::collections::BTreeMap;

use gltf_json::accessor::Type;

use super::{
    Writer,
    buffer::pack,
    form::{ModelMesh, Primitive},
};
use crate::{
    assets::Batch,
    export::names::{self, PropNames},
    mesh::BakedMesh,
};

impl<'a> Writer<'a> {
    /// It comes after the meshes that have been written.
    pub(super) fn baked(&mut self, mesh: &'a BakedMesh, rules: &PropNames) {
        let primitives = mesh.baked.batches.iter().map(|batch| self.batch(batch)).collect();
        let name = match mesh.name {
            Some(name) => format!("{}_merged", names::mesh(name, rules)),
            None => names::within(self.mesh_names.claim(&mesh.baked.name), "_piece"),
        };
        self.root.meshes.push(ModelMesh { name, primitives });
    }

    fn batch(&mut self, batch: &'a Batch) -> Primitive<BTreeMap<&'a str, u32>> {
        let arrays: [(_, &[f32], _); 6] = [
            ("POSITION", batch.positions.as_flattened(), Type::Vec3),
            ("NORMAL", batch.normals.as_flattened(), Type::Vec3),
            ("TANGENT", batch.tangents.as_flattened(), Type::Vec4),
            ("TEXCOORD_0", batch.uvs[0].as_flattened(), Type::Vec2),
            ("TEXCOORD_1", batch.uvs[1].as_flattened(), Type::Vec2),
            ("COLOR_0", batch.colors.as_flattened(), Type::Vec4),
        ];
        let present = arrays.into_iter().filter(|(_, floats, _)| !floats.is_empty());
        let attributes: BTreeMap<_, _> =
            present.map(|(name, floats, shape)| (name, self.buffer.floats(floats, shape))).collect();
        self.buffer.bound(attributes["POSITION"], batch.bounds());
        Primitive {
            attributes,
            indices: Some(self.buffer.indices(&pack(&batch.indices), batch.indices.len())),
            material: batch.material.as_ref().map(|material| self.materials_of(&material.model)[material.index]),
            mode: None,
        }
    }
}
