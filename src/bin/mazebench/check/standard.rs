//! What a program's answers are held to.

use std::{
    io,
    sync::{Mutex, PoisonError},
};

use mazebench::{support::quoted, verify::Fault};

use super::examine::{cells, most_output};
use crate::{
    judge::{Case, Wrong},
    process::{End, Program},
};

/// After so many timeouts, a trusted program is sent nothing as large again.
const MOST_TIMEOUTS: usize = 3;
/// A timeout on so few cells is a hang, which says nothing of larger inputs.
const TOO_FEW_TO_BE_SLOW: usize = 16;

pub enum Standard {
    /// Shortest paths, in the judge's form. If `exact`, the canonical ones, white space and all.
    Judge {
        exact: bool,
    },
    /// Nothing: it need only end well.
    Survival,
    Trusted(Trusted),
}

/// A program whose answers are taken to be right. It is often a slow one.
pub struct Trusted {
    pub program: Program,
    /// The size, in cells, of each input on which it ran out of time. Answering one at least as large
    /// takes that size off the list.
    too_slow: Mutex<Vec<usize>>,
}

impl Trusted {
    pub fn new(program: Program) -> Self {
        Self { program, too_slow: Mutex::default() }
    }

    /// What it prints, unless it fails or is too slow.
    pub fn answer(&self, input: &str, cases: &[Case]) -> io::Result<Option<String>> {
        let too_slow = || self.too_slow.lock().unwrap_or_else(PoisonError::into_inner);
        let size = cells(cases);
        if too_slow().iter().filter(|&&slow| slow <= size).count() >= MOST_TIMEOUTS {
            return Ok(None);
        }
        let (run, _) = self.program.run(input, most_output(cases))?;
        run.check_began()?;
        if run.has_succeeded() && run.fatal_message().is_none() {
            too_slow().retain(|&slow| slow > size);
            return Ok(Some(run.stdout));
        } else if run.end == End::OutOfTime && size > TOO_FEW_TO_BE_SLOW {
            too_slow().push(size);
        }
        Ok(None)
    }
}

/// Whether `actual` has the words of `expected`, which is `whose`. White space only parts them.
pub fn compare_words(expected: &str, whose: &str, actual: &str) -> Result<(), Wrong> {
    let mut wanted = expected.split_whitespace();
    let lines = (1..).zip(actual.lines());
    let mut words =
        lines.flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
    let detail = loop {
        match (words.next(), wanted.next()) {
            (None, None) => return Ok(()),
            (Some((_, word)), Some(right)) if word == right => {}
            (Some((line, word)), right) => {
                let right = right.map_or("ended".to_owned(), quoted);
                break format!("line {line} has {} where {whose} has {right}", quoted(word));
            }
            (None, Some(right)) => {
                break format!("the output ends where {whose} has {}", quoted(right));
            }
        }
    };
    Err(Wrong::new(Fault::Differs, detail))
}
