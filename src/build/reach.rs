//! The part of the spec folder that a run answers for, and whether a spec in the manifest is still there.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use super::names::folded;

#[derive(Default)]
pub(super) struct Reach {
    /// Each PATH that could be searched: its root, and its path from there.
    places: Vec<(PathBuf, PathBuf)>,
    /// The specs that were found, by their folded path from the root.
    found: FxHashMap<String, Vec<String>>,
}

impl Reach {
    pub fn add_path(&mut self, root: PathBuf, relative: PathBuf) {
        self.places.push((root, relative));
    }

    pub fn add_spec(&mut self, spec: &str) {
        self.found.entry(folded(spec)).or_default().push(spec.to_owned());
    }

    /// Whether `spec`, a path from the root, lies under one of the PATHs.
    pub fn covers(&self, spec: &str) -> bool {
        self.places.iter().any(|(_, relative)| Path::new(spec).starts_with(relative))
    }

    /// Asks the disk: a spec that the walk missed, for its name or an unreadable folder, isn't gone.
    pub fn is_gone(&self, spec: &str) -> bool {
        let namesakes = self.found.get(&folded(spec)).map_or(&[][..], Vec::as_slice);
        let is_gone_from = |root: &Path| {
            let path = root.join(spec);
            // Where letter case is ignored, the old name of a renamed spec still leads to it.
            let is_renamed = |name: &String| same_file::is_same_file(&path, root.join(name)).unwrap_or(false);
            match path.symlink_metadata() {
                Ok(_) => namesakes.iter().any(is_renamed),
                // A link that leads nowhere may be a drive that isn't mounted.
                Err(_) if path.ancestors().any(|above| above.is_symlink() && !above.exists()) => false,
                Err(error) => matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
            }
        };
        !namesakes.iter().any(|name| name == spec) && self.places.iter().all(|(root, _)| is_gone_from(root))
    }
}
