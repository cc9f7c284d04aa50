//! Generates every level and stages its files, keeping none of their bytes in memory.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use rayon::prelude::*;

use super::{
    find::Source,
    load::LoadedSpec,
    manifest::{File, Level},
    output::{Change, Output},
};
use crate::{
    assets::Image,
    diagnostic::{Diagnostic, Result},
    sync::locked,
};

/// Shared images, by their path in the output folder.
type Textures = BTreeMap<String, Arc<Image>>;

pub(super) struct StagedSpec {
    pub source: Source,
    pub levels: Vec<StagedLevel>,
    /// Not staged yet, as other specs may bring the same ones.
    pub textures: Textures,
}

pub(super) struct StagedLevel {
    pub entry: Level,
    /// How many of the entry's files come before the shared textures.
    own_files: usize,
    pub rooms_hash: [u8; 32],
    pub changes: Vec<Change>,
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
    /// The lowest level that has failed.
    failure: Option<(usize, Diagnostic)>,
}

impl Gathered {
    fn add(&mut self, index: usize, level: Result<(StagedLevel, Textures)>) {
        match (level, &self.failure) {
            (Ok((level, textures)), None) => {
                self.levels.push(level);
                self.textures.extend(textures);
            }
            (Err(error), failure) if failure.as_ref().is_none_or(|(lowest, _)| index < *lowest) => {
                *self = Self { failure: Some((index, error)), ..Self::default() };
            }
            _ => {}
        }
    }

    fn finish(mut self, source: Source) -> Result<StagedSpec> {
        self.levels.sort_unstable_by_key(|level| level.entry.index);
        match self.failure {
            Some((_, error)) => Err(error),
            None => Ok(StagedSpec { source, levels: self.levels, textures: self.textures }),
        }
    }
}

/// Levels are handed out in order. So when one fails, every lower one has been started, and the rest can be dropped.
pub(super) fn specs(specs: Vec<LoadedSpec>, output: &Output, progress: &(dyn Fn() + Sync)) -> Vec<Result<StagedSpec>> {
    let start = |spec: &LoadedSpec| {
        let failure = output.check_way_to(&spec.source.relative).err().map(|error| (0, error));
        Mutex::new(Gathered { failure, ..Gathered::default() })
    };
    let gathered: Vec<_> = specs.iter().map(start).collect();
    let levels = specs.iter().zip(&gathered).flat_map(|(spec, gathered)| {
        let indices = (0..spec.pack.level_count()).take_while(|_| locked(gathered).failure.is_none());
        indices.map(move |index| (spec, gathered, index))
    });
    levels.par_bridge().for_each(|(spec, gathered, index)| {
        let level = level(spec, index, output);
        locked(gathered).add(index, level);
        progress();
    });
    let finish =
        |(spec, gathered): (LoadedSpec, &Mutex<Gathered>)| std::mem::take(&mut *locked(gathered)).finish(spec.source);
    specs.into_iter().zip(&gathered).map(finish).collect()
}

fn level(LoadedSpec { source, pack }: &LoadedSpec, index: usize, output: &Output) -> Result<(StagedLevel, Textures)> {
    let level = pack.generate(index)?;
    let export = level.export_at(source.depth())?;
    let mut files = Vec::with_capacity(export.files.len() + export.textures.len());
    let mut changes = Vec::new();
    for file in &export.files {
        let path = source.output_path(&file.path);
        changes.extend(output.stage(&path, &file.bytes)?);
        files.push(File { path, bytes: file.bytes.len() as u64, blake3: blake3::hash(&file.bytes) });
    }
    changes.shrink_to_fit();
    let textures: Textures = export.textures.into_iter().map(|image| (image.shared_path(), image)).collect();
    for (path, image) in &textures {
        files.push(File { path: path.clone(), bytes: image.bytes.len() as u64, blake3: image.hash });
    }
    let entry = Level {
        name: pack.level_name(index),
        spec: source.relative.clone(),
        index: pack.pack_number(index).map_or(-1, i64::from),
        seed: level.seed().to_owned(),
        model: files[0].path.clone(),
        sidecar: files[1].path.clone(),
        files,
    };
    Ok((StagedLevel { entry, own_files: export.files.len(), rooms_hash: level.rooms_hash(), changes }, textures))
}
