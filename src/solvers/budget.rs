//! One unit of work for every method, and when a method should give way to the next.
//!
//! A search that has run for a while has learned something: the path is at least so long, and a
//! queue would have had to visit at least so many cells. That tells the least that the methods after
//! it would cost. It may go on for as long as it has spent less than that.

/// Counted, never timed, so that a batch is solved in the same way on a busy machine. The unit is
/// about one cycle of a recent x86 core.
pub(crate) type Work = usize;

/// A fixed cost, and one for each move of the path or each cell visited.
#[derive(Clone, Copy)]
pub(crate) struct Price {
    pub(crate) setup: Work,
    pub(crate) each: Work,
}

impl Price {
    /// A price that no search reaches. It stands in where there is no rival to give way to.
    pub(crate) const PROHIBITIVE: Self = Self { setup: Work::MAX / 256, each: 0 };

    /// This price with `allowance` added to its fixed cost: the most that a competing search may spend.
    #[inline(always)]
    const fn raised_by(self, allowance: Work) -> Self {
        Self { setup: self.setup + allowance, each: self.each }
    }

    #[inline(always)]
    pub(crate) fn of(self, count: usize) -> Work {
        self.setup + self.each * count
    }
}

/// What one search has spent and learned, and what its rivals would charge.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) spent: Work,
    /// The fewest moves that the path can have.
    pub(crate) moves: usize,
    /// The fewest cells that a queue would visit, or 0 until they have been counted.
    cells: usize,
    /// What a rival that charges for each move of the path would cost, such as the wavefront.
    by_moves: Price,
    /// What a rival that charges for each cell visited would cost: the queue.
    by_cells: Price,
    /// What the search may spend beyond those prices.
    allowance: Work,
    /// Counting cells takes time too, so that waits until this much is spent.
    next_count: Work,
}

impl Budget {
    pub(crate) const ENDLESS: Self = Self::new(Price::PROHIBITIVE, Price::PROHIBITIVE, 0);

    /// A budget for a search that may spend `allowance` more than the cheaper of its two rivals would.
    #[inline(always)]
    pub(crate) const fn new(by_moves: Price, by_cells: Price, allowance: Work) -> Self {
        let next_count = by_cells.setup + allowance;
        Self { spent: 0, moves: 0, cells: 0, by_moves, by_cells, allowance, next_count }
    }

    /// Takes note of work that is done, and that the path has at least this many moves.
    #[inline(always)]
    pub(crate) fn spend(&mut self, work: Work, moves: usize) {
        (self.spent, self.moves) = (self.spent + work, self.moves.max(moves));
    }

    /// `None` if the search has spent more than it may, and should give up. `count_cells` counts the cells
    /// that it has reached, which is slow, so it is called only now and then.
    #[inline(always)]
    pub(crate) fn review(&mut self, count_cells: impl FnOnce() -> usize) -> Option<()> {
        if self.spent > self.next_count {
            self.cells = self.cells.max(count_cells());
            let earned = self.by_cells.raised_by(self.allowance).of(self.cells);
            (self.spent <= earned).then_some(())?;
            self.next_count = earned.max(self.spent + self.spent / 4);
        }
        (self.spent <= self.by_moves.raised_by(self.allowance).of(self.moves)).then_some(())
    }

    /// Ends a search, and counts its cells once more so that `saving` is not too low. The count is skipped
    /// if the search is known to have beaten a queue, and its allowance is at least half of what it spent.
    #[inline(always)]
    pub(crate) fn close(&mut self, count_cells: impl FnOnce() -> usize) {
        self.cells = self.cells.max(self.moves);
        if self.spent > self.by_cells.of(self.cells) || self.spent / 2 > self.allowance {
            self.cells = self.cells.max(count_cells());
        }
    }

    /// What the cheapest rival would have spent beyond this search, as far as is known.
    #[inline(always)]
    pub(crate) fn saving(&self) -> isize {
        self.by_moves.of(self.moves).min(self.by_cells.of(self.cells)) as isize
            - self.spent as isize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUEUE: Price = Price { setup: 100, each: 10 };

    /// How many steps, each of 50 units, a search is allowed, up to 1000.
    fn steps_allowed(mut budget: Budget, cells_per_step: usize, moves_per_step: usize) -> usize {
        let goes_on = |&step: &usize| {
            budget.spend(50, step * moves_per_step);
            budget.review(|| step * cells_per_step).is_some()
        };
        (1..=1000).take_while(goes_on).count()
    }

    #[test]
    fn a_search_goes_on_while_it_is_ahead_of_every_rival() {
        let by_moves = Price { setup: 0, each: 25 };
        assert_eq!(steps_allowed(Budget::new(by_moves, QUEUE, 0), 5, 2), 1000);
        assert_eq!(steps_allowed(Budget::new(by_moves, QUEUE, 0), 5, 1), 0);
        assert_eq!(steps_allowed(Budget::new(by_moves, QUEUE, 0), 0, 2), 2);
        assert_eq!(steps_allowed(Budget::ENDLESS, 0, 0), 1000);
    }

    #[test]
    fn an_allowance_lets_a_search_fall_that_far_behind() {
        assert_eq!(steps_allowed(Budget::new(Price::PROHIBITIVE, QUEUE, 500), 0, 0), 12);
    }

    #[test]
    fn the_saving_is_against_the_cheaper_rival() {
        let mut budget = Budget::new(Price { setup: 0, each: 25 }, QUEUE, 0);
        budget.spend(300, 40);
        budget.close(|| 50);
        assert_eq!(budget.saving(), 100 + 10 * 50 - 300);
    }
}
