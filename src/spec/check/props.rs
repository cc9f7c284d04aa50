//! `[props.*]`: keys that contradict each other, and places that the level doesn't have.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::{extras, file, named, styles};
use crate::{
    diagnostic::{Diagnostic, Key, Result, suggestion},
    ids::{KeyId, RoleId},
    spec::{
        CountRange, Counts, EXIT, Light, Member, PropPlace, PropRule, Quantity, START, Spec, form,
        merged::Merged,
        table::Table,
        values::{KeyName, List, PropCount, Span, Text},
    },
};

const CORRIDOR: &str = "corridor";
const MAX_MEMBERS: usize = 256;

pub(super) fn rules(
    tables: &BTreeMap<String, Table<form::Prop>>,
    spec: &Spec,
    merged: &Merged,
) -> Result<Vec<PropRule>> {
    named("props", tables)?.into_iter().map(|(name, table)| rule(name, table, spec, merged)).collect()
}

fn rule(name: &str, table: &form::Prop, spec: &Spec, merged: &Merged) -> Result<PropRule> {
    let key = Key::from(["props", name]);
    let place = table.place.unwrap_or(if table.spacing.is_some() { PropPlace::Wall } else { PropPlace::Floor });
    let missing = match place {
        PropPlace::Door => spec.corridors.is_none().then_some("corridors"),
        PropPlace::Lock | PropPlace::Key => spec.locks.is_none().then_some("progression"),
        PropPlace::Secret | PropPlace::OneWay if spec.flow.is_none() => return Err(needs_flow(key.join("place"))),
        _ => None,
    };
    if let Some(missing) = missing {
        return Err(lacks("this place", missing, key.join("place")));
    }
    if place == PropPlace::Plan {
        only_on_plans(table, &key)?;
    }
    if table.count_at_exit.is_some() && spec.locks.is_none() {
        return Err(lacks("`count_at_exit`", "progression", key.join("count_at_exit")));
    }
    let in_corridors = table.roles.iter().flat_map(|names| &names.0).any(|name| name.0 == CORRIDOR);
    if in_corridors && (place.is_exempt() || matches!(place, PropPlace::Corner | PropPlace::Grid)) {
        return Err(Diagnostic::error("only rooms have this place, and `roles` lists corridors")
            .help("remove \"corridor\", or use place = \"floor\", \"wall\" or \"center\"")
            .at(key.join("roles")));
    }
    let model = |(index, written): (usize, &Text)| {
        let is_alone = table.model.as_ref().is_some_and(|list| list.0.len() == 1);
        file(written, if is_alone { key.join("model") } else { key.join("model").join(&index.to_string()) }, merged)
    };
    let mut styles = styles::ids(table.styles.as_ref(), &key.join("styles"), &spec.styles)?;
    styles.sort_unstable();
    let [x, y, z] = table.offset.0;
    let reserved: &[&str] = if place.is_exempt() { &["prop", "solid", "door", "key"] } else { &["prop", "solid"] };
    Ok(PropRule {
        name: name.to_owned(),
        quantity: quantity(table, place, &key)?,
        roles: table.roles.as_ref().map(|names| roles(names, spec, &key.join("roles"))).transpose()?,
        in_corridors,
        styles: (!styles.is_empty()).then_some(styles),
        place,
        only_key: table.key.as_ref().map(|name| key_id(name, place, spec, key.join("key"))).transpose()?,
        models: table.model.iter().flat_map(|list| list.0.iter().enumerate()).map(model).collect::<Result<_>>()?,
        with: members(&table.with.0, &key.join("with"), merged)?,
        scale: table.scale.0,
        offset: [x, y + table.elevation.0, z],
        rotation: table.rotation,
        solid: table.solid.0,
        size: table.size.map(|size| size.0.map(|metres| metres.0)),
        optional: table.optional.0,
        stretch: stretch(table, place, &key)?,
        animations: table.animations.0,
        merge: table.merge.0,
        light: table.light.0.as_ref().map(|light| Light {
            color: light.color,
            brightness: light.brightness.0,
            range: light.range.0,
            offset: light.offset.0,
            most: light.most.map_or(usize::MAX, |most| most.0),
        }),
        extras: extras(&table.extras, &key.join("extras"), reserved)?,
    })
}

