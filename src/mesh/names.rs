//! Names that every importer keeps as they are.

use rustc_hash::FxHashSet;

use crate::furnish::{Host, Level, Prop};

/// Bytes. Blender cuts a longer name short.
pub(crate) const MAX_NAME: usize = 63;

/// `text` if it is at most `max` of `[A-Za-z0-9_]`; else what can be kept of it, and a hash to tell it from its like.
pub(crate) fn safe(text: &str, max: usize) -> String {
    if !text.is_empty() && text.len() <= max && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        hashed(text, max)
    }
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The hash ends in a letter, as Godot looks for its keywords behind trailing digits.
pub(crate) fn hashed(text: &str, max: usize) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let kept: String = words.join("_").chars().take(max - 10).collect();
    let joint = if kept.is_empty() { "" } else { "_" };
    format!("{kept}{joint}{}x", &blake3::hash(text.as_bytes()).to_hex()[..8])
}

/// A name that ends with the user's own word, which Godot must not take for an instruction.
pub(crate) fn inert(text: &str) -> String {
    const KEYWORDS: [&str; 13] = [
        "alpha",
        "vcol",
        "col",
        "convcol",
        "colonly",
        "convcolonly",
        "occ",
        "occonly",
        "navmesh",
        "rigid",
        "noimp",
        "vehicle",
        "wheel",
    ];
    let last = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').rsplit_once('_');
    let is_keyword = last.is_some_and(|(_, word)| KEYWORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)));
    if is_keyword { hashed(text, MAX_NAME) } else { safe(text, MAX_NAME) }
}

/// `stem`, which is plain, shortened if `ending` wouldn't fit after it.
pub(crate) fn within(stem: String, ending: &str) -> String {
    (if stem.len() + ending.len() <= MAX_NAME { stem } else { hashed(&stem, MAX_NAME - ending.len()) }) + ending
}

/// A name from a model, with its words joined by underscores.
pub(crate) fn plain(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    safe(&words.collect::<Vec<_>>().join("_"), MAX_NAME)
}

/// Gives out plain names for a model's own, which may be missing or repeated.
#[derive(Default)]
pub(crate) struct Unique(FxHashSet<String>);

impl Unique {
    pub fn claim(&mut self, text: &str) -> String {
        let mut name = plain(text);
        while !self.0.insert(name.to_lowercase()) {
            name = hashed(&format!("{name} {}", self.0.len()), MAX_NAME);
        }
        name
    }
}

/// A rule's name in a node's. A double underscore is kept for the joint between a prop's name and its part's.
pub(crate) fn rule(name: &str) -> String {
    const MAX: usize = 32;
    if name.split('_').any(str::is_empty) { hashed(name, MAX) } else { safe(name, MAX) }
}

/// As in `room_3_torch_0`.
pub(crate) fn prop_stem(level: &Level, prop: &Prop) -> String {
    let (kind, id) = match prop.host {
        Host::Room(id) => ("room", id),
        Host::Corridor(id) => ("corridor", id),
    };
    format!("{kind}_{id}_{}_{}", rule(&level.spec.props[prop.rule].name), prop.number)
}

/// The fixed last word keeps Godot from reading the rule's name as an instruction.
pub(crate) fn prop(stem: &str) -> String {
    [stem, "_prop"].concat()
}

pub(crate) fn room(id: usize) -> String {
    format!("room_{id}")
}

pub(crate) fn corridor(id: usize) -> String {
    format!("corridor_{id}")
}

pub(crate) fn door(id: usize) -> String {
    format!("door_{id}")
}

pub(crate) fn stairs(id: usize) -> String {
    format!("stairs_{id}")
}

pub(crate) fn key(id: usize) -> String {
    format!("key_{id}")
}

/// -1 stands for none, as Unity's `JsonUtility` has no null.
pub(crate) fn id_or_none(id: Option<usize>) -> i64 {
    id.map_or(-1, |id| id as i64)
}
