//! The folder of a user's project, which `init` and `plugin` add files to.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{
    console::Console,
    messages::{FileState, Message},
    replace::create,
};
use crate::diagnostic::{Diagnostic, Result, shown};

pub(super) struct Project<'a> {
    pub folder: &'a Path,
    pub console: &'a Console,
    /// For a file that can't be written.
    pub help: &'static str,
}

impl Project<'_> {
    fn is_here(&self) -> bool {
        self.folder == Path::new(".")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        if self.is_here() { PathBuf::from(name) } else { self.folder.join(name) }
    }

    /// A file that exists is kept as it is.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(name);
        let is_new = create(&path, bytes).map_err(|error| self.unwritten(&path, &error))?;
        self.console.message(&Message::File {
            state: if is_new { FileState::Created } else { FileState::Kept },
            file: shown(&path),
        })
    }

    pub fn unwritten(&self, path: &Path, error: &io::Error) -> Diagnostic {
        Diagnostic::error(format!("can't write `{}`: {error}", shown(path))).help(self.help)
    }

    pub fn suggest(&self, next: &str) {
        let place = if self.is_here() { String::new() } else { format!(", in {}", shown(self.folder)) };
        self.console.status(&format!("\nnext{place}: {next}"));
    }
}
