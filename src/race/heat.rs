//! One batch of mazes, raced round by round: time each solver, then verify it off the clock.

use rayon::prelude::*;

use super::{
    Row,
    team::{Panic, Team},
};
use crate::{
    Maze,
    solvers::{Answer, Entrant, Outcome},
    support::Hash,
    verify::{Fault, Mismatch, is_legal, judge_answer},
};

/// Counters need a pass of their own, so only this many mazes get one.
const COUNTED_MAZES: u64 = 1000;

pub(super) struct Heat<'a> {
    /// The reference comes first.
    pub(super) entrants: &'a [Entrant],
    pub(super) teams: Vec<Team>,
    /// For each team, a row for each entrant.
    pub(super) rows: Vec<Row>,
    pub(super) expected: Vec<Answer>,
    pub(super) actual: Vec<Answer>,
}

impl Heat<'_> {
    /// Races `mazes`, the first of which has index `first`.
    pub(super) fn run_round(&mut self, round: u64, first: u64, mazes: &[Maze]) {
        self.expected.resize_with(mazes.len(), Answer::default);
        self.actual.resize_with(mazes.len(), Answer::default);
        // The reference goes first, so that all can be judged at once and share one set of answers.
        // The others take turns in each place.
        let others = self.rows.len() - 1;
        let turns = (0..others).map(|turn| 1 + (turn + (round % others as u64) as usize) % others);
        for number in std::iter::once(0).chain(turns) {
            let (team, seat) =
                (&mut self.teams[number / self.entrants.len()], number % self.entrants.len());
            let row = &mut self.rows[number];
            let (sample, panics) = team.time(seat, &self.entrants[seat], mazes, &mut self.actual);
            row.samples.push(sample);
            if number == 0 {
                // `actual` keeps room for the right paths, so no solver allocates on the clock.
                self.expected.clone_from(&self.actual);
            }

            let uncounted = COUNTED_MAZES.saturating_sub(row.mazes) as usize;
            for counters in team.count(seat, &mazes[..uncounted.min(mazes.len())], &mut self.actual)
            {
                row.peak_expanded = row.peak_expanded.max(Some(counters.expanded));
                row.peak_queue = row.peak_queue.max(Some(counters.peak_queue));
            }
            row.scratch_bytes = row.scratch_bytes.max(team.scratch_bytes(seat));
            let round =
                Round { first, mazes, expected: &self.expected, actual: &self.actual, panics };
            team.pool.install(|| round.verify(row, number == 0));
        }
    }
}

/// One solver's answers to one round.
struct Round<'a> {
    first: u64,
    mazes: &'a [Maze],
    expected: &'a [Answer],
    actual: &'a [Answer],
    /// Sorted by position.
    panics: Vec<Panic>,
}

impl Round<'_> {
    fn verify(&self, row: &mut Row, is_reference: bool) {
        let verdicts: Vec<(u64, Result<(), Fault>)> = (0..self.mazes.len())
            .into_par_iter()
            .map(|at| {
                (
                    hash(self.first + at as u64, &self.actual[at]),
                    self.judge(at, row.canonical, is_reference),
                )
            })
            .collect();
        for (at, (hash, verdict)) in verdicts.into_iter().enumerate() {
            row.mazes += 1;
            row.solved += u64::from(self.actual[at].outcome == Outcome::Found);
            row.digest = row.digest.wrapping_add(hash);
            if let Err(fault) = verdict {
                row.mismatches += 1;
                row.first_mismatch.get_or_insert_with(|| Mismatch {
                    index: self.first + at as u64,
                    fault,
                    expected: self.expected[at].to_string(),
                    actual: self
                        .panic_at(at)
                        .map_or_else(|| self.actual[at].to_string(), str::to_owned),
                });
            }
        }
    }

    fn judge(&self, at: usize, exact: bool, is_reference: bool) -> Result<(), Fault> {
        let (maze, actual) = (&self.mazes[at], &self.actual[at]);
        if self.panic_at(at).is_some() {
            Err(Fault::Panic)
        } else if is_reference && actual.found().is_some_and(|path| !is_legal(maze, path)) {
            Err(Fault::IllegalPath)
        } else {
            judge_answer(maze, &self.expected[at], actual, exact)
        }
    }

    fn panic_at(&self, at: usize) -> Option<&str> {
        let found = self.panics.binary_search_by_key(&at, |(position, _)| *position).ok()?;
        Some(&self.panics[found].1)
    }
}

/// A term of the digest. `docs/records.md` defines it, and saved records depend on it.
fn hash(index: u64, answer: &Answer) -> u64 {
    let hash = Hash::default().word(index);
    let Some(path) = answer.found() else {
        return hash.word(u64::MAX).0;
    };
    let words = path
        .moves()
        .chunks(32)
        .map(|moves| moves.iter().fold(0, |word, &direction| word << 2 | direction as u64));
    hash.word(path.len() as u64).words(words).0
}
