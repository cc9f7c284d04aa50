//! Where pieces have faces that are square to an axis, so that what crosses them can keep out of those planes.

use super::{Placed, hair};
use crate::{
    assets::Assets,
    furnish::{Furnished, Space},
    spec::Spec,
};

/// The most hairs that anything is moved by.
const MOST_HAIRS: u8 = 5;

/// Metres along one axis.
pub(crate) struct Planes {
    in_order: Vec<f64>,
    /// A face that is nearer to one than this would fight with it.
    reach: f64,
}

impl Planes {
    pub(super) fn new(planes: impl IntoIterator<Item = f64>, spec: &Spec) -> Self {
        let mut in_order = Vec::from_iter(planes);
        in_order.sort_unstable_by(f64::total_cmp);
        Self { in_order, reach: 0.95 * hair(spec) }
    }

    /// Along the world's x, y and z.
    pub(super) fn of_pieces<'p>(pieces: impl Iterator<Item = &'p Placed>, spec: &Spec, assets: &Assets) -> [Self; 3] {
        let mut all = [Vec::new(), Vec::new(), Vec::new()];
        for placed in pieces {
            let transform = placed.transform();
            for (own_axis, planes) in assets.pieces[placed.piece].planes.iter().enumerate() {
                let way = transform.matrix3.col(own_axis);
                let axis = way.abs().max_position();
                all[axis].extend(planes.iter().map(|plane| transform.translation[axis] + plane * way[axis]));
            }
        }
        all.map(|planes| Self::new(planes, spec))
    }

    /// Of the pieces on a space's edge that reach its beams.
    pub fn under_roof(level: &Furnished, space: &Space) -> Option<[Self; 3]> {
        let (lining, eaves) = (space.lining.as_ref()?, level.spec.floor_of(space.storey) + space.eaves());
        let top = |placed: &Placed| placed.at[1] + level.assets.pieces[placed.piece].bounds.max[1] * placed.scale[1];
        let pieces = lining.panels.iter().chain(&lining.fittings).filter(|placed| top(placed) >= eaves);
        Some(Self::of_pieces(pieces, &level.spec, &level.assets))
    }

    /// How many of `other` lie in one of these.
    pub(super) fn shared_with(&self, other: &Self) -> usize {
        self.hits(other.in_order.iter().copied())
    }

    /// How many of `faces` lie in one of these.
    pub fn hits(&self, faces: impl IntoIterator<Item = f64>) -> usize {
        let next = |at: f64| self.in_order.get(self.in_order.partition_point(|&plane| plane < at - self.reach));
        faces.into_iter().filter(|&at| next(at).is_some_and(|&plane| plane < at + self.reach)).count()
    }
}

/// Metres: the fewest hairs, from `least` up, that give the fewest `hits`.
pub(crate) fn best_shift(least: u8, spec: &Spec, hits: impl Fn(f64) -> usize) -> f64 {
    let (mut best, mut fewest) = (0.0, usize::MAX);
    for shift in (least..=MOST_HAIRS).map(|hairs| f64::from(hairs) * hair(spec)) {
        let count = hits(shift);
        if count < fewest {
            (best, fewest) = (shift, count);
        }
        if fewest == 0 {
            break;
        }
    }
    best
}

/// Metres: the most that [`best_shift`] gives.
pub(super) fn most_shift(spec: &Spec) -> f64 {
    f64::from(MOST_HAIRS) * hair(spec)
}
