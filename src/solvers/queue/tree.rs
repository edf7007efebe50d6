//! Many queries on one maze that is a tree, or nearly one, for about the price of one search.
//!
//! Between two cells of a tree there is one path, so the order of moves plays no part. A search from
//! any cell gives every other its parent, and the path is then where the two ends' ancestors meet.
//!
//! A wall that is knocked out makes a loop. The root, the loops and the ways between them are the maze's
//! *core*, and all else is dead ends that hang from it. So each end climbs no further than the core. If the
//! two have not met by then, a search of the core joins them, and that is a small part of the maze.

use std::mem;

use super::{Branchless, board::OPEN, branchless::Flood, frame::Frame};
use crate::{
    Grid, Maze, Move, MoveOrder, Path,
    solvers::{Outcome, budget::Work},
};

/// Walls may cut a maze into parts, and each gets a root of its own. With more parts than this, the count
/// of edges would say too little about the loops.
const MOST_ROOTS: usize = 8;

/// A cell's byte has the move from its parent in its top two bits.
const MOVE_SHIFT: u32 = 6;
/// The other bits have the stamp of the last query that climbed through the cell.
const STAMP_BITS: u8 = (1 << MOVE_SHIFT) - 1;
/// The stamp of a cell of the core. It is above that of any query.
const CORE: u8 = STAMP_BITS;

/// A rooted maze. It is kept in the buffers of a [`Branchless`].
pub(crate) struct Tree<'a> {
    flood: Flood<'a>,
    /// A second board, on which only the core is open.
    core: Vec<u8>,
    /// What each move adds to an index.
    deltas: [isize; 4],
    stamp: u8,
    /// A buffer for the moves down to the goal.
    descent: Vec<Move>,
}

/// One end of a query on its way up.
struct Climb<'a> {
    cell: usize,
    /// The moves that lead back down to the end, last first.
    moves: &'a mut Vec<Move>,
}

impl<'a> Tree<'a> {
    /// The work to root a maze, for each cell of its grid, open or not.
    pub(crate) const WORK_PER_CELL: Work = 5;
    /// The work to climb the tree, for each move of a path.
    const WORK_PER_MOVE: Work = 8;

    /// About what a query costs for each move of its path. The ways from the loops to the root overlap, so
    /// the core grows roughly as the square root of their number.
    pub(crate) fn work_per_move(loops: usize) -> Work {
        Self::WORK_PER_MOVE * (1 + loops.isqrt())
    }

    /// The loops of a grid, if its open cells are all joined. `None` if it is plainly far from a tree.
    #[inline(always)]
    pub(crate) fn count_loops(grid: &Grid) -> Option<usize> {
        let (edges, open) = (count_edges(grid), grid.count_open());
        // Rooting queues each edge once, and the queue has a place for each cell of the grid.
        (open <= edges + MOST_ROOTS && edges < grid.size().cells())
            .then(|| (edges + 1).saturating_sub(open))
    }

    /// Roots a maze whose start is open and whose loops could be counted, unless it has too many parts.
    pub(crate) fn root(queue: &'a mut Branchless, maze: &Maze, order: MoveOrder) -> Option<Self> {
        let (mut flood, [start, _]) = queue.begin(maze.grid(), [maze.start(); 2], order);
        // The board may still be as long as that of a larger maze.
        flood.cells = &mut flood.cells[..Frame::around(maze.size()).cells];
        flood.cells[start as usize] = OPEN;
        let deltas = Move::ALL.map(|direction| direction.delta(flood.stride));
        let (mut roots, mut loops) = (vec![start as usize], Vec::new());
        let mut unlinked = maze.grid().count_open() - link(&mut flood, start as usize, &mut loops);
        while unlinked > 0 {
            (roots.len() < MOST_ROOTS).then_some(())?;
            let root = flood.cells.iter().position(|&byte| byte == OPEN)?;
            unlinked -= link(&mut flood, root, &mut loops);
            roots.push(root);
        }

        let mut core = vec![0; flood.cells.len()];
        for root in roots {
            (flood.cells[root], core[root]) = (CORE, OPEN);
        }
        for (cell, entered) in loops {
            for mut cell in [cell, cell.wrapping_add_signed(-deltas[entered as usize])] {
                while mem::replace(&mut core[cell], OPEN) != OPEN {
                    flood.cells[cell] |= CORE;
                    cell = cell.wrapping_add_signed(-deltas[link_in(flood.cells[cell])]);
                }
            }
        }
        Some(Self { flood, core, deltas, stamp: 0, descent: Vec::new() })
    }

