//! The output folder. A file is written under a dot-folder and then renamed, so none is ever seen half written.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Result, shown};

pub(super) struct Output {
    folder: PathBuf,
    /// Inside `folder`, as a rename can't cross file systems; engines don't import from dot-folders.
    /// Deleted on drop, with what failed specs left in it. A dry run has none.
    staging: Option<TempDir>,
}

pub(super) struct StagedFile {
    /// From the output folder, with `/`.
    pub path: String,
    /// Otherwise the same bytes are there already, and are left alone so that engines don't import them again.
    pub changed: bool,
}

impl Output {
    pub fn open(folder: &Path, dry_run: bool) -> Result<Self> {
        let prepare = || {
            if file_in_the_way(folder).is_some() {
                return Err(ErrorKind::NotADirectory.into());
            }
            if dry_run {
                return Ok(None);
            }
            fs::create_dir_all(folder)?;
            // The error would name the random folder, which the user never chose.
            let staging = tempfile::Builder::new().prefix(".undercroft-").tempdir_in(folder);
            staging.map(Some).map_err(|error| io::Error::from(error.kind()))
        };
        let staging = prepare().map_err(|error| unwritable(folder, &error))?;
        Ok(Self { folder: folder.to_owned(), staging })
    }

    /// Makes `bytes` ready to replace the file at `path`. What would stop the rename is found here if it can be,
    /// while all of the spec's earlier outputs still stand.
    pub fn stage(&self, path: String, bytes: &[u8]) -> Result<StagedFile> {
        let target = self.folder.join(&path);
        let stage = || {
            let changed = !holds(&target, bytes)?;
            if let Some(staging) = self.staging.as_ref().filter(|_| changed) {
                write(&staging.path().join(&path), bytes)?;
            }
            Ok(changed)
        };
        let changed = stage().map_err(|error| unwritable(&target, &error))?;
        Ok(StagedFile { path, changed })
    }

    /// Renames staged files into place, in order.
    pub fn commit(&self, files: &[&StagedFile]) -> Result<()> {
        let Some(staging) = &self.staging else { return Ok(()) };
        for file in files.iter().filter(|file| file.changed) {
            let (staged, target) = (staging.path().join(&file.path), self.folder.join(&file.path));
            with_folder(&target, || fs::rename(&staged, &target)).map_err(|error| unwritable(&target, &error))?;
        }
        Ok(())
    }
}

fn holds(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(found) => {
            Ok(found.is_file() && found.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

/// Not `tempfile`'s files, which only their owner may read.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    with_folder(path, || fs::write(path, bytes))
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

/// The file that stands where `folder`, or one above it, must be.
fn file_in_the_way(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.exists()).filter(|above| !above.is_dir())
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let help = match (error.kind(), file_in_the_way(path)) {
        (ErrorKind::NotADirectory | ErrorKind::AlreadyExists, Some(file)) => {
            format!("`{}` is a file where a folder must go: move it, or choose another --out", shown(file))
        }
        (ErrorKind::IsADirectory, _) => "a folder has this file's name: move it, or rename the spec".to_owned(),
        (ErrorKind::InvalidFilename, _) => "give the spec a shorter or plainer name".to_owned(),
        (ErrorKind::StorageFull | ErrorKind::QuotaExceeded, _) => "free some space, then build again".to_owned(),
        _ => "check that you may write there, or choose another --out".to_owned(),
    };
    Diagnostic::error(format!("can't write `{}`: {error}", shown(path))).help(help)
}
