//! The tiles of one maze, and the search that runs those that are awake.
//!
//! ```text
//! tile 0:  0 ............. 112 ... 120 ... 128
//! tile 1:                  112 ... 120 ... 128 ............. 240
//!          <------- owned by 0 -----><------- owned by 1 ------>
//! ```

use std::ops::Range;

use super::tile::{Growth, LEVELS, SIDE, Tile, place, slot};
use crate::{
    Cell, Grid, Maze, Move,
    solvers::{
        Outcome,
        buffers::{heap_bytes, refill},
        simd::Lanes,
    },
};

const OVERLAP: usize = 2 * LEVELS;
const PITCH: usize = SIDE - OVERLAP;
const NOT_LOADED: u32 = u32::MAX;

/// The tiles along one side of the maze.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    tiles: usize,
}

impl Span {
    fn new(cells: usize) -> Self {
        Self { tiles: cells.saturating_sub(OVERLAP).div_ceil(PITCH).max(1) }
    }

    #[inline]
    fn owner(self, at: usize) -> usize {
        (at.saturating_sub(LEVELS) / PITCH).min(self.tiles - 1)
    }

    /// How many moves can be made from `at` before another tile might own the cell.
    #[inline]
    pub(super) fn room_around(self, at: usize) -> usize {
        let tile = self.owner(at);
        let at = at - tile * PITCH;
        let before = if tile == 0 { usize::MAX } else { at + 1 - LEVELS };
        let after = if tile + 1 == self.tiles { usize::MAX } else { SIDE - LEVELS - at };
        before.min(after)
    }

    #[inline]
    fn holders(self, at: usize) -> Range<usize> {
        at.saturating_sub(OVERLAP) / PITCH..(at / PITCH + 1).min(self.tiles)
    }
}

#[derive(Default)]
pub(super) struct Mosaic {
    pub(super) down: Span,
    pub(super) across: Span,
    /// The first `loaded` are this maze's, in the order that the search came to them.
    tiles: Vec<Tile>,
    loaded: usize,
    /// For each position, row after row, the index of its tile.
    directory: Vec<u32>,
    awake: Vec<usize>,
    grown: Vec<(usize, Growth)>,
    /// The levels run so far.
    pub(super) levels: usize,
}

impl Mosaic {
    /// Measures distances from the goal until the start has one. `None` if the budget ran out.
    #[inline(always)]
    pub(super) fn search<L: Lanes, const ROWS: usize>(
        &mut self,
        lanes: L,
        maze: &Maze,
        mut budget: usize,
    ) -> Option<Outcome> {
        let grid = maze.grid();
        (self.down, self.across) = (Span::new(grid.size().rows()), Span::new(grid.size().cols()));
        refill(&mut self.directory, self.down.tiles * self.across.tiles, NOT_LOADED);
        (self.loaded, self.levels) = (0, 0);
        self.awake.clear();
        self.seed::<L, ROWS>(lanes, grid, maze.goal());

        while !self.awake.is_empty() {
            budget = budget.checked_sub(self.awake.len() * LEVELS)?;
            self.levels += LEVELS;
            self.grown.clear();
            for &index in &self.awake {
                let tile = &mut self.tiles[index];
                let growth = tile.advance::<L, ROWS>(lanes);
                tile.is_awake = false;
                if growth.anywhere != 0 {
                    self.grown.push((index, growth));
                }
            }
            if let Some(tile) = self.owner_of(maze.start()) {
                let (colour, word, bit) = place::<L, ROWS>(maze.start(), tile.origin);
                if tile.reached[colour][word] & bit != 0 {
                    return Some(Outcome::Found);
                }
            }
            self.awake.clear();
            for grown in 0..self.grown.len() {
                let (index, growth) = self.grown[grown];
                self.wake(index);
                if self.directory.len() > 1 {
                    self.share::<L, ROWS>(lanes, grid, index, growth);
                }
            }
        }
        Some(Outcome::NoPath)
    }

    /// The tile that is exact at `cell`, if the search has come to it.
    #[inline(always)]
    pub(super) fn owner_of(&mut self, cell: Cell) -> Option<&mut Tile> {
        let position = self.down.owner(cell.row) * self.across.tiles + self.across.owner(cell.col);
        self.tiles.get_mut(self.directory[position] as usize)
    }