    /// Solves a maze on the rooted grid, whose ends are open and distinct, into an empty path.
    pub(crate) fn solve(&mut self, maze: &Maze, path: &mut Path) -> Outcome {
        let (stamp, deltas, frame) = (self.next_stamp(), self.deltas, Frame::around(maze.size()));
        let cells = &mut *self.flood.cells;
        let mut start = Climb { cell: frame.index(maze.start()) as usize, moves: &mut path.0 };
        let mut goal = Climb { cell: frame.index(maze.goal()) as usize, moves: &mut self.descent };

        // The ends climb in turn, so neither goes further than the longer side of the path.
        while start.step(cells, &deltas, stamp) && goal.step(cells, &deltas, stamp) {}
        // If one has stopped at the core, the other goes on alone.
        if cells[start.cell] & STAMP_BITS == CORE {
            while goal.step(cells, &deltas, stamp) {}
        } else if cells[goal.cell] & STAMP_BITS == CORE && cells[start.cell] & STAMP_BITS != stamp {
            while start.step(cells, &deltas, stamp) {}
        }
        // If one has come upon the other's trail, the other has climbed too far.
        if cells[start.cell] & STAMP_BITS == stamp {
            goal.go_back_to(start.cell, &deltas);
        } else if cells[goal.cell] & STAMP_BITS == stamp {
            start.go_back_to(goal.cell, &deltas);
        }

        let (from, to) = (start.cell as u32, goal.cell as u32);
        path.0.iter_mut().for_each(|direction| *direction = direction.opposite());
        let outcome = self.cross_core(from, to, path);
        path.extend(self.descent.drain(..).rev());
        outcome
    }

    fn next_stamp(&mut self) -> u8 {
        self.stamp += 1;
        if self.stamp == CORE {
            for byte in self.flood.cells.iter_mut() {
                *byte = if *byte & STAMP_BITS == CORE { *byte } else { *byte & !STAMP_BITS };
            }
            self.stamp = 1;
        }
        self.stamp
    }

    /// Adds the canonical path between two cells, which are the same or are both in the core.
    fn cross_core(&mut self, from: u32, to: u32, path: &mut Path) -> Outcome {
        if from == to {
            return Outcome::Found;
        }
        let mut flood = Flood { cells: &mut self.core, queue: self.flood.queue, ..self.flood };
        (flood.cells[from as usize], flood.queue[0]) = (0, from << 2);
        let (mut head, mut tail) = (0, 1);
        while head < tail && flood.queue[head] >> 2 != to {
            (head, tail) = (head + 1, tail + flood.expand(flood.queue[head] >> 2, tail));
        }
        for &entry in &flood.queue[..tail] {
            flood.cells[entry as usize >> 2] = OPEN;
        }
        if head == tail {
            return Outcome::NoPath;
        }
        flood.trace(head, &mut path.0);
        Outcome::Found
    }
}

impl Climb<'_> {
    /// Stamps the cell and goes to its parent, unless the cell is in the core or the other end has been there.
    #[inline(always)]
    fn step(&mut self, cells: &mut [u8], deltas: &[isize; 4], stamp: u8) -> bool {
        let byte = cells[self.cell];
        let goes_on = byte & STAMP_BITS < stamp;
        if goes_on {
            cells[self.cell] = byte & !STAMP_BITS | stamp;
            self.cell = self.cell.wrapping_add_signed(-deltas[link_in(byte)]);
            self.moves.push(Move::from_bits(link_in(byte)));
        }
        goes_on
    }

    #[inline(always)]
    fn go_back_to(&mut self, meeting: usize, deltas: &[isize; 4]) {
        while let Some(entered) = self.moves.pop_if(|_| self.cell != meeting) {
            self.cell = self.cell.wrapping_add_signed(deltas[entered as usize]);
        }
    }
}

/// The number of the move by which a cell is entered from its parent.
#[inline(always)]
fn link_in(byte: u8) -> usize {
    usize::from(byte >> MOVE_SHIFT)
}

