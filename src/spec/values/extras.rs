//! The user's own values. They are read level by level, so that a fault deep in one is pointed at where it was typed.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};

use super::singles::MAX_EXACT;

/// Lists and tables, one inside another.
const MAX_DEPTH: usize = 16;

/// One value of an `extras` table.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Extra(pub Value);

impl<'de> Deserialize<'de> for Extra {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match (Nested { depth: 0 }).deserialize(from)? {
            Value::Null => Err(Error::custom("use a table")),
            value => Ok(Self(value)),
        }
    }
}

/// Reads a value that lies inside this many lists and tables.
#[derive(Clone, Copy)]
struct Nested {
    depth: usize,
}

impl Nested {
    fn inner<E: Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format!("extras may nest {MAX_DEPTH} deep: flatten it, or put it in quotes")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match from.deserialize_any(self)? {
            Value::Number(n) if !n.is_f64() && n.as_f64().is_some_and(|n| n.abs() > MAX_EXACT) => {
                Err(Error::custom("importers round whole numbers past 2^53: put it in quotes"))
            }
            // The stand-in for a date, a NaN or a number past 64 bits.
            Value::Object(table) if table.values().any(Value::is_null) => {
                Err(Error::custom("use text in quotes, a finite number, true or false, or a list or a table of those"))
            }
            value => Ok(value),
        }
    }
}

/// Each kind of single value stands for itself.
macro_rules! visit {
    ($($method:ident($type:ty)),+) => {
        $(fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })+
    };
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let inner = self.inner()?;
        std::iter::from_fn(|| list.next_element_seed(inner).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.inner()?, Map::new());
        while let Some(key) = table.next_key()? {
            entries.insert(key, table.next_value_seed(inner)?);
        }
        Ok(entries.into())
    }
}

impl JsonSchema for Extra {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Extra".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number", "boolean", "array", "object"] })
    }
}
