//! `[templates.NAME.legend]`: what the user's own characters stand for.

use std::collections::BTreeMap;

use super::position_of;
use crate::{
    diagnostic::{Diagnostic, Key, Result, closest, grouped},
    geom::{Heading, X, Z},
    ids::RuleId,
    spec::{
        Mark,
        check::materials::Materials,
        form,
        values::{Compass, List, Text},
    },
};

const MAX_MARKS: usize = 1000;

pub(super) struct Legend {
    pub marks: Vec<Mark>,
    /// Into `marks`.
    pub indices: BTreeMap<char, u16>,
}

/// `props` are the names of the spec's rules. They are none for a template that no role has, as a base may hold
/// templates for specs with other props.
pub(super) fn legend(
    table: &form::Template,
    at: &Key,
    props: Option<&[&str]>,
    materials: &Materials,
) -> Result<Legend> {
    let mut legend = Legend { marks: vec![Mark::PLAIN], indices: [('.', 0)].into() };
    for (name, entry) in table.legend.0.iter().flatten().filter_map(|(name, entry)| Some((name, entry.0.as_ref()?))) {
        let (key, mut characters) = (at.join(name), name.chars());
        let refuse = |message: String, help: &str| Err(Diagnostic::error(message).help(help).at(key.clone()));
        let (Some(character), None) = (characters.next(), characters.next()) else {
            return refuse(format!("`{key}` isn't one character"), "name it as the plan draws it, as in o or \"~\"");
        };
        if matches!(character, '.' | '#' | '+') || character.is_whitespace() {
            let help = "use another character: . is floor, + is a door's place, and # or a space is wall";
            return refuse(format!("a legend can't change {character:?}"), help);
        }
        if legend.marks.len() > MAX_MARKS {
            return refuse(format!("[{at}] is past the limit of {} characters", grouped(MAX_MARKS)), "use fewer");
        }
        agrees(entry, &key, table.model.is_some())?;
        legend.indices.insert(character, legend.marks.len() as u16);
        legend.marks.push(mark(entry, &key, props, materials)?);
    }
    Ok(legend)
}

/// Refuses a key that the others would leave with no effect.
fn agrees(entry: &form::Mark, key: &Key, has_model: bool) -> Result<()> {
    let refuse =
        |message: String, help: &str, name: &str| Err(Diagnostic::error(message).help(help).at(key.join(name)));
    let of_floor = [("pit", entry.pit.is_some()), ("floor", entry.floor.is_some()), ("prop", entry.prop.is_some())];
    let (of_floor, is_chancy) = (of_floor.into_iter().find(|(_, is_set)| *is_set), entry.chance.0 < 1.0);
    match of_floor {
        Some((name, _)) if entry.wall.0 => {
            refuse(format!("`{key}` is a wall, and has a `{name}`"), "remove one of the two", name)
        }
        _ if entry.facing.is_some() && entry.prop.is_none() => {
            refuse(format!("`{key}` has no `prop` to face that way"), "name a `prop`, or remove `facing`", "facing")
        }
        None if is_chancy && !entry.wall.0 => {
            let help = "add wall = true, a `pit`, a `floor` or a `prop`, or remove `chance`";
            refuse(format!("`{key}` is plain floor however its chance falls"), help, "chance")
        }
        _ if has_model && entry.floor.is_some() => {
            refuse("a template with a `model` has that model's floor".into(), "remove `floor`", "floor")
        }
        _ if has_model && is_chancy && (entry.wall.0 || entry.pit.is_some()) => {
            let help = "remove `chance`, or use a solid `prop` in its place";
            refuse("a template with a `model` can't leave a wall or a pit to chance".into(), help, "chance")
        }
        _ => Ok(()),
    }
}

fn mark(entry: &form::Mark, key: &Key, props: Option<&[&str]>, materials: &Materials) -> Result<Mark> {
    let floor = entry.floor.as_ref().map(|name| materials.ids(&List(vec![name.clone()]), key.join("floor")));
    let rules = entry.prop.as_ref().zip(props).map(|(names, props)| rules(names, props, &key.join("prop")));
    Ok(Mark {
        chance: entry.chance.0,
        is_wall: entry.wall.0,
        pit: entry.pit.map(|metres| metres.0),
        floor: floor.transpose()?.map(|ids| ids[0]),
        props: rules.transpose()?.unwrap_or_default(),
        facing: entry.facing.map(|way| match way {
            Compass::North => Heading { axis: Z, forward: false },
            Compass::East => Heading { axis: X, forward: true },
            Compass::South => Heading { axis: Z, forward: true },
            Compass::West => Heading { axis: X, forward: false },
        }),
    })
}

fn rules(names: &List<Text>, props: &[&str], key: &Key) -> Result<Vec<RuleId>> {
    let id = |(index, Text(name)): (usize, &Text)| {
        position_of(name, props, |prop| prop).map(RuleId::new).ok_or_else(|| {
            let help = match closest(name, props.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("define it under [{}], with place = \"plan\"", Key::from(["props", name])),
            };
            let error = Diagnostic::error(format!("unknown prop `{name}` in `{key}`")).help(help);
            error.at(key.join(&index.to_string())).at(key.clone())
        })
    };
    names.0.iter().enumerate().map(id).collect()
}
