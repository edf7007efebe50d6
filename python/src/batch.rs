//! A batch, cut into chunks and shared among threads.
//!
//! The threads last for one call. A pool would save starting them, but a forked child inherits a pool
//! without its threads, and waits for them for ever.

use std::{
    hint::black_box,
    num::NonZeroUsize,
    ops::Range,
    panic,
    sync::{Mutex, OnceLock},
    thread,
    time::{Duration, Instant},
};

use mazebench::Size;
use pyo3::{exceptions::PyMemoryError, prelude::*};

use crate::workspace;

/// Work is counted in cells, and a maze costs this many beside its own.
const CELLS_PER_MAZE: usize = 512;
/// Less work than this is done before a thread has started, or another has handed the GIL back.
const CELLS_PER_THREAD: usize = 1 << 18;
/// Enough for the library to gain from a batch, and few enough for their grids to stay in the cache.
const MAZES_PER_CHUNK: usize = 64;
/// Ctrl-C waits for the chunks that are under way. This many cells take up to a tenth of a second.
const CELLS_PER_CHUNK: usize = 1 << 24;
/// Queries on one map share work within a chunk, so their chunks are larger.
const QUERIES_PER_CHUNK: usize = 1024;
const CELLS_PER_CHUNK_ON_ONE_MAP: usize = 1 << 26;
/// The library makes a table this many fields at a time.
pub const FIELDS_AT_ONCE: usize = 32;
/// Mazes differ in cost, so each thread gets several chunks, unless there are too few mazes.
const CHUNKS_PER_THREAD: usize = 4;
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// A thread's buffers take at most this many bytes for each cell of one maze,
const BUFFER_BYTES_PER_CELL: usize = 16;
/// this many for each cell of a chunk, for its grids and paths,
const CHUNK_BYTES_PER_CELL: usize = 2;
/// and this many whatever the size.
const BYTES_PER_THREAD: usize = 4 << 20;
/// A new thread also needs addresses for its stack, and glibc sets 128 MiB aside to make its heap.
const BYTES_TO_START_THREAD: usize = 132 << 20;
/// Threads are started afresh for each wave of chunks, of this many cells. Each cell may leave a
/// byte behind, as a move of a path.
const CELLS_PER_WAVE: usize = 1 << 28;

/// How large a chunk is.
struct Chunking {
    most_cells: usize,
    most_mazes: usize,
    per_thread: usize,
    /// A chunk of more mazes than this has a multiple of it.
    multiple: usize,
}

impl Chunking {
    const USUAL: Self = Self {
        most_cells: CELLS_PER_CHUNK,
        most_mazes: MAZES_PER_CHUNK,
        per_thread: CHUNKS_PER_THREAD,
        multiple: 1,
    };
}

/// How the mazes of one call are shared out.
pub struct Batch {
    count: usize,
    per_chunk: usize,
    /// `None` if there is so little to do that the caller keeps the GIL.
    threads: Option<usize>,
    bytes_per_thread: usize,
    cells_per_chunk: usize,
}

impl Batch {
    pub fn to_solve(
        count: usize,
        size: Size,
        is_one_map: bool,
        threads: Option<NonZeroUsize>,
    ) -> Self {
        let chunking = match is_one_map {
            true => Chunking {
                most_cells: CELLS_PER_CHUNK_ON_ONE_MAP,
                most_mazes: QUERIES_PER_CHUNK,
                per_thread: 1,
                multiple: FIELDS_AT_ONCE,
            },
            false => Chunking::USUAL,
        };
        Self::new(count, size, threads, 1, chunking)
    }

    /// Drawing a cell is slower than searching it, and a workload that asks for a long path may draw
    /// each maze thousands of times. So threads pay sooner, and chunks must be small.
    pub fn to_draw(count: usize, size: Size, threads: Option<NonZeroUsize>) -> Self {
        Self::new(count, size, threads, 4, Chunking { most_cells: 1 << 12, ..Chunking::USUAL })
    }

    fn new(
        count: usize,
        size: Size,
        threads: Option<NonZeroUsize>,
        cost_per_cell: usize,
        chunking: Chunking,
    ) -> Self {
        let work = count.saturating_mul(size.cells() * cost_per_cell + CELLS_PER_MAZE);
        let longest = (chunking.most_cells / size.cells()).clamp(1, chunking.most_mazes);
        if work < CELLS_PER_THREAD {
            return Self {
                count,
                per_chunk: longest,
                threads: None,
                bytes_per_thread: 0,
                cells_per_chunk: 0,
            };
        }
        // A row of bits is padded to a whole word.
        let padded_cells = size.rows() * (size.cols() + 8);
        let bytes_per_cell = BUFFER_BYTES_PER_CELL + CHUNK_BYTES_PER_CELL * longest.min(count);
        let bytes_per_thread = BYTES_PER_THREAD + padded_cells.saturating_mul(bytes_per_cell);

        let allowed = || threads.or_else(|| thread::available_parallelism().ok());
        let threads = match (work / CELLS_PER_THREAD).min(count) {
            1 => 1,
            worthwhile => allowed().map_or(1, NonZeroUsize::get).min(worthwhile),
        };
        let chunks = if threads == 1 { 1 } else { threads * chunking.per_thread };
        let mut per_chunk = count.div_ceil(chunks).min(longest);
        if per_chunk > chunking.multiple {
            per_chunk = per_chunk
                .next_multiple_of(chunking.multiple)
                .min(longest - longest % chunking.multiple)
                .max(chunking.multiple);
        }
        Self {
            count,
            per_chunk,
            threads: Some(threads),
            bytes_per_thread,
            cells_per_chunk: per_chunk * size.cells(),
        }
    }

