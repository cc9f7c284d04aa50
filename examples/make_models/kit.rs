//! A modular kit, for cells of 2 m, walls of 3 m and storeys of 4 m. Walls have their stones' faces at z = 0.

use crate::{
    glb::Part,
    paint::Paint::{self, Ashlar, Iron, Rubble, Slate, Stone},
    pieces::{jitter, pane},
    shape::{Face, Shape, X, Y, block, lathe, prism},
};

const HEIGHT: f64 = 3.0;
/// The back of a wall, and the mortar between its stones.
const CORE: [f64; 2] = [-0.4, -0.03];
const PLINTH: f64 = 0.3;
const CORNICE: f64 = 2.8;
const COURSE: f64 = 0.5;

pub fn pieces() -> Vec<Part> {
    let cracked = wall(2.0, 40, &[[1, 2], [2, 2], [3, 1]]) + crack();
    let pieces = [
        Part::new("wall", wall(2.0, 0, &[])),
        Part::new("wall_cracked", cracked),
        Part::new("wall_half", wall(1.0, 80, &[])),
        Part::new("pillar", pillar()),
        Part::new("floor", floor(4)),
        Part::new("floor_small", floor(2)),
        Part::new("doorway", doorway()).with_hinged("door", door(), [-1.0, 0.0, -0.15]),
        Part::new("stairs", stairs()),
    ];
    pieces.into_iter().map(Part::in_one_material).collect()
}

fn shade(seed: usize) -> Paint {
    match jitter(seed) {
        ..-0.6 => Slate,
        ..0.6 => Stone,
        _ => Ashlar,
    }
}

/// A face at z = 0, whose bevels go back to the mortar. It has no back.
fn stone(paint: Paint, [left, right]: [f64; 2], [low, high]: [f64; 2]) -> Shape {
    let rim = |inset: f64, z: f64| {
        let ([left, low], [right, high]) = ([left + inset, low + inset], [right - inset, high - inset]);
        [[left, low, z], [right, low, z], [right, high, z], [left, high, z]]
    };
    let (foot, top) = (rim(0.012, CORE[1]), rim(0.045, 0.0));
    let bevels = (0..4).map(|side| vec![foot[side], foot[(side + 1) % 4], top[(side + 1) % 4], top[side]]);
    Shape(bevels.chain([top.into()]).map(|corners| Face { paint, corners }).collect())
}

/// The plinth, and the mortar over it.
fn backing(x: [f64; 2]) -> Shape {
    block(Slate, x, [0.0, PLINTH], [CORE[0], 0.06]) + block(Rubble, x, [PLINTH, CORNICE], CORE)
}

fn cornice(half: f64) -> Shape {
    block(Slate, [-half, half], [CORNICE, HEIGHT], [CORE[0], 0.06])
}

/// Stones of 1 m in a running bond. `missing` has the course and the place of each that has fallen out.
fn wall(half: f64, seed: usize, missing: &[[usize; 2]]) -> Shape {
    let mut wall = backing([-half, half]) + cornice(half);
    for course in 0..5 {
        let (low, first) = (PLINTH + COURSE * course as f64, -half - 0.5 * (course % 2) as f64);
        for place in (0..2 * half as usize + course % 2).filter(|&place| !missing.contains(&[course, place])) {
            let ends = [0.0, 1.0].map(|end| (first + place as f64 + end).clamp(-half, half));
            wall = wall + stone(shade(seed + 7 * course + place), ends, [low, low + COURSE]);
        }
    }
    wall
}

/// It runs up from the fallen stones, a little in front of the wall's face.
fn crack() -> Shape {
    let bends = [[1.05, 1.3, 0.035], [1.25, 1.65, 0.03], [1.12, 1.95, 0.02], [1.38, 2.35, 0.015], [1.3, 2.7, 0.003]];
    let part = |pair: &[[f64; 3]]| {
        let ([x, y, half], [next_x, next_y, next_half]) = (pair[0], pair[1]);
        let outline = [[x - half, y], [x + half, y], [next_x + next_half, next_y], [next_x - next_half, next_y]];
        pane(Rubble, &outline, 0.004)
    };
    bends.windows(2).map(part).sum()
}

fn pillar() -> Shape {
    let square = |paint, profile: &[[f64; 2]]| lathe(paint, 4, profile);
    square(Slate, &[[0.0, 0.0], [0.8, 0.0], [0.8, 0.36], [0.68, 0.48]])
        + square(Ashlar, &[[0.68, 0.48], [0.68, 2.6]])
        + square(Slate, &[[0.68, 2.6], [0.8, 2.74], [0.8, HEIGHT], [0.0, HEIGHT]])
}

/// Flags of 1 m, with their faces at y = 0.
fn floor(side: usize) -> Shape {
    let half = side as f64 / 2.0;
    let span = |index: usize| [index as f64 - half, index as f64 + 1.0 - half];
    let flags = (0..side * side).map(|flag| stone(shade(side + 3 * flag), span(flag % side), span(flag / side)));
    (block(Rubble, [-half, half], [-half, half], [-0.1, CORE[1]]) + flags.sum()).turned(X, -90.0)
}

/// The opening is 2 m wide and 2.4 m high, with a corbel in each top corner.
fn doorway() -> Shape {
    let through = [CORE[0] - 0.04, 0.0];
    let quoins = (0..4).map(|course| {
        let low = 0.6 * course as f64;
        block([Ashlar, Stone][course % 2], [1.0, 1.35], [low, low + 0.6], through)
    });
    let corbel = prism(Slate, &[[1.0, 2.1], [1.0, 2.4], [0.7, 2.4]], through);
    let lintel = block(Ashlar, [-1.35, 1.35], [2.4, CORNICE], through);
    let keystone = prism(Slate, &[[-0.12, 2.42], [0.12, 2.42], [0.18, CORNICE], [-0.18, CORNICE]], [0.0, 0.05]);
    let beside = [1.35, 2.0];
    let stones = (0..5).map(|course| {
        let low = PLINTH + COURSE * course as f64;
        stone(shade(course), beside, [low, low + COURSE])
    });
    (quoins.sum::<Shape>() + corbel + backing(beside) + stones.sum()).paired() + lintel + keystone + cornice(2.0)
}

fn door() -> Shape {
    let board = |index: usize| {
        let left = -1.0 + 0.4 * index as f64;
        block(Paint::board(index), [left, left + 0.4], [0.02, 2.39], [-0.19, -0.11])
    };
    let bands = block(Iron, [-0.99, 0.9], [0.0, 0.12], [-0.205, -0.095]).at([0.45, 1.8].map(|y| [0.0, y, 0.0]));
    (0..5).map(board).sum::<Shape>() + bands + block(Iron, [0.7, 0.9], [1.0, 1.26], [-0.22, -0.08])
}

/// 4 m wide and 6 m long. It is drawn from the side, and then turned to rise along -Z.
fn stairs() -> Shape {
    const STEPS: usize = 22;
    let (rise, going) = (4.0 / STEPS as f64, 6.0 / STEPS as f64);
    let step = |index: usize| {
        let (front, top) = (going * index as f64, rise * (index + 1) as f64);
        block([Stone, Ashlar][index % 2], [front, front + going], [0.0, top], [-1.8, 1.8])
    };
    let string = prism(Slate, &[[0.0, 0.0], [6.0, 0.0], [6.0, 4.05], [5.5, 4.05], [0.0, 0.36]], [1.8, 2.0]);
    ((0..STEPS).map(step).sum::<Shape>() + string.at([[0.0; 3], [0.0, 0.0, -3.8]])).turned(Y, 90.0)
}
