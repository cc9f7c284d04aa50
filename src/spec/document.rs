//! A spec file and the flags over it: the source of each level's trusted [`Spec`].

use std::{path::Path, path::PathBuf, sync::Arc};

use super::{
    Override, Spec, check,
    merged::Merged,
    sources::{Sources, read_spec},
};
use crate::diagnostic::{Diagnostic, Result};

#[derive(Debug)]
pub(crate) struct Document {
    merged: Merged,
    name: String,
    spec: Arc<Spec>,
}

impl Document {
    pub fn load(path: &Path, flags: &[Override], used: &mut Vec<PathBuf>) -> Result<Self> {
        used.push(path.to_owned());
        let text = read_spec(path, |cause| Diagnostic::error(format!("can't read this spec: {cause}")).in_file(path))?;
        Self::parse(path, &text, flags)
    }

    pub fn parse(path: &Path, text: &str, flags: &[Override]) -> Result<Self> {
        let name = path.file_stem().and_then(|stem| stem.to_str()).map(str::to_owned).ok_or_else(|| {
            Diagnostic::error("this spec's name isn't UTF-8 text").help("rename the file").in_file(path)
        })?;
        let mut sources = Sources::default();
        let mut tree = sources.add_file(path, text)?;
        for flag in flags {
            tree.merge(&sources.add_flag(&flag.flag, &flag.line)?);
        }
        let merged = Merged { path: path.into(), sources: Arc::new(sources), tree };
        let spec = Arc::new(check::trust(&merged, &name)?);
        Ok(Self { merged, name, spec })
    }

    pub fn level_count(&self) -> usize {
        1
    }

    pub fn pack_number(&self, _index: usize) -> Option<u32> {
        None
    }

    pub fn level_name(&self, _index: usize) -> String {
        self.name.clone()
    }

    pub fn spec(&self, _index: usize) -> Result<Arc<Spec>> {
        Ok(self.spec.clone())
    }

    /// Gives a later stage's diagnostic its file and line.
    pub fn locate(&self, _index: usize, diagnostic: Diagnostic) -> Diagnostic {
        self.merged.locate(diagnostic)
    }
}
