//! A user's model, checked and taken apart, ready to be written into any number of levels.
//!
//! It is someone else's file. `gltf` checks its indices and little else, so sizes, offsets and the node tree are
//! checked here, and everything that it can make us read or compute is bounded.

mod arrays;
mod extent;
mod materials;
mod meshes;
mod parts;
mod source;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

pub(crate) use arrays::Array;
pub(crate) use extent::Extent;
pub(crate) use materials::{Looks, visit_textures};
pub(crate) use meshes::Geometry;
pub(crate) use parts::Part;
use source::Source;

use super::Fault;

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
    pub looks: Looks,
    pub extent: Extent,
    /// The extent as version 0.1 measured it, where that differs: with helper meshes, and without instances, morphs
    /// or skins. A stored spec's prop may fit only at that size.
    #[expect(dead_code)]
    pub former_extent: Option<Extent>,
    /// What it has that a level doesn't carry, as in "its animations".
    pub left_out: BTreeSet<String>,
}

impl Model {
    /// `used` gets every other file that was read or tried.
    pub(super) fn read(path: &Path, used: &mut Vec<PathBuf>) -> Result<Self> {
        let (document, mut source) = Source::open(path, used)?;
        let mut parts = parts::parts(&document, &mut source)?;
        let mut geometry = Geometry::read(&document, &mut parts, &mut source)?;
        let looks = Looks::read(&document, &mut geometry, &mut source)?;
        let extent = Extent::measure(&parts, &geometry)?;
        let stem = super::stem(path).split('.').next().unwrap_or_default().to_owned();
        let (hash, left_out) = (source.hasher.finalize(), source.left_out);
        Ok(Self { stem, hash, parts, geometry, looks, extent, former_extent: None, left_out })
    }
}

/// A fault that no setting of an exporter explains.
fn broken(cause: impl Into<String>) -> Fault {
    Fault::new(cause, "export it again as glTF 2.0, or download it again")
}

/// Numbers the items of a list in the order that they are first used, so that unused ones are never read.
#[derive(Default)]
struct Renumbering(rustc_hash::FxHashMap<usize, usize>);

impl Renumbering {
    fn get<T>(&mut self, old: usize, list: &mut Vec<T>, read: impl FnOnce() -> Result<T>) -> Result<usize> {
        if let Some(&new) = self.0.get(&old) {
            return Ok(new);
        }
        list.push(read()?);
        self.0.insert(old, list.len() - 1);
        Ok(list.len() - 1)
    }
}
