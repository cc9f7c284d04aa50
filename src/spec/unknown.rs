//! Advice for a key that its table doesn't take: a slip of the fingers, or a real key in the wrong place.
//!
//! The value is tried in each place that has a key of that name, so that the advice leads to no second error.

use serde_json::{Value, json};

use super::{
    form::Form,
    reader::{self, Fault},
    schema,
    values::EMPTY_LIST,
};
use crate::diagnostic::{Diagnostic, Key, suggestion};

/// Stands for a name of the user's, as in `[materials.NAME]`.
const ANY_NAME: &str = "NAME";

/// `expected` holds the keys that the table of `key` does take.
pub(super) fn help(key: &Key, value: &Value, expected: &[&str]) -> String {
    let Some((name, table)) = key.0.split_last() else { return suggestion("", expected) };
    let table = Key(table.to_vec());
    if let Some(advice) = misplaced_look(key, value) {
        return advice;
    }
    // `width = 3` in a prop is no slip for `with`, which takes no number.
    let is_plural = |meant: &str| meant.trim_end_matches('s') == name.trim_end_matches('s');
    let is_slip = expected.iter().any(|meant| {
        strsim::damerau_levenshtein(name, meant) == 1
            && (is_plural(meant) || fault(&table.join(meant), value).is_none())
    });
    let homes = homes(name, &table, is_style(&table));
    if is_slip || homes.is_empty() {
        return suggestion(name, expected);
    }
    let fitting: Vec<_> = homes.iter().filter(|home| fault(&home.join(name), value).is_none()).collect();
    // `color` in a prop is its light's, and no material's.
    let inner = fitting.iter().copied().filter(|home| !table.0.is_empty() && home.0.starts_with(&table.0));
    if inner.clone().next().is_some() {
        return format!("`{name}` belongs {}", any_of(inner));
    }

    let home = homes[0].join(name);
    let is_materials = name != "extras" && fault(&home.join("materials"), value).is_none();
    let advice = if !fitting.is_empty() {
        format!("`{name}` belongs {}", any_of(fitting))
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
        [roles, role] if roles == "roles" && is_a_look(name) => {
            format!("{}\nfor the whole level, {advice}", style_for(role))
        }
        [roles, _] if roles == "roles" => format!("a role can't have its own `{name}`\nfor the whole level, {advice}"),
        _ => advice,
    }
}

fn is_a_look(name: &str) -> bool {
    ["rooms", "walls", "ceilings", "shapes", "height", "trim", "forms"].contains(&name)
}

fn style_for(role: &str) -> String {
    let [role_table, style_table] = ["roles", "styles"].map(|kind| Key::from([kind, role]));
    format!(
        "give the role a style: write `style = {}` under [{role_table}], and its looks under [{style_table}]",
        json!(role)
    )
}

fn is_style(table: &Key) -> bool {
    table.0.len() > 1 && table.0[0] == "styles"
}

/// The tables that have a key `name`. A style repeats the level's tables, so they are those of one or of the other.
fn homes(name: &str, typed_in: &Key, in_a_style: bool) -> Vec<Key> {
    let mut homes = tables_with(name, &schema::of_spec().to_value(), &Key::default(), typed_in);
    homes.retain(|home| is_style(home) == in_a_style);
    homes
}

/// Where the nearest key by spelling, or the same key in another table, is not what was meant.
pub(super) fn misplaced_look(key: &Key, value: &Value) -> Option<String> {
    let words: Vec<_> = key.0.iter().map(String::as_str).collect();
    Some(match words.as_slice() {
        ["style" | "styles"] | ["rooms" | "corridors", "style" | "styles"] if value.is_string() || value.is_array() => {
            format!(
                "name a style with `styles` under [progression] or [storeys], or with `style` under [roles.{ANY_NAME}]\n\
                 and write its looks under [styles.{ANY_NAME}]"
            )
        }
        ["corridors", "height"] => "corridors are as high as the walls: `height` belongs under [walls]".into(),
        ["roles", role, "shape" | "form"] => style_for(role),
        ["styles", table @ ("rooms" | "corridors" | "walls" | "ceilings"), name]
            if fault(&[*table, *name].into(), value).is_none() =>
        {
            format!("a style needs a name: write `{name}` under [styles.{ANY_NAME}.{table}]")
        }
        ["styles", _, _] if fault(&key.join("materials"), value).is_none() => {
            format!("write `materials = {value}` under [{key}]")
        }
        _ => return None,
    })
}

/// The error for a key of the level that was typed in a style, if that is what `key` is.
pub(super) fn not_for_a_style(key: &Key, value: &Value) -> Option<Diagnostic> {
    let [styles, style, rest @ ..] = key.0.as_slice() else { return None };
    let name = rest.last().filter(|_| styles == "styles" && misplaced_look(key, value).is_none())?;
    let (typed, homes_in_level) = (Key(rest.to_vec()), homes(name, &Key::default(), false));
    let home = match rest {
        [table, _] if table == "corridors" && name == "height" => "walls".into(),
        // A list of materials is a look. Only their tables are the level's.
        [_] if name == "materials" && !value.is_object() => return None,
        _ if homes_in_level.contains(&typed.table()) => typed.table(),
        [_] if homes(name, &key.table(), true).is_empty() => {
            homes_in_level.into_iter().min_by_key(|home| (home.0.len(), home.0 != ["rooms"]))?
        }
        _ => return None,
    };
    let own = home.join(name);
    let for_the_level = match value.is_object() {
        true if own.0 == ["materials"] => format!("define it under [materials.{ANY_NAME}], and name it in the style"),
        true => format!("for the whole level, write it as [{own}]"),
        false => format!("for the whole level, write it {}", place(&home)),
    };
    let words: Vec<_> = own.0.iter().map(String::as_str).collect();
    let (why, help) = match words.as_slice() {
        ["walls", "height"] => (
            "corridors have one height, so that they meet every door",
            format!("for its rooms, write `height` under [{}]\n{for_the_level}", Key::from(["styles", style, "rooms"])),
        ),
        ["walls", _] => ("every door is the same, as two styles may meet at it", for_the_level),
        ["props", ..] => {
            ("a prop names its styles", format!("write [props.{ANY_NAME}] with `styles = {}`", json!([style])))
        }
        [
            "rooms" | "corridors" | "map" | "split" | "storeys" | "progression" | "roles" | "seed" | "salt" | "require",
            ..,
        ] => ("it is part of the layout, and looks never move the layout", for_the_level),
        _ => ("a style has only looks: `rooms`, `corridors`, `walls`, `ceilings` and `kit`", for_the_level),
    };
    Some(Diagnostic::error(format!("a style can't set `{typed}`")).label(why).help(help))
}

/// Of a list of words that `key` refused, the index of the first that it doesn't know.
pub(super) fn word_at_fault(key: &Key, value: &Value) -> Option<usize> {
    let is_empty_list = |fault| matches!(fault, Fault::BadValue(help) if help == EMPTY_LIST);
    let items = value.as_array().filter(|_| fault(key, &json!([])).is_some_and(is_empty_list))?;
    items.iter().position(|item| item.is_string() && fault(key, item).is_some())
}

fn any_of<'a>(tables: impl IntoIterator<Item = &'a Key>) -> String {
    tables.into_iter().map(place).collect::<Vec<_>>().join(" or ")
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
