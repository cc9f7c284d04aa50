//! The entries of `[kit]`, and `export.collision`.

use serde::Serialize;
use serde_json::{Value, json};

use super::{List, Setting, Text, Vector, setting};
use crate::diagnostic::suggestion;

/// A file's name, or a table with that and how to turn and move it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Entry {
    pub model: Text,
    /// A multiple of 90.
    pub rotation: f64,
    pub offset: Vector,
}

impl Setting for Entry {
    fn read(value: &Value) -> Result<Self, String> {
        const KEYS: [&str; 3] = ["model", "rotation", "offset"];
        let named = |model| {
            Text::read(model)
                .map_err(|_| "name a model in quotes, or write { model = \"wall.glb\", rotation = 90 }".to_owned())
        };
        let Some(table) = value.as_object() else {
            return Ok(Self { model: named(value)?, rotation: 0.0, offset: Vector::default() });
        };
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("a piece has no `{key}`: {}", suggestion(key, &KEYS)));
        }
        let rotation =
            table.get("rotation").map_or(Some(0.0), Value::as_f64).filter(|n| n % 90.0 == 0.0 && n.abs() <= 3600.0);
        let offset = table.get("offset").map(Vector::read).transpose();
        Ok(Self {
            model: named(&value["model"])?,
            rotation: rotation.ok_or("a piece stands square: use rotation = 0, 90, 180 or 270")?,
            offset: offset.map_err(|help| format!("for `offset`, {help}"))?.unwrap_or_default(),
        })
    }

    fn schema() -> Value {
        let mut properties = json!({
            "model": Text::schema(),
            "rotation": { "type": "number", "multipleOf": 90, "minimum": -3600, "maximum": 3600 },
            "offset": Vector::schema(),
        });
        properties["model"]["description"] = "A GLB or glTF file, relative to this one.".into();
        properties["rotation"]["description"] = "Degrees about Y, in quarter turns, before it is measured.".into();
        properties["offset"]["description"] =
            "Metres that it is moved from where it would stand: +Z is into the room.".into();
        let table =
            json!({ "type": "object", "properties": properties, "required": ["model"], "additionalProperties": false });
        json!({ "anyOf": [Text::schema(), table] })
    }
}

/// Entries to draw from. `false` gives none, to take away those of a base or of the level.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Entries(pub Vec<Entry>);

impl Setting for Entries {
    fn read(value: &Value) -> Result<Self, String> {
        if value == false { Ok(Self(Vec::new())) } else { List::read(value).map(|list| Self(list.0)) }
    }

    fn schema() -> Value {
        json!({ "anyOf": [List::<Entry>::schema(), { "const": false }] })
    }
}
setting!(Entries);

/// `true`, `false` or `"file"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Colliding {
    Off,
    On,
    /// On, and also a file of colliders.
    File,
}

impl Setting for Colliding {
    fn read(value: &Value) -> Result<Self, String> {
        match value {
            Value::Bool(false) => Ok(Self::Off),
            Value::Bool(true) => Ok(Self::On),
            _ if value == "file" => Ok(Self::File),
            _ => Err("use true or false, without quotes, or \"file\"".into()),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [{ "type": "boolean" }, { "const": "file" }] })
    }
}
setting!(Colliding);

impl Serialize for Colliding {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::File => to.serialize_str("file"),
            _ => to.serialize_bool(*self == Self::On),
        }
    }
}
