//! Polished half-metre tiles of veined marble, with a dark diamond where four meet.

use crate::bake::Surface;
use crate::color::Color;
use crate::noise::{chance, clouds, streaks, wobble};
use crate::shape::{Point, box_inset, length, offset, ramp, shoulder};

pub fn marble(at: Point) -> Surface {
    // The grid starts a quarter of a metre in, so the image's edge crosses no diamond.
    let [column, row] = at.map(|metres| u32::from((0.25..0.75).contains(&metres)));
    let local = offset([column as f32 / 2.0, row as f32 / 2.0], at);
    let outside_diamond = (0.5 - local[0].abs() - local[1].abs() - 0.07) * std::f32::consts::FRAC_1_SQRT_2;
    let (color, inset) = if outside_diamond > 0.0 {
        (pale(2 * row + column, local), box_inset(local, [0.5; 2], 0.0).min(outside_diamond))
    } else {
        (Color::hex(0x474b49).mix(Color::hex(0x8a8f88), 0.35 * vein(clouds(70, at, 12, 3), 0.4)), -outside_diamond)
    };
    let color = Color::hex(0x777064).mix(color, ramp(0.001, 0.003, inset));
    Surface { color, height: 1.6 * shoulder(inset, 0.006) }
}

fn pale(id: u32, [x, y]: Point) -> Color {
    let seed = 4200 + 20 * id;
    // Each tile is laid a different way round, so that the veins don't comb the whole floor in one direction.
    let (sin, cos) = libm::sincosf([0.6, 2.2, 2.6, 1.0][id as usize]);
    let turned = [x * cos + y * sin + chance(seed, 0), y * cos - x * sin];
    let flow = wobble(seed + 1, turned, 5, 6, 0.018);
    let bold = distance_to_zero(|at| streaks(seed + 2, at, [2, 9]), flow);
    let fine = streaks(seed + 3, wobble(seed + 4, turned, 8, 4, 0.016), [6, 16]);
    let strength = |which| ramp(-0.9, 0.7, clouds(seed + which, turned, 7, 2));
    let ground = Color::hex(0xb5afa3).mix(Color::hex(0xd0c8b8), 0.6 + 0.4 * clouds(seed + 5, flow, 9, 4));
    ground
        .mix(Color::hex(0x9a9894), 0.45 * vein(bold, 0.035) * strength(6))
        .mix(Color::hex(0x998b74), 0.5 * vein(fine, 0.14) * strength(7))
        .mix(Color::hex(0x6c6c6d), 0.6 * vein(bold, 0.0065) * strength(6))
}

/// Roughly, in metres. Going by the field's value alone would swell a vein into a blot wherever the field is flat.
fn distance_to_zero(field: impl Fn(Point) -> f32, [x, y]: Point) -> f32 {
    const STEP: f32 = 0.001;
    let here = field([x, y]);
    here * STEP / length([field([x + STEP, y]) - here, field([x, y + STEP]) - here])
}

/// A line with a sharp core and soft flanks, where `field` crosses zero.
fn vein(field: f32, width: f32) -> f32 {
    let near = (1.0 - field.abs() / width).max(0.0);
    near * near
}
