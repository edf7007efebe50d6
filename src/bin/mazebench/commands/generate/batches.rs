//! Any number of mazes, drawn in parallel and handed on in order, in constant memory.

use std::{io, ops::Range};

use mazebench::{Error, Maze, generators::Series};
use rayon::prelude::*;

use crate::{flags::unless_skipped, signals::Signal};

const CELLS_AT_ONCE: usize = 4 << 20;
const MOST_AT_ONCE: usize = 4096;
/// What is drawn at once is cut into about this many batches, for the threads to share.
const BATCHES_AT_ONCE: usize = 32;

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

    /// Gives `take` the bytes that `make` appends for each batch of mazes.
    pub(super) fn for_each(
        &self,
        make: impl Fn(&[Maze], &mut Vec<u8>) + Sync,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        // Fresh buffers each time would spend half the time on faulting their pages in.
        let mut buffers: Vec<Vec<u8>> = Vec::new();
        for &(series, is_optional) in &self.series {
            let at_once = (CELLS_AT_ONCE / series.size().cells()).clamp(1, MOST_AT_ONCE);
            for first in self.indices.clone().step_by(at_once) {
                if Signal::caught().is_some() {
                    return Err(io::Error::other("interrupted"));
                }
                let count = (self.indices.end - first).min(at_once as u64) as usize;
                let each = count.div_ceil(BATCHES_AT_ONCE.max(rayon::current_num_threads()));
                buffers.resize(count.div_ceil(each), Vec::new());
                let fill = |(batch, bytes): (usize, &mut Vec<u8>)| {
                    bytes.clear();
                    let offsets = batch * each..count.min((batch + 1) * each);
                    let mazes = offsets.map(|offset| (self.draw)(series, first + offset as u64));
                    mazes.collect::<Result<Vec<_>, _>>().map(|mazes| make(&mazes, bytes)).err()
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
