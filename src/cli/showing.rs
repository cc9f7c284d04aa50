//! The flags that `report` and `preview` share.

use std::path::PathBuf;

use super::{build::DEFAULT_OUT, overrides::Overrides};
use crate::{
    build::{self, Selection},
    diagnostic::Result,
};

#[derive(clap::Args)]
pub(super) struct Showing {
    /// Folders or single specs, found as `build` finds them
    #[arg(value_name = "PATH", default_value = build::DEFAULT_FOLDER)]
    paths: Vec<PathBuf>,

    /// The folder that holds every PATH, as for `build`
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,

    /// Also show each level from N other seeds, with the line to paste to keep one
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    seeds: u16,

    #[command(flatten)]
    overrides: Overrides,
}

impl Showing {
    pub fn selection(&self) -> Result<Selection> {
        Ok(Selection {
            paths: self.paths.clone(),
            root: self.root.clone(),
            skipped: DEFAULT_OUT.into(),
            overrides: self.overrides.parse()?,
        })
    }

    pub fn seeds(&self) -> usize {
        self.seeds.into()
    }
}
