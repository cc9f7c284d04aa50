//! Whatever its format and metadata, an image reaches the level as a plain PNG or JPEG.

use std::io::Cursor;

use serde_json::json;

use super::{Draft, data_uri, fixture};
use crate::support::{Project, textured};

/// The colours of each fixture's quarters, from its top left.
const QUARTERS: [[u8; 4]; 4] = [[220, 40, 40, 255], [40, 180, 60, 255], [40, 60, 220, 255], [230, 210, 50, 128]];

/// The bytes of the level's last image, whose type must be stated truly.
fn last_image(project: &Project) -> Vec<u8> {
    project.build(&[]).succeeds();
    let level = gltf::Gltf::from_slice(&project.read("out/crypt.glb")).unwrap();
    let gltf::image::Source::View { view, mime_type } = level.images().last().unwrap().source() else { panic!() };
    let bytes = level.blob.as_ref().unwrap()[view.offset()..][..view.length()].to_vec();
    assert!(bytes.starts_with(if mime_type == "image/png" { b"\x89P" } else { b"\xff\xd8" }));
    bytes
}

/// What becomes of `image`, which must be the same as a texture, inside a model and beside one.
fn carried(image: &[u8]) -> Vec<u8> {
    let (texture, beside) = (Project::with_crypt(textured("art.img")), Draft::new().paint("art.img").placed());
    let inside = Draft::new().paint(&data_uri(image)).placed();
    let [texture, beside, inside] = [texture, beside, inside].map(|project| {
        project.write("configs/art.img", image);
        last_image(&project)
    });
    assert!(texture == beside && texture == inside);
    texture
}

#[track_caller]
fn assert_shows_the_quarters(png: &[u8], channels: usize) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().buffer_size(), 32 * 32 * channels);
    for ((x, y), wanted) in [(8, 8), (24, 8), (8, 24), (24, 24)].into_iter().zip(QUARTERS) {
        let seen = &pixels[(32 * y + x) * channels..][..channels];
        assert!(seen.iter().zip(wanted).all(|(seen, wanted)| seen.abs_diff(wanted) <= 10), "{seen:?}, not {wanted:?}");
    }
}

#[test]
fn other_formats_and_colour_spaces_become_pngs() {
    for name in ["cmyk.jpg", "rgb.jpg", "lossy.webp"] {
        assert_shows_the_quarters(&carried(&fixture(name)), 3);
    }
    for name in ["lossless.webp", "etc1s.ktx2", "uastc.ktx2"] {
        assert_shows_the_quarters(&carried(&fixture(name)), 4);
    }
}

#[test]
fn a_texture_takes_its_extension_s_image_only_if_it_has_no_other() {
    for (extension, name) in [("EXT_texture_webp", "lossless.webp"), ("KHR_texture_basisu", "uastc.ktx2")] {
        let mut draft = Draft::new();
        draft.paint(&data_uri(&fixture("moss.jpg"))).require(extension);
        let source = draft.push("/images", json!({ "uri": data_uri(&fixture(name)) }));
        draft.set("/textures", json!([{ "extensions": { extension: { "source": source } } }]));
        let project = draft.placed();
        assert_shows_the_quarters(&last_image(&project), 4);
        assert!(!project.model("out/crypt.glb").to_string().contains(extension));
        assert!(last_image(&draft.set("/textures/0/source", json!(0)).placed()) == fixture("moss.jpg"));
    }
}

/// An Exif block with a width and then an orientation, in either byte order.
fn exif(orientation: u8, is_big_endian: bool) -> Vec<u8> {
    let big: [&[u8]; 4] =
        [b"MM\0*\0\0\0\x08\0\x02", b"\x01\0\0\x03\0\0\0\x01\0\x20\0\0", b"\x01\x12\0\x03\0\0\0\x01\0", b""];
    let little: [&[u8]; 4] =
        [b"II*\0\x08\0\0\0\x02\0", b"\0\x01\x03\0\x01\0\0\0\x20\0\0\0", b"\x12\x01\x03\0\x01\0\0\0", b"\0"];
    let [header, width, tag, padding] = if is_big_endian { big } else { little };
    [header, width, tag, &[orientation], padding, &[0; 6]].concat()
}

#[test]
fn a_jpeg_loses_only_the_metadata_that_changes_its_look() {
    let plain = fixture("moss.jpg");
    // After the 20 bytes of the signature and the JFIF segment.
    let with = |marker: u8, body: &[u8]| {
        [&plain[..20], &[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body, &plain[20..]].concat()
    };
    let turned = |orientation, is_big_endian| with(0xe1, &[b"Exif\0\0", &*exif(orientation, is_big_endian)].concat());
    let stretched = [&plain[..14], &[0, 2, 0, 1], &plain[18..]].concat();
    for image in
        [turned(3, true), turned(2, false), turned(8, false), with(0xe2, b"ICC_PROFILE\0\x01\x01P3"), stretched]
    {
        assert!(carried(&image) == plain);
    }
    for image in [turned(1, true), turned(1, false), with(0xfe, b"a comment"), plain.clone()] {
        assert!(carried(&image) == image);
    }
}

#[test]
fn a_png_loses_its_metadata_if_any_of_it_changes_its_look() {
    // 16 bits deep, with a transparent colour.
    let with = |chunks: &[(&[u8; 4], Vec<u8>)]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_trns(vec![1, 2]);
        let mut writer = encoder.write_header().unwrap();
        chunks.iter().for_each(|(kind, body)| writer.write_chunk(png::chunk::ChunkType(**kind), body).unwrap());
        writer.write_image_data(&[1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
        writer.finish().unwrap();
        bytes
    };
    let words = |numbers: &[u32]| numbers.iter().flat_map(|n| n.to_be_bytes()).collect::<Vec<_>>();
    for chunk in [
        (b"gAMA", words(&[100_000])),
        (b"cHRM", words(&[31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6_000])),
        (b"iCCP", b"P3\0\0\x78\x9c\x03\0\0\0\0\x01".to_vec()),
        (b"cICP", vec![12, 13, 0, 1]),
        (b"eXIf", exif(6, true)),
        (b"pHYs", [words(&[2, 1]), vec![0]].concat()),
    ] {
        assert!(carried(&with(&[chunk])) == with(&[]));
    }
    let as_blender_saves = with(&[
        (b"sRGB", vec![0]),
        (b"gAMA", words(&[45_455])),
        (b"cHRM", words(&[31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6_000])),
        (b"eXIf", exif(1, true)),
        (b"pHYs", [words(&[2835, 2835]), vec![1]].concat()),
    ]);
    assert!(carried(&as_blender_saves) == as_blender_saves);
}

#[test]
fn a_header_that_claims_too_much_is_refused_before_decoding() {
    // The width, and the unpacked length of the first mipmap.
    for (at, cause) in [(21, "16,384 a side"), (101, "limit of 256 MiB")] {
        let (project, mut image) = (Project::with_crypt(textured("art.ktx2")), fixture("uastc.ktx2"));
        image[at] = 0x41;
        project.write("configs/art.ktx2", image);
        project.build(&[]).fails(&["the image `art.ktx2`", "crypt.toml:4:", cause]);
    }
}
