//! From a workload, a size, ends, a seed and an index to a maze.

use super::{Ends, Workload, families::Recipe, flood};
use crate::{
    Error, Maze, Size,
    support::{Hash, Rng},
};

/// Enough to find a maze with a path if one in a thousand has one.
const MOST_DRAWS: usize = 20_000;
const LOWER_STEPS: &str = "lower min-steps, or use a larger grid";

/// An endless, numbered supply of mazes of one workload and size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub(crate) workload: Workload,
    pub(crate) size: Size,
    pub(crate) ends: Ends,
    pub(crate) seed: u64,
}

impl Series {
    /// The seed of a series that is given none.
    pub const DEFAULT_SEED: u64 = 1;

    /// Mazes from corner to corner, with the default seed.
    pub fn new(workload: Workload, size: Size) -> Self {
        Self { workload, size, ends: Ends::Corners, seed: Self::DEFAULT_SEED }
    }

    /// The same series with other ends.
    #[must_use]
    pub fn ends(self, ends: Ends) -> Self {
        Self { ends, ..self }
    }

    /// The same series with another seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The kind of maze.
    pub fn workload(&self) -> &Workload {
        &self.workload
    }

    /// The size of each maze.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The maze numbered `index`.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolvable`] if the workload is `solvable` and draw after draw had no path, or
    /// only one shorter than its `min-steps`.
    pub fn maze(&self, index: u64) -> Result<Maze, Error> {
        self.maze_within(index, MOST_DRAWS)
    }

    /// Like [`maze`](Self::maze), but it gives up after `most_draws`.
    pub(crate) fn maze_within(&self, index: u64, most_draws: usize) -> Result<Maze, Error> {
        let mut rng = self.rng(index);
        // A large maze gets fewer draws, which bounds the time.
        let draws = ((1 << 28) / self.size.cells()).max(200).min(most_draws);
        let (workload, size) = (&self.workload, self.size);
        let is_wanted = |maze: &Maze| match workload.min_steps {
            0 => !workload.solvable || flood::has_path(maze),
            fewest => crate::solve(maze).is_some_and(|path| path.len() >= fewest),
        };
        if workload.min_steps >= size.cells() {
            return Err(Error::Unsolvable(format!(
                "{workload} has no solvable {size} maze, as no path there is so long; {LOWER_STEPS}"
            )));
        }
        (0..draws).map(|_| self.draw(index, &mut rng)).find(is_wanted).ok_or_else(|| {
            let remedy = match workload.min_steps {
                0 => "lower the density, or use a squarer grid",
                _ => LOWER_STEPS,
            };
            Error::Unsolvable(format!(
                "{workload} found no solvable {size} maze for index {index} in {draws} draws; {remedy}"
            ))
        })
    }

    fn rng(&self, index: u64) -> Rng {
        let family = self.workload.family.name.bytes().map(u64::from);
        let (rows, cols) = (self.size.rows() as u64, self.size.cols() as u64);
        let numbers = [self.workload.density.to_bits(), rows, cols, self.seed, index];
        Rng::new(Hash::default().words(family).words(numbers))
    }

    fn draw(&self, index: u64, rng: &mut Rng) -> Maze {
        let turned = index % 2 == 1;
        let grid = match self.workload.family.recipe {
            Recipe::Drawn(draw) => draw(self.size, rng),
            Recipe::Scattered(draw) => draw(self.size, self.workload.density, rng),
            Recipe::Fixed(draw) if turned => draw(self.size).half_turn(),
            Recipe::Fixed(draw) => draw(self.size),
            Recipe::WithEnds(draw) => return draw(self.size, index),
            Recipe::Alias(_) => unreachable!("parsing resolves aliases"),
        };
        self.ends.place(grid, rng)
    }
}
