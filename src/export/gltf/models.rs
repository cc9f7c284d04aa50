//! Users' models: their meshes and materials, each written once however often it is placed.

use gltf_json::mesh::Mode;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{
    Writer,
    buffer::pack,
    form::{Either, ModelMesh, Primitive, push},
};
use crate::{
    assets::{Model, visit_textures},
    export::names::{self, MAX_NAME},
    furnish::Furnished,
    spec::Origin,
};

impl<'a> Writer<'a> {
    /// The numbers of a model's materials.
    pub(super) fn materials_of(&mut self, model: &'a Model) -> Vec<u32> {
        let looks = &model.looks;
        if let Some(known) = looks.hashes.iter().map(|hash| self.carried.get(hash).copied()).collect() {
            return known;
        }
        self.root.extensions_used.extend(looks.extensions.iter().map(String::as_str));
        let textures = looks
            .textures
            .iter()
            .map(|(image, sampler)| self.texture(self.level.assets.same_image(&looks.images[*image]), sampler.clone()));
        let textures: Vec<_> = textures.collect();
        looks
            .materials
            .iter()
            .zip(&looks.hashes)
            .map(|(material, hash)| self.carried(material, *hash, &textures))
            .collect()
    }

    /// Gives the index of its first mesh among the models'.
    pub(super) fn model(&mut self, model: &'a Model) -> u32 {
        let (materials, geometry, first) = (self.materials_of(model), &model.geometry, self.root.meshes.len() as u32);
        let arrays: Vec<_> = geometry.arrays.iter().map(|array| self.buffer.array(array)).collect();
        let indices = geometry.indices.iter().map(|own| (own.packed.get_or_init(|| pack(&own.list)), own.list.len()));
        let indices: Vec<_> = indices.map(|(packed, count)| self.buffer.indices(packed, count)).collect();
        for mesh in &geometry.meshes {
            let primitives = mesh.primitives.iter().map(|primitive| {
                self.buffer.bound(arrays[primitive.positions], geometry.bounds_of(primitive.positions));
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
            self.root.meshes.push(ModelMesh { name, primitives });
        }
        first
    }

    /// The models of a kit mostly carry the same materials, which an engine draws faster as one.
    fn carried(&mut self, material: &Value, hash: blake3::Hash, textures: &[u32]) -> u32 {
        *self.carried.entry(hash).or_insert_with(|| {
            let (mut material, mut name) = (material.clone(), name_of(material));
            visit_textures(&mut material, &mut |index| *index = index.as_u64().map(|i| textures[i as usize]).into());
            if self.shared_names.contains(&name.to_lowercase()) {
                name = names::hashed(&format!("{name} {}", &hash.to_hex()[..16]), MAX_NAME);
            }
            material["name"] = name.into();
            push(&mut self.root.materials, Either::Theirs(material))
        })
    }
}

fn name_of(material: &Value) -> String {
    names::inert(&names::plain(material["name"].as_str().unwrap_or("material")))
}

/// The names, in lower case, that two different materials of the spec or its models have. Engines remap a material by
/// its name, so that must not hang on which models a level happens to draw.
pub(super) fn shared_names(level: &Furnished) -> FxHashSet<String> {
    let looks = level.spec.model_files().map(|file| &level.assets.model(file).looks);
    let theirs = looks.flat_map(|looks| looks.materials.iter().map(name_of).zip(looks.hashes.iter().map(Some)));
    let in_use = level.spec.materials_in_use();
    let ours = level.spec.materials.iter_enumerated();
    let ours = ours.filter(|(id, material)| material.origin != Origin::Fallback || in_use.contains(id));
    let ours = ours.map(|(_, material)| (names::inert(&material.name), None));
    let mut first = FxHashMap::default();
    let all = ours.chain(theirs).map(|(name, hash)| (name.to_lowercase(), hash));
    all.filter(|(name, hash)| first.entry(name.clone()).or_insert(*hash) != hash).map(|(name, _)| name).collect()
}
