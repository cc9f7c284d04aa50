//! Nailed oak boards that run across the image.

use crate::bake::Surface;
use crate::color::Color;
use crate::noise::{chance, clouds, jitter, streaks};
use crate::shape::{Point, box_inset, length, offset, ramp, shoulder};

/// Each board's width and the place of its butt joint, in metres.
const BOARDS: [(f32, f32); 6] = [(0.17, 0.12), (0.15, 0.62), (0.18, 0.29), (0.16, 0.87), (0.18, 0.45), (0.16, 0.74)];

pub fn planks(at: Point) -> Surface {
    let gap = Surface { color: Color::hex(0x3a2b1f), height: 0.0 };
    // Starting partway through a board keeps the image's edge out of a gap.
    let mut top = 0.08;
    for (id, (width, joint)) in (0..).zip(BOARDS) {
        let local = offset([joint + 0.5, top + width / 2.0], at);
        let wear = 0.0006 * streaks(60 + id, at, [12, 24]);
        let inset = box_inset(local, [0.995, width - 0.006], 0.004) + wear;
        if inset > 0.0 {
            return nailed(board(id, at, local, inset), local, width);
        }
        top += width;
    }
    gap
}

fn board(id: u32, at: Point, local: Point, inset: f32) -> Surface {
    let seed = 3000 + 10 * id;
    // Neighbours lie head to tail, one a shade lighter than the next.
    let turn = if id.is_multiple_of(2) { 1.0 } else { -1.0 };
    let rings = growth_rings(seed, at, [turn * local[0], local[1]]);
    let year = rings - rings.floor();
    let latewood = ramp(0.3, 0.85, year) * ramp(1.0, 0.85, year) * (0.7 + 0.4 * streaks(seed + 3, at, [5, 40]));
    let fibre = streaks(seed + 4, at, [10, 190]) + 0.6 * streaks(seed + 5, at, [30, 230]);
    let check = ramp(0.6, 0.95, streaks(seed + 6, at, [4, 100]));
    let heart = 0.5 + 0.12 * turn + 0.35 * streaks(seed + 7, at, [3, 30]) + 0.12 * clouds(62, at, 9, 3);
    let tone = (1.0 - 0.25 * latewood + 0.075 * fibre - 0.2 * check) * (0.88 + 0.12 * ramp(0.0, 0.022, inset));
    Surface {
        color: Color::hex(0x73553b).mix(Color::hex(0x987753), heart) * tone,
        height: (5.0 - 0.35 * latewood - 1.0 * check) * shoulder(inset, 0.009),
    }
}

/// The age of the wood at a point. The saw passes the pith at a slant, which opens the rings into arches.
fn growth_rings(seed: u32, at: Point, [along, across]: Point) -> f32 {
    let aside = across + 0.08 * jitter(seed, 0) + 0.009 * streaks(seed + 1, at, [3, 7]);
    let depth = 0.05 + 0.02 * chance(seed, 1) + (0.045 + 0.025 * jitter(seed, 2)) * along;
    let radius = length([aside, depth]) + 0.0009 * streaks(seed + 2, at, [14, 60]);
    120.0 * radius + 0.5 * streaks(seed + 8, [0.0, radius], [1, 45])
}

fn nailed(wood: Surface, [along, across]: Point, width: f32) -> Surface {
    let reach = length([along.abs() - 0.47, across.abs() - 0.26 * width]);
    let head = ramp(0.0075, 0.0055, reach);
    let stained = wood.color * (1.0 - 0.22 * ramp(0.018, 0.004, reach));
    Surface {
        color: stained.mix(Color::hex(0x3b3734), head),
        height: wood.height + 2.0 * shoulder(0.007 - reach, 0.006),
    }
}
