//! A GLB or glTF file as named nodes with their triangles in world space.

use gltf::khr_lights_punctual::Kind;
use gltf::mesh::Mode;
use serde_json::Value;

use super::Files;
use crate::space::{Point, cross, dot, step, unit};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// Every parent comes before its children.
    pub nodes: Vec<Node>,
    pub materials: Vec<Material>,
    /// How many are stored.
    pub meshes: usize,
    pub images: Vec<Vec<u8>>,
    pub used_extensions: Vec<String>,
    pub required_extensions: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The name after import, without the hint.
    pub name: String,
    /// What follows a hyphen in the name, which Godot acts on: `col`, `navmesh` and so on.
    pub hint: String,
    pub parent: Option<usize>,
    pub extras: Value,
    pub origin: Point,
    /// Its own +Z.
    pub forward: Point,
    pub mesh: Option<usize>,
    pub light: Option<Light>,
    pub primitives: usize,
    pub vertices: usize,
    pub triangles: Vec<Triangle>,
    pub lines: Vec<[Point; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [Point; 3],
    pub normals: Option<[Point; 3]>,
    pub uvs: Option<[[f64; 2]; 3]>,
    /// Each with its handedness.
    pub tangents: Option<[(Point, f64); 3]>,
    pub material: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    /// The image's bytes, wherever they were stored.
    pub texture: Option<Vec<u8>>,
    pub normal_map: Option<Vec<u8>>,
    pub rough_and_metal: Option<Vec<u8>>,
    pub occlusion: Option<Vec<u8>>,
    pub emissive: [f32; 3],
    pub color: [f32; 4],
    pub metallic: f32,
    pub roughness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub is_point: bool,
    pub color: [f32; 3],
    pub intensity: f32,
    pub range: Option<f32>,
}

impl Node {
    /// Whether the node is drawn, rather than turned into a collider or a navmesh.
    pub fn visible(&self) -> bool {
        matches!(self.hint.as_str(), "" | "col")
    }
}

/// The images of the x, y and z axes, and of the origin.
#[derive(Clone, Copy)]
struct Frame([Point; 4]);

impl Frame {
    const WORLD: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    /// `w` is 1 for a point and 0 for a direction.
    fn apply(&self, [x, y, z]: [f32; 3], w: f32) -> Point {
        let [i, j, k, origin] = self.0;
        step(step(step(step([0.0; 3], origin, w.into()), i, x.into()), j, y.into()), k, z.into())
    }

    /// Keeps the length, so that a normal which isn't of length 1 still shows.
    fn turn(&self, direction: [f32; 3]) -> Point {
        let length = direction.iter().map(|c| c * c).sum::<f32>().sqrt();
        step([0.0; 3], unit(self.apply(direction, 0.0)), length.into())
    }
}

/// The file that a URI names, beside `path`.
fn follow<'a>(path: &str, uri: &str, files: &'a Files) -> Result<&'a [u8], String> {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-._~/%".contains(c);
    ensure!(uri.chars().all(plain), "the URI {uri:?} is not escaped");
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    files.get(&*name).map(Vec::as_slice).ok_or(format!("{path} names {uri}, which is not written"))
}

impl Model {
    pub fn decode(path: &str, files: &Files) -> Result<Self, String> {
        let bytes = files.get(path).ok_or(format!("{path} is not written"))?;
        ensure!(bytes.starts_with(b"glTF") == path.ends_with(".glb"), "{path} has the wrong form");
        let file = gltf::Gltf::from_slice(bytes).map_err(|e| format!("{path}: {e}"))?;
        let buffers = file.buffers().map(|buffer| match buffer.source() {
            gltf::buffer::Source::Bin => file.blob.as_deref().ok_or("the GLB has no data".into()),
            gltf::buffer::Source::Uri(uri) => follow(path, uri, files),
        });
        let buffers = buffers.collect::<Result<Vec<_>, String>>()?;

        let image = |image: gltf::Image| match image.source() {
            gltf::image::Source::View { view, .. } => {
                Ok(buffers[view.buffer().index()][view.offset()..][..view.length()].to_vec())
            }
            gltf::image::Source::Uri { uri, .. } => follow(path, uri, files).map(<[u8]>::to_vec),
        };
        let images = file.images().map(image).collect::<Result<Vec<_>, _>>()?;
        let image = |texture: gltf::Texture| images[texture.source().index()].clone();
        let mut materials = Vec::new();
        for material in file.materials() {
            let pbr = material.pbr_metallic_roughness();
            materials.push(Material {
                name: material.name().unwrap_or_default().into(),
                texture: pbr.base_color_texture().map(|t| image(t.texture())),
                normal_map: material.normal_texture().map(|t| image(t.texture())),
                rough_and_metal: pbr.metallic_roughness_texture().map(|t| image(t.texture())),
                occlusion: material.occlusion_texture().map(|t| image(t.texture())),
                emissive: material.emissive_factor(),
                color: pbr.base_color_factor(),
                metallic: pbr.metallic_factor(),
                roughness: pbr.roughness_factor(),
            });
        }

        let mut nodes = Vec::new();
        for root in file.default_scene().ok_or("there is no default scene")?.nodes() {
            descend(&root, None, &Frame::WORLD, &buffers, &mut nodes)?;
        }
        ensure!(nodes.len() == file.nodes().len(), "a node is outside the scene, or in it twice");
        let required_extensions = file.extensions_required().map(String::from).collect();
        let used_extensions = file.extensions_used().map(String::from).collect();
        Ok(Self { nodes, materials, meshes: file.meshes().len(), images, used_extensions, required_extensions })
    }
}

