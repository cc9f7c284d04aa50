//! What earlier builds wrote, and what becomes of it: a level is kept or replaced, and a file left over goes stale.

use std::{
    cell::LazyCell,
    collections::BTreeMap,
    fs,
    io::{BufReader, ErrorKind},
    path::Path,
};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, de::IgnoredAny};

use super::{
    Mode,
    held::retry_while_locked,
    manifest::{self, Entry, File, Manifest},
    names::folded,
    output::{Drift, OutputFolder},
    reach::Reach,
    stage::{StagedLevel, StagedSpec},
    survivors,
};
use crate::diagnostic::{Diagnostic, Result, shown};

pub(super) struct Ledger<'a> {
    output: &'a OutputFolder,
    earlier: Manifest,
    reach: Reach,
}

impl<'a> Ledger<'a> {
    pub fn open(output: &'a OutputFolder, reach: Reach) -> Result<Self> {
        let earlier = Manifest::read(&output.path(manifest::NAME))?;
        let earlier = earlier.unwrap_or_else(|| Manifest::new(Vec::new(), Vec::new()));
        for levels in earlier.levels.chunk_by(|a, b| a.spec == b.spec) {
            reach.check_root(&levels[0].spec, &output.folder)?;
        }
        let mut ledger = Self { output, earlier, reach };
        if let Some(announced) = output.announced() {
            ledger.adopt(&announced);
            output.save(&ledger.earlier.to_bytes())?;
        }
        Ok(ledger)
    }

    /// Records the files that a killed build had put in place, which would otherwise pass for someone else's.
    fn adopt(&mut self, announced: &Manifest) {
        let files: BTreeMap<_, _> = announced.files().map(|file| (&file.path, file)).collect();
        let is_in_place = |file: &File| file.matches(&self.output.path(&file.path)).unwrap_or(false);
        let mut arrived: BTreeMap<_, _> = files.into_iter().filter(|(_, file)| is_in_place(file)).collect();
        let Manifest { levels, stale, .. } = &mut self.earlier;
        for known in levels.iter_mut().flat_map(|level| &mut level.files).chain(stale.iter_mut()) {
            if let Some(file) = arrived.remove(&known.path) {
                known.clone_from(file);
            }
        }
        stale.extend(arrived.into_values().cloned());
    }

    /// The earlier levels of specs other than `built`, in runs by spec.
    fn others(&self, built: &[StagedSpec]) -> Vec<&[Entry]> {
        let built: FxHashSet<_> = built.iter().map(|spec| &spec.source.relative).collect();
        let specs = self.earlier.levels.chunk_by(|a, b| a.spec == b.spec);
        specs.filter(|levels| !built.contains(&levels[0].spec)).collect()
    }

    /// Fails each spec that would write over a level of one that failed, or that this run leaves out.
    pub fn refuse_others_outputs(&self, mut specs: Vec<StagedSpec>, errors: &mut Vec<Diagnostic>) -> Vec<StagedSpec> {
        // A spec that fails here keeps its own earlier levels, which may be in the way of another.
        loop {
            let kept = self.others(&specs).into_iter().filter(|levels| !self.reach.is_gone(&levels[0].spec)).flatten();
            let owners: FxHashMap<_, _> =
                kept.flat_map(|level| level.files.iter().map(|file| (folded(&file.path), &level.spec))).collect();
            if owners.is_empty() {
                return specs;
            }
            let check = |spec: StagedSpec| {
                let taken = spec.own_files().find_map(|file| Some((file, owners.get(&folded(&file.path))?)));
                let error = taken.map(|(file, owner)| {
                    let path = shown(&self.output.path(&file.path));
                    Diagnostic::error(format!("this spec would write over `{path}`, which `{owner}` made"))
                        .in_file(&spec.source.path)
                        .help(format!("rename one of them, or if `{owner}` no longer makes it, build both in one run"))
                });
                error.map_or(Ok(spec), Err)
            };
            let count = specs.len();
            specs = survivors(specs.into_iter().map(check).collect(), errors);
            if specs.len() == count {
                return specs;
            }
        }
    }

