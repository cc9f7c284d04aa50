//! The stages in order, for one level. Only loading touches the disk.

mod advice;
mod search;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashSet;
use search::{Found, Patience, Search};

use crate::{
    assets::{Assets, Library},
    diagnostic::{Diagnostic, Result},
    export::{self, Export, File, Output, sidecar::types::Sidecar},
    furnish::{self, Furnished},
    layout, mesh,
    metrics::Metrics,
    miss::{Failure, Miss},
    spec::{Document, Override, Spec},
};

/// A spec that has been checked, with the files that it names: one level, or with `[pack]`, many.
#[derive(Debug)]
pub struct Pack {
    document: Arc<Document>,
    assets: Arc<Assets>,
    warnings: Vec<Diagnostic>,
}

impl Pack {
    /// Reads the spec at `path`, and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path.as_ref(), &[], &Library::default(), &mut Vec::new())
    }

    /// Like [`Pack::load`] for a spec that is already in memory. `path` gives it its name and its folder.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let used = &mut Vec::new();
        Self::new(Document::parse(path.as_ref(), text, &[], used)?, &Library::default(), used)
    }

    /// `used` gets every file that was read or tried, even on an error.
    pub(crate) fn load_with(
        path: &Path,
        flags: &[Override],
        library: &Library,
        used: &mut Vec<PathBuf>,
    ) -> Result<Self> {
        Self::new(Document::load(path, flags, used)?, library, used)
    }

    fn new(document: Document, library: &Library, used: &mut Vec<PathBuf>) -> Result<Self> {
        let (mut assets, mut warnings, mut said) = (Assets::default(), Vec::new(), FxHashSet::default());
        for index in document.samples() {
            let spec = document.spec(index)?;
            assets.load(&spec, library, used).map_err(|error| document.locate(index, error))?;
            let all = assets.warnings(&spec).into_iter().chain(furnish::warnings(&spec, &assets));
            let all = all.chain(spec.precision_warnings());
            let new = all.filter(|w| said.insert(w.details().message.clone()));
            // What the first level has is the whole pack's.
            let placed =
                |warning| if index == 0 { document.point(0, warning) } else { document.locate(index, warning) };
            warnings.extend(new.map(placed));
        }
        Ok(Self { document: Arc::new(document), assets: Arc::new(assets), warnings })
    }

    /// What will build, but perhaps not as it was meant: a model's animations that are left out, say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How many levels the spec describes.
    pub fn level_count(&self) -> usize {
        self.document.level_count()
    }

    /// From 1; none outside a pack.
    pub(crate) fn pack_number(&self, index: usize) -> Option<u32> {
        self.document.pack_number(index)
    }

    pub(crate) fn level_name(&self, index: usize) -> String {
        self.document.level_name(index)
    }

    /// The model, the sidecar, then the level's other files.
    pub(crate) fn file_names(&self, index: usize) -> Vec<String> {
        let spec = self.document.spec(index);
        spec.map(|spec| export::file_names(&self.level_name(index), &spec)).unwrap_or_default()
    }

    /// Generates the level at `index`, from 0 up to [`Pack::level_count`].
    pub fn generate(&self, index: usize) -> Result<Level> {
        if index >= self.level_count() {
            let message = format!("there is no level at index {index}: the last is at {}", self.level_count() - 1);
            return Err(self.document.locate(0, Diagnostic::error(message)));
        }
        let spec = self.document.spec(index)?;
        let mut level = self.generate_from(&self.document.seed(index, &spec), index, spec.clone())?;
        level.warnings.extend(self.document.pasted_seed_warning(index, &spec, level.seed()));
        Ok(level)
    }

    /// The level at `index` from its `nth` other seed, and that seed as it would be typed.
    pub(crate) fn generate_other(&self, index: usize, nth: usize) -> Result<(Level, String)> {
        let spec = self.document.spec(index)?;
        let [typed, drawn] = self.document.other_seed(index, &spec, nth);
        Ok((self.generate_from(&drawn, index, spec)?, typed))
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    fn generate_from(&self, seed: &str, index: usize, spec: Arc<Spec>) -> Result<Level> {
        let locate = |error| self.document.locate(index, error);
        let Found { level, scenes, is_retried, warnings } = match self.search(index, seed, spec.clone()).run() {
            Ok(found) => found,
            Err(None) => return Err(locate(layout::explain(&spec, seed).error)),
            Err(Some(Failure::Missed(miss))) => return Err(locate(self.advise(index, seed, *miss))),
            Err(Some(Failure::Refused(error))) => return Err(locate(error)),
        };
        let warnings = warnings.into_iter().map(locate).collect();
        Ok(Level { level, scenes, is_retried, warnings, document: self.document.clone(), index })
    }

    fn search<'a>(&'a self, index: usize, seed: &'a str, spec: Arc<Spec>) -> Search<'a> {
        Search { name: self.level_name(index), spec, assets: &self.assets, seed, patience: Patience::FULL }
    }

    /// The rule that the level at `index` fails by, if another seed might meet it. It has no advice or place yet.
    pub(crate) fn miss_of(&self, index: usize) -> Option<Missed> {
        let spec = self.document.spec(index).ok()?;
        let seed = self.document.seed(index, &spec);
        let all_attempts = spec.attempts * spec.room_count();
        match self.search(index, &seed, spec.clone()).run().err()? {
            None => Some(Missed { miss: layout::explain(&spec, &seed), wasted: all_attempts }),
            Some(Failure::Missed(miss)) => {
                Some(Missed { miss: *miss, wasted: if spec.retry { all_attempts } else { 0 } })
            }
            Some(Failure::Refused(_)) => None,
        }
    }
}

pub(crate) struct Missed {
    pub miss: Miss,
    /// The rooms that were drawn for it, if it used up its attempts.
    pub wasted: usize,
}

/// A generated level, ready to export.
#[derive(Debug)]
pub struct Level {
    level: Furnished,
    scenes: mesh::Scenes,
    is_retried: bool,
    warnings: Vec<Diagnostic>,
    document: Arc<Document>,
    index: usize,
}

impl Level {
    /// The seed that made this level: a spec with it and the same values makes the level again.
    pub fn seed(&self) -> &str {
        &self.level.layout.seed
    }

    /// What is doubtful about this level alone. [`Pack::warnings`] has what holds for every seed.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Without `retry` it would have failed.
    pub(crate) fn is_retried(&self) -> bool {
        self.is_retried
    }

    pub(crate) fn furnished(&self) -> &Furnished {
        &self.level
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.scenes.metrics
    }

    /// Equal for two levels with the same rooms.
    pub(crate) fn rooms_hash(&self) -> [u8; 32] {
        self.level.layout.rooms_hash()
    }

    /// All that a game needs to know of the level: what its `.meta.json` holds.
    pub fn sidecar(&self) -> Sidecar<'_> {
        export::sidecar::sidecar(&self.level, &self.scenes)
    }

    /// The files that `undercroft build` writes: the model, the sidecar, then any others and shared textures.
    pub fn export(&self) -> Result<Vec<File>> {
        let Export { files, textures } = self.export_at(0)?;
        let mut files: Vec<_> = files.into_iter().map(Output::into_file).collect();
        files.extend(textures.iter().map(|image| File { path: image.shared_path(), bytes: image.bytes.to_vec() }));
        Ok(files)
    }

    /// `depth` counts the folders between the output folder and the level's files.
    pub(crate) fn export_at(&self, depth: usize) -> Result<Export<'_>> {
        export::export(&self.level, &self.scenes, depth).map_err(|e| self.document.locate(self.index, e))
    }
}
