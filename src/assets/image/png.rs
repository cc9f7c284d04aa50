//! A PNG: checked, and rid of the chunks that importers disagree on.

use std::io::Cursor;

use super::{Decoded, check_size, exif};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";
/// The signature, and the four bytes that reveal changed line endings.
const HEADER_BYTES: usize = 8;
/// The chunks that the pixels are made from.
const PIXEL_CHUNKS: [&[u8]; 5] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"];
/// sRGB's gamma, and its white, red, green and blue as x and y, all in 100,000ths.
const SRGB_GAMMA: [u32; 1] = [45_455];
const SRGB_PRIMARIES: [u32; 8] = [31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6_000];

struct Chunk<'a> {
    kind: &'a [u8],
    body: &'a [u8],
    /// With its length and checksum.
    whole: &'a [u8],
}

pub(super) fn portable(bytes: Vec<u8>) -> Decoded<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(&bytes)).read_info()?;
    check_size(reader.info().width, reader.info().height)?;
    while reader.next_row()?.is_some() {}
    reader.finish()?;
    if !chunks(&bytes).any(|chunk| chunk.changes_the_look()) {
        return Ok(bytes);
    }
    let mut plain = bytes[..HEADER_BYTES].to_vec();
    let kept = chunks(&bytes).filter(|chunk| PIXEL_CHUNKS.contains(&chunk.kind));
    kept.for_each(|chunk| plain.extend_from_slice(chunk.whole));
    Ok(plain)
}

fn chunks(bytes: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut rest = &bytes[HEADER_BYTES..];
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let whole = rest.split_off(..length.checked_add(12)?)?;
        let chunk = Chunk { kind: &whole[4..8], body: &whole[8..8 + length], whole };
        if chunk.kind == b"IEND" {
            rest = &[];
        }
        Some(chunk)
    })
}

impl Chunk<'_> {
    /// glTF says to ignore all of these, and some importers do.
    fn changes_the_look(&self) -> bool {
        let numbers = || self.body.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word));
        match self.kind {
            b"gAMA" => !numbers().eq(SRGB_GAMMA),
            b"cHRM" => !numbers().eq(SRGB_PRIMARIES),
            b"eXIf" => exif::turns_the_image(self.body),
            // Pixels that aren't square.
            b"pHYs" => numbers().next() != numbers().nth(1),
            // A colour profile, a colour space by number, or an animation.
            b"iCCP" | b"cICP" | b"acTL" => true,
            _ => false,
        }
    }
}
