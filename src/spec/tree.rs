//! TOML in which every value knows where it was typed, and how one layer goes over another.

use std::{collections::BTreeMap, ops::Range};

use serde_json::{Number, Value, json};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::diagnostic::Key;

/// Two ways to say one thing, so that a later key of one clears the earlier keys of the other. By the path of their table.
fn rivals(table: &[&str]) -> [&'static [&'static str]; 2] {
    match table {
        ["split"] => [&["iterations"], &["rooms"]],
        ["roles", _] => [&["size"], &["templates"]],
        ["props", _] => [&["count", "count_at_exit", "total"], &["spacing"]],
        ["kit"] | ["styles", _, "kit"] => [&["wall", "pillar"], &["block"]],
        _ => [&[], &[]],
    }
}

/// Spans are offsets into [`super::sources::Sources`].
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key_span: Range<usize>,
    pub span: Range<usize>,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Table(Tree),
    List(Vec<Entry>),
    Value(Value),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree(pub BTreeMap<String, Entry>);

impl Entry {
    /// `start` is the offset of the text that `value` was parsed from.
    fn new(key_span: Range<usize>, value: &Spanned<DeValue>, start: usize) -> Self {
        let item = match value.get_ref() {
            DeValue::Table(table) => Item::Table(Tree::new(table, start)),
            DeValue::Array(items) => Item::List(items.iter().map(|item| Self::new(item.span(), item, start)).collect()),
            single => Item::Value(plain(single)),
        };
        let shift = |span: Range<usize>| span.start + start..span.end + start;
        Self { key_span: shift(key_span), span: shift(value.span()), item }
    }

    /// The deepest entry on the way to `key` from this one, and the part of the key that lies beyond it.
    fn nearest<'k>(&self, key: &'k [String]) -> (&Self, &'k [String]) {
        let inner = key.first().and_then(|first| match &self.item {
            Item::Table(tree) => tree.0.get(first),
            Item::List(items) => items.get(first.parse::<usize>().ok()?),
            Item::Value(_) => None,
        });
        inner.map_or((self, key), |inner| inner.nearest(&key[1..]))
    }

    pub fn table(&self) -> Option<&Tree> {
        match &self.item {
            Item::Table(tree) => Some(tree),
            Item::List(_) | Item::Value(_) => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match &self.item {
            Item::Table(tree) => tree.to_json(),
            Item::List(items) => items.iter().map(Self::to_json).collect(),
            Item::Value(value) => value.clone(),
        }
    }
}

impl Tree {
    /// `start` is the offset of the text that `table` was parsed from.
    pub fn new(table: &DeTable, start: usize) -> Self {
        let entries =
            table.iter().map(|(key, value)| (key.get_ref().to_string(), Entry::new(key.span(), value, start)));
        Self(entries.collect())
    }

    pub fn to_json(&self) -> Value {
        self.0.iter().map(|(key, entry)| (key.clone(), entry.to_json())).collect()
    }

    /// A tree with one value in it.
    pub fn holding(key: &Key, leaf: Entry) -> Self {
        let wrap = |entry: Entry, part: &String| {
            let (key_span, span) = (entry.key_span.clone(), entry.span.clone());
            Entry { key_span, span, item: Item::Table(Self([(part.clone(), entry)].into())) }
        };
        Self([(key.0[0].clone(), key.0[1..].iter().rev().fold(leaf, wrap))].into())
    }

    /// Every value, and every table that has none.
    pub fn leaves(&self) -> Vec<(Key, &Entry)> {
        let mut found = Vec::new();
        for (name, entry) in &self.0 {
            let inner = entry.table().map(Self::leaves).filter(|leaves| !leaves.is_empty());
            for (mut key, leaf) in inner.unwrap_or_else(|| vec![(Key::default(), entry)]) {
                key.0.insert(0, name.clone());
                found.push((key, leaf));
            }
        }
        found
    }

    /// The deepest entry on the way to `key`, and the part of the key that lies beyond it. A number picks from a list.
    pub fn nearest<'k>(&self, key: &'k [String]) -> Option<(&Entry, &'k [String])> {
        let (first, rest) = key.split_first()?;
        Some(self.0.get(first)?.nearest(rest))
    }

    /// Tables merge by key, and anything else replaces.
    pub fn merge(&mut self, later: &Self) {
        self.merge_under(&[], later);
    }

    fn merge_under(&mut self, path: &[&str], later: &Self) {
        let [one, other] = rivals(path);
        for (said, cleared) in [(one, other), (other, one)] {
            if said.iter().any(|&key| later.0.contains_key(key)) {
                self.0.retain(|key, _| !cleared.contains(&key.as_str()));
            }
        }
        for (key, entry) in &later.0 {
            match (self.0.get_mut(key).map(|old| &mut old.item), &entry.item) {
                (Some(Item::Table(old)), Item::Table(new)) => old.merge_under(&[path, &[key.as_str()]].concat(), new),
                _ => drop(self.0.insert(key.clone(), entry.clone())),
            }
        }
    }
}

/// `value` is no list or table.
fn plain(value: &DeValue) -> Value {
    let known = match value {
        DeValue::String(text) => Some(text.as_ref().into()),
        DeValue::Boolean(flag) => Some((*flag).into()),
        DeValue::Integer(n) => {
            i128::from_str_radix(n.as_str(), n.radix()).ok().and_then(Number::from_i128).map(Value::Number)
        }
        DeValue::Float(n) => n.as_str().parse().ok().and_then(Number::from_f64).map(Value::Number),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    };
    // For NaN, a date and the like: a value that no key takes. Null would pass for a key left out.
    known.unwrap_or_else(|| json!({ "": null }))
}
