//! Finds the specs under the PATHs, and where in the output folder the levels of each belong.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{self, Component, Path, PathBuf},
};

use walkdir::WalkDir;

use super::{
    reach::{Reach, RootedPath},
    spelling::DiskSpelling,
};
use crate::diagnostic::{Diagnostic, Result, Severity, closest, shown};

pub(crate) const DEFAULT_FOLDER: &str = "configs";

#[derive(Clone)]
pub(crate) struct Source {
    /// As the user would type it.
    pub path: PathBuf,
    /// From the root, with `/`.
    pub relative: String,
}

impl Source {
    /// The folders between the root and the spec, outermost first: `a`, then `a/b`.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.relative.match_indices('/').map(|(end, _)| &self.relative[..end])
    }

    pub fn depth(&self) -> usize {
        self.folders().count()
    }

    /// Where a level's file goes, from the output folder.
    pub fn output_path(&self, file_name: &str) -> String {
        self.folders().last().map_or_else(|| file_name.to_owned(), |folder| format!("{folder}/{file_name}"))
    }
}

#[derive(Default)]
pub(super) struct Found {
    /// Sorted by `relative`, each once.
    pub sources: Vec<Source>,
    /// Those that were searched.
    pub folders: BTreeSet<PathBuf>,
    pub reach: Reach,
    pub diagnostics: Vec<Diagnostic>,
}

/// A PATH or folder that can't be searched gives an error, and the others are searched all the same.
pub(super) fn specs(paths: &[PathBuf], root: Option<&Path>, out: &Path) -> Found {
    let mut search = Search { root, out: out.canonicalize().ok(), sources: BTreeMap::new(), found: Found::default() };
    let mut spelling = DiskSpelling::default();
    for path in paths {
        // A level's name and seed come from its spec's name, in whatever case that was typed.
        match search.add_path(&spelling.of(path)) {
            Ok(place) => search.found.reach.add_path(place),
            Err(error) => search.found.diagnostics.push(error),
        }
    }
    let mut found = search.found;
    if root.is_none() {
        found.reach.add_root(Path::new(DEFAULT_FOLDER));
    }
    found.sources = search.sources.into_values().collect();
    found.sources.sort_by(|a, b| a.relative.cmp(&b.relative));
    found.sources.iter().for_each(|source| found.reach.add_spec(&source.relative));
    found
}

struct Search<'a> {
    root: Option<&'a Path>,
    /// Canonical, if it exists yet.
    out: Option<PathBuf>,
    /// By canonical root and path from there, which is the same however a spec was reached.
    sources: BTreeMap<PathBuf, Source>,
    found: Found,
}

impl Search<'_> {
    fn add_path(&mut self, path: &Path) -> Result<RootedPath> {
        if fs::metadata(path).map_err(|error| missing(path, &error))?.is_dir() {
            let place = self.place(path, path)?;
            return self.add_folder(path, &place).map(|()| place);
        }
        let name = path.file_name().filter(|_| is_toml(path)).ok_or_else(|| {
            Diagnostic::error(format!("`{}` is not a spec", shown(path))).help("name a .toml file, or a folder of them")
        })?;
        let place = self.place(folder_of(path), path)?.join(name);
        self.add_spec(path, &place).map(|()| place)
    }

    /// Places `folder`, which is the PATH `given` or holds it.
    fn place(&self, folder: &Path, given: &Path) -> Result<RootedPath> {
        let Some(root) = self.root else {
            let guess = || Some(RootedPath { is_guess: true, ..place_under(folder, folder)? });
            let place = place_under(Path::new(DEFAULT_FOLDER), folder).or_else(guess);
            return place.ok_or_else(|| unreadable(folder, "its full path can't be found"));
        };
        if !root.is_dir() {
            let error = Diagnostic::error(format!("--root `{}` is not a folder", shown(root)));
            return Err(error.help("name a folder that holds the specs"));
        }
        place_under(root, folder).ok_or_else(|| {
            Diagnostic::error(format!("`{}` is outside --root `{}`", shown(given), shown(root)))
                .help("outputs mirror paths under the root: name one that holds every PATH, or leave --root out")
        })
    }

    fn add_folder(&mut self, folder: &Path, place: &RootedPath) -> Result<()> {
        let mut is_empty = true;
        self.found.folders.insert(folder.to_owned());
        let mut walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let result = match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if is_skipped(entry.path()) || self.is_out(entry.path()) {
                        walk.skip_current_dir();
                    } else {
                        self.found.folders.insert(entry.path().to_owned());
                    }
                    continue;
                }
                Ok(entry) if is_skipped(entry.path()) || !is_toml(entry.path()) => continue,
                Ok(entry) => self.add_spec(entry.path(), &place.join(entry.relative_path())),
                Err(error) if error.path().is_some_and(|path| path != folder && is_skipped(path)) => continue,
                Err(error) => Err(walk_problem(&error, folder)),
            };
            is_empty &= result.as_ref().is_err_and(|problem| problem.details().severity == Severity::Warning);
            self.found.diagnostics.extend(result.err());
        }
        if is_empty {
            return Err(Diagnostic::error(format!("no spec in `{}`", shown(folder)))
                .label("names that start with `.` or `_` are left out, and so is the output folder")
                .help("add a .toml file: an empty one is a valid spec"));
        }
        Ok(())
    }

    fn is_out(&self, folder: &Path) -> bool {
        self.out.is_some() && folder.canonicalize().ok() == self.out
    }

    fn add_spec(&mut self, path: &Path, place: &RootedPath) -> Result<()> {
        // Reading a pipe would wait for ever.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(unreadable(path, "it is not a regular file"));
        }
        let names: Option<Vec<_>> = place.relative.iter().map(|name| name.to_str()).collect();
        let names = names.ok_or_else(|| {
            Diagnostic::error("this spec's path is not valid Unicode")
                .in_file(path)
                .help("rename the file or folder: its name is written into JSON and glTF")
        })?;
        let source = Source { path: path.to_owned(), relative: names.join("/") };
        // `levels` and `levels/act1` give a spec two roots. The outer one wins, in either order.
        let key = place.root.join(&place.relative);
        if self.sources.get(&key).is_none_or(|known| known.depth() < source.depth()) {
            self.sources.insert(key, source);
        }
        Ok(())
    }
}

