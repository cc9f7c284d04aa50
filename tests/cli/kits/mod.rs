//! Modular kits: what is refused and why, what styles and bases do to them, and what is exported.

mod export;
mod keys;
mod pieces;
mod sizes;

use std::collections::BTreeSet;

use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::{
    remedies::{alternatives, diagnostics},
    support::Project,
};

const SPEC: &str = "configs/crypt.toml";
/// Its own keys start on line 6.
const LEVEL: &str = "map = { width = 24, depth = 20, cell_size = 2 }\nsplit.rooms = 3\n[corridors]\n[walls]\n[kit]\n";
const WHOLE_KIT: &str = "\
wall = ['kit/wall.glb', 'kit/wall.glb', 'kit/wall_half.glb']
pillar = 'kit/pillar.glb'
floor = ['kit/floor.glb', 'kit/floor_small.glb']
doorway = 'kit/doorway.glb'
leaf = 'door'
stairs = 'kit/stairs.glb'
";

/// With the repository's kit and props, and these lines under `[kit]`.
fn project(lines: &str) -> Project {
    let project = Project::new();
    project.copy_from_repository("configs/kit", "configs/kit");
    project.copy_from_repository("configs/models", "configs/models");
    project.respec(lines);
    project
}

type Triangles = Vec<[[f32; 3]; 3]>;

/// The far face of a box along `axis`, or the near one. It looks outward.
fn face(spans: [[f32; 2]; 3], axis: usize, is_far: bool) -> Triangles {
    let corner = |[u, v]: [usize; 2]| {
        let mut ends = [usize::from(is_far); 3];
        (ends[(axis + 1) % 3], ends[(axis + 2) % 3]) = if is_far { (u, v) } else { (v, u) };
        [0, 1, 2].map(|axis| spans[axis][ends[axis]])
    };
    vec![[[0, 0], [1, 0], [1, 1]].map(corner), [[0, 0], [1, 1], [0, 1]].map(corner)]
}

fn cuboid(x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> Triangles {
    (0..3).flat_map(|axis| [false, true].map(|is_far| face([x, y, z], axis, is_far))).flatten().collect()
}

/// A wall of 4 by 3 m, with an opening in its middle.
fn frame(width: f32, height: f32) -> Triangles {
    let (half, z) = (width / 2.0, [-0.2, 0.2]);
    let jambs = [[-2.0, -half], [half, 2.0]].map(|x| cuboid(x, [0.0, 3.0], z));
    [jambs.concat(), cuboid([-half, half], [height, 3.0], z)].concat()
}

impl Project {
    fn respec(&self, lines: &str) {
        self.write(SPEC, format!("{LEVEL}{lines}"));
    }

    /// Writes `configs/odd.gltf`, with a node for each part.
    fn with_odd(self, parts: &[(&str, Triangles)]) -> Self {
        let mut model =
            json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": Vec::from_iter(0..parts.len()) }] });
        for (index, (name, triangles)) in parts.iter().enumerate() {
            let corners = triangles.as_flattened();
            let bytes: Vec<_> = corners.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
            let end = |pick: fn(f32, f32) -> f32| [0, 1, 2].map(|axis| corners.iter().map(|at| at[axis]).reduce(pick));
            let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(&bytes));
            let accessor = json!({
                "bufferView": index, "componentType": 5126, "type": "VEC3", "count": corners.len(),
                "min": end(f32::min), "max": end(f32::max),
            });
            for (list, item) in [
                ("buffers", json!({ "byteLength": bytes.len(), "uri": uri })),
                ("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() })),
                ("accessors", accessor),
                ("meshes", json!({ "primitives": [{ "attributes": { "POSITION": index } }] })),
                ("nodes", json!({ "name": name, "mesh": index })),
            ] {
                model[list] = model[list].as_array().into_iter().flatten().cloned().chain([item]).collect();
            }
        }
        self.write("configs/odd.gltf", model.to_string());
        self
    }
}

/// The spec gets one diagnostic, with these phrases. Gives its help.
#[track_caller]
fn help(project: &Project, phrases: &[&str]) -> String {
    let all = diagnostics(project, SPEC, &[]);
    let [only] = &all[..] else { panic!("{all:#?}") };
    let rendered = only["rendered"].as_str().unwrap();
    phrases.iter().for_each(|phrase| assert!(rendered.contains(phrase), "no {phrase:?} in\n{rendered}"));
    only["help"].as_str().unwrap().to_owned()
}

/// The same, and each alternative in the help leaves no diagnostic at all. Gives the keys that they set.
#[track_caller]
fn mended_by(project: &Project, phrases: &[&str]) -> Vec<String> {
    let alternatives = alternatives(&help(project, phrases));
    for settings in &alternatives {
        assert_eq!(diagnostics(project, SPEC, settings), [Value::Null; 0], "with {settings:?}");
    }
    alternatives.concat().iter().map(|setting| setting.split('=').next().unwrap().to_owned()).collect()
}

/// The model that was built, or its file of colliders.
struct Built(gltf::Gltf);

impl Built {
    #[track_caller]
    fn new(project: &Project, flags: &[&str]) -> Self {
        project.build(flags).succeeds();
        Self::read(project, "out/crypt.glb")
    }

    fn read(project: &Project, path: &str) -> Self {
        Self(gltf::Gltf::from_slice(&project.read(path)).unwrap())
    }

    fn find(&self, name: &str) -> Option<gltf::Node<'_>> {
        self.0.nodes().find(|node| node.name() == Some(name))
    }

    #[track_caller]
    fn node(&self, name: &str) -> gltf::Node<'_> {
        self.find(name).unwrap_or_else(|| panic!("there is no {name}"))
    }

    /// The kit's files whose pieces a node holds.
    #[track_caller]
    fn pieces_in(&self, name: &str) -> BTreeSet<&str> {
        self.node(name).children().filter_map(|child| child.mesh()?.name()?.strip_suffix("_piece")).collect()
    }
}
