//! A scene as a GLB, or as a `.gltf` and a `.bin`.

mod baked;
mod buffer;
mod clip_limits;
mod clips;
mod extras;
mod form;
mod lights;
mod materials;
mod meshes;
mod models;
mod nodes;
mod surfaces;

use std::sync::Arc;

use buffer::Buffer;
pub(crate) use clip_limits::animation_warning;
use clips::{Animations, Keyframes};
use form::{Document, Lights, Punctual, Root};
use gltf_json as json;
#[cfg(feature = "cli")]
pub(crate) use lights::light_scale;
use meshes::{Accessors, Meshes, Stored};
use nodes::{ModelNodes, Nodes};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    PiecedFile,
    json::{Compact, append},
    names::{self, PropNames},
    size,
};
use crate::{
    assets::Image,
    diagnostic::Result,
    furnish::Furnished,
    ids::{MaterialId, RuleId, TiVec, ti_vec},
    mesh::Scene,
};

const _: () = assert!(cfg!(target_endian = "little"), "glTF is little-endian, and floats are written as they are held");

/// Gathers what nodes and meshes refer to.
struct Writer<'a> {
    level: &'a Furnished,
    /// Folders between the output folder and the file.
    depth: usize,
    root: Root<'a>,
    buffer: Buffer<'a>,
    textures: FxHashMap<(u32, u32), u32>,
    images: FxHashMap<blake3::Hash, u32>,
    image_names: FxHashSet<String>,
    /// Models' materials.
    carried: FxHashMap<blake3::Hash, u32>,
    shared_names: FxHashSet<String>,
    mesh_names: names::Unique,
    /// Images that the file points to and doesn't hold.
    shared: Vec<Arc<Image>>,
}

/// A file that is ready to be written.
pub(super) struct Gltf<'a> {
    root: Root<'a>,
    buffer: Buffer<'a>,
    stored: Stored<'a>,
    nodes: Nodes<'a>,
    keyframes: Option<Keyframes>,
    /// Images that the file points to and doesn't hold.
    pub shared: Vec<Arc<Image>>,
}

impl<'a> Writer<'a> {
    fn new(level: &'a Furnished, scene: &Scene, depth: usize) -> Self {
        let mut root = Root::default();
        root.asset.generator = Some("Undercroft".into());
        let name = Some(names::inert(&level.name));
        root.scenes.push(json::Scene { name, nodes: vec![json::Index::new(0)], extensions: None, extras: None });
        Self {
            level,
            depth,
            root,
            buffer: Buffer::default(),
            textures: FxHashMap::default(),
            images: FxHashMap::default(),
            image_names: FxHashSet::default(),
            carried: FxHashMap::default(),
            shared_names: if scene.models.is_empty() && scene.baked.is_empty() {
                FxHashSet::default()
            } else {
                models::shared_names(level)
            },
            mesh_names: names::Unique::default(),
            shared: Vec::new(),
        }
    }

    /// Those that the scene uses, in the spec's order.
    fn materials(&mut self, scene: &Scene) -> TiVec<MaterialId, Option<u32>> {
        let all = &self.level.spec.materials;
        let mut used: TiVec<MaterialId, bool> = ti_vec![false; all.len()];
        scene.geometry.meshes.iter().filter_map(|mesh| mesh.look).for_each(|look| used[look.material] = true);
        all.iter().zip(used).map(|(material, is_used)| is_used.then(|| self.material(material))).collect()
    }

    /// One for each rule that has a lit prop in the scene.
    fn lights(&mut self, scene: &Scene) -> TiVec<RuleId, Option<u32>> {
        let (spec, mut all) = (&self.level.spec, Vec::new());
        let mut numbers: TiVec<RuleId, Option<u32>> = ti_vec![None; spec.props.len()];
        for prop in self.level.contents.props[..scene.props.len()].iter().filter(|prop| prop.is_lit) {
            let rule = &spec.props[prop.rule];
            if let (None, Some(light)) = (numbers[prop.rule], &rule.light) {
                numbers[prop.rule] = Some(form::push(&mut all, lights::light(&rule.name, light, spec.export.engine)));
            }
        }
        if !all.is_empty() {
            self.root.extensions_used.insert(lights::EXTENSION);
            self.root.extensions = Some(Punctual { body: Lights { lights: all } });
        }
        numbers
    }
}

