//! One call of `solve_batch`: what its mazes can share, and the order in which they are taken.

use std::ptr;

use super::{
    Auto,
    ledger::Ledger,
    shared_map::{Queries, samples},
};
use crate::{
    Grid, Maze, MoveOrder,
    solvers::{
        Answer,
        bitwise::{AnswerCursor, without_search},
        budget::Work,
        simd::{Kernel, Lanes},
    },
};

/// A sheet searches several small mazes in one tile. In a smaller batch it would be too empty to pay.
const FEWEST_ON_A_SHEET: usize = 4;
/// A grid of up to this many words is fetched ahead of its turn. A search of a larger one may need
/// little of it.
const MOST_WORDS_FETCHED: usize = 256;

pub(super) struct Batch<'a> {
    auto: &'a mut Auto,
    mazes: &'a [Maze],
    order: MoveOrder,
    cursor: AnswerCursor<'a>,
    ledger: Ledger,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub(super) fn new(
        auto: &'a mut Auto,
        mazes: &'a [Maze],
        order: MoveOrder,
        answers: &'a mut [Answer],
    ) -> Self {
        let count = mazes.len().min(answers.len());
        let cursor = AnswerCursor { answers: &mut answers[..count], position: 0 };
        Self { auto, mazes: &mazes[..count], order, cursor, ledger: Ledger::default() }
    }

    /// Solves the maze at `position` by itself, and returns what that took.
    #[inline(always)]
    fn solve_alone(&mut self, lanes: impl Lanes, position: usize) -> Work {
        let (maze, order) = (&self.mazes[position], self.order);
        self.cursor.position = position;
        self.fetch_ahead(lanes);
        if let Some(outcome) = without_search(maze, self.cursor.path()) {
            self.cursor.answers[position].outcome = outcome;
        } else if self.mazes.len() < FEWEST_ON_A_SHEET
            || !self.auto.wavefront.put_on_sheet(maze, order, &mut self.cursor)
        {
            let bill = self.auto.choose(&mut self.ledger, maze, order, &mut self.cursor);
            self.cursor.answers[position].outcome = bill.outcome;
            return bill.spent;
        }
        0
    }

    /// Prefetches the coming mazes in two stages: the `Grid` four mazes ahead, and the words two ahead.
    /// The address of the words is in the `Grid`, so that has to arrive first.
    #[inline(always)]
    fn fetch_ahead(&self, lanes: impl Lanes) {
        if let Some(later) = self.mazes.get(self.cursor.position + 4) {
            lanes.prefetch(later.grid());
        }
        if let Some(words) =
            self.mazes.get(self.cursor.position + 2).map(|next| next.grid().words())
            && words.len() <= MOST_WORDS_FETCHED
        {
            words.iter().step_by(Grid::WORDS_PER_CACHE_LINE).for_each(|word| lanes.prefetch(word));
            words.last().into_iter().for_each(|word| lanes.prefetch(word));
        }
    }
}

impl Kernel for &mut Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (mazes, order) = (self.mazes, self.order);
        let mut first = 0;
        for on_one_map in mazes.chunk_by(|one, other| ptr::eq(one.grid(), other.grid())) {
            // The first few queries on a map show whether the rest would gain by sharing a search.
            let (end, samples) = (first + on_one_map.len(), samples(on_one_map.len()));
            let (mut work, mut is_solved) = (0, Vec::new());
            for position in first..end {
                if position == first + samples {
                    let answers = &mut self.cursor.answers[position..end];
                    let queries = Queries { mazes: &mazes[position..end], order, answers };
                    is_solved = self.auto.solve_together(queries, work / samples);
                }
                if is_solved.get((position - first).wrapping_sub(samples)) != Some(&true) {
                    work += self.solve_alone(lanes, position);
                }
            }
            first = end;
        }
        self.auto.wavefront.finish(order, self.cursor.answers);
    }
}
