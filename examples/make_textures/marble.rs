//! Polished half-metre tiles of veined marble, with a dark diamond where four meet.

use crate::bake::Surface;
use crate::color::Color;
use crate::noise::{chance, clouds, streaks, wobble};
use crate::shape::{Point, box_inset, offset, ramp, shoulder};

pub fn marble(at: Point) -> Surface {
    // The grid starts a quarter of a metre in, so the image's edge crosses no diamond.
    let [column, row] = at.map(|metres| u32::from((0.25..0.75).contains(&metres)));
    let local = offset([column as f32 / 2.0, row as f32 / 2.0], at);
    let outside_diamond = (0.5 - local[0].abs() - local[1].abs() - 0.07) * std::f32::consts::FRAC_1_SQRT_2;
    let (color, inset) = if outside_diamond > 0.0 {
        (pale(2 * row + column, local), box_inset(local, [0.5; 2], 0.0).min(outside_diamond))
    } else {
        (Color::hex(0x3f_47_48).mix(Color::hex(0x8a_8f_88), 0.5 * vein(clouds(70, at, 12, 4), 0.14)), -outside_diamond)
    };
    let color = Color::hex(0x77_70_64).mix(color, ramp(0.001, 0.003, inset));
    Surface { color, height: 1.6 * shoulder(inset, 0.006) }
}

fn pale(id: u32, [x, y]: Point) -> Color {
    let seed = 4000 + 20 * id;
    // Each tile is laid a different way round, so that the veins don't comb the whole floor in one direction.
    let (sin, cos) = libm::sincosf([0.6, 2.2, 2.6, 1.0][id as usize]);
    let turned = [x * cos + y * sin + chance(seed, 0), y * cos - x * sin];
    let flow = wobble(seed + 1, turned, 5, 5, 0.022);
    let bold = streaks(seed + 2, flow, [2, 6]);
    let fine = streaks(seed + 3, wobble(seed + 4, turned, 8, 4, 0.016), [5, 12]);
    let strength = |which| ramp(-0.6, 0.6, clouds(seed + which, turned, 5, 2));
    let ground = Color::hex(0xb9_b4_aa).mix(Color::hex(0xd3_cc_bd), 0.6 + 0.4 * clouds(seed + 5, flow, 9, 4));
    ground
        .mix(Color::hex(0x9a_98_94), 0.4 * vein(bold, 0.45) * strength(6))
        .mix(Color::hex(0x99_8b_74), 0.5 * vein(fine, 0.1) * strength(7))
        .mix(Color::hex(0x6c_6c_6d), 0.65 * vein(bold, 0.07) * strength(6))
}

/// A line with a sharp core and soft flanks, where `field` crosses zero.
fn vein(field: f32, width: f32) -> f32 {
    let near = (1.0 - field.abs() / width).max(0.0);
    near * near
}
