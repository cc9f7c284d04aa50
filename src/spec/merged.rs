//! A spec's layers merged into one tree: read into its form, and asked where a key was typed.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::{
    sources::Sources,
    table::A_TABLE,
    tree::{Item, Tree},
    values::HELP,
};
use crate::diagnostic::{Diagnostic, Key, Result, suggestion};

#[derive(Clone, Debug)]
pub(super) struct Merged {
    pub path: Arc<Path>,
    pub sources: Arc<Sources>,
    pub tree: Tree,
}

impl Merged {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_path_to_error::deserialize(self.tree.to_json()).map_err(|error| {
            let names = error.path().iter().filter(|part| matches!(part, Segment::Map { .. }));
            self.explain(&Key(names.map(Segment::to_string).collect()), &error.inner().to_string())
        })
    }

    pub fn with(&self, layer: &Tree) -> Self {
        let mut merged = self.clone();
        merged.tree.merge(layer);
        merged
    }

    /// Where `key` was typed, or with `exact` off, the nearest table above it. A number picks from a list.
    fn span(&self, key: &Key, exact: bool) -> Option<Range<usize>> {
        match self.tree.nearest(&key.0)? {
            (entry, []) => Some(entry.span.clone()),
            (entry, rest) => match &entry.item {
                Item::Value(_, items) if !items.is_empty() => items.get(rest[0].parse::<usize>().ok()?).cloned(),
                _ => (!exact).then(|| entry.span.clone()),
            },
        }
    }

    /// Points a diagnostic at the first of its keys that was typed, or else at a table near them.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        if diagnostic.details().file.is_some() {
            return diagnostic;
        }
        let keys = &diagnostic.details().keys;
        match [true, false].into_iter().find_map(|exact| keys.iter().find_map(|key| self.span(key, exact))) {
            Some(span) => self.sources.point(diagnostic, span),
            None => diagnostic.in_file(&self.path),
        }
    }

    /// Where `written`, the value of `key`, leads from the file that names it.
    pub fn resolve(&self, key: &Key, written: &str) -> PathBuf {
        self.sources.folder(self.span(key, false).map_or(0, |span| span.start)).join(written)
    }

    /// Rewords serde's message, which doesn't say what would work.
    fn explain(&self, key: &Key, message: &str) -> Diagnostic {
        let Some((entry, beyond)) = self.tree.nearest(&key.0) else {
            return Diagnostic::error(message).in_file(&self.path);
        };
        let key = Key(key.0[..key.0.len() - beyond.len()].to_vec());
        if beyond.is_empty() && message.starts_with("unknown field") {
            let expected = message.rsplit_once(", expected ").map_or("", |(_, list)| list);
            let error = unknown_key(&key, &expected.split('`').skip(1).step_by(2).collect::<Vec<_>>());
            return self.sources.point(error, entry.key_span.clone());
        }
        let typed = match self.sources.text(entry.span.clone()) {
            _ if entry.table().is_some() => A_TABLE,
            text if text.starts_with("[[") && entry.key_span.start > entry.span.start => "a list of tables",
            text if text.len() > 40 || text.contains('\n') => "this",
            text => text,
        };
        let help = match message.strip_prefix(HELP).filter(|_| beyond.is_empty()) {
            Some(help) => help.to_owned(),
            None => format!("it is a table: write `[{key}]` with its keys below, or `{key} = {{}}` for the defaults"),
        };
        self.sources.point(Diagnostic::error(format!("`{key}` can't be {typed}")).help(help), entry.span.clone())
    }
}

fn unknown_key(key: &Key, expected: &[&str]) -> Diagnostic {
    let name = key.0.last().map_or("", String::as_str);
    let homes = super::schema::homes_of(name);
    let is_slip = expected.iter().any(|meant| strsim::damerau_levenshtein(name, meant) == 1);
    let help = if is_slip || homes.is_empty() {
        suggestion(name, expected)
    } else {
        format!("`{name}` belongs {}", homes.join(" or "))
    };
    Diagnostic::error(format!("unknown key `{key}`")).help(help)
}
