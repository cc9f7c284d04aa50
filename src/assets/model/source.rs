//! The bytes that a model's JSON points to: in the GLB, in a data URI or in files beside it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use gltf::{Document, buffer};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Result, broken, extensions, meshopt};
use crate::{
    assets::{Fault, Image, Library, MAX_FILE_BYTES, files::read},
    sync::locked,
};

/// Padding, decompression and indices widened to 32 bits may make a model larger than its files.
const MAX_UNPACKED: u64 = 4 * MAX_FILE_BYTES;
/// Only one thread at a time works on a model that takes more bytes than this.
const LARGE: u64 = 32 << 20;

pub(super) struct Source<'a> {
    pub document: &'a Document,
    folder: &'a Path,
    library: &'a Library<'a>,
    used: &'a mut Vec<PathBuf>,
    blob: Option<&'a [u8]>,
    /// Those that aren't the blob, by index.
    buffers: FxHashMap<usize, Vec<u8>>,
    /// By the index of the view.
    decompressed: FxHashMap<usize, Vec<u8>>,
    pub read_bytes: u64,
    /// Views may overlap, so this can outgrow the files many times over.
    unpacked_bytes: u64,
    turn: Option<MutexGuard<'static, ()>>,
    /// Of every file read.
    pub hasher: blake3::Hasher,
    pub left_out: BTreeSet<String>,
}

impl<'a> Source<'a> {
    pub fn new(
        document: &'a Document,
        blob: Option<&'a [u8]>,
        path: &'a Path,
        library: &'a Library<'a>,
        used: &'a mut Vec<PathBuf>,
    ) -> Self {
        Self {
            document,
            folder: path.parent().unwrap_or(path),
            library,
            used,
            blob,
            buffers: FxHashMap::default(),
            decompressed: FxHashMap::default(),
            read_bytes: 0,
            unpacked_bytes: 0,
            turn: None,
            hasher: blake3::Hasher::new(),
            left_out: BTreeSet::new(),
        }
    }

    /// Counts a file as part of the model.
    pub fn add_file(&mut self, bytes: &[u8]) -> Result<()> {
        self.hasher.update(bytes);
        self.read_bytes += bytes.len() as u64;
        if self.read_bytes > MAX_FILE_BYTES {
            return Err(Fault::new("with its buffers it is past the limit of 256 MiB", "export it smaller"));
        }
        Ok(())
    }

