//! The node of a floor, a wall or the like, and those of the kit's pieces under it.

use serde::ser::SerializeSeq;

use super::{
    extras::{Extras, NodeExtras},
    form::{Children, Node},
    nodes::{Nodes, span},
};
use crate::{
    export::names,
    geom::tidy,
    mesh::{Content, PlacedPiece, Purpose, Surface},
    spec::Collision,
};

/// Its pieces, and its merged mesh if it has one of its own too.
pub(super) fn child_count(surface: &Surface) -> u32 {
    surface.pieces.len() as u32 + u32::from(surface.mesh.is_some() && surface.merged.is_some())
}

impl Nodes<'_> {
    /// `number` is its own, and `children` is only for reuse.
    pub(super) fn surface<L: SerializeSeq>(
        &self,
        surface: &Surface,
        number: u32,
        children: &mut Vec<u32>,
        list: &mut L,
    ) -> Result<(), L::Error> {
        let (spec, stem) = (&self.level.spec, names::mesh(surface.name, &self.names));
        let (mut name, merged) = (stem, surface.merged.map(|index| self.first_baked + index));
        name.push_str(names::import_hint(surface.purpose, spec));
        let is_marked =
            matches!(surface.purpose, Purpose::Solid | Purpose::Pieces) && spec.export.collision == Collision::Extras;
        children.clear();
        children.extend(number + 1..=number + child_count(surface));
        list.serialize_element(&Node {
            mesh: surface.mesh.map(|id| id.index() as u32).or(merged),
            children: Children::of(children),
            extras: is_marked.then_some(Extras::Ours(NodeExtras::SOLID)),
            ..Node::named(&name)
        })?;
        if surface.mesh.is_some() && merged.is_some() {
            list.serialize_element(&Node { mesh: merged, ..Node::named(&names::piece(stem, 0)) })?;
        }
        for (index, PlacedPiece { content, transform }) in self.scene.pieces[span(&surface.pieces)].iter().enumerate() {
            let (name, mesh) = match *content {
                Content::Baked(own) => (names::piece(stem, index), self.first_baked + own),
                Content::Trim(id) => (names::mesh(self.scene.geometry.meshes[id].name, &self.names), id.index() as u32),
                Content::Collider(id) => (names::collider(stem, spec), id.index() as u32),
            };
            let (scale, rotation, translation) = transform.to_scale_rotation_translation();
            let (scale, rotation) = (scale.as_vec3().to_array(), rotation.as_quat().to_array().map(|part| part + 0.0));
            list.serialize_element(&Node {
                translation: Some(translation.to_array().map(tidy)),
                rotation: (rotation != [0.0, 0.0, 0.0, 1.0]).then_some(rotation),
                scale: (scale != [1.0; 3]).then_some(scale),
                mesh: Some(mesh),
                ..Node::named(&name)
            })?;
        }
        Ok(())
    }
}
