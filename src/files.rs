//! Where a spec, its bases and its art are read from: the disk, or a function of the caller's.

use std::{
    fs::File,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use crate::diagnostic::shown;

#[derive(Clone, Copy, Default)]
pub(crate) enum Files<'a> {
    #[default]
    Disk,
    /// It gives a file's bytes for a tidy path with `/`. It has no links, and no folders to list.
    Given(&'a (dyn Fn(&str) -> Option<Vec<u8>> + Sync)),
}

impl Files<'_> {
    /// A plain file's bytes, or `None` if it is larger than `limit`.
    pub fn read(self, path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
        match self {
            Self::Disk => read_limited(path, limit),
            Self::Given(read) => match read(&shown(&self.tidy(path))) {
                Some(bytes) => Ok((bytes.len() as u64 <= limit).then_some(bytes)),
                None => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file")),
            },
        }
    }

    pub fn has(self, path: &Path) -> bool {
        match self {
            Self::Disk => path.exists(),
            Self::Given(_) => self.read(path, 0).is_ok(),
        }
    }

    /// The same for every path to one file. A path that leads nowhere stays as it is, for the reading to report.
    pub fn real(self, path: &Path) -> PathBuf {
        match self {
            Self::Disk => path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            Self::Given(_) => self.tidy(path),
        }
    }

    /// `act1/../_base.toml` as `_base.toml`.
    pub fn tidy(self, path: &Path) -> PathBuf {
        // On disk, `..` leads elsewhere from a link, and nowhere from a folder that isn't there.
        let leads_back = |folder: &Path| matches!(self, Self::Given(_)) || folder.is_dir() && !folder.is_symlink();
        let mut tidy = PathBuf::new();
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if tidy.file_name().is_some() && leads_back(&tidy) => {
                    tidy.pop();
                }
                _ => tidy.push(part),
            }
        }
        tidy
    }

    /// In no order.
    pub fn names_in(self, folder: &Path) -> Vec<String> {
        let Self::Disk = self else { return Vec::new() };
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
    }
}

fn read_limited(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    // Asked before opening, as opening a pipe can wait for ever.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it isn't a file"));
    }
    if metadata.len() > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
