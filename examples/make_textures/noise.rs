//! Hashes and noise that repeat every metre, so that whatever is made of them has no seam.

use crate::shape::{Point, length, lerp};

/// A number from 0 to 1 that depends only on its arguments.
pub fn chance(seed: u32, index: u32) -> f32 {
    let mut bits = (u64::from(seed) << 32 | u64::from(index)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// Like `chance`, from -1 to 1.
pub fn jitter(seed: u32, index: u32) -> f32 {
    2.0 * chance(seed, index) - 1.0
}

fn cell_index(column: i32, row: i32, [columns, rows]: [i32; 2]) -> u32 {
    (row.rem_euclid(rows) * columns + column.rem_euclid(columns)) as u32
}

/// Gradient noise from about -1 to 1, with `cells` bumps to the metre along each axis.
pub fn streaks(seed: u32, [x, y]: Point, cells: [i32; 2]) -> f32 {
    // The noise is zero on its lattice; shifting each layer keeps those calm lines from coinciding.
    let x = x * cells[0] as f32 + chance(seed, u32::MAX);
    let y = y * cells[1] as f32 + chance(seed, u32::MAX - 1);
    let (fx, fy) = (x - x.floor(), y - y.floor());
    let corner = |right: i32, down: i32| {
        let index = 2 * cell_index(x.floor() as i32 + right, y.floor() as i32 + down, cells);
        jitter(seed, index) * (fx - right as f32) + jitter(seed, index + 1) * (fy - down as f32)
    };
    let ease = |t: f32| t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let along = |down| lerp(corner(0, down), corner(1, down), ease(fx));
    2.0 * lerp(along(0), along(1), ease(fy))
}

/// `octaves` layers of noise, each twice as fine and a little over half as strong as the last.
pub fn clouds(seed: u32, at: Point, cells: i32, octaves: u32) -> f32 {
    (0..octaves).rev().fold(0.0, |finer, octave| 0.55 * finer + streaks(seed * 16 + octave, at, [cells << octave; 2]))
}

/// `at`, pushed about by roughly `metres`, which makes ruled lines look hand-cut.
pub fn wobble(seed: u32, at: Point, cells: i32, octaves: u32, metres: f32) -> Point {
    [at[0] + metres * clouds(seed, at, cells, octaves), at[1] + metres * clouds(seed + 500, at, cells, octaves)]
}

/// A point inside one of the ovals that `spots` scatters.
pub struct Spot {
    pub id: u32,
    /// 1 at the centre and 0 at the rim.
    pub dome: f32,
}

/// Scatters ovals of mixed sizes over a `share` of a grid's cells, and finds the one at `at`.
pub fn spots(seed: u32, at: Point, cells: i32, share: f32) -> Option<Spot> {
    let [x, y] = at.map(|metres| metres * cells as f32);
    (0..9).find_map(|neighbour| {
        let (column, row) = (x.floor() as i32 + neighbour % 3 - 1, y.floor() as i32 + neighbour / 3 - 1);
        let id = cell_index(column, row, [cells; 2]);
        let roll = |which| chance(seed, 8 * id + which);
        if roll(0) > share {
            return None;
        }
        let (dx, dy) = (x - column as f32 - 0.8 * roll(1), y - row as f32 - 0.8 * roll(2));
        let (sin, cos) = libm::sincosf(std::f32::consts::PI * roll(3));
        let reach = length([dx * cos + dy * sin, 1.4 * (dy * cos - dx * sin)]) / lerp(0.16, 0.4, roll(4) * roll(4));
        (reach < 1.0).then(|| Spot { id, dome: (1.0 - reach * reach).sqrt() })
    })
}

/// A point inside one of the cells that `shard` breaks the plane into.
pub struct Shard {
    pub id: u32,
    /// Metres from the cell's site.
    pub local: Point,
    /// Metres from its edge.
    pub inset: f32,
}

/// The Voronoi cell at `at`, of sites strewn one to each square of a grid.
pub fn shard(seed: u32, at: Point, cells: i32) -> Shard {
    let [x, y] = at.map(|metres| metres * cells as f32);
    let mut sites: [(u32, Point); 25] = std::array::from_fn(|near| {
        let (column, row) = (x.floor() as i32 + near as i32 % 5 - 2, y.floor() as i32 + near as i32 / 5 - 2);
        let id = cell_index(column, row, [cells; 2]);
        let way = [x - column as f32 - chance(seed, 2 * id), y - row as f32 - chance(seed, 2 * id + 1)];
        (id, way.map(|squares| squares / cells as f32))
    });
    sites.select_nth_unstable_by(0, |a, b| length(a.1).total_cmp(&length(b.1)));
    let (id, local) = sites[0];
    let to_border = |&(_, other): &(u32, Point)| {
        let (far, near) = (length(other), length(local));
        (far * far - near * near) / (2.0 * length([other[0] - local[0], other[1] - local[1]]))
    };
    Shard { id, local, inset: sites[1..].iter().map(to_border).fold(f32::MAX, f32::min) }
}
