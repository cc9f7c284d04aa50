//! Writes a file so that a write that fails leaves the last one whole, and no half of a new one.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    process,
};

pub(super) const ADVICE: &str = "check that you may write there and that there is space, or choose another --out";

/// A hidden file beside another, which is removed unless it is renamed.
pub(super) struct Scratch {
    pub file: File,
    path: PathBuf,
}

impl Scratch {
    pub fn beside(path: &Path, purpose: &str) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let path = path.with_file_name(format!(".undercroft-{}{purpose}", process::id()));
        // A name that an earlier run left may be a link to another file, so it is never written through.
        let _ = fs::remove_file(&path);
        Ok(Self { file: File::create_new(&path)?, path })
    }
}

impl Write for Scratch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub(super) fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let mut new = Scratch::beside(path, "")?;
    io::copy(&mut content, &mut new.file)?;
    fs::rename(&new.path, path)
}

/// Whether its name ends in one of these, in any case. That keeps `-o configs/*.toml` from writing over a spec.
pub(super) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether the file is new. Whatever has its name already, even a broken link, is left alone.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        file => file?.write_all(bytes),
    };
    // Half a file would be kept by the next run.
    written.inspect_err(|_| drop(fs::remove_file(path))).map(|()| true)
}
