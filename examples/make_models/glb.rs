//! A tree of shapes as a flat-shaded GLB.

use std::{collections::BTreeMap, error::Error};

use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

use crate::{
    paint::Paint,
    shape::{Face, Point, Shape, X, Y, Z},
};

const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const FLOAT: u32 = 5126;
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;

/// A node with a mesh.
pub struct Part {
    pub name: &'static str,
    pub shape: Shape,
    pub translation: Point,
    pub children: Vec<Part>,
    /// Its paints, and its children's, are colours of vertices.
    has_one_material: bool,
}

impl Part {
    pub fn new(name: &'static str, shape: Shape) -> Self {
        Self { name, shape, translation: [0.0; 3], children: Vec::new(), has_one_material: false }
    }

    pub fn in_one_material(self) -> Self {
        Self { has_one_material: true, ..self }
    }

    /// Adds a shape that a game can turn about `hinge`.
    pub fn with_hinged(mut self, name: &'static str, shape: Shape, hinge: Point) -> Self {
        self.children.push(Self { translation: hinge, ..Self::new(name, shape.moved(hinge.map(|value| -value))) });
        self
    }
}

#[derive(Default)]
struct Writer {
    bin: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    has_one_material: bool,
    /// One for each material. With none, the vertices have the colours.
    paints: Vec<Option<Paint>>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

/// Rounded to a hundredth of a millimetre, so that a base lies at exactly 0.
fn stored(point: Point) -> [f32; 3] {
    point.map(|value| ((value * 1e5).round() / 1e5 + 0.0) as f32)
}

impl Writer {
    fn view(&mut self, bytes: Vec<u8>, target: u32) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len(), "target": target });
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        push(&mut self.views, view)
    }

    fn vectors(&mut self, vectors: &[[f32; 3]]) -> usize {
        let view = self.view(vectors.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect(), VERTICES);
        let end = |pick: fn(f32, f32) -> f32| [X, Y, Z].map(|axis| vectors.iter().map(|v| v[axis]).reduce(pick));
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": vectors.len(),
            "min": end(f32::min), "max": end(f32::max),
        });
        push(&mut self.accessors, accessor)
    }

    fn colors(&mut self, faces: &[&Face]) -> usize {
        let colors: Vec<_> = faces.iter().flat_map(|face| vec![face.paint.color(); face.corners.len()]).collect();
        let view = self.view(colors.concat(), VERTICES);
        let accessor = json!({
            "bufferView": view, "componentType": UNSIGNED_BYTE, "normalized": true, "type": "VEC4",
            "count": colors.len(),
        });
        push(&mut self.accessors, accessor)
    }

    fn primitive(&mut self, paint: Option<Paint>, faces: &[&Face]) -> Value {
        let (mut positions, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        for face in faces {
            let first = positions.len() as u16;
            indices.extend((2..face.corners.len() as u16).flat_map(|last| [first, first + last - 1, first + last]));
            positions.extend(face.corners.iter().copied().map(stored));
            normals.resize(positions.len(), stored(face.normal()));
        }
        let mut attributes = json!({ "POSITION": self.vectors(&positions), "NORMAL": self.vectors(&normals) });
        if paint.is_none() {
            attributes["COLOR_0"] = self.colors(faces).into();
        }
        let view = self.view(indices.iter().flat_map(|index| index.to_le_bytes()).collect(), INDICES);
        let accessor =
            json!({ "bufferView": view, "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": indices.len() });
        let material =
            self.paints.iter().position(|&other| other == paint).unwrap_or_else(|| push(&mut self.paints, paint));
        json!({ "attributes": attributes, "indices": push(&mut self.accessors, accessor), "material": material })
    }

    fn node(&mut self, part: &Part) -> usize {
        let mut by_paint = BTreeMap::<_, Vec<_>>::new();
        for face in &part.shape.0 {
            by_paint.entry((!self.has_one_material).then_some(face.paint)).or_default().push(face);
        }
        let primitives: Vec<_> = by_paint.iter().map(|(&paint, faces)| self.primitive(paint, faces)).collect();
        let mesh = push(&mut self.meshes, json!({ "name": part.name, "primitives": primitives }));
        let children: Vec<_> = part.children.iter().map(|child| self.node(child)).collect();
        let node = json!({
            "name": part.name,
            "mesh": mesh,
            "translation": (part.translation != [0.0; 3]).then_some(part.translation),
            "children": (!children.is_empty()).then_some(children),
        });
        push(&mut self.nodes, node)
    }
}

pub fn encode(model: &Part) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut writer = Writer { has_one_material: model.has_one_material, ..Writer::default() };
    let top = writer.node(model);
    let white = json!({ "name": "kit", "pbrMetallicRoughness": { "metallicFactor": 0.0, "roughnessFactor": 0.9 } });
    // By way of `Root`, which fixes the order of the keys and drops the nulls.
    let root: gltf_json::Root = serde_json::from_value(json!({
        "asset": { "version": "2.0" },
        "scene": 0,
        "scenes": [{ "nodes": [top] }],
        "nodes": writer.nodes,
        "meshes": writer.meshes,
        "materials": writer.paints.into_iter().map(|paint| paint.map_or(white.clone(), Paint::material)).collect::<Vec<_>>(),
        "accessors": writer.accessors,
        "bufferViews": writer.views,
        "buffers": [{ "byteLength": writer.bin.len() }],
    }))?;
    // `to_vec` works out the length.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    Ok(Glb { header, json: root.to_vec()?.into(), bin: Some(writer.bin.into()) }.to_vec()?)
}
