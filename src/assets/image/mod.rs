//! An image file, checked once and brought into a form that every importer shows alike.
//!
//! A plain PNG or JPEG passes through byte for byte. One with metadata that only some importers act on loses that
//! metadata and keeps its pixels. Any other image is decoded, and stored as a PNG.

mod exif;
mod jpeg;
mod pixels;
mod png;

use std::{borrow::Cow, error::Error, sync::Arc};

use super::Fault;

/// Pixels. No graphics card takes more, and it bounds the work of checking a file.
const MAX_SIDE: usize = 16_384;

type Decoded<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Debug)]
pub(crate) struct Image {
    /// Safe in a file name on every platform.
    pub stem: String,
    /// Shared by all names of the image.
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub hash: blake3::Hash,
}

impl Image {
    pub fn built_in(stem: &str, png: &'static [u8]) -> Self {
        Self { stem: stem.to_owned(), hash: blake3::hash(png), bytes: Arc::new(png.into()) }
    }

    /// Decodes all of it, as a file cut short has a good header. It has no name yet.
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, Fault> {
        let (format, portable) = if bytes.starts_with(png::SIGNATURE) {
            ("PNG", png::portable(bytes))
        } else if bytes.starts_with(jpeg::SIGNATURE) {
            ("JPEG", jpeg::portable(bytes))
        } else if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") {
            ("WebP", pixels::webp_as_png(&bytes))
        } else if bytes.starts_with(b"\xabKTX 20") {
            ("KTX2", pixels::ktx2_as_png(&bytes))
        } else {
            return Err(unusable("it isn't a PNG, JPEG, WebP or KTX2 image".into()));
        };
        let mut bytes = portable
            .map_err(|cause| unusable(format!("the {format} can't be decoded: {}", cause.to_string().trim())))?;
        bytes.shrink_to_fit();
        Ok(Self { stem: String::new(), hash: blake3::hash(&bytes), bytes: Arc::new(bytes.into()) })
    }

    pub(super) fn named(&self, name: &str) -> Arc<Self> {
        // Lower case, as two names that differ only in case are one file on some systems.
        let name = name.to_lowercase();
        let stem = name.chars().take(40).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        Arc::new(Self { stem, ..self.clone() })
    }

    fn is_png(&self) -> bool {
        self.bytes.starts_with(png::SIGNATURE)
    }

    pub fn mime_type(&self) -> &'static str {
        if self.is_png() { "image/png" } else { "image/jpeg" }
    }

    /// Relative to the output folder.
    pub fn shared_path(&self) -> String {
        format!("textures/{}_{}.{}", self.stem, &self.hash.to_hex()[..16], if self.is_png() { "png" } else { "jpg" })
    }
}

fn unusable(cause: String) -> Fault {
    Fault::new(cause, "export it again as a PNG or a JPEG")
}

fn check_size(width: u32, height: u32) -> Decoded<()> {
    if width.max(height) as usize > MAX_SIDE {
        return Err(format!("{width} × {height} pixels is past the limit of 16,384 a side").into());
    }
    Ok(())
}
