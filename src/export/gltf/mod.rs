//! A scene as a GLB, or as a `.gltf` and a `.bin`.

mod buffer;
mod form;
mod lights;
mod materials;
mod models;

use std::sync::Arc;

use buffer::Buffer;
use form::{Attributes, Either, LightIndex, Lights, NodeExtras, Primitive, Punctual, Root};
use gltf_json as json;
pub(crate) use lights::light_scale;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::File;
use crate::{
    assets::{Image, Part},
    diagnostic::{Diagnostic, Result, grouped},
    furnish::Level,
    geom::sin_cos,
    mesh::{Content, Facing, Mesh, Node, Scene, names},
    spec::Engine,
};

const MAX_BYTES: usize = 1 << 30;

pub(super) struct Writer<'a> {
    level: &'a Level,
    /// Folders between the output folder and the file.
    depth: usize,
    root: Root<'a>,
    buffer: Buffer<'a>,
    /// Most meshes repeat another's normals and indices, and sharing them saves a third of the file.
    normals: FxHashMap<&'a [Facing], u32>,
    tangents: FxHashMap<&'a [Facing], u32>,
    indices: FxHashMap<&'a [u32], u32>,
    textures: FxHashMap<(u32, u32), u32>,
    images: FxHashMap<blake3::Hash, u32>,
    image_names: FxHashSet<String>,
    /// Models' materials.
    carried: FxHashMap<blake3::Hash, u32>,
    shared_names: FxHashSet<String>,
    mesh_names: names::Unique,
    /// Images that the file points to and doesn't hold.
    pub shared: Vec<Arc<Image>>,
}

