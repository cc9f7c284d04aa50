//! The output folder. A file is written elsewhere and then renamed, so none is ever seen half written.

use std::{
    fs,
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use super::{
    Mode,
    held::{is_held_open, retry_while_locked},
    manifest::{self, Manifest},
    workspace::{self, Staged, Workspace},
};
use crate::diagnostic::{Diagnostic, Result, shown};

/// Bytes. Only the disk knows whether a longer path is too long for it.
const SHORT_PATH: usize = 255;

pub(super) struct OutputFolder {
    pub folder: PathBuf,
    pub mode: Mode,
    /// A run that writes nothing has none.
    workspace: Option<Workspace>,
    /// Nothing was in the folder, and nothing has been put there, so no file needs to be looked for.
    is_empty: AtomicBool,
}

/// How a file in the output folder differs from what the specs make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Drift {
    Missing,
    Different,
    Stale,
}

/// A file to put in place.
pub(super) struct Change {
    /// From the output folder, with `/`.
    pub path: String,
    pub drift: Drift,
    staged: Option<Staged>,
}

impl OutputFolder {
    pub fn open(folder: &Path, mode: Mode) -> Result<Self> {
        let workspace = match mode {
            _ if file_in_the_way(folder).is_some() => Err(ErrorKind::NotADirectory.into()),
            Mode::Write { waits } => Workspace::claim(folder, waits).map(Some),
            Mode::DryRun | Mode::Check => Ok(None),
        };
        let workspace = workspace.map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => Diagnostic::error(format!("another build is writing to `{}`", shown(folder)))
                .help("wait for it to end, or choose another --out"),
            _ => unwritable(folder, &error),
        })?;
        Ok(Self { folder: folder.to_owned(), mode, workspace, is_empty: is_empty(folder).into() })
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    /// A link among the folders between the output folder and `path`.
    pub fn link_on_way_to(&self, path: &str) -> Option<PathBuf> {
        path.match_indices('/').map(|(end, _)| self.path(&path[..end])).find(|folder| folder.is_symlink())
    }

    pub fn check_way_to(&self, path: &str) -> Result<()> {
        self.link_on_way_to(path).map_or(Ok(()), |link| Err(linked(&link)))
    }

    /// Makes the bytes of `pieces` ready to replace the file at `path`, unless it has them: engines would import it again.
    pub fn stage(&self, path: &str, pieces: &[&[u8]]) -> Result<Option<Change>> {
        let Some(drift) = self.compare(path, pieces)? else { return Ok(None) };
        let staged = self.workspace.as_ref().map(|workspace| workspace.stage(|new| write_new(new, pieces)));
        let staged = staged.transpose().map_err(|error| unwritable(&self.path(path), &error))?;
        Ok(Some(Change { path: path.to_owned(), drift, staged }))
    }

    fn compare(&self, path: &str, pieces: &[&[u8]]) -> Result<Option<Drift>> {
        let target = self.path(path);
        if self.is_empty.load(Ordering::Relaxed) && target.as_os_str().len() <= SHORT_PATH {
            return Ok(Some(Drift::Missing));
        }
        match target.symlink_metadata() {
            Ok(found) if found.is_symlink() => Err(linked(&target)),
            Ok(found) if found.is_dir() => Err(unwritable(&target, &ErrorKind::IsADirectory.into())),
            Ok(found) => {
                let length: u64 = pieces.iter().map(|piece| piece.len() as u64).sum();
                let is_same = found.is_file() && found.len() == length && starts_with(&target, pieces);
                Ok((!is_same).then_some(Drift::Different))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Some(Drift::Missing)),
            Err(error) => Err(unwritable(&target, &error)),
        }
    }

    /// Renames all of `changes` into place, in order, or puts back what was there.
    pub fn commit(&self, changes: &mut [Change]) -> Result<()> {
        let Some(workspace) = &self.workspace else { return Ok(()) };
        self.is_empty.store(false, Ordering::Relaxed);
        let mut done: Vec<(&str, Option<Staged>)> = Vec::new();
        for Change { path, drift, staged } in changes {
            let target = self.path(path);
            let mut replace = || {
                let keep = |spare: &Path| retry_while_locked(|| keep_as(&target, spare));
                let old = (*drift == Drift::Different).then(|| workspace.stage(keep)).transpose()?;
                staged.iter_mut().try_for_each(|staged| staged.rename_to(&target)).map(|()| old)
            };
            match replace() {
                Ok(old) => done.push((path, old)),
                Err(error) => {
                    for (path, old) in done.into_iter().rev() {
                        // If this fails too, the file is whole and new, and the next build sets it right.
                        let _ = old.map_or_else(|| self.delete(path), |mut old| old.rename_to(&self.path(path)));
                    }
                    return Err(unwritable(&target, &error));
                }
            }
        }
        Ok(())
    }

    /// Deletes a file, and the folders that this leaves empty.
    pub fn delete(&self, path: &str) -> io::Result<()> {
        if self.workspace.is_some() {
            retry_while_locked(|| fs::remove_file(self.path(path)))?;
            let _ = path.rmatch_indices('/').try_for_each(|(end, _)| fs::remove_dir(self.path(&path[..end])));
        }
        Ok(())
    }

    /// Writes down the manifest that is to come, if it differs from the one in place.
    pub fn announce(&self, manifest: &[u8]) -> Result<Option<Drift>> {
        let Some(change) = self.stage(manifest::NAME, &[manifest])? else {
            self.withdraw();
            return Ok(None);
        };
        if let Some((workspace, mut staged)) = self.workspace.as_ref().zip(change.staged) {
            let path = workspace.announcement();
            staged.rename_to(&path).map_err(|error| unwritable(&path, &error))?;
        }
        Ok(Some(change.drift))
    }

    /// What an earlier build announced, and never published.
    pub fn announced(&self) -> Option<Manifest> {
        Manifest::read(&self.workspace.as_ref()?.announcement()).ok()?
    }

    pub fn withdraw(&self) {
        let _ = self.workspace.as_ref().map(|workspace| fs::remove_file(workspace.announcement()));
    }

    /// Puts the announced manifest in place. `change` is what [`OutputFolder::announce`] said.
    pub fn publish(&self, change: Option<Drift>) -> Result<()> {
        let Some(workspace) = self.workspace.as_ref().filter(|_| change.is_some()) else { return Ok(()) };
        self.is_empty.store(false, Ordering::Relaxed);
        let target = self.path(manifest::NAME);
        retry_while_locked(|| fs::rename(workspace.announcement(), &target))
            .map_err(|error| unwritable(&target, &error))
    }

    pub fn save(&self, manifest: &[u8]) -> Result<()> {
        self.publish(self.announce(manifest)?)
    }
}

