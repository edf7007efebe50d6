//! Many queries on one perfect maze, for the price of one search.
//!
//! Between two cells of a tree there is one path, so the order of moves plays no part. A search from
//! any cell gives every other its parent, and the path is then where the two ends' ancestors meet.

use super::Branchless;
use crate::{Grid, Maze, Move, MoveOrder, Path, solvers::budget::Work};

/// The step between stamps. A cell's byte has the move from its parent in its low two bits, and above
/// them the stamp of the last query that climbed through it.
const STAMP_STEP: u8 = 4;

/// A rooted maze. Its parent links are in the board of the [`Branchless`] that made it, so it is valid
/// only from [`root`](Branchless::root) until that solver's next search.
pub(crate) struct Tree {
    root: usize,
    stamp: u8,
}

impl Tree {
    /// The work to root a maze, for each cell of its grid, open or not.
    pub(crate) const WORK_PER_CELL: Work = 6;
    /// The work to climb the tree, for each move of a path.
    pub(crate) const WORK_PER_MOVE: Work = 12;
}

impl Branchless {
    /// Roots a maze at its start, which must be open, if its open cells are one tree.
    pub(crate) fn root(&mut self, maze: &Maze) -> Option<Tree> {
        let open = maze.grid().count_open();
        (count_edges(maze.grid()) + 1 == open).then_some(())?;
        let (mut flood, [root, _]) = self.begin(maze.grid(), [maze.start(); 2], MoveOrder::UDLR);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            (head, tail) = (head + 1, tail + flood.expand(flood.queue[head] >> 2, tail));
        }
        for &entry in &flood.queue[..tail] {
            flood.cells[entry as usize >> 2] = entry as u8 % STAMP_STEP;
        }
        (tail == open).then_some(Tree { root: root as usize, stamp: 0 })
    }

    /// Solves a maze on the rooted grid, whose ends are open and distinct, into an empty path.
    #[inline(always)]
    pub(crate) fn climb(&mut self, tree: &mut Tree, maze: &Maze, path: &mut Path) {
        let mut ends = [maze.start(), maze.goal()].map(|end| self.board.frame.index(end) as usize);
        let deltas = Move::ALL.map(|direction| self.board.frame.delta(direction) as i32 as isize);
        let cells = self.board.cells.as_mut_slice();
        if tree.stamp > u8::MAX - STAMP_STEP {
            cells.iter_mut().for_each(|cell| *cell %= STAMP_STEP);
            tree.stamp = 0;
        }
        tree.stamp += STAMP_STEP;
        let (root, stamp) = (tree.root, tree.stamp);
        ends.into_iter().for_each(|end| cells[end] = cells[end] % STAMP_STEP + stamp);

        // The ends climb in turn, so neither goes further than the longer side of the path.
        let mut trails = [std::mem::take(&mut path.0), std::mem::take(&mut self.descent)];
        let meeting = 'climb: loop {
            for (end, trail) in ends.iter_mut().zip(&mut trails) {
                if *end != root {
                    let entered = Move::from_bits(usize::from(cells[*end]));
                    trail.push(entered);
                    *end = end.wrapping_add_signed(-deltas[entered as usize]);
                    if cells[*end] ^ stamp < STAMP_STEP {
                        break 'climb *end;
                    }
                    cells[*end] = cells[*end] % STAMP_STEP + stamp;
                }
            }
        };
        for (mut end, trail) in ends.into_iter().zip(&mut trails) {
            while let Some(entered) = trail.pop_if(|_| end != meeting) {
                end = end.wrapping_add_signed(deltas[entered as usize]);
            }
        }
        [path.0, self.descent] = trails;
        path.0.iter_mut().for_each(|direction| *direction = direction.opposite());
        path.extend(self.descent.drain(..).rev());
    }
}

/// The pairs of open cells that are neighbours.
fn count_edges(grid: &Grid) -> usize {
    let (words, width) = (grid.words(), grid.words_per_row());
    let vertical = words.iter().zip(&words[width..]).map(|(above, below)| above & below);
    let within_words = words.iter().map(|word| word & word >> 1);
    let pairs = words.chunks_exact(width).flat_map(|row| row.windows(2));
    let between_words = pairs.map(|pair| pair[0] >> 63 & pair[1]);
    vertical.chain(within_words).chain(between_words).map(|edges| edges.count_ones() as usize).sum()
}
