//! The models of `configs/temple.toml`.

use crate::{
    fire::tongue,
    glb::Part,
    paint::Paint::{Alabaster, Amber, Bone, Crimson, Flame, Gold, Iron, Oak, Pool, Ruby, Sapphire, Stone, Walnut},
    pieces::{ball, limb, pane, rod, spread},
    shape::{Shape, Y, Z, block, lathe, polar, prism, ring},
};

pub fn models() -> Vec<Part> {
    vec![altar(), pew(), statue(), banner(), candles(), font(), window()]
}

fn candle(height: f64) -> Shape {
    lathe(Bone, 5, &[[0.028, 0.0], [0.028, height], [0.0, height]]) + tongue(Flame, 0.11).moved([0.0, height, 0.0])
}

/// The temple's emblem, facing +Z from z = 0 to `depth`.
fn sun(radius: f64, depth: f64) -> Shape {
    let rays = (0..12).map(|index| {
        let ray = prism(Gold, &[[-0.11, 0.52], [0.11, 0.52], [0.0, [1.0, 0.8][index % 2]]], [0.0, 0.7]);
        ray.turned(Z, 30.0 * index as f64)
    });
    let disc: Vec<_> = (0..12).map(|corner| polar(0.55, 15.0 + 30.0 * f64::from(corner))).collect();
    (prism(Gold, &disc, [0.0, 1.0]) + rays.sum()).scaled([radius, radius, depth])
}

/// On two steps, under a golden sun. 2.8 m high.
fn altar() -> Part {
    let steps =
        block(Stone, [-1.08, 1.08], [0.0, 0.14], [-0.8, 0.9]) + block(Stone, [-0.94, 0.94], [0.14, 0.28], [-0.78, 0.6]);
    let runner = block(Crimson, [-0.45, 0.45], [0.0, 0.15], [0.5, 0.91])
        + block(Crimson, [-0.45, 0.45], [0.15, 0.29], [0.1, 0.61]);
    let table = block(Alabaster, [-0.8, 0.8], [0.28, 1.1], [-0.5, 0.1])
        + block(Alabaster, [-0.95, 0.95], [1.1, 1.22], [-0.55, 0.2]);
    let cloth = block(Crimson, [-0.35, 0.35], [0.55, 1.23], [-0.4, 0.21])
        + block(Gold, [-0.35, 0.35], [0.49, 0.55], [0.19, 0.21]);
    let stick = lathe(Gold, 6, &[[0.08, 0.0], [0.02, 0.05], [0.02, 0.2], [0.06, 0.24], [0.0, 0.24]])
        + candle(0.24).moved([0.0, 0.24, 0.0]);
    let sticks = stick.at([[0.52, 1.22, -0.25], [0.78, 1.22, -0.1]]).paired();
    let chalice = lathe(Gold, 7, &[[0.08, 0.0], [0.02, 0.04], [0.02, 0.12], [0.1, 0.2], [0.11, 0.28], [0.0, 0.24]]);
    let stele = prism(Alabaster, &[[-0.3, 0.28], [0.3, 0.28], [0.16, 2.0], [-0.16, 2.0]], [-0.75, -0.58]);
    let emblem = sun(0.7, 0.08).moved([0.0, 2.1, -0.6]);
    Part::new("altar", steps + runner + table + cloth + sticks + chalice.moved([0.0, 1.23, -0.1]) + stele + emblem)
}

/// 2 m long. Those who sit in it face +Z.
fn pew() -> Part {
    let end = prism(Walnut, &[[-0.28, 0.0], [0.28, 0.0], [0.28, 0.95], [0.18, 1.02], [-0.28, 0.58]], [0.93, 1.0]);
    let seat = block(Oak, [-0.93, 0.93], [0.38, 0.44], [-0.2, 0.25])
        + block(Crimson, [-0.9, 0.9], [0.44, 0.48], [-0.17, 0.22]);
    let back = block(Oak, [-0.93, 0.93], [0.5, 0.86], [-0.25, -0.21])
        + block(Walnut, [-0.93, 0.93], [0.86, 0.93], [-0.27, -0.19]);
    Part::new("pew", end.turned(Y, 90.0).paired() + seat + back)
}

/// A winged figure at prayer, on a plinth. 2.8 m high.
fn statue() -> Part {
    let plinth =
        lathe(Stone, 4, &[[0.6, 0.0], [0.6, 0.14], [0.5, 0.2], [0.5, 0.56], [0.58, 0.62], [0.58, 0.7], [0.0, 0.7]]);
    let robe = lathe(
        Alabaster,
        9,
        &[[0.36, 0.0], [0.27, 0.45], [0.18, 1.02], [0.24, 1.3], [0.25, 1.42], [0.07, 1.52], [0.06, 1.6]],
    );
    let girdle = lathe(Gold, 9, &[[0.2, 0.98], [0.2, 1.05], [0.17, 1.05]]);
    let arm = limb(Alabaster, 6, [0.07, 0.085], [0.23, 1.42, 0.0], [0.28, 1.08, 0.12])
        + limb(Alabaster, 6, [0.095, 0.05], [0.28, 1.08, 0.1], [0.04, 1.25, 0.28])
        + limb(Alabaster, 4, [0.04, 0.015], [0.025, 1.24, 0.28], [0.01, 1.41, 0.32]);
    let feathers = [([0.2, 1.62], [0.3, 0.7]), ([0.34, 1.82], [0.47, 0.62]), ([0.48, 1.98], [0.66, 0.85])];
    let wing = feathers.into_iter().enumerate().map(|(index, ([x, y], tip))| {
        let front = -0.13 - 0.015 * index as f64;
        prism(Alabaster, &[[x - 0.16, y - 0.3], tip, [x + 0.17, y - 0.22], [x, y]], [front - 0.05, front])
    });
    let head = ball(Alabaster, 0.125).scaled([1.0, 1.2, 1.05]).moved([0.0, 1.68, 0.03]);
    let halo = ring(Gold, 12, 0.22, 0.022).moved([0.0, 1.74, -0.08]);
    let figure = (robe + girdle).scaled([1.0, 1.0, 0.8]) + (arm + wing.sum()).paired() + head + halo;
    Part::new("statue", plinth + figure.moved([0.0, 0.7, 0.0]))
}

