//! Triangles with their nodes' transforms worked in, and one batch for each material.
//!
//! A kit's piece is baked so that each placing of it is one node. `export.merge` bakes those placings again, into one mesh.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Mat3A, Vec3, Vec3A};
use gltf::{accessor::Dimensions, mesh::Mode};

use super::{Array, Model, materials::Reads, meshes::Primitive};
use crate::geom::Bounds;

#[derive(Debug, Default)]
pub(crate) struct Baked {
    /// Of the model that it came from; empty once merged.
    pub name: String,
    pub batches: Vec<Batch>,
}

/// An attribute that it lacks is empty.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub material: Option<ModelMaterial>,
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    pub uvs: [Vec<[f32; 2]>; 2],
    pub colors: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct ModelMaterial {
    pub model: Arc<Model>,
    /// Among the model's.
    pub index: usize,
}

#[derive(Default)]
struct Counts {
    vertices: usize,
    uvs: usize,
    indices: usize,
}

impl Baked {
    /// The triangles of the parts that are chosen, by their index, as seen from `origin` in the model's frame.
    pub fn new(model: &Arc<Model>, is_chosen: impl Fn(usize) -> bool, origin: [f64; 3]) -> Self {
        let mut baked = Self { name: model.stem.clone(), batches: Vec::new() };
        for (_, part) in model.parts.iter().enumerate().filter(|(index, _)| is_chosen(*index)) {
            let placement = DAffine3::from_translation(-glam::DVec3::from(origin)) * part.placement;
            for primitive in part.mesh.iter().flat_map(|&mesh| &model.geometry.meshes[mesh].primitives) {
                baked.add_batch(&Batch::new(model, primitive), &placement);
            }
        }
        baked
    }

    /// Whether baking would keep all that the model draws.
    pub fn can_hold(model: &Model) -> bool {
        let is_kept = |name: &str| ["NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"].contains(&name);
        model.geometry.meshes.iter().flat_map(|mesh| &mesh.primitives).all(|primitive| {
            matches!(primitive.mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
                && primitive.others.iter().all(|(name, _)| is_kept(name))
        })
    }

    /// Whether a prop with this model may be merged. A game may read the extras of its nodes, so those must stay.
    pub fn can_merge(model: &Model) -> bool {
        Self::can_hold(model) && model.parts.iter().all(|part| part.extras.is_none())
    }

    /// Many placings as one mesh. Its memory is taken at once, as growing it would copy every vertex again.
    pub fn merged(placings: &[(&Self, DAffine3)]) -> Self {
        let batches =
            placings.iter().flat_map(|(baked, placement)| baked.batches.iter().map(move |batch| (batch, placement)));
        let batches = batches.filter(|(batch, placement)| batch.shows(placement));
        let mut merged = Self::default();
        let mut counts: Vec<Counts> = Vec::new();
        for (batch, _) in batches.clone() {
            let index = merged.batch_like(batch);
            counts.resize_with(merged.batches.len(), Counts::default);
            counts[index].vertices += batch.positions.len();
            counts[index].uvs += batch.uvs[0].len();
            counts[index].indices += batch.indices.len();
        }
        for (own, counts) in merged.batches.iter_mut().zip(counts) {
            own.positions.reserve_exact(counts.vertices);
            own.normals.reserve_exact(counts.vertices);
            own.uvs[0].reserve_exact(counts.uvs);
            own.indices.reserve_exact(counts.indices);
        }
        batches.for_each(|(batch, placement)| merged.add_batch(batch, placement));
        merged
    }

    fn add_batch(&mut self, batch: &Batch, placement: &DAffine3) {
        if batch.shows(placement) {
            let index = self.batch_like(batch);
            self.batches[index].append(batch, placement);
        }
    }

    /// The index of its own batch with the same material, which is added if need be.
    fn batch_like(&mut self, batch: &Batch) -> usize {
        self.batches.iter().position(|own| own.material_hash() == batch.material_hash()).unwrap_or_else(|| {
            self.batches.push(Batch { material: batch.material.clone(), ..Batch::default() });
            self.batches.len() - 1
        })
    }

    pub fn triangle_count(&self) -> u64 {
        self.batches.iter().map(|batch| batch.indices.len() as u64 / 3).sum()
    }

    /// As a file holds it, at the least.
    pub fn byte_count(&self) -> u64 {
        let floats = |batch: &Batch| 6 * batch.positions.len() + 2 * batch.uvs[0].len();
        self.batches.iter().map(|batch| (4 * floats(batch) + 2 * batch.indices.len()) as u64).sum()
    }

    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> + Clone {
        self.batches.iter().flat_map(|batch| {
            batch
                .indices
                .as_chunks()
                .0
                .iter()
                .map(|corners: &[u32; 3]| corners.map(|index| batch.positions[index as usize]))
        })
    }
}

impl Batch {
    /// With only the attributes that its material reads, so that the pieces of a kit have the same ones.
    fn new(model: &Arc<Model>, primitive: &Primitive) -> Self {
        let geometry = &model.geometry;
        let listed = |step: usize| primitive.indices.map_or(step as u32, |index| geometry.indices[index].list[step]);
        let steps = 0..geometry.length(primitive);
        let mut indices: Vec<u32> = match primitive.mode {
            Mode::Triangles => steps.map(listed).collect(),
            Mode::TriangleStrip => steps.skip(2).flat_map(|n| [n - 2 + n % 2, n - 1 - n % 2, n]).map(listed).collect(),
            Mode::TriangleFan => steps.skip(2).flat_map(|n| [0, n - 1, n]).map(listed).collect(),
            _ => Vec::new(),
        };
        let named = |name: &str| {
            primitive.others.iter().find(|(own, _)| own == name).map(|(_, array)| &geometry.arrays[*array])
        };
        // Without normals it is flat-shaded, which takes a vertex for each corner. Vertices that are never drawn go.
        let mut vertices = indices.clone();
        if named("NORMAL").is_some() {
            vertices.sort_unstable();
            vertices.dedup();
            indices.iter_mut().for_each(|index| *index = vertices.partition_point(|earlier| earlier < index) as u32);
        } else {
            indices = (0..vertices.len() as u32).collect();
        }
        fn read<const N: usize>(array: Option<&Array>, vertices: &[u32]) -> Vec<[f32; N]> {
            array.iter().flat_map(|array| vertices.iter().map(|&vertex| array.floats(vertex as usize))).collect()
        }
        let reads = primitive.material.map_or(Reads::default(), |index| Reads::of(&model.looks.materials[index]));
        let if_read = |name: &str, is_read: bool| named(name).filter(|_| is_read);
        let positions: Vec<[f32; 3]> = read(Some(&geometry.arrays[primitive.positions]), &vertices);
        let flat = |corners: &[[f32; 3]; 3]| {
            let [a, b, c] = corners.map(Vec3::from);
            [(b - a).cross(c - a).normalize_or(Vec3::Y).to_array(); 3]
        };
        Self {
            material: primitive.material.map(|index| ModelMaterial { model: model.clone(), index }),
            normals: match named("NORMAL") {
                None => positions.as_chunks().0.iter().flat_map(flat).collect(),
                normals => read(normals, &vertices),
            },
            tangents: read(if_read("TANGENT", reads.tangents && named("NORMAL").is_some()), &vertices),
            uvs: [
                read(if_read("TEXCOORD_0", reads.first_uvs), &vertices),
                read(if_read("TEXCOORD_1", reads.second_uvs), &vertices),
            ],
            colors: match named("COLOR_0") {
                Some(colors) if colors.shape == Dimensions::Vec3 => {
                    read(Some(colors), &vertices).into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect()
                }
                colors => read(colors, &vertices),
            },
            positions,
            indices,
        }
    }

