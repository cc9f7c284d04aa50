//! A primitive that Draco has compressed. Its accessors then only say what type each attribute has.

use std::{collections::BTreeMap, fmt::Display};

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::{Accessor, Primitive, Semantic};
use serde::Deserialize;

use super::{Array, Result, Source, broken, extensions};
use crate::assets::{Fault, MAX_FILE_BYTES};

/// The decoder's tables take some 100 bytes a triangle.
const MAX_TRIANGLES: u64 = 10_000_000;

/// The body of the extension.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer_view: usize,
    /// Draco's id for each of glTF's names.
    attributes: BTreeMap<String, u32>,
}

pub(super) struct Decoded {
    mesh: draco_core::Mesh,
    ids: BTreeMap<String, u32>,
}

impl Decoded {
    /// None if `primitive` has plain data, as it must unless the extension is required.
    pub fn new(primitive: &Primitive, source: &mut Source) -> Result<Option<Self>> {
        let body = primitive.extension_value(extensions::DRACO);
        let Some(body) = body.filter(|_| extensions::is_required(source.document, extensions::DRACO)) else {
            return Ok(None);
        };
        let stream = Stream::deserialize(body).map_err(damaged)?;
        let view = source.document.views().nth(stream.buffer_view).ok_or_else(|| damaged("it has no buffer view"))?;
        let limits = DecodeLimits::default().with_max_faces(MAX_TRIANGLES).with_max_decoded_bytes(MAX_FILE_BYTES);
        let mut mesh = draco_core::Mesh::new();
        // How much it unpacks to is known only afterwards.
        source.wait_for_memory();
        let mut compressed = DecoderBuffer::new(source.view(&view)?).with_limits(limits);
        MeshDecoder::new().decode(&mut compressed, &mut mesh).map_err(damaged)?;
        source.unpacks(size_of_val(mesh.faces()) as u64)?;
        if mesh.faces().is_empty() {
            return Err(damaged("it has no triangles"));
        }
        Ok(Some(Self { mesh, ids: stream.attributes }))
    }

    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// None for an attribute that is stored plainly, beside the compressed ones.
    pub fn array(&self, semantic: &Semantic, accessor: &Accessor, source: &mut Source) -> Result<Option<Array>> {
        let Some(&id) = self.ids.get(&semantic.to_string()) else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(id).ok_or_else(|| damaged("an attribute is missing"))?;
        let (count, components) = (self.mesh.num_points(), accessor.dimensions().multiplicity());
        source.unpacks(4 * count as u64 * components as u64)?;
        let mut numbers = attribute.read_f32s(count, components);
        if accessor.normalized() {
            numbers.iter_mut().for_each(|number| *number = Array::fraction(*number, accessor.data_type()));
        }
        Array::from_floats(accessor.dimensions(), numbers).map(Some)
    }
}

fn damaged(cause: impl Display) -> Fault {
    broken(format!("a Draco mesh can't be decoded: {cause}"))
}
