//! Finds and loads the specs that a command names. Nothing is generated or written yet.

use std::{path::PathBuf, time::SystemTime};

use rayon::prelude::*;

use super::{
    find::{self, Source},
    reach::Reach,
    survivors,
    watch::Inputs,
};
use crate::{
    assets::Library,
    diagnostic::{Diagnostic, Result},
    pipeline::Pack,
    spec::Override,
};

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
    /// Every spec that was found, loaded or not, in the same order.
    pub sources: Vec<Source>,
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
    let sources = found.sources.clone();
    let (specs, used): (Vec<_>, Vec<_>) = load_packs(&found.sources, &selection.overrides).into_iter().unzip();
    let with_source = |(pack, source): (Result<Pack>, Source)| pack.map(|pack| LoadedSpec { source, pack });
    let specs: Vec<_> = specs.into_iter().zip(found.sources).map(with_source).collect();
    let files = used.into_iter().flatten().chain(selection.paths.iter().cloned()).collect();
    let inputs = Inputs { files, folders: found.folders, skipped: selection.skipped.clone(), read_from };
    let mut diagnostics = found.diagnostics;
    diagnostics.extend(specs.iter().flatten().flat_map(|spec| spec.pack.warnings()).cloned());
    Loaded { sources, specs: survivors(specs, &mut diagnostics), diagnostics, inputs, reach: found.reach }
}

/// Each with the files that it read or tried.
fn load_packs(sources: &[Source], overrides: &[Override]) -> Vec<(Result<Pack>, Vec<PathBuf>)> {
    let load = |source: &Source, library: &Library| {
        let mut used = Vec::new();
        (Pack::load_with(&source.path, overrides, library, &mut used), used)
    };
    let library = Library::default();
    let packs = sources.par_iter().map(|source| load(source, &library)).collect();
    if !library.is_full() {
        return packs;
    }
    // Which specs found no room for their art hung on the threads' timing. In order, it is always the same ones.
    drop((packs, library));
    let library = Library::default();
    sources.iter().map(|source| load(source, &library)).collect()
}