    /// Allows for `bytes` more that are about to be unpacked.
    pub fn unpacks(&mut self, bytes: u64) -> Result<()> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(bytes);
        if self.unpacked_bytes > MAX_UNPACKED {
            return Err(Fault::new("unpacked, it is past the limit of 1 GiB", "export it smaller"));
        }
        if self.unpacked_bytes > LARGE {
            self.wait_for_memory();
        }
        Ok(())
    }

    /// Waits until no other thread is reading a large model.
    pub fn wait_for_memory(&mut self) {
        static TURN: Mutex<()> = Mutex::new(());
        self.turn.get_or_insert_with(|| locked(&TURN));
    }

    pub fn view(&mut self, view: &buffer::View) -> Result<&[u8]> {
        let index = view.index();
        // Unless the extension is required, the view has plain data too.
        let compression = extensions::MESHOPT.iter().filter(|name| extensions::is_required(self.document, name));
        let Some(body) = compression.filter_map(|name| view.extension_value(name)).next() else {
            return self.slice(index, view.buffer().index(), view.offset(), view.length());
        };
        if !self.decompressed.contains_key(&index) {
            let damaged =
                |cause: String| broken(format!("the meshopt data of buffer view {index} is damaged: {cause}"));
            let stream = meshopt::Stream::deserialize(body).map_err(|error| damaged(error.to_string()))?;
            self.unpacks(stream.decoded_length())?;
            let compressed = self.slice(index, stream.buffer, stream.byte_offset, stream.byte_length)?;
            let bytes = stream.decode(compressed).map_err(|error| damaged(error.to_string()))?;
            self.decompressed.insert(index, bytes);
        }
        Ok(&self.decompressed[&index])
    }

    fn slice(&mut self, view: usize, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let bytes = self.buffer(buffer)?.get(offset..).and_then(|rest| rest.get(..length));
        bytes.ok_or_else(|| broken(format!("buffer view {view} runs past the end of its buffer")))
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8]> {
        let no_data = || broken(format!("buffer {index} has no data"));
        let buffers = &self.document.as_json().buffers;
        let Some(uri) = &buffers.get(index).ok_or_else(no_data)?.uri else {
            let is_first = buffers[..index].iter().all(|earlier| earlier.uri.is_some());
            return self.blob.filter(|_| is_first).ok_or_else(no_data);
        };
        if !self.buffers.contains_key(&index) {
            let bytes = data_in(uri).unwrap_or_else(|| self.buffer_file(uri))?;
            self.buffers.insert(index, bytes);
        }
        Ok(&self.buffers[&index])
    }

    /// Kits keep their images in a folder beside the models'. A buffer can't be told from any other file, so one
    /// outside the model's folder could copy what isn't the kit's into a level.
    fn buffer_file(&mut self, uri: &str) -> Result<Vec<u8>> {
        if relative_path(uri).split('/').any(|part| part == "..") {
            return Err(out_of_reach(uri));
        }
        let path = self.file(uri)?;
        let bytes = read(&path, self.library.files).map_err(|fault| self.in_kit(fault, &path))?;
        self.add_file(&bytes).map(|()| bytes)
    }

    /// Never under the model's own name: an atlas that many models carry should get one name from them all.
    pub fn image(&mut self, index: usize) -> Result<Arc<Image>> {
        let entry = self.document.as_json().images.get(index).ok_or_else(|| {
            Fault::new("one of its textures has no image that can be read", "export it again, with PNG or JPEG images")
        })?;
        let in_model = |fault: Fault| Fault { cause: format!("its image {index}: {}", fault.cause), ..fault };
        let view = entry.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        let bytes = match (view, &entry.uri) {
            (Some(view), _) => self.view(&view)?.to_vec(),
            (None, Some(uri)) => match data_in(uri) {
                Some(bytes) => bytes?,
                None => return self.image_file(uri).map_err(in_model),
            },
            (None, None) => return Err(broken(format!("image {index} has no data"))),
        };
        self.unpacks(bytes.len() as u64)?;
        let name = entry.name.as_deref().filter(|name| !name.is_empty()).unwrap_or("image");
        Ok(self.library.image_from(bytes).map_err(in_model)?.named(name))
    }

    fn image_file(&mut self, uri: &str) -> Result<Arc<Image>> {
        let path = self.file(uri)?;
        let image = self.library.image(&path).map_err(|fault| self.in_kit(fault, &path))?;
        self.hasher.update(image.hash.as_bytes());
        Ok(image)
    }

    fn file(&mut self, uri: &str) -> Result<PathBuf> {
        let relative = relative_path(uri);
        if relative.starts_with('/') || relative.contains(':') {
            return Err(out_of_reach(uri));
        }
        let path = self.folder.join(relative);
        self.used.push(path.clone());
        Ok(path)
    }

    /// The user didn't write this path, so for a missing file, advice on writing paths is of no use.
    fn in_kit(&self, fault: Fault, path: &Path) -> Fault {
        if self.library.files.has(path) {
            fault
        } else {
            Fault::new(fault.cause, "keep a kit's files as they came, together")
        }
    }
}

/// None unless it is a data URI.
fn data_in(uri: &str) -> Option<Result<Vec<u8>>> {
    let bytes = uri.strip_prefix("data:")?.split_once(";base64,").and_then(|(_, data)| STANDARD.decode(data).ok());
    Some(bytes.ok_or_else(|| broken("it has a data URI that isn't base64")))
}

fn relative_path(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

fn out_of_reach(uri: &str) -> Fault {
    let uri: String = uri.chars().take(200).collect();
    Fault::new(
        format!("it names `{uri}`, which is remote or outside its folder"),
        "export it as a GLB with everything embedded, or with its files beside it",
    )
}
