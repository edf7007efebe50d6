//! Whether a grid of 0 and 1 has been read with its walls and its floor the wrong way round.
//!
//! Half the world writes a wall as 1, and the other half as 0. We take 0 for floor unless a flag says
//! otherwise, and refuse a file that makes more sense the other way.

use super::frame::{Area, has_frame, walled_area};
use crate::{Cell, Distances, Grid, Maze, Move};

/// The passages of a maze fill half of the rectangle round them, or a cell less.
const FLOOR_OF_MAZE: f64 = 0.48;
/// They fill less if some are blocked. That is enough to refuse a file, but not to trust one.
const FLOOR_OF_BLOCKED_MAZE: f64 = 0.42;
/// Passages wind, so their edges are this much longer than that rectangle. A block's edges are not.
const LEAST_WINDING: f64 = 1.2;
/// A frame of fewer cells, just inside another, may be a passage that happens to go all the way round.
const LEAST_INNER_FRAME: usize = 44;

/// Whether the cells that `maze` has for walls are likely to be its floor. `marks` are open either
/// way. `has_named_floor` says that the user has put an end on what we took for floor.
pub(super) fn is_likely(maze: &Maze, marks: &[Cell], has_named_floor: bool) -> bool {
    let grid = maze.grid();
    let mut inverse = Grid::from_words(grid.size(), |row, word| !grid.row_bits(row)[word]);
    marks.iter().for_each(|&mark| inverse.set_open(mark, true));
    !has_named_floor
        && (has_only_inverted_path(maze, &inverse) || has_inverted_frame(grid, &inverse, marks))
}

/// Whether only the inverse joins the ends. The walls of a maze with no path join its marks too, so
/// with marks the inverse must also look the more open of the two.
fn has_only_inverted_path(maze: &Maze, inverse: &Grid) -> bool {
    let (grid, ends) = (maze.grid(), [maze.start(), maze.goal()]);
    let is_mostly_wall = || {
        let Some(area) = Area::of(grid.size()).around(|cell| inverse.is_open(cell)) else {
            return false;
        };
        let walls = grid.size().cells() - grid.count_open();
        area.shorter_side() >= 3 && 2 * walls > area.cells().count() && !has_frame(grid)
    };
    ends.iter().all(|&end| inverse.is_open(end))
        && (ends.iter().all(|&end| !grid.is_open(end)) || is_mostly_wall() && !joins(grid, ends))
        && joins(inverse, ends)
}

fn joins(grid: &Grid, [one, other]: [Cell; 2]) -> bool {
    Distances::by_plain_search(grid, one).0.get(other).is_some()
}

/// Whether the inverse is a framed maze. The open margin round a framed maze looks like a frame
/// too, so the inner of two frames counts, if it holds the marks and has no other gap.
fn has_inverted_frame(grid: &Grid, inverse: &Grid, marks: &[Cell]) -> bool {
    let Some((frame, floor)) = framed_floor(inverse, FLOOR_OF_BLOCKED_MAZE) else { return false };
    let has_inner_frame = framed_floor(grid, FLOOR_OF_MAZE).is_some_and(|(inner, _)| {
        inner.shorter_side() < frame.shorter_side()
            && (inner != frame.inside() || inner.outline().count() >= LEAST_INNER_FRAME)
            && marks.iter().all(|&mark| inner.contains(mark))
            && inner.outline().all(|cell| inverse.is_open(cell))
    });
    let is_open = |cell| floor.contains(cell) && inverse.is_open(cell);
    let gap_cells = frame.gaps(|cell| inverse.is_open(cell));
    let gaps = gap_cells.len();
    let edges_of = |cell: Cell| Move::ALL.into_iter().filter(move |&way| !is_open(cell.step(way)));
    let edges = floor.cells().filter(|&cell| is_open(cell)).flat_map(edges_of).count();
    let winds = edges as f64 >= LEAST_WINDING * (2 * (floor.rows.len() + floor.cols.len())) as f64
        && 3 * edges >= 2 * floor.cells().count();
    let is_room =
        2 * floor.cells().filter(|&cell| is_open(cell)).count() > frame.cells().count() && gaps > 0;
    // One gap is of use only between marks on either side of it. Otherwise this is an obstacle, or a
    // passage that goes nearly all the way round a maze.
    let are_on_one_side = marks.len() > 1
        && (marks.iter().all(|&mark| frame.inside().contains(mark))
            || !marks.iter().any(|&mark| frame.contains(mark)));
    // So is a floor of 3x3 that leads nowhere.
    let has_way_through = || matches!(gap_cells[..], [one, other] if joins(inverse, [one, other]));
    let is_obstacle = match marks {
        [] => gaps == 1 || floor.cells().count() == 9 && !has_way_through(),
        _ => gaps == 1 && are_on_one_side && has_frame(grid),
    };
    !has_inner_frame && !is_obstacle && (winds || is_room)
}

/// A frame with at most two gaps, and the rectangle round the floor within it, if at least this share
/// of that rectangle is open.
fn framed_floor(grid: &Grid, least_floor: f64) -> Option<(Area, Area)> {
    let frame = walled_area(grid)?;
    let floor = frame.inside().around(|cell| grid.is_open(cell))?;
    let (cells, open) = (floor.cells().count(), floor.cells().filter(|&cell| grid.is_open(cell)));
    let is_maze = floor.shorter_side() >= 3
        && 4 * cells >= frame.cells().count()
        && open.count() as f64 >= least_floor * cells as f64;
    is_maze.then_some((frame, floor))
}