/// Resolves links only as far as it takes to get inside `root`, so that a PATH through a linked folder is placed where
/// a walk of the root would place it.
fn place_under(root: &Path, folder: &Path) -> Option<RootedPath> {
    let root = root.canonicalize().ok()?;
    let folder = path::absolute(folder).ok()?;
    let parts: Vec<_> = folder.components().collect();
    let plain_from = parts.iter().rposition(|part| !matches!(part, Component::Normal(_))).map_or(0, |last| last + 1);
    let relative = (plain_from..=parts.len()).find_map(|split| {
        let above = PathBuf::from_iter(&parts[..split]).canonicalize().ok()?;
        Some(above.strip_prefix(&root).ok()?.join(PathBuf::from_iter(&parts[split..])))
    })?;
    Some(RootedPath { root, relative, is_guess: false })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(super) fn is_skipped(path: &Path) -> bool {
    path.file_name().is_some_and(|name| matches!(name.as_encoded_bytes(), [b'.' | b'_', ..]))
}

/// An error where specs may have been missed, else a warning.
fn walk_problem(error: &walkdir::Error, folder: &Path) -> Diagnostic {
    let path = error.path().unwrap_or(folder);
    let Some(cause) = error.io_error() else {
        return Diagnostic::warning(format!("skipped `{}`, a link to a folder that holds it", shown(path)))
            .help("remove the link, or start its name with `_`");
    };
    if !path.is_symlink() || cause.kind() == io::ErrorKind::PermissionDenied {
        return unreadable(path, cause);
    }
    let report = if is_toml(path) { Diagnostic::error } else { Diagnostic::warning };
    report(format!("`{}` is a link that leads nowhere", shown(path))).help("mend the link, or remove it")
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("can't read `{}`: {cause}", shown(path)))
        .help("make it readable, or start its name with `_` to leave it out")
}

fn missing(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() != io::ErrorKind::NotFound {
        return unreadable(path, error);
    }
    let beside = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
    let mut names: Vec<_> = beside
        .filter(|entry| entry.path().is_dir() || is_toml(&entry.path()))
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    let near = path.file_name().and_then(|name| closest(name.to_str()?, names.iter().map(String::as_str)));
    let help = match near.filter(|_| !path.is_symlink()) {
        Some(near) => format!("did you mean `{}`?", shown(&path.with_file_name(near))),
        None if path == Path::new(DEFAULT_FOLDER)
            && Path::new(".").canonicalize().is_ok_and(|here| here.ends_with(path)) =>
        {
            "you are inside it: run this from the folder above".to_owned()
        }
        None if path == Path::new(DEFAULT_FOLDER) => {
            "run `undercroft init` for starter specs, or name your own, as in `undercroft build levels`".to_owned()
        }
        None => "name a spec, or a folder of specs".to_owned(),
    };
    Diagnostic::error(format!("`{}` does not exist", shown(path))).help(help)
}
