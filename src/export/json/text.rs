//! Keys, numbers and strings, appended to a file's bytes.
//!
//! Nearly all are a few bytes long. So there is always spare room at the end, into which each is copied as an array of a
//! fixed size. That takes no call and no loop, and what is past the true length is written over by the next.

use std::io;

use serde::Serialize;
use serde_json::Result;

/// Bytes of spare room that are made at a time.
const SPARE: usize = 4096;

/// Text of a few bytes, padded.
#[derive(Clone, Copy)]
struct Short<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

/// The numbers below 1,000.
static NUMBERS: [Short<4>; 1000] = {
    let (mut all, mut number) = ([Short { bytes: [0; 4], length: 0 }; 1000], 0);
    while number < 1000 {
        all[number] = match digits(number as u64) {
            [b'0', b'0', ones] => Short { bytes: [ones, 0, 0, 0], length: 1 },
            [b'0', tens, ones] => Short { bytes: [tens, ones, 0, 0], length: 2 },
            [hundreds, tens, ones] => Short { bytes: [hundreds, tens, ones, 0], length: 3 },
        };
        number += 1;
    }
    all
};

static QUARTERS: [Short<4>; 4] = [
    Short { bytes: *b".0  ", length: 2 },
    Short { bytes: *b".25 ", length: 3 },
    Short { bytes: *b".5  ", length: 2 },
    Short { bytes: *b".75 ", length: 3 },
];

/// The last three.
const fn digits(number: u64) -> [u8; 3] {
    [b'0' + (number / 100 % 10) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8]
}

/// A number that was formatted a moment ago. The longest double takes 24 bytes.
#[derive(Clone, Copy)]
struct Recent {
    /// Its bits as a double, and its size: a float of the same value has fewer digits.
    key: (u64, usize),
    text: Short<24>,
}

pub(super) struct Text {
    /// What is written, then the spare room.
    bytes: Vec<u8>,
    length: usize,
    /// By a hash of their bits. A level repeats its heights, offsets and turns many times.
    recent: [Recent; 64],
}

impl Text {
    pub fn after(bytes: Vec<u8>) -> Self {
        let unused = Recent { key: (0, 0), text: Short { bytes: [0; 24], length: 0 } };
        Self { length: bytes.len(), bytes, recent: [unused; 64] }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.length);
        self.bytes
    }

    #[inline]
    pub fn written(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Has `fill` write in `size` bytes at the end, and keeps the first `kept` of them.
    #[inline(always)]
    fn append(&mut self, size: usize, kept: usize, fill: impl FnOnce(&mut [u8])) {
        let start = self.length;
        fill(match self.bytes.get_mut(start..start + size) {
            Some(room) => room,
            None => &mut self.grow(size)[..size],
        });
        self.length = start + kept;
    }

    /// Gives the room at the end. It stays within the capacity if it can, as a large file must not be moved.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, least: usize) -> &mut [u8] {
        let end = (self.length + SPARE).min(self.bytes.capacity()).max(self.length + least);
        self.bytes.resize(end, 0);
        &mut self.bytes[self.length..]
    }

    #[inline(always)]
    pub fn raw(&mut self, bytes: &[u8]) {
        self.append(bytes.len(), bytes.len(), |room| room.copy_from_slice(bytes));
    }

    #[inline(always)]
    fn short<const N: usize>(&mut self, short: Short<N>) {
        self.append(N, short.length.into(), |room| room.copy_from_slice(&short.bytes));
    }

    /// `,"name":`, with `before` for the comma. A field's name is one of ours or of glTF's, so it needs no escaping.
    /// Inlined, it is a constant.
    #[inline(always)]
    pub fn key(&mut self, before: u8, name: &'static str) {
        let end = name.len() + 2;
        self.append(end + 2, end + 2, |room| {
            room[..2].copy_from_slice(&[before, b'"']);
            room[2..end].copy_from_slice(name.as_bytes());
            room[end..].copy_from_slice(b"\":");
        });
    }

    #[inline(always)]
    pub fn whole(&mut self, number: u64) {
        if number < 1000 { self.short(NUMBERS[number as usize]) } else { self.thousands(number) }
    }

    #[inline(never)]
    fn thousands(&mut self, number: u64) {
        self.whole(number / 1000);
        self.raw(&digits(number % 1000));
    }

    #[inline(never)]
    pub fn float(&mut self, number: impl Serialize + Copy + Into<f64>) -> Result<()> {
        if self.quarters(number.into()) { Ok(()) } else { self.recalled(number) }
    }

    /// Writes it only if it is a whole number of quarters, as most places on a grid are.
    #[inline(always)]
    fn quarters(&mut self, number: f64) -> bool {
        let quarters = (number.abs() * 4.0) as u32;
        let is_round = f64::from(quarters) == number.abs() * 4.0 && quarters < 1 << 18;
        if is_round {
            self.short(Short { bytes: *b"-", length: number.is_sign_negative().into() });
            self.whole(u64::from(quarters / 4));
            self.short(QUARTERS[quarters as usize % 4]);
        }
        is_round
    }

    #[inline(never)]
    fn recalled(&mut self, number: impl Serialize + Copy + Into<f64>) -> Result<()> {
        let key = (number.into().to_bits(), size_of_val(&number));
        let slot = (key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as usize;
        if self.recent[slot].key != key {
            let mut text = io::Cursor::new([0; 24]);
            serde_json::to_writer(&mut text, &number)?;
            self.recent[slot] = Recent { key, text: Short { length: text.position() as u8, bytes: text.into_inner() } };
        }
        self.short(self.recent[slot].text);
        Ok(())
    }

    #[inline(never)]
    pub fn string(&mut self, text: &str) -> Result<()> {
        if !is_plain(text.as_bytes()) {
            self.raw(&serde_json::to_vec(text)?);
            return Ok(());
        }
        let end = text.len() + 1;
        self.append(end + 1, end + 1, |room| {
            (room[0], room[end]) = (b'"', b'"');
            room[1..end].copy_from_slice(text.as_bytes());
        });
        Ok(())
    }
}

/// Whether nothing in it needs escaping. It is read eight bytes at a time, and the last eight overlap those before.
#[inline(always)]
fn is_plain(text: &[u8]) -> bool {
    let is_plain_word = |word: u64| {
        let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
        // A byte that is less borrows, which sets its top bit.
        let below = |word: u64, byte: u8| word.wrapping_sub(each(byte)) & !word & each(0x80);
        below(word, b' ') | below(word ^ each(b'"'), 1) | below(word ^ each(b'\\'), 1) == 0
    };
    if let Some(last) = text.last_chunk() {
        let words = text.as_chunks().0.iter();
        is_plain_word(u64::from_ne_bytes(*last)) && words.map(|word| u64::from_ne_bytes(*word)).all(is_plain_word)
    } else if let Some((first, last)) = text.first_chunk().zip(text.last_chunk()) {
        is_plain_word(u64::from(u32::from_ne_bytes(*first)) << 32 | u64::from(u32::from_ne_bytes(*last)))
    } else {
        text.iter().all(|&byte| byte >= b' ' && byte != b'"' && byte != b'\\')
    }
}
