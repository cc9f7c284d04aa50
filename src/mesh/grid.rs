//! The grid that every vertex lies on: the spacing of 32-bit floats at the level's far corner.
//!
//! A group's position plus a vertex's is then exact, so two meshes that meet have the very same vertices in the world,
//! whatever the cell size.

use crate::{
    geom::{Point, Subcells, X, Z, lifted},
    spec::Spec,
};

/// Metres a step, along x, y and z.
#[derive(Clone, Copy, Debug)]
pub(super) struct FloatGrid([f64; 3]);

impl FloatGrid {
    /// For a mesh in a frame of its own.
    pub const FINE: Self = Self([1.0 / 16_384.0; 3]);

    pub fn new(spec: &Spec) -> Self {
        let far_corner = lifted([spec.map.extent() + spec.map.cell_size; 2], spec.top().max(0.001));
        Self(far_corner.map(|extent| f64::from((extent as f32).next_up() - extent as f32)))
    }

    /// Metres, along the ground.
    pub fn step(&self) -> f64 {
        self.0[0]
    }

    pub fn steps(&self, metres: f64) -> i32 {
        (snapped(metres, self.step()) / self.step()) as i32
    }

    pub fn steps_of_subcells(&self, subcells: i32, cell_size: f64) -> i32 {
        self.steps(Subcells::metres(subcells, cell_size))
    }

    pub fn metres(&self, point: [i32; 2]) -> [f64; 2] {
        [f64::from(point[X]) * self.step(), f64::from(point[Z]) * self.step()]
    }

    /// Two heights, each moved towards the other until it is on the grid.
    pub fn between(&self, [low, high]: [f64; 2]) -> [f64; 2] {
        let step = self.0[1];
        [(low / step).ceil() * step, (high / step).floor() * step]
    }

    pub fn snap(&self, [x, y, z]: Point) -> Point {
        [snapped(x, self.0[0]), snapped(y, self.0[1]), snapped(z, self.0[2])]
    }
}

/// `step` is a power of two. Adding so much leaves a double no bits finer than it; `round` would be a library call.
fn snapped(metres: f64, step: f64) -> f64 {
    const ROUNDER: f64 = (3u64 << 51) as f64;
    (metres + ROUNDER * step) - ROUNDER * step
}
