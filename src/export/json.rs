//! The JSON of every file that we write, as a `serde` serializer.
//!
//! It writes what `serde_json` would in far less time, and JSON is the largest part of the time that a level takes.
//! `serde_json` looks through every field's name for characters to escape, and copies each short piece by a call. Here a
//! field's name is a constant that is copied in place, and the small and round numbers of a level need no general
//! formatting. Text that does need escaping is left to `serde_json`.

mod text;

use std::marker::PhantomData;

use serde::{
    Serialize, Serializer,
    ser::{self, Error as _, Impossible},
};
use serde_json::{Error, Result};
use text::Text;

/// Where a value's lines break. It is a type, so that the many values with no break in them pay nothing for it.
pub(super) trait Style {
    /// That of the values inside it.
    type Inner: Style;
    const BEFORE_OBJECT: &str = "";
    /// In an object, before each key and at its end.
    const BEFORE_KEY: &str = "";
    const AFTER_KEYS: &str = "";
    /// At the end of a list of objects.
    const AFTER_OBJECTS: &str = "";
}

pub(super) struct Compact;
/// A line for each key of the top object, and for each object in one of its lists: short enough to ship, and a diff
/// shows what moved.
pub(super) struct ByLines;
/// The value of one of those keys.
pub(super) struct TopValue;
/// An item in one of those lists.
pub(super) struct Line;

impl Style for Compact {
    type Inner = Self;
}

impl Style for ByLines {
    type Inner = TopValue;
    const BEFORE_KEY: &str = "\n  ";
    const AFTER_KEYS: &str = "\n";
}

impl Style for TopValue {
    type Inner = Line;
    const AFTER_OBJECTS: &str = "\n  ";
}

impl Style for Line {
    type Inner = Compact;
    const BEFORE_OBJECT: &str = "\n    ";
}

pub(crate) fn by_lines(value: &impl Serialize, capacity: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(capacity);
    append(value, ByLines, &mut bytes);
    bytes.push(b'\n');
    bytes
}

pub(super) fn append<S: Style>(value: &impl Serialize, _: S, bytes: &mut Vec<u8>) {
    let mut out = Out { text: Text::after(std::mem::take(bytes)), counted: None };
    value.serialize(out.writer::<S>()).expect("our files are plain data");
    *bytes = out.text.into_bytes();
}

/// The bytes that it would take, without keeping them. It gives up once they are past `limit`.
pub(super) fn length<S: Style>(value: &impl Serialize, _: S, limit: u64) -> u64 {
    let mut out = Out { text: Text::after(Vec::new()), counted: Some(Counted { bytes: 0, limit }) };
    // The only error is that of the limit.
    let _ = value.serialize(out.writer::<S>());
    out.counted.map_or(0, |counted| counted.bytes) + out.text.written().len() as u64
}

struct Out {
    text: Text,
    counted: Option<Counted>,
}

struct Counted {
    bytes: u64,
    limit: u64,
}

impl Out {
    fn writer<S>(&mut self) -> Writer<'_, S> {
        Writer { out: self, style: PhantomData }
    }

    #[inline(always)]
    fn line_break(&mut self, text: &'static str) {
        if !text.is_empty() {
            self.text.raw(text.as_bytes());
        }
    }
}

impl Counted {
    /// Counts `text`, and forgets it.
    #[cold]
    fn take(&mut self, text: &mut Text) -> Result<()> {
        self.bytes += text.written().len() as u64;
        text.clear();
        if self.bytes > self.limit { Err(Error::custom("past the limit")) } else { Ok(()) }
    }
}

/// Writes one value.
struct Writer<'a, S> {
    out: &'a mut Out,
    style: PhantomData<S>,
}

/// A list or an object that is being written.
struct Open<'a, S> {
    out: &'a mut Out,
    /// What goes before the next item: the opening bracket, and from then on a comma.
    separator: u8,
    style: PhantomData<S>,
}

impl<'a, S: Style> Writer<'a, S> {
    #[inline(always)]
    fn list(self) -> Result<Open<'a, S>> {
        Ok(Open { out: self.out, separator: b'[', style: PhantomData })
    }

    #[inline(always)]
    fn object(self) -> Result<Open<'a, S>> {
        self.out.line_break(S::BEFORE_OBJECT);
        Ok(Open { out: self.out, separator: b'{', style: PhantomData })
    }
}

impl<S: Style> Open<'_, S> {
    #[inline(always)]
    fn separate(&mut self) {
        self.out.text.raw(&[std::mem::replace(&mut self.separator, b',')]);
    }

    #[inline(always)]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        if let Some(counted) = &mut self.out.counted {
            counted.take(&mut self.out.text)?;
        }
        self.separate();
        value.serialize(self.out.writer::<S::Inner>())
    }

    /// Only the top object gives its values lines of their own.
    #[inline(always)]
    fn value(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        if S::BEFORE_KEY.is_empty() {
            return value.serialize(self.out.writer::<Compact>());
        }
        self.out.text.raw(b" ");
        value.serialize(self.out.writer::<S::Inner>())
    }

    #[inline(always)]
    fn close(self, bracket: u8) -> Result<()> {
        if self.separator != b',' {
            self.out.text.raw(&[self.separator]);
        }
        if bracket == b'}' {
            self.out.line_break(S::AFTER_KEYS);
        } else if self.out.text.written().ends_with(b"}") {
            self.out.line_break(S::AFTER_OBJECTS);
        }
        self.out.text.raw(&[bracket]);
        Ok(())
    }
}

