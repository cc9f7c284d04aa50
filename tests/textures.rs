//! The committed built-in textures are small, plain PNGs that tile without a seam or a blotch.

use std::{fs, io::Cursor, path::Path};

const NAMES: [&str; 8] = ["flagstone", "cobblestone", "brick", "planks", "dirt", "marble", "rock", "water"];
const SIDE: usize = 256;
/// An edge may be this many times as sharp as the sharpest of the lines near it.
const MAX_SEAM: f64 = 1.25;
/// No square of a quarter of the image may stray further from the whole's colour, out of 255.
const MAX_BLOTCH: f64 = 3.0;

fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/assets/textures/{name}.png"))).unwrap()
}

/// One colour channel, row by row.
type Plane = Vec<Vec<f64>>;

fn planes(name: &str) -> [Plane; 3] {
    let mut decoder = png::Decoder::new(Cursor::new(file(name)));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!(
        (frame.width, frame.height, frame.color_type),
        (SIDE as u32, SIDE as u32, png::ColorType::Rgb),
        "{name}"
    );
    [0, 1, 2].map(|channel| plane(|x, y| f64::from(bytes[3 * (y * SIDE + x) + channel])))
}

fn plane(value: impl Fn(usize, usize) -> f64) -> Plane {
    (0..SIDE).map(|y| (0..SIDE).map(|x| value(x, y)).collect()).collect()
}

/// How sharp the worse of the two wrapped edges is, as a multiple of the sharpest line within three pixels of it.
fn seam(image: &Plane) -> f64 {
    let across_rows = |rows: &Plane| {
        let step = |y: usize| rows[y].iter().zip(&rows[(y + 1) % SIDE]).map(|(a, b)| (a - b).abs()).sum::<f64>();
        step(SIDE - 1) / (0..3).chain(SIDE - 4..SIDE - 1).map(step).fold(0.0, f64::max)
    };
    across_rows(image).max(across_rows(&plane(|x, y| image[x][y])))
}

/// The furthest that the mean of a half-metre square, anywhere on the tiled image, is from the image's mean.
fn blotch(image: &Plane) -> f64 {
    let mean = |left: usize, top: usize, side: usize| {
        let row = |y: usize| (left..left + side).map(|x| image[y % SIDE][x % SIDE]).sum::<f64>();
        (top..top + side).map(row).sum::<f64>() / (side * side) as f64
    };
    let whole = mean(0, 0, SIDE);
    let corners = (0..SIDE).step_by(32).flat_map(|top| (0..SIDE).step_by(32).map(move |left| (left, top)));
    corners.map(|(left, top)| (mean(left, top, SIDE / 2) - whole).abs()).fold(0.0, f64::max)
}

#[test]
fn each_is_under_40_kb() {
    for name in NAMES {
        let bytes = file(name).len();
        assert!(bytes < 40_000, "{name} has {bytes} bytes");
    }
}

/// The Khronos validator warns of colour-space and pixel-shape chunks.
#[test]
fn each_holds_nothing_but_pixels() {
    for name in NAMES {
        let bytes = file(name);
        let mut chunks = &bytes[8..];
        while let Some((length, rest)) = chunks.split_first_chunk() {
            let kind = String::from_utf8_lossy(&rest[..4]);
            assert!(["IHDR", "PLTE", "IDAT", "IEND"].contains(&&*kind), "{name} has a {kind} chunk");
            chunks = &rest[u32::from_be_bytes(*length) as usize + 8..];
        }
    }
}

#[test]
fn edges_meet_as_smoothly_as_the_inside() {
    for name in NAMES {
        for image in planes(name) {
            let seam = seam(&image);
            assert!(seam < MAX_SEAM, "{name} has a seam {seam:.2} times as sharp as its surroundings");
        }
    }
}

#[test]
fn no_patch_stands_out_from_afar() {
    for name in NAMES {
        for image in planes(name) {
            let blotch = blotch(&image);
            assert!(blotch < MAX_BLOTCH, "{name} has a patch {blotch:.1} off its mean");
        }
    }
}

#[test]
fn the_measures_catch_a_crop_and_a_stain() {
    for name in NAMES {
        let [_, green, _] = planes(name);
        let cropped = plane(|x, y| green[y][x * 7 / 8]);
        let stained = plane(|x, y| green[y][x] * if x < 100 && y < 100 { 0.85 } else { 1.0 });
        assert!(seam(&cropped) > MAX_SEAM, "{name}");
        assert!(blotch(&stained) > MAX_BLOTCH, "{name}");
    }
}
