//! The four moves, and the order in which a search tries them.

use std::{fmt, str::FromStr};

use crate::Error;

/// One step to a neighbouring cell. As text it is `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Move {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the previous column.
    Left,
    /// To the next column.
    Right,
}

impl Move {
    /// Up, down, left and right, which is the order of `direction as usize`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as usize ^ 1)
    }

    /// The move whose discriminant is the low two bits. It compiles to a mask.
    #[inline]
    pub(crate) const fn from_bits(bits: usize) -> Self {
        match bits & 3 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    /// The change in row and in column.
    #[inline]
    pub(crate) const fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    /// The change in index, in an array whose rows are `stride` apart.
    #[inline]
    pub(crate) const fn delta(self, stride: usize) -> isize {
        let (down, right) = self.offset();
        down * stride as isize + right
    }

    #[inline]
    pub(crate) const fn letter(self) -> u8 {
        b"UDLR"[self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| char::from(direction.letter()) == letter)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// A ranking of the four moves, which breaks ties between shortest paths. As text it is four
/// letters, such as the default, `UDLR`.
///
/// The *canonical path* of a maze is the shortest path whose moves come first in this order,
/// compared like words in a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder([Move; 4]);

impl MoveOrder {
    /// Up, down, left, right: the default.
    pub const UDLR: Self = Self(Move::ALL);

    /// The moves, the most preferred first.
    #[inline]
    pub const fn moves(self) -> [Move; 4] {
        self.0
    }

    /// All 24 orders.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..256).filter_map(|code| Self::new([6, 4, 2, 0].map(|at| Move::from_bits(code >> at))))
    }

    fn new(moves: [Move; 4]) -> Option<Self> {
        let has_each = Move::ALL.iter().all(|direction| moves.contains(direction));
        has_each.then_some(Self(moves))
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self::UDLR
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| write!(f, "{direction}"))
    }
}

impl FromStr for MoveOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.chars().map(|letter| letter.to_ascii_uppercase());
        let moves: Option<Vec<Move>> = letters.map(Move::from_letter).collect();
        moves.and_then(|moves| Self::new(moves.try_into().ok()?)).ok_or_else(|| {
            Error::Invalid(format!(
                "{text:?} is not a move order; give each of U, D, L and R once, as in RLDU"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_is_any_permutation_and_nothing_else() {
        assert_eq!(MoveOrder::all().count(), 24);
        for order in MoveOrder::all() {
            assert_eq!(order.to_string().to_lowercase().parse(), Ok(order));
        }
        for text in ["", "UDL", "UDLL", "UDLRU", "NSEW"] {
            assert!(text.parse::<MoveOrder>().is_err(), "{text}");
        }
    }
}
