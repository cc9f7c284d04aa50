//! The models of `configs/prison.toml`.

use crate::{
    fire::tongue,
    glb::Part,
    paint::Paint::{self, Bone, Flame, Iron, Moonlight, Oak, Rust, Sacking, Slate, Soot, Stone, Straw, Walnut},
    pieces::{ball, beam, boulder, chain, jitter, limb, pane, rod, spread},
    shape::{Shape, X, Y, Z, block, lathe, ring, staved},
};

pub fn models() -> Vec<Part> {
    vec![gate(), portcullis(), cell(), cot(), bucket(), grating(), shackles(), cage(), stocks(), table(), stool()]
}

/// Upright bars between two flat rails, from x = 0 to `width`.
fn railing(width: f64, height: f64, bars: usize) -> Shape {
    let gap = width / (bars + 1) as f64;
    let uprights = spread(gap, width - gap, bars).map(|x| rod(Iron, 0.024, [x, 0.1, 0.0], [x, height - 0.05, 0.0]));
    let rails = [0.05, 0.45 * height, height - 0.1].map(|y| block(Iron, [0.0, width], [y, y + 0.07], [-0.03, 0.03]));
    uprights.chain(rails).sum()
}

fn lock() -> Shape {
    block(Rust, [-0.1, 0.1], [1.0, 1.26], [-0.045, 0.045]) + block(Soot, [-0.015, 0.015], [1.1, 1.2], [-0.05, 0.05])
}

/// 2 m wide and 2.4 m high. Its leaf is a child node, hinged at its edge.
fn gate() -> Part {
    let frame = block(Iron, [0.93, 1.0], [0.0, 2.4], [-0.05, 0.05]).paired();
    let leaf = railing(1.86, 2.4, 11).moved([-0.93, 0.0, 0.0]) + lock().moved([0.8, 0.0, 0.0]);
    Part::new("gate", frame).with_hinged("leaf", leaf, [-0.93, 0.0, 0.0])
}

/// Drawn up in its runners, so that one walks under it. 2 m wide and 2.6 m high.
fn portcullis() -> Part {
    let runners = block(Iron, [0.94, 1.0], [0.0, 2.6], [-0.06, 0.06]).paired();
    let spike = lathe(Iron, 4, &[[0.0, 2.02], [0.04, 2.16], [0.04, 2.6]]);
    let rails = block(Rust, [-0.94, 0.94], [0.0, 0.06], [-0.04, 0.04]).at([[0.0, 2.25, 0.0], [0.0, 2.48, 0.0]]);
    Part::new("portcullis", runners + rails + spike.at(spread(-0.78, 0.78, 8).map(|x| [x, 0.0, 0.0])))
}

fn straw(seed: usize) -> Shape {
    let stalks = (0..14).map(|index| {
        let [x, z, turn] = [0, 1, 2].map(|which| jitter(seed + 3 * index + which));
        rod(Straw, 0.009, [-0.18, 0.01, 0.0], [0.18, 0.025, 0.0]).turned(Y, 90.0 * turn).moved([0.4 * x, 0.0, 0.35 * z])
    });
    boulder(Straw, 0.38, 0.09, seed) + stalks.sum()
}

/// Barred in front, at the sides and on top, to stand with its back to a wall. 2.6 m wide, 2 m deep and 2.5 m high.
fn cell() -> Part {
    let post = block(Iron, [-0.04, 0.04], [0.0, 2.5], [-0.04, 0.04]);
    let posts = post.at([[1.26, 0.0, -0.96], [1.26, 0.0, 0.94], [0.42, 0.0, 0.94]]);
    let side = railing(1.82, 2.5, 8).turned(Y, 90.0).moved([1.26, 0.0, 0.9]);
    let wing = railing(0.76, 2.5, 4).moved([0.46, 0.0, 0.94]);
    let door =
        (railing(0.76, 2.1, 4).moved([-0.38, 0.0, 0.0]) + lock().moved([0.27, 0.0, 0.0])).moved([0.0, 0.0, 0.94]);
    let transom = block(Rust, [-0.38, 0.38], [2.12, 2.47], [0.92, 0.96]);
    let roof = spread(-0.94, 0.6, 6).map(|z| rod(Iron, 0.024, [-1.26, 2.435, z], [1.26, 2.435, z])).sum();
    Part::new("cell", (posts + side + wing).paired() + door + transom + roof + straw(3).moved([0.2, 0.0, 0.25]))
}

