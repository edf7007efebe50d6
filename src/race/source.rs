//! Where a race's mazes come from: a generated series, or a stream that the user gives.

use std::ops::Range;

use rayon::{ThreadPool, prelude::*};

use crate::{Error, Maze, generators::Series, support::Hash};

type Draw<'a> = dyn FnMut(Range<u64>, &ThreadPool) -> Result<Vec<Maze>, Error> + 'a;

pub(super) struct Source<'a> {
    pub(super) label: Label,
    /// The mazes asked for.
    pub(super) indices: Range<u64>,
    /// Whether there are new mazes after those. If not, a race that goes on starts them again.
    pub(super) is_endless: bool,
    /// Each range must follow the one before, or else begin where `indices` does.
    pub(super) draw: Box<Draw<'a>>,
}

/// What a record says of the mazes.
pub(super) struct Label {
    pub(super) name: String,
    pub(super) identity: String,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The most in one maze.
    pub(super) cells: usize,
    pub(super) seed: u64,
    pub(super) ends: String,
}

impl<'a> Source<'a> {
    pub(super) fn generated(series: &'a Series, indices: Range<u64>) -> Self {
        let label = Label {
            name: series.workload.to_string(),
            identity: series.workload.normalised(),
            rows: series.size.rows(),
            cols: series.size.cols(),
            cells: series.size.cells(),
            seed: series.seed,
            ends: series.ends.to_string(),
        };
        let draw = |wanted: Range<u64>, pool: &ThreadPool| {
            pool.install(|| wanted.into_par_iter().map(|index| series.maze(index)).collect())
        };
        Self { label, indices, is_endless: true, draw: Box::new(draw) }
    }

    pub(super) fn given<Stream: Iterator<Item = Result<Maze, Error>> + 'a>(
        name: &str,
        &MazeSummary { rows, cols, cells, hash, .. }: &MazeSummary,
        indices: Range<u64>,
        mut open: impl FnMut() -> Result<Stream, Error> + 'a,
    ) -> Self {
        let (name, identity) = (name.to_owned(), format!("input:{:016x}", hash.0));
        let label = Label { name, identity, rows, cols, cells, seed: 0, ends: "given".to_owned() };
        let (first, mut stream) = (indices.start, None);
        let draw = move |wanted: Range<u64>, _: &ThreadPool| {
            if wanted.start == first {
                stream = Some(open()?.skip(first as usize));
            }
            let count = wanted.count();
            let mazes: Vec<Maze> =
                stream.iter_mut().flatten().take(count).collect::<Result<_, _>>()?;
            if mazes.len() < count {
                return Err(Error::Invalid("the input changed while it was raced".to_owned()));
            }
            Ok(mazes)
        };
        Self { label, indices, is_endless: false, draw: Box::new(draw) }
    }
}

/// The number, largest sizes and hash of a set of mazes, taken one maze at a time.
#[derive(Clone, Debug, Default)]
pub struct MazeSummary {
    /// The number of mazes.
    pub count: u64,
    rows: usize,
    cols: usize,
    pub(super) cells: usize,
    hash: Hash,
}

impl MazeSummary {
    /// Counts one more maze.
    pub fn add(&mut self, maze: &Maze) {
        let size = maze.size();
        self.count += 1;
        (self.rows, self.cols) = (self.rows.max(size.rows()), self.cols.max(size.cols()));
        self.cells = self.cells.max(size.cells());
        let shape = [size.rows(), size.cols(), size.index(maze.start()), size.index(maze.goal())];
        self.hash = self
            .hash
            .words(shape.map(|number| number as u64))
            .words(maze.grid().words().iter().copied());
    }
}
