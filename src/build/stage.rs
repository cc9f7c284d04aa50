//! Generates every level and stages its files, keeping none of their bytes in memory.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use super::{
    find::Source,
    load::LoadedSpec,
    manifest::{Entry, File},
    output::{Change, OutputFolder},
    pack_failures,
    schedule::{self, FailedLevel, LowestFailure},
};
use crate::{
    assets::Image,
    cancel::Cancel,
    diagnostic::{Diagnostic, Key, Result, counted},
    sync::locked,
};

/// Shared images, by their path in the output folder.
type Textures = BTreeMap<String, Arc<Image>>;

pub(super) struct StagedSpec {
    pub source: Source,
    pub levels: Vec<StagedLevel>,
    /// Not staged yet, as other specs may bring the same ones.
    pub textures: Textures,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct StagedLevel {
    pub entry: Entry,
    /// How many of the entry's files come before the shared textures.
    own_files: usize,
    pub rooms_hash: [u8; 32],
    pub changes: Vec<Change>,
    pub is_retried: bool,
}

impl StagedSpec {
    /// All but the shared textures.
    pub fn own_files(&self) -> impl Iterator<Item = &File> {
        self.levels.iter().flat_map(|level| &level.entry.files[..level.own_files])
    }
}

/// A spec whose levels are coming in from the threads.
#[derive(Default)]
struct Gathered {
    levels: Vec<StagedLevel>,
    textures: Textures,
    /// By the keys that they blame.
    warnings: BTreeMap<Vec<Key>, Warned>,
    failure: LowestFailure,
}

/// One level, as its thread hands it in.
struct Made {
    level: StagedLevel,
    textures: Textures,
    warnings: Vec<Diagnostic>,
}

/// A warning that many levels of a pack may have: it is given once, for the lowest.
struct Warned {
    lowest: usize,
    warning: Diagnostic,
    levels: usize,
}

impl Warned {
    fn finish(self) -> Diagnostic {
        match self.levels - 1 {
            0 => self.warning,
            others => self.warning.note(format!("the same goes for {}", counted(others, "more level"))),
        }
    }
}

impl Gathered {
    fn add(&mut self, index: usize, level: Result<Made>) {
        match level {
            Ok(_) if self.failure.0.is_some() => {}
            Ok(Made { level, textures, warnings }) => {
                warnings.into_iter().for_each(|warning| self.warn(index, warning));
                self.levels.push(level);
                self.textures.extend(textures);
            }
            Err(error) => {
                self.failure.note(index, error);
                // The staged files of its other levels go at once.
                *self = Self { failure: std::mem::take(&mut self.failure), ..Self::default() };
            }
        }
    }

    fn warn(&mut self, index: usize, warning: Diagnostic) {
        let first = Warned { lowest: index, warning: warning.clone(), levels: 0 };
        let warned = self.warnings.entry(warning.details().keys.clone()).or_insert(first);
        warned.levels += 1;
        if index < warned.lowest {
            (warned.lowest, warned.warning) = (index, warning);
        }
    }

    fn finish(mut self, LoadedSpec { source, pack }: LoadedSpec, cancel: &Cancel) -> Result<StagedSpec> {
        self.levels.sort_unstable_by_key(|level| level.entry.index);
        match self.failure.0 {
            // An error with no key is the disk's, and not the level's.
            Some(FailedLevel { error, .. }) if error.details().keys.is_empty() => Err(error),
            Some(FailedLevel { index, error }) => Err(pack_failures::across_pack(&pack, index, error, cancel)),
            None => {
                let warnings = self.warnings.into_values().map(Warned::finish).collect();
                Ok(StagedSpec { source, levels: self.levels, textures: self.textures, warnings })
            }
        }
    }
}

pub(super) fn specs(
    specs: Vec<LoadedSpec>,
    output: &OutputFolder,
    cancel: &Cancel,
    progress: &(dyn Fn() + Sync),
) -> Vec<Result<StagedSpec>> {
    keep_freed_memory();
    let start = |spec: &LoadedSpec| {
        let failure = LowestFailure(
            output.check_way_to(&spec.source.relative).err().map(|error| FailedLevel { index: 0, error }),
        );
        Mutex::new(Gathered { failure, ..Gathered::default() })
    };
    let gathered: Vec<_> = specs.iter().map(start).collect();
    let levels = specs.iter().zip(&gathered).flat_map(|(spec, gathered)| {
        let indices =
            (0..spec.pack.level_count()).take_while(|_| !cancel.is_set() && locked(gathered).failure.0.is_none());
        indices.map(move |index| (spec, gathered, index))
    });
    schedule::in_order(levels, |(spec, gathered, index)| {
        let level = level(spec, index, output, cancel);
        locked(gathered).add(index, level);
        progress();
    });
    let finish =
        |(spec, gathered): (LoadedSpec, &Mutex<Gathered>)| std::mem::take(&mut *locked(gathered)).finish(spec, cancel);
    specs.into_iter().zip(&gathered).map(finish).collect()
}

/// glibc gives free memory back to the kernel once there is twice as much as the largest block that it has unmapped, so
/// every level might fault its pages in again. This block, never touched, raises that mark.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

fn level(
    LoadedSpec { source, pack }: &LoadedSpec,
    index: usize,
    output: &OutputFolder,
    cancel: &Cancel,
) -> Result<Made> {
    let level = pack.generate_unless(index, cancel)?;
    let export = level.export_at(source.depth())?;
    let mut files = Vec::with_capacity(export.files.len() + export.textures.len());
    let mut changes = Vec::new();
    for file in &export.files {
        let path = source.output_path(&file.path);
        changes.extend(output.stage(&path, &file.pieces())?);
        files.push(File { path, bytes: file.len(), blake3: file.hash() });
    }
    changes.shrink_to_fit();
    let [model, sidecar] = [export.model(), export.sidecar()].map(|file| source.output_path(&file.path));
    let textures: Textures = export.textures.into_iter().map(|image| (image.shared_path(), image)).collect();
    for (path, image) in &textures {
        files.push(File { path: path.clone(), bytes: image.bytes.len() as u64, blake3: image.hash });
    }
    let entry = Entry {
        name: pack.level_name(index),
        spec: source.relative.clone(),
        index: pack.pack_number(index).map_or(-1, i64::from),
        seed: level.seed().to_owned(),
        model,
        sidecar,
        files,
    };
    let (own_files, rooms_hash, is_retried) = (export.files.len(), level.rooms_hash(), level.is_retried());
    let staged = StagedLevel { entry, own_files, rooms_hash, changes, is_retried };
    Ok(Made { level: staged, textures, warnings: level.warnings().to_vec() })
}
