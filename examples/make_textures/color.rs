//! Colours as sRGB values from 0 to 255, which mix the way they do in a paint program.

use std::ops::{Add, Mul};

#[derive(Clone, Copy, Default)]
pub struct Color(pub [f32; 3]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r as f32, g as f32, b as f32])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        self * (1.0 - share) + other * share
    }

    pub fn luma(self) -> f32 {
        let [r, g, b] = self.0;
        0.3 * r + 0.59 * g + 0.11 * b
    }

    pub fn distance_squared(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b)).sum()
    }
}

impl Add for Color {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|channel| self.0[channel] + other.0[channel]))
    }
}

impl Mul<f32> for Color {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        Self(self.0.map(|value| value * gain))
    }
}