/// Methods that pass their value on as a wider type.
macro_rules! widen {
    ($($method:ident($from:ty) to $wider:ident,)+) => {$(
        #[inline]
        fn $method(self, value: $from) -> Result<()> {
            self.$wider(value.into())
        }
    )+};
}

/// Methods for shapes of data that no file of ours has.
macro_rules! refuse {
    ($($method:ident($($argument:ty),*) -> $output:ty,)+) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$output> {
            Err(Error::custom(stringify!($method)))
        }
    )+};
}

impl<'a, S: Style> Serializer for Writer<'a, S> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a, S>;
    type SerializeTuple = Open<'a, S>;
    type SerializeMap = Open<'a, S>;
    type SerializeStruct = Open<'a, S>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    widen! {
        serialize_i8(i8) to serialize_i64,
        serialize_i16(i16) to serialize_i64,
        serialize_i32(i32) to serialize_i64,
        serialize_u8(u8) to serialize_u64,
        serialize_u16(u16) to serialize_u64,
        serialize_u32(u32) to serialize_u64,
    }

    refuse! {
        serialize_char(char) -> (),
        serialize_bytes(&[u8]) -> (),
        serialize_unit_struct(&'static str) -> (),
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTupleStruct,
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant,
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeStructVariant,
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, name: &str, _: &T) -> Result<()> {
        Err(Error::custom(name))
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Result<()> {
        self.out.text.raw(if value { b"true" } else { b"false" });
        Ok(())
    }

    #[inline]
    fn serialize_u64(self, value: u64) -> Result<()> {
        self.out.text.whole(value);
        Ok(())
    }

    #[inline]
    fn serialize_i64(self, value: i64) -> Result<()> {
        if value < 0 {
            self.out.text.raw(b"-");
        }
        self.serialize_u64(value.unsigned_abs())
    }

    fn serialize_f32(self, value: f32) -> Result<()> {
        self.out.text.float(value)
    }

    fn serialize_f64(self, value: f64) -> Result<()> {
        self.out.text.float(value)
    }

    fn serialize_str(self, value: &str) -> Result<()> {
        self.out.text.string(value)
    }

    fn serialize_unit(self) -> Result<()> {
        self.out.text.raw(b"null");
        Ok(())
    }

    fn serialize_none(self) -> Result<()> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Result<()> {
        self.serialize_str(name)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Open<'a, S>> {
        self.list()
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Open<'a, S>> {
        self.list()
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Open<'a, S>> {
        self.object()
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Open<'a, S>> {
        self.object()
    }
}

impl<S: Style> ser::SerializeSeq for Open<'_, S> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value)
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl<S: Style> ser::SerializeTuple for Open<'_, S> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value)
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl<S: Style> ser::SerializeMap for Open<'_, S> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.separate();
        self.out.line_break(S::BEFORE_KEY);
        key.serialize(self.out.writer::<Compact>())
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.out.text.raw(b":");
        self.value(value)
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

impl<S: Style> ser::SerializeStruct for Open<'_, S> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        if !S::BEFORE_KEY.is_empty() {
            return ser::SerializeMap::serialize_entry(self, name, value);
        }
        self.out.text.key(std::mem::replace(&mut self.separator, b','), name);
        self.value(value)
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn it_writes_what_serde_json_does() {
        let doubles = (-2000..2000).map(|n| f64::from(n) / 8.0).chain([
            -0.0,
            65535.75,
            65536.0,
            1e9,
            1e21,
            1e-7,
            f64::NAN,
            -f64::MIN_POSITIVE,
            -1.2345678901234567e-5,
        ]);
        let doubles: Vec<_> = doubles.collect();
        let floats: Vec<_> = doubles.iter().map(|&number| number as f32).collect();
        let wholes: Vec<_> = (-1100..1100).chain([i64::MIN, i64::MAX, 1_000_000, 20_003_040]).collect();
        let mut texts: Vec<_> = (0..300).filter_map(char::from_u32).map(|letter| format!("a{letter}지")).collect();
        // Each sign at each place in texts of each length.
        for sign in ['"', '\\', '\x1f', ' '] {
            texts.extend((0..400).map(|n| format!("{}{sign}{}", "a".repeat(n / 20), "b".repeat(n % 20))));
        }
        // Each comes again at once, and as a float and a double of one value.
        let repeats: Vec<_> = (1..200).map(|n| n as f32 / 7.0).map(|n| (n, n, f64::from(n), f64::from(n), n)).collect();
        let all =
            (repeats, doubles, floats, wholes, texts, u64::MAX, json!({ "\"": [{}, [], null, true], "b": { "c": 1 } }));
        let mut ours = Vec::new();
        append(&all, Compact, &mut ours);
        assert_eq!(String::from_utf8_lossy(&ours), serde_json::to_string(&all).unwrap());
        assert_eq!(length(&all, Compact, u64::MAX), ours.len() as u64);
        assert!((1001..1100).contains(&length(&all, Compact, 1000)));
    }

    #[test]
    fn lines_break_only_in_the_top_object_and_its_lists_of_objects() {
        let value = json!({ "a": [{ "b": [{}] }, {}], "c": { "d": [{}], "e": {} }, "f": [[{}], 1], "g": [] });
        let lines = [
            "{",
            r#"  "a": ["#,
            r#"    {"b":[{}]},"#,
            "    {}",
            "  ],",
            r#"  "c": {"d":[{}],"e":{}},"#,
            r#"  "f": [[{}],1],"#,
            r#"  "g": []"#,
            "}\n",
        ];
        assert_eq!(String::from_utf8_lossy(&by_lines(&value, 0)), lines.join("\n"));
    }
}
