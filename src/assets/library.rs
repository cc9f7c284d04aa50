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
use crate::sync::locked;

/// Bytes of art in memory. Each file has its own limit, but specs may name any number of them.
const MAX_HELD: u64 = 2 << 30;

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
pub(crate) struct Library {
    /// By their real paths.
    image_files: Cache<PathBuf, Reading<Image>>,
    /// By the hash of the bytes that they came as.
    images: Cache<blake3::Hash, Result<Image, Fault>>,
    model_files: Cache<ModelFile, Reading<Arc<Model>>>,
    /// By their hash and stem.
    models: Cache<(blake3::Hash, String), Result<Arc<Model>, Fault>>,
    held: AtomicU64,
}

#[derive(PartialEq, Eq, Hash)]
struct ModelFile {
    real_path: PathBuf,
    /// A link may have another name, which the model's meshes then take.
    stem: String,
    /// A link may be in another folder, where the model's other files are then looked for.
    real_folder: Option<PathBuf>,
}

impl Library {
    pub(super) fn image(&self, path: &Path) -> Result<Arc<Image>, Fault> {
        let read = || {
            let outcome = self.check_room().and_then(|()| self.image_from(read(path)?));
            Reading { path: path.to_owned(), outcome, others: Vec::new() }
        };
        let mut reading = self.image_files.get(real(path), read);
        // A fault may name the path, and must read the same whichever thread came first.
        if reading.outcome.is_err() && reading.path != path {
            reading = read();
        }
        Ok(reading.outcome?.named(&stem(path)))
    }

    pub(super) fn image_from(&self, bytes: Vec<u8>) -> Result<Image, Fault> {
        self.images.get(blake3::hash(&bytes), || {
            let image = Image::new(bytes)?;
            self.hold(image.bytes.len() as u64).map(|()| image)
        })
    }

    /// `used` gets every other file that was read or tried.
    pub(super) fn model(&self, path: &Path, used: &mut Vec<PathBuf>) -> Result<Arc<Model>, Fault> {
        let read = || {
            let mut others = Vec::new();
            let outcome = self.check_room().and_then(|()| self.share(Model::read(path, self, &mut others)?));
            Reading { path: path.to_owned(), outcome, others }
        };
        let file = |real_folder| ModelFile { real_path: real(path), stem: stem(path), real_folder };
        let real_folder = |path: &Path| path.parent().map(|folder| real(&Path::new(".").join(folder)));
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
        self.models.get((model.hash, model.stem.clone()), || self.hold(model.bytes_held).map(|()| Arc::new(model)))
    }

    fn hold(&self, bytes: u64) -> Result<(), Fault> {
        self.held.fetch_add(bytes, Ordering::Relaxed);
        self.check_room()
    }

    fn check_room(&self) -> Result<(), Fault> {
        if self.is_full() {
            let cause = "with it, the images and models of this run are past the limit of 2 GiB";
            return Err(Fault::new(cause, "name fewer specs in one run, or export the art smaller"));
        }
        Ok(())
    }

    /// Whether a file has been refused for want of room.
    pub fn is_full(&self) -> bool {
        self.held.load(Ordering::Relaxed) > MAX_HELD
    }
}

/// With no link or `..` in it. A path that leads nowhere stays as it is, for the reading to report.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const BRICK: &[u8] = include_bytes!("textures/brick.png");

    #[test]
    fn copies_take_room_once_and_a_full_library_refuses() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, bytes: &[u8]| {
            fs::write(folder.path().join(name), bytes).unwrap();
            folder.path().join(name)
        };
        let (first, copy) = (file("a.png", BRICK), file("b.png", BRICK));
        let other = file("c.png", include_bytes!("textures/dirt.png"));
        let library = Library { held: (MAX_HELD - BRICK.len() as u64).into(), ..Library::default() };
        let [first, copy] = [first, copy].map(|path| library.image(&path).unwrap());
        assert!(Arc::ptr_eq(&first.bytes, &copy.bytes) && !library.is_full());
        assert_eq!([&first.stem, &copy.stem], ["a", "b"]);
        assert!(library.image(&other).unwrap_err().cause.contains("limit of 2 GiB") && library.is_full());
        // As advised: it loads in a run of its own.
        assert!(Library::default().image(&other).is_ok());
    }

    /// Each file is emptied after its first reading, so a second would fail.
    #[test]
    fn a_file_is_read_once_whatever_path_leads_to_it() {
        let (folder, library) = (tempfile::tempdir().unwrap(), Library::default());
        let path = |relative: &str| folder.path().join(relative);
        ["art", "act1"].into_iter().for_each(|name| fs::create_dir(path(name)).unwrap());
        fs::write(path("art/t.png"), BRICK).unwrap();
        fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/configs/models/chest.glb"), path("art/m.glb")).unwrap();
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
