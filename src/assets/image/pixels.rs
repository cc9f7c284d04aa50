//! Images that not every importer reads, decoded and stored as PNGs.

use std::{
    io::Cursor,
    sync::{Mutex, MutexGuard},
};

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image_webp::WebPDecoder;
use png::ColorType;

use super::{Decoded, check_size};
use crate::{assets::MAX_FILE_BYTES, sync::locked};

/// A small file can decode to gigabytes, so only one thread at a time decodes an image of more pixels than this.
const LARGE: u32 = 2048 * 2048;

/// Checks the size of an image that is about to be decoded whole. Keep the result until its pixels are dropped.
pub(super) fn wait_for_memory(width: u32, height: u32) -> Decoded<Option<MutexGuard<'static, ()>>> {
    static TURN: Mutex<()> = Mutex::new(());
    check_size(width, height)?;
    Ok((width * height > LARGE).then(|| locked(&TURN)))
}

/// Of an animation, the first frame.
pub(super) fn webp_as_png(bytes: &[u8]) -> Decoded<Vec<u8>> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    let _turn = wait_for_memory(width, height)?;
    let mut pixels = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
    decoder.read_image(&mut pixels)?;
    as_png(width, height, if decoder.has_alpha() { ColorType::Rgba } else { ColorType::Rgb }, &pixels)
}

/// The largest mipmap of a Basis Universal texture, which is the only kind of KTX2 that glTF allows.
pub(super) fn ktx2_as_png(bytes: &[u8]) -> Decoded<Vec<u8>> {
    let damaged = |_| "it is damaged, or not compressed with ETC1S or UASTC";
    // The transcoder allocates what the header claims, unchecked: here, the unpacked length of the first mipmap.
    let claimed = bytes.get(96..).and_then(|rest| rest.first_chunk()).map(|&length| u64::from_le_bytes(length));
    if claimed.is_some_and(|length| length > MAX_FILE_BYTES) {
        return Err("unpacked, it is larger than the limit of 256 MiB".into());
    }
    let transcoder = Transcoder::new(bytes).map_err(damaged)?;
    let (width, height) = transcoder.base_dimensions();
    let _turn = wait_for_memory(width, height)?;
    let pixels = transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(damaged)?;
    as_png(width, height, ColorType::Rgba, &pixels)
}

pub(super) fn as_png(width: u32, height: u32, color: ColorType, pixels: &[u8]) -> Decoded<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    // The slower settings go through `flate2`, whose bytes depend on its backend and on the CPU.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("as a PNG it would be larger than the limit of 256 MiB".into());
    }
    Ok(bytes)
}
