//! Refuses specs whose outputs would land on each other.

use rustc_hash::FxHashMap;

use super::{find::Source, load::LoadedSpec, names::folded, stage::StagedSpec};
use crate::diagnostic::{Diagnostic, Result, shown};

/// A path in the output folder that a spec needs.
struct Claim {
    spec: usize,
    path: String,
    /// Many specs may need the same folder.
    is_folder: bool,
}

/// Both specs of a clash fail: letting the first through would make a level depend on another file's name.
pub(super) fn between_levels(specs: Vec<LoadedSpec>) -> Vec<Result<LoadedSpec>> {
    let mut errors = vec![None; specs.len()];
    let mut taken = FxHashMap::<String, Claim>::default();
    // Files come first, so that every spec inside a folder meets the file that has its name.
    let suspects = suspects(&specs);
    let files =
        specs.iter().enumerate().filter(|(spec, _)| suspects[*spec]).flat_map(|(spec, LoadedSpec { source, pack })| {
            let names = (0..pack.level_count()).flat_map(|level| pack.file_names(level));
            names.map(move |name| Claim { spec, path: source.output_path(&name), is_folder: false })
        });
    let folders = specs.iter().enumerate().flat_map(|(spec, loaded)| {
        loaded.source.folders().map(move |folder| Claim { spec, path: folder.to_owned(), is_folder: true })
    });
    for claim in files.chain(folders) {
        let key = folded(&claim.path);
        match taken.get(&key) {
            Some(first) if errors[first.spec].is_none() || errors[claim.spec].is_none() => {
                let error = clash((&specs[first.spec].source, &first.path), (&specs[claim.spec].source, &claim.path));
                errors[first.spec].get_or_insert_with(|| error.clone());
                errors[claim.spec].get_or_insert(error);
            }
            None if !claim.is_folder => drop(taken.insert(key, claim)),
            _ => {}
        }
    }
    specs.into_iter().zip(errors).map(|(spec, error)| error.map_or(Ok(spec), Err)).collect()
}

/// Which specs have a name that runs on from another's, as `a.nav`, `a_001` and `a.glb/b` do from `a`, or the reverse.
/// Only those can clash, so the files of other packs are never listed.
fn suspects(specs: &[LoadedSpec]) -> Vec<bool> {
    let stem = |path: &str| folded(path.rsplit_once('.').map_or(path, |(stem, _)| stem));
    let stems: Vec<_> = specs.iter().map(|spec| stem(&spec.source.relative)).collect();
    let first_with: FxHashMap<_, _> = stems.iter().enumerate().rev().map(|(spec, stem)| (&stem[..], spec)).collect();
    let mut suspects = vec![false; specs.len()];
    for (spec, stem) in stems.iter().enumerate() {
        let runs_on = |end: &usize| matches!(stem.as_bytes()[*end..], [] | [b'.', ..] | [b'_', b'0'..=b'9', ..]);
        let related = (0..=stem.len()).filter(runs_on).filter_map(|end| first_with.get(&stem[..end]));
        for &other in related.filter(|&&other| other != spec) {
            (suspects[spec], suspects[other]) = (true, true);
        }
    }
    suspects
}

/// Keeps levels out of the folder of shared textures, in a run that has any.
pub(super) fn with_textures(specs: Vec<StagedSpec>) -> Vec<Result<StagedSpec>> {
    let texture = specs.iter().find_map(|spec| spec.textures.keys().next());
    let Some(shared) = texture.and_then(|path| path.split('/').next()).map(str::to_owned) else {
        return specs.into_iter().map(Ok).collect();
    };
    let check = |spec: StagedSpec| {
        let Some(folder) = spec.source.folders().next().filter(|folder| folded(folder) == folded(&shared)) else {
            return Ok(spec);
        };
        Err(Diagnostic::error(format!("this spec's levels would go into `{shared}/`, which holds the shared textures"))
            .in_file(&spec.source.path)
            .help(format!("move the spec out of `{folder}`, or rename that folder")))
    };
    specs.into_iter().map(check).collect()
}

fn clash((first, first_path): (&Source, &str), (second, second_path): (&Source, &str)) -> Diagnostic {
    let specs = format!("`{}` and `{}`", shown(&first.path), shown(&second.path));
    let error = Diagnostic::error(format!("{specs} would both write `{first_path}`")).in_file(&second.path);
    let error = if first_path == second_path {
        error
    } else {
        error.label(format!("`{first_path}` and `{second_path}` are one name on Windows or macOS"))
    };
    error.help(if first.relative == second.relative {
        "rename one of them, or keep their folders apart with a --root that holds both"
    } else {
        "rename one of them"
    })
}
