//! The modelled room of `configs/handmade.toml`, over its plan: a floor of 8 × 9 m, with a door's opening in three walls.

use crate::{
    glb::Part,
    paint::Paint::{Alabaster, Ashlar, Crimson, Sapphire, Slate, Stone, Timber, Walnut},
    shape::{Shape, block, lathe, prism},
};

/// Metres from the middle to the walls' faces.
const SIDE: f64 = 4.0;
const END: f64 = 4.5;
const THICKNESS: f64 = 0.35;
const EAVES: f64 = 4.0;
const RIDGE: f64 = 6.2;
const OPENING: f64 = 3.0;

pub fn chapel() -> Part {
    Part::new("chapel", floor() + walls() + roof() + columns())
}

/// Chequered, a cell to a tile.
fn floor() -> Shape {
    let tile = |index: u8| {
        let [x, z] = [f64::from(index % 8) - SIDE, f64::from(index / 8) - END];
        block([Alabaster, Slate][usize::from(index % 8 + index / 8) % 2], [x, x + 1.0], [-0.1, 0.0], [z, z + 1.0])
    };
    (0..72).map(tile).sum()
}

fn walls() -> Shape {
    let (beside, beyond) = ([SIDE, SIDE + THICKNESS], END + THICKNESS);
    let side = block(Ashlar, beside, [0.0, EAVES], [-beyond, -1.5])
        + block(Ashlar, beside, [OPENING, EAVES], [-1.5, 0.5])
        + block(Ashlar, beside, [0.0, EAVES], [0.5, beyond]);
    let gable = |z| prism(Ashlar, &[[-SIDE, EAVES], [SIDE, EAVES], [0.0, RIDGE]], z);
    let (north, south) = ([-beyond, -END], [END, beyond]);
    let front =
        block(Ashlar, [1.0, SIDE], [0.0, EAVES], south).paired() + block(Ashlar, [-1.0, 1.0], [OPENING, EAVES], south);
    let lancet =
        |half: f64| [[-half, 2.2 - half], [half, 2.2 - half], [half, 4.3], [0.0, 4.3 + 1.6 * half], [-half, 4.3]];
    let window =
        prism(Stone, &lancet(0.75), [-END, 0.04 - END]) + prism(Sapphire, &lancet(0.55), [-END + 0.04, 0.06 - END]);
    let hangings = block(Crimson, [1.5, 2.4], [1.2, 3.6], [-END, 0.03 - END]).paired();
    side.paired()
        + front
        + block(Ashlar, [-SIDE, SIDE], [0.0, EAVES], north)
        + gable(north)
        + gable(south)
        + window
        + hangings
}

fn roof() -> Shape {
    let slope = |paint, [low, high]: [f64; 2], reach: f64, z| {
        let foot = RIDGE - (RIDGE - EAVES) * reach / SIDE;
        prism(paint, &[[0.0, RIDGE + low], [reach, foot + low], [reach, foot + high], [0.0, RIDGE + high]], z).paired()
    };
    let truss = slope(Timber, [-0.3, 0.0], SIDE, [-0.12, 0.12]) + block(Timber, [-3.5, 3.5], [3.95, 4.2], [-0.1, 0.1]);
    slope(Walnut, [0.0, 0.3], SIDE + 0.4, [-END - 0.4, END + 0.4]) + truss.at([-2.0, 1.0, 3.0].map(|z| [0.0, 0.0, z]))
}

/// On the plan's pillars.
fn columns() -> Shape {
    let shaft = lathe(Alabaster, 10, &[[0.42, 0.3], [0.3, 0.45], [0.27, 3.5], [0.42, 3.75]]);
    let column = block(Stone, [-0.5, 0.5], [0.0, 0.3], [-0.5, 0.5])
        + shaft
        + block(Stone, [-0.45, 0.45], [3.75, 3.95], [-0.45, 0.45]);
    column.at([-2.0, 1.0, 3.0].map(|z| [2.5, 0.0, z])).paired()
}