/// Refuses the keys that would put it anywhere else.
fn only_on_plans(table: &form::Prop, key: &Key) -> Result<()> {
    let keys = [
        ("count", table.count.is_some()),
        ("count_at_exit", table.count_at_exit.is_some()),
        ("total", table.total.is_some()),
        ("spacing", table.spacing.is_some()),
        ("roles", table.roles.is_some()),
        ("styles", table.styles.is_some()),
    ];
    let Some((name, _)) = keys.into_iter().find(|(_, is_set)| *is_set) else { return Ok(()) };
    Err(Diagnostic::error(format!("`{}` does nothing with place = \"plan\"", key.join(name)))
        .label("such a prop stands only where a legend puts it")
        .help("remove it, or use another `place`: a legend can name any rule")
        .at(key.join(name)))
}

fn needs_flow(at: Key) -> Diagnostic {
    Diagnostic::error("this place needs [flow]")
        .label("only a flow has secret and one-way doors")
        .help("add a [flow] with such a door, or use place = \"door\"")
        .at(at)
}

/// A number may be past the last key, as a pack's early levels may have fewer locks.
fn key_id(name: &KeyName, place: PropPlace, spec: &Spec, at: Key) -> Result<KeyId> {
    if !matches!(place, PropPlace::Lock | PropPlace::Key) {
        return Err(Diagnostic::error(format!("`{at}` needs a place that has a key"))
            .help("use place = \"lock\" or \"key\", or remove `key`")
            .at(at));
    }
    let known: Vec<_> = spec.flow.iter().flat_map(|flow| &flow.keys).map(String::as_str).collect();
    let typed = match name {
        KeyName::Number(number) if known.is_empty() || number.0 < known.len() => return Ok(KeyId::new(number.0)),
        KeyName::Number(number) => number.0.to_string(),
        KeyName::Name(name) => name.0.nfc().collect(),
    };
    known.iter().position(|key| *key == typed).map(KeyId::new).ok_or_else(|| {
        let help = match known.is_empty() {
            true => "only [flow] gives keys names: use a number, from 0 for the first lock".into(),
            false => suggestion(&typed, &known),
        };
        Diagnostic::error(format!("unknown key `{typed}` in `{at}`")).help(help).at(at)
    })
}

fn members(tables: &[form::Member], key: &Key, merged: &Merged) -> Result<Vec<Member>> {
    if tables.len() > MAX_MEMBERS {
        return Err(Diagnostic::error(format!("`{key}` has more models than the limit of {MAX_MEMBERS}"))
            .help("join some of them into one model")
            .at(key.join(&MAX_MEMBERS.to_string())));
    }
    let member = |(index, table): (usize, &form::Member)| {
        let key = key.join(&index.to_string());
        let Some(model) = &table.model else {
            return Err(Diagnostic::error(format!("a member of `{}` has no model", key.table()))
                .help("give it one, as in { model = \"chair.glb\", offset = [0, 0, 1] }")
                .at(key));
        };
        let [x, y, z] = table.offset.0;
        Ok(Member {
            model: file(model, key.join("model"), merged)?,
            scale: table.scale.0,
            offset: [x, y + table.elevation.0, z],
            degrees: table.rotation.0,
        })
    };
    tables.iter().enumerate().map(member).collect()
}

fn stretch(table: &form::Prop, place: PropPlace, key: &Key) -> Result<bool> {
    let refuse = |label: &str, help: &str| {
        let error = Diagnostic::error(format!("[{key}] can't be stretched")).label(label).help(help);
        Err(error.at(key.join("stretch")))
    };
    if !table.stretch.0 {
        Ok(false)
    } else if !place.is_on_door() {
        refuse("only a door has an opening to fill", "use place = \"door\", or use stretch = false")
    } else if table.rotation.quarter_turns().is_none() {
        refuse("it has to stand square in its opening", "use rotation = 0, or any multiple of 90")
    } else if table.model.is_none() && table.with.0.is_empty() && table.size.is_none() && !table.solid.0 {
        refuse("a bare marker has no size", "give it a `model`, or make it `solid`")
    } else {
        Ok(true)
    }
}

