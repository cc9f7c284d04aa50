//! The vertices of all of a scene's meshes, in the arrays that a file will hold.
//!
//! A level may have hundreds of thousands of small meshes, so none has an allocation of its own. Most repeat another's
//! normals and indices, and those are kept once, which saves a third of the file.

use std::{hash::Hash, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::scene::MeshName;
use crate::ids::{MaterialId, MeshId, TiVec};

#[derive(Debug, Default)]
pub(crate) struct Geometry {
    pub meshes: TiVec<MeshId, Mesh>,
    /// Each relative to its node.
    pub positions: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    pub face_lists: Lists<Face>,
    pub index_lists: Lists<u32>,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub name: MeshName,
    /// In [`Geometry::positions`].
    pub vertices: Range<u32>,
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// In [`Geometry::index_lists`].
    pub indices: u32,
    /// Helper geometry has none.
    pub look: Option<Shading>,
    /// Indices come in twos, not threes.
    pub is_lines: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shading {
    pub material: MaterialId,
    /// In [`Geometry::uvs`].
    pub first_uv: u32,
    /// In [`Geometry::face_lists`].
    pub faces: u32,
}

/// Vertices in a row that face the same way. The floats are kept as bits, so that lists of these can be looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Face {
    pub(super) normal: [u32; 3],
    pub(super) tangent: [u32; 3],
    pub vertices: u32,
}

impl Face {
    pub fn normal(&self) -> [f32; 3] {
        self.normal.map(f32::from_bits)
    }

    /// The way that u grows.
    pub fn tangent(&self) -> [f32; 3] {
        self.tangent.map(f32::from_bits)
    }
}

/// Lists that are each kept once, by number.
#[derive(Debug)]
pub(crate) struct Lists<T> {
    pub all: Vec<Arc<[T]>>,
    numbers: FxHashMap<Arc<[T]>, u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Lists<T> {
    pub(super) fn number_of(&mut self, list: &[T]) -> u32 {
        if let Some(&number) = self.numbers.get(list) {
            return number;
        }
        let (number, list) = (self.all.len() as u32, Arc::<[T]>::from(list));
        self.all.push(list.clone());
        self.numbers.insert(list, number);
        number
    }
}
