//! Users' models: their meshes and materials, each written once however often it is placed.

use gltf_json::mesh::Mode;
use serde_json::Value;

use super::{
    Writer,
    form::{Either, ModelMesh, Primitive, push},
};
use crate::{
    assets::{Model, visit_textures},
    mesh::names,
};

impl<'a> Writer<'a> {
    /// Gives the index of its first mesh.
    pub(super) fn model(&mut self, model: &'a Model) -> u32 {
        let (looks, geometry, first) = (&model.looks, &model.geometry, self.root.meshes.len() as u32);
        self.root.extensions_used.extend(looks.extensions.iter().map(String::as_str));
        let textures = looks
            .textures
            .iter()
            .map(|(image, sampler)| self.texture(self.level.assets.same_image(&looks.images[*image]), sampler.clone()));
        let textures: Vec<_> = textures.collect();
        let materials: Vec<_> = looks.materials.iter().map(|material| self.carried(material, &textures)).collect();
        let arrays: Vec<_> = geometry.arrays.iter().map(|array| self.buffer.array(array)).collect();
        let indices: Vec<_> = geometry.indices.iter().map(|indices| self.buffer.indices(&indices.list)).collect();
        for mesh in &geometry.meshes {
            let primitives = mesh.primitives.iter().map(|primitive| {
                self.buffer.bound(arrays[primitive.positions], &geometry.arrays[primitive.positions]);
                let others = primitive.others.iter().map(|(name, array)| (name.as_str(), arrays[*array]));
                Primitive {
                    attributes: others.chain([("POSITION", arrays[primitive.positions])]).collect(),
                    indices: primitive.indices.map(|index| indices[index]),
                    material: primitive.material.map(|index| materials[index]),
                    mode: (primitive.mode != Mode::Triangles).then_some(primitive.mode),
                }
            });
            let primitives = primitives.collect();
            let name = names::within(self.mesh_names.claim(&format!("{} {}", model.stem, mesh.name)), "_mesh");
            self.root.meshes.push(Either::Theirs(ModelMesh { name, primitives }));
        }
        first
    }

    /// The models of a kit mostly carry the same materials, which an engine draws faster as one.
    fn carried(&mut self, material: &Value, textures: &[u32]) -> u32 {
        let mut material = material.clone();
        visit_textures(&mut material, &mut |index| *index = index.as_u64().map(|old| textures[old as usize]).into());
        *self.carried.entry(material.to_string()).or_insert_with(|| {
            let name = self.material_names.claim(material["name"].as_str().unwrap_or("material"));
            material["name"] = names::inert(&name).into();
            push(&mut self.root.materials, Either::Theirs(material))
        })
    }
}
