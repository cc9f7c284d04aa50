//! The models of wood, metal and stone.

use crate::{
    glb::Part,
    paint::Paint::{self, Gold, Iron, Oak, Slate, Stone, Walnut},
    shape::{Shape, Y, block, boarded, lathe, polar, prism, ring, staved, stud},
};

pub fn barrel() -> Part {
    const SIDES: usize = 12;
    let outside = [[0.0, 0.0], [0.3, 0.0], [0.375, 0.3], [0.375, 0.65], [0.3, 0.95]];
    let staves = staved(Paint::board, SIDES, &outside) + lathe(Oak, SIDES, &[[0.3, 0.95], [0.265, 0.95], [0.265, 0.9]]);
    let head = lathe(Walnut, SIDES, &[[0.265, 0.9], [0.0, 0.9]]);
    let bung = lathe(Oak, 6, &[[0.04, 0.9], [0.04, 0.925], [0.0, 0.925]]).moved([0.1, 0.0, 0.08]);
    // Each stands out at its top, the side that is seen.
    let hoops = [
        [[0.315, 0.07], [0.35, 0.14], [0.33, 0.14]],
        [[0.372, 0.3], [0.39, 0.36], [0.37, 0.36]],
        [[0.372, 0.58], [0.39, 0.64], [0.37, 0.64]],
        [[0.332, 0.81], [0.335, 0.88], [0.315, 0.88]],
    ];
    Part::new("barrel", staves + head + bung + hoops.iter().map(|hoop| lathe(Iron, SIDES, hoop)).sum())
}

/// Its lid is a child node, hinged along the back.
pub fn chest() -> Part {
    const RIM: f64 = 0.42;
    let straps = [[-0.5, -0.43], [-0.24, -0.18], [0.18, 0.24], [0.43, 0.5]];
    let boards = (0..3).map(|row| {
        let low = 0.03 + 0.115 * row as f64;
        block(Paint::board(row), [-0.48, 0.48], [low, low + 0.115], [-0.28, 0.28])
    });
    let posts = [straps[0], straps[3]].map(|x| [[-0.3, -0.22], [0.22, 0.3]].map(|z| block(Iron, x, [0.0, 0.375], z)));
    let bands = straps[1..3].iter().map(|&x| block(Iron, x, [0.02, 0.375], [-0.295, 0.295]));
    let rim = block(Iron, [-0.5, 0.5], [0.375, RIM], [-0.3, 0.3]);
    let hoard = lathe(Gold, 7, &[[0.24, RIM], [0.12, RIM + 0.08], [0.0, RIM + 0.11]]);
    let lock = prism(Gold, &[[0.0, 0.22], [0.075, 0.28], [0.075, 0.41], [-0.075, 0.41], [-0.075, 0.28]], [0.28, 0.315])
        + block(Iron, [-0.013, 0.013], [0.28, 0.35], [0.315, 0.32]);
    let body = boards.chain(posts.into_iter().flatten()).chain(bands).chain([rim, hoard, lock]).sum();

    let vault = |radius: f64| -> Vec<_> {
        (0..=5).map(|step| polar(radius, 36.0 * f64::from(step))).map(|[x, y]| [x, RIM + 0.85 * y]).collect()
    };
    // The straps reach a little lower than the boards, so that their undersides don't flicker.
    let wood = boarded(Walnut, Paint::board, &vault(0.28), [-0.48, 0.48]).moved([0.0, 0.002, 0.0]);
    let lid = (wood + straps.iter().map(|&x| prism(Iron, &vault(0.3), x)).sum()).turned(Y, 90.0)
        + block(Gold, [-0.04, 0.04], [0.38, 0.5], [0.25, 0.325]);
    Part::new("chest", body).with_hinged("lid", lid, [0.0, RIM, -0.3])
}

/// Two leaves, 2 m wide in all and 2.4 m high, alike from both sides. Each is a child node, hinged at its edge.
pub fn door() -> Part {
    let boards = (0..4).map(|index| {
        let (left, depth) = (0.005 + 0.245 * index as f64, [0.04, 0.032][index % 2]);
        block(Paint::board(index), [left, left + 0.245], [0.02, 2.3], [-depth, depth])
    });
    let straps = [0.4, 1.9].map(|y| {
        let outline = [[0.08, y], [0.2, y - 0.07], [0.99, y - 0.07], [0.99, y + 0.07], [0.2, y + 0.07]];
        let nails = [-0.25, 0.0, 0.25].map(|x| stud(Gold, 0.035).moved([x, y, 0.055]).around(2));
        prism(Iron, &outline, [-0.055, 0.055]) + nails.into_iter().sum::<Shape>().moved([0.55, 0.0, 0.0])
    });
    let plate = prism(Iron, &[[0.0, 1.05], [0.11, 1.2], [0.0, 1.35], [-0.11, 1.2]], [-0.05, 0.05]);
    let knocker = stud(Gold, 0.05).moved([0.0, 1.21, 0.05]) + ring(Gold, 7, 0.09, 0.017).moved([0.0, 1.11, 0.065]);
    let leaf: Shape = boards.chain(straps).chain([(plate + knocker.around(2)).moved([0.17, 0.0, 0.0])]).sum();
    let frame = block(Iron, [0.95, 1.0], [0.0, 2.3], [-0.07, 0.07]).around(2)
        + block(Iron, [-1.0, 1.0], [2.3, 2.4], [-0.07, 0.07]);
    Part::new("door", frame).with_hinged("left_leaf", leaf.clone().turned(Y, 180.0), [-0.95, 0.0, 0.0]).with_hinged(
        "right_leaf",
        leaf,
        [0.95, 0.0, 0.0],
    )
}

/// Upright and 0.6 m long, to be seen across a room.
pub fn key() -> Part {
    let shank = [[0.0, 0.0], [0.022, 0.015], [0.022, 0.3], [0.045, 0.325], [0.022, 0.35], [0.022, 0.385]];
    let bit = [([0.0, 0.13], [0.035, 0.075]), ([0.0, 0.075], [0.075, 0.115]), ([0.0, 0.13], [0.115, 0.155])];
    let teeth = bit.into_iter().map(|(x, y)| block(Gold, x, y, [-0.013, 0.013])).sum();
    Part::new("key", lathe(Gold, 6, &shank) + teeth + ring(Gold, 8, 0.1, 0.03).moved([0.0, 0.48, 0.0]))
}

/// 3 m high, like the default walls.
pub fn pillar() -> Part {
    let slab = |y| block(Slate, [-0.4, 0.4], y, [-0.4, 0.4]);
    let foot = [[0.4, 0.22], [0.4, 0.3], [0.29, 0.42]];
    let shaft = [[0.29, 0.42], [0.275, 1.4], [0.25, 2.48]];
    let neck = [[0.25, 2.48], [0.3, 2.52], [0.25, 2.56]];
    let capital = [[0.25, 2.56], [0.4, 2.76], [0.4, 2.82]];
    let stone = [foot, shaft, capital].iter().map(|profile| lathe(Stone, 8, profile)).sum();
    Part::new("pillar", slab([0.0, 0.22]) + stone + lathe(Slate, 8, &neck) + slab([2.82, 3.0]))
}
