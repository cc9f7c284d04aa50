//! What becomes of each glTF extension: it is carried, resolved into plain glTF, left out, or refused.

use std::collections::BTreeSet;

use gltf::Document;

use super::Result;
use crate::assets::Fault;

pub(super) const DRACO: &str = "KHR_draco_mesh_compression";
pub(super) const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
pub(super) const IMAGE_FORMATS: [&str; 2] = ["EXT_texture_webp", "KHR_texture_basisu"];
pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub(super) const VISIBILITY: &str = "KHR_node_visibility";
pub(crate) const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const QUANTIZATION: &str = "KHR_mesh_quantization";
const LIGHTS: &str = "KHR_lights_punctual";
const VARIANTS: &str = "KHR_materials_variants";
const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";

/// Extensions that lie wholly inside a material, and refer to nothing but textures.
pub(super) fn is_carried(name: &str) -> bool {
    name == TEXTURE_TRANSFORM || name.contains("_materials_") && !name.ends_with("_variants")
}

/// What it says comes through, in a form that needs no extension.
fn is_resolved(name: &str) -> bool {
    [&[DRACO, INSTANCING, VISIBILITY, QUANTIZATION][..], &MESHOPT, &IMAGE_FORMATS].concat().contains(&name)
}

/// A model that requires it still draws the same at rest without it.
fn can_be_spared(name: &str) -> bool {
    [LIGHTS, VARIANTS, "KHR_animation_pointer", "KHR_xmp_json_ld"].contains(&name)
}

pub(super) fn check_required(document: &Document) -> Result<()> {
    match document.extensions_required().find(|name| !(is_carried(name) || is_resolved(name) || can_be_spared(name))) {
        Some(name) => Err(Fault::new(
            format!("it needs the extension {name}, which can't be carried into a level"),
            "export it again without that extension",
        )),
        None => Ok(()),
    }
}

/// Version 0.1 refused a model that required any other.
pub(super) fn were_all_accepted_formerly(document: &Document) -> bool {
    document.extensions_required().all(|name| is_carried(name) || name == LIGHTS)
}

pub(super) fn is_required(document: &Document, name: &str) -> bool {
    document.extensions_required().any(|required| required == name)
}

/// As in "its lights".
pub(super) fn left_out(document: &Document) -> impl Iterator<Item = String> {
    document.extensions_used().filter(|name| !is_carried(name) && !is_resolved(name)).map(|name| match name {
        LIGHTS => "its lights".into(),
        VARIANTS => "its other material variants".into(),
        _ => format!("the extension {name}"),
    })
}

/// Those of `carried` that the model's look depends on, and that some importers don't read. A level requires none, as
/// such an importer would then refuse all of it.
pub(super) fn unevenly_read(document: &Document, carried: &BTreeSet<String>) -> Vec<String> {
    const READ_BY_ALL: [&str; 3] = [TEXTURE_TRANSFORM, "KHR_materials_unlit", "KHR_materials_emissive_strength"];
    // Specular-glossiness replaces the whole material, so it matters even where it is called optional.
    let matters = |name: &str| name == SPECULAR_GLOSSINESS || is_required(document, name);
    carried.iter().filter(|name| matters(name) && !READ_BY_ALL.contains(&name.as_str())).cloned().collect()
}
