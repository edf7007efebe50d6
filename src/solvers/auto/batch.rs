//! One call of `solve_batch`: what its mazes can share, and the order in which they are taken.

use std::ptr;

use super::{
    Auto,
    cost_model::CostModel,
    shared_map::{Cost, SharedMap},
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

/// Several small mazes can be packed into one tile. In a smaller batch that tile would be too empty to pay.
const FEWEST_TO_PACK: usize = 4;
/// A grid of up to this many words is fetched ahead of its turn. A search of a larger one may need
/// little of it.
const MOST_WORDS_FETCHED: usize = 256;

pub(super) struct Batch<'a> {
    auto: &'a mut Auto,
    mazes: &'a [Maze],
    order: MoveOrder,
    cursor: AnswerCursor<'a>,
    model: CostModel,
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
        Self { auto, mazes: &mazes[..count], order, cursor, model: CostModel::default() }
    }

    /// Solves the maze at `position` by itself, and returns the work that took, and about how
    /// many moves its path has.
    #[inline(always)]
    fn solve_alone(&mut self, lanes: impl Lanes, position: usize) -> (Work, usize) {
        let (maze, order) = (&self.mazes[position], self.order);
        self.cursor.position = position;
        self.fetch_ahead(lanes);
        if let Some(outcome) = without_search(maze, self.cursor.path()) {
            self.cursor.answers[position].outcome = outcome;
        } else if self.mazes.len() < FEWEST_TO_PACK
            || !self.auto.wavefront.pack(maze, order, &mut self.cursor)
        {
            let solved = self.auto.choose(&mut self.model, maze, order, &mut self.cursor);
            self.cursor.answers[position].outcome = solved.outcome;
            return (solved.work, solved.moves);
        }
        (0, 0)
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
        let (mut cost_on_map, mut next_review, mut survey) = (Cost::default(), 0, None);
        let mut position = 0;
        // After some queries on a map have shared their work, the positions of the others.
        let mut left_over: Vec<usize> = Vec::new();
        while position < mazes.len() || !left_over.is_empty() {
            let is_left_over = !left_over.is_empty();
            let at = left_over.pop().unwrap_or(position);
            let (work, moves) = self.solve_alone(lanes, at);
            if is_left_over {
                continue;
            }
            position += 1;
            let (maze, later) = (&mazes[at], &mazes[position..]);
            let is_on_map = |other: &&Maze| ptr::eq(other.grid(), maze.grid());
            if later.first().filter(is_on_map).is_none() {
                (cost_on_map, next_review, survey) = (Cost::default(), 0, None);
                continue;
            }
            cost_on_map.add(maze, work, moves);
            if let Some(threshold) = cost_on_map.review(next_review, maze.grid()) {
                next_review = threshold;
                let mazes = &later[..later.iter().take_while(is_on_map).count()];
                let (isa, answers) = (self.auto.isa, &mut self.cursor.answers[position..]);
                let map = SharedMap {
                    auto: self.auto,
                    mazes,
                    order,
                    answers,
                    alone: cost_on_map,
                    survey: &mut survey,
                };
                if let Some(others) = isa.run(map) {
                    left_over.extend(others.iter().rev().map(|other| position + other));
                    (cost_on_map, next_review, survey) = (Cost::default(), 0, None);
                    position += mazes.len();
                }
            }
        }
        self.auto.wavefront.finish(order, self.cursor.answers);
    }
}
