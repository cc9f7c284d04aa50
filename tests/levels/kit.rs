//! The tests' own art kit: boxes with the awkward habits of real models.

use serde_json::json;

use crate::space::{Block, Point, cross, step, sub, turned, unit};

pub struct Piece {
    pub file: &'static str,
    /// Each after the first is the child of the one before.
    pub parts: &'static [Part],
    /// Those with a texture each embed the same one.
    pub textured: bool,
}

pub struct Part {
    pub name: &'static str,
    pub shape: Block,
    /// Relative to its parent, after a turn about Y.
    pub at: Point,
    pub degrees: f64,
}

const fn part(name: &'static str, min: Point, max: Point) -> Part {
    Part { name, shape: Block { min, max }, at: [0.0; 3], degrees: 0.0 }
}

#[rustfmt::skip]
pub const KIT: &[Piece] = &[
    Piece { file: "crate.glb", textured: true, parts: &[part("crate", [-0.4, 0.0, -0.3], [0.4, 0.6, 0.3])] },
    // Its lid overhangs it.
    Piece { file: "old chest.glb", textured: true, parts: &[
        Part { at: [0.1, 0.0, 0.0], ..part("body", [-0.5, 0.0, -0.25], [0.3, 0.4, 0.25]) },
        Part { at: [0.0, 0.4, -0.3], degrees: 90.0, ..part("lid", [-0.6, 0.0, -0.55], [0.0, 0.15, 0.35]) },
    ] },
    // Its origin is outside it.
    Piece { file: "banner.glb", textured: false, parts: &[part("cloth", [-0.1, 0.2, 0.38], [0.5, 1.4, 0.45])] },
    Piece { file: "key.glb", textured: false, parts: &[part("key", [-0.05, -0.15, -0.1], [0.3, 0.15, 0.02])] },
    Piece { file: "rug.glb", textured: true, parts: &[part("rug", [-0.7, 0.0, -0.45], [0.7, 0.02, 0.45])] },
];

pub fn piece(file: &str) -> Option<&'static Piece> {
    KIT.iter().find(|piece| piece.file == file)
}

/// The corners of a box's twelve triangles, wound outwards.
fn triangles(shape: &Block) -> Vec<Point> {
    let mut corners = Vec::new();
    for (axis, high) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let corner = |[u, v]: [bool; 2]| {
            let mut point = shape.min;
            for (axis, _) in [(axis, high), ((axis + 1) % 3, u), ((axis + 2) % 3, v)].into_iter().filter(|end| end.1) {
                point[axis] = shape.max[axis];
            }
            point
        };
        let [a, b, c, d] = [[false, false], [high, !high], [true, true], [!high, high]].map(corner);
        corners.extend([a, b, c, a, c, d]);
    }
    corners
}

impl Piece {
    /// The corners of one part's triangles, in the model's frame.
    pub fn corners(&self, index: usize) -> Vec<Point> {
        let outwards =
            |corner| self.parts[..=index].iter().rfold(corner, |p, part| step(part.at, turned(p, part.degrees), 1.0));
        triangles(&self.parts[index].shape).into_iter().map(outwards).collect()
    }

    pub fn bounds(&self) -> Block {
        Block::around(&Vec::from_iter((0..self.parts.len()).flat_map(|index| self.corners(index))))
    }

    pub fn glb(&self, atlas: &[u8]) -> Vec<u8> {
        let (mut data, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
        let mut view = |bytes: &[u8]| {
            views.push(json!({ "buffer": 0, "byteOffset": data.len(), "byteLength": bytes.len() }));
            data.extend(bytes);
            data.resize(data.len().next_multiple_of(4), 0);
            views.len() - 1
        };
        let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
        for (index, part) in self.parts.iter().enumerate() {
            let corners = triangles(&part.shape);
            let normals = corners.chunks(3).flat_map(|t| [unit(cross(sub(t[1], t[0]), sub(t[2], t[0]))); 3]);
            let uvs = corners.iter().flat_map(|corner| [corner[0] + corner[2], corner[1]]);
            for (kind, numbers) in
                [("VEC3", corners.concat()), ("VEC3", normals.flatten().collect()), ("VEC2", uvs.collect())]
            {
                let bytes: Vec<_> = numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()).collect();
                accessors.push(json!({ "bufferView": view(&bytes), "componentType": 5126, "count": 36, "type": kind }));
            }
            accessors[3 * index]["min"] = json!(part.shape.min.map(|number| number as f32));
            accessors[3 * index]["max"] = json!(part.shape.max.map(|number| number as f32));
            let attributes = json!({ "POSITION": 3 * index, "NORMAL": 3 * index + 1, "TEXCOORD_0": 3 * index + 2 });
            meshes.push(json!({ "name": part.name, "primitives": [{ "attributes": attributes, "material": 0 }] }));
            let (sin, cos) = (part.degrees / 2.0).to_radians().sin_cos();
            nodes.push(
                json!({ "name": part.name, "mesh": index, "translation": part.at, "rotation": [0.0, sin, 0.0, cos] }),
            );
            if index > 0 {
                nodes[index - 1]["children"] = json!([index]);
            }
        }
        // A built-in material's name, which must not take its place.
        let mut root = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": nodes, "meshes": meshes,
            "accessors": accessors, "materials": [{ "name": "planks", "pbrMetallicRoughness": { "roughnessFactor": 0.25 } }],
        });
        if self.textured {
            root["images"] = json!([{ "name": "atlas", "bufferView": view(atlas), "mimeType": "image/png" }]);
            root["textures"] = json!([{ "source": 0 }]);
            root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
        }
        (root["bufferViews"], root["buffers"]) = (json!(views), json!([{ "byteLength": data.len() }]));
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [whole, first, second] =
            [28 + text.len() + data.len(), text.len(), data.len()].map(|n| (n as u32).to_le_bytes());
        [b"glTF\x02\0\0\0", &whole[..], &first, b"JSON", &text, &second, b"BIN\0", &data].concat()
    }
}
