//! Generates every level of a spec and stages its files, keeping none of their bytes in memory.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use rayon::prelude::*;

use super::{
    LoadedSpec,
    find::Source,
    output::{Output, StagedFile},
};
use crate::{assets::Image, diagnostic::Result};

/// Shared images, by their path in the output folder.
type Textures = BTreeMap<String, Arc<Image>>;

pub(super) struct StagedSpec {
    pub source: Source,
    pub levels: Vec<StagedLevel>,
    /// Not staged yet, as other specs may bring the same ones.
    pub textures: Textures,
}

pub(super) struct StagedLevel {
    /// Its place in a pack, from 1.
    pub number: Option<u32>,
    pub seed: String,
    pub rooms_hash: [u8; 32],
    pub files: Vec<StagedFile>,
}

/// Fails with the error of the lowest failing level, whichever thread met one first.
pub(super) fn spec(spec: LoadedSpec, output: &Output) -> Result<StagedSpec> {
    let textures = Mutex::default();
    let lowest_failure = AtomicUsize::new(usize::MAX);
    let levels: Vec<_> = (0..spec.pack.level_count())
        .into_par_iter()
        .filter(|&index| index < lowest_failure.load(Ordering::Relaxed))
        .map(|index| {
            level(&spec, index, output, &textures).inspect_err(|_| {
                lowest_failure.fetch_min(index, Ordering::Relaxed);
            })
        })
        .collect();
    Ok(StagedSpec {
        source: spec.source,
        levels: levels.into_iter().collect::<Result<_>>()?,
        textures: textures.into_inner().unwrap_or_else(PoisonError::into_inner),
    })
}

fn level(spec: &LoadedSpec, index: usize, output: &Output, textures: &Mutex<Textures>) -> Result<StagedLevel> {
    let level = spec.pack.generate(index)?;
    let export = level.export_at(spec.source.depth())?;
    let shared = export.textures.into_iter().map(|image| (image.shared_path(), image));
    textures.lock().unwrap_or_else(PoisonError::into_inner).extend(shared);
    let files = export.files.iter().map(|file| output.stage(spec.source.output_path(&file.path), &file.bytes));
    Ok(StagedLevel {
        number: spec.pack.pack_number(index),
        seed: level.seed().to_owned(),
        rooms_hash: level.rooms_hash(),
        files: files.collect::<Result<_>>()?,
    })
}
