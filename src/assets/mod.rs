//! The files that specs name, read once a run, and the built-in textures.

mod files;
mod image;
mod library;
mod model;
mod piece;
mod warnings;

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, LazyLock},
};

pub(crate) use image::Image;
pub(crate) use library::Library;
pub(crate) use model::{
    Array, Baked, Batch, Channel, Clips, Extent, Interpolation, Model, Part, Property, visit_textures,
};
pub(crate) use piece::{Opening, Piece, Traits, turn_about_y};
use rustc_hash::FxHashMap;

use crate::{
    diagnostic::{Diagnostic, Key, Result},
    ids::{PieceId, TiVec},
    spec::{BuiltIn, FileRef, Material, Picture, PieceKind, PieceRef, Spec},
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
    /// The key at fault, if not the one that names the file.
    key: Option<Key>,
}

impl Fault {
    fn new(cause: impl Into<String>, help: &str) -> Self {
        Self { cause: cause.into(), help: help.to_owned(), key: None }
    }
}

/// The files of one spec, in memory, so that the later stages need no disk.
#[derive(Debug, Default)]
pub(crate) struct Assets {
    images: FxHashMap<PathBuf, Arc<Image>>,
    /// The first image seen with these bytes, whose name then serves for all.
    by_hash: FxHashMap<blake3::Hash, Arc<Image>>,
    models: FxHashMap<PathBuf, Arc<Model>>,
    /// Whole models, by their hash: for pieces, for rooms, and for props that are merged.
    baked: FxHashMap<blake3::Hash, Arc<Baked>>,
    pub pieces: TiVec<PieceId, Arc<Piece>>,
    piece_ids: FxHashMap<PieceKey, PieceId>,
    /// The first doorway of each model and leaf's name.
    with_leaf: FxHashMap<(blake3::Hash, String), PieceId>,
}

/// All that a piece's measurements hang on.
#[derive(Debug, PartialEq, Eq, Hash)]
struct PieceKey {
    model: blake3::Hash,
    kind: PieceKind,
    turns: u8,
    leaf: Option<(String, bool)>,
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
        for file in spec.model_files() {
            if !self.models.contains_key(&file.path) {
                used.push(file.path.clone());
                let model = library.model(&file.path, used).map_err(|fault| refusal("model", file, fault))?;
                for image in &model.looks.images {
                    self.by_hash.entry(image.hash).or_insert_with(|| image.clone());
                }
                self.models.insert(file.path.clone(), model);
            }
        }
        for entry in spec.pieces() {
            let (key, model) = (self.piece_key(entry), self.model(&entry.file).clone());
            if !self.piece_ids.contains_key(&key) {
                let mut piece = Piece::new(&model, entry, || self.bake(&model))
                    .map_err(|fault| refusal(entry.kind.word(), &entry.file, fault))?;
                if let Some(leaf) = &entry.leaf {
                    let first = self.with_leaf.entry((model.hash, leaf.name.clone())).or_insert(self.pieces.next_key());
                    self.pieces.get(*first).into_iter().for_each(|first| piece.share_meshes(first));
                }
                self.piece_ids.insert(key, self.pieces.push_and_get_key(Arc::new(piece)));
            }
        }
        for file in spec.room_models() {
            let model = self.model(file).clone();
            self.bake(&model);
        }
        for file in spec.props.iter().filter(|rule| spec.export.merge && rule.merge).flat_map(|rule| rule.files()) {
            let model = self.model(file).clone();
            if Baked::can_merge(&model) {
                self.bake(&model);
            }
        }
        Ok(())
    }

    fn bake(&mut self, model: &Arc<Model>) -> Arc<Baked> {
        self.baked.entry(model.hash).or_insert_with(|| Arc::new(Baked::new(model, |_| true, [0.0; 3]))).clone()
    }

    /// None unless a piece, a room or a prop that is merged has this model.
    pub fn baked(&self, model: &Model) -> Option<&Arc<Baked>> {
        self.baked.get(&model.hash)
    }

    fn piece_key(&self, entry: &PieceRef) -> PieceKey {
        let leaf = entry.leaf.as_ref().map(|leaf| (leaf.name.clone(), leaf.is_required));
        PieceKey { model: self.model(&entry.file).hash, kind: entry.kind, turns: entry.turns, leaf }
    }

    pub fn piece_id(&self, entry: &PieceRef) -> PieceId {
        self.piece_ids[&self.piece_key(entry)]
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
        .at(fault.key.unwrap_or_else(|| file.key.clone()))
}
