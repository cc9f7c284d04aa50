//! A level's files, as bytes.

mod gltf;
pub(crate) mod json;
mod names;
mod output;
pub(crate) mod plan;
pub(crate) mod sidecar;
mod size;

use std::sync::Arc;

use gltf::Gltf;
pub(crate) use gltf::animation_warning;
#[cfg(feature = "cli")]
pub(crate) use gltf::light_scale;
pub use output::File;
pub(crate) use output::PiecedFile;

use crate::{
    assets::Image,
    diagnostic::Result,
    furnish::Furnished,
    mesh::Scenes,
    spec::{Format, Spec},
};

#[derive(Debug)]
pub(crate) struct Export<'a> {
    /// In the order of [`file_names`].
    pub files: Vec<PiecedFile<'a>>,
    /// The shared images that the model points to.
    pub textures: Vec<Arc<Image>>,
}

impl Export<'_> {
    pub fn model(&self) -> &PiecedFile<'_> {
        &self.files[0]
    }

    pub fn sidecar(&self) -> &PiecedFile<'_> {
        &self.files[1]
    }

    /// The level's own, each at the path that `place` gives it, and then the shared textures.
    pub fn into_files(self, place: impl Fn(&str) -> String) -> Vec<File> {
        let own =
            self.files.into_iter().map(PiecedFile::into_file).map(|file| File { path: place(&file.path), ..file });
        let shared = self.textures.iter().map(|image| File { path: image.shared_path(), bytes: image.bytes.to_vec() });
        own.chain(shared).collect()
    }
}

struct Paths {
    model: String,
    sidecar: String,
    bin: Option<String>,
    navmesh: Option<String>,
    collision: Option<String>,
    plan: Option<String>,
}

impl Paths {
    fn new(name: &str, spec: &Spec) -> Self {
        let is_glb = spec.export.format == Format::Glb;
        Self {
            model: model_name(name, spec),
            sidecar: format!("{name}.meta.json"),
            bin: (!is_glb).then(|| format!("{name}.bin")),
            navmesh: spec.has_navmesh_file().then(|| format!("{name}.nav.glb")),
            collision: spec.export.has_collision_file.then(|| format!("{name}.collision.glb")),
            plan: spec.export.plan.then(|| format!("{name}.svg")),
        }
    }
}

fn model_name(name: &str, spec: &Spec) -> String {
    [name, if spec.export.format == Format::Glb { ".glb" } else { ".gltf" }].concat()
}

/// The model, the sidecar, then whatever else the spec asks for.
pub(crate) fn file_names(name: &str, spec: &Spec) -> Vec<String> {
    let Paths { model, sidecar, bin, navmesh, collision, plan } = Paths::new(name, spec);
    [Some(model), Some(sidecar), bin, navmesh, collision, plan].into_iter().flatten().collect()
}

/// `depth` counts the folders between the output folder and the level's files.
pub(crate) fn export<'a>(level: &'a Furnished, scenes: &'a Scenes, depth: usize) -> Result<Export<'a>> {
    let paths = Paths::new(&level.name, &level.spec);
    let sidecar = PiecedFile::new(paths.sidecar, sidecar_bytes(level, scenes)?);
    let mut model = Gltf::new(level, &scenes.model, depth);
    let textures = std::mem::take(&mut model.shared);
    let mut files = match paths.bin {
        None => vec![model.glb(paths.model)?, sidecar],
        Some(bin) => {
            let [model, bin] = model.with_bin(paths.model, bin)?;
            vec![model, sidecar, bin]
        }
    };
    for (path, scene) in [(paths.navmesh, &scenes.navmesh), (paths.collision, &scenes.collision)] {
        if let Some((path, scene)) = path.zip(scene.as_ref()) {
            files.push(Gltf::new(level, scene, depth).glb(path)?);
        }
    }
    files.extend(paths.plan.map(|path| PiecedFile::new(path, plan::plan(level, &scenes.metrics).into_bytes())));
    Ok(Export { files, textures })
}

fn sidecar_bytes(level: &Furnished, scenes: &Scenes) -> Result<Vec<u8>> {
    let sidecar = sidecar::sidecar(level, scenes);
    let length = size::of_sidecar(level).settle(size::MAX_BYTES, &sidecar, json::ByLines);
    size::check_sidecar(level, length.least)?;
    Ok(json::by_lines(&sidecar, length.likely as usize))
}
