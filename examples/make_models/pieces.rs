//! Small pieces that several models are put together from.

use crate::{
    paint::Paint,
    shape::{Face, Point, Shape, X, Y, Z, lathe, polar},
};

fn distance(from: Point, to: Point) -> f64 {
    [X, Y, Z].map(|axis| (to[axis] - from[axis]) * (to[axis] - from[axis])).iter().sum::<f64>().sqrt()
}

/// A square rod with open ends, which other pieces must hide.
pub fn rod(paint: Paint, radius: f64, from: Point, to: Point) -> Shape {
    lathe(paint, 4, &[[radius, 0.0], [radius, distance(from, to)]]).turned(Y, 45.0).aimed(from, to)
}

/// A closed shaft, with a radius for each end.
pub fn limb(paint: Paint, sides: usize, [first, last]: [f64; 2], from: Point, to: Point) -> Shape {
    let length = distance(from, to);
    lathe(paint, sides, &[[0.0, 0.0], [first, 0.0], [last, length], [0.0, length]]).aimed(from, to)
}

/// A closed, square timber.
pub fn beam(paint: Paint, width: f64, from: Point, to: Point) -> Shape {
    limb(paint, 4, [width * std::f64::consts::FRAC_1_SQRT_2; 2], from, to)
}

/// About the origin.
pub fn ball(paint: Paint, radius: f64) -> Shape {
    let profile = [[0.0, -1.0], [0.7, -0.7], [1.0, 0.0], [0.7, 0.7], [0.0, 1.0]];
    lathe(paint, 7, &profile).scaled([radius; 3])
}

/// A flat face that looks along +Z, from a convex outline in x and y, counter-clockwise.
pub fn pane(paint: Paint, outline: &[[f64; 2]], z: f64) -> Shape {
    Shape(vec![Face { paint, corners: outline.iter().map(|&[x, y]| [x, y, z]).collect() }])
}

/// `count` values from `first` to `last`, evenly apart.
pub fn spread(first: f64, last: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| first + (last - first) * index as f64 / (count - 1) as f64)
}

/// A number from -1 to 1 that looks random.
pub fn jitter(seed: usize) -> f64 {
    libm::sin(1.0 + 7.31 * (seed * seed) as f64)
}

/// An uneven mound that stands on y = 0, with no underside.
pub fn boulder(paint: Paint, radius: f64, height: f64, seed: usize) -> Shape {
    const SIDES: usize = 6;
    let corner = |side: usize, is_upper: bool| {
        let seed = 20 * seed + 2 * (side % SIDES) + usize::from(is_upper);
        let (reach, turn, y) = if is_upper { (0.72, 0.5, 0.68 + 0.14 * jitter(seed + 7)) } else { (1.0, 0.0, 0.0) };
        let degrees = 360.0 * ((side % SIDES) as f64 + turn) / SIDES as f64;
        let [z, x] = polar(radius * reach * (1.0 + 0.2 * jitter(seed)), degrees);
        [x, height * y, z]
    };
    let triangles = (0..SIDES).flat_map(|side| {
        let [low, next_low] = [side, side + 1].map(|side| corner(side, false));
        let [high, next_high] = [side, side + 1].map(|side| corner(side, true));
        [[low, next_low, high], [next_low, next_high, high], [high, next_high, [0.0, height, 0.0]]]
    });
    Shape(triangles.map(|corners| Face { paint, corners: corners.into() }).collect())
}

/// Flat links, every other one turned edge-on.
pub fn chain(paint: Paint, from: Point, to: Point) -> Shape {
    let length = distance(from, to);
    let count = (length / 0.075).round();
    let link = lathe(paint, 4, &[[0.0, -0.012], [0.04, 0.5 * length / count], [0.0, length / count + 0.012]]);
    let links = (0..count as usize).map(|index| {
        let flat = link.clone().scaled([1.0, 1.0, 0.35]);
        flat.turned(Y, 90.0 * index as f64).moved([0.0, length * index as f64 / count, 0.0])
    });
    links.sum::<Shape>().aimed(from, to)
}
