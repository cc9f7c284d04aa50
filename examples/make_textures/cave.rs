//! Broken rock and still water.

use crate::bake::Surface;
use crate::color::Color;
use crate::noise::{Shard, clouds, jitter, shard, spots, wobble};
use crate::shape::{Point, ramp};

/// A cave's facets each show another patch of it, so it has no grain and no feature large enough to be missed when cut.
pub fn rock(at: Point) -> Surface {
    let rough = wobble(80, at, 7, 4, 0.009);
    let [slab, flake, chip] = [(800, 4), (810, 9), (820, 21)].map(|(seed, cells)| shard(seed, rough, cells));
    // Each shard is a plane with a tilt of its own. It catches its own share of light, and ends in a ledge.
    let rise = |shard: &Shard| jitter(81, shard.id) * shard.local[0] + jitter(82, shard.id) * shard.local[1];
    let lit = 0.04 * jitter(82, slab.id) + 0.05 * jitter(82, flake.id) + 0.035 * jitter(82, chip.id);
    let crack = ramp(0.007, 0.0, slab.inset) * ramp(0.2, 0.7, clouds(83, at, 6, 2));
    let pit = spots(84, rough, 44, 0.15).map_or(0.0, |pit| pit.dome);
    let rust = 0.4 + 0.3 * clouds(85, at, 8, 4);
    let tone = 1.0 + lit + 0.05 * clouds(86, at, 16, 3) + 0.05 * clouds(87, at, 90, 2) - 0.15 * crack;
    let facets = 50.0 * rise(&slab) + 70.0 * rise(&flake) + 60.0 * rise(&chip);
    Surface {
        color: Color::hex(0x78787a).mix(Color::hex(0x8b8176), rust) * tone,
        height: facets - 2.0 * crack - 1.5 * pit + 2.6 * clouds(88, at, 14, 4),
    }
}

/// Dark, under the net of light that ripples throw on a shallow bed.
pub fn water(at: Point) -> Surface {
    let net = |seed, cells, width| {
        let near = ramp(width, -width, shard(seed, wobble(seed + 1, at, cells + 1, 2, 0.035), cells).inset);
        2.0 * near * (0.35 + 0.65 * ramp(-0.6, 0.7, clouds(seed + 2, at, 6, 2)))
    };
    let swell = clouds(90, at, 6, 2);
    let color = Color::hex(0x1c4656)
        .mix(Color::hex(0x28606e), 0.5 + 0.3 * swell)
        .mix(Color::hex(0x3f838c), 0.4 * net(910, 5, 0.06) + 0.3 * net(920, 8, 0.02))
        .mix(Color::hex(0x8fc4c4), 0.3 * net(910, 5, 0.012));
    Surface { color, height: 2.0 * swell }
}