/// 1.8 m long, from side to side.
fn cot() -> Part {
    let legs = block(Walnut, [0.82, 0.9], [0.0, 0.46], [-0.04, 0.04]).at([[0.0, 0.0, -0.3], [0.0, 0.0, 0.3]]).paired();
    let bed =
        block(Oak, [-0.88, 0.88], [0.27, 0.36], [-0.32, 0.32]) + block(Straw, [-0.8, 0.8], [0.36, 0.43], [-0.29, 0.29]);
    let blanket = block(Sacking, [-0.3, 0.76], [0.2, 0.46], [-0.3, 0.335]);
    let pillow = ball(Sacking, 1.0).scaled([0.17, 0.07, 0.25]).moved([-0.58, 0.47, 0.0]);
    Part::new("cot", legs + bed + blanket + pillow)
}

fn bucket() -> Part {
    let staves = staved(Paint::board, 8, &[[0.13, 0.0], [0.18, 0.32], [0.16, 0.32], [0.15, 0.22]]);
    let hoop = lathe(Iron, 8, &[[0.165, 0.2], [0.18, 0.25], [0.165, 0.25]]);
    let handle = (rod(Iron, 0.01, [0.165, 0.3, 0.0], [0.1, 0.46, 0.0])
        + rod(Iron, 0.01, [0.1, 0.46, 0.0], [0.0, 0.49, 0.0]))
    .paired();
    Part::new("bucket", staves + hoop + handle + lathe(Soot, 8, &[[0.15, 0.22], [0.0, 0.22]]))
}

/// A barred window on the night. Its origin is the back of its sill.
fn grating() -> Part {
    let sky = pane(Moonlight, &[[-0.4, 0.1], [0.4, 0.1], [0.4, 0.7], [-0.4, 0.7]], 0.02);
    let jambs = block(Slate, [0.4, 0.54], [0.12, 0.68], [0.0, 0.12]).paired();
    let ledges = block(Stone, [-0.58, 0.58], [0.0, 0.12], [0.0, 0.16]).at([[0.0; 3], [0.0, 0.68, 0.0]]);
    let bars = spread(-0.27, 0.27, 4).map(|x| rod(Iron, 0.028, [x, 0.1, 0.07], [x, 0.7, 0.07])).sum();
    Part::new("grating", sky + jambs + ledges + bars + rod(Iron, 0.022, [-0.42, 0.4, 0.07], [0.42, 0.4, 0.07]))
}

fn skull() -> Shape {
    let socket = block(Soot, [0.018, 0.062], [-0.025, 0.02], [0.05, 0.103]);
    ball(Bone, 0.11) + block(Bone, [-0.052, 0.052], [-0.135, -0.04], [0.0, 0.095]) + socket.paired()
}

/// Sitting on y = 0 with its back at z = 0. `arm` and `leg` are each a middle joint and an end.
fn skeleton(arm: [[f64; 3]; 2], leg: [[f64; 3]; 2]) -> Shape {
    let bones = |root, [joint, end]: [[f64; 3]; 2]| {
        limb(Bone, 4, [0.022, 0.032], root, joint) + limb(Bone, 4, [0.028, 0.018], joint, end)
    };
    let rib = lathe(Bone, 6, &[[0.8, 0.0], [1.0, 0.015], [0.8, 0.04], [0.8, 0.0]]);
    let ribs = [(0.33, 0.12), (0.4, 0.15), (0.47, 0.16), (0.54, 0.14)]
        .map(|(y, radius)| rib.clone().scaled([radius, 1.0, 0.65 * radius]).moved([0.0, y, 0.13]));
    let trunk = rod(Bone, 0.025, [0.0, 0.05, 0.1], [0.0, 0.7, 0.05])
        + beam(Bone, 0.035, [-0.19, 0.6, 0.08], [0.19, 0.6, 0.08])
        + boulder(Bone, 0.14, 0.14, 5).moved([0.0, 0.0, 0.17]);
    let head = skull().turned(X, 15.0).turned(Z, 18.0).moved([-0.03, 0.76, 0.14]);
    trunk + ribs.into_iter().sum() + head + (bones([0.19, 0.6, 0.08], arm) + bones([0.09, 0.07, 0.2], leg)).paired()
}

/// Chained to a wall by the wrists, and long forgotten.
fn shackles() -> Part {
    let wrist = [0.45, 1.1, 0.07];
    let anchor =
        block(Rust, [0.52, 0.68], [1.72, 1.88], [0.0, 0.03]) + ring(Iron, 6, 0.06, 0.015).moved([0.6, 1.75, 0.045]);
    let cuff = limb(Iron, 6, [0.055; 2], [0.44, 1.03, 0.07], wrist);
    let irons = (anchor + chain(Iron, wrist, [0.6, 1.7, 0.05]) + cuff).paired();
    Part::new("shackles", irons + skeleton([[0.39, 0.8, 0.1], wrist], [[0.2, 0.26, 0.52], [0.24, 0.03, 0.85]]))
}

