//! Any number of mazes, drawn in parallel and handed on in order, in constant memory.

use std::{io, ops::Range};

use mazebench::{Error, Maze, generators::Series};
use rayon::prelude::*;

use crate::{flags::unless_skipped, signals::Signal};

const CELLS_AT_ONCE: usize = 4 << 20;
const MOST_AT_ONCE: usize = 4096;

pub(super) struct Batches<'a> {
    /// Each, and whether the rest of it is passed over if a maze cannot be drawn.
    pub(super) series: Vec<(&'a Series, bool)>,
    pub(super) indices: Range<u64>,
    pub(super) draw: &'a (dyn Fn(&Series, u64) -> Result<Maze, Error> + Sync),
}

impl Batches<'_> {
    pub(super) fn count(&self) -> u64 {
        (self.indices.end - self.indices.start).saturating_mul(self.series.len() as u64)
    }

    /// Gives `take` what `make` makes of each maze.
    pub(super) fn for_each<T: Send>(
        &self,
        make: impl Fn(&Maze) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        for &(series, is_optional) in &self.series {
            let at_once = (CELLS_AT_ONCE / series.size().cells()).clamp(1, MOST_AT_ONCE);
            for first in self.indices.clone().step_by(at_once) {
                if Signal::caught().is_some() {
                    return Err(io::Error::other("interrupted"));
                }
                let batch = (first..self.indices.end.min(first.saturating_add(at_once as u64)))
                    .into_par_iter();
                let made: Result<Vec<T>, Error> =
                    batch.map(|index| Ok(make(&(self.draw)(series, index)?))).collect();
                let Some(made) = unless_skipped(made, is_optional).map_err(io::Error::other)?
                else {
                    break;
                };
                made.into_iter().try_for_each(&mut take)?;
            }
        }
        Ok(())
    }
}
