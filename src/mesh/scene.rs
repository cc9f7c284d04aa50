//! A level as groups of meshes and props, in no file's form and for no engine. `export` names them.

use std::{ops::Range, sync::Arc};

use glam::DAffine3;

use super::geometry::Geometry;
use crate::{
    assets::{Baked, Model},
    furnish::SpaceId,
    geom::{Bounds, Point},
    ids::{DoorId, FlightId, KeyId, MeshId, RuleId},
};

#[derive(Debug)]
pub(crate) struct Scene {
    pub groups: Vec<Group>,
    /// Each group's, one group after another, and then the level's own.
    pub surfaces: Vec<Surface>,
    /// One for each of the level's props, in the same order.
    pub props: Vec<PlacedProp>,
    /// Each surface's, one after another.
    pub pieces: Vec<PlacedPiece>,
    pub baked: Vec<BakedMesh>,
    pub occluders: Vec<Occluder>,
    pub geometry: Geometry,
    /// Each once.
    pub models: Vec<Arc<Model>>,
    /// Of what a player sees: helper geometry is in neither this nor `triangles`.
    pub bounds: Bounds,
    pub triangles: u64,
    pub lights: usize,
    pub draw_calls: u64,
}

/// A node under the root.
#[derive(Debug)]
pub(crate) struct Group {
    pub subject: Subject,
    pub position: Point,
    /// About +Y.
    pub degrees: f64,
    /// In [`Scene::surfaces`].
    pub surfaces: Range<u32>,
    /// In [`Scene::props`].
    pub props: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Space(SpaceId),
    Stairs(FlightId),
    Door(DoorId),
    Key(KeyId),
}

/// A node with a mesh of ours, or with a kit's pieces, or both.
#[derive(Clone, Debug)]
pub(crate) struct Surface {
    pub name: MeshName,
    pub purpose: Purpose,
    /// None if it has nothing in it.
    pub mesh: Option<MeshId>,
    /// In [`Scene::baked`]: more for its mesh.
    pub merged: Option<u32>,
    /// In [`Scene::pieces`].
    pub pieces: Range<u32>,
}

/// What a space hides. It is a node under the root, as Godot's importer heeds no transform but an occluder's own.
#[derive(Debug)]
pub(crate) struct Occluder {
    pub name: MeshName,
    pub position: Point,
    pub mesh: MeshId,
}

/// A node under a surface.
#[derive(Debug)]
pub(crate) struct PlacedPiece {
    pub content: Content,
    /// Relative to its group. It only scales, turns and moves.
    pub transform: DAffine3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content {
    /// In [`Scene::baked`].
    Baked(u32),
    /// It collides as its convex hull.
    Collider(MeshId),
    /// What runs across a secret door's panel, and goes with it.
    Trim(MeshId),
}

/// A kit's piece, or with a name, all that one surface has merged.
#[derive(Debug)]
pub(crate) struct BakedMesh {
    pub name: Option<MeshName>,
    pub baked: Arc<Baked>,
}

/// What a mesh is of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MeshName {
    Of(Subject, Element),
    /// The plain shape that collides in place of a kit's pieces.
    ShellOf(Subject, Element),
    SplitLines,
    Navmesh(NavmeshPart),
    /// The box that the props of one rule and model collide as.
    PropBody {
        rule: RuleId,
        shape: u32,
    },
    /// One prop's, where it stands.
    PropBox {
        space: SpaceId,
        rule: RuleId,
        number: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NavmeshPart {
    Whole,
    /// All that is reached from a room with no gate on the way. They are numbered in the order of their first rooms.
    Region(u32),
    /// The way through a gated door.
    Gate(DoorId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Floor,
    /// A handmade room's floor of another material, by number.
    Inlay(u16),
    /// What its pits have of one material.
    Pit(u16),
    /// A room that the user modelled.
    Model,
    Walls,
    Ceiling,
    Trim,
    Occluder,
    /// Merged.
    Props,
    Leaf,
    Panel,
    PanelTrim,
    Steps,
    Ramp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// It is drawn, and a player passes through it or collides with something else.
    Seen,
    /// It is drawn, and collides as its own triangles.
    Solid,
    /// It is drawn and is solid, but a shell collides in its place.
    Pieces,
    /// It collides as its own triangles, and isn't drawn.
    Shell,
    /// It collides as its convex hull, and isn't drawn.
    Collider,
    Navmesh,
}

#[derive(Debug)]
pub(crate) struct PlacedProp {
    /// Relative to its group.
    pub position: Point,
    /// In [`Scene::models`].
    pub model: Option<u32>,
    /// Its models are in its space's merged mesh.
    pub is_merged: bool,
    pub collider: Option<MeshId>,
}

impl Scene {
    /// Those in no group.
    pub fn own_surfaces(&self) -> &[Surface] {
        &self.surfaces[self.groups.last().map_or(0, |last| last.surfaces.end as usize)..]
    }
}
