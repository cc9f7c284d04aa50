//! A model's materials, kept as JSON so that extensions that we don't know come through, and their textures.

use std::{collections::BTreeSet, sync::Arc};

use gltf::json;
use serde_json::{Value, json};

use super::{
    Geometry, Renumbering, Result, Source, broken,
    extensions::{IMAGE_FORMATS, is_carried},
};
use crate::assets::Image;

#[derive(Debug, Default)]
pub(crate) struct ModelMaterials {
    pub materials: Vec<Value>,
    /// For each material: equal for two that are the same, in any model.
    pub hashes: Vec<blake3::Hash>,
    /// An index into `images`, and how it is sampled.
    pub textures: Vec<(usize, json::texture::Sampler)>,
    pub images: Vec<Arc<Image>>,
    /// Those that the materials use.
    pub extensions: BTreeSet<String>,
}

/// Gives `visit` each texture index in a material. Extensions follow glTF's own naming for them.
pub(crate) fn visit_textures(material: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    for (key, value) in material.as_object_mut().into_iter().flatten().filter(|(key, _)| *key != "extras") {
        match value.get_mut("index") {
            Some(index) if key.ends_with("Texture") => visit(index),
            _ => visit_textures(value, visit),
        }
    }
}

/// The vertex attributes that a material needs.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    pub tangents: bool,
    pub first_uvs: bool,
    pub second_uvs: bool,
}

impl Reads {
    pub fn of(material: &Value) -> Self {
        let mut reads = Self::default();
        reads.note(material);
        reads
    }

    fn note(&mut self, object: &Value) {
        for (key, value) in object.as_object().into_iter().flatten().filter(|(key, _)| *key != "extras") {
            self.tangents |=
                key == "normalTexture" || key.ends_with("NormalTexture") || key == "KHR_materials_anisotropy";
            self.first_uvs |= key.ends_with("Texture");
            self.second_uvs |= key == "texCoord" && *value == 1;
            self.note(value);
        }
    }
}

/// Drops the extensions that aren't carried, and notes in `kept` those that are.
fn sift(value: &mut Value, kept: &mut BTreeSet<String>) {
    let Some(object) = value.as_object_mut() else { return };
    if let Some(Value::Object(mut extensions)) = object.remove("extensions") {
        extensions.retain(|name, body| is_carried(name) && body.is_object());
        kept.extend(extensions.keys().cloned());
        object.extend((!extensions.is_empty()).then(|| ("extensions".into(), extensions.into())));
    }
    object.iter_mut().filter(|(key, _)| *key != "extras").for_each(|(_, value)| sift(value, kept));
}

impl ModelMaterials {
    /// Renumbers the materials of `geometry` to match.
    pub(super) fn read(geometry: &mut Geometry, source: &mut Source) -> Result<Self> {
        let (root, mut looks, mut numbers) = (source.document.as_json(), Self::default(), Renumbering::default());
        let primitives = geometry.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives);
        for index in primitives.filter_map(|primitive| primitive.material.as_mut()) {
            // By way of text, which keeps 0.45 from becoming 0.449999988.
            let text = || serde_json::to_string(&root.materials[*index]).and_then(|text| serde_json::from_str(&text));
            let read = || text().map_err(|error| broken(format!("material {index} can't be read: {error}")));
            *index = numbers.get(*index, &mut looks.materials, read)?;
        }
        let (mut textures, mut images) = (Renumbering::default(), Renumbering::default());
        let mut renumber = |index: &Value| {
            let found = index.as_u64().map(as_index).and_then(|index| Some((index, root.textures.get(index)?)));
            let (index, texture) =
                found.ok_or_else(|| broken(format!("a material uses texture {index}, which doesn't exist")))?;
            textures.get(index, &mut looks.textures, || {
                let at = image_of(texture, root);
                let image = images.get(at, &mut looks.images, || source.image(at))?;
                let sampler = texture.sampler.map(|index| root.samplers[index.value()].clone()).unwrap_or_default();
                Ok((image, json::texture::Sampler { name: None, extensions: None, extras: None, ..sampler }))
            })
        };
        let mut outcome = Ok(());
        for material in &mut looks.materials {
            sift(material, &mut looks.extensions);
            visit_textures(material, &mut |index| {
                if outcome.is_ok() {
                    outcome = renumber(index).map(|new| *index = new.into());
                }
            });
        }
        outcome?;
        looks.hashes = looks.materials.iter().map(|material| looks.hash(material.clone())).collect();
        Ok(looks)
    }

    fn hash(&self, mut material: Value) -> blake3::Hash {
        visit_textures(&mut material, &mut |index| {
            let (image, sampler) = &self.textures[index.as_u64().unwrap_or_default() as usize];
            *index = json!([self.images[*image].hash.to_hex().as_str(), sampler]);
        });
        blake3::hash(material.to_string().as_bytes())
    }
}

/// The texture's PNG or JPEG, or if it has none, the image that an extension names.
fn image_of(texture: &json::Texture, root: &json::Root) -> usize {
    let extensions = texture.extensions.as_ref().filter(|_| root.get(texture.source).is_none());
    let named = IMAGE_FORMATS.iter().find_map(|name| extensions?.others.get(*name)?["source"].as_u64());
    named.map_or(texture.source.value(), as_index)
}

/// A number too large for this platform stays out of range, where a cast would wrap it.
fn as_index(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
