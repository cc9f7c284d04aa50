//! The models of `configs/mine.toml`.

use crate::{
    glb::Part,
    paint::Paint::{self, Amber, Crystal, Gold, Iron, Oak, Rubble, Rust, Slate, Timber, Walnut},
    pieces::{beam, boulder, jitter, limb, rod, spread},
    shape::{Shape, X, Y, Z, block, lathe, polar},
};

pub fn models() -> Vec<Part> {
    vec![timbers(), shoring(), cart(), rails(), ore(), crystals(), lantern(), stalagmites(), crate_of_ore()]
}

/// Two posts and a cap, braced at the corners: 2 m wide and 2.6 m high.
fn timber_set() -> Shape {
    let post = block(Timber, [0.82, 0.99], [0.0, 2.38], [-0.11, 0.11])
        + beam(Walnut, 0.11, [0.9, 1.92, 0.0], [0.48, 2.44, 0.0])
        + block(Iron, [0.81, 1.0], [2.24, 2.31], [-0.12, 0.12]);
    post.paired() + block(Timber, [-1.0, 1.0], [2.38, 2.6], [-0.14, 0.14])
}

/// For a doorway.
fn timbers() -> Part {
    Part::new("timbers", timber_set())
}

/// Boards that hold back a wall, and the props that hold them.
fn shoring() -> Part {
    let boards = spread(0.3, 2.0, 6).enumerate().map(|(row, y)| {
        let board = block(Paint::board(row), [-1.05, 1.05], [-0.11, 0.11], [-0.16, -0.11]);
        board.turned(Z, 2.5 * jitter(row)).moved([0.08 * jitter(row + 9), y, 0.0])
    });
    let raker =
        beam(Timber, 0.12, [0.9, 0.06, 0.6], [0.9, 1.5, 0.03]) + block(Walnut, [0.8, 1.0], [0.0, 0.12], [0.11, 0.75]);
    Part::new("shoring", timber_set() + boards.sum() + raker.paired())
}

/// Along x.
fn track(length: f64) -> Shape {
    let sleepers =
        spread(0.25 - length / 2.0, length / 2.0 - 0.25, (2.0 * length) as usize).enumerate().map(|(index, x)| {
            block(Timber, [-0.08, 0.08], [0.0, 0.05], [-0.52, 0.52]).turned(Y, 4.0 * jitter(index)).moved([x, 0.0, 0.0])
        });
    sleepers.sum::<Shape>() + block(Iron, [-length / 2.0, length / 2.0], [0.05, 0.11], [0.31, 0.37]).around(2)
}

/// 2 m of track, which continues the cart's.
fn rails() -> Part {
    Part::new("rails", track(2.0))
}

/// A mound of broken stone, with nuggets in it.
fn heap(radius: f64, height: f64, lumps: usize) -> Shape {
    let lumps = (0..lumps).map(|index| {
        let out = ((index as f64 + 0.5) / lumps as f64).sqrt();
        let [x, z] = polar(0.95 * radius * out, 137.5 * index as f64);
        let (paint, size) = if index % 3 == 1 { (Gold, 0.2 * radius) } else { (Slate, 0.27 * radius) };
        boulder(paint, size, 1.3 * size, index).moved([x, (height * (1.0 - out) - 0.5 * size).max(0.0), z])
    });
    lathe(Rubble, 7, &[[1.1 * radius, 0.0], [0.0, height]]) + lumps.sum()
}

/// Full of ore, on 2 m of track.
fn cart() -> Part {
    let oblong = |shape: Shape| shape.scaled([1.5, 1.0, 1.0]);
    let tub = lathe(Rust, 4, &[[0.0, 0.36], [0.4, 0.36], [0.56, 0.98]]);
    let rim = lathe(Iron, 4, &[[0.55, 0.96], [0.6, 0.96], [0.6, 1.04], [0.53, 1.04], [0.52, 0.95]]);
    let load = lathe(Rubble, 4, &[[0.53, 0.97], [0.0, 0.97]]) + heap(0.33, 0.3, 11).moved([0.0, 0.97, 0.0]);
    let strap = beam(Iron, 0.05, [0.25, 0.37, 0.28], [0.25, 0.97, 0.39]);
    let wheel = limb(Iron, 10, [0.19, 0.17], [0.32, 0.28, 0.3], [0.32, 0.28, 0.38])
        + limb(Rust, 5, [0.05; 2], [0.32, 0.28, 0.0], [0.32, 0.28, 0.41]);
    Part::new("cart", track(2.0) + oblong(tub + rim + load) + (strap + wheel).paired().around(2))
}

