//! Advice for a key that its table doesn't take: a slip of the fingers, or a real key in the wrong place.
//!
//! The value is tried in each place that has a key of that name, so that the advice leads to no second error.

use serde_json::{Value, json};

use super::{
    form::Form,
    reader::{self, Fault},
    schema,
};
use crate::diagnostic::{Key, suggestion};

/// Stands for a name of the user's, as in `[materials.NAME]`.
const ANY_NAME: &str = "NAME";

/// `expected` holds the keys that the table of `key` does take.
pub(super) fn help(key: &Key, value: &Value, expected: &[&str]) -> String {
    let Some((name, table)) = key.0.split_last() else { return suggestion("", expected) };
    let table = Key(table.to_vec());
    let is_slip = expected.iter().any(|meant| strsim::damerau_levenshtein(name, meant) == 1);
    let homes = tables_with(name, &schema::of_spec().to_value(), &Key::default(), &table);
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
        [roles, _] if roles == "roles" && (is_materials || value.get("materials").is_some()) => format!(
            "a role can't have its own {name}, only its own floors: those are `materials` under [{table}]\n\
             for the {name} of the whole level, {advice}"
        ),
        [roles, _] if roles == "roles" => format!("a role can't have its own `{name}`\nfor the whole level, {advice}"),
        _ => advice,
    }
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