fn descend(
    source: &gltf::Node,
    parent: Option<usize>,
    outer: &Frame,
    buffers: &[&[u8]],
    nodes: &mut Vec<Node>,
) -> crate::Verdict {
    let frame = Frame(source.transform().matrix().map(|[x, y, z, w]| outer.apply([x, y, z], w)));
    let name = source.name().unwrap_or_default();
    let (name, hint) = name.split_once('-').unwrap_or((name, ""));
    let extras = source.extras().as_ref().map(|raw| serde_json::from_str(raw.get()));
    let mut node = Node {
        name: name.into(),
        hint: hint.into(),
        parent,
        extras: extras.transpose().map_err(|e| format!("{name}: {e}"))?.unwrap_or_default(),
        origin: frame.0[3],
        forward: unit(frame.0[2]),
        mesh: source.mesh().map(|mesh| mesh.index()),
        light: source.light().map(|light| Light {
            is_point: matches!(light.kind(), Kind::Point),
            color: light.color(),
            intensity: light.intensity(),
            range: light.range(),
        }),
        ..Node::default()
    };
    for primitive in source.mesh().iter().flat_map(|mesh| mesh.primitives()) {
        add_primitive(&primitive, &frame, buffers, &mut node)?;
    }
    let index = nodes.len();
    nodes.push(node);
    source.children().try_for_each(|child| descend(&child, Some(index), &frame, buffers, nodes))
}

fn add_primitive(primitive: &gltf::Primitive, frame: &Frame, buffers: &[&[u8]], node: &mut Node) -> crate::Verdict {
    let reader = primitive.reader(|buffer| Some(buffers[buffer.index()]));
    let positions = reader.read_positions().ok_or("positions can't be read")?;
    let positions: Vec<_> = positions.map(|p| frame.apply(p, 1.0)).collect();
    let normals: Option<Vec<_>> = reader.read_normals().map(|all| all.map(|n| frame.turn(n)).collect());
    let uvs: Option<Vec<_>> =
        reader.read_tex_coords(0).map(|all| all.into_f32().map(|[u, v]| [u.into(), v.into()]).collect());
    let tangents: Option<Vec<_>> =
        reader.read_tangents().map(|all| all.map(|[x, y, z, w]| (frame.turn([x, y, z]), w.into())).collect());
    let indices: Vec<_> = match reader.read_indices() {
        Some(indices) => indices.into_u32().map(|index| index as usize).collect(),
        None => (0..positions.len()).collect(),
    };
    let counts = [normals.as_ref().map(Vec::len), uvs.as_ref().map(Vec::len), tangents.as_ref().map(Vec::len)];
    let even = counts.into_iter().flatten().all(|count| count == positions.len());
    ensure!(even, "{} has attributes of different lengths", node.name);
    ensure!(indices.iter().all(|&i| i < positions.len()), "{} has an index out of range", node.name);

    node.primitives += 1;
    node.vertices += positions.len();
    let material = primitive.material().index();
    // A node that mirrors its mesh turns the winding round, as glTF has it.
    let is_mirrored = dot(cross(frame.0[0], frame.0[1]), frame.0[2]) < 0.0;
    let wound = |&[a, b, c]: &[usize; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
    match (primitive.mode(), indices.as_chunks::<3>(), indices.as_chunks::<2>()) {
        (Mode::Triangles, (triangles, []), _) => {
            node.triangles.extend(triangles.iter().map(wound).map(|[a, b, c]| Triangle {
                corners: [positions[a], positions[b], positions[c]],
                normals: normals.as_ref().map(|all| [all[a], all[b], all[c]]),
                uvs: uvs.as_ref().map(|all| [all[a], all[b], all[c]]),
                tangents: tangents.as_ref().map(|all| [all[a], all[b], all[c]]),
                material,
            }));
        }
        (Mode::Lines, _, (lines, [])) => {
            node.lines.extend(lines.iter().map(|line| line.map(|index| positions[index])));
        }
        (mode, ..) => return Err(format!("{} has {} indices of {mode:?}", node.name, indices.len())),
    }
    Ok(())
}
