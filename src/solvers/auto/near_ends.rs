//! What is different where the ends are near.
//!
//! The path is then mostly short, so the time goes on setting up. But now and then it is very long, or there is
//! none. It then matters that the sweep and the wavefront search from the goal, and the queue from the start.

use super::{
    Auto,
    cost_model::{CostModel, Savings, Solved},
    enclosed::has_enclosed_end,
    sample::starts_among_corridors,
};
use crate::{
    Maze, MoveOrder,
    solvers::{
        Outcome,
        bitwise::{AnswerCursor, Wavefront},
        budget::{Budget, Price, Work},
        queue::Branchless,
    },
};

/// Up to this many moves between the ends, a queue mostly visits so few cells that only its setup counts.
const FEW_MOVES: usize = 4;
/// What a sweep costs between such ends, with the checks that come before it.
const WORK_OF_SHORTEST_SWEEP: Work = 600;
/// Up to this many moves between the ends, a short sweep costs less than checking what kind of maze it is.
const NEAR: usize = 48;
/// It takes two mazes to learn that a queue is faster between near ends, and each may cost five times
/// what it should. A smaller batch than this would not make up for that.
const FEWEST_TO_LEARN: usize = 24;

#[inline(always)]
pub(super) fn is_near(maze: &Maze) -> bool {
    maze.manhattan_distance() <= NEAR
}

/// Whether the ends are so near, and the grid so small, that the plainest queue would be done before a sweep.
#[inline(always)]
pub(super) fn is_short_on_small_grid(maze: &Maze) -> bool {
    maze.manhattan_distance() <= FEW_MOVES
        && Branchless::price(maze.size()).setup <= WORK_OF_SHORTEST_SWEEP
}

impl Auto {
    /// For near ends on a large grid, where the way is mostly short but may be very long. Here the sweep may spend
    /// only a part of what the queue takes to set up, which is worth a try even while it is being skipped.
    ///
    /// Among corridors, a search from the goal may cover many times the cells that a queue from the start
    /// would. A small batch has no time to learn that, so there the queue comes next.
    #[inline(always)]
    pub(super) fn by_short_sweep_or_queue(
        &mut self,
        model: &mut CostModel,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Option<Solved> {
        let (size, is_small_batch) = (maze.size(), cursor.answers.len() < FEWEST_TO_LEARN);
        let cannot_learn = is_small_batch && !Wavefront::fits_one_tile(size);
        (is_near(maze) && (cannot_learn || model.sweep.is_skipped())).then_some(())?;
        let limit = Price { setup: Branchless::price(size).setup / 4, each: 0 };
        // On a small grid, that limit is too low for any sweep.
        (cannot_learn || 2 * limit.setup > WORK_OF_SHORTEST_SWEEP).then_some(())?;
        let (budget, path) = (&mut Budget::new(limit, Price::PROHIBITIVE, 0), cursor.path());
        match self.sweep.solve_within(budget, maze, order, path) {
            Some(outcome) => Some(Solved { outcome, work: budget.spent, moves: budget.moves }),
            None if !cannot_learn => None,
            None if has_enclosed_end(maze) => Some(Outcome::NoPath.into()),
            None => starts_among_corridors(maze).then(|| self.by_queue(model, maze, order, path)),
        }
    }

    /// The queue's cost is estimated from the cells that a method reaches from the goal. Between near ends
    /// that can be far too high, because a real queue begins at the start. So this runs the real queue, and
    /// returns what a method that did so much `work` has lost to it. It is asked when the wavefront solves a
    /// second maze in a row. It stops checking once the queue has lost.
    #[inline(always)]
    pub(super) fn loss_to_queue(
        &mut self,
        model: &mut CostModel,
        maze: &Maze,
        work: Work,
        cursor: &AnswerCursor,
    ) -> Option<Savings> {
        if model.has_queue_lost || cursor.is_at_last() {
            return None;
        }
        let by_queue = self.queue.work_within(maze, work);
        model.has_queue_lost = by_queue.is_none();
        Some(Savings::wasted(work - by_queue?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Cell, Grid, Path,
        generators::Series,
        solvers::{Answer, Isa, Solver},
    };

    #[test]
    fn ends_a_few_moves_apart_go_to_the_plain_queue_only_on_a_small_grid() {
        let is_plain = |size: &str, goal: Cell| {
            let grid = Grid::from_fn(size.parse().unwrap(), |_| true);
            is_short_on_small_grid(&Maze::new(grid, Cell::new(0, 0), goal).unwrap())
        };
        assert!(is_plain("51x7", Cell::new(2, 2)));
        assert!(!is_plain("51x7", Cell::new(9, 2)) && !is_plain("100", Cell::new(2, 2)));
    }

    #[test]
    fn a_method_is_skipped_if_a_real_queue_costs_less() {
        let maze = Series::new("htree".parse().unwrap(), "63".parse().unwrap()).maze(0).unwrap();
        let (mut auto, model) = (Auto::new(Isa::default()), &mut CostModel::default());
        let cursor = &AnswerCursor { answers: &mut vec![Answer::default(); 2], position: 0 };
        assert!(auto.loss_to_queue(model, &maze, 1_000_000, cursor).unwrap().is_skipped());
        assert!(auto.loss_to_queue(model, &maze, 0, cursor).is_none() && model.has_queue_lost);
    }

    #[test]
    fn near_ends_among_the_corridors_of_a_large_grid_skip_the_wavefront_in_a_small_batch() {
        let wavefront_bytes = |workload: &str| {
            let series = Series::new(workload.parse().unwrap(), "300".parse().unwrap());
            let mut grid = series.maze(0).unwrap().grid().clone();
            // This wall makes the way too long for a short sweep.
            (0..250).for_each(|col| grid.set_open(Cell::new(1, col), false));
            let maze = Maze::new(grid, Cell::new(0, 0), Cell::new(2, 0)).unwrap();
            let mut auto = Auto::new(Isa::default());
            assert_eq!(auto.solve(&maze, MoveOrder::UDLR, &mut Path::default()), Outcome::Found);
            auto.wavefront.heap_bytes()
        };
        assert_eq!(wavefront_bytes("serpentine"), 0);
        assert!(wavefront_bytes("open") > 0);
    }
}
