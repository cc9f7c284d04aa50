//! Reading a file of art, and saying why it can't be read.

use std::{io, path::Path};

use unicode_normalization::UnicodeNormalization;

use super::{Fault, MAX_FILE_BYTES};
use crate::{
    diagnostic::{closest, shown},
    files::Files,
};

pub(super) fn read(path: &Path, files: Files) -> Result<Vec<u8>, Fault> {
    match files.read(path, MAX_FILE_BYTES) {
        Ok(Some(bytes)) if bytes.starts_with(b"version https://git-lfs") => {
            Err(Fault::new(format!("{} is a Git LFS pointer, not the file itself", shown(path)), "run `git lfs pull`"))
        }
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(Fault::new("it is larger than the limit of 256 MiB", "export it smaller")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let help = lookalike(path, files).map(|name| format!("did you mean `{name}`?"));
            let help = help.as_deref().unwrap_or(
                "a path starts from the folder of the file that names it, or for a flag, from where you are",
            );
            Err(Fault::new(format!("there is no file {}", shown(path)), help))
        }
        Err(error) => Err(Fault::new(format!("can't read {}: {error}", shown(path)), "name a file that you may read")),
    }
}

/// A file beside `path` with nearly its name: often the same in another letter case, which Windows forgives.
fn lookalike(path: &Path, files: Files) -> Option<String> {
    let mut names = files.names_in(path.parent()?);
    names.retain(|name| !name.to_lowercase().ends_with(".toml"));
    names.sort();
    closest(path.file_name()?.to_str()?, names.iter().map(String::as_str)).map(str::to_owned)
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect()
}
