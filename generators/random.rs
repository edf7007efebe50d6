//! Walls scattered at random, 64 cells at a time.
//!
//! Each cell flips a coin until it gets heads. If that takes `i` flips, which has probability
//! 2^-i, the `i`th binary digit of the density says whether the cell is a wall. One random word is
//! a flip for 64 cells, and about eight words settle them all.

use super::dice::Dice;
use crate::{Grid, Size};

/// Flips made before asking whether any cell is undecided, to spare a mispredicted branch.
const SURE_FLIPS: usize = 8;

pub(super) fn draw(size: Size, density: f64, dice: &mut Dice) -> Grid {
    // The cast saturates, so a density of 1 becomes 0.111...
    let fraction = (density * 2f64.powi(64)) as u64;
    Grid::from_words(size, |_, word| {
        let in_row = (size.cols() - word * 64).min(64);
        let (mut undecided, mut walls) = (u64::MAX >> (64 - in_row), 0);
        let (mut digits, mut flips) = (fraction, 0);
        while flips < SURE_FLIPS || undecided != 0 {
            let heads = undecided & dice.word();
            walls |= heads & (digits >> 63).wrapping_neg();
            undecided ^= heads;
            digits = digits.rotate_left(1);
            flips += 1;
        }
        !walls
    })
}
