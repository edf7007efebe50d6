//! The frame of a perfect maze: rooms on the even rows and columns, and passages between them.
//!
//! ```text
//! o-o-o #      o room     - | where a passage may go
//! | | | #
//! o-o-o #      An even side leaves a spare row or column. It stays wall, but for
//! # # + +      a stub (+) that joins the bottom right corner to the last room.
//! ```

use crate::{Cell, Grid, Move, Size};

pub(super) struct Lattice {
    /// How many rooms there are, down and across.
    pub(super) rooms: Size,
    pub(super) grid: Grid,
}

impl Lattice {
    /// Every room open, and no passage.
    pub(super) fn new(size: Size) -> Self {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        let mut grid = Grid::from_words(size, |row, _| if row % 2 == 0 { EVEN_COLUMNS } else { 0 });
        let corner = size.last_cell();
        grid.set_open(corner, true);
        grid.set_open(Cell::new(corner.row, corner.col & !1), true);
        Self { rooms: size.in_blocks_of(2), grid }
    }

    #[inline]
    pub(super) fn join(&mut self, room: Cell, direction: Move) {
        self.grid.set_open(passage(room, direction), true);
    }

    /// Whether a passage leads from `room` to another room in this direction.
    #[inline]
    pub(super) fn is_joined(&self, room: Cell, direction: Move) -> bool {
        self.rooms.contains(room.step(direction)) && self.grid.is_open(passage(room, direction))
    }
}

#[inline]
fn passage(room: Cell, direction: Move) -> Cell {
    Cell::new(room.row * 2, room.col * 2).step(direction)
}
