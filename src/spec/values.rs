//! The kinds of value that a key takes. Each states its range once, for the reader and the schema.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::grouped;

/// The largest whole number that every importer's doubles hold exactly.
const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

/// A value that a key can take.
pub(crate) trait Kind: Sized {
    /// The error is the help: what would work.
    fn read(value: &Value) -> Result<Self, String>;
    fn schema() -> Value;
}

/// Marks a serde message as our help, as opposed to one of serde's own.
pub(super) const HELP: &str = "help: ";

/// Gives a [`Kind`] serde's and schemars' traits.
macro_rules! kind {
    ($name:ty $(, $($generics:tt)+)?) => {
        impl<'de $(, $($generics)+)?> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let value = Value::deserialize(from)?;
                Self::read(&value).map_err(|help| D::Error::custom(format!("{HELP}{help}")))
            }
        }

        impl$(<$($generics)+>)? JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                Self::schema().try_into().expect("every kind's schema is an object")
            }
        }
    };
}

macro_rules! number {
    ($(#[$doc:meta])* $name:ident($type:ty): $json:literal, $what:literal, $min:expr, $max:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
        pub(crate) struct $name(pub $type);

        impl Kind for $name {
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

        kind!($name);
    };
}

fn unquoted(value: &Value) -> &'static str {
    if value.is_string() { ", without quotes" } else { "" }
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
number!(Attempts(usize): "integer", "a whole number", 1, 100_000_000);
number!(StoreyCount(usize): "integer", "a whole number of storeys", 1, 64);
number!(FlightCount(usize): "integer", "a whole number of flights", 1, 256);
number!(Count(usize): "integer", "a whole number", 0, 1_000_000_000);
number!(PropCount(usize): "integer", "a whole number of props", 0, MAX_PROPS as i32);
number!(Shift(f64): "number", "a number of metres", -1000.0, 1000.0);
number!(Scale(f64): "number", "a number", 0.000_1, 10_000.0);
number!(Brightness(f64): "number", "a number", 0.0, 1000.0);
number!(Amount(f64): "number", "a number", 0.0, 1e17);
number!(Length(f64): "number", "a number of metres", 0.001, 1000.0);
number!(Thickness(f64): "number", "a number of metres", 0.000_001, 500.0);
number!(Radius(f64): "number", "a number of metres", 0.0, 1000.0);
number!(Fraction(f64): "number", "a number", 0.0, 1.0);
number!(Cut(f64): "number", "a share of the side", 0.001, 0.999);

/// A set of words, as an enum.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub(crate) enum $name { $(#[serde(rename = $word)] $variant),+ }

        impl Kind for $name {
            fn read(value: &Value) -> Result<Self, String> {
                match value.as_str().unwrap_or_default() {
                    $($word => Ok(Self::$variant),)+
                    other => Err(crate::diagnostic::suggestion(other, &[$($word),+])),
                }
            }

            fn schema() -> Value {
                json!({ "type": "string", "enum": [$($word),+] })
            }
        }

        kind!($name);
    };
}

choice!(Engine { Generic = "generic", Godot = "godot", Unity = "unity", Blender = "blender" });
choice!(RolePlace {
    Any = "any",
    DeadEnd = "dead_end",
    Largest = "largest",
    MainPath = "main_path",
    OffPath = "off_path",
    BeforeExit = "before_exit",
});
choice!(PropPlace {
    Floor = "floor",
    Wall = "wall",
    Corner = "corner",
    Center = "center",
    Door = "door",
    Lock = "lock",
    Key = "key",
});
choice!(Filter { Linear = "linear", Nearest = "nearest" });
choice!(Format { Glb = "glb", Gltf = "gltf" });
choice!(Textures { Embed = "embed", Shared = "shared" });

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Flag(pub bool);

impl Kind for Flag {
    fn read(value: &Value) -> Result<Self, String> {
        value.as_bool().map(Self).ok_or_else(|| format!("use true or false{}", unquoted(value)))
    }

    fn schema() -> Value {
        json!({ "type": "boolean" })
    }
}
kind!(Flag);

/// A name or a path.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Text(pub String);

impl Kind for Text {
    fn read(value: &Value) -> Result<Self, String> {
        let text = value.as_str().filter(|text| !text.is_empty());
        text.map(|text| Self(text.to_owned())).ok_or_else(|| "use some text in quotes".into())
    }

