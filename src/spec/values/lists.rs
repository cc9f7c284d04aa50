//! Pairs, ranges and lists of other kinds.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Setting, Shift, Text, setting};

/// `[x, y, z]` in metres.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Vector(pub [f64; 3]);

impl Setting for Vector {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_array().map(Vec::as_slice) {
            Some([x, y, z]) => Ok(Self([Shift::read(x)?.0, Shift::read(y)?.0, Shift::read(z)?.0])),
            _ => Err("use three numbers of metres: [x, y, z]".into()),
        }
    }

    fn schema() -> Value {
        json!({ "type": "array", "items": Shift::schema(), "minItems": 3, "maxItems": 3 })
    }
}
setting!(Vector);

/// `[a, b]`, or one value for both.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pair<T>(pub [T; 2]);

impl<T: Setting> Setting for Pair<T> {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_array().map(Vec::as_slice) {
            Some([a, b]) => Ok(Self([T::read(a)?, T::read(b)?])),
            Some(_) => Err("use one number, or a list of exactly two".into()),
            None => Ok(Self([T::read(value)?, T::read(value)?])),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [T::schema(), { "type": "array", "items": T::schema(), "minItems": 2, "maxItems": 2 }] })
    }
}
setting!(Pair<T>, T: Setting);

/// `[min, max]`, or one value for both.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Span<T>(pub [T; 2]);

impl<T: Setting + PartialOrd> Setting for Span<T> {
    fn read(value: &Value) -> Result<Self, String> {
        let Pair([min, max]) = Pair::<T>::read(value)?;
        if min > max {
            return Err(format!("the range is reversed: use [{}, {}]", value[1], value[0]));
        }
        Ok(Self([min, max]))
    }

    fn schema() -> Value {
        Pair::<T>::schema()
    }
}
setting!(Span<T>, T: Setting + PartialOrd);

pub(crate) const EMPTY_LIST: &str = "list at least one, or remove the key";

/// A list that is never empty, or one value alone.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct List<T>(pub Vec<T>);

impl List<Text> {
    pub fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| Text(name.to_owned())).collect())
    }
}

impl<T: Setting> Setting for List<T> {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_array() {
            Some(items) if items.is_empty() => Err(EMPTY_LIST.into()),
            Some(items) => items.iter().map(T::read).collect::<Result<_, _>>().map(Self),
            None => Ok(Self(vec![T::read(value)?])),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [T::schema(), { "type": "array", "items": T::schema(), "minItems": 1 }] })
    }
}
setting!(List<T>, T: Setting);

/// Materials to draw from, or `false` to take away those of a base or of the level.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Trim {
    Off(bool),
    Materials(List<Text>),
}

impl Setting for Trim {
    fn read(value: &Value) -> Result<Self, String> {
        match value {
            Value::Bool(false) => Ok(Self::Off(false)),
            _ => List::read(value)
                .map(Self::Materials)
                .map_err(|_| "name a material, such as \"marble\", or use false".into()),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [List::<Text>::schema(), { "const": false }] })
    }
}
setting!(Trim);

/// The names of styles. `false` gives none, to take away those of a base.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct StyleNames(pub Vec<Text>);

impl Setting for StyleNames {
    fn read(value: &Value) -> Result<Self, String> {
        match value {
            Value::Bool(false) => Ok(Self::default()),
            Value::Array(names) if names.is_empty() => Err("list at least one, or use false for none".into()),
            _ => List::read(value).map(|names| Self(names.0)),
        }
    }

    fn schema() -> Value {
        Trim::schema()
    }
}
setting!(StyleNames);
