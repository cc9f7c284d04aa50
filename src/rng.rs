//! Random streams, keyed by seed and name.
//!
//! Only `rand`'s raw stream is stable between its versions, so the samplers are ours. Every stored
//! spec depends on them: the test vectors below must never change.

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};
use smallvec::SmallVec;

#[derive(Clone)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// A stream that no other seed, name or index shares.
    pub fn new(seed: &str, name: &str, index: [usize; 2]) -> Self {
        Self::named(seed, &[name], index)
    }

    /// The same, for a name in several parts.
    pub fn named(seed: &str, name: &[&str], index: [usize; 2]) -> Self {
        let mut key = SmallVec::<[u8; 128]>::new();
        key.extend_from_slice(
            [seed.len(), index[0], index[1]].map(|number| (number as u64).to_le_bytes()).as_flattened(),
        );
        key.extend_from_slice(seed.as_bytes());
        name.iter().for_each(|part| key.extend_from_slice(part.as_bytes()));
        // One call hashes so short a key in half the time that a `Hasher` takes.
        Self(Xoshiro256PlusPlus::from_seed(blake3::hash(&key).into()))
    }

    /// Uniform in `0..count`, and 0 for none. Always one draw, so later ones never shift;
    /// the bias that costs is under 2^-32.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// Uniform in `low..high`, and `low` if that is empty.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low).max(0) as usize) as i32
    }

    /// Uniform from `low` to `high`.
    pub fn within(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// A stream of its own, so that what is drawn from it shifts nothing in this one.
    pub fn fork(&mut self) -> Self {
        let mut seed = [0; 32];
        seed.chunks_mut(8).for_each(|word| word.copy_from_slice(&self.0.next_u64().to_le_bytes()));
        Self(Xoshiro256PlusPlus::from_seed(seed))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn the_samplers_give_their_test_vectors() {
        let rng = &mut Rng::new("42", "vectors", [1, 2]);
        assert_eq!([0, 1, 10, 1 << 31].map(|count| rng.below(count)), [0, 0, 6, 992364222]);
        assert_eq!([(-5, 5), (7, 7), (9, 3), (0, 16_384)].map(|(low, high)| rng.between(low, high)), [-3, 7, 9, 3117]);
        assert_eq!(rng.within(-1.0, 3.0), 0.8549968250345206);
        assert_eq!(rng.fork().below(1_000_000), 464557);
        let mut items = [0, 1, 2, 3, 4, 5];
        rng.shuffle(&mut items);
        assert_eq!((items, rng.pick(&['a', 'b', 'c'])), ([2, 4, 0, 3, 5, 1], 'c'));
    }

    #[test]
    fn a_seed_can_not_run_into_a_name() {
        assert_ne!(Rng::new("ab", "c", [0, 0]).below(1 << 31), Rng::new("a", "bc", [0, 0]).below(1 << 31));
    }
}
