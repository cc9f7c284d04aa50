//! A model's node tree.

use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::{
    Node, Skin,
    accessor::{DataType, Dimensions},
    scene::Transform,
};
use serde_json::{Map, Value};

use super::{Array, Result, Source, broken};

#[derive(Debug)]
pub(crate) struct Part {
    /// The node of the file that it comes from.
    pub(super) node: usize,
    pub name: String,
    pub parent: Option<usize>,
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    /// In the model's frame.
    pub placement: DAffine3,
    pub mesh: Option<usize>,
    pub extras: Option<Map<String, Value>>,
}

/// The nodes of the model's scene, each after its parent.
pub(super) fn parts(nodes: &[Node], source: &mut Source) -> Result<Vec<Part>> {
    let (document, roots) = (source.document, roots(nodes)?);
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let mut waiting: Vec<_> = match scene {
        Some(scene) => scene.nodes().map(|node| (node.index(), None)).collect(),
        None => roots.into_iter().map(|index| (index, None)).collect(),
    };
    let (mut parts, mut part_of) = (Vec::<Part>::new(), vec![None; nodes.len()]);
    while let Some(&(index, parent)) = waiting.get(parts.len()) {
        if part_of[index].replace(parts.len()).is_some() {
            return Err(broken(format!("node {index} is in the scene twice")));
        }
        waiting.extend(nodes[index].children().map(|child| (child.index(), Some(parts.len()))));
        let mut part = Part::new(&nodes[index], nodes[index].transform(), parent)?;
        part.placement = parent.map_or(part.placement, |parent| parts[parent].placement * part.placement);
        parts.push(part);
    }
    for (at, &(index, _)) in waiting.iter().enumerate() {
        let Some(skin) = nodes[index].skin().filter(|_| parts[at].mesh.is_some()) else { continue };
        source.left_out.insert("its skin".into());
        let Some(joint) = skin.joints().next().and_then(|joint| part_of[joint.index()]) else { continue };
        // A skinned mesh goes where its joints are, whatever its own node says.
        let inverse_bind = inverse_binds(&skin, source)?.map(|array| array.floats(0).map(f64::from));
        let inverse_bind = inverse_bind.map_or(DMat4::IDENTITY, |matrix| DMat4::from_cols_array(&matrix));
        let bound = parts[joint].placement * DAffine3::from_mat4(inverse_bind);
        if !bound.abs_diff_eq(parts[at].placement, 1e-4) {
            let matrix = DMat4::from(bound).to_cols_array_2d().map(|column| column.map(|n| n as f32));
            parts.push(Part::new(&nodes[index], Transform::Matrix { matrix }, None)?);
            parts[at].mesh = None;
        }
    }
    Ok(parts)
}

/// The nodes with no parent. The error is for any that don't form trees.
fn roots(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut has_parent = vec![false; nodes.len()];
    for child in nodes.iter().flat_map(Node::children) {
        if std::mem::replace(&mut has_parent[child.index()], true) {
            return Err(broken(format!("node {} has two parents, or is part of a cycle", child.index())));
        }
    }
    let roots: Vec<_> = (0..nodes.len()).filter(|&index| !has_parent[index]).collect();
    let (mut waiting, mut reached) = (roots.clone(), 0);
    while let Some(index) = waiting.pop() {
        waiting.extend(nodes[index].children().map(|child| child.index()));
        reached += 1;
    }
    if reached < nodes.len() { Err(broken("its nodes form a cycle")) } else { Ok(roots) }
}

/// A matrix for each joint. None stands for matrices that change nothing.
pub(super) fn inverse_binds(skin: &Skin, source: &mut Source) -> Result<Option<Array>> {
    let Some(accessor) = skin.inverse_bind_matrices() else { return Ok(None) };
    if (accessor.data_type(), accessor.dimensions()) != (DataType::F32, Dimensions::Mat4) {
        return Err(broken(format!("skin {} has matrices of the wrong type", skin.index())));
    }
    Array::read(&accessor, source).map(Some)
}

impl Part {
    fn new(node: &Node, transform: Transform, parent: Option<usize>) -> Result<Self> {
        Ok(Self {
            name: node.name().unwrap_or_default().to_owned(),
            mesh: node.mesh().map(|mesh| mesh.index()),
            extras: node.extras().as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()),
            ..Self::bare(node.index(), transform, parent)?
        })
    }

    /// With no name, mesh or extras, and placed as if it had no parent.
    pub(super) fn bare(node: usize, transform: Transform, parent: Option<usize>) -> Result<Self> {
        let (translation, rotation, scale) = transform.decomposed();
        if !translation.iter().chain(&scale).all(|n| n.is_finite()) {
            return Err(broken(format!("node {node} has a transform that isn't finite")));
        }
        // A matrix that scales to nothing, as hides a part, has no rotation.
        let turn = DQuat::from_array(rotation.map(f64::from)).normalize();
        let turn = if turn.is_finite() { turn } else { DQuat::IDENTITY };
        let [shift, stretch] = [translation, scale].map(|vector| DVec3::from(vector.map(f64::from)));
        Ok(Self {
            node,
            name: String::new(),
            parent,
            translation,
            rotation: turn.to_array().map(|n| n as f32),
            scale,
            placement: DAffine3::from_scale_rotation_translation(stretch, turn, shift),
            mesh: None,
            extras: None,
        })
    }
}
