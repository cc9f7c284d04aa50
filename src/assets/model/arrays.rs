//! An accessor's elements, copied out of their view: in range, finite, and no longer sparse or interleaved.

use glam::DVec3;
use gltf::{
    Accessor,
    accessor::{DataType, Dimensions, sparse::IndexType},
};

use super::{Result, Source, broken};

#[derive(Debug)]
pub(crate) struct Array {
    pub bytes: Vec<u8>,
    /// Bytes an element: a multiple of four, as vertex data must be.
    pub stride: usize,
    pub kind: DataType,
    pub shape: Dimensions,
    pub normalized: bool,
}

impl Array {
    pub(super) fn read(accessor: &Accessor, source: &mut Source) -> Result<Self> {
        let (count, size, stride) = (accessor.count(), accessor.size(), accessor.size().next_multiple_of(4));
        let fault = |what: &str| broken(format!("accessor {} {what}", accessor.index()));
        let overrun = || fault("runs past the end of its buffer view");
        if count == 0 {
            return Err(fault("is empty"));
        }
        let mut fill = |view, offset: usize, count: usize, size: usize| {
            let step = gltf::buffer::View::stride(&view).unwrap_or(size);
            let length = count.saturating_sub(1).saturating_mul(step).saturating_add(size);
            let bytes = source.view(&view)?.get(offset..).and_then(|rest| rest.get(..length)).filter(|_| step >= size);
            bytes.ok_or_else(overrun)?;
            source.unpacks(count as u64 * size.next_multiple_of(4) as u64)?;
            let mut packed = vec![0; count * size.next_multiple_of(4)];
            for (to, from) in
                packed.chunks_mut(size.next_multiple_of(4)).zip(source.view(&view)?[offset..].chunks(step))
            {
                to[..size].copy_from_slice(&from[..size]);
            }
            Ok(packed)
        };
        let dense = accessor.view().map(|view| fill(view, accessor.offset(), count, size)).transpose()?;
        let (mut places, mut values) = (Vec::new(), Vec::new());
        if let Some(sparse) = accessor.sparse() {
            let width = match sparse.indices().index_type() {
                IndexType::U8 => 1,
                IndexType::U16 => 2,
                IndexType::U32 => 4,
            };
            places = fill(sparse.indices().view(), sparse.indices().offset(), sparse.count(), width)?;
            values = fill(sparse.values().view(), sparse.values().offset(), sparse.count(), size)?;
        }
        let mut bytes = match dense {
            Some(bytes) => bytes,
            None => source.unpacks((count as u64).saturating_mul(stride as u64)).map(|()| vec![0; count * stride])?,
        };
        for (place, value) in words(&places).zip(values.chunks(stride)) {
            let element = bytes.chunks_mut(stride).nth(place as usize);
            element.ok_or_else(|| fault("has a sparse index out of range"))?.copy_from_slice(value);
        }
        let kind = accessor.data_type();
        if kind == DataType::F32 && !words(&bytes).map(f32::from_bits).all(f32::is_finite) {
            return Err(fault("holds a number that isn't finite"));
        }
        Ok(Self { bytes, stride, kind, shape: accessor.dimensions(), normalized: accessor.normalized() })
    }

    pub fn count(&self) -> usize {
        self.bytes.len() / self.stride
    }

    /// Indices of any width, as the padding widens them.
    pub fn whole_numbers(&self) -> impl Iterator<Item = u32> {
        words(&self.bytes)
    }

    /// The first `N` numbers of an element, whatever type they are stored in.
    pub fn floats<const N: usize>(&self, element: usize) -> [f32; N] {
        std::array::from_fn(|component| self.number(element, component))
    }

    pub(super) fn vector(&self, element: usize) -> DVec3 {
        DVec3::from(self.floats(element).map(f64::from))
    }

    fn number(&self, element: usize, component: usize) -> f32 {
        let bytes = &self.bytes[element * self.stride + component * self.kind.size()..];
        let whole = match self.kind {
            DataType::F32 => return f32::from_le_bytes(bytes.as_chunks().0[0]),
            DataType::U32 => u32::from_le_bytes(bytes.as_chunks().0[0]) as f32,
            DataType::U16 => u16::from_le_bytes(bytes.as_chunks().0[0]).into(),
            DataType::I16 => i16::from_le_bytes(bytes.as_chunks().0[0]).into(),
            DataType::U8 => bytes[0].into(),
            DataType::I8 => bytes[0].cast_signed().into(),
        };
        if self.normalized { Self::fraction(whole, self.kind) } else { whole }
    }

    /// What `whole` stands for in a normalized accessor.
    pub(super) fn fraction(whole: f32, kind: DataType) -> f32 {
        let largest = match kind {
            DataType::I8 => i8::MAX.into(),
            DataType::U8 => u8::MAX.into(),
            DataType::I16 => i16::MAX.into(),
            DataType::U16 => u16::MAX.into(),
            DataType::U32 | DataType::F32 => 1.0,
        };
        (whole / largest).max(-1.0)
    }

    pub(super) fn from_floats(shape: Dimensions, numbers: impl IntoIterator<Item = f32>) -> Result<Self> {
        let mut bytes: Vec<_> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
        bytes.shrink_to_fit();
        if !words(&bytes).map(f32::from_bits).all(f32::is_finite) {
            return Err(broken("a vertex has a number that isn't finite"));
        }
        Ok(Self { bytes, stride: 4 * shape.multiplicity(), kind: DataType::F32, shape, normalized: false })
    }

    pub(super) fn to_floats(&self) -> Result<Self> {
        let element = |element| (0..self.shape.multiplicity()).map(move |component| self.number(element, component));
        Self::from_floats(self.shape, (0..self.count()).flat_map(element))
    }

    /// These normals or tangents as floats, with a length of one, and each along `direction` of its index.
    pub(super) fn with_directions(&self, direction: impl Fn(usize) -> DVec3) -> Result<Self> {
        let element = |element| {
            let handedness = (self.shape == Dimensions::Vec4).then(|| self.number(element, 3).signum());
            direction(element).normalize_or(DVec3::Y).as_vec3().to_array().into_iter().chain(handedness)
        };
        Self::from_floats(self.shape, (0..self.count()).flat_map(element))
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}
