//! All the art of one run. A file is read once, whatever path leads to it, and equal files are held once.

use std::{
    hash::Hash,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use rustc_hash::FxHashMap;

use super::{
    Fault, Image, Model,
    files::{read, stem},
};
use crate::{files::Files, sync::locked};

/// Bytes that decoding, decompressing and instancing may add to the art of a run: a folder of small files could
/// otherwise fill any memory. Plain art adds none, and has no limit but that of each file.
const MAX_GROWTH: u64 = 2 << 30;

/// Threads that want the same value wait for the one that makes it.
struct Cache<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot = locked(&self.0).entry(key).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

/// What came of reading a file by one of its paths.
#[derive(Clone)]
struct Reading<T> {
    path: PathBuf,
    outcome: Result<T, Fault>,
    /// The other files that it named.
    others: Vec<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Library<'a> {
    pub files: Files<'a>,
    /// By their real paths.
    image_files: Cache<PathBuf, Reading<Image>>,
    /// By the hash of the bytes that they came as.
    images: Cache<blake3::Hash, Result<Image, Fault>>,
    model_files: Cache<ModelFile, Reading<Arc<Model>>>,
    /// By their hash and stem.
    models: Cache<(blake3::Hash, String), Result<Arc<Model>, Fault>>,
    growth: AtomicU64,
}

#[derive(PartialEq, Eq, Hash)]
struct ModelFile {
    real_path: PathBuf,
    /// A link may have another name, which the model's meshes then take.
    stem: String,
    /// A link may be in another folder, where the model's other files are then looked for.
    real_folder: Option<PathBuf>,
}

impl<'a> Library<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self { files, ..Self::default() }
    }

    pub(super) fn image(&self, path: &Path) -> Result<Arc<Image>, Fault> {
        let read = || {
            let outcome = read(path, self.files).and_then(|bytes| self.image_from(bytes));
            Reading { path: path.to_owned(), outcome, others: Vec::new() }
        };
        let mut reading = self.image_files.get(self.files.real(path), read);
        // A fault may name the path, and must read the same whichever thread came first.
        if reading.outcome.is_err() && reading.path != path {
            reading = read();
        }
        Ok(reading.outcome?.named(&stem(path)))
    }

    pub(super) fn image_from(&self, bytes: Vec<u8>) -> Result<Image, Fault> {
        self.images.get(blake3::hash(&bytes), || {
            let file_length = bytes.len();
            let image = Image::new(bytes)?;
            self.grow(image.bytes.len().saturating_sub(file_length) as u64).map(|()| image)
        })
    }

    /// `used` gets every other file that was read or tried.
    pub(super) fn model(&self, path: &Path, used: &mut Vec<PathBuf>) -> Result<Arc<Model>, Fault> {
        let read = || {
            let mut others = Vec::new();
            let outcome = Model::read(path, self, &mut others).and_then(|model| self.share(model));
            Reading { path: path.to_owned(), outcome, others }
        };
        let file = |real_folder| ModelFile { real_path: self.files.real(path), stem: stem(path), real_folder };
        let real_folder = |path: &Path| path.parent().map(|folder| self.files.real(&Path::new(".").join(folder)));
        let mut reading = self.model_files.get(file(None), read);
        if !reading.others.is_empty() && real_folder(&reading.path) != real_folder(path) {
            reading = self.model_files.get(file(real_folder(path)), read);
        }
        // As for an image.
        if reading.outcome.is_err() && reading.path != path {
            reading = read();
        }
        used.extend(reading.others);
        reading.outcome
    }

    /// `model`, or an equal one that is held already.
    fn share(&self, model: Model) -> Result<Arc<Model>, Fault> {
        self.models.get((model.hash, model.stem.clone()), || self.grow(model.growth).map(|()| Arc::new(model)))
    }

    fn grow(&self, bytes: u64) -> Result<(), Fault> {
        self.growth.fetch_add(bytes, Ordering::Relaxed);
        if bytes > 0 && self.is_full() {
            let cause = "with it, unpacking adds more than the limit of 2 GiB to the images and models of this run";
            return Err(Fault::new(
                cause,
                "name fewer specs in one run, or export the art as plain PNG, JPEG and glTF",
            ));
        }
        Ok(())
    }

    /// Whether a file has been refused for want of room.
    pub fn is_full(&self) -> bool {
        self.growth.load(Ordering::Relaxed) > MAX_GROWTH
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const BRICK: &[u8] = include_bytes!("textures/brick.png");
    const CHEST: &[u8] = include_bytes!("../../configs/models/chest.glb");

    /// One grey, which is far smaller than its PNG.
    fn webp(grey: u8) -> Vec<u8> {
        let mut bytes = Vec::new();
        let encoder = image_webp::WebPEncoder::new(&mut bytes);
        encoder.encode(&[grey; 256 * 256], 256, 256, image_webp::ColorType::L8).unwrap();
        bytes
    }

    /// A triangle, drawn 1,000 times in one place.
    const INSTANCED: &str = r#"{
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"byteLength": 12000, "uri": "zeros.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 12000}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [0, 0, 0]},
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 1000}
        ]
    }"#;

    fn art(path: &str) -> Option<Vec<u8>> {
        Some(match path {
            "a.webp" | "copy.webp" => webp(1),
            "b.webp" => webp(2),
            "brick.png" => BRICK.into(),
            "chest.glb" => CHEST.into(),
            "many.gltf" => INSTANCED.into(),
            "zeros.bin" => vec![0; 12_000],
            _ => return None,
        })
    }

    #[test]
    fn only_growth_counts_and_copies_count_once() {
        let fresh = || Library::new(Files::Given(&art));
        let image = |library: &Library, path: &str| library.image(path.as_ref());
        let model = |library: &Library, path: &str| library.model(path.as_ref(), &mut Vec::new());
        let growth = image(&fresh(), "a.webp").unwrap().bytes.len() - webp(1).len();
        let library = Library { growth: (MAX_GROWTH - growth as u64).into(), ..fresh() };

        let [first, copy] = ["a.webp", "copy.webp"].map(|path| image(&library, path).unwrap());
        assert!(Arc::ptr_eq(&first.bytes, &copy.bytes) && !library.is_full());
        assert_eq!([&first.stem, &copy.stem], ["a", "copy"]);
        assert!(image(&library, "b.webp").unwrap_err().cause.contains("limit of 2 GiB") && library.is_full());
        assert!(model(&library, "many.gltf").unwrap_err().cause.contains("limit of 2 GiB"));
        // As advised: plain art still loads, and the rest does in a run of its own.
        assert!(image(&library, "brick.png").is_ok() && model(&library, "chest.glb").is_ok());
        assert!(image(&fresh(), "b.webp").is_ok() && model(&fresh(), "many.gltf").is_ok());
    }

    /// Each file is emptied after its first reading, so a second would fail.
    #[test]
    fn a_file_is_read_once_whatever_path_leads_to_it() {
        let (folder, library) = (tempfile::tempdir().unwrap(), Library::default());
        let path = |relative: &str| folder.path().join(relative);
        ["art", "act1"].into_iter().for_each(|name| fs::create_dir(path(name)).unwrap());
        fs::write(path("art/t.png"), BRICK).unwrap();
        fs::write(path("art/m.glb"), CHEST).unwrap();
        let load = |folder: &str| {
            let image = library.image(&path(&format!("{folder}/t.png"))).unwrap();
            (image.hash, library.model(&path(&format!("{folder}/m.glb")), &mut Vec::new()).unwrap().hash)
        };
        let first = load("art");
        ["art/t.png", "art/m.glb"].into_iter().for_each(|name| fs::write(path(name), "").unwrap());
        assert_eq!(load("act1/../art"), first);
        #[cfg(unix)]
        {
            for (link, target) in [("linked", "art"), ("act1/t.png", "art/t.png"), ("act1/m.glb", "art/m.glb")] {
                std::os::unix::fs::symlink(path(target), path(link)).unwrap();
            }
            assert_eq!([load("linked"), load("act1")], [first; 2]);
        }
    }
}
