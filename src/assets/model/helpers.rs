//! Meshes that a model holds for an engine's use, and not to be seen: colliders, occluders and the like.
//!
//! Their authors mark them by name. A level renames every node, so no importer would hide them any more.

use gltf::Node;

use super::{Part, extensions};

/// Godot's hints for a node that it removes, with all that is under it.
const REMOVED: [&str; 2] = ["noimp", "occonly"];
/// Godot's hints for a mesh that it turns into something unseen.
const UNSEEN: [&str; 3] = ["colonly", "convcolonly", "navmesh"];
/// Godot's hints for a mesh that collides.
const COLLIDING: [&str; 4] = ["col", "convcol", "colonly", "convcolonly"];
/// How Unreal's collision meshes begin: convex, box, sphere and capsule.
const UNREAL_COLLIDERS: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

/// The first part that asks to be a collider.
pub(super) fn collider(parts: &[Part]) -> Option<String> {
    let collides = |name: &str| has_hint(name, &COLLIDING) || is_unreal_collider(name);
    parts.iter().find(|part| part.mesh.is_some() && collides(&part.name)).map(|part| part.name.clone())
}

/// Takes their meshes from such parts, which stay as empty nodes. Gives whether there were any.
pub(super) fn hide(parts: &mut [Part], nodes: &[Node]) -> bool {
    let is_invisible =
        |node: &Node| node.extension_value(extensions::VISIBILITY).is_some_and(|v| v["visible"] == false);
    // By node, not by part: a skinned mesh's part may have been lifted out of its node's tree.
    let (mut is_removed, mut found) = (vec![false; nodes.len()], false);
    for part in parts {
        let node = &nodes[part.node];
        if is_removed[part.node] || has_hint(&part.name, &REMOVED) || is_invisible(node) {
            is_removed[part.node] = true;
            node.children().for_each(|child| is_removed[child.index()] = true);
        }
        if is_removed[part.node] || has_hint(&part.name, &UNSEEN) || is_unreal_collider(&part.name) {
            found |= part.mesh.take().is_some();
        }
    }
    found
}

/// Godot's rule: in any letter case, `$hint` anywhere, or `-hint` or `_hint` at the end, before any copy's number.
fn has_hint(name: &str, hints: &[&str]) -> bool {
    // It has already turned what a node's name can't hold into underscores.
    let name = name.to_lowercase().replace(['.', ':', '@', '/', '"', '%'], "_");
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c <= ' ' || c == '_');
    hints.iter().any(|hint| {
        name.contains(&format!("${hint}")) || name.strip_suffix(hint).is_some_and(|rest| rest.ends_with(['-', '_']))
    })
}

fn is_unreal_collider(name: &str) -> bool {
    UNREAL_COLLIDERS.iter().any(|prefix| name.starts_with(prefix))
}
