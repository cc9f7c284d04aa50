//! Keys, numbers and strings, appended to a file's bytes.
//!
//! Nearly all are a few bytes long. So each is appended as an array of a fixed size, which takes no call and no loop, and
//! the spare bytes are then cut off.

use serde::Serialize;
use serde_json::Result;

/// Up to three characters, and how many there are.
type Short = [u8; 4];

/// The numbers below 1,000.
static NUMBERS: [Short; 1000] = {
    let (mut all, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        all[number] = match digits(number as u64) {
            [b'0', b'0', ones] => [ones, 0, 0, 1],
            [b'0', tens, ones] => [tens, ones, 0, 2],
            [hundreds, tens, ones] => [hundreds, tens, ones, 3],
        };
        number += 1;
    }
    all
};
static QUARTERS: [Short; 4] = [*b".0 \x02", *b".25\x03", *b".5 \x02", *b".75\x03"];

/// The last three.
const fn digits(number: u64) -> [u8; 3] {
    [b'0' + (number / 100 % 10) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8]
}

#[inline(always)]
fn short(out: &mut Vec<u8>, short: &Short) {
    let end = out.len() + usize::from(short[3]);
    out.extend_from_slice(short);
    out.truncate(end);
}

/// `,"name":`, with `before` for the comma. A field's name is one of ours or of glTF's, so it is short and needs no
/// escaping. Inlined, it is a constant.
#[inline(always)]
pub(super) fn key(out: &mut Vec<u8>, before: u8, name: &'static str) {
    let start = out.len();
    out.extend_from_slice(&[b'"'; 64][..name.len() + 4]);
    let key = &mut out[start..][..name.len() + 4];
    key[0] = before;
    key[2..][..name.len()].copy_from_slice(name.as_bytes());
    key[name.len() + 3] = b':';
}

#[inline]
pub(super) fn whole(out: &mut Vec<u8>, number: u64) {
    if number < 1000 { short(out, &NUMBERS[number as usize]) } else { thousands(out, number) }
}

#[inline(never)]
fn thousands(out: &mut Vec<u8>, number: u64) {
    whole(out, number / 1000);
    out.extend_from_slice(&digits(number % 1000));
}

/// Most places on a grid are a whole number of quarters.
pub(super) fn float(out: &mut Vec<u8>, number: impl Into<f64> + Copy + Serialize) -> Result<()> {
    let double: f64 = number.into();
    let quarters = (double.abs() * 4.0) as u32;
    if f64::from(quarters) != double.abs() * 4.0 || quarters >= 1 << 18 {
        return general(out, number);
    }
    short(out, &[b'-', 0, 0, u8::from(double.is_sign_negative())]);
    whole(out, u64::from(quarters / 4));
    short(out, &QUARTERS[quarters as usize % 4]);
    Ok(())
}

pub(super) fn string(out: &mut Vec<u8>, text: &str) -> Result<()> {
    if !is_plain(text.as_bytes()) {
        return general(out, text);
    }
    out.push(b'"');
    out.extend_from_slice(text.as_bytes());
    out.push(b'"');
    Ok(())
}

/// Whether nothing in it needs escaping. It is read in words, of which the last overlaps the one before.
fn is_plain(text: &[u8]) -> bool {
    #[inline(always)]
    fn all(bytes: &[u8]) -> bool {
        bytes.iter().fold(true, |is_plain, &byte| is_plain & (byte >= b' ') & (byte != b'"') & (byte != b'\\'))
    }
    match (text.last_chunk::<8>(), text.first_chunk::<4>().zip(text.last_chunk::<4>())) {
        (Some(last), _) => all(last) && text.as_chunks::<8>().0.iter().all(|word| all(word)),
        (None, Some((first, last))) => all(first) && all(last),
        (None, None) => all(text),
    }
}

#[inline(never)]
fn general(out: &mut Vec<u8>, value: impl Serialize) -> Result<()> {
    serde_json::to_writer(out, &value)
}
