//! Fixes a morphed or skinned mesh in the pose that a viewer shows before any animation plays.
//!
//! Each vertex first moves by its morph targets times their default weights. With a skin it then goes where the
//! weighted mean of its joints puts it. That is in the model's frame, so it is brought back into its part's.

use glam::{DAffine3, DMat3, DMat4, DVec3};
use gltf::{Accessor, Node, Semantic, Skin, accessor::Dimensions};
use rustc_hash::FxHashMap;

use super::{Array, Geometry, Part, Result, Source, broken, draco, meshes::Primitive, parts::inverse_binds};

/// A share of the mesh's size. Joints in their bind pose move its vertices by less, from rounding alone.
const UNMOVED: f64 = 1e-3;

/// Gives such parts new meshes, and whether there were any.
pub(super) fn fix(parts: &mut [Part], nodes: &[Node], geometry: &mut Geometry, source: &mut Source) -> Result<bool> {
    let mut placements = vec![None; nodes.len()];
    // Backwards, so that a node's own part wins over one that was added for its skin.
    parts.iter().rev().for_each(|part| placements[part.node] = Some(part.placement));
    // Nodes that morph one mesh by the same weights go on sharing it.
    let mut morphed = FxHashMap::default();
    let mut found = false;
    for part in parts {
        let node = &nodes[part.node];
        let (Some(mesh), Some(original)) = (part.mesh, node.mesh()) else { continue };
        let weights = node.weights().or(original.weights()).unwrap_or_default();
        let joints = node.skin().map(|skin| joints(&skin, part, &placements, source)).transpose()?;
        if joints.is_none() && weights.iter().all(|&weight| weight == 0.0) {
            continue;
        }
        let key = joints.is_none().then(|| (mesh, weights.iter().map(|weight| weight.to_bits()).collect::<Vec<_>>()));
        let posed = match key.as_ref().and_then(|key| morphed.get(key)) {
            Some(&posed) => posed,
            None => Pose { weights, joints }.mesh(mesh, &original, geometry, source)?,
        };
        morphed.extend(key.map(|key| (key, posed)));
        found |= posed != mesh;
        part.mesh = Some(posed);
    }
    Ok(found)
}

/// For each joint, what it does to a vertex, in the frame of `part`.
fn joints(skin: &Skin, part: &Part, placements: &[Option<DAffine3>], source: &mut Source) -> Result<Vec<DMat4>> {
    let fault = |what: &str| broken(format!("skin {} {what}", skin.index()));
    source.unpacks(skin.joints().count() as u64 * size_of::<DMat4>() as u64)?;
    let (inverse_binds, into_part) = (inverse_binds(skin, source)?, DMat4::from(part.placement.inverse()));
    let matrix = |(index, joint): (usize, Node)| {
        let placement = placements[joint.index()].ok_or_else(|| fault("has a joint outside the scene"))?;
        let inverse_bind = match &inverse_binds {
            Some(array) if index >= array.count() => return Err(fault("has too few matrices")),
            Some(array) => DMat4::from_cols_array(&array.floats(index).map(f64::from)),
            None => DMat4::IDENTITY,
        };
        Ok(into_part * DMat4::from(placement) * inverse_bind)
    };
    skin.joints().enumerate().map(matrix).collect()
}

struct Pose<'a> {
    /// One for each morph target.
    weights: &'a [f32],
    joints: Option<Vec<DMat4>>,
}

/// The attributes of a primitive that a pose changes. One that it lacks is empty.
#[derive(Clone)]
struct Vertices {
    positions: Vec<DVec3>,
    normals: Vec<DVec3>,
    tangents: Vec<DVec3>,
}

/// Up to four joints for each vertex, and how much each counts.
struct Influences {
    joints: Array,
    weights: Array,
}

