//! The part of the spec folder that a run answers for, and whether a spec in the manifest is still there.

use std::{
    collections::BTreeSet,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use super::names::folded;
use crate::{
    diagnostic::{Diagnostic, Result, shown},
    quoting::shell_quoted,
};

/// Where a file or folder lies.
pub(super) struct RootedPath {
    /// Canonical.
    pub root: PathBuf,
    pub relative: PathBuf,
    /// The root is only the PATH itself, or its folder.
    pub is_guess: bool,
}

impl RootedPath {
    pub fn join(&self, path: impl AsRef<Path>) -> Self {
        Self { root: self.root.clone(), relative: self.relative.join(path), ..*self }
    }
}

#[derive(Default)]
pub(super) struct Reach {
    /// Each PATH that could be searched, from its root. These are sets, as a shell's `*` gives thousands of PATHs.
    paths: BTreeSet<PathBuf>,
    roots: BTreeSet<PathBuf>,
    guessed_roots: BTreeSet<PathBuf>,
    /// The specs that were found, by their folded path from the root.
    found: FxHashMap<String, Vec<String>>,
}

impl Reach {
    pub fn add_path(&mut self, place: RootedPath) {
        self.guessed_roots.extend(place.is_guess.then(|| place.root.clone()));
        self.roots.insert(place.root);
        self.paths.insert(place.relative);
    }

    /// A folder that the manifest's specs may have been built from, though no PATH is in it.
    pub fn add_root(&mut self, root: &Path) {
        self.roots.extend(root.canonicalize().ok());
    }

    pub fn add_spec(&mut self, spec: &str) {
        self.found.entry(folded(spec)).or_default().push(spec.to_owned());
    }

    /// Whether `spec`, a path from the root, lies under one of the PATHs.
    pub fn covers(&self, spec: &str) -> bool {
        Path::new(spec).ancestors().any(|above| self.paths.contains(above))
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
        !namesakes.iter().any(|name| name == spec) && self.roots.iter().all(|root| is_gone_from(root))
    }

    /// After a build of `levels`, one of `levels/act1` has another root, and would take every earlier level for stale.
    pub fn check_root(&self, recorded: &str, out: &Path) -> Result<()> {
        if self.guessed_roots.is_empty() || !self.is_gone(recorded) {
            return Ok(());
        }
        for root in &self.guessed_roots {
            if let Some(outer) = root.ancestors().find(|above| above.join(recorded).is_file()) {
                let (outer, root) = (as_typed(outer), as_typed(root));
                return Err(Diagnostic::error(format!("`{}` seems to mirror `{outer}`, not `{root}`", shown(out)))
                    .label(format!("its manifest lists `{recorded}`, which is in `{outer}`"))
                    .help(format!(
                        "add `--root {}` to keep its levels, or `--root {}` to let them go stale",
                        shell_quoted(&outer),
                        shell_quoted(&root)
                    )));
            }
        }
        Ok(())
    }
}

/// A canonical folder, from the working directory if it is in there.
fn as_typed(folder: &Path) -> String {
    let inside = Path::new(".").canonicalize().ok().and_then(|here| folder.strip_prefix(here).ok());
    shown(inside.map_or(folder, |inside| if inside.as_os_str().is_empty() { Path::new(".") } else { inside }))
}
