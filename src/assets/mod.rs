//! The files that specs name, read once a run, and the built-in textures.

mod files;
mod image;
mod library;
mod model;
mod warnings;

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, LazyLock},
};

pub(crate) use image::Image;
pub(crate) use library::Library;
pub(crate) use model::{Array, Channel, Clips, Extent, Interpolation, Model, Part, Property, visit_textures};
use rustc_hash::FxHashMap;

use crate::{
    diagnostic::{Diagnostic, Result},
    spec::{BuiltIn, FileRef, Material, Picture, Spec},
};

const MAX_FILE_BYTES: u64 = 256 << 20;

static BUILT_IN: LazyLock<BTreeMap<BuiltIn, Arc<Image>>> = LazyLock::new(|| {
    let png = |material| -> &[u8] {
        match material {
            BuiltIn::Brick => include_bytes!("textures/brick.png"),
            BuiltIn::Cobblestone => include_bytes!("textures/cobblestone.png"),
            BuiltIn::Dirt => include_bytes!("textures/dirt.png"),
            BuiltIn::Flagstone => include_bytes!("textures/flagstone.png"),
            BuiltIn::Marble => include_bytes!("textures/marble.png"),
            BuiltIn::Planks => include_bytes!("textures/planks.png"),
            BuiltIn::Rock => include_bytes!("textures/rock.png"),
            BuiltIn::Water => include_bytes!("textures/water.png"),
        }
    };
    BuiltIn::ALL.map(|(name, material)| (material, Arc::new(Image::built_in(name, png(material))))).into()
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
        for picture in spec.materials.iter().flat_map(Material::pictures) {
            if let Picture::File(file) = picture
                && !self.images.contains_key(&file.path)
            {
                used.push(file.path.clone());
                let image = library.image(&file.path).map_err(|fault| refusal("image", file, fault))?;
                let image = self.by_hash.entry(image.hash).or_insert(image).clone();
                self.images.insert(file.path.clone(), image);
            }
        }
        for file in spec.props.iter().flat_map(|rule| rule.files()) {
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
            Picture::BuiltIn(material) => &BUILT_IN[material],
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