/// A gibbet, 2.7 m high.
fn cage() -> Part {
    let hoop = |y: f64| lathe(Rust, 8, &[[0.41, y], [0.45, y], [0.45, y + 0.06], [0.41, y + 0.06], [0.41, y]]);
    let bar =
        rod(Iron, 0.018, [0.41, 0.02, 0.0], [0.41, 1.25, 0.0]) + rod(Iron, 0.018, [0.41, 1.25, 0.0], [0.0, 1.6, 0.0]);
    let floor = lathe(Rust, 8, &[[0.0, 0.0], [0.46, 0.0], [0.46, 0.05], [0.0, 0.05]]);
    let inmate = skeleton([[0.25, 0.33, 0.2], [0.08, 0.42, 0.42]], [[0.14, 0.42, 0.42], [0.12, 0.03, 0.56]]);
    let cage = bar.around(12) + floor + hoop(0.6) + hoop(1.2) + inmate.moved([0.0, 0.05, -0.28]);
    let gallows = block(Walnut, [-0.85, -0.67], [0.12, 2.7], [-0.09, 0.09])
        + block(Oak, [-0.9, 0.25], [2.48, 2.64], [-0.07, 0.07])
        + beam(Oak, 0.1, [-0.76, 2.0, 0.0], [-0.3, 2.54, 0.0])
        + block(Oak, [-0.87, -0.65], [0.0, 0.14], [-0.55, 0.55])
        + block(Walnut, [-1.0, 0.4], [0.0, 0.12], [-0.1, 0.1]);
    let hung = cage.moved([0.0, 0.55, 0.0]) + chain(Iron, [0.0, 2.13, 0.0], [0.0, 2.5, 0.0]);
    Part::new("cage", (gallows + hung).moved([0.27, 0.0, 0.0]))
}

/// A pillory on its platform.
fn stocks() -> Part {
    let deck = (0..5).map(|row| {
        block(Paint::board(row), [-0.8, 0.8], [0.0, 0.14], [-0.5, -0.3]).moved([0.0, 0.0, 0.2 * row as f64])
    });
    let posts =
        block(Walnut, [0.56, 0.7], [0.14, 1.6], [-0.07, 0.07]) + beam(Oak, 0.07, [0.63, 0.12, -0.4], [0.63, 0.7, 0.0]);
    let boards = block(Oak, [-0.56, 0.56], [0.0, 0.22], [-0.035, 0.035]).at([[0.0, 1.0, 0.0], [0.0, 1.235, 0.0]]);
    let hole = |x, radius| limb(Soot, 8, [radius; 2], [x, 1.228, -0.04], [x, 1.228, 0.04]);
    Part::new("stocks", deck.sum::<Shape>() + (posts + hole(0.35, 0.06)).paired() + boards + hole(0.0, 0.12))
}

/// With a candle, a mug and the warder's keys.
fn table() -> Part {
    let top = (0..4).map(|row| {
        block(Paint::board(row), [-0.75, 0.75], [0.7, 0.76], [-0.4, -0.2]).moved([0.0, 0.0, 0.2 * row as f64])
    });
    let legs =
        block(Walnut, [0.56, 0.65], [0.0, 0.7], [-0.045, 0.045]).at([[0.0, 0.0, -0.29], [0.0, 0.0, 0.29]]).paired();
    let candle = limb(Bone, 6, [0.035; 2], [0.0; 3], [0.0, 0.16, 0.0]) + tongue(Flame, 0.1).moved([0.0, 0.16, 0.0]);
    let mug = limb(Slate, 7, [0.06, 0.05], [-0.4, 0.0, 0.15], [-0.4, 0.14, 0.15]);
    let keys = (ring(Iron, 7, 0.08, 0.012) + rod(Iron, 0.012, [0.07, 0.0, 0.0], [0.24, 0.07, 0.0])).turned(X, 90.0);
    let things = candle + mug + keys.moved([0.3, 0.012, -0.1]);
    Part::new("table", top.sum::<Shape>() + legs + things.moved([0.0, 0.76, 0.0]))
}

fn stool() -> Part {
    let seat = lathe(Oak, 8, &[[0.0, 0.4], [0.2, 0.4], [0.2, 0.46], [0.0, 0.46]]);
    Part::new("stool", seat + rod(Walnut, 0.03, [0.0, 0.006, 0.19], [0.0, 0.42, 0.11]).around(3))
}
