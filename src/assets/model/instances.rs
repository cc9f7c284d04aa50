//! A node that draws its mesh many times gets a child for each time, as Godot would draw only one.

use std::collections::BTreeMap;

use gltf::{Node, accessor::Dimensions, scene::Transform};
use serde::Deserialize;

use super::{Array, Part, Result, Source, broken, extensions};
use crate::assets::Fault;

const MAX_PARTS: usize = 1_000_000;

/// The body of the extension.
#[derive(Deserialize)]
struct Instancing {
    /// Accessors, by name.
    attributes: BTreeMap<String, usize>,
}

/// The new parts come last, so the others keep their names. Gives whether there are any.
pub(super) fn expand(parts: &mut Vec<Part>, nodes: &[Node], source: &mut Source) -> Result<bool> {
    let before = parts.len();
    for parent in 0..before {
        let node = &nodes[parts[parent].node];
        let (Some(body), Some(mesh)) = (node.extension_value(extensions::INSTANCING), parts[parent].mesh) else {
            continue;
        };
        let transforms = transforms(node, body, MAX_PARTS.saturating_sub(parts.len()), source)?;
        // Not the whole name, which may be long and is repeated for each.
        let stem: String = parts[parent].name.chars().take(32).collect();
        for (number, transform) in transforms.into_iter().enumerate() {
            let part = Part::bare(node.index(), transform, Some(parent))?;
            let (name, placement) = (format!("{stem} instance {number}"), parts[parent].placement * part.placement);
            parts.push(Part { name, placement, mesh: Some(mesh), ..part });
        }
        parts[parent].mesh = None;
    }
    Ok(parts.len() > before)
}

fn transforms(node: &Node, body: &serde_json::Value, most: usize, source: &mut Source) -> Result<Vec<Transform>> {
    let damaged = || broken(format!("the instances of node {} are damaged", node.index()));
    let attributes = Instancing::deserialize(body).map_err(|_| damaged())?.attributes;
    let document = source.document;
    let accessor = |index: &usize| document.accessors().nth(*index).ok_or_else(damaged);
    let count = accessor(attributes.values().next().ok_or_else(damaged)?)?.count();
    if count > most {
        return Err(Fault::new("with its instances it is past the limit of 1,000,000 nodes", "export it smaller"));
    }
    let mut read = |name: &str, shape: Dimensions| match attributes.get(name).map(accessor).transpose()? {
        Some(accessor) if accessor.count() != count || accessor.dimensions() != shape => Err(damaged()),
        Some(accessor) => Array::read(&accessor, source).map(Some),
        None => Ok(None),
    };
    let translations = read("TRANSLATION", Dimensions::Vec3)?;
    let rotations = read("ROTATION", Dimensions::Vec4)?;
    let scales = read("SCALE", Dimensions::Vec3)?;
    if count == 0 {
        return Err(damaged());
    }
    let transform = |index| Transform::Decomposed {
        translation: translations.as_ref().map_or([0.0; 3], |array| array.floats(index)),
        rotation: rotations.as_ref().map_or([0.0, 0.0, 0.0, 1.0], |array| array.floats(index)),
        scale: scales.as_ref().map_or([1.0; 3], |array| array.floats(index)),
    };
    Ok((0..count).map(transform).collect())
}