    /// Fails each spec that would write over a file that no build made.
    pub fn refuse_unlisted_files(&self, specs: Vec<StagedSpec>) -> Vec<Result<StagedSpec>> {
        let listed = LazyCell::new(|| self.earlier.files().map(|file| &*file.path).collect::<FxHashSet<_>>());
        let namesakes = LazyCell::new(|| {
            self.earlier.files().map(|file| (folded(&file.path), &*file.path)).collect::<FxHashMap<_, _>>()
        });
        let is_listed = |path: &str| {
            listed.contains(path) || namesakes.get(&folded(path)).is_some_and(|name| self.is_one_file(name, path))
        };
        let unlisted = |level: &StagedLevel| {
            let mut replaced = level.changes.iter().filter(|change| change.drift == Drift::Different);
            let path = &replaced.find(|change| !is_listed(&change.path))?.path;
            // A sidecar of ours that isn't listed either shows a level whose manifest was lost.
            let Entry { sidecar, name, .. } = &level.entry;
            let is_ours = !is_listed(sidecar) && is_sidecar_of(name, &self.output.path(sidecar));
            (!is_ours).then(|| shown(&self.output.path(path)))
        };
        let check = |spec: StagedSpec| match spec.levels.iter().find_map(unlisted) {
            Some(path) if self.output.mode != Mode::Check => {
                Err(Diagnostic::error(format!("this spec would write over `{path}`, which isn't in the manifest"))
                    .in_file(&spec.source.path)
                    .help("move or delete that file, rename the spec, or choose another --out"))
            }
            _ => Ok(spec),
        };
        specs.into_iter().map(check).collect()
    }

    /// The manifest once `built` is in place.
    pub fn after<'b>(&'b self, built: &'b [StagedSpec]) -> Manifest<&'b Entry> {
        let mut others = self.others(built);
        others.retain(|levels| !(self.reach.covers(&levels[0].spec) && self.reach.is_gone(&levels[0].spec)));
        let mut levels: Vec<_> = others.into_iter().flatten().collect();
        if !levels.is_empty() {
            // A spec that was renamed may have left its levels outside this run's PATH.
            let written: FxHashSet<_> =
                built.iter().flat_map(StagedSpec::own_files).map(|file| folded(&file.path)).collect();
            levels.retain(|level| level.files.iter().all(|file| !written.contains(&folded(&file.path))));
        }
        levels.extend(built.iter().flat_map(|spec| &spec.levels).map(|level| &level.entry));
        levels.sort_by_key(|&level| (&level.spec, level.index));
        let stale = self.left_over(&levels);
        Manifest::new(levels, stale)
    }

    fn left_over(&self, levels: &[&Entry]) -> Vec<File> {
        let listed = || levels.iter().flat_map(|level| &level.files).map(|file| file.path.as_str());
        let mut left: FxHashMap<_, _> = self.earlier.files().map(|file| (file.path.as_str(), file)).collect();
        for path in listed() {
            left.remove(path);
        }
        let mut left: Vec<_> = left.into_values().collect();
        if left.is_empty() {
            return Vec::new();
        }
        // Where letter case is ignored, the old name of a renamed spec leads to its new files.
        let namesakes: FxHashMap<_, _> = listed().map(|path| (folded(path), path)).collect();
        left.retain(|file| {
            let path = self.output.path(&file.path);
            let is_listed = |name: &&str| self.is_one_file(&file.path, name);
            let is_absent = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
            !path.symlink_metadata().is_err_and(|error| is_absent(error.kind()))
                && !namesakes.get(&folded(&file.path)).is_some_and(is_listed)
        });
        left.sort_by_key(|&file| &file.path);
        left.into_iter().cloned().collect()
    }

    fn is_one_file(&self, path: &str, other: &str) -> bool {
        same_file::is_same_file(self.output.path(path), self.output.path(other)).unwrap_or(false)
    }
}

/// Whether a build wrote the file at `path` for a level of this name. Other tools write `.meta.json` files too.
fn is_sidecar_of(level: &str, path: &Path) -> bool {
    /// Keys that every sidecar has.
    #[derive(Deserialize)]
    struct Marks {
        name: String,
        #[serde(rename = "format_version")]
        _format_version: u64,
        #[serde(rename = "partition")]
        _partition: Vec<IgnoredAny>,
        #[serde(rename = "rooms")]
        _rooms: Vec<IgnoredAny>,
    }
    // Opening a pipe would wait for ever.
    let file = path.is_file().then(|| retry_while_locked(|| fs::File::open(path)).ok()).flatten();
    let marks = file.and_then(|file| serde_json::from_reader::<_, Marks>(BufReader::new(file)).ok());
    marks.is_some_and(|marks| folded(&marks.name) == folded(level))
}
