//! Dividing a length among pieces, with as little stretch as can be.

use super::Stock;

/// Pieces whose sizes differ by less than this share are variants of one size.
const ALIKE: f64 = 0.03;
/// The stretch that a small piece has to save, as large ones look better.
const COST_OF_SMALL: f64 = 0.04;
const MOST_SMALL: usize = 3;

/// A kit's pieces for one part, by size, the largest first.
pub(super) struct Sizes<'a>(pub Vec<Vec<Stock<'a>>>);

/// One piece's share of a length.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// An index into [`Sizes`].
    pub size: usize,
    /// Metres from the start.
    pub middle: f64,
    pub length: f64,
}

impl<'a> Sizes<'a> {
    /// `axes` are those of the pieces' own frames that have to match.
    pub fn new(pieces: &[Stock<'a>], axes: &[usize]) -> Self {
        let mut sizes: Vec<Vec<Stock>> = Vec::new();
        for piece in pieces {
            let is_like =
                |other: &Stock| axes.iter().all(|&axis| (piece.size()[axis] / other.size()[axis] - 1.0).abs() < ALIKE);
            match sizes.iter_mut().find(|alike| is_like(&alike[0])) {
                Some(alike) => alike.push(*piece),
                None => sizes.push(vec![*piece]),
            }
        }
        let bulk = |alike: &[Stock]| axes.iter().map(|&axis| alike[0].size()[axis]).product::<f64>();
        sizes.sort_by(|a, b| bulk(b).total_cmp(&bulk(a)));
        Self(sizes)
    }

    /// Large pieces, and a few of one smaller size, which go to the ends or to the middle.
    pub fn divide(&self, length: f64, axis: usize) -> Vec<Slot> {
        let own = |size: usize| self.0[size][0].size()[axis];
        let mixes = (0..self.0.len())
            .flat_map(|size| (0..=if size == 0 { 0 } else { MOST_SMALL }).map(move |small| (size, small)));
        let with_large = mixes.flat_map(|(size, small)| {
            let large = ((length - small as f64 * own(size)) / own(0)).max(0.0);
            [large.floor(), large.ceil()].map(|large| (size, small, large as usize))
        });
        let stretch =
            |(size, small, large): (usize, usize, usize)| length / (small as f64 * own(size) + large as f64 * own(0));
        let cost = |mix: &(usize, usize, usize)| {
            let stretch = stretch(*mix);
            // Squeezing is a last resort too, but stretching past a half is what a user is warned of.
            stretch.max(1.0 / stretch) + COST_OF_SMALL * mix.1 as f64 + if stretch > 1.5 { 1e9 } else { 0.0 }
        };
        let best = with_large.filter(|&(_, small, large)| small + large > 0).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let mix @ (size, small, large) = best.unwrap_or((0, 0, 1));
        let mut sizes = vec![0; large];
        if small % 2 == 1 {
            sizes.insert(if large % 2 == 0 { large / 2 } else { large }, size);
        }
        if small >= 2 {
            sizes.insert(0, size);
            sizes.push(size);
        }
        let mut start = 0.0;
        let slot = |size: usize| {
            let length = own(size) * stretch(mix);
            start += length;
            Slot { size, middle: start - length / 2.0, length }
        };
        sizes.into_iter().map(slot).collect()
    }
}

/// How many pieces of one size fill a length best.
pub(super) fn count(length: f64, size: f64) -> usize {
    ((length / size).round() as usize).max(1)
}

/// The foot and the height of each row of pieces between two heights.
pub(super) fn rows([low, high]: [f64; 2], size: f64) -> impl Iterator<Item = (f64, f64)> + Clone {
    let rows = count(high - low, size);
    let each = (high - low) / rows as f64;
    (0..rows).map(move |row| (low + each * row as f64, each))
}

/// The same for walls or blocks. One with battlements is never stacked, as there would be gaps between the rows.
pub(super) fn wall_rows<'a>(
    heights: [f64; 2],
    mut pieces: impl Iterator<Item = &'a Stock<'a>> + Clone,
) -> impl Iterator<Item = (f64, f64)> {
    let has_battlements = pieces.clone().any(|piece| piece.battlements().is_some());
    rows(heights, pieces.next().filter(|_| !has_battlements).map_or(f64::INFINITY, |piece| piece.size()[1]))
}
