//! JSON with one line for each item of a list: short enough to ship, and a diff shows what moved.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

pub(crate) fn by_lines(value: &impl Serialize, capacity: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(capacity);
    write_by_lines(value, &mut bytes).expect("memory takes any JSON");
    bytes.push(b'\n');
    bytes
}

pub(super) fn write_by_lines(value: &impl Serialize, out: impl Write) -> serde_json::Result<()> {
    value.serialize(&mut Serializer::with_formatter(out, ByLines::default()))
}

/// Breaks the line before each key of the top object, and before each object in one of its lists.
#[derive(Default)]
struct ByLines {
    depth: usize,
    /// In a list of the top object, and whether an object of it has had a line yet.
    list: Option<bool>,
}

impl Formatter for ByLines {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        if self.depth == 3 && self.list.is_some() {
            self.list = Some(true);
            return out.write_all(b"\n    {");
        }
        out.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if self.depth == 1 { out.write_all(b"\n  ") } else { Ok(()) }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.depth == 1 { out.write_all(b": ") } else { out.write_all(b":") }
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        if self.depth == 0 { out.write_all(b"\n}") } else { out.write_all(b"}") }
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        if self.depth == 2 {
            self.list = Some(false);
        }
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        if self.depth == 1 && self.list.take() == Some(true) { out.write_all(b"\n  ]") } else { out.write_all(b"]") }
    }
}
