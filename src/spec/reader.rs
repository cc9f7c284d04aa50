//! Reads a spec's values into its form. serde_json could, but its errors are only text, and ours say what went wrong.

use std::fmt::{self, Display};

use serde::{
    Deserializer,
    de::{
        self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::diagnostic::Key;

#[derive(Debug)]
pub(super) enum Fault {
    /// With the keys that its table does take.
    UnknownKey(&'static [&'static str]),
    NotATable,
    /// With the help of its [`Setting`](super::values::Setting).
    BadValue(String),
}

/// The error is the first fault, and the key that has it.
pub(super) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, (Key, Fault)> {
    serde_path_to_error::deserialize(Reader(value)).map_err(|error| {
        let name = |part: &Segment| match part {
            Segment::Map { key } => Some(key.clone()),
            Segment::Seq { index } => Some(index.to_string()),
            _ => None,
        };
        (Key(error.path().iter().filter_map(name).collect()), error.into_inner())
    })
}

impl de::Error for Fault {
    fn custom<T: Display>(help: T) -> Self {
        Self::BadValue(help.to_string())
    }

    /// A `Setting` takes any value and judges it itself, so only a table can meet the wrong type.
    fn invalid_type(_: Unexpected, _: &dyn Expected) -> Self {
        Self::NotATable
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self::UnknownKey(expected)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownKey(_) => "unknown key",
            Self::NotATable => "expected a table",
            Self::BadValue(help) => help,
        })
    }
}

impl std::error::Error for Fault {}

struct Reader<'a>(&'a Value);

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Object(table) => {
                let entries = table.iter().map(|(key, value)| (key.as_str(), Reader(value)));
                MapDeserializer::new(entries).deserialize_any(visitor)
            }
            Value::Array(items) => SeqDeserializer::new(items.iter().map(Reader)).deserialize_any(visitor),
            // A visitor refuses a single value only for its type.
            single => single.deserialize_any(visitor).map_err(|_| Fault::NotATable),
        }
    }

    /// TOML has no null: a key that is there has a value.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
