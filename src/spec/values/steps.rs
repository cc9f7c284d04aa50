//! The paths of a flow, and their steps.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Count, Setting, Span, StretchLength, Text, setting};
use crate::diagnostic::{suggestion, toml_string};

/// Its steps are read one by one later, so that an error can point at one. `false` gives none, to take away a base's.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Steps(pub Option<Vec<Value>>);

impl Setting for Steps {
    fn read(value: &Value) -> Result<Self, String> {
        match value {
            Value::Bool(false) => Ok(Self(None)),
            Value::Array(steps) if steps.len() >= 2 => Ok(Self(Some(steps.clone()))),
            _ => Err("a path is a list of two or more steps, as in [\"start\", 3, \"exit\"]; false removes one".into()),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [{ "type": "array", "items": TypedStep::schema(), "minItems": 2 }, { "const": false }] })
    }
}
setting!(Steps);

pub(crate) enum TypedStep {
    Name(String),
    Stretch { least: usize, most: usize },
    Growing,
    Any,
    Key { name: String, role: Option<String> },
    Lock(String),
    Secret,
    OneWay,
}

impl Setting for TypedStep {
    fn read(value: &Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Self::of_text(text),
            Value::Number(_) | Value::Array(_) => Span::<StretchLength>::read(value)
                .map(|Span([least, most])| Self::Stretch { least: least.0, most: most.0 }),
            Value::Object(table) if !table.is_empty() && !table.contains_key("") => Self::of_table(table),
            _ => Err("use a room's name, a number of rooms, [min, max], \"...\", \"*\", \
                      or a table with `key`, `lock` or `door`"
                .into()),
        }
    }

    fn schema() -> Value {
        let table = |required: &str, keys: Value| json!({ "type": "object", "required": [required], "properties": keys, "additionalProperties": false });
        let described = |mut schema: Value, text: &str| {
            schema["description"] = text.into();
            schema
        };
        let text = |about: &str| described(Text::schema(), about);
        let door = json!({ "type": "string", "enum": ["secret", "one_way"] });
        json!({ "anyOf": [
            text("A room by its role; \"...\" for rooms that grow with the level; \"*\" for any normal room of another path."),
            described(Span::<StretchLength>::schema(), "That many normal rooms in a row: a number, or [min, max]."),
            table("key", json!({
                "key": text("The name of the key that lies in this room."),
                "role": text("Makes it a named room."),
            })),
            table("lock", json!({ "lock": text("The key that opens the link between the steps on both sides.") })),
            table("door", json!({
                "door": described(door, "A gate on the link between the steps on both sides. One-way runs from left to right."),
            })),
        ] })
    }
}

impl TypedStep {
    fn of_text(text: &str) -> Result<Self, String> {
        match text {
            // Word processors make one letter of three dots.
            "..." | "…" => Ok(Self::Growing),
            "*" => Ok(Self::Any),
            _ if text.chars().all(|c| ".…*".contains(c) || c.is_whitespace()) => {
                Err("use \"...\" for one or more normal rooms, \"*\" for any normal room, or a room's name".into())
            }
            _ if text.chars().all(|c| c.is_ascii_digit()) => {
                Err(format!("use {text} without quotes for that many rooms, or a name with a letter in it"))
            }
            _ if !text.chars().any(char::is_alphabetic) => {
                Err("use a range without quotes, as in [2, 4], or a room's name with a letter in it".into())
            }
            _ if text.trim() != text => {
                Err(format!("leave out the space round the name, as in {}", toml_string(text.trim())))
            }
            _ => Ok(Self::Name(text.to_owned())),
        }
    }

    fn of_table(table: &serde_json::Map<String, Value>) -> Result<Self, String> {
        const KEYS: [&str; 4] = ["key", "role", "lock", "door"];
        if let Some(unknown) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("a step has no key `{unknown}`: {}", suggestion(unknown, &KEYS)));
        }
        let text = |key: &str| {
            let read = |value| Text::read(value).map_err(|_| format!("give `{key}` some text in quotes"));
            table.get(key).map(read).transpose().map(|text| text.map(|text| text.0))
        };
        match [text("key")?, text("role")?, text("lock")?, text("door")?] {
            [Some(name), role, None, None] => match role.as_deref().map(Self::of_text) {
                None | Some(Ok(Self::Name(_))) => Ok(Self::Key { name, role }),
                Some(_) => Err("give `role` a room's name, or remove it".into()),
            },
            [None, None, Some(key), None] => Ok(Self::Lock(key)),
            [None, None, None, Some(door)] => match door.as_str() {
                "secret" => Ok(Self::Secret),
                "one_way" => Ok(Self::OneWay),
                other => Err(suggestion(other, &["secret", "one_way"])),
            },
            [None, Some(role), None, None] => Err(format!("a named room is just its name: use {}", json!(role))),
            _ => Err("a step is one room or one gate: give `key`, `lock` and `door` a step each".into()),
        }
    }
}

/// A key of the flow by its name, or any key by its number.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum KeyName {
    Name(Text),
    Number(Count),
}

impl Setting for KeyName {
    fn read(value: &Value) -> Result<Self, String> {
        let either = Text::read(value).map(Self::Name).or_else(|_| Count::read(value).map(Self::Number));
        either.map_err(|_| "use a key's name in quotes, or its number from 0".into())
    }

    fn schema() -> Value {
        json!({ "anyOf": [Text::schema(), Count::schema()] })
    }
}
setting!(KeyName);
