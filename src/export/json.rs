//! The JSON of every file that we write, as a `serde` serializer.
//!
//! It writes what `serde_json` would, in a third of the time, and JSON is most of the time that a level takes.
//! `serde_json` looks through every field's name for characters to escape, and copies each short piece by a call. Here a
//! field's name is a constant that is copied in place, and the small and round numbers of a level need no general
//! formatting. Text that does need escaping is left to `serde_json`.

use std::io::Write;

use serde::{
    Serialize, Serializer,
    ser::{self, Error as _, Impossible},
};
use serde_json::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Compact,
    /// A line for each key of the top object, and for each object in one of its lists: short enough to ship, and a diff
    /// shows what moved.
    ByLines,
}

pub(crate) fn by_lines(value: &impl Serialize, capacity: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(capacity);
    append(value, Style::ByLines, &mut bytes);
    bytes.push(b'\n');
    bytes
}

pub(super) fn append(value: &impl Serialize, style: Style, out: &mut Vec<u8>) {
    let mut writer = Writer { out: std::mem::take(out), style, depth: 0, has_lines: false, counted: None };
    value.serialize(&mut writer).expect("our files are plain data");
    *out = writer.out;
}

/// The bytes that it would take, without keeping them. It gives up once they are past `limit`.
pub(super) fn length(value: &impl Serialize, style: Style, limit: u64) -> u64 {
    let counted = Some(Counted { bytes: 0, limit });
    let mut writer = Writer { out: Vec::new(), style, depth: 0, has_lines: false, counted };
    // The only error is that of the limit.
    let _ = value.serialize(&mut writer);
    writer.counted.map_or(0, |counted| counted.bytes) + writer.out.len() as u64
}

struct Writer {
    out: Vec<u8>,
    style: Style,
    /// The lists and objects that are open.
    depth: usize,
    /// In a list of the top object, where each object gets a line.
    has_lines: bool,
    counted: Option<Counted>,
}

struct Counted {
    bytes: u64,
    limit: u64,
}

/// A list or an object that is being written.
struct Open<'a> {
    writer: &'a mut Writer,
    is_empty: bool,
    /// It is a list of the top object, in [`Style::ByLines`].
    is_top_list: bool,
}

