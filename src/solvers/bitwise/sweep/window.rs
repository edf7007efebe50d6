//! The part of a maze around its ends, mirrored so that the way from the goal to the start is to
//! later rows and to higher bits, which is the way that a carry runs.
//!
//! It is cut into *strips*, one word wide, that overlap by as many columns as a pass has levels:
//!
//! ```text
//! strip 0:  0 ............ 56 ...... 64
//! strip 1:                 56 ...... 64 ........... 112 ..... 120
//!           <- owned by 0 -><------- owned by 1 ------>
//! ```

use crate::{Cell, Grid, Maze, Move, maze::Band};

pub(super) const OVERLAP: usize = 8;
pub(super) const PITCH: usize = 64 - OVERLAP;

/// A cell of a window. Rows count from 1, as a row of wall stands before each strip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) strip: usize,
    pub(super) row: usize,
    pub(super) bit: usize,
}

pub(super) struct Window {
    down: Side,
    across: Side,
    pub(super) strips: usize,
    /// Where two strips hold an end, the start is given in the later one, which owns the overlap, and the
    /// goal in the earlier one.
    pub(super) start: Place,
    pub(super) goal: Place,
    /// The Manhattan distance between them.
    pub(super) distance: usize,
    /// No path with at most this many detours can leave the window.
    pub(super) exact_levels: usize,
}

/// The window along one axis.
#[derive(Clone, Copy)]
struct Side {
    /// Whether it runs against the grid's own direction.
    is_mirrored: bool,
    /// The grid's cells in all, those before the window in the window's direction, and those in it.
    whole: usize,
    skipped: usize,
    len: usize,
    start: usize,
    goal: usize,
}

impl Side {
    #[inline(always)]
    fn new(whole: usize, start: usize, goal: usize, margin: usize) -> Self {
        let is_mirrored = start < goal;
        let (start, goal) =
            if is_mirrored { (whole - 1 - start, whole - 1 - goal) } else { (start, goal) };
        let skipped = goal.saturating_sub(margin);
        let len = whole.min(start + 1 + margin) - skipped;
        Self { is_mirrored, whole, skipped, len, start: start - skipped, goal: goal - skipped }
    }

    /// The grid's row or column at this place in the window.
    #[inline(always)]
    fn in_grid(self, at: usize) -> isize {
        let at = (self.skipped + at) as isize;
        if self.is_mirrored { self.whole as isize - 1 - at } else { at }
    }
}

impl Window {
    #[inline(always)]
    pub(super) fn around_ends(maze: &Maze, margin: usize) -> Self {
        let (size, start, goal) = (maze.size(), maze.start(), maze.goal());
        let down = Side::new(size.rows(), start.row, goal.row, margin);
        // Columns up to a word's worth cost nothing.
        let col_margin = if size.cols() <= 64 { 64 } else { margin };
        let across = Side::new(size.cols(), start.col, goal.col, col_margin);
        let strips = across.len.saturating_sub(OVERLAP).div_ceil(PITCH).max(1);
        let place = |cell: Cell, strip: usize| Place {
            strip,
            row: cell.row + 1,
            bit: cell.col - strip * PITCH,
        };
        let is_whole = down.len == down.whole && across.len == across.whole;
        Self {
            down,
            across,
            strips,
            start: place(
                Cell::new(down.start, across.start),
                (across.start / PITCH).min(strips - 1),
            ),
            goal: place(
                Cell::new(down.goal, across.goal),
                across.goal.saturating_sub(OVERLAP) / PITCH,
            ),
            distance: down.start - down.goal + across.start - across.goal,
            exact_levels: if is_whole { usize::MAX } else { margin },
        }
    }

    #[inline(always)]
    pub(super) fn is_whole_grid(&self) -> bool {
        self.exact_levels == usize::MAX
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> usize {
        self.down.len
    }

    /// The grid's moves to an earlier row of the window, and to a lower bit.
    #[inline(always)]
    pub(super) fn moves_to_goal(&self) -> (Move, Move) {
        (
            if self.down.is_mirrored { Move::Down } else { Move::Up },
            if self.across.is_mirrored { Move::Right } else { Move::Left },
        )
    }

    /// Writes the open cells of one strip, a word for each row.
    #[inline(always)]
    pub(super) fn read_strip(&self, grid: &Grid, strip: usize, words: &mut [u64]) {
        let edge = self.across.in_grid(strip * PITCH);
        let band = Band::new(grid, if self.across.is_mirrored { edge - 63 } else { edge });
        let top = self.down.in_grid(0).min(self.down.in_grid(self.down.len - 1)) as usize;
        band.read(top..top + self.down.len, self.down.is_mirrored, words);
        if self.across.is_mirrored {
            words.iter_mut().for_each(|word| *word = word.reverse_bits());
        }
    }
}
