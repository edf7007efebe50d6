//! Small mazes laid side by side in one tile, with walls between them, and searched as one.
//!
//! ```text
//! 1 1 1 # 2 2 2 2 # 3 3 #      A level costs the same however much of the tile is in use, so a
//! 1 1 1 # 2 2 2 2 # 3 3 #      9x9 maze pays a thirty-sixth of it. The search begins at every goal,
//! # # # # 2 2 2 2 # # # #      and ends when it has reached every start or can reach no more.
//! # # # # # # # # # # # #
//! 4 4 4 # 5 5 5 # 6 6 6 #
//! ```

use super::{
    graph::Graph,
    shape::{LEVELS, PACKED_ROWS as ROWS, SIDE, Shape, TileKernel, on_packed_tile},
    tile::Tile,
    walks::Walks,
};
use crate::{
    Cell, Grid, Maze, MoveOrder, Size,
    solvers::{Answer, Isa, Outcome, buffers::heap_bytes},
};

/// At least three mazes fit in a row, each with its wall and a column to spare.
const WIDEST: usize = SIDE / 3 - 1;
/// A queue is done with a thinner maze in about the time that it takes to lay it out.
const THINNEST: usize = 4;
/// With vectors of two lanes a level is dear, so packing pays only if many mazes share it.
const MOST_CELLS_WITH_TWO_LANES: usize = 256;

pub(super) struct PackedTile {
    tile: Tile,
    grid: Grid,
    /// The position of each maze in the batch, and its ends in the tile.
    placed: Vec<(usize, [Cell; 2])>,
    /// Where the next maze may go, and the first row that is below all the mazes so far.
    free: Cell,
    next_shelf: usize,
}

impl PackedTile {
    #[cold]
    pub(super) fn blank() -> Box<Self> {
        Box::new(Self {
            tile: Tile::BLANK,
            grid: Grid::walls(Size::new(ROWS, SIDE).expect("it is small")),
            placed: Vec::new(),
            free: Cell::new(0, 0),
            next_shelf: 0,
        })
    }

    #[inline]
    pub(super) fn suits(size: Size, isa: Isa) -> bool {
        (THINNEST..=ROWS).contains(&size.rows())
            && (THINNEST..=WIDEST).contains(&size.cols())
            && (isa.lanes() > 2 || size.cells() <= MOST_CELLS_WITH_TWO_LANES)
    }

    /// Finds room for a maze that suits, whose ends are open and distinct, unless the tile is full.
    #[inline]
    pub(super) fn place(&mut self, position: usize, maze: &Maze) -> bool {
        let (size, ends) = (maze.size(), [maze.start(), maze.goal()]);
        let Cell { row: top, col: left } = if self.free.col + size.cols() < SIDE {
            self.free
        } else {
            Cell::new(self.next_shelf, 0)
        };
        let Some(rows) =
            self.grid.words_mut().as_chunks_mut::<2>().0.get_mut(top..top + size.rows())
        else {
            return false;
        };
        // A search begins on the even colour.
        let left = left + (top + left + ends[1].row + ends[1].col) % 2;
        for (row, &bits) in rows.iter_mut().zip(maze.grid().words()) {
            let bits = u128::from(bits) << left;
            *row = [row[0] | bits as u64, row[1] | (bits >> 64) as u64];
        }
        self.placed.push((position, ends.map(|end| Cell::new(top + end.row, left + end.col))));
        self.free = Cell::new(top, left + size.cols() + 1);
        self.next_shelf = self.next_shelf.max(top + size.rows() + 1);
        true
    }

    /// Gives each maze its outcome, leaves its path to `walks`, and clears the tile.
    pub(super) fn search(
        &mut self,
        isa: Isa,
        order: MoveOrder,
        walks: &mut Walks,
        answers: &mut [Answer],
    ) {
        if !self.placed.is_empty() {
            on_packed_tile(isa, PackedSearch { isa, packed: self, order, walks, answers });
            self.placed.clear();
            self.grid.words_mut().fill(0);
            (self.free, self.next_shelf) = (Cell::new(0, 0), 0);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.grid.words()) + heap_bytes(&self.placed)
    }
}

struct PackedSearch<'a> {
    isa: Isa,
    packed: &'a mut PackedTile,
    order: MoveOrder,
    walks: &'a mut Walks,
    answers: &'a mut [Answer],
}

impl TileKernel for PackedSearch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Shape>(self, lanes: S::Lanes) {
        let Self { isa, packed: PackedTile { tile, grid, placed, .. }, order, walks, answers } =
            self;
        tile.load::<S>(lanes, &Graph::of_cells(grid), Cell::new(0, 0));
        placed.iter().for_each(|&(_, [_, goal])| tile.seed::<S>(goal));
        let mut unreached = placed.iter().map(|&(_, [start, _])| start).peekable();
        while unreached.peek().is_some() && tile.advance::<S>(lanes, LEVELS).anywhere != 0 {
            while unreached.next_if(|&start| tile.has_reached::<S>(start)).is_some() {}
        }
        placed.retain(|&(position, [start, _])| {
            let is_found = tile.has_reached::<S>(start);
            answers[position].outcome = if is_found { Outcome::Found } else { Outcome::NoPath };
            is_found
        });
        walks.add_tile::<S>((isa, lanes), tile, order, answers);
        placed.iter().for_each(|&(position, ends)| walks.add::<S>(position, ends, [None; 2]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grids_of_the_exhaustive_test_are_packed() {
        assert!(Isa::available().all(|isa| PackedTile::suits(Size::new(4, 4).unwrap(), isa)));
    }
}
