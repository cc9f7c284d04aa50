//! The models that burn.

use crate::{
    glb::Part,
    paint::Paint::{self, Ember, Flame, Gold, Iron, Walnut},
    shape::{Shape, X, Y, Z, block, lathe, prism, stud},
};

pub fn tongue(paint: Paint, height: f64) -> Shape {
    let profile = [[0.1, 0.0], [0.21, 0.25], [0.12, 0.58], [0.0, 1.0]];
    lathe(paint, 5, &profile.map(|point| point.map(|value| value * height)))
}

fn flames(height: f64, tongues: usize) -> Shape {
    let outer = (0..tongues).map(|index| {
        let tongue = tongue(Ember, height * [0.62, 0.46, 0.54][index % 3]).turned(X, 12.0);
        tongue
            .moved([0.0, 0.0, 0.035 * height * tongues as f64])
            .turned(Y, 40.0 + 360.0 * index as f64 / tongues as f64)
    });
    tongue(Flame, height).turned(Z, 4.0) + outer.sum()
}

/// Its origin is the middle of the back of its wall plate. The flame's tip is 0.62 m above that and 0.26 m out.
pub fn torch() -> Part {
    let shield = [[0.0, -0.17], [0.075, -0.09], [0.075, 0.11], [0.0, 0.17], [-0.075, 0.11], [-0.075, -0.09]];
    let nails: Shape = [-0.1, 0.11].map(|y| stud(Gold, 0.022).moved([0.0, y, 0.02])).into_iter().sum();
    let bracket =
        prism(Iron, &shield, [0.0, 0.02]) + nails + block(Iron, [-0.016, 0.016], [-0.016, 0.016], [0.02, 0.14]);
    let handle = lathe(Walnut, 6, &[[0.0, -0.3], [0.02, -0.28], [0.036, 0.2]]);
    let collar = lathe(Iron, 6, &[[0.0, -0.03], [0.045, -0.03], [0.048, 0.03], [0.0, 0.03]]);
    let cup = lathe(Iron, 6, &[[0.03, 0.15], [0.075, 0.21], [0.095, 0.3], [0.078, 0.3], [0.07, 0.27], [0.0, 0.27]]);
    let leaning = (handle + collar + cup).turned(X, 20.0).moved([0.0, 0.0, 0.16]);
    Part::new("torch", bracket + leaning + flames(0.37, 3).moved([0.0, 0.25, 0.26]))
}

/// The flame's tip is 1.45 m up.
pub fn brazier() -> Part {
    let strut = |outline: &[[f64; 2]]| prism(Iron, outline, [-0.025, 0.025]);
    let leg = strut(&[[0.3, 0.0], [0.38, 0.0], [0.15, 0.4], [0.09, 0.4]])
        + strut(&[[0.09, 0.4], [0.15, 0.4], [0.3, 0.72], [0.24, 0.72]]);
    let tie = lathe(Gold, 8, &[[0.0, 0.37], [0.17, 0.37], [0.17, 0.43], [0.0, 0.43]]);
    let bowl = lathe(Iron, 8, &[[0.0, 0.6], [0.2, 0.63], [0.35, 0.74], [0.39, 0.85]]);
    let rim = lathe(Gold, 8, &[[0.39, 0.85], [0.42, 0.86], [0.42, 0.9], [0.36, 0.9], [0.34, 0.83]]);
    let coals = lathe(Ember, 8, &[[0.34, 0.83], [0.0, 0.9]]);
    Part::new("brazier", leg.around(4) + tie + bowl + rim + coals + flames(0.6, 6).moved([0.0, 0.85, 0.0]))
}
