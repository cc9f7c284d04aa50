//! Art as kits and exporters really make it, judged by what the exported level draws.

mod clips;
mod compressed;
mod files;
mod helpers;
mod images;
mod materials;
mod poses;

use std::{fs, path::Path};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::support::{Project, REPOSITORY};

/// A file that a real encoder made. The importer suite loads the same ones.
fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(REPOSITORY).join("tests/engines/cases/art").join(name)).unwrap()
}

const SPEC: &str = "split.rooms = 1\n[props.box]\nmodel = 'box.glb'\nplace = 'center'\n";

/// A project that places the model once.
fn placing(model: &[u8]) -> Project {
    let project = Project::with_crypt(SPEC);
    project.write("configs/box.glb", model);
    project
}

/// A glTF file in the making. It starts as one node with one upright triangle, 1 m high and wide, that faces +Z.
#[derive(Clone)]
struct Draft(Value);

const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

impl Draft {
    fn new() -> Self {
        let mut draft = Self(json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "body", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 } }] }],
            "accessors": [], "bufferViews": [], "buffers": [],
        }));
        draft.floats(&TRIANGLE);
        draft.floats(&[[0.0, 0.0, 1.0]; 3]);
        draft.set("/accessors/0/min", json!([0, 0, 0])).set("/accessors/0/max", json!([1, 1, 0]));
        draft
    }

    fn set(&mut self, pointer: &str, value: Value) -> &mut Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        self.0.pointer_mut(parent).unwrap()[key] = value;
        self
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let buffer = self.push("/buffers", json!({ "byteLength": bytes.len(), "uri": data_uri(bytes) }));
        self.push("/bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    /// Adds an accessor with the keys of `more`, and gives its index.
    fn accessor(&mut self, bytes: &[u8], mut more: Value) -> usize {
        more["bufferView"] = self.view(bytes).into();
        self.push("/accessors", more)
    }

    fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = elements.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
        let shape = if N == 16 { "MAT4".into() } else { format!("VEC{N}") };
        self.accessor(&bytes, json!({ "componentType": 5126, "count": elements.len(), "type": shape }))
    }

    fn require(&mut self, extension: &str) -> &mut Self {
        self.set("/extensionsUsed", json!([extension])).set("/extensionsRequired", json!([extension]))
    }

    /// Gives the triangle a material with this image.
    fn paint(&mut self, uri: &str) -> &mut Self {
        self.set("/images", json!([{ "uri": uri }]))
            .set("/textures", json!([{ "source": 0 }]))
            .set("/materials", json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]))
            .set("/meshes/0/primitives/0/material", json!(0))
    }

    fn placed(&self) -> Project {
        placing(self.0.to_string().as_bytes())
    }
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug)]
struct Corner {
    position: Vec3,
    normal: Vec3,
}

/// What the level's one prop draws, in its own frame, for an importer that knows no extension and no pose.
fn drawn(project: &Project) -> Vec<Corner> {
    let level = gltf::Gltf::from_slice(&project.read("out/crypt.glb")).unwrap();
    let prop = level.nodes().find(|node| node.name().unwrap().ends_with("_prop")).unwrap();
    prop.children().flat_map(|part| corners(&part, Mat4::IDENTITY, level.blob.as_ref().unwrap())).collect()
}

fn corners(node: &gltf::Node, parent: Mat4, blob: &[u8]) -> Vec<Corner> {
    let (matrix, mut all) = (parent * Mat4::from_cols_array_2d(&node.transform().matrix()), Vec::new());
    for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
        let reader = primitive.reader(|_| Some(blob));
        let positions: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let normals: Vec<_> = reader.read_normals().unwrap().map(Vec3::from).collect();
        assert!(normals.iter().all(|normal| normal.is_normalized()));
        let indices = reader.read_indices().map(|indices| indices.into_u32().map(|index| index as usize).collect());
        all.extend(indices.unwrap_or_else(|| Vec::from_iter(0..positions.len())).into_iter().map(|index| Corner {
            position: matrix.transform_point3(positions[index]),
            normal: matrix.transform_vector3(normals[index]).normalize(),
        }));
    }
    all.extend(node.children().flat_map(|child| corners(&child, matrix, blob)));
    all
}

/// The prop draws these corners in this order, and the sidecar's height and triangles agree.
#[track_caller]
fn assert_draws(project: &Project, expected: &[[f32; 3]]) {
    let seen: Vec<_> = drawn(project).iter().map(|corner| corner.position).collect();
    let is_near = |(seen, expected): (&Vec3, &[f32; 3])| seen.distance(Vec3::from(*expected)) < 1e-3;
    assert!(seen.len() == expected.len() && seen.iter().zip(expected).all(is_near), "{seen:?}");
    let (sidecar, top) = (project.sidecar("crypt"), expected.iter().map(|corner| corner[1]).fold(0.0, f32::max));
    assert!((sidecar["bounds"]["max"]["y"].as_f64().unwrap() - f64::from(top)).abs() < 1e-3);
    // The floor has two.
    assert_eq!(sidecar["metrics"]["triangles"], 2 + expected.len() / 3);
}

fn names(project: &Project, list: &str) -> Vec<String> {
    let items = project.model("out/crypt.glb")[list].take();
    items.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().to_owned()).collect()
}
