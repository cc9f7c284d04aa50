//! From a folder of specs to a folder of levels: load, stage, put in place each spec that succeeded whole, and record it.
//!
//! A spec that fails a step leaves its error and drops out, and the rest go on.

mod clash;
mod find;
mod held;
mod ledger;
mod load;
mod manifest;
mod names;
mod output;
mod pack_failures;
mod reach;
pub(crate) mod schedule;
mod spelling;
mod stage;
mod stale;
mod twins;
mod watch;
mod workspace;

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::{
    cancel::Cancel,
    diagnostic::{Diagnostic, Result},
};
pub(crate) use find::DEFAULT_FOLDER;
use ledger::Ledger;
pub(crate) use load::{Loaded, LoadedSpec, Selection, load};
pub(crate) use manifest::manifest_schema;
pub(crate) use names::real;
pub(crate) use output::Drift;
use output::{Change, OutputFolder};
pub(crate) use pack_failures::across_pack;
use stage::StagedSpec;
pub(crate) use watch::Watcher;

pub(crate) struct Request {
    pub out: PathBuf,
    pub mode: Mode,
    pub prune: bool,
    /// The command that makes the same levels, writes them and prunes, for advice.
    pub prune_command: String,
    /// It is heeded until the first file is to be put in place.
    pub cancel: Cancel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// While another build is writing to the folder, `waits` its turn rather than fail.
    Write {
        waits: bool,
    },
    DryRun,
    Check,
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// Nothing was written, and the other fields mean nothing.
    pub is_cancelled: bool,
    /// In the same order whatever the threads did.
    pub diagnostics: Vec<Diagnostic>,
    pub specs: usize,
    pub built_specs: usize,
    pub levels: usize,
    /// Those of them that `retry` moved to a later attempt.
    pub retried: usize,
    /// Files, the manifest aside. A run that writes nothing counts what it would have done.
    pub written: usize,
    pub unchanged: usize,
    pub stale: usize,
    pub pruned: usize,
    /// What [`Mode::Check`] found, by path from the output folder.
    pub drift: Vec<(String, Drift)>,
}

impl Outcome {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Notes the errors, and returns the rest.
fn survivors<T>(results: Vec<Result<T>>, errors: &mut Vec<Diagnostic>) -> Vec<T> {
    results.into_iter().filter_map(|result| result.map_err(|error| errors.push(error)).ok()).collect()
}

/// The specs whose outputs can have the names that they need.
pub(crate) fn writable(specs: Vec<LoadedSpec>, errors: &mut Vec<Diagnostic>) -> Vec<LoadedSpec> {
    let named = specs.into_iter().map(|spec| names::check(&spec.source).map(|()| spec));
    survivors(clash::between_levels(survivors(named.collect(), errors)), errors)
}

/// `progress` hears of each level that is done with, on the thread that did it.
pub(crate) fn run(mut loaded: Loaded, request: &Request, progress: &(dyn Fn() + Sync)) -> Outcome {
    let diagnostics = std::mem::take(&mut loaded.diagnostics);
    let mut outcome = Outcome { diagnostics, specs: loaded.sources.len(), ..Outcome::default() };
    if let Err(error) = build(loaded, request, progress, &mut outcome) {
        outcome.diagnostics.push(error);
    }
    outcome.drift.sort();
    outcome.drift.dedup();
    outcome
}

fn build(loaded: Loaded, request: &Request, progress: &(dyn Fn() + Sync), outcome: &mut Outcome) -> Result<()> {
    let errors = &mut outcome.diagnostics;
    let specs = writable(loaded.specs, errors);
    if specs.is_empty() {
        return Ok(());
    }

    let output = OutputFolder::open(&request.out, request.mode)?;
    let ledger = Ledger::open(&output, loaded.reach)?;
    let staged = survivors(stage::specs(specs, &output, &request.cancel, progress), errors);
    if request.cancel.is_set() {
        outcome.is_cancelled = true;
        return Ok(());
    }
    let staged = survivors(clash::with_textures(staged), errors);
    let staged = survivors(ledger.refuse_unlisted_files(staged), errors);
    let staged = ledger.refuse_others_outputs(staged, errors);
    if staged.is_empty() {
        return Ok(());
    }

    // The manifest is on disk before the first rename, so that after a kill the next build knows whose the files are.
    let mut change = output.announce(&ledger.after(&staged).to_bytes())?;
    let (staged_count, mut textures) = (staged.len(), FxHashSet::default());
    let committed = staged.into_iter().map(|spec| commit(spec, &output, &mut textures, outcome)).collect();
    let built = survivors(committed, &mut outcome.diagnostics);
    outcome.built_specs = built.len();
    outcome.levels = built.iter().map(|spec| spec.levels.len()).sum();
    outcome.retried = built.iter().flat_map(|spec| &spec.levels).filter(|level| level.is_retried).count();
    outcome.diagnostics.extend(built.iter().flat_map(|spec| spec.warnings.iter().cloned()));
    outcome.diagnostics.extend(twins::warnings(&built));
    if built.is_empty() {
        output.withdraw();
        return Ok(());
    }

    let mut manifest = ledger.after(&built);
    if built.len() < staged_count {
        change = output.announce(&manifest.to_bytes())?;
    }
    output.publish(change)?;
    outcome.drift.extend(spelling::respell(&built, &output)?);
    if request.mode == Mode::Check {
        outcome.drift.extend(change.map(|drift| (manifest::NAME.to_owned(), drift)));
        outcome.drift.extend(manifest.stale.iter().map(|file| (file.path.clone(), Drift::Stale)));
    } else if request.prune {
        outcome.pruned = stale::prune(&mut manifest.stale, &output, &mut outcome.diagnostics);
    } else {
        outcome.diagnostics.extend(stale::warning(&manifest.stale, &output, &request.prune_command));
    }
    outcome.stale = manifest.stale.len();
    if outcome.pruned > 0 { output.save(&manifest.to_bytes()) } else { Ok(()) }
}

/// Puts a spec's files in place. `in_place` holds the shared textures that earlier specs brought.
fn commit(
    mut spec: StagedSpec,
    output: &OutputFolder,
    in_place: &mut FxHashSet<String>,
    outcome: &mut Outcome,
) -> Result<StagedSpec> {
    let textures: Vec<_> = spec.textures.iter().filter(|(path, _)| !in_place.contains(*path)).collect();
    // Textures go first, so that no model on disk names one that is missing.
    let mut changes: Vec<Change> = Vec::new();
    for (path, image) in &textures {
        output.check_way_to(path)?;
        changes.extend(output.stage(path, &[&image.bytes])?);
    }
    changes.extend(spec.levels.iter_mut().flat_map(|level| std::mem::take(&mut level.changes)));
    output.commit(&mut changes)?;

    outcome.written += changes.len();
    outcome.unchanged += textures.len() + spec.own_files().count() - changes.len();
    in_place.extend(textures.into_iter().map(|(path, _)| path.clone()));
    if output.mode == Mode::Check {
        outcome.drift.extend(changes.into_iter().map(|change| (change.path, change.drift)));
    }
    Ok(spec)
}
