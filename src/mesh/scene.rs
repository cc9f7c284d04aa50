//! A level as a tree of named nodes, in no file's form.

use std::sync::Arc;

use serde::Serialize;

use super::surface::Mesh;
use crate::{
    assets::Model,
    geom::{Bounds, Point},
    spec::Extras,
};

#[derive(Debug)]
pub(crate) struct Scene {
    /// The first is the root.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    /// Each once.
    pub models: Vec<Arc<Model>>,
    /// Of what a player sees: helper geometry is in neither this nor `triangles`.
    pub bounds: Bounds,
    pub triangles: usize,
    pub lights: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Node {
    pub name: String,
    /// Relative to its parent.
    pub position: Point,
    /// About +Y.
    pub degrees: f64,
    pub scale: Option<[f64; 3]>,
    pub children: Vec<u32>,
    pub content: Content,
    pub tags: Option<Tags>,
    /// The user's own, written beside the tags.
    pub extras: Option<Extras>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Content {
    #[default]
    Empty,
    Mesh(u32),
    /// That of the prop rule with this index.
    Light(u32),
    /// A node of a model, which has its own transform.
    Part {
        model: u32,
        part: u32,
    },
}

/// What a game can read from a node's `extras`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Tags {
    Root {
        name: String,
        seed: String,
    },
    /// A room, a corridor or a flight.
    Space {
        id: usize,
        role: String,
        storey: usize,
        #[serde(flatten)]
        plot: Option<Plot>,
    },
    Key {
        id: usize,
        room: usize,
    },
    Door {
        id: usize,
        room: usize,
        corridor: usize,
        key: i64,
    },
    Prop {
        prop: String,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        solid: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        door: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<usize>,
    },
    Solid {
        solid: bool,
    },
}

/// A room's place in the progression.
#[derive(Debug, Serialize)]
pub(crate) struct Plot {
    pub distance: usize,
    pub locks_before: usize,
    pub main_path: bool,
}

pub(super) const ROOT: usize = 0;

impl Scene {
    pub(super) fn new(root: Node) -> Self {
        Self {
            nodes: vec![root],
            meshes: Vec::new(),
            models: Vec::new(),
            bounds: Bounds::EMPTY,
            triangles: 0,
            lights: 0,
        }
    }

    pub(super) fn add(&mut self, parent: usize, node: Node) -> usize {
        let index = self.nodes.len();
        self.nodes[parent].children.push(index as u32);
        self.nodes.push(node);
        index
    }

    /// Adds a node named as the mesh is.
    pub(super) fn add_mesh(&mut self, parent: usize, mesh: Mesh) -> &mut Node {
        if mesh.material.is_some() {
            let origin = self.nodes[parent].position;
            mesh.positions.iter().for_each(|p| self.bounds.include([0, 1, 2].map(|a| origin[a] + f64::from(p[a]))));
            self.triangles += mesh.indices.len() / 3;
        }
        let mut node = Node { name: mesh.name.clone(), ..Node::default() };
        // glTF has no empty mesh.
        if !mesh.indices.is_empty() {
            node.content = Content::Mesh(self.meshes.len() as u32);
            self.meshes.push(mesh);
        }
        let index = self.add(parent, node);
        &mut self.nodes[index]
    }
}
