//! Where a square can go on a floor, among obstacles.

use crate::space::{Block, X, Z};

/// Whether two flat blocks overlap or share more than a corner.
fn adjoin(a: &Block, b: &Block) -> bool {
    let [x, z] = [X, Z].map(|axis| a.max[axis].min(b.max[axis]) - a.min[axis].max(b.min[axis]));
    x >= 0.0 && z >= 0.0 && x + z > 0.0
}

/// The parts of `floor` outside every obstacle.
pub fn less(floor: &[Block], obstacles: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let cut = |parts: Vec<Block>, hole: Block| parts.iter().flat_map(|part| part.without(&hole, [X, Z])).collect();
    obstacles.into_iter().fold(floor.to_vec(), cut)
}

/// The parts of `free` that hang together with one that touches `from`.
pub fn flood(mut free: Vec<Block>, from: &Block) -> Vec<Block> {
    let mut reached: Vec<_> = free.extract_if(.., |part| part.touches(from)).collect();
    let mut next = 0;
    while let Some(&part) = reached.get(next) {
        reached.extend(free.extract_if(.., |other| adjoin(&part, other)));
        next += 1;
    }
    reached
}
