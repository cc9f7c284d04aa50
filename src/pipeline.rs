//! The stages in order, for one level. Only loading touches the disk.

mod advice;
mod reroll;
mod search;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashSet;
use search::{Found, RetryLimit, Search, Stop};

use crate::{
    assets::{Assets, Library},
    cancel::Cancel,
    diagnostic::{Diagnostic, Result},
    export::{self, Export, File, sidecar::types::Sidecar},
    files::Files,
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

    /// Like [`Pack::load`], but touches no disk: `read` gives the bytes of the spec and of each base, image, model and
    /// buffer, or `None` if there is no such file.
    ///
    /// It is asked for paths with `/`, joined to the folder of the file that names them. They have no `.`, and `..`
    /// only at the start, if they lead out of `path`'s first folder.
    ///
    /// ```
    /// let pack = undercroft::Pack::load_from("specs/act1/crypt.toml", |path| match path {
    ///     "specs/act1/crypt.toml" => Some(b"extends = '../_base.toml'".to_vec()),
    ///     "specs/_base.toml" => Some(b"split.rooms = 5".to_vec()),
    ///     _ => None,
    /// })?;
    /// assert_eq!(pack.generate(0)?.sidecar().rooms.len(), 5);
    /// # Ok::<(), undercroft::Diagnostic>(())
    /// ```
    pub fn load_from(path: impl AsRef<Path>, read: impl Fn(&str) -> Option<Vec<u8>> + Sync) -> Result<Self> {
        Self::load_with(path.as_ref(), &[], &Library::new(Files::Given(&read)), &mut Vec::new())
    }

    /// Like [`Pack::load`] for a spec whose text is at hand. `path` gives it its name, and the folder on disk from
    /// which the files that it names are read.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let used = &mut Vec::new();
        Self::new(Document::parse(path.as_ref(), text, &[], Files::Disk, used)?, &Library::default(), used)
    }

    /// `used` gets every file that was read or tried, even on an error.
    pub(crate) fn load_with(
        path: &Path,
        flags: &[Override],
        library: &Library,
        used: &mut Vec<PathBuf>,
    ) -> Result<Self> {
        Self::new(Document::load(path, flags, library.files, used)?, library, used)
    }

    fn new(document: Document, library: &Library, used: &mut Vec<PathBuf>) -> Result<Self> {
        let (mut assets, mut warnings, mut said) = (Assets::default(), Vec::new(), FxHashSet::default());
        for index in document.samples() {
            let spec = document.spec(index)?;
            assets.load(&spec, library, used).map_err(|error| document.locate(index, error))?;
            let all = assets.warnings(&spec).into_iter().chain(furnish::warnings(&spec, &assets));
            let all = all
                .chain(spec.material_warnings())
                .chain(spec.look_warnings())
                .chain(spec.flow_warnings())
                .chain(furnish::kit::warnings(&spec, &assets))
                .chain(spec.precision_warnings());
            let new = all.filter(|w| said.insert(w.details().message.clone()));
            // What the first level has is the whole pack's.
            let placed =
                |warning| if index == 0 { document.point(0, warning) } else { document.locate(index, warning) };
            warnings.extend(new.map(placed));
        }
        Ok(Self { document: Arc::new(document), assets: Arc::new(assets), warnings })
    }

    /// What will build, but perhaps not as it was meant: a model's cameras that are left out, say.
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
        self.generate_unless(index, &Cancel::never())
    }

    /// Generates the level that `undercroft build --seed` gives at `index`, with no file read again.
    ///
    /// `seed` replaces every seed in the spec, that of a `[pack.level.N]` too. The spec's `salt` is joined to it, and
    /// in a pack the level's number. An empty seed is an error.
    ///
    /// ```
    /// let pack = undercroft::Pack::parse("crypt.toml", "salt = 'winter'\npack.count = 3")?;
    /// assert_eq!(pack.generate_with_seed(2, "42")?.seed(), "42+winter/3");
    /// # Ok::<(), undercroft::Diagnostic>(())
    /// ```
    pub fn generate_with_seed(&self, index: usize, seed: &str) -> Result<Level> {
        let spec = self.spec(index)?;
        self.generate_from(&self.document.seed_from(seed, index, &spec)?, index, spec, &Cancel::never())
    }

    fn spec(&self, index: usize) -> Result<Arc<Spec>> {
        if index >= self.level_count() {
            let message = format!("there is no level at index {index}: the last is at {}", self.level_count() - 1);
            return Err(self.document.locate(0, Diagnostic::error(message)));
        }
        self.document.spec(index)
    }

    /// As [`Self::generate`]. Once `cancel` is set it soon returns, with a result that is of no use.
    pub(crate) fn generate_unless(&self, index: usize, cancel: &Cancel) -> Result<Level> {
        let spec = self.spec(index)?;
        let mut level = self.generate_from(&self.document.seed(index, &spec), index, spec.clone(), cancel)?;
        level.warnings.extend(self.document.pasted_seed_warning(index, &spec, level.seed()));
        Ok(level)
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    /// `seed` is final, with its salt and pack number. `spec` replaces that of the level at `index`.
    pub(crate) fn generate_from(&self, seed: &str, index: usize, spec: Arc<Spec>, cancel: &Cancel) -> Result<Level> {
        let locate = |error| self.document.locate(index, error);
        let Found { level, scenes, is_retried, warnings } = match self.search(index, seed, spec.clone(), cancel).run() {
            Ok(found) => found,
            Err(Stop::Cancelled | Stop::NoLayout) => {
                let miss = layout::explain(&spec, seed, cancel);
                return Err(miss.map_or_else(|| Diagnostic::error("cancelled"), |miss| locate(miss.error)));
            }
            Err(Stop::Failed(Failure::Missed(miss))) => return Err(locate(self.advise(index, seed, *miss, cancel))),
            Err(Stop::Failed(Failure::Refused(error))) => return Err(locate(error)),
        };
        let warnings = warnings.into_iter().chain(export::animation_warning(&level)).map(locate).collect();
        Ok(Level { furnished: level, scenes, is_retried, warnings, document: self.document.clone(), index })
    }

    fn search<'a>(&'a self, index: usize, seed: &'a str, spec: Arc<Spec>, cancel: &'a Cancel) -> Search<'a> {
        Search { name: self.level_name(index), spec, assets: &self.assets, seed, retry_limit: RetryLimit::FULL, cancel }
    }

    /// The rule that the level at `index` fails by, if another seed might meet it. It has no advice or place yet.
    pub(crate) fn miss_of(&self, index: usize, cancel: &Cancel) -> Option<Missed> {
        let spec = self.document.spec(index).ok()?;
        let seed = self.document.seed(index, &spec);
        let all_attempts = spec.attempts * spec.room_count();
        match self.search(index, &seed, spec.clone(), cancel).run().err()? {
            Stop::NoLayout => Some(Missed { miss: layout::explain(&spec, &seed, cancel)?, wasted: all_attempts }),
            Stop::Failed(Failure::Missed(miss)) => {
                Some(Missed { miss: *miss, wasted: if spec.retry || spec.flow.is_some() { all_attempts } else { 0 } })
            }
            Stop::Cancelled | Stop::Failed(Failure::Refused(_)) => None,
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
    furnished: Furnished,
    scenes: mesh::Scenes,
    is_retried: bool,
    warnings: Vec<Diagnostic>,
    document: Arc<Document>,
    index: usize,
}

impl Level {
    /// The seed that made this level: a spec with it and the same values makes the level again.
    pub fn seed(&self) -> &str {
        &self.furnished.layout.seed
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
        &self.furnished
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.scenes.metrics
    }

    /// Equal for two levels with the same rooms.
    pub(crate) fn rooms_hash(&self) -> [u8; 32] {
        self.furnished.layout.rooms_hash()
    }

    /// All that a game needs to know of the level: what its `.meta.json` holds.
    ///
    /// ```
    /// let level = undercroft::Pack::parse("crypt.toml", "split.rooms = 12\nextras.music = 'drums'")?.generate(0)?;
    /// let sidecar = level.sidecar();
    ///
    /// assert_eq!(sidecar.rooms.len(), 12);
    /// assert_eq!(sidecar.extras["music"], "drums");
    /// # Ok::<(), undercroft::Diagnostic>(())
    /// ```
    pub fn sidecar(&self) -> Sidecar<'_> {
        export::sidecar::sidecar(&self.furnished, &self.scenes)
    }

    /// The files that `undercroft build` writes: the model, the sidecar, then any others and shared textures.
    pub fn export(&self) -> Result<Vec<File>> {
        Ok(self.export_at(0)?.into_files(str::to_owned))
    }

    /// `depth` counts the folders between the output folder and the level's files.
    pub(crate) fn export_at(&self, depth: usize) -> Result<Export<'_>> {
        export::export(&self.furnished, &self.scenes, depth).map_err(|e| self.document.locate(self.index, e))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten rooms that are all joined can't all be dead ends, so each loop would take its 10,000,000 attempts.
    #[test]
    fn a_cancelled_search_and_its_account_end() {
        let spec = "attempts = 10_000_000\nsplit.rooms = 10\nrequire.dead_ends.min = 10\n[corridors]";
        let (pack, cancel) = (Pack::parse("crypt.toml", spec).unwrap(), Cancel::default());
        cancel.set();
        assert_eq!(pack.generate_unless(0, &cancel).unwrap_err().message(), "cancelled");
        assert!(pack.miss_of(0, &cancel).is_none());
    }
}
