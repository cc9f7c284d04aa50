//! Materials, and the textures and images under them, each stored once.

use std::sync::Arc;

use gltf_json::{
    self as json, Index,
    material::{
        EmissiveFactor, NormalTexture, OcclusionTexture, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
    },
    texture::{Info, MagFilter, MinFilter, Sampler},
    validation::Checked::Valid,
};

use super::{
    Writer,
    form::{Either, push},
    uri,
};
use crate::{
    assets::Image,
    export::names::{self, MAX_NAME},
    spec::{Color, Filter, Material, Picture, Textures},
};

impl<'a> Writer<'a> {
    pub(super) fn material(&mut self, material: &Material) -> u32 {
        let name = names::inert(&material.name);
        let mut texture = |picture: &Picture| {
            let image = self.level.assets.image(picture);
            Index::new(self.texture(image, sampler(material.filter)))
        };
        let pictures = [&material.texture, &material.normal, &material.orm];
        let [color_map, normal_map, orm] = pictures.map(|picture| picture.as_ref().map(&mut texture));
        let info = |index| Info { index, tex_coord: 0, extensions: None, extras: None };
        let [r, g, b] = material.color.linear();
        let material = json::Material {
            name: Some(name),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor([r, g, b, 1.0]),
                base_color_texture: color_map.map(info),
                metallic_roughness_texture: orm.map(info),
                metallic_factor: StrengthFactor(material.metallic as f32),
                roughness_factor: StrengthFactor(material.roughness as f32),
                ..Default::default()
            },
            normal_texture: normal_map.map(|index| NormalTexture {
                index,
                scale: 1.0,
                tex_coord: 0,
                extensions: None,
                extras: None,
            }),
            occlusion_texture: orm.map(|index| OcclusionTexture {
                index,
                strength: StrengthFactor(1.0),
                tex_coord: 0,
                extensions: None,
                extras: None,
            }),
            emissive_factor: EmissiveFactor(material.emissive.map_or([0.0; 3], Color::linear)),
            ..Default::default()
        };
        push(&mut self.root.materials, Either::Ours(material))
    }

    pub(super) fn texture(&mut self, image: &'a Arc<Image>, sampler: Sampler) -> u32 {
        let settings = |s: &Sampler| (s.mag_filter, s.min_filter, s.wrap_s, s.wrap_t);
        let known = self.root.samplers.iter().position(|known| settings(known) == settings(&sampler));
        let sampler = known.map_or_else(|| push(&mut self.root.samplers, sampler), |index| index as u32);
        let source = self.image(image);
        *self.textures.entry((source, sampler)).or_insert_with(|| {
            let (source, sampler) = (Index::new(source), Some(Index::new(sampler)));
            push(&mut self.root.textures, json::Texture { name: None, sampler, source, extensions: None, extras: None })
        })
    }

    fn image(&mut self, image: &'a Arc<Image>) -> u32 {
        if let Some(&index) = self.images.get(&image.hash) {
            return index;
        }
        // Engines keep an image's import settings by its name, so the name outlives an edit where it can.
        let mut name = names::safe(&image.stem, MAX_NAME);
        if !self.image_names.insert(name.to_lowercase()) {
            name = names::hashed(&image.shared_path()["textures/".len()..], MAX_NAME);
        }
        let mut entry = json::Image {
            name: Some(name),
            buffer_view: None,
            mime_type: None,
            uri: None,
            extensions: None,
            extras: None,
        };
        match self.level.spec.export.textures {
            Textures::Embed => {
                entry.buffer_view = Some(Index::new(self.buffer.view(&image.bytes, None, None)));
                entry.mime_type = Some(json::image::MimeType(image.mime_type().into()));
            }
            Textures::Shared => {
                entry.uri = Some("../".repeat(self.depth) + &uri(&image.shared_path()));
                self.shared.push(image.clone());
            }
        }
        let index = push(&mut self.root.images, entry);
        self.images.insert(image.hash, index);
        index
    }
}

fn sampler(filter: Filter) -> Sampler {
    let (near, far) = match filter {
        Filter::Linear => (MagFilter::Linear, MinFilter::LinearMipmapLinear),
        Filter::Nearest => (MagFilter::Nearest, MinFilter::NearestMipmapLinear),
    };
    Sampler { mag_filter: Some(Valid(near)), min_filter: Some(Valid(far)), ..Default::default() }
}