impl Pose<'_> {
    /// The index of a new mesh, or `mesh` itself if nothing moves.
    fn mesh(&self, mesh: usize, original: &gltf::Mesh, geometry: &mut Geometry, source: &mut Source) -> Result<usize> {
        let mut posed = geometry.meshes[mesh].clone();
        source.unpacks(posed.bytes_held())?;
        let mut has_moved = false;
        for (primitive, original) in posed.primitives.iter_mut().zip(original.primitives()) {
            // Room for the vertices at rest, posed, and stored.
            source.unpacks(geometry.arrays[primitive.positions].count() as u64 * 192)?;
            let rest = Vertices::read(primitive, geometry);
            let mut vertices = rest.clone();
            self.morph(&mut vertices, &original, source)?;
            self.skin(&mut vertices, &original, source)?;
            if vertices.differ_from(&rest) {
                vertices.store(primitive, geometry)?;
                has_moved = true;
            }
        }
        Ok(if has_moved { add(&mut geometry.meshes, posed) } else { mesh })
    }

    fn morph(&self, vertices: &mut Vertices, primitive: &gltf::Primitive, source: &mut Source) -> Result<()> {
        for (target, &weight) in primitive.morph_targets().zip(self.weights).filter(|(_, weight)| **weight != 0.0) {
            let mut displace = |vectors: &mut [DVec3], accessor: Option<Accessor>| {
                let Some(accessor) = accessor.filter(|_| !vectors.is_empty()) else { return Ok(()) };
                if accessor.count() != vectors.len() || accessor.dimensions() != Dimensions::Vec3 {
                    return Err(broken(format!("accessor {} doesn't suit its morph target", accessor.index())));
                }
                let shifts = vectors_in(&Array::read(&accessor, source)?);
                vectors.iter_mut().zip(shifts).for_each(|(vector, shift)| *vector += shift * f64::from(weight));
                Ok(())
            };
            displace(&mut vertices.positions, target.positions())?;
            displace(&mut vertices.normals, target.normals())?;
            displace(&mut vertices.tangents, target.tangents())?;
        }
        Ok(())
    }

    fn skin(&self, vertices: &mut Vertices, primitive: &gltf::Primitive, source: &mut Source) -> Result<()> {
        let Some(joints) = &self.joints else { return Ok(()) };
        let sets = Influences::read(primitive, vertices.positions.len(), source)?;
        for (vertex, position) in vertices.positions.iter_mut().enumerate() {
            let (mut sum, mut total) = (DMat4::ZERO, 0.0);
            for set in &sets {
                let pairs = set.joints.floats::<4>(vertex).into_iter().zip(set.weights.floats::<4>(vertex));
                for (joint, weight) in pairs.filter(|&(_, weight)| weight > 0.0) {
                    let matrix = joints.get(joint as usize).ok_or_else(|| broken("a vertex's joint doesn't exist"))?;
                    sum += *matrix * f64::from(weight);
                    total += f64::from(weight);
                }
            }
            if total == 0.0 {
                continue;
            }
            let matrix = DAffine3::from_mat4(sum / total);
            *position = matrix.transform_point3(*position);
            if let Some(normal) = vertices.normals.get_mut(vertex) {
                *normal = for_normals(matrix.matrix3) * *normal;
            }
            if let Some(tangent) = vertices.tangents.get_mut(vertex) {
                *tangent = matrix.transform_vector3(*tangent);
            }
        }
        Ok(())
    }
}

/// The inverse transpose, but for its length. Unlike that, it exists for a joint that is scaled to nothing.
fn for_normals(matrix: DMat3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * matrix.determinant().signum()
}

impl Influences {
    fn read(primitive: &gltf::Primitive, count: usize, source: &mut Source) -> Result<Vec<Self>> {
        let compressed = draco::Decoded::new(primitive, source)?;
        let mut read = |semantic: Semantic| {
            let Some(accessor) = primitive.get(&semantic) else { return Ok(None) };
            let decoded = compressed.as_ref().map(|mesh| mesh.array(&semantic, &accessor, source)).transpose()?;
            let array = decoded.flatten().map_or_else(|| Array::read(&accessor, source), Ok)?;
            if array.count() != count || array.shape != Dimensions::Vec4 {
                return Err(broken(format!("accessor {} doesn't suit its skin", accessor.index())));
            }
            Ok(Some(array))
        };
        let mut sets = Vec::new();
        for set in 0.. {
            let Some((joints, weights)) = read(Semantic::Joints(set))?.zip(read(Semantic::Weights(set))?) else {
                break;
            };
            sets.push(Self { joints, weights });
        }
        Ok(sets)
    }
}

impl Vertices {
    fn read(primitive: &Primitive, geometry: &Geometry) -> Self {
        let named = |name: &str| {
            let found = primitive.others.iter().find(|(other, _)| other == name);
            found.map(|&(_, array)| vectors_in(&geometry.arrays[array])).unwrap_or_default()
        };
        let positions = vectors_in(&geometry.arrays[primitive.positions]);
        Self { positions, normals: named("NORMAL"), tangents: named("TANGENT") }
    }

    fn differ_from(&self, rest: &Self) -> bool {
        let size = rest.positions.iter().map(|point| point.distance(rest.positions[0])).fold(0.0, f64::max);
        !self.positions.iter().zip(&rest.positions).all(|(posed, rest)| posed.distance(*rest) <= UNMOVED * size)
    }

    /// Points `primitive` to new arrays.
    fn store(&self, primitive: &mut Primitive, geometry: &mut Geometry) -> Result<()> {
        let floats = |vector: DVec3| vector.as_vec3().to_array();
        let positions = Array::from_floats(Dimensions::Vec3, self.positions.iter().copied().flat_map(floats))?;
        primitive.positions = add(&mut geometry.arrays, positions);
        for (name, array) in &mut primitive.others {
            let vectors = match name.as_str() {
                "NORMAL" => &self.normals,
                "TANGENT" => &self.tangents,
                _ => continue,
            };
            let posed = geometry.arrays[*array].with_directions(|vertex| vectors[vertex])?;
            *array = add(&mut geometry.arrays, posed);
        }
        Ok(())
    }
}

fn vectors_in(array: &Array) -> Vec<DVec3> {
    (0..array.count()).map(|element| array.vector(element)).collect()
}

fn add<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
