//! A model's materials, kept as JSON so that extensions that we don't know come through, and their textures.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use gltf::{Document, json};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Geometry, Renumbering, Result, Source, broken};
use crate::assets::{Fault, Image, stem};

#[derive(Debug, Default)]
pub(crate) struct Looks {
    pub materials: Vec<Value>,
    /// For each material: equal for two that are the same, in any model.
    pub hashes: Vec<blake3::Hash>,
    /// An index into `images`, and how it is sampled.
    pub textures: Vec<(usize, json::texture::Sampler)>,
    pub images: Vec<Arc<Image>>,
    /// Those that the materials use.
    pub extensions: BTreeSet<String>,
}

/// Extensions that lie wholly inside a material, and refer to nothing but textures.
pub(super) fn is_carried(extension: &str) -> bool {
    extension == "KHR_texture_transform" || extension.contains("_materials_") && !extension.ends_with("_variants")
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

impl Looks {
    /// Renumbers the materials of `geometry` to match.
    pub(super) fn read(document: &Document, geometry: &mut Geometry, source: &mut Source) -> Result<Self> {
        let (root, mut looks, mut numbers) = (document.as_json(), Self::default(), Renumbering::default());
        let primitives = geometry.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives);
        for index in primitives.filter_map(|primitive| primitive.material.as_mut()) {
            // By way of text, which keeps 0.45 from becoming 0.449999988.
            let text = || serde_json::to_string(&root.materials[*index]).and_then(|text| serde_json::from_str(&text));
            let read = || text().map_err(|error| broken(format!("material {index} can't be read: {error}")));
            *index = numbers.get(*index, &mut looks.materials, read)?;
        }
        let (mut textures, mut images, mut by_hash) = (Renumbering::default(), Renumbering::default(), <_>::default());
        let mut renumber = |index: &Value| {
            let found = index.as_u64().and_then(|index| Some((index as usize, root.textures.get(index as usize)?)));
            let (index, texture) =
                found.ok_or_else(|| broken(format!("a material uses texture {index}, which doesn't exist")))?;
            textures.get(index, &mut looks.textures, || {
                let at = texture.source.value();
                let image = images.get(at, &mut looks.images, || image(document, at, source, &mut by_hash))?;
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

fn image(
    document: &Document,
    index: usize,
    source: &mut Source,
    by_hash: &mut FxHashMap<blake3::Hash, Arc<Image>>,
) -> Result<Arc<Image>> {
    let entry = document.as_json().images.get(index).ok_or_else(|| {
        Fault::new("one of its textures has no PNG or JPEG image", "export it again, with PNG or JPEG images")
    })?;
    let bytes = match (entry.buffer_view.and_then(|view| document.views().nth(view.value())), &entry.uri) {
        (Some(view), _) => source.view(&view)?.to_vec(),
        (None, Some(uri)) => source.fetch(uri, true)?,
        (None, None) => return Err(broken(format!("image {index} has no data"))),
    };
    source.unpacks(bytes.len() as u64)?;
    if let Some(known) = by_hash.get(&blake3::hash(&bytes)) {
        return Ok(known.clone());
    }
    // Never the model's own name: an atlas that many models carry should get one name from them all.
    let file = entry.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
    let file = file.map(|uri| stem(Path::new(&percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"))));
    let name = file.or_else(|| entry.name.clone()).filter(|name| !name.is_empty()).unwrap_or_else(|| "image".into());
    let image = Image::new(&name, bytes).map(Arc::new).map_err(|cause| {
        Fault::new(format!("its image {index}: {cause}"), "export it again, with PNG or JPEG images")
    })?;
    by_hash.insert(image.hash, image.clone());
    Ok(image)
}
