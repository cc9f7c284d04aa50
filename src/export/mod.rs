//! A level's files, as bytes.

mod gltf;
pub(crate) mod json;
pub(crate) mod plan;
mod sidecar;

use std::sync::Arc;

pub(crate) use gltf::light_scale;
pub(crate) use sidecar::Sidecar;

use crate::{
    assets::Image,
    diagnostic::Result,
    furnish::Level,
    mesh::Scenes,
    spec::{Format, Spec},
};

/// One output file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Relative to the folder that the level is written to, with `/`.
    pub path: String,
    /// The whole file.
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
pub(crate) struct Export {
    /// In the order of [`file_names`].
    pub files: Vec<File>,
    /// The shared images that the model points to.
    pub textures: Vec<Arc<Image>>,
}

struct Paths {
    model: String,
    sidecar: String,
    bin: Option<String>,
    navmesh: Option<String>,
    plan: Option<String>,
}

impl Paths {
    fn new(name: &str, spec: &Spec) -> Self {
        let is_glb = spec.export.format == Format::Glb;
        Self {
            model: format!("{name}.{}", if is_glb { "glb" } else { "gltf" }),
            sidecar: format!("{name}.meta.json"),
            bin: (!is_glb).then(|| format!("{name}.bin")),
            navmesh: spec.has_navmesh_file().then(|| format!("{name}.nav.glb")),
            plan: spec.export.plan.then(|| format!("{name}.svg")),
        }
    }
}

/// The model, the sidecar, then whatever else the spec asks for.
pub(crate) fn file_names(name: &str, spec: &Spec) -> Vec<String> {
    let Paths { model, sidecar, bin, navmesh, plan } = Paths::new(name, spec);
    [Some(model), Some(sidecar), bin, navmesh, plan].into_iter().flatten().collect()
}

/// `depth` counts the folders between the output folder and the level's files.
pub(crate) fn export(level: &Level, scenes: &Scenes, depth: usize) -> Result<Export> {
    let scene = &scenes.model;
    let paths = Paths::new(&level.name, &level.spec);
    let sidecar = File { path: paths.sidecar, bytes: sidecar::sidecar(level, scenes, &paths.model) };
    let mut writer = gltf::Writer::new(level, scene, depth);
    let textures = std::mem::take(&mut writer.shared);
    let mut files = match paths.bin {
        None => vec![writer.glb(paths.model)?, sidecar],
        Some(bin) => {
            let [model, bin] = writer.gltf(paths.model, bin)?;
            vec![model, sidecar, bin]
        }
    };
    if let Some((path, navmesh)) = paths.navmesh.zip(scenes.navmesh.as_ref()) {
        files.push(gltf::Writer::new(level, navmesh, depth).glb(path)?);
    }
    files.extend(paths.plan.map(|path| File { path, bytes: plan::plan(level, &scenes.metrics).into_bytes() }));
    Ok(Export { files, textures })
}
