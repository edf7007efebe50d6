//! Running a plan up to its first failure.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use rayon::prelude::*;

use super::{Case, Plan};
use crate::Error;

/// An input that is still a repeat after so many redraws is left out. That happens only where the
/// plan allows few inputs.
const MOST_REDRAWS: usize = 8;

/// An input on which a test failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample<F> {
    /// The number of the run that found it, counted from 0.
    pub run: u64,
    /// The input.
    pub cases: Vec<Case>,
    /// What the test returned.
    pub failure: F,
    /// Whether it has been shrunk until nothing more could go.
    pub is_minimal: bool,
}

impl Plan<'_> {
    /// Gives `test` the inputs from the run numbered `from` onwards, in parallel, and returns the
    /// first for which it returns a failure. No input is given twice.
    ///
    /// # Errors
    ///
    /// Those of `test`, and of [`input`](Self::input).
    pub fn first_failure<F: Send, E: From<Error> + Send>(
        &self,
        from: u64,
        test: impl Fn(&[Case]) -> Result<Option<F>, E> + Sync,
    ) -> Result<Option<Counterexample<F>>, E> {
        let mut sent = HashSet::new();
        // A few runs for each thread at a time, so that the small inputs really are tried first.
        let block = 2 * rayon::current_num_threads();
        for first in (from..self.runs).step_by(block) {
            let runs = first..self.runs.min(first.saturating_add(block as u64));
            let drawn: Vec<_> = runs.clone().into_par_iter().map(|run| self.input(run)).collect();
            let mut inputs = Vec::new();
            for (run, cases) in runs.zip(drawn) {
                inputs.extend(self.new_input(run, cases?, &mut sent)?.map(|cases| (run, cases)));
            }
            let found = inputs.into_par_iter().find_map_first(|(run, cases)| {
                let failure = test(&cases).transpose()?;
                Some(failure.map(|failure| Counterexample {
                    run,
                    cases,
                    failure,
                    is_minimal: false,
                }))
            });
            if found.is_some() {
                return found.transpose();
            }
        }
        Ok(None)
    }

    /// `cases` or a redraw of them, whichever is the first whose hash is not yet in `sent`.
    fn new_input(
        &self,
        run: u64,
        mut cases: Vec<Case>,
        sent: &mut HashSet<u64>,
    ) -> Result<Option<Vec<Case>>, Error> {
        for redraws in 1..=MOST_REDRAWS {
            if sent.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&cases)) {
                return Ok(Some(cases));
            }
            cases = self.redrawn_input(run, redraws)?;
        }
        Ok(None)
    }
}
