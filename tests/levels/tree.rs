//! Finds what lies near a place, so that no check compares every pair.

use crate::space::Block;

const LEAF: usize = 6;

/// Items sorted into halves of halves, with the bounds of every part.
pub struct Tree<T> {
    items: Vec<(Block, T)>,
    /// Part `i` has the halves `2i + 1` and `2i + 2`.
    bounds: Vec<Option<Block>>,
}

impl<T> FromIterator<(Block, T)> for Tree<T> {
    fn from_iter<I: IntoIterator<Item = (Block, T)>>(items: I) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let mut bounds = vec![None; 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        sort(&mut items, &mut bounds, 0);
        Self { items, bounds }
    }
}

fn sort<T>(items: &mut [(Block, T)], bounds: &mut [Option<Block>], part: usize) {
    bounds[part] = items.iter().map(|item| item.0).reduce(|a, b| a.joined(&b));
    if items.len() <= LEAF {
        return;
    }
    // By where the items start, so that the height of a single storey's walls never counts.
    let starts = items
        .iter()
        .fold(Block::around(&[items[0].0.min]), |all, item| all.joined(&Block { min: item.0.min, max: item.0.min }));
    let axis = (0..3).max_by(|&a, &b| starts.length(a).total_cmp(&starts.length(b))).unwrap_or(0);
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| a.0.min[axis].total_cmp(&b.0.min[axis]));
    let (low, high) = items.split_at_mut(half);
    sort(low, bounds, 2 * part + 1);
    sort(high, bounds, 2 * part + 2);
}

impl<T> Tree<T> {
    pub fn all(&self) -> &[(Block, T)] {
        &self.items
    }

    /// The items whose bounds touch `place`.
    pub fn near(&self, place: &Block) -> Vec<&(Block, T)> {
        self.matching(|bounds| bounds.touches(place))
    }

    /// The items whose bounds pass a test, which any larger bounds must pass too.
    pub fn matching(&self, test: impl Fn(&Block) -> bool) -> Vec<&(Block, T)> {
        let mut found = Vec::new();
        self.search(&self.items, 0, &test, &mut found);
        found
    }

    fn search<'a>(
        &self,
        items: &'a [(Block, T)],
        part: usize,
        test: &impl Fn(&Block) -> bool,
        found: &mut Vec<&'a (Block, T)>,
    ) {
        match &self.bounds[part] {
            Some(all) if test(all) => {}
            _ => return,
        }
        if items.len() > LEAF {
            let (low, high) = items.split_at(items.len() / 2);
            self.search(low, 2 * part + 1, test, found);
            self.search(high, 2 * part + 2, test, found);
            return;
        }
        for item in items {
            if test(&item.0) {
                found.push(item);
            }
        }
    }
}