impl<'a> Gltf<'a> {
    pub fn new(level: &'a Furnished, scene: &'a Scene, depth: usize) -> Self {
        let mut writer = Writer::new(level, scene, depth);
        let materials = writer.materials(scene);
        let own_meshes = scene.geometry.meshes.len() as u32;
        let models =
            scene.models.iter().map(|model| ModelNodes::new(model, own_meshes + writer.model(model))).collect();
        let (names, first_baked) = (PropNames::new(&level.spec), own_meshes + writer.root.meshes.len() as u32);
        scene.baked.iter().for_each(|mesh| writer.baked(mesh, &names));
        let lights = writer.lights(scene);
        let Writer { root, mut buffer, shared, .. } = writer;
        let stored = Stored::new(&scene.geometry, materials, &level.spec, &mut buffer);
        let nodes = Nodes { level, scene, models, members: nodes::members(level, scene), lights, first_baked, names };
        let keyframes = Keyframes::new(&nodes, &mut buffer);
        Self { root, buffer, stored, nodes, keyframes, shared }
    }

    /// Appends the JSON to `out`. A GLB has no `bin_path`.
    fn write_json(&mut self, bin_path: Option<&str>, out: &mut Vec<u8>) -> Result<()> {
        let length = self.buffer.len();
        size::check_model(self.nodes.level, length)?;
        self.root.buffer_views = self.buffer.views();
        // Engines import a `.gltf` again only when its own bytes change, so it holds a hash of the `.bin`.
        let (name, uri) = (bin_path.map(|_| self.buffer.hash().to_hex()[..32].to_owned()), bin_path.map(uri));
        self.root.buffers.push(json::Buffer { byte_length: length.into(), name, uri, extensions: None, extras: None });
        let (ours, shared) = (&self.stored, self.buffer.accessors.as_slice());
        let document = Document {
            root: &self.root,
            nodes: &self.nodes,
            meshes: Meshes {
                theirs: &self.root.meshes,
                ours,
                first_accessor: shared.len() as u32,
                names: &self.nodes.names,
            },
            accessors: Accessors { shared, ours },
            animations: self.keyframes.as_ref().map(|keyframes| Animations { nodes: &self.nodes, keyframes }),
        };
        let channels = self.keyframes.as_ref().map_or(0, |keyframes| keyframes.channels);
        let guess = size::of_model_json(self.nodes.level, self.nodes.scene, channels);
        let json_length = guess.settle(size::MAX_BYTES - length, &document, Compact);
        size::check_model(self.nodes.level, json_length.least + length)?;
        out.reserve(json_length.likely as usize + if length <= PiecedFile::SMALL { length as usize + 16 } else { 0 });
        append(&document, Compact, out);
        size::check_model(self.nodes.level, out.len() as u64 + length)
    }

    pub fn glb(mut self, path: String) -> Result<PiecedFile<'a>> {
        // The header's lengths are filled in once they are known.
        let mut bytes = b"glTF\x02\0\0\0________JSON".to_vec();
        self.write_json(None, &mut bytes)?;
        bytes.resize(bytes.len().next_multiple_of(4), b' ');
        let (json_length, length) = (bytes.len() as u32 - 20, self.buffer.len() as u32);
        bytes.extend_from_slice(&length.to_le_bytes());
        bytes.extend_from_slice(b"BIN\0");
        let total = bytes.len() as u32 + length;
        bytes[8..16].copy_from_slice([total, json_length].map(u32::to_le_bytes).as_flattened());
        Ok(PiecedFile::new(path, bytes).followed_by(self.buffer.into_pieces()))
    }

    pub fn with_bin(mut self, path: String, bin_path: String) -> Result<[PiecedFile<'a>; 2]> {
        let mut text = Vec::new();
        self.write_json(Some(&bin_path), &mut text)?;
        text.push(b'\n');
        Ok([PiecedFile::new(path, text), PiecedFile::new(bin_path, Vec::new()).followed_by(self.buffer.into_pieces())])
    }
}

fn uri(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
    utf8_percent_encode(path, ESCAPED).to_string()
}
