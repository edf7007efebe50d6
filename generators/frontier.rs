//! The maze with the longest queue that we know how to make.
//!
//! A search holds in its queue all the cells that are equally far from the start. So the maze is a
//! tree with as many leaves as will fit, all at one depth, like the clock tree of a chip.
//!
//! It is built from a small square tile. The tiles in `frontier_tiles.txt` were found by simulated
//! annealing. Each is entered in the middle of its top row, has its leaves marked `o`, and has a leaf
//! on each of its other three edges. A tile is doubled for as long as it fits: its mirror image goes
//! above it, a corridor between the two joins both entrances, and the pair is transposed so that the
//! corridor opens on the top row again.
//!
//! ```text
//!  tile    doubled    transposed
//!  #.#      #o#       #o##.##o#
//!  o.o      o.o       o.......o
//!  #o#      #.#       #o#####o#
//!           #.#
//!           ..#
//!           #.#
//!           #.#
//!           o.o
//!           #o#
//! ```
//!
//! One corridor leads from the start to the root, and another from a leaf to the goal. A search thus
//! meets its longest queue before it can finish, and goes wrong if it loses that leaf. A full queue
//! loses the leaves that come last, which lie towards one corner of the tree. The order in which the
//! search tries its moves decides which corner, so the mazes of a series take the corners in turn.

use crate::{Cell, Grid, Maze, Size};

const TILES: &str = include_str!("frontier_tiles.txt");
const WALL: u8 = b'#';
const FLOOR: u8 = b'.';
const LEAF: u8 = b'o';
/// The width of a corridor along an edge of the grid, with its wall.
const MARGIN: usize = 2;
/// The rows between a tree and its mirror image: a corridor and its two walls.
const CHANNEL: usize = 3;

/// Which leaf leads to the goal.
#[derive(Clone, Copy)]
struct Exit {
    /// Whether it is on the tree's left edge, and not its right. The way to the goal must then pass
    /// below the tree, which may leave room only for a smaller one.
    is_left: bool,
    /// Whether the leaves of that edge are counted from the bottom.
    is_from_bottom: bool,
    /// The number of leaves that are passed over.
    skipped: u64,
}

pub(super) fn draw(size: Size, index: u64) -> Maze {
    let exit = Exit { is_from_bottom: index % 2 == 1, is_left: index % 4 >= 2, skipped: index / 4 };
    let orientations = [(false, [size.rows(), size.cols()]), (true, [size.cols(), size.rows()])];
    let designs = orientations.into_iter().flat_map(|(is_transposed, sides)| {
        TILES.split_terminator("\n\n").filter_map(move |tile| {
            let doublings = most_doublings(tile.lines().count(), sides, exit)?;
            let leaves = tile.bytes().filter(|&symbol| symbol == LEAF).count() << doublings;
            Some((leaves, !is_transposed, tile, doublings, sides))
        })
    });
    // On a very small grid no tree beats the diagonal of an open one.
    let best = designs.max().filter(|&(leaves, ..)| leaves > size.rows().min(size.cols()));
    let Some((_, is_upright, tile, doublings, sides)) = best else {
        return Maze::corner_to_corner(Grid::from_words(size, |_, _| u64::MAX));
    };
    let tree = (0..doublings).fold(Tree::of_tile(tile), |tree, _| tree.doubled());
    let is_open = tree.between_corners(sides, exit);
    Maze::corner_to_corner(Grid::from_fn(size, |Cell { row, col }| match is_upright {
        true => is_open(row, col),
        false => is_open(col, row),
    }))
}

/// How often a tile of this side can be doubled on a grid, or `None` if it does not fit at all.
fn most_doublings(tile_side: usize, [rows, cols]: [usize; 2], exit: Exit) -> Option<usize> {
    let margin_rows = if exit.is_left { 2 * MARGIN } else { MARGIN };
    let doubled = |&(height, width): &(usize, usize)| Some((width, 2 * height + CHANNEL));
    std::iter::successors(Some((tile_side, tile_side)), doubled)
        .take_while(|&(height, width)| height + margin_rows <= rows && width + MARGIN <= cols)
        .count()
        .checked_sub(1)
}

struct Tree {
    rows: Vec<Vec<u8>>,
    /// The column at which the top row is entered.
    entrance: usize,
}

impl Tree {
    fn of_tile(tile: &str) -> Self {
        let rows: Vec<Vec<u8>> = tile.lines().map(Vec::from).collect();
        Self { entrance: rows.len() / 2, rows }
    }

    /// Each column, with its mirror image and the channel between them, becomes a row.
    fn doubled(&self) -> Self {
        let row = |col: usize| {
            let column = self.rows.iter().map(move |row| row[col]);
            let door = if col == self.entrance { FLOOR } else { WALL };
            let corridor = if col <= self.entrance { FLOOR } else { WALL };
            column.clone().rev().chain([door, corridor, door]).chain(column).collect()
        };
        Self { rows: (0..self.rows[0].len()).map(row).collect(), entrance: self.rows.len() + 1 }
    }

    /// Says which cells are open once the tree is joined to both corners of a grid.
    fn between_corners(
        &self,
        [rows, cols]: [usize; 2],
        exit: Exit,
    ) -> impl Fn(usize, usize) -> bool {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        // The tree's first column in the grid, the edge with the exit, and the corridor down from it.
        let (left, edge, corridor) =
            if exit.is_left { (MARGIN, 0, 0) } else { (0, width - 1, cols - 1) };
        let mut leaves: Vec<usize> =
            (0..height).filter(|&row| self.rows[row][edge] == LEAF).collect();
        if exit.is_from_bottom {
            leaves.reverse();
        }
        let exit_row = MARGIN + leaves[(exit.skipped % leaves.len() as u64) as usize];
        move |row, col| match row {
            0 => col <= left + self.entrance,
            1 => col == left + self.entrance,
            _ if exit.is_left && row == rows - 1 => true,
            _ if (left..left + width).contains(&col) => {
                self.rows.get(row - MARGIN).is_some_and(|symbols| symbols[col - left] != WALL)
            }
            _ if row == exit_row => (col < left) == exit.is_left,
            _ => row > exit_row && col == corridor,
        }
    }
}