impl Writer {
    #[inline]
    fn open(&mut self, bracket: u8) -> Open<'_> {
        self.depth += 1;
        if self.has_lines && self.depth == 3 && bracket == b'{' {
            self.out.extend_from_slice(b"\n    ");
        }
        self.out.push(bracket);
        let is_top_list = self.style == Style::ByLines && self.depth == 2 && bracket == b'[';
        self.has_lines |= is_top_list;
        Open { writer: self, is_empty: true, is_top_list }
    }

    fn whole(&mut self, number: u64) {
        let digit = |number: u64| b'0' + (number % 10) as u8;
        match number {
            0..10 => self.out.push(digit(number)),
            10..100 => self.out.extend_from_slice(&[digit(number / 10), digit(number)]),
            100..1000 => self.out.extend_from_slice(&[digit(number / 100), digit(number / 10), digit(number)]),
            _ => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    /// Writes it only if it is a whole number of quarters, as most places on a grid are.
    fn quarters(&mut self, number: f64) -> bool {
        let quarters = (number.abs() * 4.0) as u32;
        let is_round = f64::from(quarters) == number.abs() * 4.0 && quarters < 1 << 18;
        if is_round {
            if number.is_sign_negative() {
                self.out.push(b'-');
            }
            self.whole(u64::from(quarters / 4));
            match quarters % 4 {
                0 => self.out.extend_from_slice(b".0"),
                1 => self.out.extend_from_slice(b".25"),
                2 => self.out.extend_from_slice(b".5"),
                _ => self.out.extend_from_slice(b".75"),
            }
        }
        is_round
    }

    fn general(&mut self, value: impl Serialize) -> Result<()> {
        serde_json::to_writer(self.out.by_ref(), &value)
    }
}

impl Open<'_> {
    #[inline]
    fn next(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.writer.out.push(b',');
        }
    }

    #[inline]
    fn is_top_object(&self) -> bool {
        self.writer.depth == 1 && self.writer.style == Style::ByLines
    }

    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        if let Some(counted) = &mut self.writer.counted {
            counted.bytes += self.writer.out.len() as u64;
            self.writer.out.clear();
            if counted.bytes > counted.limit {
                return Err(Error::custom("past the limit"));
            }
        }
        self.next();
        value.serialize(&mut *self.writer)
    }

    #[inline]
    fn close(self, bracket: u8) -> Result<()> {
        if self.is_top_object() {
            self.writer.out.push(b'\n');
        } else if self.is_top_list {
            self.writer.has_lines = false;
            if self.writer.out.ends_with(b"}") {
                self.writer.out.extend_from_slice(b"\n  ");
            }
        }
        self.writer.depth -= 1;
        self.writer.out.push(bracket);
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

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a>;
    type SerializeTuple = Open<'a>;
    type SerializeMap = Open<'a>;
    type SerializeStruct = Open<'a>;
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

    fn serialize_bool(self, value: bool) -> Result<()> {
        self.general(value)
    }

    fn serialize_u64(self, value: u64) -> Result<()> {
        self.whole(value);
        Ok(())
    }

    fn serialize_i64(self, value: i64) -> Result<()> {
        if value < 0 {
            self.out.push(b'-');
        }
        self.serialize_u64(value.unsigned_abs())
    }

    fn serialize_f32(self, value: f32) -> Result<()> {
        if self.quarters(value.into()) { Ok(()) } else { self.general(value) }
    }

    fn serialize_f64(self, value: f64) -> Result<()> {
        if self.quarters(value) { Ok(()) } else { self.general(value) }
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<()> {
        if !text.bytes().fold(true, |is_plain, byte| is_plain & (byte >= b' ') & (byte != b'"') & (byte != b'\\')) {
            return self.general(text);
        }
        self.out.push(b'"');
        self.out.extend_from_slice(text.as_bytes());
        self.out.push(b'"');
        Ok(())
    }

    fn serialize_unit(self) -> Result<()> {
        self.general(())
    }

    fn serialize_none(self) -> Result<()> {
        self.general(())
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
    fn serialize_seq(self, _: Option<usize>) -> Result<Open<'a>> {
        Ok(self.open(b'['))
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Open<'a>> {
        Ok(self.open(b'['))
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Open<'a>> {
        Ok(self.open(b'{'))
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Open<'a>> {
        Ok(self.open(b'{'))
    }
}

impl ser::SerializeSeq for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value)
    }

    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl ser::SerializeTuple for Open<'_> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.next();
        value.serialize(&mut *self.writer)
    }

    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl ser::SerializeMap for Open<'_> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.next();
        key.serialize(&mut *self.writer)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.writer.out.push(b':');
        value.serialize(&mut *self.writer)
    }

    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

impl ser::SerializeStruct for Open<'_> {
    type Ok = ();
    type Error = Error;

    /// A field's name is one of ours or of glTF's, so it needs no escaping. Inlined, its length is a constant.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        self.next();
        let (is_top_object, out) = (self.is_top_object(), &mut self.writer.out);
        if is_top_object {
            out.extend_from_slice(b"\n  ");
        }
        out.reserve(name.len() + 4);
        out.push(b'"');
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        if is_top_object {
            out.push(b' ');
        }
        value.serialize(&mut *self.writer)
    }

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
        let doubles =
            (-2000..2000).map(|n| f64::from(n) / 8.0).chain([-0.0, 65535.75, 65536.0, 1e9, 1e21, 1e-7, f64::NAN]);
        let doubles: Vec<_> = doubles.collect();
        let floats: Vec<_> = doubles.iter().map(|&number| number as f32).collect();
        let wholes: Vec<_> = (-1100..1100).chain([i64::MIN, i64::MAX]).collect();
        let texts: Vec<_> = (0..300).filter_map(char::from_u32).map(|letter| format!("a{letter}지")).collect();
        let all = (doubles, floats, wholes, texts, u64::MAX, json!({ "\"": [{}, [], null, true], "b": { "c": 1 } }));
        let mut ours = Vec::new();
        append(&all, Style::Compact, &mut ours);
        assert_eq!(String::from_utf8_lossy(&ours), serde_json::to_string(&all).unwrap());
        assert_eq!(length(&all, Style::Compact, u64::MAX), ours.len() as u64);
        assert!((1001..1100).contains(&length(&all, Style::Compact, 1000)));
    }
}