/// 2 m high. Its origin is on the wall, under its tip.
fn banner() -> Part {
    let cloth = |inset: f64| {
        let (x, shoulder) = (0.42 - inset, 0.35 + 0.5 * inset);
        [[0.0, 1.3 * inset], [x, shoulder], [x, 1.95], [-x, 1.95], [-x, shoulder]]
    };
    let pole = limb(Walnut, 6, [0.03; 2], [0.0, 1.96, 0.06], [0.52, 1.96, 0.06])
        + block(Gold, [0.48, 0.54], [1.92, 2.0], [0.0, 0.1]);
    let flag = prism(Gold, &cloth(0.0), [0.04, 0.05]) + pane(Crimson, &cloth(0.05), 0.06);
    Part::new("banner", pole.paired() + flag + sun(0.3, 0.02).moved([0.0, 1.2, 0.06]))
}

/// A stand with seven. The highest flame is 1.85 m up.
fn candles() -> Part {
    let stem = lathe(
        Gold,
        6,
        &[[0.22, 0.0], [0.2, 0.05], [0.03, 0.16], [0.025, 0.65], [0.06, 0.72], [0.025, 0.79], [0.025, 1.5]],
    );
    let cup = lathe(Gold, 5, &[[0.0, -0.04], [0.06, 0.0], [0.0, 0.0]]) + candle(0.22);
    let arm =
        rod(Gold, 0.016, [0.0, 1.1, 0.0], [0.0, 1.18, 0.26]) + rod(Gold, 0.016, [0.0, 1.17, 0.26], [0.0, 1.3, 0.28]);
    Part::new("candles", stem + (arm + cup.clone().moved([0.0, 1.32, 0.28])).around(6) + cup.moved([0.0, 1.52, 0.0]))
}

/// A bowl that stands in a pool, 2.4 m across.
fn font() -> Part {
    let kerb = lathe(
        Alabaster,
        8,
        &[[1.25, 0.0], [1.25, 0.08], [1.17, 0.12], [1.17, 0.36], [1.25, 0.4], [1.25, 0.48], [1.02, 0.48], [1.02, 0.36]],
    );
    let bowl = lathe(Alabaster, 8, &[[0.3, 0.36], [0.13, 0.55], [0.13, 0.95], [0.45, 1.12], [0.55, 1.28]]);
    let rim = lathe(Gold, 8, &[[0.55, 1.28], [0.57, 1.34], [0.48, 1.34], [0.47, 1.28]]);
    let water = lathe(Pool, 8, &[[1.02, 0.36], [0.0, 0.36]]) + lathe(Pool, 8, &[[0.47, 1.28], [0.0, 1.28]]);
    let falls = (rod(Pool, 0.02, [0.0, 1.25, 0.48], [0.0, 1.1, 0.66])
        + rod(Pool, 0.02, [0.0, 1.11, 0.655], [0.0, 0.35, 0.78]))
    .around(4);
    Part::new("font", kerb + bowl + rim + water + falls)
}

/// A lancet of stained glass, which glows. It is 2.2 m high, and its origin is the back of its sill.
fn window() -> Part {
    const SPRING: f64 = 1.4;
    // The right half of an equilateral arch.
    let arch = |radius: f64| {
        spread(0.0, 60.0, 5).map(move |degrees| polar(radius, degrees)).map(|[x, y]| [x - 0.42, SPRING + y])
    };
    let half: Vec<_> = [[0.0, 0.1], [0.42, 0.1]].into_iter().chain(arch(0.84)).collect();
    let joints: Vec<_> = half[1..].iter().map(|&[x, y]| [x + 0.03, y, 0.06]).collect();
    let frame = joints.windows(2).map(|edge| limb(Alabaster, 6, [0.06; 2], edge[0], edge[1]));
    let quarries = spread(0.28, 1.18, 4).enumerate().map(|(row, y)| {
        let ground = pane(Sapphire, &[[-0.19, -0.135], [0.19, -0.135], [0.19, 0.135], [-0.19, 0.135]], 0.03);
        let lozenge = pane([Ruby, Amber][row % 2], &[[0.0, -0.12], [0.14, 0.0], [0.0, 0.12], [-0.14, 0.0]], 0.04);
        (ground + lozenge).moved([0.21, y, 0.0])
    });
    let petal = |index: usize| {
        pane([Ruby, Amber][index % 2], &[[0.0, 0.04], [0.08, 0.23], [0.0, 0.32], [-0.08, 0.23]], 0.03)
            .turned(Z, 45.0 * index as f64)
    };
    let rose = (0..8).map(petal).sum::<Shape>().moved([0.0, 1.67, 0.0]);
    let keystone = block(Alabaster, [-0.06, 0.06], [2.05, 2.22], [0.0, 0.13]);
    let sill = block(Alabaster, [-0.58, 0.58], [0.0, 0.11], [0.0, 0.16]);
    Part::new("window", (pane(Iron, &half, 0.02) + frame.sum() + quarries.sum()).paired() + rose + keystone + sill)
}
