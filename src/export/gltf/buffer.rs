//! The binary half of a glTF file: views, and the accessors into them.

use std::borrow::Cow;

use gltf_json::{
    Index,
    accessor::{ComponentType, Type},
    buffer::{Stride, Target, View},
    validation::Checked::Valid,
};

use super::form::{Accessor, push};
use crate::{assets::Array, export::output::hash_of, geom::Bounds};

#[derive(Default)]
pub(super) struct Buffer<'a> {
    pub accessors: Vec<Accessor>,
    parts: Vec<Part<'a>>,
    /// The views that all of our own meshes share: one of indices, and one each for vectors of 2, 3 and 4 numbers.
    index_view: Option<u32>,
    vector_views: [Option<u32>; 3],
}

struct Part<'a> {
    bytes: Cow<'a, [u8]>,
    stride: Option<usize>,
    target: Option<Target>,
}

impl<'a> Buffer<'a> {
    /// A view of bytes that are already in their final form.
    pub fn view(&mut self, bytes: &'a [u8], stride: Option<usize>, target: Option<Target>) -> u32 {
        push(&mut self.parts, Part { bytes: bytes.into(), stride, target })
    }

    fn index_view(&mut self) -> (u32, &mut Vec<u8>) {
        let view = self.index_view.unwrap_or_else(|| self.view(&[], None, Some(Target::ElementArrayBuffer)));
        self.index_view = Some(view);
        (view, self.parts[view as usize].bytes.to_mut())
    }

    fn vector_view(&mut self, floats: usize) -> (u32, &mut Vec<u8>) {
        let view = self.vector_views[floats - 2]
            .unwrap_or_else(|| self.view(&[], Some(4 * floats), Some(Target::ArrayBuffer)));
        self.vector_views[floats - 2] = Some(view);
        (view, self.parts[view as usize].bytes.to_mut())
    }

    fn accessor(
        &mut self,
        (view, offset): (u32, usize),
        component_type: ComponentType,
        shape: Type,
        count: usize,
    ) -> u32 {
        push(&mut self.accessors, Accessor::new(view, offset, component_type, shape, count))
    }

    /// Vectors that are each repeated so many times.
    pub fn runs<const N: usize>(&mut self, runs: impl Iterator<Item = ([f32; N], u32)> + Clone) -> u32 {
        let (view, bytes) = self.vector_view(N);
        let offset = bytes.len();
        let count = runs.clone().map(|(_, count)| count as usize).sum();
        bytes.resize(offset + 4 * N * count, 0);
        let mut slots = bytes[offset..].chunks_exact_mut(4 * N);
        for (vector, count) in runs {
            slots.by_ref().take(count as usize).for_each(|slot| slot.copy_from_slice(bytemuck::cast_slice(&vector)));
        }
        self.accessor((view, offset), ComponentType::F32, [Type::Vec2, Type::Vec3, Type::Vec4][N - 2], count)
    }

    /// Vectors that are already in their final form.
    pub fn floats(&mut self, floats: &'a [f32], shape: Type) -> u32 {
        let view = self.view(bytemuck::cast_slice(floats), Some(4 * shape.multiplicity()), Some(Target::ArrayBuffer));
        self.accessor((view, 0), ComponentType::F32, shape, floats.len() / shape.multiplicity())
    }

    /// A model's vertex attribute.
    pub fn array(&mut self, array: &'a Array) -> u32 {
        let view = self.view(&array.bytes, Some(array.stride), Some(Target::ArrayBuffer));
        let index = self.accessor((view, 0), array.kind, array.shape, array.count());
        self.accessors[index as usize].normalized = array.normalized;
        index
    }

    /// Gives the accessor of a model's positions its bounds.
    pub fn bound(&mut self, accessor: u32, bounds: Bounds) {
        let accessor = &mut self.accessors[accessor as usize];
        (accessor.min, accessor.max) = (Some(bounds.min), Some(bounds.max));
    }

    /// `count` indices, as [`pack`] gave them.
    pub fn indices(&mut self, packed: &[u8], count: usize) -> u32 {
        let (view, bytes) = self.index_view();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        let offset = bytes.len();
        bytes.extend_from_slice(packed);
        let component_type = if packed.len() == 2 * count { ComponentType::U16 } else { ComponentType::U32 };
        self.accessor((view, offset), component_type, Type::Scalar, count)
    }

    /// Each view starts at a multiple of four bytes.
    pub fn len(&self) -> u64 {
        self.parts.iter().map(|part| part.bytes.len().next_multiple_of(4) as u64).sum()
    }

    /// Laid end to end.
    pub fn views(&self) -> Vec<View> {
        let mut end = 0;
        let view = |part: &Part| {
            let start = end;
            end += part.bytes.len().next_multiple_of(4) as u64;
            View {
                buffer: Index::new(0),
                byte_offset: Some(start.into()),
                byte_length: part.bytes.len().into(),
                byte_stride: part.stride.map(Stride),
                target: part.target.map(Valid),
                name: None,
                extensions: None,
                extras: None,
            }
        };
        self.parts.iter().map(view).collect()
    }

    pub fn hash(&self) -> blake3::Hash {
        hash_of(self.parts.iter().map(|part| &*part.bytes))
    }

    pub fn into_pieces(self) -> Vec<Cow<'a, [u8]>> {
        let padded = |Part { bytes, .. }: Part<'a>| {
            let padding = &[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()];
            [bytes, padding.into()]
        };
        self.parts.into_iter().flat_map(padded).collect()
    }
}

/// In 16 bits each, if they fit. 65,535 itself would mean "restart".
pub(super) fn pack(indices: &[u32]) -> Vec<u8> {
    if indices.iter().fold(0, |highest, &index| index.max(highest)) >= u32::from(u16::MAX) {
        return bytemuck::cast_slice(indices).to_vec();
    }
    indices.iter().map(|&index| (index as u16).to_le_bytes()).collect::<Vec<_>>().into_flattened()
}
