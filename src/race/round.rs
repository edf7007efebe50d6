//! The mazes that a race holds at one time, with their right answers.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Dropout,
    runner::{Stop, Timing},
    stats::MOST_SAMPLES,
};
use crate::{
    Maze, MoveOrder,
    solvers::Answer,
    support::Hash,
    verify::{Mismatch, mismatches},
};

pub(super) struct Round {
    /// The index of the first maze.
    pub(super) first: u64,
    pub(super) mazes: Vec<Maze>,
    pub(super) order: MoveOrder,
    /// From the oracle.
    pub(super) expected: Vec<Answer>,
    /// The mazes in a block.
    pub(super) block: usize,
    /// The blocks in the rounds before this one.
    pub(super) blocks_done: usize,
    /// A slice's time is the least of this many repeats.
    pub(super) repeats_per_slice: usize,
    pub(super) seed: Hash,
}

impl Round {
    /// The positions in each block.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (len, block) = (self.mazes.len(), self.block);
        (0..len).step_by(block).map(move |first| first..len.min(first + block))
    }

    /// The sample that the maze at `position` counts towards. Its number also picks each entrant's placement.
    pub(super) fn sample_of(&self, position: usize) -> usize {
        (self.blocks_done + position / self.block) % MOST_SAMPLES
    }

    /// Mazes to warm up on: those of the other half of the round from the one at `position`.
    pub(super) fn far_from(&self, position: usize) -> &[Maze] {
        let (earlier, later) = self.mazes.split_at(self.mazes.len() / 2);
        if position < earlier.len() || earlier.is_empty() { later } else { earlier }
    }

    /// Checks `answers`, which are for the mazes from `position` on, against the oracle's.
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
        let (mazes, expected) = (&self.mazes[position..], &self.expected[position..]);
        let first = self.first + position as u64;
        for mismatch in mismatches(first, mazes, expected, answers, &timing.panics, exact) {
            faults.indices.insert(mismatch.index);
            faults.first.get_or_insert(mismatch);
        }
        faults
    }
}

/// One entrant's wrong answers in a round. A maze counts once, however often it was solved.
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
