//! A byte for each room, inside a frame, so that looking at a neighbour needs no test for the edge.

use crate::{Cell, Move, Size};

pub(super) struct Marks {
    pub(super) bytes: Vec<u8>,
    stride: usize,
}

impl Marks {
    /// The frame holds 0.
    pub(super) fn new(rooms: Size, mark: u8) -> Self {
        let stride = rooms.cols() + 1;
        let mut bytes = vec![0; (rooms.rows() + 2) * stride];
        bytes
            .chunks_exact_mut(stride)
            .skip(1)
            .take(rooms.rows())
            .for_each(|row| row[..rooms.cols()].fill(mark));
        Self { bytes, stride }
    }

    #[inline]
    pub(super) fn index(&self, room: Cell) -> usize {
        (room.row + 1) * self.stride + room.col
    }

    #[inline]
    pub(super) fn beside(&self, index: usize, direction: Move) -> usize {
        index.wrapping_add_signed(direction.delta(self.stride))
    }
}
