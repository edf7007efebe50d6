//! Walls scattered at random, 64 cells at a time.
//!
//! Each cell flips a coin until it gets heads. If that takes `i` flips, which has probability
//! 2^-i, the `i`th binary digit of the density says whether the cell is a wall. One random word is
//! a flip for 64 cells, and about eight words settle them all.

use crate::{Grid, Size, support::Rng};

/// Flips made before asking whether any cell is undecided, to spare a mispredicted branch.
const SURE_FLIPS: usize = 8;

pub(super) fn draw(size: Size, density: f64, rng: &mut Rng) -> Grid {
    // The cast saturates, so a density of 1 becomes 0.111...
    let fraction = (density * 2f64.powi(64)) as u64;
    // Cells that the end of a row left over go to the next.
    let (mut spare, mut spare_count) = (0u128, 0);
    Grid::from_words(size, |_, word| {
        let wanted = (size.cols() - word * 64).min(64);
        if spare_count < wanted {
            spare |= u128::from(walls(fraction, rng)) << spare_count;
            spare_count += 64;
        }
        let open = !spare as u64;
        (spare, spare_count) = (spare >> wanted, spare_count - wanted);
        open
    })
}

#[inline]
fn walls(mut digits: u64, rng: &mut Rng) -> u64 {
    let mut walls = 0;
    let mut flip = |undecided: u64| {
        let heads = undecided & rng.word();
        digits = digits.rotate_left(1);
        walls |= heads & (digits & 1).wrapping_neg();
        undecided ^ heads
    };
    let mut undecided = (0..SURE_FLIPS).fold(u64::MAX, |undecided, _| flip(undecided));
    while undecided != 0 {
        undecided = flip(undecided);
    }
    walls
}
