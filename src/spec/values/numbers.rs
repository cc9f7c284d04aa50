//! Numbers, each with its unit and range.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Setting, setting, unquoted};
use crate::diagnostic::grouped;

macro_rules! number {
    ($(#[$doc:meta])* $name:ident($type:ty): $json:literal, $what:literal, $min:expr, $max:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
        pub(crate) struct $name(pub $type);

        impl Setting for $name {
            fn read(value: &Value) -> Result<Self, String> {
                let fits = |n: &f64| (f64::from($min)..=f64::from($max)).contains(n);
                let number = value.as_f64().filter(fits).filter(|n| $json == "number" || n.fract() == 0.0);
                let number = number.map(|n| Self((n + 0.0) as $type));
                number.ok_or_else(|| format!("use {} from {} to {}{}", $what, grouped($min), grouped($max), unquoted(value)))
            }

            fn schema() -> Value {
                json!({ "type": $json, "minimum": $min, "maximum": $max })
            }
        }

        setting!($name);
    };
}

pub(crate) const MAX_SIDE: i32 = 16_384;
pub(crate) const MAX_ROOMS: usize = 65_536;

pub(crate) const MAX_PROPS: usize = 1_000_000;
pub(crate) const MAX_LEVELS: usize = 100_000;

number!(LevelCount(usize): "integer", "a whole number of levels", 1, MAX_LEVELS as i32);
number!(Cells(i32): "integer", "a whole number of cells", 1, MAX_SIDE);
number!(Margin(i32): "integer", "a whole number of cells", 0, MAX_SIDE);
number!(Iterations(u32): "integer", "a whole number (65,536 rooms is the limit)", 0, 16);
number!(RoomCount(usize): "integer", "a whole number of rooms", 1, MAX_ROOMS as i32);
number!(StretchLength(usize): "integer", "a whole number of rooms", 0, MAX_ROOMS as i32);
number!(Attempts(usize): "integer", "a whole number", 1, 100_000_000);
number!(StoreyCount(usize): "integer", "a whole number of storeys", 1, 64);
number!(FlightCount(usize): "integer", "a whole number of flights", 1, 256);
number!(Count(usize): "integer", "a whole number", 0, 1_000_000_000);
number!(PropCount(usize): "integer", "a whole number of props", 0, MAX_PROPS as i32);
number!(Shift(f64): "number", "a number of metres", -1000.0, 1000.0);
number!(Degrees(f64): "number", "a number of degrees", -3600.0, 3600.0);
number!(Scale(f64): "number", "a number", 0.000_1, 10_000.0);
number!(Brightness(f64): "number", "a number", 0.0, 1000.0);
number!(Amount(f64): "number", "a number", 0.0, 1e17);
number!(Length(f64): "number", "a number of metres", 0.001, 1000.0);
number!(Thickness(f64): "number", "a number of metres", 0.000_001, 500.0);
number!(Radius(f64): "number", "a number of metres", 0.0, 1000.0);
number!(Fraction(f64): "number", "a number", 0.0, 1.0);
number!(Cut(f64): "number", "a share of the side", 0.001, 0.999);

/// A turn about +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rotation {
    Degrees(f64),
    Random,
}

impl Setting for Rotation {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_f64() {
            Some(degrees) if degrees.abs() <= 3600.0 => Ok(Self::Degrees(degrees)),
            None if value == "random" => Ok(Self::Random),
            _ => Err("use a number of degrees from -3,600 to 3,600, or \"random\"".into()),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [{ "type": "number", "minimum": -3600, "maximum": 3600 }, { "const": "random" }] })
    }
}
setting!(Rotation);

impl Serialize for Rotation {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Degrees(degrees) => to.serialize_f64(degrees),
            Self::Random => to.serialize_str("random"),
        }
    }
}
