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

    /// Gives `take` the bytes that `make` appends for each maze.
    pub(super) fn for_each(
        &self,
        make: impl Fn(&Maze, &mut Vec<u8>) + Sync,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        // Fresh buffers for each batch would spend half the time on faulting their pages in.
        let mut buffers: Vec<Vec<u8>> = Vec::new();
        for &(series, is_optional) in &self.series {
            let at_once = (CELLS_AT_ONCE / series.size().cells()).clamp(1, MOST_AT_ONCE);
            for first in self.indices.clone().step_by(at_once) {
                if Signal::caught().is_some() {
                    return Err(io::Error::other("interrupted"));
                }
                buffers.resize((self.indices.end - first).min(at_once as u64) as usize, Vec::new());
                let fill = |(offset, bytes): (usize, &mut Vec<u8>)| {
                    bytes.clear();
                    (self.draw)(series, first + offset as u64).map(|maze| make(&maze, bytes)).err()
                };
                let failure = buffers.par_iter_mut().enumerate().find_map_first(fill);
                let made = unless_skipped(failure.map_or(Ok(()), Err), is_optional);
                let Some(()) = made.map_err(io::Error::other)? else { break };
                buffers.iter().try_for_each(|bytes| take(bytes))?;
            }
        }
        Ok(())
    }
}
