//! An `htree` for a problem whose ends are in the corners. It fills a queue only if it is entered at
//! its centre, and a queue that overflows gives a wrong answer only if it loses the way to the goal.

use mazebench::{
    Cell, Error, Grid, Maze, Size,
    generators::{Series, Workload},
};

use crate::judge::{neighbours, with_cells};

/// Which cells a full queue loses depends on the order of a program's moves. So the goal is joined to
/// each of four far leaves in turn, with the tree upright and on its side.
pub(super) const VARIANTS: usize = 8;

pub(super) fn between_corners(htree: &Workload, size: Size, variant: usize) -> Result<Maze, Error> {
    let is_upright = variant.is_multiple_of(2);
    let drawn = if is_upright { size } else { Size::new(size.cols(), size.rows())? };
    let joined =
        with_exit(with_entrance(&Series::new(htree.clone(), drawn).maze(0)?), variant / 2)?;
    let source = |cell: Cell| if is_upright { cell } else { Cell::new(cell.col, cell.row) };
    Ok(Maze::corner_to_corner(Grid::from_fn(size, |cell| joined.is_open(source(cell)))))
}

/// With a walled corridor along the top row, and down to the start.
fn with_entrance(maze: &Maze) -> Grid {
    let centre = maze.start();
    let along = (0..centre.col).map(|col| Cell::new(0, col));
    let corridor = along.chain((0..centre.row).map(|row| Cell::new(row, centre.col)));
    let beside = corridor.clone().flat_map(neighbours).filter(|&cell| maze.size().contains(cell));
    with_cells(&with_cells(maze, beside, false), corridor.chain([centre]), true).grid().clone()
}

/// With the last two rows given over to a corridor, from the `nth` farthest cell above them.
fn with_exit(grid: Grid, nth: usize) -> Result<Grid, Error> {
    let (size, corner) = (grid.size(), Cell::new(0, 0));
    let Some(last) = size.rows().checked_sub(3) else { return Ok(grid) };
    let mut cut = Grid::from_fn(size, |cell| cell.row <= last && grid.is_open(cell));
    let field = mazebench::distances(&Maze::new(cut.clone(), corner, corner)?);
    let reached = |col| Some((field.get(Cell::new(last, col))?, col));
    let mut exits: Vec<(u32, usize)> = (0..size.cols()).filter_map(reached).collect();
    exits.sort_unstable();
    let Some(&(_, exit)) = exits.iter().rev().cycle().nth(nth) else { return Ok(grid) };
    cut.set_open(Cell::new(last + 1, exit), true);
    (exit..size.cols()).for_each(|col| cut.set_open(Cell::new(last + 2, col), true));
    Ok(cut)
}

#[cfg(test)]
mod tests {
    use mazebench::{MoveOrder, Path};

    use super::*;

    /// The length that a search finds with a ring of `slots` that overwrites when it is full.
    fn steps_with_ring(maze: &Maze, order: MoveOrder, slots: usize) -> Option<usize> {
        let mut steps = std::collections::HashMap::from([(maze.start(), 0)]);
        let (mut ring, mut head, mut tail) = (vec![maze.start(); slots], 0, 1);
        while head < tail {
            let cell = ring[head % slots];
            head += 1;
            for next in order.moves().map(|direction| cell.step(direction)) {
                if maze.grid().is_open(next) && !steps.contains_key(&next) {
                    steps.insert(next, steps[&cell] + 1);
                    ring[tail % slots] = next;
                    tail += 1;
                }
            }
        }
        steps.get(&maze.goal()).copied()
    }

    fn variants(rows: usize, cols: usize) -> Vec<Maze> {
        let (htree, size) = ("htree".parse().unwrap(), Size::new(rows, cols).unwrap());
        (0..VARIANTS).map(|variant| between_corners(&htree, size, variant).unwrap()).collect()
    }

    #[test]
    fn a_ring_of_400_goes_wrong_whatever_the_order_of_its_moves() {
        let mazes = variants(100, 100);
        for order in MoveOrder::all() {
            let is_wrong = |slots| {
                let right = |maze| mazebench::solve(maze).as_ref().map(Path::len);
                mazes.iter().any(|maze| steps_with_ring(maze, order, slots) != right(maze))
            };
            assert_eq!([400, 10_000].map(is_wrong), [true, false], "{order}");
        }
    }

    #[test]
    fn any_size_is_drawn() {
        for (rows, cols) in (1..9).flat_map(|rows| (1..9).map(move |cols| (rows, cols))) {
            let size = Size::new(rows, cols).unwrap();
            assert!(variants(rows, cols).iter().all(|maze| maze.size() == size));
        }
    }
}
