//! The move to make from each node of a tile, and how to follow those moves.
//!
//! A walker is one number, the *address* of its node's bit in a pair of planes. The turns of a path
//! cannot be predicted, so a step is all arithmetic and no branch.

use super::{
    graph::Plane,
    shape::{SIDE, Shape},
};
use crate::{Cell, Move};

/// The bits in a plane, and in a pair of them.
const PLANE_BITS: usize = 64 * SIDE;
pub(super) const ADDRESSES: usize = 2 * PLANE_BITS;

/// For each half word of a pair of planes, what each move adds to an address there, in 16 bits.
pub(super) type Strides = [u64; ADDRESSES / 32];

/// The low and the high bit of each node's [`Move`], as pairs of planes that are indexed by colour.
#[derive(Clone, Copy)]
pub(super) struct MovePlanes<'a> {
    low: &'a [u32],
    high: &'a [u32],
    strides: &'a Strides,
}

impl<'a> MovePlanes<'a> {
    /// The planes may be those of several tiles, one after another, with an address for all of them.
    #[inline(always)]
    pub(super) fn new([low, high]: [&'a [Plane]; 2], strides: &'a Strides) -> Self {
        let halves = |planes: &'a [Plane]| bytemuck::cast_slice(planes.as_flattened());
        Self { low: halves(low), high: halves(high), strides }
    }

    /// Takes a step. Only the low 16 bits of `address` mean anything.
    #[inline(always)]
    pub(super) fn step(self, address: &mut u32) -> Move {
        let half = (*address as usize / 32) % self.low.len();
        let bit = |plane: &[u32]| {
            plane[half ^ usize::from(cfg!(target_endian = "big"))].wrapping_shr(*address) & 1
        };
        let direction = 2 * bit(self.high) + bit(self.low);
        let strides = self.strides[half % self.strides.len()];
        *address = address.wrapping_add((strides >> (16 * direction)) as u32);
        Move::from_bits(direction as usize)
    }
}

/// The address of a node, whose row and column are counted from its tile's origin.
#[inline(always)]
pub(super) const fn address_of<S: Shape>(row: usize, col: usize) -> u16 {
    let slot = const { &S::SLOTS }[row] as usize;
    ((row + col) % 2 * PLANE_BITS + slot * (64 / S::FOLD) + col / 2) as u16
}

/// The inverse of [`address_of`].
#[inline(always)]
pub(super) fn node_at<S: Shape>(address: u32) -> Cell {
    let (colour, bit) = (address as usize / PLANE_BITS % 2, address as usize % PLANE_BITS);
    let row = S::row_of(bit / (64 / S::FOLD));
    Cell::new(row, 2 * (bit % (64 / S::FOLD)) + (colour + row) % 2)
}

pub(super) const fn strides<S: Shape>() -> Strides {
    let mut table = [0; ADDRESSES / 32];
    let mut node = 0;
    // All the nodes of a half word have the same strides, so one node fills each entry. Each row gives two
    // of each colour, away from its ends.
    while node < 4 * S::ROWS {
        let (row, col) = (node / 4, 2 + node % 2 + node / 2 % 2 * (S::FOLD % 2) * 64);
        let from = address_of::<S>(row, col);
        let to = [
            address_of::<S>((row + S::ROWS - 1) % S::ROWS, col),
            address_of::<S>((row + 1) % S::ROWS, col),
            address_of::<S>(row, col - 1),
            address_of::<S>(row, col + 1),
        ];
        let mut direction = 0;
        while direction < 4 {
            table[from as usize / 32] |=
                (to[direction].wrapping_sub(from) as u64) << (16 * direction);
            direction += 1;
        }
        node += 1;
    }
    table
}
