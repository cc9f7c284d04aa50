//! A user's model, checked and taken apart, ready to be written into any number of levels.
//!
//! It is someone else's file. `gltf` checks its indices and little else, so sizes, offsets and the node tree are
//! checked here, and everything that it can make us read or compute is bounded.

mod arrays;
mod baked;
mod clips;
mod draco;
mod extensions;
mod extent;
mod helpers;
mod instances;
mod json;
mod materials;
mod meshes;
mod meshopt;
mod parts;
mod pose;
mod skins;
mod source;

use std::{
    collections::BTreeSet,
    hash::Hash,
    path::{Path, PathBuf},
};

pub(crate) use arrays::Array;
pub(crate) use baked::{Baked, Batch};
pub(crate) use clips::{Channel, Clips, Interpolation, Property};
pub(super) use extensions::SPECULAR_GLOSSINESS;
pub(crate) use extent::Extent;
use gltf::Node;
pub(crate) use materials::{ModelMaterials, visit_textures};
pub(crate) use meshes::Geometry;
pub(crate) use parts::Part;
use rustc_hash::FxHashMap;
use source::Source;

use super::{Fault, Library, files};

type Result<T> = std::result::Result<T, Fault>;

#[derive(Debug)]
pub(crate) struct Model {
    /// Its file's name, up to the first dot.
    pub stem: String,
    /// Of every file that it was read from.
    pub hash: blake3::Hash,
    /// Its nodes, each after its parent.
    pub parts: Vec<Part>,
    pub geometry: Geometry,
    pub looks: ModelMaterials,
    pub clips: Clips,
    pub extent: Extent,
    /// The extent as version 0.1 measured it, where that differs: with helper meshes, and without instances, morphs
    /// or skins. A stored spec's prop may fit only at that size.
    pub former_extent: Option<Extent>,
    pub(super) shortcomings: Shortcomings,
    /// Roughly the bytes that decompressing, posing and instancing added to it, without its images.
    pub(super) growth: u64,
}

/// What its user is to be warned of.
#[derive(Debug)]
pub(super) struct Shortcomings {
    /// What it has that a level doesn't carry, as in "its cameras".
    pub left_out: BTreeSet<String>,
    /// Material extensions that its look depends on, and that some importers don't read.
    pub unevenly_read: Vec<String>,
    /// The name of a part that asks to be a collider.
    pub collider: Option<String>,
    /// Why its pose and instances couldn't be worked out.
    pub unposed: Option<Fault>,
    /// Why its animations couldn't be read.
    pub unanimated: Option<Fault>,
}

impl Model {
    /// `used` gets every other file that was read or tried.
    pub(super) fn read(path: &Path, library: &Library, used: &mut Vec<PathBuf>) -> Result<Self> {
        let bytes = files::read(path, library.files)?;
        let container = json::unpack(&bytes)?;
        let json::Parsed { document, animations, was_mended } = json::parse(container.json)?;
        extensions::check_required(&document)?;
        let was_accepted = !was_mended && extensions::were_all_accepted_formerly(&document);
        let mut source = Source::new(&document, container.blob, path, library, used);
        source.add_file(&bytes)?;
        source.left_out.extend(extensions::left_out(&document));
        source.left_out.extend(document.cameras().next().map(|_| "its cameras".into()));

        let nodes: Vec<_> = document.nodes().collect();
        let mut parts = parts::parts(&nodes, &mut source)?;
        let mut geometry = Geometry::read(&mut parts, &mut source)?;
        let as_stored = Extent::measure(&parts, &geometry)?;
        let plain_bytes = if was_accepted { bytes_held(&parts, &geometry) } else { source.read_bytes };

        let collider = helpers::collider(&parts);
        let had_helpers = helpers::hide(&mut parts, &nodes);
        geometry.prune(&mut parts);
        let looks = ModelMaterials::read(&mut geometry, &mut source)?;
        let (posed, unposed) = match pose_and_expand(&mut parts, &nodes, &mut geometry, &mut source) {
            Ok(extent) => (extent, None),
            Err(fault) if was_accepted => (None, Some(fault)),
            Err(fault) => return Err(fault),
        };
        geometry.prune(&mut parts);
        let extent = match posed {
            Some(extent) => extent,
            // With nothing left to draw, it still takes its space.
            None if geometry.meshes.is_empty() => Extent { triangles: 0, ..as_stored.clone() },
            None if had_helpers => Extent::measure(&parts, &geometry)?,
            None => as_stored.clone(),
        };

        let read_clips = |stored| Clips::read(&stored, &parts, &nodes, &mut source);
        let (clips, unanimated) = match animations.map(read_clips).transpose() {
            Ok(clips) => (clips.unwrap_or_default(), None),
            Err(fault) if was_accepted => (Clips::default(), Some(fault)),
            Err(fault) => return Err(fault),
        };

        let unevenly_read = extensions::unevenly_read(&document, &looks.extensions);
        let growth = bytes_held(&parts, &geometry).saturating_sub(plain_bytes)
            + clips.bytes_held().saturating_sub(source.read_bytes);
        Ok(Self {
            stem: files::stem(path).split('.').next().unwrap_or_default().to_owned(),
            hash: source.hasher.finalize(),
            parts,
            geometry,
            looks,
            clips,
            former_extent: (was_accepted && !as_stored.takes_the_space_of(&extent)).then_some(as_stored),
            extent,
            shortcomings: Shortcomings { left_out: source.left_out, unevenly_read, collider, unposed, unanimated },
            growth,
        })
    }
}

/// Gives the new extent, if anything changed. After a fault, `parts` are as they were.
fn pose_and_expand(
    parts: &mut Vec<Part>,
    nodes: &[Node],
    geometry: &mut Geometry,
    source: &mut Source,
) -> Result<Option<Extent>> {
    let meshes_before: Vec<_> = parts.iter().map(|part| part.mesh).collect();
    let mut attempt = || {
        let is_posed = pose::fix(parts, nodes, geometry, source)?;
        let is_expanded = instances::expand(parts, nodes, source)?;
        (is_posed || is_expanded).then(|| Extent::measure(parts, geometry)).transpose()
    };
    attempt().inspect_err(|_| {
        parts.truncate(meshes_before.len());
        parts.iter_mut().zip(meshes_before).for_each(|(part, mesh)| part.mesh = mesh);
    })
}

/// Roughly.
fn bytes_held(parts: &[Part], geometry: &Geometry) -> u64 {
    geometry.bytes_held() + parts.iter().map(|part| (size_of::<Part>() + part.name.len()) as u64).sum::<u64>()
}

/// A fault that no setting of an exporter explains.
fn broken(cause: impl Into<String>) -> Fault {
    Fault::new(cause, "export it again as glTF 2.0, or download it again")
}

/// Numbers the items of a list in the order that they are first used, so that unused ones are never read.
struct Renumbering<Key = usize>(FxHashMap<Key, usize>);

impl<Key> Default for Renumbering<Key> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Key: Eq + Hash> Renumbering<Key> {
    fn get<T>(&mut self, old: Key, list: &mut Vec<T>, read: impl FnOnce() -> Result<T>) -> Result<usize> {
        if let Some(&new) = self.0.get(&old) {
            return Ok(new);
        }
        list.push(read()?);
        self.0.insert(old, list.len() - 1);
        Ok(list.len() - 1)
    }
}
