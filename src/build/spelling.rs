//! Letter case on the disk. Windows and macOS find `act1` for `Act1` and keep whichever spelling came first, but Linux
//! reads the same folder after a checkout. So the manifest, the specs and the outputs must all be spelled alike.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Component, Path, PathBuf},
};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{
    Mode,
    held::retry_while_locked,
    manifest,
    names::folded,
    output::{Drift, OutputFolder},
    stage::StagedSpec,
};
use crate::diagnostic::{Diagnostic, Result, shown};

/// The names in one folder, by their folded form.
struct Listing(FxHashMap<String, Vec<String>>);

impl Listing {
    /// A folder that can't be read has none.
    fn of(folder: &Path) -> Self {
        let mut names = FxHashMap::<_, Vec<_>>::default();
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        for name in entries.filter_map(|entry| entry.file_name().into_string().ok()) {
            names.entry(folded(&name)).or_default().push(name);
        }
        Self(names)
    }

    /// How the disk spells what `name` finds in `folder`, if it does so in another case.
    fn other_case(&self, folder: &Path, name: &str) -> Option<&str> {
        let [listed] = self.0.get(&folded(name))?.as_slice() else { return None };
        // Some disks store accents their own way whatever they are told.
        let differs = listed != name && !listed.nfd().eq(name.nfd());
        (differs && folder.join(name).symlink_metadata().is_ok()).then_some(listed)
    }
}

/// Spells typed paths as the disk does. Each folder is listed once, as a shell's `*` gives thousands of paths.
#[derive(Default)]
pub(super) struct DiskSpelling(FxHashMap<PathBuf, Listing>);

impl DiskSpelling {
    pub fn of(&mut self, typed: &Path) -> PathBuf {
        let mut path = PathBuf::new();
        for part in typed.components() {
            let other = match (part, part.as_os_str().to_str()) {
                (Component::Normal(_), Some(name)) => {
                    self.0.entry(path.clone()).or_insert_with(|| Listing::of(&path)).other_case(&path, name)
                }
                _ => None,
            };
            path.push(other.map_or(part.as_os_str(), AsRef::as_ref));
        }
        path
    }
}

/// Renames the files of `built`, and their folders, to the manifest's spelling. [`Mode::Check`] lists them instead.
pub(super) fn respell(built: &[StagedSpec], output: &OutputFolder) -> Result<Vec<(String, Drift)>> {
    let mut drift = Vec::new();
    if !ignores_case(output) {
        return Ok(drift);
    }
    for (prefix, names) in names_by_folder(built) {
        let folder = output.path(prefix);
        let misspelt = || {
            let listing = Listing::of(&folder);
            let is_unwanted = |found: &&str| !names.contains(found);
            let rename = |name| Some((listing.other_case(&folder, name).filter(is_unwanted)?.to_owned(), name));
            names.iter().copied().filter_map(rename).collect::<Vec<_>>()
        };
        let found = misspelt();
        match output.mode {
            Mode::Check => drift.extend(found.iter().map(|(_, name)| (format!("{prefix}{name}"), Drift::Different))),
            Mode::Write { .. } if !found.is_empty() => {
                rename_all(&folder, &found, |from, to| retry_while_locked(|| fs::rename(from, to)))?;
                // Some disks take that for no change, and say nothing.
                rename_all(&folder, &misspelt(), rename_by_way_of_another_name)?;
            }
            _ => {}
        }
    }
    Ok(drift)
}

/// Spares other disks the listing of a large pack.
fn ignores_case(output: &OutputFolder) -> bool {
    output.path(&manifest::NAME.to_uppercase()).exists()
}

/// A folder is its path from the output folder: empty, or with a last `/`.
fn names_by_folder(built: &[StagedSpec]) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
    for file in built.iter().flat_map(|spec| &spec.levels).flat_map(|level| &level.entry.files) {
        let mut start = 0;
        for name in file.path.split('/') {
            folders.entry(&file.path[..start]).or_default().insert(name);
            start += name.len() + 1;
        }
    }
    folders
}

fn rename_all(folder: &Path, names: &[(String, &str)], rename: fn(&Path, &Path) -> io::Result<()>) -> Result<()> {
    names.iter().try_for_each(|(found, wanted)| {
        let from = folder.join(found);
        rename(&from, &folder.join(wanted)).map_err(|error| {
            Diagnostic::error(format!("can't rename `{}` to `{wanted}`: {error}", shown(&from)))
                .label("letter case counts on Linux")
                .help("close the program that has it, or a file in it, open, then build again")
        })
    })
}

fn rename_by_way_of_another_name(from: &Path, to: &Path) -> io::Result<()> {
    let aside = from.with_added_extension("renaming");
    if aside.symlink_metadata().is_ok() {
        return Err(io::Error::other(format!("`{}` is in the way", shown(&aside))));
    }
    retry_while_locked(|| fs::rename(from, &aside))?;
    retry_while_locked(|| fs::rename(&aside, to)).inspect_err(|_| drop(fs::rename(&aside, from)))
}
