//! Small changes to a maze, each of which makes it keep one constraint.

use mazebench::{Cell, Grid, Maze, Move, MoveOrder, Size};

pub(super) fn border(size: Size) -> impl Iterator<Item = Cell> {
    let across = (0..size.cols()).flat_map(move |col| [0, size.rows() - 1].map(|row| (row, col)));
    let down = (0..size.rows()).flat_map(move |row| [0, size.cols() - 1].map(|col| (row, col)));
    across.chain(down).map(|(row, col)| Cell::new(row, col))
}

/// The maze with a wall all round, which makes it `size`.
pub(super) fn in_frame(maze: &Maze, size: Size) -> Maze {
    let grid = Grid::from_fn(size, |cell| {
        maze.grid().is_open(Cell::new(cell.row.wrapping_sub(1), cell.col.wrapping_sub(1)))
    });
    let [start, goal] = [maze.start(), maze.goal()].map(|end| Cell::new(end.row + 1, end.col + 1));
    Maze::new(grid, start, goal).expect("the ends are inside the frame")
}

/// The maze with a path cut through it, if it has none.
pub(super) fn with_path(maze: Maze) -> Maze {
    if mazebench::solve(&maze).is_some() {
        return maze;
    }
    let (start, goal) = (maze.start(), maze.goal());
    let down =
        (start.row.min(goal.row)..=start.row.max(goal.row)).map(|row| Cell::new(row, start.col));
    let across =
        (start.col.min(goal.col)..=start.col.max(goal.col)).map(|col| Cell::new(goal.row, col));
    // Opening no more than it takes keeps most of the maze in play.
    let corridor: Vec<Cell> = down.chain(across).collect();
    let opened = |cells: usize| with_cells(&maze, corridor[..cells].iter().copied(), true);
    let counts: Vec<usize> = (0..=corridor.len()).collect();
    opened(counts.partition_point(|&cells| mazebench::solve(&opened(cells)).is_none()))
}

/// A wall goes wherever another shortest path leaves the canonical one.
pub(super) fn without_ties(maze: Maze) -> Maze {
    let (path, field) = (path_cells(&maze), mazebench::distances(&maze));
    let rivals = path.windows(2).flat_map(|pair| {
        let field = &field;
        neighbours(pair[0])
            .filter(move |&cell| cell != pair[1] && field.get(cell) == field.get(pair[1]))
    });
    with_cells(&maze, rivals, false)
}

/// Each region beside the canonical path keeps only one door to it, so that all are dead ends.
pub(super) fn without_detours(maze: Maze) -> Maze {
    let path = path_cells(&maze);
    let off_path = with_cells(&maze, path.iter().copied(), false).grid().clone();
    let is_on_path = |cell: &Cell| maze.grid().is_open(*cell) && !off_path.is_open(*cell);
    let doors: Vec<Cell> =
        path.iter().copied().flat_map(neighbours).filter(|&cell| off_path.is_open(cell)).collect();
    // What is open and off the path, but is no door, and has not been reached through one.
    let mut unreached = off_path.clone();
    doors.iter().for_each(|&door| unreached.set_open(door, false));
    let mut reached = Grid::from_fn(maze.size(), |_| false);
    let is_shut = |&door: &Cell| {
        if neighbours(door).filter(is_on_path).count() > 1
            || neighbours(door).any(|cell| reached.is_open(cell))
        {
            return true;
        }
        let mut pending = vec![door];
        while let Some(cell) = pending.pop() {
            reached.set_open(cell, true);
            unreached.set_open(cell, false);
            pending.extend(neighbours(cell).filter(|&next| unreached.is_open(next)));
        }
        false
    };
    with_cells(&maze, doors.into_iter().filter(is_shut), false)
}

/// A copy in which these cells are open, or are walls.
fn with_cells(maze: &Maze, cells: impl IntoIterator<Item = Cell>, open: bool) -> Maze {
    let mut grid = maze.grid().clone();
    cells.into_iter().for_each(|cell| grid.set_open(cell, open));
    Maze::new(grid, maze.start(), maze.goal()).expect("the ends have not moved")
}

pub(super) fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    MoveOrder::UDLR.moves().into_iter().map(move |direction| cell.step(direction))
}

fn path_cells(maze: &Maze) -> Vec<Cell> {
    mazebench::solve(maze).map_or_else(Vec::new, |path| path.cells(maze.start()).collect())
}

pub(super) fn move_between(from: Cell, to: Cell) -> Option<Move> {
    MoveOrder::UDLR.moves().into_iter().find(|&direction| from.step(direction) == to)
}