fn lacks(what: &str, table: &str, key: Key) -> Diagnostic {
    Diagnostic::error(format!("{what} needs [{table}]")).help(format!("add a line with [{table}]")).at(key)
}

fn quantity(table: &form::Prop, place: PropPlace, key: &Key) -> Result<Quantity> {
    let refuse = |message: String, help: &str, at: &str| Err(Diagnostic::error(message).help(help).at(key.join(at)));
    let numbers = [("count", table.count), ("count_at_exit", table.count_at_exit), ("total", table.total)];
    if let Some(spacing) = table.spacing {
        if let Some((name, _)) = numbers.iter().rev().find(|(_, number)| number.is_some()) {
            return refuse(format!("[{key}] has both a `{name}` and a `spacing`"), "remove one of them", "spacing");
        }
        let [x, z] = spacing.0.map(|metres| metres.0);
        return match place {
            PropPlace::Grid => Ok(Quantity::Grid([x, z])),
            PropPlace::Wall if x == z => Ok(Quantity::Spacing(x)),
            PropPlace::Wall => {
                let help = format!("use spacing = {x}, or place = \"grid\" for rows and columns");
                refuse("a row along a wall has one spacing".into(), &help, "spacing")
            }
            _ => {
                let message = format!("`{}` is measured along walls, or on a grid", key.join("spacing"));
                refuse(message, "use place = \"wall\" or \"grid\", or a `count` in place of `spacing`", "spacing")
            }
        };
    }
    if place == PropPlace::Plan {
        return Ok(Quantity::Count(Counts::default()));
    }
    if place == PropPlace::Grid {
        let help = "use spacing = 2.0, or [x, z], with no `count` or `total`: a grid fills its room";
        return refuse(format!("the grid of [{key}] has no `spacing`"), help, "place");
    }
    let range = |Span([least, most]): Span<PropCount>| CountRange { least: least.0, most: most.0 };
    // With a total, a count is a room's and not a door's.
    let is_one_point = match place {
        PropPlace::Floor | PropPlace::Wall | PropPlace::Corner => false,
        _ => table.total.is_none() || !place.is_on_door(),
    };
    for (name, CountRange { least, most }) in numbers[..2].iter().filter_map(|&(name, span)| Some((name, range(span?))))
    {
        if place == PropPlace::Corner && least > 4 {
            return refuse("a room has only 4 corners".into(), &format!("use {name} = 4, or place = \"wall\""), name);
        }
        if is_one_point && most > 1 {
            let help = format!("use {name} = 1, or [0, 1] for about half of them");
            return refuse("this place is one point, and takes one prop".into(), &help, name);
        }
    }
    let counts = |count| Counts { at_start: range(count), at_exit: range(table.count_at_exit.unwrap_or(count)) };
    match (table.total, table.count.map(counts)) {
        (None, Some(counts)) => Ok(Quantity::Count(counts)),
        (Some(total), cap) if cap.is_some() || table.count_at_exit.is_none() => {
            Ok(Quantity::Total { total: range(total), cap })
        }
        _ => {
            let help = "add a `count`: with a `total`, that is the most in the start's room";
            refuse(format!("`{}` has no `count` to move from", key.join("count_at_exit")), help, "count_at_exit")
        }
    }
}

/// Sorted.
fn roles(names: &List<Text>, spec: &Spec, key: &Key) -> Result<Vec<RoleId>> {
    let mut ids = Vec::new();
    for (index, Text(name)) in names.0.iter().enumerate() {
        let at = key.join(&index.to_string());
        let id = spec.roles.position(|role| role.name.nfc().eq(name.nfc()));
        match id {
            Some(START | EXIT) if spec.locks.is_none() => {
                return Err(lacks(&format!("the role `{name}`"), "progression", at));
            }
            Some(id) => ids.push(id),
            None if name == CORRIDOR && spec.corridors.is_some() => {}
            None if name == CORRIDOR => return Err(lacks("the role `corridor`", "corridors", at)),
            None => {
                let known: Vec<_> = spec.roles.iter().map(|role| role.name.as_str()).chain([CORRIDOR]).collect();
                let error = Diagnostic::error(format!("unknown role `{name}` in `{key}`"));
                return Err(error.help(suggestion(name, &known)).at(at));
            }
        }
    }
    ids.sort_unstable();
    Ok(ids)
}