    fn schema() -> Value {
        json!({ "type": "string", "minLength": 1 })
    }
}
kind!(Text);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Seed(pub String);

impl Seed {
    /// Systems differ in how they store an accent, and the level must not.
    pub fn new(text: &str) -> Self {
        Self(text.nfc().collect())
    }
}

impl Kind for Seed {
    fn read(value: &Value) -> Result<Self, String> {
        match (value, value.as_f64()) {
            // What an unset variable gives on a command line.
            (Value::String(text), _) if text.is_empty() => Err("use a whole number, or text that isn't empty".into()),
            (Value::String(text), _) => Ok(Self::new(text)),
            (Value::Number(whole), _) if !whole.is_f64() => Ok(Self(whole.to_string())),
            (_, Some(n)) if n.fract() == 0.0 && n.abs() <= MAX_EXACT => Ok(Self((n as i64).to_string())),
            _ => Err("use a whole number that fits in 64 bits, or any text in quotes".into()),
        }
    }

    fn schema() -> Value {
        json!({ "type": ["integer", "string"] })
    }
}
kind!(Seed);

/// One value of an `extras` table.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Extra(pub Value);

impl Kind for Extra {
    fn read(value: &Value) -> Result<Self, String> {
        match value {
            Value::Number(n) if !n.is_f64() && n.as_f64().is_some_and(|n| n.abs() > MAX_EXACT) => {
                Err("importers round whole numbers past 2^53: put it in quotes".into())
            }
            Value::Bool(_) | Value::Number(_) | Value::String(_) => Ok(Self(value.clone())),
            _ => Err("extras are flat: use text in quotes, a finite number, true or false".into()),
        }
    }

    fn schema() -> Value {
        json!({ "type": ["string", "number", "boolean"] })
    }
}
kind!(Extra);

/// sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Self = Self([255; 3]);

    /// What glTF's factors hold.
    pub fn linear(self) -> [f32; 3] {
        let decode = |c: f64| if c <= 0.04045 { c / 12.92 } else { libm::pow((c + 0.055) / 1.055, 2.4) };
        self.0.map(|byte| decode(f64::from(byte) / 255.0) as f32)
    }
}

impl Kind for Color {
    fn read(value: &Value) -> Result<Self, String> {
        let digits = value.as_str().and_then(|text| text.strip_prefix('#'));
        let digits: Option<Vec<u8>> = digits.and_then(|d| d.chars().map(|c| Some(c.to_digit(16)? as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r, g, b].map(|digit| digit * 17))),
            Some(d @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|i| d[i] * 16 + d[i + 1]))),
            _ => Err("use a hex colour in quotes, such as \"#ffb060\"".into()),
        }
    }

    fn schema() -> Value {
        json!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" })
    }
}
kind!(Color);

impl Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let [r, g, b] = self.0;
        to.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}"))
    }
}

/// A turn about +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rotation {
    Degrees(f64),
    Random,
}

impl Kind for Rotation {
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
kind!(Rotation);

impl Serialize for Rotation {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Degrees(degrees) => to.serialize_f64(degrees),
            Self::Random => to.serialize_str("random"),
        }
    }
}

/// `[x, y, z]` in metres.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Vector(pub [f64; 3]);

impl Kind for Vector {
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
kind!(Vector);

/// `[a, b]`, or one value for both.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pair<T>(pub [T; 2]);

impl<T: Kind> Kind for Pair<T> {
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
kind!(Pair<T>, T: Kind);

/// `[min, max]`, or one value for both.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Span<T>(pub [T; 2]);

impl<T: Kind + PartialOrd> Kind for Span<T> {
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
kind!(Span<T>, T: Kind + PartialOrd);

/// A list that is never empty, or one value alone.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct List<T>(pub Vec<T>);

impl List<Text> {
    pub fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| Text(name.to_owned())).collect())
    }
}

impl<T: Kind> Kind for List<T> {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_array() {
            Some(items) if items.is_empty() => Err("list at least one, or remove the key".into()),
            Some(items) => items.iter().map(T::read).collect::<Result<_, _>>().map(Self),
            None => Ok(Self(vec![T::read(value)?])),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [T::schema(), { "type": "array", "items": T::schema(), "minItems": 1 }] })
    }
}
kind!(List<T>, T: Kind);
