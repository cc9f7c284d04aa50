//! An image file: checked once, then passed through byte for byte.

use std::{borrow::Cow, io::Cursor};

use zune_jpeg::{JpegDecoder, zune_core::options::DecoderOptions};

/// Pixels. No graphics card takes more, and it bounds the work of checking a file.
const MAX_SIDE: usize = 16_384;

#[derive(Debug)]
pub(crate) struct Image {
    /// Safe in a file name on every platform.
    pub stem: String,
    pub bytes: Cow<'static, [u8]>,
    pub hash: blake3::Hash,
    is_png: bool,
}

impl Image {
    pub fn built_in(stem: &str, png: &'static [u8]) -> Self {
        Self { stem: stem.to_owned(), hash: blake3::hash(png), bytes: png.into(), is_png: true }
    }

    /// Decodes all of it, as a file cut short has a good header. The error is the cause.
    pub fn new(stem: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let is_png = bytes.starts_with(b"\x89PNG");
        if is_png {
            check_png(&bytes).map_err(|cause| format!("the PNG can't be decoded: {cause}"))?;
        } else if bytes.starts_with(b"\xff\xd8") {
            check_jpeg(&bytes).map_err(|cause| format!("the JPEG can't be decoded: {}", cause.to_string().trim()))?;
        } else {
            return Err(super::not_a("PNG or JPEG", &bytes));
        }
        // Lower case, as two names that differ only in case are one file on some systems.
        let stem = stem
            .to_lowercase()
            .chars()
            .take(40)
            .map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' })
            .collect();
        Ok(Self { stem, hash: blake3::hash(&bytes), bytes: bytes.into(), is_png })
    }

    pub fn mime_type(&self) -> &'static str {
        if self.is_png { "image/png" } else { "image/jpeg" }
    }

    /// Relative to the output folder.
    pub fn shared_path(&self) -> String {
        format!("textures/{}_{}.{}", self.stem, &self.hash.to_hex()[..16], if self.is_png { "png" } else { "jpg" })
    }
}

fn check_png(bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    let (width, height) = reader.info().size();
    if width.max(height) as usize > MAX_SIDE {
        return Err(format!("{width} × {height} pixels is past the limit of 16,384 a side").into());
    }
    while reader.next_row()?.is_some() {}
    Ok(reader.finish()?)
}

fn check_jpeg(bytes: &[u8]) -> Result<(), zune_jpeg::errors::DecodeErrors> {
    let options = DecoderOptions::default().set_strict_mode(true).set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
    JpegDecoder::new_with_options(Cursor::new(bytes), options).decode().map(drop)
}
