//! The kinds of value that a key takes. Each states its range once, for the reader and the schema.

mod extras;
mod lists;
mod numbers;
mod pieces;
mod singles;
mod steps;
mod words;

pub(crate) use extras::Extra;
pub(crate) use lists::*;
pub(crate) use numbers::*;
pub(crate) use pieces::*;
use serde_json::Value;
pub(crate) use singles::*;
pub(crate) use steps::*;
pub(crate) use words::*;

/// A value that a key can take.
pub(crate) trait Setting: Sized {
    /// The error is the help: what would work.
    fn read(value: &Value) -> Result<Self, String>;
    fn schema() -> Value;
}

/// Gives a [`Setting`] serde's and schemars' traits.
macro_rules! setting {
    ($name:ty $(, $($generics:tt)+)?) => {
        impl<'de $(, $($generics)+)?> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let value = <Value as serde::Deserialize>::deserialize(from)?;
                Self::read(&value).map_err(serde::de::Error::custom)
            }
        }

        impl$(<$($generics)+>)? schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                Self::schema().try_into().expect("every kind's schema is an object")
            }
        }
    };
}

use setting;

fn unquoted(value: &Value) -> &'static str {
    if value.is_string() { ", without quotes" } else { "" }
}