    /// How many of `threads` there is memory for, and how many chunks they may take before it is asked
    /// again. Asking holds the memory for a moment, so no thread may be at work.
    fn next_wave(&self, mut threads: usize) -> PyResult<(usize, usize)> {
        while threads > 1 {
            let chunks = (CELLS_PER_WAVE / self.cells_per_chunk).max(threads * CHUNKS_PER_THREAD);
            let chunks = chunks.min(self.count.div_ceil(self.per_chunk));
            let buffers = threads.saturating_mul(self.bytes_per_thread + BYTES_TO_START_THREAD);
            if check_room(buffers.saturating_add(chunks * self.cells_per_chunk)).is_ok() {
                return Ok((threads, chunks));
            }
            threads /= 2;
        }
        check_room(self.bytes_per_thread).map(|()| (1, 1))
    }

    /// Cuts an output that has `per_maze` items for each maze into the part of each chunk.
    pub fn parts<'a, T: Send>(
        &self,
        output: &'a mut [T],
        per_maze: usize,
    ) -> impl Iterator<Item = &'a mut [T]> + Send + use<'a, T> {
        output.chunks_mut(self.per_chunk * per_maze)
    }

    /// Calls `work` with each chunk's indices and its one of `parts`, until an error or Ctrl-C.
    pub fn run<P>(
        &self,
        py: Python,
        parts: impl Iterator<Item = P> + Send,
        work: impl Fn(Range<usize>, P) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let firsts = (0..self.count).step_by(self.per_chunk);
        let mut chunks =
            firsts.map(|first| first..self.count.min(first + self.per_chunk)).zip(parts);
        let Some(threads) = self.threads else {
            return chunks.try_for_each(|(indices, part)| work(indices, part));
        };

        let mut check_signals = signal_checker();
        py.detach(|| {
            let mut left = self.count.div_ceil(self.per_chunk);
            let mut run_waves = || {
                while left > 0 {
                    let (threads, wave) = self.next_wave(threads)?;
                    share_out(threads, chunks.by_ref().take(wave), &work, &mut check_signals)?;
                    left = left.saturating_sub(wave);
                }
                Ok(())
            };
            let done = run_waves();
            workspace::release_if_large();
            done
        })
    }
}

/// Works through `chunks` on this thread and others. This one calls `between` after each of its own.
fn share_out<P>(
    threads: usize,
    chunks: impl Iterator<Item = (Range<usize>, P)> + Send,
    work: &(impl Fn(Range<usize>, P) -> PyResult<()> + Sync),
    between: &mut dyn FnMut() -> PyResult<()>,
) -> PyResult<()> {
    let (chunks, failure) = (Mutex::new(chunks), OnceLock::new());
    let next = || chunks.lock().ok()?.next().filter(|_| failure.get().is_none());
    let take_chunks = |between: &mut dyn FnMut() -> PyResult<()>| {
        while let Some((indices, part)) = next() {
            if let Err(error) = work(indices, part).and_then(|()| between()) {
                failure.get_or_init(|| error);
            }
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || take_chunks(&mut || Ok(())));
        let helpers: Vec<_> = (1..threads).flat_map(spawn).collect();
        take_chunks(between);
        // The scope waits only until their work returns. They would still be freeing their workspaces
        // when the caller went on to fork, or to ask how much memory there is.
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// Runs Python's signal handlers, but seldom, as that needs the GIL.
fn signal_checker() -> impl FnMut() -> PyResult<()> {
    let mut last = Instant::now();
    move || {
        if last.elapsed() >= BETWEEN_SIGNAL_CHECKS {
            Python::try_attach(|py| py.check_signals()).transpose()?;
            last = Instant::now();
        }
        Ok(())
    }
}

/// An empty vector with room for `len` items, or a `MemoryError`.
pub fn reserved<T>(len: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    match items.try_reserve_exact(len) {
        Ok(()) => Ok(items),
        // It has no message, as there may be no memory for one.
        Err(_) => Err(PyMemoryError::new_err(())),
    }
}

/// The library aborts if it cannot allocate, so what it may need is asked for first, and given back
/// untouched.
fn check_room(bytes: usize) -> PyResult<()> {
    reserved::<u8>(bytes).map(|room| drop(black_box(room)))
}
