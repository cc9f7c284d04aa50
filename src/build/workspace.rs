//! `OUT/.undercroft`: the lock that keeps a second build out, and files on their way in.
//!
//! It is inside the output folder as a rename can't cross file systems, and engines don't import from dot-folders.
//! A build that ends removes it, and the next build sweeps up after one that was killed.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use same_file::Handle;

use super::held::retry_while_locked;

pub(super) const NAME: &str = ".undercroft";
const LOCK: &str = "lock";
const IGNORE: &str = ".gitignore";
const STAGED: &str = "staged";
/// ext4 reads through hundreds of a folder's names to add, find or remove one.
const FILES_A_FOLDER: u64 = 64;

pub(super) struct Workspace {
    folder: PathBuf,
    /// This build's own part of it.
    staging: PathBuf,
    /// How many files each thread has staged.
    counts: Vec<AtomicU64>,
    /// The system lets go of it when the process ends, in whatever way.
    lock: Option<Handle>,
}

/// A file in the workspace, deleted on drop. Not one of `tempfile`'s, which only their owner may read.
pub(super) struct Staged(Option<Box<Path>>);

impl Workspace {
    /// Fails with `WouldBlock` while another build has the folder, unless it `waits`.
    pub fn claim(out: &Path, waits: bool) -> io::Result<Self> {
        let folder = out.join(NAME);
        let lock = loop {
            fs::create_dir_all(out)?;
            if let Some(lock) = lock(&folder, waits)? {
                break lock;
            }
        };
        let counts = (0..rayon::current_num_threads()).map(|_| AtomicU64::new(0)).collect();
        let mut workspace = Self { folder, staging: PathBuf::new(), counts, lock: Some(lock) };
        workspace.sweep();
        workspace.staging = workspace.unused_staging();
        // So that what a killed build leaves isn't committed.
        let _ = File::create_new(workspace.folder.join(IGNORE)).and_then(|mut file| file.write_all(b"*\n"));
        Ok(workspace)
    }

    /// Where the manifest waits while its files are renamed. It outlives a build that doesn't get to the end.
    pub fn announcement(&self) -> PathBuf {
        self.folder.join("manifest.next")
    }

    /// Has `create` make a file at a new path.
    pub fn stage(&self, create: impl Fn(&Path) -> io::Result<()>) -> io::Result<Staged> {
        // Each thread has folders of its own, as a file system adds to a folder one file at a time.
        let thread = rayon::current_thread_index().unwrap_or(0) % self.counts.len();
        let name = self.counts[thread].fetch_add(1, Ordering::Relaxed);
        let path = self.staging.join(format!("{thread}_{}/{name}", name / FILES_A_FOLDER));
        let staged = Staged(Some(path.as_path().into()));
        with_folder(&path, || create(&path)).map(|()| staged)
    }

    /// Whether all that was staged is gone. Windows won't delete any name of a file that is open, so a second name of
    /// an output can stay, for a later build to sweep.
    fn sweep(&self) -> bool {
        let staged = self.folder.join(STAGED);
        fs::remove_dir_all(&staged).is_ok() || !staged.exists()
    }

    /// A folder that doesn't exist yet, so that no name in it can be one that the sweep had to leave.
    fn unused_staging(&self) -> PathBuf {
        let mut folders = (0u64..).map(|number| self.folder.join(format!("{STAGED}/{number}")));
        folders.find(|folder| folder.symlink_metadata().is_err()).expect("a folder holds fewer names than that")
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if self.sweep() {
            let _ = fs::remove_file(self.folder.join(IGNORE));
        }
        // The lock's file goes while we still hold it, but on Windows it stays in the folder until we let go.
        let _ = fs::remove_file(self.folder.join(LOCK));
        self.lock = None;
        let _ = fs::remove_dir(&self.folder);
    }
}

/// `None` if a build that was ending took the lock's file away, so that it no longer keeps anyone out.
fn lock(folder: &Path, waits: bool) -> io::Result<Option<Handle>> {
    let path = folder.join(LOCK);
    let attempt = || {
        fs::create_dir(folder)
            .or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(()) } else { Err(error) })?;
        if folder.is_symlink() || path.is_symlink() {
            return Err(io::Error::other(format!("`{NAME}` in it is a link, or holds one")));
        }
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        match if waits { file.lock().map_err(TryLockError::Error) } else { file.try_lock() } {
            // Some network drives have no locks.
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            locked => locked?,
        }
        let held = Handle::from_file(file)?;
        Ok((held == Handle::from_path(&path)?).then_some(held))
    };
    // Windows won't open the file while such a build is letting go of it.
    match retry_while_locked(attempt) {
        Err(error) if error.kind() == ErrorKind::NotFound && folder.parent().is_some_and(Path::is_dir) => Ok(None),
        result => result,
    }
}

impl Staged {
    pub fn rename_to(&mut self, target: &Path) -> io::Result<()> {
        if let Some(path) = &self.0 {
            with_folder(target, || retry_while_locked(|| fs::rename(path, target)))?;
        }
        self.0 = None;
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // Now rather than with the workspace, so that a spec that filled the disk leaves room for the others.
        let _ = self.0.as_ref().map(fs::remove_file);
    }
}

/// Runs `create`, making the folder of `path` only if that proves to be missing: most files share theirs.
fn with_folder(path: &Path, create: impl Fn() -> io::Result<()>) -> io::Result<()> {
    match (create(), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            create()
        }
        (result, _) => result,
    }
}
