//! Randomness that no release of `rand` can change: everything is derived from raw words.

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Hash;

/// A seeded stream of random numbers.
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream that this key always gives.
    pub fn new(key: Hash) -> Self {
        let state = [0, 1, 2, 3].map(|part| key.word(part).0.to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(state)))
    }

    /// The next 64 bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, biased by at most `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }
}
