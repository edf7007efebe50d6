//! What a method has saved or wasted in this batch, which is mostly of one kind of maze.
//!
//! A method that solves a maze is credited with what the next would have cost beyond it, and one
//! that gives up is debited. While it is in debt it is passed over. A share of the work done
//! meanwhile pays the debt off, so it is tried again now and then, and those tries add no more than
//! that share to the batch.

use crate::{Size, solvers::budget::Work};

/// Mazes are classed by the Manhattan distance between their ends, in powers of four. A method has a
/// balance for each class, since what pays for near ends may not pay for far ones.
const CLASSES: usize = 6;
/// A debt shrinks by the work that other methods do, divided by this.
const REPAYMENT: usize = 16;
/// A credit loses one part in this many with each entry, in case the kind of maze has changed.
const FADING: isize = 8;
/// A search costs most per cell at its beginning, so even a method with no credit may spend this much
/// more than its rivals would.
const GRACE: Work = 1200;
/// The grace grows by one unit of work for every this many cells of the grid.
const CELLS_PER_GRACE: usize = 32;

/// How much more than its rivals a method may spend on one grid: half its credit, plus the grace.
#[inline(always)]
pub(super) fn allowance(credit: Work, size: Size) -> Work {
    credit / 2 + GRACE + size.cells() / CELLS_PER_GRACE
}

/// The accounts of one batch.
#[derive(Default)]
pub(super) struct Ledger {
    pub(super) sweep: Account,
    pub(super) wavefront: Account,
    /// Whether the queue's last path was mostly straight, and not just one corridor. If so, the next maze
    /// goes to the plain queue, whose branches the processor is then likely to predict.
    pub(super) is_predictable: bool,
}

/// One method's balance for each class of distance. It is 0 where the method is yet to be tried.
#[derive(Clone, Copy, Default)]
pub(crate) struct Account([isize; CLASSES]);

#[derive(Clone, Copy)]
pub(super) struct Class(usize);

impl Class {
    /// A distance field has no ends to be classed by, so all fields share one class.
    pub(super) const FIELD: Self = Self(0);

    #[inline(always)]
    pub(super) fn of(distance: usize) -> Self {
        Self(((distance | 1).ilog2() as usize / 2).min(CLASSES - 1))
    }
}

impl Account {
    /// The balance, or `None` while the method is in debt.
    #[inline(always)]
    pub(super) fn credit(&self, Class(class): Class) -> Option<Work> {
        Work::try_from(self.0[class]).ok()
    }

    /// Records a saving, or a loss if it is negative. A saving counts for its own class only, but a loss
    /// also counts for every class whose ends are further apart.
    #[inline(always)]
    pub(super) fn record(&mut self, Class(class): Class, saving: isize) {
        let end = if saving > 0 { class + 1 } else { CLASSES };
        for balance in &mut self.0[class..end] {
            *balance += saving - (*balance).max(0) / FADING;
        }
    }

    /// Pays off some of a debt with a share of the `work` that another method did. It never gives credit.
    #[inline(always)]
    pub(super) fn repay(&mut self, Class(class): Class, work: Work) {
        let balance = &mut self.0[class];
        *balance = (*balance + (work / REPAYMENT) as isize).min(0).max(*balance);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_debt_is_paid_by_a_share_of_other_work_and_no_further() {
        let (mut account, class) = (Account::default(), Class::of(100));
        account.record(class, -100);
        account.repay(class, 99 * REPAYMENT);
        assert_eq!(account.credit(class), None);
        account.repay(class, 1000 * REPAYMENT);
        assert_eq!(account.credit(class), Some(0));
    }

    #[test]
    fn a_loss_counts_against_further_ends_and_a_gain_for_its_own_alone() {
        let credits = |saving: isize| {
            let mut account = Account::default();
            account.record(Class::of(20), saving);
            [2, 20, 200].map(|distance| account.credit(Class::of(distance)))
        };
        assert_eq!(credits(-5), [Some(0), None, None]);
        assert_eq!(credits(5), [Some(0), Some(5), Some(0)]);
    }

    #[test]
    fn a_long_run_of_gains_does_not_hide_a_change_of_kind() {
        let (mut account, class) = (Account::default(), Class::FIELD);
        (0..100_000).for_each(|_| account.record(class, 1000));
        (0..FADING).for_each(|_| account.record(class, -1000));
        assert_eq!(account.credit(class), None);
    }
}
