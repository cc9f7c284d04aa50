//! Which places a square can slide between, among lines that may be slanted.
//!
//! Two lines are linked if the square can't pass between them. Two places are then cut off from each other exactly if
//! some ring of links goes round one of them and not the other.

use std::collections::BTreeSet;

use crate::outline::crosses_ray;
use crate::space::{Block, Point, X, Y, Z, step, sub};
use crate::tree::Tree;

/// The most places at once.
pub const MOST_PLACES: usize = u128::BITS as usize;

pub struct Reach {
    /// Whether the square can stand on each place.
    is_free: Vec<bool>,
    /// For each ring, a bit for each place that it goes round.
    rings: BTreeSet<u128>,
}

impl Reach {
    /// `half` is half the square's side. Heights are ignored.
    pub fn new(lines: impl IntoIterator<Item = [Point; 2]>, half: f64, places: &[Point]) -> Self {
        let flat = |[x, _, z]: Point| [x, 0.0, z];
        let lines: Vec<_> = lines.into_iter().map(|line| line.map(flat)).collect();
        let places: Vec<_> = places.iter().copied().take(MOST_PLACES).map(flat).collect();
        let filed: Tree<_> = lines.iter().map(|line| Block::around(line)).zip(0usize..).collect();
        let is_free = |&place: &Point| {
            let near = filed.near(&Block::around(&[place]).grown(half));
            near.iter().all(|&&(_, line)| apart([place, nearest(place, lines[line])]) >= half)
        };
        let passed = |path: [Point; 4]| {
            let is_odd =
                |place: &Point| path.windows(2).filter(|leg| crosses_ray([leg[0], leg[1]], *place)).count() % 2;
            places.iter().enumerate().fold(0, |bits, (index, place)| bits | (is_odd(place) as u128) << index)
        };

        let (mut rings, mut bits) = (BTreeSet::new(), vec![None; lines.len()]);
        for first in 0..lines.len() {
            let mut ahead = Vec::from_iter(bits[first].is_none().then_some((first, 0)));
            while let Some((line, own)) = ahead.pop() {
                if let Some(known) = bits[line] {
                    rings.insert(known ^ own);
                    continue;
                }
                bits[line] = Some(own);
                for &(_, other) in filed.near(&Block::around(&lines[line]).grown(2.0 * half)) {
                    let [from, to] = link(lines[line], lines[other]);
                    if bits[other].is_none() && apart([from, to]) < 2.0 * half {
                        ahead.push((other, own ^ passed([lines[line][0], from, to, lines[other][0]])));
                    }
                }
            }
        }
        Self { is_free: places.iter().map(is_free).collect(), rings }
    }

    pub fn joins(&self, a: usize, b: usize) -> bool {
        let is_free = |place: usize| self.is_free.get(place) == Some(&true);
        is_free(a) && is_free(b) && self.rings.iter().all(|ring| (ring >> a & 1) == (ring >> b & 1))
    }
}

/// The four sides of a block, seen from above.
pub fn sides_of(Block { min, max }: Block) -> [[Point; 2]; 4] {
    let corners = [min, [min[X], min[Y], max[Z]], [max[X], min[Y], max[Z]], [max[X], min[Y], min[Z]]];
    [0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]])
}

/// As a square finds it: the larger of the distances along x and z.
fn apart([a, b]: [Point; 2]) -> f64 {
    (a[X] - b[X]).abs().max((a[Z] - b[Z]).abs())
}

fn nearest(point: Point, [a, b]: [Point; 2]) -> Point {
    let (along, to) = (sub(b, a), sub(point, a));
    let diagonals = [1.0, -1.0].map(|sign| (to[X] + sign * to[Z]) / (along[X] + sign * along[Z]));
    let inner = diagonals.into_iter().filter(|share| (0.0..1.0).contains(share)).map(|share| step(a, along, share));
    inner.chain([b]).fold(a, |best, other| if apart([point, other]) < apart([point, best]) { other } else { best })
}

/// The nearest points of two lines.
fn link(a: [Point; 2], b: [Point; 2]) -> [Point; 2] {
    let turn = |p: Point, q: Point| p[X] * q[Z] - p[Z] * q[X];
    let (p, q, between) = (sub(a[1], a[0]), sub(b[1], b[0]), sub(b[0], a[0]));
    let shares = [turn(between, q), turn(between, p)].map(|part| part / turn(p, q));
    let crossing = shares.iter().all(|share| (0.0..=1.0).contains(share));
    let ends = a.map(|end| [end, nearest(end, b)]).into_iter().chain(b.map(|end| [nearest(end, a), end]));
    let all = ends.chain(crossing.then(|| [step(a[0], p, shares[0]), step(b[0], q, shares[1])]));
    all.min_by(|a, b| apart(*a).total_cmp(&apart(*b))).expect("a line has ends")
}

#[test]
fn a_square_passes_a_gap_of_its_own_width_and_no_less() {
    let room = sides_of(Block { min: [0.0; 3], max: [10.0, 0.0, 10.0] });
    let lines = || room.into_iter().chain([[[3.0, 0.0, 0.0], [6.0, 0.0, 8.0]]]);
    let places = [[1.5, 0.0, 5.0], [8.5, 0.0, 5.0], [5.0, 0.0, 5.0]];
    let [narrow, wide] = [0.99, 1.01].map(|half| Reach::new(lines(), half, &places));
    assert_eq!(
        [narrow.joins(0, 1), wide.joins(0, 1), wide.joins(0, 0), narrow.joins(0, 2)],
        [true, false, true, false]
    );
}
