//! Which method to try next on a maze, and for how long. Looking costs time too, so the size and
//! the ends are asked first, and the walls only if that does not settle the maze.

use super::{
    pocket::{has_cornered_end, has_pocket},
    sample::Sample,
};
use crate::{
    Maze,
    solvers::bitwise::{FIRST_MARGIN, Lattice, Reach, TILE_SIDE},
};

/// A queue must unpack every cell, and then spends at least as long on each move between the ends
/// as on unpacking this many.
const CELLS_UNPACKED_PER_MOVE: usize = 64;
/// Up to that much work, over the square of the lanes, it may finish before anything else has set up.
/// Lanes count twice, as a sweep with more of them needs fewer passes, and a wavefront fewer vectors.
const QUEUE_ONLY: usize = 36_000;
/// Up to this many cells, looking at the walls and loading a tile take as long as a whole sweep.
const SWEEP_ONLY: usize = 400;
/// A maze of that size which needs more detours than this is one long corridor.
const SWEEP_ONLY_DETOURS: usize = 32;
/// Up to this many rows or columns, most of every vector would be empty.
const THIN: usize = 10;
/// A word for each row of a maze up to this wide would be more memory than all the rest.
const NARROW: usize = 15;
/// Up to this many cells, memory is no concern, and a look at every row costs next to nothing.
const SMALL: usize = 4096;
/// Up to this many moves between the ends, a short sweep costs less than a survey.
const NEAR: usize = 64;
/// Up to this many vectors a level, the wavefront is too cheap to be worth a survey.
const CHEAP_VECTORS: usize = 8;
/// Beyond this many, just loading a tile takes longer than a queue does on most short queries.
const REGISTER_VECTORS: usize = 16;
/// With fewer junctions than one in this many cells, the frontier is mostly a single cell.
const CELLS_PER_JUNCTION_IN_CORRIDORS: u32 = 50;
/// With fewer junctions than one in this many, paths wind too much for the sweep.
const CELLS_PER_JUNCTION_TO_SWEEP: u32 = 5;
/// The sweep may spend what the wavefront would on the straight way between the ends. One of its
/// steps costs as much as this many levels of a vector, and a mosaic has about this many tiles awake.
const LEVELS_PER_STEP: usize = 2;
const TILES_AWAKE: usize = 3;
/// A step for this many cells is a third of what a queue would spend on unpacking the maze.
const CELLS_PER_FREE_STEP: usize = 40;
/// Ends that are further apart need more detours, so the window gains a margin for this many moves.
const MOVES_PER_FIRST_MARGIN: usize = 48;
/// Near ends for which the first margin was too little get this many.
const MARGINS_AFTER_FAILURE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Sweep {
        reach: Reach,
        is_surveyed: bool,
    },
    /// Look at the walls.
    Survey,
    Wavefront(Option<Lattice>),
    Queue,
    NoPath,
}

/// Up to this many cells, even the table of the branchless queue can cost more than it saves.
pub(super) const TINY: usize = 160;

/// Beyond this many cells a side, a queue takes long enough to unpack to look for a pocket first.
pub(super) const LONG: usize = 400;

/// Whether to go straight to the queue, on vectors of this many lanes.
#[inline]
pub(super) fn suits_queue(maze: &Maze, lanes: usize) -> bool {
    let (rows, cols, cells) = (maze.size().rows(), maze.size().cols(), maze.size().cells());
    let is_cramped = rows.min(cols) <= THIN || cols <= NARROW && cells > SMALL;
    is_cramped || (cells + distance(maze) * CELLS_UNPACKED_PER_MOVE) * lanes * lanes <= QUEUE_ONLY
}

#[inline(always)]
fn distance(maze: &Maze) -> usize {
    maze.start().row.abs_diff(maze.goal().row) + maze.start().col.abs_diff(maze.goal().col)
}

/// Those in a level of one tile.
#[inline(always)]
fn vectors(maze: &Maze, lanes: usize) -> usize {
    maze.size().rows().min(TILE_SIDE).div_ceil(lanes)
}