impl<'a> Writer<'a> {
    pub fn new(level: &'a Level, scene: &'a Scene, depth: usize) -> Self {
        let mut writer = Self {
            level,
            depth,
            root: Root::default(),
            buffer: Buffer::default(),
            normals: FxHashMap::default(),
            tangents: FxHashMap::default(),
            indices: FxHashMap::default(),
            textures: FxHashMap::default(),
            images: FxHashMap::default(),
            image_names: FxHashSet::default(),
            carried: FxHashMap::default(),
            shared_names: if scene.models.is_empty() { FxHashSet::default() } else { models::shared_names(level) },
            mesh_names: names::Unique::default(),
            shared: Vec::new(),
        };
        writer.root.asset.generator = Some("Undercroft".into());
        let name = Some(names::inert(&level.name));
        writer.root.scenes.push(json::Scene { name, nodes: vec![json::Index::new(0)], extensions: None, extras: None });

        let mut used = vec![false; level.spec.materials.len()];
        scene.meshes.iter().filter_map(|mesh| mesh.material).for_each(|id| used[id] = true);
        let materials = level.spec.materials.iter().zip(used);
        let materials: Vec<_> = materials.map(|(material, used)| used.then(|| writer.material(material))).collect();
        writer.root.meshes = scene.meshes.iter().map(|mesh| Either::Ours(writer.mesh(mesh, &materials))).collect();
        let first_meshes: Vec<_> = scene.models.iter().map(|model| writer.model(model)).collect();
        let mut lights = vec![None; level.spec.props.len()];
        let mut content = |own: &'a Node| match own.content {
            Content::Empty => node(own),
            Content::Mesh(mesh) => form::Node { mesh: Some(mesh), ..node(own) },
            Content::Light(rule) => {
                let light = *lights[rule as usize].get_or_insert_with(|| writer.light(rule as usize));
                form::Node { extensions: Some(Punctual { body: LightIndex { light } }), ..node(own) }
            }
            Content::Part { model, part } => {
                let part = &scene.models[model as usize].parts[part as usize];
                part_node(node(own), part, first_meshes[model as usize])
            }
        };
        let nodes = scene.nodes.iter().map(&mut content).collect();
        writer.root.nodes = nodes;
        writer
    }

    fn light(&mut self, rule: usize) -> u32 {
        let (spec, all) = (&self.level.spec, Punctual { body: Lights { lights: Vec::new() } });
        let (rule, all) = (&spec.props[rule], &mut self.root.extensions.get_or_insert(all).body.lights);
        all.extend(rule.light.iter().map(|light| lights::light(&rule.name, light, spec.export.engine)));
        self.root.extensions_used.insert(lights::EXTENSION);
        all.len() as u32 - 1
    }

    fn mesh(&mut self, mesh: &'a Mesh, materials: &[Option<u32>]) -> form::Mesh<'a> {
        let (buffer, facings) = (&mut self.buffer, mesh.facings.as_slice());
        let look = mesh.material.map(|id| &self.level.spec.materials[id]);
        // Godot compresses vertices to 16 bits, which opens sparkling seams between meshes. It spares a mesh whose
        // tangents aren't square to its normals, so for Godot they lean by a hair.
        let is_godot = self.level.spec.export.engine == Engine::Godot;
        let lean = if is_godot { 1.0 / 1024.0 } else { 0.0 };
        let tangent = |facing: &Facing| {
            let [x, y, z] = [0, 1, 2].map(|axis| facing.tangent()[axis] + lean * facing.normal()[axis]);
            [x, y, z, 1.0]
        };
        let attributes = Attributes {
            position: buffer.positions(&mesh.positions),
            normal: look.map(|_| {
                *self.normals.entry(facings).or_insert_with(|| buffer.vectors(facings.iter().map(|f| f.normal())))
            }),
            tangent: look
                .filter(|look| is_godot || look.normal.is_some())
                .map(|_| *self.tangents.entry(facings).or_insert_with(|| buffer.vectors(facings.iter().map(tangent)))),
            texcoord_0: look.map(|_| buffer.vectors(mesh.uvs.iter().copied())),
        };
        let primitive = Primitive {
            attributes,
            indices: Some(*self.indices.entry(&mesh.indices).or_insert_with(|| buffer.indices(&mesh.indices))),
            material: mesh.material.and_then(|id| materials[id]),
            mode: mesh.lines.then_some(json::mesh::Mode::Lines),
        };
        form::Mesh { name: &mesh.name, primitives: [primitive] }
    }

    /// Appends the JSON to `out`, and gives back the binary data and its length. A GLB has no `bin_path`.
    fn write_json(mut self, bin_path: Option<&str>, out: &mut Vec<u8>) -> Result<(Buffer<'a>, usize)> {
        let (views, length) = self.buffer.views();
        within_limit(length)?;
        self.root.buffer_views = views;
        self.root.accessors = std::mem::take(&mut self.buffer.accessors);
        // Engines import a `.gltf` again only when its own bytes change, so it holds a hash of the `.bin`.
        let (name, uri) = (bin_path.map(|_| self.buffer.hash().to_hex()[..32].to_owned()), bin_path.map(uri));
        let buffer = json::Buffer { byte_length: length.into(), name, uri, extensions: None, extras: None };
        self.root.buffers.push(buffer);
        out.reserve(100 * (self.root.nodes.len() + self.root.meshes.len()) + 140 * self.root.accessors.len() + 4096);
        serde_json::to_writer(&mut *out, &self.root).expect("memory takes any JSON");
        within_limit(out.len() + length)?;
        Ok((self.buffer, length))
    }

    pub fn glb(self, path: String) -> Result<File> {
        // Written in place: the header's lengths are filled in once they are known.
        let mut bytes = Vec::with_capacity(self.buffer.views().1 + 4096);
        bytes.extend_from_slice(b"glTF\x02\0\0\0________JSON");
        let (buffer, length) = self.write_json(None, &mut bytes)?;
        bytes.resize(bytes.len().next_multiple_of(4), b' ');
        let json_length = bytes.len() as u32 - 20;
        bytes.reserve_exact(8 + length);
        bytes.extend_from_slice(&(length as u32).to_le_bytes());
        bytes.extend_from_slice(b"BIN\0");
        buffer.write(&mut bytes);
        let total = bytes.len() as u32;
        bytes[8..16].copy_from_slice([total, json_length].map(u32::to_le_bytes).as_flattened());
        Ok(File { path, bytes })
    }

    pub fn gltf(self, path: String, bin_path: String) -> Result<[File; 2]> {
        let (mut text, mut bin) = (Vec::new(), Vec::new());
        let (buffer, length) = self.write_json(Some(&bin_path), &mut text)?;
        text.push(b'\n');
        bin.reserve_exact(length);
        buffer.write(&mut bin);
        Ok([File { path, bytes: text }, File { path: bin_path, bytes: bin }])
    }
}

fn node(node: &Node) -> form::Node<'_> {
    form::Node {
        name: &node.name,
        translation: (node.position != [0.0; 3]).then_some(node.position),
        rotation: (node.degrees != 0.0)
            .then(|| sin_cos(node.degrees / 2.0))
            .map(|(y, w)| [0.0, y as f32, 0.0, w as f32]),
        scale: node.scale.map(|scale| scale.map(|n| n as f32)),
        children: &node.children,
        extras: node.tags.as_ref().map(|tags| Either::Ours(NodeExtras { tags, own: node.extras.as_ref() })),
        ..form::Node::default()
    }
}

fn part_node<'a>(node: form::Node<'a>, part: &'a Part, first_mesh: u32) -> form::Node<'a> {
    form::Node {
        translation: (part.translation != [0.0; 3]).then(|| part.translation.map(f64::from)),
        rotation: (part.rotation != [0.0, 0.0, 0.0, 1.0]).then_some(part.rotation),
        scale: (part.scale != [1.0; 3]).then_some(part.scale),
        mesh: part.mesh.map(|mesh| first_mesh + mesh as u32),
        extras: part.extras.as_ref().map(Either::Theirs),
        ..node
    }
}

fn uri(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
    utf8_percent_encode(path, ESCAPED).to_string()
}

fn within_limit(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Diagnostic::error(format!("the model would be {} MiB or more, past the limit of 1 GiB", grouped(bytes >> 20)))
        .help("use textures = \"shared\" under [export], or fewer rooms and props")
        .at("export.textures"))
}
