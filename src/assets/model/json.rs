//! A model's JSON, made fit for `gltf`, which is stricter than glTF in some ways and would panic in others.

use std::fmt::Display;

use gltf::{
    Document, Glb,
    json::{
        self,
        validation::{Error, Validate},
    },
};
use serde::Deserialize;
use serde_json::Value;

use super::{Result, broken};
use crate::assets::Fault;

/// Parsed, an object or a list takes up to a kilobyte and any other value 64 bytes, however short its text.
const MAX_CONTAINERS: usize = 2_000_000;
const MAX_VALUES: usize = 16_000_000;

pub(super) struct Parsed {
    pub document: Document,
    /// Unread, if it has any.
    pub animations: Option<Value>,
    /// It could be read only after more than filling in optional keys.
    pub was_mended: bool,
}

/// A file's two halves.
pub(super) struct Container<'a> {
    pub json: &'a [u8],
    /// A GLB's binary chunk.
    pub blob: Option<&'a [u8]>,
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Container<'_>> {
    if !bytes.starts_with(b"glTF") {
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let is_json = json.trim_ascii_start().starts_with(b"{");
        return if is_json { Ok(Container { json, blob: None }) } else { Err(broken("it isn't a GLB or glTF file")) };
    }
    // `Glb` would panic on a length that is less than the header's own.
    let length = bytes.get(8..).and_then(|rest| rest.first_chunk()).map(|&length| u32::from_le_bytes(length) as usize);
    let whole = length.filter(|&length| length >= 12).and_then(|length| bytes.get(..length));
    let whole = whole.ok_or_else(|| broken(format!("it is cut short, at {} bytes", bytes.len())))?;
    let glb = Glb::from_slice(whole).map_err(|error| broken(format!("it is a damaged GLB: {error}")))?;
    let blob_start = 28 + glb.json.len();
    let blob = glb.bin.map(|blob| &whole[blob_start..blob_start + blob.len()]);
    Ok(Container { json: &whole[20..20 + glb.json.len()], blob })
}

pub(super) fn parse(text: &[u8]) -> Result<Parsed> {
    check_size(text)?;
    let unreadable = |error: &dyn Display| broken(format!("its JSON can't be read: {error}"));
    let mut root = Value::Object(serde_json::from_slice(text).map_err(|error| unreadable(&error))?);
    let animations = root.as_object_mut().and_then(|root| root.remove("animations"));
    for scene in items(&mut root, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let was_mended = drop_blank_primitives(&mut root) || json::Root::deserialize(&root).is_err();
    write_whole_numbers(&mut root, Numbers::All);
    let root = serde_path_to_error::deserialize(root).map_err(|error| unreadable(&error))?;
    let mut animations = animations.filter(|list| list.get(0).is_some());
    animations.iter_mut().for_each(|list| write_whole_numbers(list, Numbers::All));
    Ok(Parsed { document: validated(root)?, animations, was_mended })
}

/// Counts punctuation, even that in strings, which errs on the safe side.
fn check_size(text: &[u8]) -> Result<()> {
    let count = |signs: &[u8]| text.iter().filter(|byte| signs.contains(byte)).count();
    if count(b"{[") > MAX_CONTAINERS || count(b",") > MAX_VALUES {
        let cause = "its JSON is past the limit of 2,000,000 objects and lists, or of 16,000,000 values";
        return Err(Fault::new(cause, "join its parts into fewer meshes"));
    }
    Ok(())
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// glTF says that a primitive with no positions isn't drawn. Gives whether there was one.
fn drop_blank_primitives(root: &mut Value) -> bool {
    let mut found = false;
    for primitives in items(root, "meshes").filter_map(|mesh| mesh.get_mut("primitives")?.as_array_mut()) {
        let before = primitives.len();
        primitives.retain(|primitive| !primitive["attributes"]["POSITION"].is_null());
        found |= primitives.len() < before;
    }
    found
}

#[derive(Clone, Copy)]
enum Numbers {
    All,
    /// In a material, whose other numbers are copied to the level as they were written.
    OnlyReferences,
}

/// Writes `24.0` as `24`. They are one number to JSON, and two to serde.
fn write_whole_numbers(value: &mut Value, which: Numbers) {
    match (value, which) {
        (Value::Object(object), _) => {
            for (key, value) in object {
                match key.as_str() {
                    "extras" => {}
                    "materials" => write_whole_numbers(value, Numbers::OnlyReferences),
                    "index" | "texCoord" => write_whole_numbers(value, Numbers::All),
                    _ => write_whole_numbers(value, which),
                }
            }
        }
        (Value::Array(items), _) => items.iter_mut().for_each(|item| write_whole_numbers(item, which)),
        (Value::Number(number), Numbers::All) => {
            let is_whole = |n: &f64| n.is_sign_positive() && f64::from(*n as u32) == *n;
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

fn validated(mut root: json::Root) -> Result<Document> {
    if !root.asset.version.starts_with("2.") {
        return Err(broken(format!("it is glTF {}, not 2.0", root.asset.version)));
    }
    // `gltf` would panic on this one, in place of reporting it.
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|p| p.attributes.values());
    if let Some(index) = attributes.find(|index| index.value() >= root.accessors.len()) {
        return Err(broken(format!("a mesh uses accessor {index}, which doesn't exist")));
    }
    // `gltf` would refuse those that it doesn't read itself.
    let required = std::mem::take(&mut root.extensions_required);
    let mut first = None;
    root.validate(&root, json::Path::new, &mut |path, fault| {
        // An accessor with no view is all zeros, a texture's image may be named by an extension alone, and bounds
        // are measured afresh.
        let path = path();
        let key = path.as_str().rsplit_once("].").map(|(_, key)| key);
        if fault != Error::Missing || !matches!(key, Some("bufferView" | "source" | "min" | "max")) {
            first.get_or_insert(format!("{path}: {}", fault.to_string().to_lowercase()));
        }
    });
    root.extensions_required = required;
    first.map_or_else(|| Ok(Document::from_json_without_validation(root)), |fault| Err(broken(fault)))
}
