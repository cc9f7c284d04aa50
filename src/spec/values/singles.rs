//! Switches, text, seeds and colours.

use serde::Serialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::{Setting, setting, unquoted};

/// The largest whole number that every importer's doubles hold exactly.
pub(super) const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Flag(pub bool);

impl Setting for Flag {
    fn read(value: &Value) -> Result<Self, String> {
        value.as_bool().map(Self).ok_or_else(|| format!("use true or false{}", unquoted(value)))
    }

    fn schema() -> Value {
        json!({ "type": "boolean" })
    }
}
setting!(Flag);

/// A name or a path.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Text(pub String);

impl Setting for Text {
    fn read(value: &Value) -> Result<Self, String> {
        let text = value.as_str().filter(|text| !text.is_empty());
        text.map(|text| Self(text.to_owned())).ok_or_else(|| "use some text in quotes".into())
    }

    fn schema() -> Value {
        json!({ "type": "string", "minLength": 1 })
    }
}
setting!(Text);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Seed(pub String);

impl Seed {
    /// Systems differ in how they store an accent, and the level must not.
    pub fn new(text: &str) -> Self {
        Self(text.nfc().collect())
    }
}

impl Setting for Seed {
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
        json!({ "type": ["integer", "string"], "minLength": 1 })
    }
}
setting!(Seed);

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

impl Setting for Color {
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
setting!(Color);

impl Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let [r, g, b] = self.0;
        to.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}"))
    }
}
