//! Distances and curves that the materials share.

/// Metres right and down from the image's corner.
pub type Point = [f32; 2];

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A worn edge in profile: steep at `inset` 0, and level at 1 from `width` on.
pub fn shoulder(inset: f32, width: f32) -> f32 {
    let rest = 1.0 - (inset / width).clamp(0.0, 1.0);
    1.0 - rest * rest
}

pub fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

/// The way to `at` from the nearest repeat of `centre`.
pub fn offset(centre: Point, at: Point) -> Point {
    [at[0] - centre[0], at[1] - centre[1]].map(|way| way - way.round())
}

/// How far `at` lies inside a rounded rectangle centred on the origin; negative outside.
pub fn box_inset(at: Point, size: Point, radius: f32) -> f32 {
    let [x, y] = [0, 1].map(|axis| at[axis].abs() - size[axis] / 2.0 + radius);
    radius - length([x.max(0.0), y.max(0.0)]) - x.max(y).min(0.0)
}
