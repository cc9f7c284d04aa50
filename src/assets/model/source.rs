//! A model's JSON, and the bytes that it points to: in the GLB, in a data URI or in files beside it.

use std::{
    collections::BTreeSet,
    fmt::Display,
    path::{Path, PathBuf},
};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use gltf::{
    Document, Glb, buffer,
    json::{
        self,
        validation::{Error, Validate},
    },
};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::{Result, broken, materials::is_carried};
use crate::assets::{Fault, MAX_FILE_BYTES, not_a, read};

pub(super) struct Source<'a> {
    folder: &'a Path,
    used: &'a mut Vec<PathBuf>,
    blob: Option<Vec<u8>>,
    buffers: Vec<Option<Vec<u8>>>,
    /// Bytes read from files, and bytes unpacked from them. Views may overlap, so the second can outgrow the first.
    spent: [u64; 2],
    pub hasher: blake3::Hasher,
    pub left_out: BTreeSet<String>,
}

impl<'a> Source<'a> {
    pub fn open(path: &'a Path, used: &'a mut Vec<PathBuf>) -> Result<(Document, Self)> {
        let bytes = read(path)?;
        let (text, blob) = unpack(&bytes)?;
        let (mut root, is_animated) = parse(text)?;
        let left_out = left_out(&root, is_animated)?;
        root.extensions_required.clear();
        let mut hasher = blake3::Hasher::new();
        hasher.update(&bytes);
        let source = Self {
            folder: path.parent().unwrap_or(path),
            used,
            blob: blob.map(<[u8]>::to_vec),
            buffers: vec![None; root.buffers.len()],
            spent: [bytes.len() as u64, 0],
            hasher,
            left_out,
        };
        Ok((validated(root)?, source))
    }

    /// Allows for `bytes` more that are about to be unpacked.
    pub fn unpacks(&mut self, bytes: u64) -> Result<()> {
        self.spent[1] = self.spent[1].saturating_add(bytes);
        // Padding, and indices widened to 32 bits, may make a model within the limit larger than its files.
        within_limit(self.spent[1] / 4)
    }

    pub fn view(&mut self, view: &buffer::View) -> Result<&[u8]> {
        let index = view.buffer().index();
        if self.buffers[index].is_none() {
            self.buffers[index] = Some(match view.buffer().source() {
                buffer::Source::Bin => self.blob.take().ok_or_else(|| broken(format!("buffer {index} has no data")))?,
                buffer::Source::Uri(uri) => self.fetch(uri, false)?,
            });
        }
        let buffer = self.buffers[index].as_deref().unwrap_or_default();
        let bytes = buffer.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| broken(format!("buffer view {} runs past the end of its buffer", view.index())))
    }

    /// Kits keep their images in a folder beside the models'. A buffer can't be told from any other file, so one
    /// outside the model's folder could copy what isn't the kit's into a level.
    pub fn fetch(&mut self, uri: &str, is_image: bool) -> Result<Vec<u8>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let bytes = data.split_once(";base64,").and_then(|(_, data)| STANDARD.decode(data).ok());
            return bytes.ok_or_else(|| broken("it has a data URI that isn't base64"));
        }
        let relative = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let climbs = !is_image && relative.split('/').any(|part| part == "..");
        if relative.starts_with('/') || relative.contains(':') || climbs {
            let uri: String = uri.chars().take(200).collect();
            return Err(Fault::new(
                format!("it names `{uri}`, which is remote or outside its folder"),
                "export it as a GLB with everything embedded, or with its files beside it",
            ));
        }
        let path = self.folder.join(relative);
        self.used.push(path.clone());
        let bytes =
            read(&path).map_err(|fault| Fault::new(fault.cause, "keep a kit's files as they came, together"))?;
        self.spent[0] += bytes.len() as u64;
        within_limit(self.spent[0])?;
        self.hasher.update(&bytes);
        Ok(bytes)
    }
}

fn within_limit(bytes: u64) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Fault::new("with its buffers and images it is past the limit of 256 MiB", "export it smaller"))
}

/// The JSON, and a GLB's binary chunk.
fn unpack(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let is_json = text.trim_ascii_start().starts_with(b"{");
        return if is_json { Ok((text, None)) } else { Err(broken(not_a("GLB or glTF file", bytes))) };
    }
    // `Glb` would panic on a length that is less than the header's own.
    let length = bytes.get(8..).and_then(|rest| rest.first_chunk()).map(|&length| u32::from_le_bytes(length) as usize);
    let whole = length.filter(|&length| length >= 12).and_then(|length| bytes.get(..length));
    let whole = whole.ok_or_else(|| broken(format!("it is cut short, at {} bytes", bytes.len())))?;
    let glb = Glb::from_slice(whole).map_err(|error| broken(format!("it is a damaged GLB: {error}")))?;
    let bin_start = 28 + glb.json.len();
    Ok((&whole[20..20 + glb.json.len()], glb.bin.map(|bin| &whole[bin_start..bin_start + bin.len()])))
}

/// The JSON as `gltf` takes it, and whether it had animations. `gltf` requires some keys that glTF doesn't.
fn parse(text: &[u8]) -> Result<(json::Root, bool)> {
    let unreadable = |error: &dyn Display| broken(format!("its JSON can't be read: {error}"));
    let mut root: Map<String, Value> = serde_json::from_slice(text).map_err(|error| unreadable(&error))?;
    let is_animated = root.remove("animations").is_some_and(|list| list.get(0).is_some());
    let scenes = root.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let root = serde_path_to_error::deserialize(Value::Object(root)).map_err(|error| unreadable(&error))?;
    Ok((root, is_animated))
}

fn left_out(root: &json::Root, is_animated: bool) -> Result<BTreeSet<String>> {
    const LIGHTS: &str = "KHR_lights_punctual";
    if let Some(name) = root.extensions_required.iter().find(|name| !is_carried(name) && *name != LIGHTS) {
        return Err(Fault::new(
            format!("it needs the extension {name}, which not every importer reads"),
            "export it with no compression or quantization, and with PNG or JPEG images",
        ));
    }
    let others = root.extensions_used.iter().filter(|name| !is_carried(name));
    let others = others.map(|name| if name == LIGHTS { "its lights".into() } else { format!("the extension {name}") });
    let has = [(is_animated, "its animations"), (!root.cameras.is_empty(), "its cameras")];
    Ok(has.into_iter().filter(|(has, _)| *has).map(|(_, what)| what.into()).chain(others).collect())
}

fn validated(root: json::Root) -> Result<Document> {
    if !root.asset.version.starts_with("2.") {
        return Err(broken(format!("it is glTF {}, not 2.0", root.asset.version)));
    }
    // `gltf` would panic on this one, in place of reporting it.
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|p| p.attributes.values());
    if let Some(index) = attributes.find(|index| index.value() >= root.accessors.len()) {
        return Err(broken(format!("a mesh uses accessor {index}, which doesn't exist")));
    }
    let mut first = None;
    root.validate(&root, json::Path::new, &mut |path, fault| {
        // An accessor with no view is all zeros, and a texture's image may be named by an extension alone.
        let path = path();
        let key = path.as_str().split_once("].").map(|(_, key)| key);
        if fault != Error::Missing || !matches!(key, Some("bufferView" | "source")) {
            first.get_or_insert(format!("{path}: {}", fault.to_string().to_lowercase()));
        }
    });
    first.map_or_else(|| Ok(Document::from_json_without_validation(root)), |fault| Err(broken(fault)))
}
