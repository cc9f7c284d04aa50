//! Turns a material's colours and heights into pixels, with soft light and shade painted in.

use std::f32::consts::TAU;

use crate::color::Color;
use crate::shape::{Point, length};

/// Pixels along a side of the finished image.
pub const SIDE: usize = 256;
/// Samples along a side: four to a pixel.
const FINE: usize = 2 * SIDE;

/// A material at one point.
#[derive(Clone, Copy)]
pub struct Surface {
    pub color: Color,
    /// In millimetres.
    pub height: f32,
}

impl Surface {
    /// Whichever stands higher, as a stone does out of its bed.
    pub fn over(self, bed: Self) -> Self {
        if self.height > bed.height { self } else { bed }
    }
}

pub fn bake(material: impl Fn(Point) -> Surface) -> Vec<Color> {
    let samples: Vec<_> = (0..FINE * FINE).map(|index| material(centre(index, FINE))).collect();
    let lit = light(&samples);
    let mut pixels: Vec<_> = (0..SIDE * SIDE)
        .map(|index| 2 * (index / SIDE * FINE + index % SIDE))
        .map(|first| (lit[first] + lit[first + 1] + lit[first + FINE] + lit[first + FINE + 1]) * 0.25)
        .collect();
    even_out(&mut pixels);
    pixels
}

fn centre(index: usize, side: usize) -> Point {
    [index % side, index / side].map(|step| (step as f32 + 0.5) / side as f32)
}

fn shifted(index: usize, [right, down]: [isize; 2]) -> usize {
    (index / FINE).wrapping_add_signed(down) % FINE * FINE + index.wrapping_add_signed(right) % FINE
}

/// Most of the depth comes from dark hollows, which look right under any lamp. The slanting light is kept weak, and
/// falls from the top of the image, which is up on a wall.
fn light(samples: &[Surface]) -> Vec<Color> {
    let heights: Vec<_> = samples.iter().map(|sample| sample.height).collect();
    let surroundings = [[1, 0], [0, 1], [1, 0], [0, 1]].into_iter().fold(heights.clone(), blur);
    let shade = |index: usize| {
        let rise = |[x, y]: [isize; 2]| heights[shifted(index, [x, y])] - heights[shifted(index, [-x, -y])];
        let slope = [[1, 0], [0, 1]].map(|way| rise(way) * FINE as f32 / 2000.0);
        let facing = (1.0 + 0.45 * slope[0] + 0.75 * slope[1]) / length([length(slope), 1.0]);
        let prominence = (heights[index] - surroundings[index]) * 0.055;
        (0.55 + 0.45 * facing) * (1.0 + prominence.clamp(-0.45, 0.08))
    };
    samples.iter().enumerate().map(|(index, sample)| sample.color * shade(index)).collect()
}

fn blur(values: Vec<f32>, [x, y]: [isize; 2]) -> Vec<f32> {
    let around = |index| (-5..=5).map(|step| values[shifted(index, [step * x, step * y])]).sum::<f32>() / 11.0;
    (0..values.len()).map(around).collect()
}

/// Takes out the waves of colour as long as the image: across a room, they are what shows the repeat.
fn even_out(pixels: &mut [Color]) {
    for [across, down] in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]] {
        for phase in [0.0, 0.25] {
            let wave = |index| {
                let [x, y] = centre(index, SIDE);
                libm::cosf(TAU * (across * x + down * y + phase))
            };
            for channel in 0..3 {
                let total: f32 = pixels.iter().map(|pixel| pixel.0[channel]).sum();
                let in_step: f32 = pixels.iter().enumerate().map(|(index, pixel)| pixel.0[channel] * wave(index)).sum();
                for (index, pixel) in pixels.iter_mut().enumerate() {
                    pixel.0[channel] *= 1.0 - 2.0 * in_step / total * wave(index);
                }
            }
        }
    }
}
