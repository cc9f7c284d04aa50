//! An accessor's elements, copied out of their view: in range, finite, and no longer sparse or interleaved.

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

    pub fn floats<const N: usize>(&self, element: usize) -> [f32; N] {
        let words = self.bytes[element * self.stride..].as_chunks().0;
        std::array::from_fn(|index| f32::from_le_bytes(words[index]))
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}