/// Its head is 0.85 m up the Y axis.
fn pick() -> Shape {
    let tine = limb(Iron, 4, [0.045, 0.034], [0.0, 0.85, 0.0], [0.18, 0.83, 0.0])
        + limb(Iron, 4, [0.034, 0.004], [0.17, 0.832, 0.0], [0.36, 0.73, 0.0]);
    limb(Oak, 5, [0.022, 0.028], [0.0; 3], [0.0, 0.9, 0.0]) + tine.paired()
}

/// A heap with a pick stuck in it.
fn ore() -> Part {
    Part::new("ore", heap(0.7, 0.6, 16) + pick().turned(X, 18.0).turned(Z, -12.0).moved([0.15, 0.25, 0.15]))
}

/// They glow.
fn crystals() -> Part {
    let spar = |length: f64| lathe(Crystal, 5, &[[0.08, 0.0], [0.13, 0.75], [0.0, 1.0]]).scaled([length; 3]);
    let leaning = [0.85, 0.5, 0.7, 0.4, 0.95, 0.55].into_iter().enumerate().map(|(index, length)| {
        spar(length).turned(X, 55.0 - 35.0 * length).moved([0.0, 0.08, 0.14]).turned(Y, 62.0 * index as f64)
    });
    Part::new(
        "crystals",
        boulder(Rubble, 0.46, 0.24, 2) + spar(1.3).turned(Z, 5.0).moved([0.0, 0.05, 0.0]) + leaning.sum(),
    )
}

/// On a post of its own, as rough walls give a bracket no even hold. The glass is 1.7 m up and 0.45 m out.
fn lantern() -> Part {
    let post = block(Timber, [-0.07, 0.07], [0.0, 2.2], [-0.07, 0.07])
        + block(Walnut, [-0.04, 0.04], [2.03, 2.12], [-0.09, 0.55])
        + beam(Walnut, 0.05, [0.0, 1.78, 0.03], [0.0, 2.06, 0.28]);
    let lamp = lathe(Amber, 4, &[[0.085, 1.6], [0.12, 1.82]])
        + lathe(Iron, 4, &[[0.0, 1.56], [0.11, 1.56], [0.11, 1.6], [0.0, 1.6]])
        + lathe(Iron, 4, &[[0.0, 1.82], [0.16, 1.82], [0.02, 1.93], [0.015, 2.03]])
        + rod(Iron, 0.012, [0.06, 1.59, 0.06], [0.085, 1.83, 0.085]).around(4);
    Part::new("lantern", post + lamp.moved([0.0, 0.0, 0.45]))
}

fn stalagmites() -> Part {
    let profile = [[0.24, 0.0], [0.15, 0.14], [0.125, 0.38], [0.075, 0.5], [0.055, 0.78], [0.0, 1.0]];
    let spires =
        [(1.7, 0.0, -0.08), (1.0, 0.36, 0.14), (0.65, -0.33, 0.2), (0.35, 0.05, 0.42)].map(|(height, x, z)| {
            lathe(Rubble, 6, &profile).scaled([height; 3]).turned(Y, 100.0 * height).moved([x, 0.0, z])
        });
    Part::new("stalagmites", spires.into_iter().sum())
}

/// With a pick leaning on it.
fn crate_of_ore() -> Part {
    let boards = (0..3).map(|row| {
        block(Paint::board(row), [-0.38, 0.38], [0.0, 0.2], [-0.38, 0.38]).moved([0.0, 0.2 * row as f64, 0.0])
    });
    let side = block(Timber, [0.32, 0.41], [0.0, 0.66], [0.32, 0.41])
        + block(Timber, [-0.32, 0.32], [0.56, 0.65], [0.35, 0.4]);
    let load = heap(0.3, 0.2, 7).moved([0.0, 0.6, 0.0]);
    Part::new(
        "crate",
        boards.sum::<Shape>() + side.around(4) + load + pick().turned(X, -14.0).moved([0.1, 0.005, 0.59]),
    )
}
