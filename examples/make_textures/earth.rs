//! Trodden earth, bare or set with cobbles.

use crate::bake::Surface;
use crate::color::Color;
use crate::noise::{chance, clouds, jitter, spots, wobble};
use crate::shape::{Point, length, offset, ramp, shoulder};

pub fn dirt(at: Point) -> Surface {
    let lumps = clouds(30, at, 11, 5);
    let crack = ramp(0.12, 0.0, clouds(31, at, 9, 4).abs()) * ramp(-0.2, 0.5, clouds(32, at, 9, 2));
    let rough = wobble(33, at, 40, 2, 0.0025);
    let clod = spots(34, rough, 46, 0.4).map_or(0.0, |clod| clod.dome);
    let dryness = 0.5 + 0.12 * lumps + 0.26 * clouds(35, at, 19, 4);
    let soil = Surface {
        color: Color::hex(0x5d4d3d).mix(Color::hex(0x826e56), dryness) * (1.0 + 0.06 * clouds(36, at, 90, 2)),
        height: 4.2 * lumps - 4.0 * crack + 2.4 * clod,
    };
    let pebbles = |ground: Surface, (seed, cells, share): (u32, i32, f32)| {
        spots(seed, rough, cells, share).map_or(ground, |pebble| {
            let stone = Color::hex(0x8a8274) * (1.0 + 0.14 * jitter(seed + 50, pebble.id));
            let color =
                ground.color.mix(stone, (0.25 + 0.35 * chance(seed + 60, pebble.id)) * ramp(0.0, 0.5, pebble.dome));
            Surface { color, height: ground.height + pebble.dome * 115.0 / cells as f32 }
        })
    };
    [(37, 58, 0.12), (38, 30, 0.2), (39, 21, 0.3), (29, 15, 0.25)].into_iter().fold(soil, pebbles)
}

const COBBLES: u32 = 58;

struct Cobble {
    centre: Point,
    radius: f32,
}

pub fn cobblestone() -> impl Fn(Point) -> Surface {
    let cobbles = lay_cobbles();
    move |at| {
        let (id, inset) = find_cobble(&cobbles, wobble(40, at, 5, 3, 0.011));
        let seed = 2000 + 10 * id;
        let local = offset(cobbles[id as usize].centre, at);
        let tilt = 30.0 * (jitter(41, id) * local[0] + jitter(42, id) * local[1]);
        let face = 13.0 + tilt - 3.0 * clouds(seed, at, 9, 2).abs() + 1.1 * clouds(seed + 3, at, 26, 3);
        let warmth = 0.5 + 0.45 * jitter(43, id) + 0.2 * clouds(seed + 1, at, 14, 3);
        let tone = 1.0 + 0.06 * jitter(44, id) + 0.06 * clouds(seed + 2, at, 24, 3) + 0.06 * clouds(45, at, 100, 2);
        let stone = Surface {
            color: Color::hex(0x797977).mix(Color::hex(0x877e72), warmth) * tone,
            height: face * (0.5 * shoulder(inset, 0.014) + 0.95 * shoulder(inset, 0.05)),
        };
        let grit = spots(46, at, 64, 0.6).map_or(0.0, |grit| grit.dome);
        let bed = Color::hex(0x5a4f41) * (1.0 + 0.25 * grit + 0.12 * clouds(47, at, 30, 3));
        stone.over(Surface { color: bed, height: 1.5 + 1.5 * grit })
    }
}

/// Drops discs of mixed sizes anywhere, then lets them shove each other apart.
fn lay_cobbles() -> Vec<Cobble> {
    let drop = |id| Cobble { centre: [chance(48, id), chance(49, id)], radius: 0.074 + 0.016 * jitter(50, id) };
    let mut cobbles: Vec<_> = (0..COBBLES).map(drop).collect();
    for _ in 0..100 {
        for moved in 0..cobbles.len() {
            for other in (0..cobbles.len()).filter(|&other| other != moved) {
                let away = offset(cobbles[other].centre, cobbles[moved].centre);
                let overlap = (cobbles[moved].radius + cobbles[other].radius - length(away)).max(0.0);
                let centre = &mut cobbles[moved].centre;
                *centre = [0, 1].map(|axis| centre[axis] + 0.2 * overlap * away[axis] / length(away));
            }
        }
    }
    cobbles
}

/// The cell of the discs' power diagram that holds `at`, and how far inside its rounded outline `at` lies.
fn find_cobble(cobbles: &[Cobble], at: Point) -> (u32, f32) {
    const ROUNDING: f32 = 0.0085;
    let power = |cobble: &Cobble| {
        let [x, y] = offset(cobble.centre, at);
        x * x + y * y - cobble.radius * cobble.radius
    };
    let (id, own) = (0..).zip(cobbles).min_by(|a, b| power(a.1).total_cmp(&power(b.1))).expect("there are cobbles");
    let to_border = |other: &Cobble| (power(other) - power(own)) / (2.0 * length(offset(own.centre, other.centre)));
    let others = (0..).zip(cobbles).filter(|&(other, _)| other != id);
    let closeness: f32 = others.map(|(_, other)| libm::expf(-to_border(other) / ROUNDING)).sum();
    (id, -ROUNDING * libm::logf(closeness) - 0.0015)
}
