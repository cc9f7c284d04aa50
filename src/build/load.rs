//! Finds and loads the specs that a command names. Nothing is generated or written yet.

use std::{path::PathBuf, time::SystemTime};

use rayon::prelude::*;

use super::{
    find::{self, Source},
    reach::Reach,
    survivors,
    watch::Inputs,
};
use crate::{assets::Library, diagnostic::Diagnostic, pipeline::Pack, spec::Override};

pub(crate) struct Selection {
    /// Folders or single specs.
    pub paths: Vec<PathBuf>,
    pub root: Option<PathBuf>,
    /// A folder that is not searched: the output folder.
    pub skipped: PathBuf,
    pub overrides: Vec<Override>,
}

pub(crate) struct Loaded {
    /// Those that loaded, by their path from the root.
    pub specs: Vec<LoadedSpec>,
    /// How many specs there are, with those that didn't load.
    pub found: usize,
    /// Their paths, in the same order.
    pub paths: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
    pub inputs: Inputs,
    pub(super) reach: Reach,
}

pub(crate) struct LoadedSpec {
    pub source: Source,
    pub pack: Pack,
}

impl Loaded {
    pub fn level_count(&self) -> usize {
        self.specs.iter().map(|spec| spec.pack.level_count()).sum()
    }
}

pub(crate) fn load(selection: &Selection) -> Loaded {
    let read_from = SystemTime::now();
    let found = find::specs(&selection.paths, selection.root.as_deref(), &selection.skipped);
    let paths = found.sources.iter().map(|source| source.path.clone()).collect();
    let library = Library::default();
    let load = |source: Source| {
        let mut used = Vec::new();
        let pack = Pack::load_with(&source.path, &selection.overrides, &library, &mut used);
        (pack.map(|pack| LoadedSpec { source, pack }), used)
    };
    let (specs, used): (Vec<_>, Vec<_>) = found.sources.into_par_iter().map(load).unzip();
    let files = used.into_iter().flatten().chain(selection.paths.iter().cloned()).collect();
    let inputs = Inputs { files, folders: found.folders, skipped: selection.skipped.clone(), read_from };
    let mut diagnostics = found.diagnostics;
    diagnostics.extend(specs.iter().flatten().flat_map(|spec| spec.pack.warnings()).cloned());
    Loaded {
        found: specs.len(),
        paths,
        specs: survivors(specs, &mut diagnostics),
        diagnostics,
        inputs,
        reach: found.reach,
    }
}
