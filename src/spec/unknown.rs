//! Advice for a key that its table doesn't take: a slip of the fingers, or a real key in the wrong place.
//!
//! The value is tried in each place that has a key of that name, so that the advice leads to no second error.

use serde_json::{Value, json};

use super::{
    form::Form,
    reader::{self, Fault},
    schema,
};
use crate::diagnostic::{Diagnostic, Key, suggestion};

/// Stands for a name of the user's, as in `[materials.NAME]`.
const ANY_NAME: &str = "NAME";

/// `expected` holds the keys that the table of `key` does take.
pub(super) fn help(key: &Key, value: &Value, expected: &[&str]) -> String {
    let Some((name, table)) = key.0.split_last() else { return suggestion("", expected) };
    let table = Key(table.to_vec());
    let is_slip = expected.iter().any(|meant| strsim::damerau_levenshtein(name, meant) == 1);
    let mut homes = tables_with(name, &schema::of_spec().to_value(), &Key::default(), &table);
    // A style repeats the level's tables. Those are the place for a key, unless it was typed in a style.
    let is_style = |table: &Key| table.0.len() > 1 && table.0[0] == "styles";
    homes.retain(|home| is_style(home) == is_style(&table));
    if is_slip || homes.is_empty() {
        return suggestion(name, expected);
    }
    let fitting: Vec<_> = homes.iter().filter(|home| fault(&home.join(name), value).is_none()).collect();
    // `color` in a prop is its light's, and no material's.
    if let Some(inner) = fitting.iter().find(|home| !table.0.is_empty() && home.0.starts_with(&table.0)) {
        return format!("`{name}` belongs under [{inner}]");
    }

    let home = homes[0].join(name);
    let is_materials = fault(&home.join("materials"), value).is_none();
    let advice = if !fitting.is_empty() {
        format!("`{name}` belongs {}", fitting.into_iter().map(place).collect::<Vec<_>>().join(" or "))
    } else if is_materials {
        format!("write `materials = {value}` under [{home}]")
    } else if let Some(Fault::BadValue(help)) = fault(&home, value).filter(|_| !value.is_object()) {
        format!("`{name}` belongs {}, and there {help}", place(&homes[0]))
    } else {
        format!("`{name}` is a table of its own: write [{home}] with its keys below")
    };
    match table.0.as_slice() {
        [roles, role] if roles == "roles" && name == "props" => {
            format!("a prop names its roles: write [props.{ANY_NAME}] with `roles = {}`", json!([role]))
        }
        [roles, role] if roles == "roles" && is_a_look(name) => format!(
            "give the role a style: write `style = {}` under [{table}], and its looks under [{}]\n\
             for the whole level, {advice}",
            json!(role),
            Key::from(["styles", role]),
        ),
        [roles, _] if roles == "roles" => format!("a role can't have its own `{name}`\nfor the whole level, {advice}"),
        _ => advice,
    }
}

fn is_a_look(name: &str) -> bool {
    ["walls", "ceilings", "shapes", "height", "trim", "forms"].contains(&name)
}

/// The error for a key of the level that was typed in a style, if that is what `key` is.
pub(super) fn not_for_a_style(key: &Key, value: &Value) -> Option<Diagnostic> {
    let [styles, _, rest @ ..] = key.0.as_slice() else { return None };
    let own = Key(rest.to_vec());
    let is_unknown = matches!(fault(&own, value), Some(Fault::UnknownKey(_))) && !value.is_object();
    if styles != "styles" || is_unknown || schema::of_spec().as_value()["properties"].get(rest.first()?).is_none() {
        return None;
    }
    let words: Vec<_> = rest.iter().map(String::as_str).collect();
    let for_the_level = format!("for the whole level, write it {}", place(&own.table()));
    let (why, help) = match words.as_slice() {
        ["materials", ..] if !value.is_object() => return None,
        ["walls", "height"] => (
            "corridors have one height, so that they meet every door",
            format!("use `rooms.height` here; {for_the_level}"),
        ),
        ["walls", _] => ("every door is the same, as two styles may meet at it", for_the_level),
        ["props"] => {
            ("a prop names its styles", format!("write [props.{ANY_NAME}] with `styles = {}`", json!([key.0[1]])))
        }
        [
            "rooms" | "corridors" | "map" | "split" | "storeys" | "progression" | "roles" | "seed" | "salt" | "require",
            ..,
        ] => ("it is part of the layout, and looks never move the layout", for_the_level),
        _ => ("a style has only looks: `rooms`, `corridors`, `walls` and `ceilings`", for_the_level),
    };
    Some(Diagnostic::error(format!("a style can't set `{own}`")).label(why).help(help))
}

fn place(table: &Key) -> String {
    if table.0.is_empty() { "at the top of the file, above every table".into() } else { format!("under [{table}]") }
}

/// What is wrong with a spec that sets only `key`.
fn fault(key: &Key, value: &Value) -> Option<Fault> {
    let spec = key.0.iter().rev().fold(value.clone(), |inner, name| json!({ name: inner }));
    reader::read::<Form>(&spec).err().map(|(_, fault)| fault)
}

/// The tables that have a key `name`, from `path` down. On the way to `typed_in`, they have the user's own names.
fn tables_with(name: &str, schema: &Value, path: &Key, typed_in: &Key) -> Vec<Key> {
    // A table is the first of two choices, and `false` the other.
    let table = schema.pointer("/anyOf/0").unwrap_or(schema);
    let mut found = Vec::from_iter(table["properties"].get(name).map(|_| path.clone()));
    for (key, inner) in table["properties"].as_object().into_iter().flatten() {
        found.extend(tables_with(name, inner, &path.join(key), typed_in));
    }
    if let Some(named) = table.get("additionalProperties") {
        let own_name = typed_in.0.strip_prefix(path.0.as_slice()).and_then(<[_]>::first);
        found.extend(tables_with(name, named, &path.join(own_name.map_or(ANY_NAME, String::as_str)), typed_in));
    }
    found
}
