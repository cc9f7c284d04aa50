//! The files that specs name, read once a run, and the built-in textures.

mod image;
mod model;
mod warnings;

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, OnceLock},
};

pub(crate) use image::Image;
pub(crate) use model::{Array, Model, Part, visit_textures};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::{
    diagnostic::{Diagnostic, Result, closest, shown},
    spec::{BUILT_IN_MATERIALS, FileRef, Picture, Spec, read_limited},
    sync::locked,
};

const MAX_FILE_BYTES: u64 = 256 << 20;

static BUILT_IN: LazyLock<[Arc<Image>; 6]> = LazyLock::new(|| {
    let files: [&[u8]; 6] = [
        include_bytes!("textures/brick.png"),
        include_bytes!("textures/cobblestone.png"),
        include_bytes!("textures/dirt.png"),
        include_bytes!("textures/flagstone.png"),
        include_bytes!("textures/marble.png"),
        include_bytes!("textures/planks.png"),
    ];
    std::array::from_fn(|index| Arc::new(Image::built_in(BUILT_IN_MATERIALS[index], files[index])))
});

/// Why a file can't be used, before it is known which spec asks.
#[derive(Clone, Debug)]
struct Fault {
    cause: String,
    help: String,
}

impl Fault {
    fn new(cause: impl Into<String>, help: &str) -> Self {
        Self { cause: cause.into(), help: help.to_owned() }
    }
}

type Loaded<T> = std::result::Result<Arc<T>, Fault>;

/// Results by path. Threads that want the same file wait for the one that reads it.
struct Cache<T>(Mutex<FxHashMap<PathBuf, Arc<OnceLock<T>>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    fn get(&self, path: &Path, load: impl FnOnce() -> T) -> T {
        let slot = locked(&self.0).entry(path.to_owned()).or_default().clone();
        slot.get_or_init(load).clone()
    }
}

/// Every file read in one run.
#[derive(Default)]
pub(crate) struct Library {
    images: Cache<Loaded<Image>>,
    /// With the other files that each names.
    models: Cache<(Loaded<Model>, Vec<PathBuf>)>,
}

impl Library {
    fn image(&self, path: &Path) -> Loaded<Image> {
        self.images.get(path, || {
            let image = Image::new(&stem(path), read(path)?);
            image.map(Arc::new).map_err(|cause| Fault::new(cause, "export it again as a PNG or a JPEG"))
        })
    }

    fn model(&self, path: &Path, used: &mut Vec<PathBuf>) -> Loaded<Model> {
        let (model, others) = self.models.get(path, || {
            let mut others = Vec::new();
            (Model::read(path, &mut others).map(Arc::new), others)
        });
        used.extend(others);
        model
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect()
}

/// The files of one spec, in memory, so that the later stages need no disk.
#[derive(Debug, Default)]
pub(crate) struct Assets {
    images: FxHashMap<PathBuf, Arc<Image>>,
    /// The first image seen with these bytes, whose name then serves for all.
    by_hash: FxHashMap<blake3::Hash, Arc<Image>>,
    models: FxHashMap<PathBuf, Arc<Model>>,
}

impl Assets {
    /// Adds the files that `spec` names, and notes in `used` each that it tried.
    pub fn load(&mut self, spec: &Spec, library: &Library, used: &mut Vec<PathBuf>) -> Result<()> {
        for picture in spec.materials.iter().flat_map(|material| [&material.texture, &material.normal]) {
            if let Some(Picture::File(file)) = picture
                && !self.images.contains_key(&file.path)
            {
                used.push(file.path.clone());
                let image = library.image(&file.path).map_err(|fault| refusal("image", file, fault))?;
                let image = self.by_hash.entry(image.hash).or_insert(image).clone();
                self.images.insert(file.path.clone(), image);
            }
        }
        for file in spec.props.iter().flat_map(|rule| &rule.models) {
            if !self.models.contains_key(&file.path) {
                used.push(file.path.clone());
                let model = library.model(&file.path, used).map_err(|fault| refusal("model", file, fault))?;
                for image in &model.looks.images {
                    self.by_hash.entry(image.hash).or_insert_with(|| image.clone());
                }
                self.models.insert(file.path.clone(), model);
            }
        }
        Ok(())
    }

    pub fn model(&self, file: &FileRef) -> &Arc<Model> {
        &self.models[&file.path]
    }

    /// A model's image, under the name that it has throughout the spec.
    pub fn same_image(&self, image: &Image) -> &Arc<Image> {
        &self.by_hash[&image.hash]
    }

    pub fn image(&self, picture: &Picture) -> &Arc<Image> {
        match picture {
            Picture::BuiltIn(index) => &BUILT_IN[*index],
            Picture::File(file) => &self.images[&file.path],
        }
    }
}

fn refusal(kind: &str, file: &FileRef, fault: Fault) -> Diagnostic {
    Diagnostic::error(format!("can't use the {kind} `{}`", file.written))
        .label(fault.cause)
        .help(fault.help)
        .at(file.key.clone())
}

fn read(path: &Path) -> std::result::Result<Vec<u8>, Fault> {
    match read_limited(path, MAX_FILE_BYTES) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(Fault::new("it is larger than the limit of 256 MiB", "export it smaller")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let help = lookalike(path).map(|name| format!("did you mean `{name}`?"));
            let help = help.as_deref().unwrap_or(
                "a path starts from the folder of the file that names it, or for a flag, from where you are",
            );
            Err(Fault::new(format!("there is no file {}", shown(path)), help))
        }
        Err(error) => Err(Fault::new(format!("can't read {}: {error}", shown(path)), "name a file that you may read")),
    }
}

/// A file beside `path` with nearly its name: often the same in another letter case, which Windows forgives.
fn lookalike(path: &Path) -> Option<String> {
    let entries = Path::new(".").join(path.parent()?).read_dir().ok()?;
    let mut names: Vec<_> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.retain(|name| !name.to_lowercase().ends_with(".toml"));
    names.sort();
    closest(path.file_name()?.to_str()?, names.iter().map(String::as_str)).map(str::to_owned)
}

/// The cause for a file of the wrong kind.
fn not_a(kind: &str, bytes: &[u8]) -> String {
    if bytes.starts_with(b"version https://git-lfs") {
        format!("it is a Git LFS pointer, not a {kind}: run `git lfs pull`")
    } else {
        format!("it isn't a {kind}")
    }
}
