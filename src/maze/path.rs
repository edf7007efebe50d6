//! A path, as the moves that make it.

use std::{fmt, str::FromStr};

use super::{Cell, Move};
use crate::Error;

/// The moves from a start to a goal. As text it is a string such as `DDRR`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub(crate) Vec<Move>);

impl Path {
    /// The path of no moves.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// The moves, from the start.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no moves, as when the start is the goal.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells that the path visits from `start`, both ends included.
    pub fn cells(&self, start: Cell) -> impl Iterator<Item = Cell> + '_ {
        let later = self.0.iter().scan(start, |cell, &direction| {
            *cell = cell.step(direction);
            Some(*cell)
        });
        std::iter::once(start).chain(later)
    }

    /// Appends a move.
    #[inline]
    pub fn push(&mut self, direction: Move) {
        self.0.push(direction);
    }

    /// Puts the moves in reverse order, for a solver that collects them from the goal backwards.
    pub fn reverse(&mut self) {
        self.0.reverse();
    }

    /// Removes the moves and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Extend<Move> for Path {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl FromIterator<Move> for Path {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: Vec<u8> = self.0.iter().map(|direction| direction.letter()).collect();
        f.pad(str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |letter| {
            Move::from_letter(letter).ok_or_else(|| {
                Error::Invalid(format!("{letter:?} is not a move; use U, D, L and R"))
            })
        };
        text.chars().map(read).collect()
    }
}
