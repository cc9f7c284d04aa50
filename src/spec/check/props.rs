//! `[props.*]`: keys that contradict each other, and places that the level doesn't have.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::{extras, file, named};
use crate::{
    diagnostic::{Diagnostic, Key, Result, suggestion},
    ids::RoleId,
    spec::{
        EXIT, Light, PropPlace, PropRule, Quantity, START, Spec, form,
        merged::Merged,
        table::Table,
        values::{List, Text},
    },
};

const CORRIDOR: &str = "corridor";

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
        _ => None,
    };
    if let Some(missing) = missing {
        return Err(lacks("this place", missing, key.join("place")));
    }
    let in_corridors = table.roles.iter().flat_map(|names| &names.0).any(|name| name.0 == CORRIDOR);
    if in_corridors && (place.is_exempt() || place == PropPlace::Corner) {
        return Err(Diagnostic::error("only rooms have this place, and `roles` lists corridors")
            .help("remove \"corridor\", or use place = \"floor\", \"wall\" or \"center\"")
            .at(key.join("roles")));
    }
    let model = |(index, written): (usize, &Text)| {
        let is_alone = table.model.as_ref().is_some_and(|list| list.0.len() == 1);
        file(written, if is_alone { key.join("model") } else { key.join("model").join(&index.to_string()) }, merged)
    };
    let [x, y, z] = table.offset.0;
    let reserved: &[&str] = if place.is_exempt() { &["prop", "solid", "door", "key"] } else { &["prop", "solid"] };
    Ok(PropRule {
        name: name.to_owned(),
        quantity: quantity(table, place, &key)?,
        roles: table.roles.as_ref().map(|names| roles(names, spec, &key.join("roles"))).transpose()?,
        in_corridors,
        place,
        models: table.model.iter().flat_map(|list| list.0.iter().enumerate()).map(model).collect::<Result<_>>()?,
        scale: table.scale.0,
        offset: [x, y + table.elevation.0, z],
        rotation: table.rotation,
        solid: table.solid.0,
        size: table.size.map(|size| size.0.map(|metres| metres.0)),
        optional: table.optional.0,
        stretch: stretch(table, place, &key)?,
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

fn stretch(table: &form::Prop, place: PropPlace, key: &Key) -> Result<bool> {
    let refuse = |label: &str, help: &str| {
        let error = Diagnostic::error(format!("[{key}] can't be stretched")).label(label).help(help);
        Err(error.at(key.join("stretch")))
    };
    if !table.stretch.0 {
        Ok(false)
    } else if !matches!(place, PropPlace::Door | PropPlace::Lock) {
        refuse("only a door has an opening to fill", "use place = \"door\", or use stretch = false")
    } else if table.rotation.quarter_turns().is_none() {
        refuse("it has to stand square in its opening", "use rotation = 0, or any multiple of 90")
    } else if table.model.is_none() && table.size.is_none() && !table.solid.0 {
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
    let count = match (table.count, table.spacing) {
        (Some(count), None) => count.0.map(|count| count.0),
        (None, Some(spacing)) if place == PropPlace::Wall => return Ok(Quantity::Spacing(spacing.0)),
        (None, _) => {
            let message = format!("`{}` is measured along walls", key.join("spacing"));
            return refuse(message, "use place = \"wall\", or a `count` in place of `spacing`", "spacing");
        }
        (Some(_), Some(_)) => {
            return refuse(format!("[{key}] has both a `count` and a `spacing`"), "remove one of them", "spacing");
        }
    };
    match place {
        PropPlace::Floor | PropPlace::Wall => Ok(Quantity::Count(count)),
        PropPlace::Corner if count[0] > 4 => {
            refuse("a room has only 4 corners".into(), "use count = 4, or place = \"wall\"", "count")
        }
        PropPlace::Corner => Ok(Quantity::Count(count)),
        _ if count[1] > 1 => {
            let help = "use count = 1, or [0, 1] for about half of them";
            refuse("this place is one point, and takes one prop".into(), help, "count")
        }
        _ => Ok(Quantity::Count(count)),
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
