//! The limit on a file's size, applied before its memory is taken.
//!
//! A short spec can ask for a huge file: a rule's `extras` are written once for every prop. So the size is first
//! bounded by counting. Only if the limit lies between the bounds is the file measured, by writing it to nowhere.

use serde::Serialize;
use serde_json::Value;

use super::json::{self, Style};
pub(super) use crate::mesh::MAX_BYTES;
use crate::{
    assets::Model,
    diagnostic::{Diagnostic, Result},
    furnish::{Furnished, Prop, Space},
    mesh::Scene,
    spec::{PropRule, Textures},
};

/// What is known of the length of some JSON.
pub(super) struct Length {
    pub least: u64,
    pub likely: u64,
    most: u64,
}

impl Length {
    /// `items` are nodes, meshes or entries, and `text` is the bytes of users' own text in them.
    fn of(items: u64, likely_each: u64, text: u64) -> Self {
        // A number counts as one byte of text, and may take 30 with its key's quotes.
        Self { least: text, likely: 4096 + items * likely_each + text, most: 4096 + items * 600 + 30 * text }
    }

    /// Measures `value`, if it might be past `limit`.
    pub fn settle(self, limit: u64, value: &impl Serialize, style: impl Style) -> Self {
        if self.most <= limit || self.least > limit {
            return self;
        }
        let bytes = json::length(value, style, limit);
        Self { least: bytes, likely: bytes + 16, most: bytes }
    }
}

/// No more than the bytes that they take as JSON.
fn text_in<'a>(entries: impl IntoIterator<Item = (&'a String, &'a Value)>) -> u64 {
    fn in_value(value: &Value) -> u64 {
        match value {
            Value::String(text) => 1 + text.len() as u64,
            Value::Array(items) => 1 + items.iter().map(in_value).sum::<u64>(),
            Value::Object(entries) => 1 + text_in(entries),
            Value::Null | Value::Bool(_) | Value::Number(_) => 1,
        }
    }
    entries.into_iter().map(|(key, value)| key.len() as u64 + in_value(value)).sum()
}

/// The names and `extras` of every room's role and every prop's rule, which both files repeat.
fn repeated_text(level: &Furnished) -> u64 {
    let spec = &level.spec;
    let roles: Vec<_> = spec.roles.iter().map(|role| role.name.len() as u64 + text_in(&*role.extras)).collect();
    let rules: Vec<_> = spec.props.iter().map(|rule| rule.name.len() as u64 + text_in(&*rule.extras)).collect();
    let of_rooms: u64 = level.layout.roles.iter().map(|role| roles[role.index()]).sum();
    of_rooms + level.contents.props.iter().map(|prop| rules[prop.rule.index()]).sum::<u64>()
}

/// What a rule's `with` adds to each of its props.
#[derive(Clone, Copy)]
struct SetSize {
    nodes: u64,
    text: u64,
}

/// `channels` are those of its animations.
pub(super) fn of_model_json(level: &Furnished, scene: &Scene, channels: u64) -> Length {
    let text_of = |model: &Model| model.parts.iter().filter_map(|part| part.extras.as_ref()).map(text_in).sum::<u64>();
    let texts: Vec<_> = scene.models.iter().map(|model| text_of(model)).collect();
    let models = scene.props.iter().filter_map(|prop| prop.model).map(|model| model as usize);
    let of_set = |rule: &PropRule| {
        let models = rule.with.iter().map(|member| level.assets.model(&member.model));
        SetSize {
            nodes: models.clone().map(|model| 1 + model.parts.len() as u64).sum(),
            text: models.map(|model| text_of(model)).sum(),
        }
    };
    let sets: Vec<_> = level.spec.props.iter().map(of_set).collect();
    let sets = level.contents.props[..scene.props.len()].iter().map(|prop| sets[prop.rule.index()]);
    let parts: u64 = models
        .clone()
        .map(|model| scene.models[model].parts.len() as u64)
        .chain(sets.clone().map(|set| set.nodes))
        .sum();
    // A surface is a node, a mesh and two accessors.
    let items = (scene.groups.len()
        + 4 * scene.surfaces.len()
        + scene.pieces.len()
        + 8 * scene.baked.len()
        + 2 * scene.props.len()) as u64
        + parts;
    let own = if scene.groups.is_empty() { 0 } else { repeated_text(level) };
    Length::of(
        items + channels,
        140,
        own + models.map(|model| texts[model]).chain(sets.map(|set| set.text)).sum::<u64>(),
    )
}

pub(super) fn of_sidecar(level: &Furnished) -> Length {
    let (layout, spec) = (&level.layout, &level.spec);
    let items = layout.partition.len() + layout.rooms.len() + 3 * layout.corridors.len() + level.contents.props.len();
    let style = |space: &Space| space.style.map_or(0, |id| spec.styles[id].name.len());
    // A corner of an outline takes 14 bytes or more.
    let corners = |room: &Space| if room.outline.is_rect() { 0 } else { 14 * room.outline.points().len() };
    let pits = |room: &Space| room.handmade.iter().map(|room| 60 * room.pits().count()).sum::<usize>();
    let of_room =
        |room: &Space| spec.materials[room.finish.floor].name.len() + style(room) + corners(room) + pits(room);
    let of_spaces = level.spaces.rooms.iter().map(of_room).chain(level.spaces.corridors.iter().map(style));
    let of_spaces: u64 = of_spaces.map(|bytes| bytes as u64).sum();
    let model = |prop: &Prop| spec.props[prop.rule].models.get(prop.shape).map_or(0, |file| file.written.len() as u64);
    Length::of(
        items as u64,
        240,
        repeated_text(level) + of_spaces + level.contents.props.iter().map(model).sum::<u64>(),
    )
}

pub(super) fn check_model(level: &Furnished, bytes: u64) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let error = Diagnostic::error("the model would be past the limit of 1 GiB");
    let less = "shorter `extras`, fewer rooms and props,\n\
                or plainer `rooms.shapes`, `corridors.shapes`, `ceilings.forms` and `walls.trim`";
    Err(match level.spec.export.textures {
        Textures::Embed => {
            error.help(format!("use textures = \"shared\" under [export], {less}")).at("export.textures")
        }
        Textures::Shared => error.help(format!("use {less}")).at("split.rooms").at("split.iterations"),
    })
}

pub(super) fn check_sidecar(level: &Furnished, bytes: u64) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let spec = &level.spec;
    let of_rules = spec.props.iter().map(|rule| (text_in(&*rule.extras), rule.key("extras")));
    let of_roles = spec.roles.iter().map(|role| (text_in(&*role.extras), ["roles", &role.name, "extras"].into()));
    let error = Diagnostic::error("the sidecar would be past the limit of 1 GiB")
        .label("these are written once for every prop or room that has them")
        .help("shorten them: keep long text in a file of your own, and name it here");
    Err(of_rules.chain(of_roles).max().into_iter().fold(error, |error, (_, key)| error.at(key)))
}
