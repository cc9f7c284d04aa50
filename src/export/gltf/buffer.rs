//! The binary half of a glTF file: views, and the accessors into them.

use std::borrow::Cow;

use gltf_json::{
    Index,
    accessor::{ComponentType, Type},
    buffer::{Stride, Target, View},
    validation::Checked::Valid,
};

use super::form::{Accessor, push};
use crate::{assets::Array, geom::Bounds};

#[derive(Default)]
pub(super) struct Buffer<'a> {
    pub accessors: Vec<Accessor>,
    parts: Vec<Part<'a>>,
    /// The views that all of our own meshes share: indices, then vectors by their length.
    shared: [Option<u32>; 5],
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

    fn shared(&mut self, floats: usize) -> (u32, &mut Vec<u8>) {
        let view = self.shared[floats].unwrap_or_else(|| match floats {
            0 => self.view(&[], None, Some(Target::ElementArrayBuffer)),
            _ => self.view(&[], Some(4 * floats), Some(Target::ArrayBuffer)),
        });
        self.shared[floats] = Some(view);
        (view, self.parts[view as usize].bytes.to_mut())
    }

    fn accessor(&mut self, place: (u32, usize), component_type: ComponentType, shape: Type, count: usize) -> u32 {
        let (buffer_view, byte_offset) = place;
        push(
            &mut self.accessors,
            Accessor {
                buffer_view,
                byte_offset,
                component_type,
                normalized: false,
                count,
                shape,
                min: None,
                max: None,
            },
        )
    }

    pub fn vectors<const N: usize>(&mut self, vectors: impl ExactSizeIterator<Item = [f32; N]>) -> u32 {
        let (count, (view, bytes)) = (vectors.len(), self.shared(N));
        let offset = bytes.len();
        vectors.for_each(|vector| bytes.extend_from_slice(vector.map(f32::to_le_bytes).as_flattened()));
        self.accessor((view, offset), ComponentType::F32, [Type::Vec2, Type::Vec3, Type::Vec4][N - 2], count)
    }

    pub fn positions(&mut self, positions: &[[f32; 3]]) -> u32 {
        let index = self.vectors(positions.iter().copied());
        self.set_bounds(index, positions.iter().copied());
        index
    }

    fn set_bounds(&mut self, accessor: u32, positions: impl Iterator<Item = [f32; 3]>) {
        let accessor = &mut self.accessors[accessor as usize];
        if accessor.min.is_none() {
            let bounds: Bounds = positions.map(|position| position.map(f64::from)).collect();
            (accessor.min, accessor.max) = (Some(bounds.min), Some(bounds.max));
        }
    }

    /// A model's vertex attribute.
    pub fn array(&mut self, array: &'a Array) -> u32 {
        let view = self.view(&array.bytes, Some(array.stride), Some(Target::ArrayBuffer));
        let index = self.accessor((view, 0), array.kind, array.shape, array.count());
        self.accessors[index as usize].normalized = array.normalized;
        index
    }

    /// Gives the accessor of a model's positions its bounds.
    pub fn bound(&mut self, accessor: u32, positions: &Array) {
        self.set_bounds(accessor, (0..positions.count()).map(|vertex| positions.floats(vertex)));
    }

    pub fn indices(&mut self, indices: &[u32]) -> u32 {
        let (view, bytes) = self.shared(0);
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        let offset = bytes.len();
        // 65,535 itself means "restart" in 16 bits.
        let component_type = if indices.iter().all(|&index| index < u32::from(u16::MAX)) {
            indices.iter().for_each(|&index| bytes.extend_from_slice(&(index as u16).to_le_bytes()));
            ComponentType::U16
        } else {
            indices.iter().for_each(|index| bytes.extend_from_slice(&index.to_le_bytes()));
            ComponentType::U32
        };
        self.accessor((view, offset), component_type, Type::Scalar, indices.len())
    }

    /// The views laid end to end, and their length in all.
    pub fn views(&self) -> (Vec<View>, usize) {
        let mut end = 0;
        let view = |part: &Part| {
            let start = end;
            end += part.bytes.len().next_multiple_of(4);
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
        (self.parts.iter().map(view).collect(), end)
    }

    pub fn hash(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for part in &self.parts {
            hasher.update(&part.bytes);
        }
        hasher.finalize()
    }

    pub fn write(self, out: &mut Vec<u8>) {
        for part in self.parts {
            out.extend_from_slice(&part.bytes);
            out.resize(out.len().next_multiple_of(4), 0);
        }
    }
}
