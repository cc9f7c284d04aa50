//! From a folder of specs to a folder of levels: find, load, stage, then put in place each spec that succeeded whole.
//!
//! A spec that fails a step leaves its error and drops out, and the rest go on.

mod clash;
mod find;
mod output;
mod stage;
mod twins;

use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::{
    assets::Library,
    diagnostic::{Diagnostic, Result, Severity},
    pipeline::Pack,
    spec::Override,
};
pub(crate) use find::DEFAULT_FOLDER;
use find::Source;
use output::Output;
use stage::StagedSpec;

pub(crate) struct Request {
    /// Folders or single specs.
    pub paths: Vec<PathBuf>,
    pub root: Option<PathBuf>,
    pub out: PathBuf,
    pub overrides: Vec<Override>,
    pub dry_run: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// In the same order whatever the threads did.
    pub diagnostics: Vec<Diagnostic>,
    pub specs: usize,
    pub built_specs: usize,
    pub levels: usize,
    /// Files, which a dry run only would have written.
    pub written: usize,
    pub unchanged: usize,
}

impl Outcome {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.details().severity == Severity::Error)
    }

    /// Notes the errors, and returns the rest.
    fn survivors<T>(&mut self, results: Vec<Result<T>>) -> Vec<T> {
        results.into_iter().filter_map(|result| result.map_err(|error| self.diagnostics.push(error)).ok()).collect()
    }
}

struct LoadedSpec {
    source: Source,
    pack: Pack,
}

pub(crate) fn run(request: &Request) -> Outcome {
    let found = find::specs(&request.paths, request.root.as_deref(), &request.out);
    let mut outcome = Outcome { diagnostics: found.diagnostics, specs: found.sources.len(), ..Outcome::default() };

    let library = Library::default();
    let load = |source: Source| {
        let pack = Pack::load_with(&source.path, &request.overrides, &library, &mut Vec::new())?;
        Ok(LoadedSpec { source, pack })
    };
    let loaded = outcome.survivors(found.sources.into_par_iter().map(load).collect());
    let loaded = outcome.survivors(clash::between_levels(loaded));
    if loaded.is_empty() {
        return outcome;
    }

    match Output::open(&request.out, request.dry_run) {
        Ok(output) => write(loaded, &output, &mut outcome),
        Err(error) => outcome.diagnostics.push(error),
    }
    outcome
}

fn write(loaded: Vec<LoadedSpec>, output: &Output, outcome: &mut Outcome) {
    let staged = outcome.survivors(loaded.into_par_iter().map(|spec| stage::spec(spec, output)).collect());
    let staged = outcome.survivors(clash::with_textures(staged));

    let mut textures = FxHashSet::default();
    let committed = staged.into_iter().map(|spec| commit(spec, output, &mut textures, outcome)).collect();
    let built = outcome.survivors(committed);

    outcome.built_specs = built.len();
    outcome.levels = built.iter().map(|spec| spec.levels.len()).sum();
    outcome.diagnostics.extend(twins::warnings(&built));
}

/// Puts a spec's files in place. `in_place` holds the shared textures that earlier specs brought.
fn commit(
    spec: StagedSpec,
    output: &Output,
    in_place: &mut FxHashSet<String>,
    outcome: &mut Outcome,
) -> Result<StagedSpec> {
    let new_textures = spec.textures.iter().filter(|(path, _)| !in_place.contains(*path));
    let textures: Vec<_> =
        new_textures.map(|(path, image)| output.stage(path.clone(), &image.bytes)).collect::<Result<_>>()?;

    // Textures go first, so that no model on disk names one that is missing.
    let files: Vec<_> = textures.iter().chain(spec.levels.iter().flat_map(|level| &level.files)).collect();
    output.commit(&files)?;

    let written = files.iter().filter(|file| file.changed).count();
    outcome.written += written;
    outcome.unchanged += files.len() - written;
    in_place.extend(textures.into_iter().map(|file| file.path));
    Ok(spec)
}
