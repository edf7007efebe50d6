//! Randomness that no release of `rand` can change: everything is derived from raw words.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Cell, Move, Size, support::Hash};

pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn new(key: Hash) -> Self {
        let state = [0, 1, 2, 3].map(|part| key.word(part).0.to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(state)))
    }

    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, biased by at most `bound` in 2^64.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    pub(super) fn cell(&mut self, size: Size) -> Cell {
        Cell::new(self.below(size.rows()), self.below(size.cols()))
    }

    /// One of the moves for which `allowed` holds, if there is any.
    #[inline]
    pub(super) fn direction(&mut self, allowed: impl Fn(Move) -> bool) -> Option<Move> {
        let (mut choices, mut count) = (Move::ALL, 0);
        for direction in Move::ALL {
            choices[count] = direction;
            count += usize::from(allowed(direction));
        }
        (count > 0).then(|| choices[self.below(count)])
    }
}
