//! The JSON of a glTF file.
//!
//! Nodes, meshes and accessors come by the hundred thousand, so they have lean types that borrow from the scene:
//! `gltf-json`'s own cost about 3 µs and 3 KB a mesh. Everything else is `gltf-json`'s.

use std::collections::{BTreeMap, BTreeSet};

use gltf_json as json;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{mesh::Tags, spec::Extras};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Root<'a> {
    pub asset: json::Asset,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub extensions_used: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Punctual<Lights>>,
    pub scene: u32,
    pub scenes: Vec<json::Scene>,
    pub nodes: Vec<Node<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<Either<Mesh<'a>, ModelMesh<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<Either<json::Material, Value>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub textures: Vec<json::Texture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<json::Image>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub samplers: Vec<json::texture::Sampler>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
}

/// Something that we made, or that came with a model.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Either<A, B> {
    Ours(A),
    Theirs(B),
}

#[derive(Serialize)]
pub(super) struct Punctual<T> {
    #[serde(rename = "KHR_lights_punctual")]
    pub body: T,
}

#[derive(Serialize)]
pub(super) struct Lights {
    pub lights: Vec<json::extensions::scene::khr_lights_punctual::Light>,
}

#[derive(Serialize)]
pub(super) struct LightIndex {
    pub light: u32,
}

#[derive(Default, Serialize)]
pub(super) struct Node<'a> {
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translation: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "<[u32]>::is_empty")]
    pub children: &'a [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Punctual<LightIndex>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Either<NodeExtras<'a>, &'a Map<String, Value>>>,
}

#[derive(Serialize)]
pub(super) struct NodeExtras<'a> {
    #[serde(flatten)]
    pub tags: &'a Tags,
    #[serde(flatten)]
    pub own: Option<&'a Extras>,
}

#[derive(Serialize)]
pub(super) struct Mesh<'a> {
    pub name: &'a str,
    pub primitives: [Primitive<Attributes>; 1],
}

#[derive(Serialize)]
pub(super) struct ModelMesh<'a> {
    pub name: String,
    pub primitives: Vec<Primitive<BTreeMap<&'a str, u32>>>,
}

#[derive(Serialize)]
pub(super) struct Primitive<A> {
    pub attributes: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indices: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<json::mesh::Mode>,
}

#[derive(Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(super) struct Attributes {
    pub position: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tangent: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texcoord_0: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: u32,
    pub byte_offset: usize,
    pub component_type: json::accessor::ComponentType,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: json::accessor::Type,
    /// Doubles, so that they equal the stored floats for a reader that never rounds them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<[f64; 3]>,
}

/// Appends `item` and gives its index.
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