    /// A part that is scaled to nothing is hidden.
    fn shows(&self, placement: &DAffine3) -> bool {
        !self.indices.is_empty() && placement.matrix3.determinant() != 0.0
    }

    pub fn bounds(&self) -> Bounds {
        let points = self.positions.iter().map(|&point| Vec3A::from(point));
        let (min, max) =
            points.fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
        // Adding 0 makes -0 into 0, as processors differ in which of the two is less.
        let [min, max] = [min, max].map(|corner| (corner + 0.0).as_dvec3().into());
        Bounds { min, max }
    }

    fn material_hash(&self) -> Option<&blake3::Hash> {
        self.material.as_ref().map(|material| &material.model.looks.hashes[material.index])
    }

    fn append(&mut self, other: &Self, placement: &DAffine3) {
        let (before, after) = (self.positions.len(), self.positions.len() + other.positions.len());
        let (matrix, is_mirrored) = (placement.matrix3, placement.matrix3.determinant() < 0.0);
        let single = |matrix: glam::DMat3| Mat3A::from(matrix.as_mat3());
        let moved = Affine3A { matrix3: single(matrix), translation: placement.translation.as_vec3a() };
        // Directions keep no length, so the matrices are brought near to 1, where 32 bits can hold their products.
        let largest = |matrix: glam::DMat3| matrix.abs().to_cols_array().into_iter().fold(0.0, f64::max);
        let [for_tangents, for_normals] =
            [matrix, matrix.inverse().transpose()].map(|matrix| single(matrix / largest(matrix)));
        let direction = |matrix: Mat3A, way: [f32; 3]| (matrix * Vec3A::from(way)).normalize_or(Vec3A::Y).to_array();
        self.positions.extend(other.positions.iter().map(|&point| moved.transform_point3a(point.into()).to_array()));
        self.normals.extend(other.normals.iter().map(|&normal| direction(for_normals, normal)));
        // An engine works out tangents for a whole primitive, or for none of it.
        if self.tangents.len() == before && !other.tangents.is_empty() {
            self.tangents.extend(other.tangents.iter().map(|&[x, y, z, w]| {
                let [x, y, z] = direction(for_tangents, [x, y, z]);
                [x, y, z, if is_mirrored { -w } else { w }]
            }));
        } else {
            self.tangents.clear();
        }
        self.uvs.iter_mut().zip(&other.uvs).for_each(|(own, more)| extend_padded(own, more, [before, after], [0.0; 2]));
        extend_padded(&mut self.colors, &other.colors, [before, after], [1.0; 4]);
        let first = self.indices.len();
        self.indices.extend(other.indices.iter().map(|index| index + before as u32));
        if is_mirrored {
            self.indices[first..].as_chunks_mut().0.iter_mut().for_each(|corners: &mut [u32; 3]| corners.swap(1, 2));
        }
    }
}

/// Where only one of the two has the attribute, the other's vertices get `neutral`.
fn extend_padded<T: Copy>(own: &mut Vec<T>, more: &[T], [before, after]: [usize; 2], neutral: T) {
    if !own.is_empty() || !more.is_empty() {
        own.resize(before, neutral);
        own.extend_from_slice(more);
        own.resize(after, neutral);
    }
}
