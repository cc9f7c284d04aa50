//! The one field of Exif that importers act on. Browsers turn an image as it says; Godot and Blender don't.

const ORIENTATION_TAG: usize = 0x0112;
const UPRIGHT: usize = 1;
/// An entry is a tag and a type of two bytes each, then a count and a value of four.
const ENTRY_BYTES: usize = 12;

/// Whether `tiff`, the body of an Exif block, asks for its image to be turned or mirrored.
pub(super) fn turns_the_image(tiff: &[u8]) -> bool {
    orientation(tiff).is_some_and(|orientation| orientation != UPRIGHT)
}

fn orientation(tiff: &[u8]) -> Option<usize> {
    let number = |at: usize, length: usize| {
        let digits = tiff.get(at..)?.get(..length)?.iter();
        let append = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        Some(if tiff.starts_with(b"MM") { digits.fold(0, append) } else { digits.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + ENTRY_BYTES * index);
    let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))?;
    number(entry + 8, 2)
}