impl Stage {
    #[inline(always)]
    pub(super) fn first(maze: &Maze, lanes: usize) -> Self {
        if maze.size().cells() <= SWEEP_ONLY {
            let (margin, steps) = (SWEEP_ONLY, usize::MAX);
            let reach = Reach { margin, detours: SWEEP_ONLY_DETOURS, steps, free_steps: steps };
            Self::Sweep { reach, is_surveyed: true }
        } else if maze.size().cells() <= SMALL
            && let Some(lattice) = Lattice::of(maze)
        {
            Self::Wavefront(Some(lattice))
        } else if distance(maze) <= NEAR {
            if has_cornered_end(maze) {
                return Self::NoPath;
            }
            let reach = Reach {
                margin: FIRST_MARGIN,
                detours: FIRST_MARGIN,
                steps: usize::MAX,
                free_steps: usize::MAX,
            };
            Self::Sweep {
                reach,
                is_surveyed: maze.size().cells() <= SMALL && vectors(maze, lanes) <= CHEAP_VECTORS,
            }
        } else {
            Self::Survey
        }
    }

    /// For vectors of this many lanes.
    #[inline(always)]
    pub(super) fn after_survey(maze: &Maze, lanes: usize) -> Self {
        let (grid, size) = (maze.grid(), maze.size());
        let lattice = if size.cells() > SMALL { Lattice::of(maze) } else { None };
        if lattice.is_none() && has_pocket(maze) {
            return Self::NoPath;
        }
        let sample = Sample::of(grid);
        let (is_one_tile, is_near) =
            (size.rows().max(size.cols()) <= TILE_SIDE, distance(maze) <= NEAR);
        if sample.is_corridors(CELLS_PER_JUNCTION_IN_CORRIDORS)
            || is_near && vectors(maze, lanes) > REGISTER_VECTORS
        {
            Self::Queue
        } else if lattice.is_some() {
            Self::Wavefront(lattice)
        } else if sample.is_corridors(CELLS_PER_JUNCTION_TO_SWEEP) || is_one_tile && is_near {
            Self::Wavefront(None)
        } else {
            let vectors = vectors(maze, lanes) * if is_one_tile { 1 } else { TILES_AWAKE };
            let margin = FIRST_MARGIN
                * if is_near {
                    MARGINS_AFTER_FAILURE
                } else {
                    1 + distance(maze) / MOVES_PER_FIRST_MARGIN
                };
            let steps = (distance(maze) + NEAR) * vectors / LEVELS_PER_STEP;
            let free_steps = size.cells() / CELLS_PER_FREE_STEP;
            Self::Sweep {
                reach: Reach { margin, detours: usize::MAX, steps, free_steps },
                is_surveyed: true,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, generators::Series};

    /// The method that gets the maze first, on AVX-512.
    fn choice(maze: &Maze) -> &'static str {
        let stage = Some(Stage::first(maze, 8)).filter(|&stage| stage != Stage::Survey);
        match stage.unwrap_or_else(|| Stage::after_survey(maze, 8)) {
            _ if suits_queue(maze, 8) => "queue",
            Stage::Sweep { is_surveyed: false, .. } => "short sweep",
            Stage::Sweep { .. } => "sweep",
            Stage::Wavefront(Some(_)) => "lattice",
            Stage::Wavefront(None) => "wavefront",
            Stage::NoPath => "no path",
            Stage::Queue | Stage::Survey => "queue",
        }
    }

    fn maze(workload: &str, size: &str) -> Maze {
        Series::new(workload.parse().unwrap(), size.parse().unwrap()).maze(0).unwrap()
    }

    #[test]
    fn each_kind_of_maze_goes_to_the_method_that_suits_it() {
        for (workload, size, method) in [
            ("open", "100", "sweep"),
            ("critical", "256", "sweep"),
            ("kruskal", "16", "sweep"),
            ("kruskal", "32", "lattice"),
            ("backtracker", "301", "lattice"),
            ("serpentine", "100", "queue"),
            ("staircase", "100", "queue"),
            ("open", "5", "queue"),
            ("open", "2x1000", "queue"),
            ("open", "1000x12", "queue"),
        ] {
            assert_eq!(choice(&maze(workload, size)), method, "{workload} {size}");
        }
    }

    #[test]
    fn near_ends_and_pockets_are_seen_on_any_map() {
        let mut grid = maze("open", "500").grid().clone();
        let near = Maze::new(grid.clone(), Cell::new(200, 200), Cell::new(210, 190)).unwrap();
        [Cell::new(0, 1), Cell::new(1, 0)].into_iter().for_each(|cell| grid.set_open(cell, false));
        assert_eq!(
            [choice(&near), choice(&Maze::corner_to_corner(grid))],
            ["short sweep", "no path"]
        );
    }
}