/// Our own workspace aside.
fn is_empty(folder: &Path) -> bool {
    match fs::read_dir(Path::new(".").join(folder)) {
        Ok(mut entries) => entries.all(|entry| entry.is_ok_and(|entry| entry.file_name() == workspace::NAME)),
        Err(error) => error.kind() == ErrorKind::NotFound,
    }
}

/// Never into a file that is there, which may be a second name of an output.
fn write_new(path: &Path, pieces: &[&[u8]]) -> io::Result<()> {
    let mut file = fs::File::create_new(path)?;
    pieces.iter().try_for_each(|piece| file.write_all(piece))
}

/// Gives a file a second name, or where the file system has no hard links, a copy.
fn keep_as(path: &Path, spare: &Path) -> io::Result<()> {
    // Not `fs::copy`, which would write through a name that is taken.
    let copy = || io::copy(&mut fs::File::open(path)?, &mut fs::File::create_new(spare)?).map(drop);
    fs::hard_link(path, spare).or_else(|_| copy())
}

/// Piece by piece, so that a large level isn't in memory twice.
fn starts_with(path: &Path, pieces: &[&[u8]]) -> bool {
    let Ok(mut file) = retry_while_locked(|| fs::File::open(path)) else { return false };
    const CHUNK: usize = 32 << 10;
    let mut buffer = [0; CHUNK];
    pieces.iter().flat_map(|piece| piece.chunks(CHUNK)).all(|piece| {
        let read = &mut buffer[..piece.len()];
        file.read_exact(read).is_ok() && read == piece
    })
}

/// The file that stands where `folder`, or one above it, must be.
fn file_in_the_way(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.symlink_metadata().is_ok()).filter(|above| !above.is_dir())
}

fn linked(link: &Path) -> Diagnostic {
    Diagnostic::error(format!("`{}` is a link", shown(link)))
        .label("a build neither writes through a link inside the output folder nor replaces one")
        .help("remove the link, or point --out at the folder that it leads to")
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let help = match (error.kind(), file_in_the_way(path)) {
        (ErrorKind::NotADirectory | ErrorKind::AlreadyExists, Some(file)) => {
            format!("`{}` is a file where a folder must go: move it, or choose another --out", shown(file))
        }
        _ if is_held_open(error) => "close the program that has it open, or make it writable, then build again".into(),
        (ErrorKind::IsADirectory, _) => "a folder has this file's name: move it, or rename the spec".to_owned(),
        (ErrorKind::InvalidFilename, _) => "give the spec a shorter or plainer name".to_owned(),
        (ErrorKind::StorageFull | ErrorKind::QuotaExceeded, _) => "free some space, then build again".to_owned(),
        (ErrorKind::FileTooLarge, _) => "raise the limit on a file's size, or choose another --out".to_owned(),
        _ => "check that you may write there, or choose another --out".to_owned(),
    };
    Diagnostic::error(format!("can't write `{}`: {error}", shown(path))).help(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_written_through_a_name_that_is_taken() {
        let folder = tempfile::tempdir().unwrap();
        let [a, b, leftover] = ["a.glb", "b.glb", "leftover"].map(|name| folder.path().join(name));
        fs::write(&a, "a").unwrap();
        fs::write(&b, "b").unwrap();
        fs::hard_link(&a, &leftover).unwrap();
        assert!(keep_as(&b, &leftover).is_err() && write_new(&leftover, &[b"new"]).is_err());
        assert_eq!(fs::read(a).unwrap(), b"a");
    }

    /// What an engine that holds one file open does on Windows. From outside, the moment can't be hit at will.
    #[test]
    fn a_rename_that_fails_puts_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("replaced"), "old").unwrap();
        let output = OutputFolder::open(folder.path(), Mode::Write { waits: false }).unwrap();
        let stage = |path| output.stage(path, &[b"new"]).unwrap().unwrap();
        let mut changes = ["replaced", "deep/added", "blocked", "later"].map(stage);
        fs::create_dir(output.path("blocked")).unwrap();

        let error = output.commit(&mut changes).unwrap_err().to_string();
        assert!(error.contains("can't write") && error.contains("blocked"), "{error}");
        assert_eq!(fs::read(output.path("replaced")).unwrap(), b"old");
        assert!(!output.path("deep").exists() && !output.path("later").exists());
    }
}
