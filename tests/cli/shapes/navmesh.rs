//! Navmeshes where many solid props stand against slanted walls.

use std::collections::BTreeMap;

use crate::support::Project;

/// Metres. Godot takes corners in one such cube for the same, and reports an edge that three triangles then share.
const MERGED: f32 = 0.025;

fn triangles(glb: &[u8]) -> Vec<[[f32; 3]; 3]> {
    let file = gltf::Gltf::from_slice(glb).unwrap();
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    let positions: Vec<_> = reader.read_positions().unwrap().collect();
    let corners: Vec<_> = reader.read_indices().unwrap().into_u32().map(|index| positions[index as usize]).collect();
    corners.as_chunks().0.to_vec()
}

#[test]
fn no_triangle_is_folded_over_and_no_edge_is_in_three() {
    let project = Project::with_crypt(
        "pack.count = 16\nexport.textures = 'shared'\nrooms.shapes = ['cave', 'cave', 'round', 'octagon']\n\
         props.rock = { count = 14, size = [0.5, 0.8], rotation = 'random', solid = true, optional = true }\n\
         [corridors]\n[navmesh]",
    );
    project.build(&[]).succeeds();
    assert_eq!(project.levels("out").len(), 16);
    for level in project.levels("out") {
        let mut edges = BTreeMap::<_, usize>::new();
        for [a, b, c] in triangles(&project.read(&format!("out/{level}.nav.glb"))) {
            assert!((b[2] - a[2]) * (c[0] - a[0]) > (b[0] - a[0]) * (c[2] - a[2]), "{level}: {a:?} {b:?} {c:?}");
            let [a, b, c] = [a, b, c].map(|corner| corner.map(|metres| (metres / MERGED).floor() as i32));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from.min(to), from.max(to))).or_default() += 1;
            }
        }
        assert_eq!(edges.values().max(), Some(&2), "{level}");
    }
}
