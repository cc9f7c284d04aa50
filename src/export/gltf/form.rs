//! The JSON of a glTF file.
//!
//! Nodes, meshes and accessors come by the hundred thousand, so they have lean types that borrow from the scene:
//! `gltf-json`'s own cost about 3 µs and 3 KB a mesh. Everything else is `gltf-json`'s.

use std::collections::{BTreeMap, BTreeSet};

use gltf_json as json;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{
    clips::Animations,
    extras::Extras,
    meshes::{Accessors, Meshes},
    nodes::Nodes,
};
use crate::export::names::Name;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    #[serde(flatten)]
    pub root: &'a Root<'a>,
    pub nodes: &'a Nodes<'a>,
    pub meshes: Meshes<'a>,
    pub accessors: Accessors<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animations: Option<Animations<'a>>,
}

/// All but the long lists.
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
    /// Those of users' models.
    #[serde(skip)]
    pub meshes: Vec<ModelMesh<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<Either<json::Material, Value>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub textures: Vec<json::Texture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<json::Image>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub samplers: Vec<json::texture::Sampler>,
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
    #[serde(skip_serializing_if = "Children::is_empty")]
    pub children: Children<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Punctual<LightIndex>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Extras<'a>>,
}

impl<'a> Node<'a> {
    pub fn named(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }
}

/// The nodes that are numbered `first` plus each offset.
#[derive(Default)]
pub(super) struct Children<'a> {
    pub first: u32,
    pub offsets: &'a [u32],
}

impl<'a> Children<'a> {
    pub fn of(numbers: &'a [u32]) -> Self {
        Self { first: 0, offsets: numbers }
    }

    fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }
}

impl Serialize for Children<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.offsets.iter().map(|offset| self.first + offset))
    }
}

#[derive(Serialize)]
pub(super) struct Mesh {
    pub name: Name,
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

#[derive(Clone, Copy, Serialize)]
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
    /// In their place, for the times of an animation.
    #[serde(rename = "min", skip_serializing_if = "Option::is_none")]
    pub start: Option<[f64; 1]>,
    #[serde(rename = "max", skip_serializing_if = "Option::is_none")]
    pub end: Option<[f64; 1]>,
}

impl Accessor {
    pub fn new(
        buffer_view: u32,
        byte_offset: usize,
        component_type: json::accessor::ComponentType,
        shape: json::accessor::Type,
        count: usize,
    ) -> Self {
        Self {
            buffer_view,
            byte_offset,
            component_type,
            normalized: false,
            count,
            shape,
            min: None,
            max: None,
            start: None,
            end: None,
        }
    }
}

/// Appends `item` and gives its index.
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
