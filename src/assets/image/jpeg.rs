//! A JPEG: checked, and rid of the segments that importers disagree on.

use std::{io::Cursor, ops::Range};

use zune_jpeg::{
    JpegDecoder,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

use super::{Decoded, MAX_SIDE, exif, pixels};

pub(super) const SIGNATURE: &[u8] = b"\xff\xd8";
const APP0: u8 = 0xe0;
const APP1: u8 = 0xe1;
const APP2: u8 = 0xe2;
const START_OF_SCAN: u8 = 0xda;
/// A JFIF segment that says only that the pixels are square.
const PLAIN_JFIF: &[u8] = b"\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0";

struct Segment<'a> {
    marker: u8,
    body: &'a [u8],
    /// In the file, with its marker and length.
    span: Range<usize>,
}

pub(super) fn portable(bytes: Vec<u8>) -> Decoded<Vec<u8>> {
    let options = DecoderOptions::default().set_strict_mode(true).set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(&bytes), options);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().ok_or("it has no size")?;
    let _turn = pixels::wait_for_memory(width as u32, height as u32)?;
    if !matches!(decoder.input_colorspace(), Some(ColorSpace::YCbCr | ColorSpace::Luma)) {
        // CMYK and its like are no valid glTF. The decoder's SIMD is off, as it may round otherwise on another CPU.
        let rgb = JpegDecoder::new_with_options(Cursor::new(&bytes), options.set_use_unsafe(false)).decode()?;
        return pixels::as_png(width as u32, height as u32, png::ColorType::Rgb, &rgb);
    }
    decoder.decode()?;
    drop(decoder);
    let (mut plain, mut copied) = (Vec::new(), 0);
    for segment in segments(&bytes) {
        if let Some(replacement) = segment.replacement() {
            plain.extend_from_slice(&bytes[copied..segment.span.start]);
            plain.extend_from_slice(replacement);
            copied = segment.span.end;
        }
    }
    if copied == 0 {
        return Ok(bytes);
    }
    plain.extend_from_slice(&bytes[copied..]);
    Ok(plain)
}

/// Those before the pixels, where all metadata is.
fn segments(bytes: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut start = SIGNATURE.len();
    std::iter::from_fn(move || {
        // Any number of 0xff may stand before a marker.
        start += bytes[start..].windows(2).position(|pair| pair[0] == 0xff && pair[1] != 0xff)?;
        let &[_, marker, high, low] = bytes[start..].first_chunk()?;
        let span = start..start + 2 + usize::from(u16::from_be_bytes([high, low]));
        let body = bytes.get(span.start + 4..span.end)?;
        start = span.end;
        (marker != START_OF_SCAN).then_some(Segment { marker, body, span })
    })
}

impl Segment<'_> {
    /// What takes its place, if it would change the look in some importers.
    fn replacement(&self) -> Option<&'static [u8]> {
        match self.marker {
            APP0 if self.body.starts_with(b"JFIF\0") => {
                let (x_density, y_density) = (self.body.get(8..10), self.body.get(10..12));
                (x_density != y_density).then_some(PLAIN_JFIF)
            }
            APP1 if self.body.strip_prefix(b"Exif\0\0").is_some_and(exif::turns_the_image) => Some(&[]),
            APP2 if self.body.starts_with(b"ICC_PROFILE\0") => Some(&[]),
            _ => None,
        }
    }
}