/// Links each cell that `root` leads to with its parent, and counts those cells.
///
/// A cell is marked when it leaves the queue, and not when it enters. So each loop brings one cell to the
/// head a second time. That cell is added to `loops`, with the move that closed the loop.
#[inline(never)]
fn link(flood: &mut Flood, root: usize, loops: &mut Vec<(usize, Move)>) -> usize {
    // A local copy keeps the slices in registers.
    let flood = &mut Flood { cells: flood.cells, queue: flood.queue, ..*flood };
    let stride = flood.stride;
    flood.queue[0] = (root as u32) << 2;
    let (mut head, mut tail, mut closed) = (0, 1, 0);
    while head < tail {
        let entry = flood.queue[head];
        let around = &mut flood.cells[(entry as usize >> 2) - stride..][..2 * stride + 1];
        head += 1;
        if around[stride] != OPEN {
            // The used part of the queue holds these for now, as a call here would slow the whole loop.
            (flood.queue[closed], closed) = (entry, closed + 1);
            continue;
        }
        let [up, down, left, right] =
            [0, 2 * stride, stride - 1, stride + 1].map(|at| usize::from(around[at]));
        around[stride] = (entry as u8) << MOVE_SHIFT;
        // The `% 16` drops the links, which are in higher bits.
        flood.push(entry >> 2, (up + 2 * down + 4 * (left + 2 * right)) % 16, tail);
        tail += (up + down + left + right) % 16;
    }
    let closing = flood.queue[..closed].iter().map(|&entry| entry as usize);
    loops.extend(closing.map(|entry| (entry >> 2, Move::from_bits(entry))));
    tail - closed
}

/// The pairs of open cells that are neighbours.
#[inline(always)]
fn count_edges(grid: &Grid) -> usize {
    let (words, width) = (grid.words(), grid.words_per_row());
    let vertical = words.iter().zip(&words[width..]).map(|(above, below)| above & below);
    let within_words = words.iter().map(|word| word & word >> 1);
    let pairs = words.chunks_exact(width).flat_map(|row| row.windows(2));
    let between_words = pairs.map(|pair| pair[0] >> 63 & pair[1]);
    vertical.chain(within_words).chain(between_words).map(|edges| edges.count_ones() as usize).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Size, generators::Series};

    /// A perfect maze with so many cells opened, and then so many walled up.
    fn altered(index: usize, opened: usize, closed: usize) -> Grid {
        let series = Series::new("kruskal".parse().unwrap(), Size::new(21, 70).unwrap());
        let mut grid = series.maze(index as u64).unwrap().grid().clone();
        let cells = Vec::from_iter(grid.size().all_cells());
        for nth in 0..opened + closed {
            grid.set_open(cells[(index + nth) * 7919 % cells.len()], nth < opened);
        }
        grid
    }

    #[test]
    fn a_tree_with_loops_or_in_parts_gives_the_canonical_paths() {
        let (mut queue, mut without_path) = (Branchless::default(), 0);
        for (index, order) in MoveOrder::all().enumerate() {
            let grid = altered(index, [0, 2, 10, 100][index % 4], [0, 0, 3][index % 3]);
            let open = Vec::from_iter(grid.size().all_cells().filter(|&cell| grid.is_open(cell)));
            let query = |at: usize| {
                let [start, goal] = [at * 7919, at * at + 1].map(|end| open[end % open.len()]);
                Maze::new(grid.clone(), start, goal).unwrap()
            };
            let mut tree = Tree::root(&mut queue, &query(0), order).unwrap();
            // So many queries use up the stamps several times.
            for maze in (0..200).map(query).filter(|maze| maze.start() != maze.goal()) {
                let mut path = Path::new();
                let is_found = tree.solve(&maze, &mut path) == Outcome::Found;
                let expected = crate::distances(&maze).path(maze.start(), order);
                assert_eq!(is_found.then_some(path), expected, "{order} {maze:?}");
                without_path += usize::from(!is_found);
            }
        }
        assert!(without_path > 0);
    }

    #[test]
    fn loops_are_counted_only_in_a_grid_that_might_be_near_a_tree() {
        let loops = |text: &str| Tree::count_loops(&text.parse().unwrap());
        assert_eq!(loops("...  .#.  .#."), Some(0));
        assert_eq!(loops("...  .#.  ..."), Some(1));
        assert_eq!(loops("...  ...  ..."), None);
        assert_eq!(loops(&".#".repeat(MOST_ROOTS + 1)), None);
    }

    #[test]
    fn a_grid_of_too_many_parts_is_not_rooted() {
        let size = Size::new(3, 2 * MOST_ROOTS + 1).unwrap();
        let mut grid = Grid::from_fn(size, |cell| cell.row == 1 || cell.col % 2 == 0);
        let is_rooted = |grid: &Grid| {
            let maze = Maze::new(grid.clone(), Cell::new(0, 0), Cell::new(2, 0)).unwrap();
            Tree::root(&mut Branchless::default(), &maze, MoveOrder::UDLR).is_some()
        };
        assert!(is_rooted(&grid));
        (1..size.cols()).step_by(2).for_each(|col| grid.set_open(Cell::new(1, col), false));
        assert!(!is_rooted(&grid));
    }
}
