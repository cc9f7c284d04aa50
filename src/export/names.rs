//! Names that every importer keeps as they are.

use arrayvec::ArrayString;
use rustc_hash::FxHashSet;

use crate::{
    furnish::{Prop, SpaceId},
    ids::{RuleId, TiVec},
    mesh::{Element, MeshName, NavmeshPart, Purpose, Subject},
    spec::{Collision, Spec},
};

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
    if !text.is_empty() && text.chars().all(is_plain) {
        return safe(text, MAX_NAME);
    }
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

/// A name of ours, which needs no allocation. It has room for a model's word after a prop's stem, before that is shortened.
pub(super) type Name = ArrayString<128>;

fn numbered(word: &str, number: impl Into<usize>) -> Name {
    joined(Name::new(), &[word, itoa::Buffer::new().format(number.into())])
}

fn joined(mut name: Name, words: &[&str]) -> Name {
    words.iter().for_each(|word| name.push_str(word));
    name
}

/// As [`within`] does.
fn ending_with(stem: Name, ending: &str) -> Name {
    if stem.len() + ending.len() <= MAX_NAME {
        joined(stem, &[ending])
    } else {
        joined(Name::new(), &[&within(stem.to_string(), ending)])
    }
}

pub(super) fn group(subject: Subject) -> Name {
    match subject {
        Subject::Space(SpaceId::Room(id)) => numbered("room_", id),
        Subject::Space(SpaceId::Corridor(id)) => numbered("corridor_", id),
        Subject::Stairs(id) => numbered("stairs_", id),
        Subject::Door(id) => numbered("door_", id),
        Subject::Key(id) => numbered("key_", id),
    }
}

pub(super) fn mesh(name: MeshName, rules: &PropNames) -> Name {
    match name {
        MeshName::Of(subject, element @ (Element::Inlay(number) | Element::Pit(number))) => {
            joined(group(subject), &[word(element), "_", itoa::Buffer::new().format(number)])
        }
        MeshName::Of(subject, element) => joined(group(subject), &[word(element)]),
        MeshName::ShellOf(subject, element) => joined(group(subject), &[word(element), "_body"]),
        MeshName::PropBox { space, rule, number } => joined(rules.stem_of(space, rule, number as usize), &["_body"]),
        MeshName::SplitLines => joined(Name::new(), &["split_lines"]),
        MeshName::Navmesh(NavmeshPart::Whole) => joined(Name::new(), &["navmesh"]),
        MeshName::Navmesh(NavmeshPart::Region(number)) => numbered("navmesh_region_", number as usize),
        MeshName::Navmesh(NavmeshPart::Gate(door)) => numbered("navmesh_door_", door),
        MeshName::PropBody { rule, shape } => {
            joined(Name::new(), &[&rules.0[rule], "_", itoa::Buffer::new().format(shape), "_body"])
        }
    }
}

fn word(element: Element) -> &'static str {
    match element {
        Element::Floor | Element::Inlay(_) => "_floor",
        Element::Pit(_) => "_pit",
        Element::Model => "_model",
        Element::Walls => "_walls",
        Element::Ceiling => "_ceiling",
        Element::Trim => "_trim",
        Element::Occluder => "_occluder",
        Element::Props => "_props",
        Element::Leaf => "_leaf",
        Element::Panel => "_panel",
        Element::PanelTrim => "_panel_trim",
        Element::Steps => "_steps",
        Element::Ramp => "_ramp",
    }
}

/// As in `room_3_walls__12_kit`. No prop's name has that joint.
pub(super) fn piece(surface: Name, number: usize) -> Name {
    joined(surface, &["__", itoa::Buffer::new().format(number), "_kit"])
}

pub(super) fn occluder(name: MeshName, rules: &PropNames) -> Name {
    joined(mesh(name, rules), &["-occonly"])
}

/// The ending of a node's name that tells Godot's importer what to make of its mesh. The importer takes it off.
pub(super) fn import_hint(purpose: Purpose, spec: &Spec) -> &'static str {
    match purpose {
        Purpose::Solid if spec.export.collision == Collision::Colliders => "-col",
        Purpose::Collider => "-convcolonly",
        Purpose::Navmesh if !spec.has_navmesh_file() => "-navmesh",
        Purpose::Shell => "-colonly",

        Purpose::Seen | Purpose::Solid | Purpose::Pieces | Purpose::Navmesh => "",
    }
}

/// Each rule's name, as it stands in its props' nodes.
pub(super) struct PropNames(TiVec<RuleId, String>);

impl PropNames {
    pub fn new(spec: &Spec) -> Self {
        Self(spec.props.iter().map(|own| rule(&own.name)).collect())
    }

    /// As in `room_3_torch_0`.
    pub fn stem(&self, prop: &Prop) -> Name {
        self.stem_of(prop.space, prop.rule, prop.number)
    }

    fn stem_of(&self, space: SpaceId, rule: RuleId, number: usize) -> Name {
        joined(group(Subject::Space(space)), &["_", &self.0[rule], "_", itoa::Buffer::new().format(number)])
    }
}

/// The fixed last word keeps Godot from reading the rule's name as an instruction.
pub(super) fn prop(stem: Name) -> Name {
    joined(stem, &["_prop"])
}

pub(super) fn part(stem: Name, word: &str) -> Name {
    ending_with(joined(stem, &["__", word]), "_part")
}

/// As in `room_3_table_0__1_member`, for the second of a prop's `with`.
pub(super) fn member(stem: Name, index: usize) -> Name {
    ending_with(joined(stem, &["__", itoa::Buffer::new().format(index)]), "_member")
}

/// Its last word tells it from any part of the prop's own model.
pub(super) fn member_part(stem: Name, index: usize, word: &str) -> Name {
    ending_with(joined(stem, &["__", itoa::Buffer::new().format(index), "_", word]), "_piece")
}

/// After the node of its prop or member. The last word keeps Godot from reading `loop` or `cycle` as an instruction.
pub(super) fn clip(owner: Name, word: &str) -> Name {
    ending_with(joined(owner, &["__", word]), "_clip")
}

pub(super) fn light(stem: Name) -> Name {
    joined(stem, &["_light"])
}

pub(super) fn collider(stem: Name, spec: &Spec) -> Name {
    ending_with(joined(stem, &["_body"]), import_hint(Purpose::Collider, spec))
}

/// -1 stands for none, as Unity's `JsonUtility` has no null.
pub(super) fn id_or_none(id: Option<impl Into<usize>>) -> i64 {
    id.map_or(-1, |id| id.into() as i64)
}