    /// Level 0 is always of the even colour. A goal of the odd colour counts as level -1, which is
    /// late, and its neighbours are level 0.
    #[inline(always)]
    fn seed<L: Lanes, const ROWS: usize>(&mut self, lanes: L, grid: &Grid, goal: Cell) {
        let [up, down, left, right] = Move::ALL.map(|direction| goal.step(direction));
        let seeds = [goal, up, down, left, right];
        let count = if (goal.row + goal.col).is_multiple_of(2) { 1 } else { 5 };
        for &cell in seeds[..count].iter().filter(|&&cell| grid.is_open(cell)) {
            for row in self.down.holders(cell.row) {
                for col in self.across.holders(cell.col) {
                    let index = self.tile_at::<L, ROWS>(lanes, grid, row, col);
                    let tile = &mut self.tiles[index];
                    match place::<L, ROWS>(cell, tile.origin) {
                        (0, word, bit) => tile.reached[0][word] |= bit,
                        (_, word, bit) => tile.late[1][word] |= bit,
                    }
                    self.wake(index);
                }
            }
        }
    }

    /// Copies the overlaps in which tile `from` has grown to the tiles around it.
    #[inline(always)]
    fn share<L: Lanes, const ROWS: usize>(
        &mut self,
        lanes: L,
        grid: &Grid,
        from: usize,
        growth: Growth,
    ) {
        const PITCH_BITS: usize = PITCH / 2;
        let origin = self.tiles[from].origin;
        let (row, col) = (origin.row / PITCH, origin.col / PITCH);
        // For each neighbour: its position, and how to line our words and bits up with its own.
        let vertical = [
            (row.wrapping_sub(1), growth.top, 0, PITCH),
            (row, growth.anywhere, 0, 0),
            (row + 1, growth.bottom, PITCH, 0),
        ];
        let horizontal =
            [(col.wrapping_sub(1), PITCH_BITS, 0), (col, 0, 0), (col + 1, 0, PITCH_BITS)];
        for (to_row, fresh, our_first, their_first) in vertical {
            if to_row >= self.down.tiles || fresh == 0 {
                continue;
            }
            for (to_col, left, right) in horizontal {
                if to_col >= self.across.tiles
                    || fresh << left >> right == 0
                    || (to_row, to_col) == (row, col)
                {
                    continue;
                }
                let to = self.tile_at::<L, ROWS>(lanes, grid, to_row, to_col);
                let [ours, theirs] = self.tiles.get_disjoint_mut([from, to]).expect("two tiles");
                let (ours, theirs) = (&ours.reached[0], &mut theirs.reached[0]);
                let mut news = 0;
                let mut copy = |our_word: usize, their_word: usize| {
                    let bits = ours[our_word] << left >> right;
                    news |= bits & !theirs[their_word];
                    theirs[their_word] |= bits;
                };
                if to_row == row {
                    (0..ROWS).for_each(|word| copy(word, word));
                } else {
                    let (ours, theirs) = (slot::<L, ROWS>(our_first), slot::<L, ROWS>(their_first));
                    (0..OVERLAP)
                        .for_each(|row| copy(ours + row * L::COUNT, theirs + row * L::COUNT));
                }
                if news != 0 {
                    self.wake(to);
                }
            }
        }
    }

    #[inline(always)]
    fn tile_at<L: Lanes, const ROWS: usize>(
        &mut self,
        lanes: L,
        grid: &Grid,
        row: usize,
        col: usize,
    ) -> usize {
        let entry = &mut self.directory[row * self.across.tiles + col];
        if *entry == NOT_LOADED {
            if self.loaded == self.tiles.len() {
                add_tile(&mut self.tiles);
            }
            self.tiles[self.loaded].load::<L, ROWS>(
                lanes,
                grid,
                Cell::new(row * PITCH, col * PITCH),
            );
            *entry = self.loaded as u32;
            self.loaded += 1;
        }
        *entry as usize
    }

    #[inline(always)]
    fn wake(&mut self, index: usize) {
        if !std::mem::replace(&mut self.tiles[index].is_awake, true) {
            self.awake.push(index);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.tiles)
            + heap_bytes(&self.directory)
            + heap_bytes(&self.awake)
            + heap_bytes(&self.grown)
    }
}

#[cold]
fn add_tile(tiles: &mut Vec<Tile>) {
    if tiles.is_empty() {
        // Most mazes need one, where a first push would make room for four.
        tiles.reserve_exact(1);
    }
    tiles.push(Tile::BLANK);
}
