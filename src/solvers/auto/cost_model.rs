//! What each method has saved or wasted in this batch, whose mazes are mostly of one kind.
//!
//! A method that solves a maze has saved whatever the next method would have cost beyond it. One that
//! gives up has wasted its work. A method that has wasted more than it saved is skipped, until the other
//! methods have done 16 times that much work. So it is tried again now and then, and those tries
//! add only a small part to the batch.

use crate::{
    Size,
    solvers::{
        Outcome,
        budget::{Budget, Price, Work},
    },
};

/// The other methods must do this many times the work that one has wasted, before it is tried again.
const WORK_PER_WASTE: usize = 16;
/// Earlier savings lose one part in this many with each maze, in case the kind of maze has changed.
const FADING: isize = 8;
/// A search costs most for each cell at its beginning, so any method may spend this much more than its
/// rivals would. It may spend one more unit for every `CELLS_PER_HEAD_START` cells of the grid.
const HEAD_START: Work = 1200;
const CELLS_PER_HEAD_START: usize = 32;
/// When the cost of a search that gave up is scaled to the whole path, this is added to both counts of
/// moves, so that neither is near 0.
const FIRST_MOVES: usize = 8;

/// What has been learned in one batch.
#[derive(Default)]
pub(super) struct CostModel {
    pub(super) sweep: Savings,
    pub(super) wavefront: Savings,
    /// How many more mazes go to the plain queue in place of the branchless one. That happens after a path
    /// that was mostly straight, because the processor is then likely to predict the plain queue's branches.
    pub(super) plain_turns: usize,
    /// The position after the last maze that had near ends and was solved by the wavefront.
    pub(super) after_near_by_wavefront: Option<usize>,
    /// Whether a real queue has been seen to cost more than another method, between near ends.
    pub(super) has_queue_lost: bool,
}

/// The outcome of one maze, the work that it took, and about how many moves its path has.
#[derive(Clone, Copy)]
pub(super) struct Solved {
    pub(super) outcome: Outcome,
    pub(super) work: Work,
    pub(super) moves: usize,
}

impl From<Outcome> for Solved {
    /// For a maze that took too little work to count.
    #[inline(always)]
    fn from(outcome: Outcome) -> Self {
        Self { outcome, work: 0, moves: 0 }
    }
}

/// The work that one method has saved in this batch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Savings {
    /// It is 0 before the method is tried, and negative while it is skipped.
    work: isize,
    /// If the method gave up on the present maze, the work that it had done and the moves that it had found.
    given_up: Option<(Work, usize)>,
}

impl Savings {
    /// Of a method that has cost this much more than its rival.
    pub(super) fn wasted(work: Work) -> Self {
        Self { work: -(work as isize), given_up: None }
    }

    /// Whether the method has done better than its rivals.
    #[inline(always)]
    pub(super) fn has_paid(&self) -> bool {
        self.work > 0
    }

    #[inline(always)]
    pub(super) fn is_skipped(&self) -> bool {
        self.work < 0
    }

    /// The work that it did on the present maze, if it gave up.
    #[inline(always)]
    pub(super) fn abandoned(&self) -> Work {
        self.given_up.map_or(0, |(work, _)| work)
    }

    /// Runs `search`, unless the method is being skipped. It may cost as much as the cheaper of its
    /// `rivals`, plus a quarter of its savings and a head start. A maze on which an earlier method has
    /// `abandoned` much work is unlikely to be quick for any, so the head start grows by that work.
    ///
    /// `None` if it did not run or gave up, and [`settle`](Self::settle) must then follow.
    #[inline(always)]
    pub(super) fn attempt(
        &mut self,
        size: Size,
        abandoned: Work,
        [by_moves, by_cells]: [Price; 2],
        search: impl FnOnce(&mut Budget) -> Option<Outcome>,
    ) -> Option<Solved> {
        let saved = Work::try_from(self.work).ok()?;
        let allowance = saved / 4 + abandoned + HEAD_START + size.cells() / CELLS_PER_HEAD_START;
        let mut budget = Budget::new(by_moves, by_cells, allowance);
        let Some(outcome) = search(&mut budget) else {
            self.given_up = Some((budget.spent, budget.moves));
            return None;
        };
        self.record(budget.saving());
        Some(Solved { outcome, work: budget.spent, moves: budget.moves })
    }

    /// Takes note that another method has solved the maze, which brings a skipped method nearer to its next
    /// try. Returns `other`, with the work that this method abandoned added to it.
    ///
    /// A method that gave up may have been about to win. So its work is scaled up to the whole path, less
    /// the `free_moves` that cost it nothing. If that is below the other's work, it counts as a saving.
    #[inline(always)]
    pub(super) fn settle(&mut self, other: Solved, free_moves: usize) -> Solved {
        let mut work = other.work;
        if let Some((wasted, moves)) = self.given_up.take() {
            let progress = |moves: usize| moves.saturating_sub(free_moves) + FIRST_MOVES;
            let whole = wasted.saturating_mul(progress(other.moves)) / progress(moves);
            self.record(match other.outcome {
                Outcome::Found => (other.work as isize - whole as isize).max(-(wasted as isize)),
                _ => -(wasted as isize),
            });
            work += wasted;
        }
        if self.is_skipped() {
            self.work = (self.work + (other.work / WORK_PER_WASTE) as isize).min(0);
        }
        Solved { work, ..other }
    }

    #[inline(always)]
    fn record(&mut self, saving: isize) {
        self.work += saving - self.work.max(0) / FADING;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_is_skipped_until_the_others_have_done_many_times_its_waste() {
        let mut savings = Savings::default();
        savings.record(-100);
        savings.settle(Solved { work: 99 * WORK_PER_WASTE, ..Outcome::NoPath.into() }, 0);
        assert!(savings.is_skipped());
        savings.settle(Solved { work: 1000 * WORK_PER_WASTE, ..Outcome::NoPath.into() }, 0);
        assert!(!savings.is_skipped() && !savings.has_paid());
    }

    #[test]
    fn a_long_run_of_gains_does_not_hide_a_change_of_kind() {
        let mut savings = Savings::default();
        (0..100_000).for_each(|_| savings.record(1000));
        (0..FADING).for_each(|_| savings.record(-1000));
        assert!(savings.is_skipped());
    }
}
