//! Every cell's direction at once, from a field of distances.
//!
//! Neighbours differ in distance by at most one, so a move leads one nearer exactly when it leads to
//! a smaller number. That needs no branch, and the compiler turns it into vectors.

use std::ops::Range;

use super::{Cell, Distances, Move, MoveOrder, Size};

/// Writes each cell's direction as an index into `order`, or -1 on a goal and where there is no path.
/// Both slices hold a grid of `size`, row after row.
pub fn write_directions(distances: &[u32], size: Size, order: MoveOrder, directions: &mut [i8]) {
    pulp::Arch::new().dispatch(WriteDirections { distances, size, order, directions });
}

/// The first of the distances `around` a cell that is less than its own, or -1.
#[inline(always)]
fn first_nearer(own: u32, around: [u32; 4]) -> i8 {
    let own = if own == Distances::NONE { 0 } else { own };
    (0..4).rev().fold(-1, |first, rank| if around[rank] < own { rank as i8 } else { first })
}

/// The direction of one cell of the grid, as [`write_directions`] gives it.
#[inline(always)]
pub(super) fn direction_of(cell: Cell, distances: &[u32], size: Size, order: MoveOrder) -> i8 {
    let at = |cell| if size.contains(cell) { distances[size.index(cell)] } else { Distances::NONE };
    let [first, second, third, fourth] = order.moves();
    let after = |direction| at(cell.step(direction));
    first_nearer(at(cell), [after(first), after(second), after(third), after(fourth)])
}

struct WriteDirections<'a> {
    distances: &'a [u32],
    size: Size,
    order: MoveOrder,
    directions: &'a mut [i8],
}

impl WriteDirections<'_> {
    /// Writes a run of cells as though the rows were joined end to end. A move that would leave the
    /// grid stays where it is, and so is never nearer.
    #[inline(always)]
    fn write_run(&mut self, run: Range<usize>) {
        let (distances, cols) = (self.distances, self.size.cols());
        let own = &distances[run.clone()];
        let after = |direction: Move| {
            let first = run.start.checked_add_signed(direction.delta(cols));
            &first.and_then(|first| distances.get(first..first + own.len())).unwrap_or(own)
                [..own.len()]
        };
        let moves = self.order.moves();
        let around = [after(moves[0]), after(moves[1]), after(moves[2]), after(moves[3])];
        let directions = &mut self.directions[run.start..][..own.len()];
        for at in 0..own.len() {
            directions[at] =
                first_nearer(own[at], [around[0][at], around[1][at], around[2][at], around[3][at]]);
        }
    }
}

impl pulp::WithSimd for WriteDirections<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(mut self, _: S) {
        let (cols, cells) = (self.size.cols(), self.size.cells());
        let last_row = cells - cols;
        for run in [1..cols - 1, cols..last_row, last_row + 1..cells - 1] {
            if !run.is_empty() {
                self.write_run(run);
            }
        }
        // The rows are not really joined, so their ends are done one by one.
        for row in 0..self.size.rows() {
            for cell in [Cell::new(row, 0), Cell::new(row, cols - 1)] {
                self.directions[self.size.index(cell)] =
                    direction_of(cell, self.distances, self.size, self.order);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generators::Series;

    #[test]
    fn each_direction_is_the_first_move_that_leads_one_nearer() {
        let sizes = ["1", "1x2", "1x40", "40x1", "2", "2x37", "37x2", "3", "19x45"];
        for (size, order) in sizes.into_iter().cycle().zip(MoveOrder::all().chain(MoveOrder::all()))
        {
            let size: Size = size.parse().unwrap();
            let maze = Series::new("sparse".parse().unwrap(), size).maze(0).unwrap();
            let goals = size.all_cells().skip(order.moves()[0] as usize).step_by(23);
            let field = crate::distances_to(maze.grid(), goals).unwrap();
            let mut directions = vec![9; size.cells()];
            write_directions(field.as_slice(), size, order, &mut directions);
            for (cell, written) in size.all_cells().zip(directions) {
                let nearer = field.get(cell).and_then(|distance| distance.checked_sub(1));
                let leads_nearer =
                    |&step: &Move| nearer.is_some() && field.get(cell.step(step)) == nearer;
                let rank = order.moves().iter().position(leads_nearer);
                assert_eq!(written, rank.map_or(-1, |rank| rank as i8), "{cell} of {maze:?}");
                assert_eq!(field.direction(cell, order), rank.map(|rank| order.moves()[rank]));
            }
        }
    }
}
