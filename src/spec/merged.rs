//! A spec's layers merged into one tree: read into its form, and asked where a key was typed.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::de::DeserializeOwned;

use super::{
    reader::{self, Fault},
    sources::Sources,
    tree::{Item, Tree},
    unknown,
};
use crate::diagnostic::{Diagnostic, Key, Result};

#[derive(Clone, Debug)]
pub(super) struct Merged {
    pub path: Arc<Path>,
    pub sources: Arc<Sources>,
    pub tree: Tree,
}

impl Merged {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        reader::read(&self.tree.to_json()).map_err(|(key, fault)| self.explain(&key, fault))
    }

    pub fn with(&self, layer: &Tree) -> Self {
        let mut merged = self.clone();
        merged.tree.merge(layer);
        merged
    }

    /// Where `key` was typed, or with `exact` off, the nearest table above it. A number picks from a list.
    pub fn span(&self, key: &Key, exact: bool) -> Option<Range<usize>> {
        let (entry, beyond) = self.tree.nearest(&key.0)?;
        (beyond.is_empty() || !exact).then(|| entry.span.clone())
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

    /// Whether both were typed in one file, or one flag.
    pub fn are_in_one_text(&self, key: &Key, other: &Key) -> bool {
        let spans = self.span(key, true).zip(self.span(other, true));
        spans.is_some_and(|(a, b)| self.sources.are_in_one_text(a.start, b.start))
    }

    /// Whether a table was removed with `false`, and not just left out.
    pub fn is_off(&self, table: &Key) -> bool {
        matches!(self.tree.nearest(&table.0), Some((entry, [])) if entry.table().is_none())
    }

    /// Where `written`, the value of `key`, leads from the file that names it.
    pub fn resolve(&self, key: &Key, written: &str) -> PathBuf {
        self.sources.folder(self.span(key, false).map_or(0, |span| span.start)).join(written)
    }

    fn explain(&self, key: &Key, fault: Fault) -> Diagnostic {
        let Some((entry, beyond)) = self.tree.nearest(&key.0) else {
            return Diagnostic::error(fault.to_string()).in_file(&self.path);
        };
        let key = Key(key.0[..key.0.len() - beyond.len()].to_vec());
        let help = match (fault, beyond) {
            (Fault::UnknownKey(expected), []) => {
                let error = unknown::not_for_a_style(&key, &entry.to_json()).unwrap_or_else(|| {
                    Diagnostic::error(format!("unknown key `{key}`")).help(unknown::help(
                        &key,
                        &entry.to_json(),
                        expected,
                    ))
                });
                return self.sources.point(error, entry.key_span.clone());
            }
            (Fault::BadValue(help), []) => {
                if let (Item::List(items), Some(index)) = (&entry.item, unknown::word_at_fault(&key, &entry.to_json()))
                {
                    let span = items[index].span.clone();
                    let word = Some(self.sources.text(span.clone())).filter(|text| is_quotable(text));
                    let error = Diagnostic::error(format!("`{key}` can't hold {}", word.unwrap_or("this")));
                    return self.sources.point(error.help(help), span);
                }
                help
            }
            _ if self.tree.nearest(&key.table().0).is_some_and(|(outer, _)| matches!(outer.item, Item::List(_))) => {
                "each in this list is a table, as in { model = \"chair.glb\" }".into()
            }
            // A fault beyond what was typed is inside the stand-in for a date or a NaN, which was taken for a table.
            _ => unknown::misplaced_look(&key, &entry.to_json()).unwrap_or_else(|| {
                format!("it is a table: write `[{key}]` with its keys below, or `{key} = {{}}` for the defaults")
            }),
        };
        let typed = match self.sources.text(entry.span.clone()) {
            // A kit's piece may be a table, though not one with this fault.
            _ if entry.table().is_some() && key.table().0.last().is_some_and(|table| table == "kit") => "this table",
            _ if entry.table().is_some() => "a table",
            text if text.starts_with("[[") && entry.key_span.start > entry.span.start => "a list of tables",
            text if !is_quotable(text) => "this",
            text => text,
        };
        self.sources.point(Diagnostic::error(format!("`{key}` can't be {typed}")).help(help), entry.span.clone())
    }
}

fn is_quotable(text: &str) -> bool {
    text.len() <= 40 && !text.contains('\n')
}
