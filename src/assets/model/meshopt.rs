//! A buffer view that meshoptimizer has compressed, as `gltfpack -c` writes.

use meshoptimizer_rs::{Error, Workspace, codec};
use serde::Deserialize;

/// The body of the extension.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stream {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Stream {
    pub fn decoded_length(&self) -> u64 {
        (self.count as u64).saturating_mul(self.byte_stride as u64)
    }

    pub fn decode(&self, compressed: &[u8]) -> Result<Vec<u8>, Error> {
        let (count, stride, workspace) = (self.count, self.byte_stride, &mut Workspace::default());
        let mut bytes = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer(count, stride, compressed, workspace)?,
            Mode::Triangles => codec::decode_index_buffer(count, stride, compressed, workspace)?,
            Mode::Indices => codec::decode_index_sequence(count, stride, compressed, workspace)?,
        };
        match self.filter {
            Filter::None => {}
            Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, workspace)?,
            Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, workspace)?,
            Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, workspace)?,
            Filter::Color => codec::decode_filter_color(&mut bytes, count, stride, workspace)?,
        }
        Ok(bytes)
    }
}
