//! Squared blocks in mortar: flagstones and bricks.

use crate::bake::Surface;
use crate::color::Color;
use crate::noise::{chance, clouds, jitter, spots, wobble};
use crate::shape::{Point, box_inset, offset, ramp, shoulder};

/// Left, top, width and height, in sixths of a metre. No joint runs right across, so none draws a line through a room.
const SLABS: [[u8; 4]; 10] = [
    [0, 0, 3, 2],
    [3, 5, 2, 2],
    [5, 0, 1, 1],
    [3, 1, 1, 1],
    [4, 1, 2, 3],
    [0, 2, 2, 2],
    [2, 2, 2, 3],
    [5, 4, 3, 2],
    [4, 4, 1, 1],
    [2, 5, 1, 1],
];

pub fn flagstone(at: Point) -> Surface {
    // Half a step in, so that no joint lies along the image's edge.
    let cut = wobble(1, at, 5, 4, 0.0042).map(|metres| metres + 1.0 / 12.0);
    let slab = |(id, slab): (u32, [u8; 4])| {
        let [left, top, width, height] = slab.map(|sixths| f32::from(sixths) / 6.0);
        let local = offset([left + width / 2.0, top + height / 2.0], cut);
        let inset = box_inset(local, [width - 0.008, height - 0.008], 0.012 + 0.016 * chance(2, id));
        (inset > 0.0).then(|| riven_face(id, at, inset))
    };
    let bed = mortar(at, Color::hex(0x554d41));
    (0..).zip(SLABS).find_map(slab).map_or(bed, |stone| stone.over(bed))
}

/// Sandstone splits along its layers, which leaves shallow terraces.
fn riven_face(id: u32, at: Point, inset: f32) -> Surface {
    let seed = 100 + 10 * id;
    let layers = 1.7 * clouds(seed, at, 4, 4);
    let terraces = layers.floor() + ramp(0.0, 0.2, layers - layers.floor());
    let chip = ramp(0.0, 0.9, clouds(seed + 1, at, 11, 3));
    let pit = spots(seed + 2, at, 60, 0.09).map_or(0.0, |pit| pit.dome);
    let face = 10.5 + 1.6 * terraces + 0.33 * clouds(3, at, 36, 3) - 1.8 * pit;
    let warmth = 0.5 + 0.5 * jitter(4, id) + 0.22 * clouds(seed + 3, at, 9, 4);
    let tone = 1.0 + 0.055 * jitter(7, id) + 0.05 * clouds(seed + 4, at, 14, 4) + 0.05 * clouds(6, at, 100, 2);
    let grime = 0.87 + 0.13 * ramp(0.0, 0.05, inset);
    Surface {
        color: Color::hex(0x8f8a81).mix(Color::hex(0x9f917c), warmth) * tone * grime,
        height: face * shoulder(inset - 0.003 * chip, 0.015 + 0.024 * chip),
    }
}

const COURSES: u32 = 10;
const BRICKS_A_COURSE: u32 = 4;

pub fn brick(at: Point) -> Surface {
    // Half a course in, likewise.
    let [x, y] = wobble(10, at, 14, 3, 0.0014).map(|metres| metres + 0.05);
    let size = [1.0 / BRICKS_A_COURSE as f32, 1.0 / COURSES as f32];
    let course = (y.rem_euclid(1.0) / size[1]) as u32 % COURSES;
    let start = size[0] * (0.5 * (course % 2) as f32 + 0.05 * jitter(11, course));
    let column = ((x - start).rem_euclid(1.0) / size[0]) as u32 % BRICKS_A_COURSE;
    let id = course * BRICKS_A_COURSE + column;

    let centre = [start + (column as f32 + 0.5) * size[0], (course as f32 + 0.5) * size[1] + 0.001 * jitter(12, id)];
    let local = offset(centre, [x, y]);
    let askew = [local[0], local[1] + 0.012 * jitter(13, id) * local[0]];
    let inset = box_inset(askew, size.map(|side| side - 0.009), 0.009);

    let seed = 1000 + 10 * id;
    let chip = ramp(0.1, 0.9, clouds(seed, at, 16, 3));
    let pit = spots(14, at, 70, 0.14).map_or(0.0, |pit| pit.dome);
    let face = 8.0 + 1.2 * jitter(15, id) + 1.0 * clouds(seed + 1, at, 18, 4) - 1.8 * pit;
    let firing = 0.5 + 0.35 * jitter(16, id) + 0.25 * clouds(seed + 2, at, 10, 3);
    let lime = 0.3 * ramp(0.0, 0.9, clouds(seed + 3, at, 16, 4));
    let clay = Color::hex(0x77564a).mix(Color::hex(0x976f57), firing).mix(Color::hex(0xa3927d), lime);
    let tone = 1.0 + 0.035 * jitter(17, id) + 0.055 * clouds(18, at, 64, 3);
    let brick = Surface { color: clay * tone, height: face * shoulder(inset - 0.003 * chip, 0.008 + 0.014 * chip) };
    brick.over(mortar(at, Color::hex(0x686055)))
}

fn mortar(at: Point, color: Color) -> Surface {
    let sand = clouds(20, at, 48, 3);
    Surface { color: color * (1.0 + 0.1 * sand + 0.08 * clouds(21, at, 9, 2)), height: 1.2 + 0.4 * sand }
}
