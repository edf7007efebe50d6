//! The mazes that a race holds at one time, with their right answers.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Dropout,
    runner::{Stop, Timing},
};
use crate::{
    Maze, MoveOrder,
    solvers::Answer,
    support::Hash,
    verify::{Fault, Mismatch, judge_answer},
};

pub(super) struct Round<'a> {
    /// The index of the first maze.
    pub(super) first: u64,
    pub(super) mazes: Vec<Maze>,
    pub(super) order: MoveOrder,
    /// From the oracle.
    pub(super) expected: Vec<Answer>,
    /// The mazes in a block.
    pub(super) block: usize,
    /// Where the round lies in the race, which runs from 0 to 1 if it does not go on for precision.
    pub(super) span: Range<f64>,
    /// How many times each slice is timed.
    pub(super) repeats: usize,
    pub(super) seed: Hash,
    /// Once this holds, passes end early and the round is dropped.
    pub(super) is_abandoned: &'a (dyn Fn() -> bool + Sync),
}

impl Round<'_> {
    /// The positions in each block.
    pub(super) fn blocks(&self) -> Vec<Range<usize>> {
        let len = self.mazes.len();
        (0..len).step_by(self.block).map(|first| first..len.min(first + self.block)).collect()
    }

    /// Mazes to warm up on, as far as can be from the one at `position`.
    pub(super) fn far_from(&self, position: usize) -> &[Maze] {
        let (near_start, near_end) = self.mazes.split_at(self.mazes.len() / 2);
        match position.checked_sub(near_start.len()) {
            Some(later) if later + self.block <= near_start.len() => &near_start[later..],
            Some(_) if !near_start.is_empty() => near_start,
            _ => near_end,
        }
    }

    /// Blanks the answers to the mazes from `position` on, or a solver that wrote nothing would be
    /// credited with the last one's. Each gets room for its path, so none allocates on the clock.
    pub(super) fn prepare(&self, position: usize, answers: &mut [Answer]) {
        for (answer, expected) in answers.iter_mut().zip(&self.expected[position..]) {
            answer.reset();
            answer.path.0.reserve(expected.path.len());
        }
    }

    /// Holds the answers to the mazes from `position` on against the oracle's.
    pub(super) fn judge(
        &self,
        position: usize,
        answers: &[Answer],
        timing: &Timing,
        exact: bool,
    ) -> Faults {
        let mut faults = Faults::default();
        if let Some(Stop { failure, detail, culprit }) = &timing.stop {
            let found = culprit
                .as_ref()
                .and_then(|culprit| self.mazes.iter().position(|maze| maze == culprit));
            let index = found.map(|position| self.first + position as u64);
            faults.dropout = Some(Dropout { failure: *failure, index, detail: detail.clone() });
            faults.indices.extend((self.first + position as u64..).take(answers.len()));
            return faults;
        }
        for (offset, actual) in answers.iter().enumerate() {
            let at = position + offset;
            let panic = timing.panics.iter().find(|(panicked, _)| *panicked == offset);
            let verdict = match panic {
                Some(_) => Err(Fault::Panic),
                None => judge_answer(&self.mazes[at], &self.expected[at], actual, exact),
            };
            if let Err(fault) = verdict {
                let index = self.first + at as u64;
                faults.indices.insert(index);
                faults.first.get_or_insert_with(|| Mismatch {
                    index,
                    fault,
                    expected: self.expected[at].to_string(),
                    actual: panic
                        .map_or_else(|| actual.to_string(), |(_, message)| message.clone()),
                });
            }
        }
        faults
    }
}

/// One contestant's wrong answers in a round. A maze counts once, however often it was solved.
#[derive(Default)]
pub(super) struct Faults {
    pub(super) indices: BTreeSet<u64>,
    /// The one with the lowest index.
    pub(super) first: Option<Mismatch>,
    pub(super) dropout: Option<Dropout>,
}

impl Faults {
    pub(super) fn add(&mut self, more: Self) {
        self.indices.extend(more.indices);
        self.dropout = self.dropout.take().or(more.dropout);
        self.first =
            self.first.take().into_iter().chain(more.first).min_by_key(|first| first.index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Size};

    #[test]
    fn a_solver_warms_up_half_a_round_away_from_what_it_is_timed_on() {
        // A maze's width is one more than its position.
        let maze =
            |at| Maze::corner_to_corner(Grid::from_fn(Size::new(1, at + 1).unwrap(), |_| true));
        let round = |mazes: usize| Round {
            first: 0,
            mazes: (0..mazes).map(maze).collect(),
            order: MoveOrder::UDLR,
            expected: Vec::new(),
            block: 2,
            span: 0.0..1.0,
            repeats: 1,
            seed: Hash::default(),
            is_abandoned: &|| false,
        };
        let first_warm = |mazes, position| round(mazes).far_from(position)[0].size().cols() - 1;
        assert_eq!([0, 4, 5, 8, 9].map(|position| first_warm(10, position)), [5, 5, 0, 3, 0]);
        assert_eq!(first_warm(1, 0), 0);
    }
}
