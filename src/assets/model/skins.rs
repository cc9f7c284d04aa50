//! The parts that no animation may move, because a skinned mesh is fixed in its pose.
//!
//! A skinned mesh follows its joints and not its own node. Fixed, it does the opposite. So the two agree only on a node
//! that has the mesh and all of its joints under it. Any other node above one of them stays still: moving it would
//! leave a sword floating beside the hand that held it.

use std::collections::BTreeSet;

use gltf::Node;

use super::{Part, Result, Source};

/// For each part, whether it is such a one. `part_of` is by node.
pub(super) fn fixed_parts(
    parts: &[Part],
    nodes: &[Node],
    part_of: &[Option<usize>],
    source: &mut Source,
) -> Result<Vec<bool>> {
    let mut is_fixed = vec![false; parts.len()];
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.mesh.is_some()) {
        let Some(skin) = nodes[part.node].skin() else { continue };
        // Each part comes after its parent, so the last climbs until all have met. None is the model's own frame.
        let joints = skin.joints().map(|joint| part_of[joint.index()]);
        let mut climbing: BTreeSet<_> = joints.chain([Some(index)]).collect();
        while climbing.len() > 1
            && let Some(Some(last)) = climbing.pop_last()
        {
            // It takes no memory, but many deep skins would take any amount of time.
            source.unpacks(size_of::<[usize; 4]>() as u64)?;
            is_fixed[last] = true;
            climbing.insert(parts[last].parent);
        }
    }
    Ok(is_fixed)
}
