//! What a name may be, and when two are the same.
//!
//! The rules of Windows and macOS hold on every platform, so a folder that builds on one builds on all.

use std::path::{self, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::{find::Source, manifest, workspace};
use crate::diagnostic::{Diagnostic, Result};

/// Refuses a spec whose outputs couldn't be named after it.
pub(super) fn check(source: &Source) -> Result<()> {
    let Some((name, cause)) = fault(&source.relative) else { return Ok(()) };
    Err(Diagnostic::error(format!("outputs can't be named after `{name}`"))
        .in_file(&source.path)
        .label(cause)
        .help(format!("rename `{name}`")))
}

/// The first part of `path` that can't stand in the output folder, and why. No path that leaves the folder passes.
pub(super) fn fault(path: &str) -> Option<(&str, String)> {
    let top = path.split('/').next().unwrap_or_default();
    if [manifest::NAME, workspace::NAME].iter().any(|ours| top.eq_ignore_ascii_case(ours)) {
        return Some((top, "the build itself uses that name in the output folder".into()));
    }
    path.split('/').find_map(|name| Some((name, fault_on_windows(name)?)))
}

fn fault_on_windows(name: &str) -> Option<String> {
    if let Some(sign) = name.chars().find(|sign| sign.is_ascii_control() || r#"<>:"\|?*"#.contains(*sign)) {
        return Some(format!("Windows allows no {sign:?} in a name"));
    }
    if name.is_empty() || name.ends_with(['.', ' ']) {
        return Some("Windows allows no name that ends in a dot or a space".into());
    }
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    is_device(stem).then(|| format!("`{stem}` is a device on Windows, whatever extension follows it"))
}

fn is_device(stem: &str) -> bool {
    let is_among = |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let port = stem.strip_suffix(|digit| matches!(digit, '1'..='9' | '¹' | '²' | '³'));
    is_among(stem, &["con", "prn", "aux", "nul", "conin$", "conout$"])
        || port.is_some_and(|port| is_among(port, &["com", "lpt"]))
}

/// Equal for paths that differ only in letter case or in how accents are encoded.
pub(super) fn folded(path: &str) -> String {
    if path.is_ascii() {
        return path.to_ascii_lowercase();
    }
    // Through upper case too, or `σ` and `ς` would stay apart.
    path.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfd().collect()
}

/// Canonical as far as it exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    let path = path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let resolve = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolve).unwrap_or(path.clone()).components().collect()
}
