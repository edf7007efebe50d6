//! Which inputs are tried, in the order that makes a failure easiest to read: small mazes, edge
//! shapes, ever larger mazes, and then each workload at full size, the worst of them last.

use std::{
    cmp::max_by_key,
    collections::BTreeSet,
    fmt,
    sync::{Mutex, PoisonError},
};

use super::{Case, Domain};
use crate::{
    Cell, Error, Maze, Move, Size,
    generators::{Ends, Series, Workload},
    support::{Hash, Rng},
};

const SMALL_SIDE: usize = 8;
/// The small mazes may be one cell wider after each so many runs, until they reach `SMALL_SIDE`.
const RUNS_PER_SMALL_SIDE: u64 = 3;
/// Runs past this side take long, so only one in so many of the growing ones goes past it.
const QUICK_SIDE: usize = 100;
const ONE_SLOW_IN: u64 = 32;
/// A maze that has no room for a problem's symbols is drawn again, larger, up to so many times.
const MOST_ENLARGEMENTS: usize = 100;
/// A workload that must have a path is passed over after so many draws without one.
const MOST_DRAWS: usize = 1000;
/// The hardest workloads. `open` fills a flood fill's stack and a flat queue, `serpentine` and
/// `staircase` have the longest paths to unwind, and `frontier` has the longest queue.
const WORST: [&str; 4] = ["open", "serpentine", "staircase", "frontier"];
/// A queue that overflows in silence gives a wrong answer only if it loses the one way to the goal.
/// So `frontier` is sent so many times, each with the goal behind another leaf.
/// The second half of those are turned round, for a search that begins at the goal.
const FRONTIERS: u64 = 16;

/// The inputs of a stress test. Each is a pure function of these settings and its number.
///
/// [`Stress`](super::Stress) and `mazebench check` both run one. Use it yourself to test something
/// that is neither an entrant nor a program: call [`first_failure`](Self::first_failure), and then
/// [`shrink`](Self::shrink).
#[non_exhaustive]
pub struct Plan<'a> {
    /// The cases that may be sent.
    pub domain: &'a dyn Domain,
    /// The workloads. By default, all of them.
    pub workloads: Vec<Workload>,
    /// The largest sizes. There must be at least one of these, and one workload.
    pub sizes: Vec<Size>,
    /// Both kinds of ends are mixed, unless one is given.
    pub ends: Option<Ends>,
    /// The seed of the mazes.
    pub seed: u64,
    /// A number that is added to that of each run, which gives other mazes for the same seed.
    pub first: u64,
    /// The number of inputs. By default, 1,000.
    pub runs: u64,
    /// The most cases in one input. By default, 4.
    pub cases: u64,
    skipped: Mutex<BTreeSet<String>>,
}

/// What is special about a maze.
#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    Any,
    StartIsGoal,
    NoPath,
    /// The maze with this index of a workload, in one of the domain's variants.
    Planned {
        workload: &'a Workload,
        variant: usize,
        index: u64,
    },
}

impl<'a> Plan<'a> {
    /// A plan that goes up to `size`.
    pub fn new(domain: &'a dyn Domain, size: Size) -> Self {
        Self {
            domain,
            workloads: Workload::all(),
            sizes: vec![size],
            ends: None,
            seed: Series::DEFAULT_SEED,
            first: 0,
            runs: 1000,
            cases: 4,
            skipped: Mutex::default(),
        }
    }

    /// The input numbered `run`, which is less than [`runs`](Self::runs).
    ///
    /// # Errors
    ///
    /// If the domain has no room for a case at the plan's sizes.
    pub fn input(&self, run: u64) -> Result<Vec<Case>, Error> {
        self.redrawn_input(run, 0)
    }

    /// How many runs at the end of the plan are of the workloads that are worst for stack and queue.
    pub fn worst_runs(&self) -> u64 {
        self.sizes.len() as u64 * self.worst_shapes().count() as u64
    }

    /// The workloads that must have a path, and that have been passed over at some size for lack of one.
    pub fn skipped(&self) -> Vec<String> {
        self.skipped.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// An input that has already been sent is drawn again. Each redraw is a little larger, since
    /// there are only a few of the smallest mazes.
    pub(super) fn redrawn_input(&self, run: u64, redraws: usize) -> Result<Vec<Case>, Error> {
        let key = [self.seed, self.first.wrapping_add(run), redraws as u64];
        let rng = &mut Rng::new(Hash::default().words(key));
        let largest = self.sizes[rng.below(self.sizes.len())];
        let ((rows, cols), shape) = match self.main_case(run, largest, rng) {
            planned if redraws == 0 => planned,
            ((rows, cols), _) => (within(largest, rows + redraws, cols + redraws), Shape::Any),
        };
        let mut cases = vec![self.case((rows, cols), shape, rng)?];

        // A second case is what shows state that is left over from the first.
        let least = usize::from(self.cases > 1 && !run.is_multiple_of(4));
        let more = if run == 0 { 0 } else { rng.below(self.cases as usize).max(least) };
        let (rows, cols) = within(largest, rows.clamp(2, QUICK_SIDE), cols.clamp(2, QUICK_SIDE));
        for _ in 0..more {
            let sides = (1 + rng.below(rows), 1 + rng.below(cols));
            cases.push(self.case(sides, Shape::Any, rng)?);
        }
        let turn = rng.below(cases.len());
        cases.rotate_right(turn);
        Ok(cases)
    }

    /// The sides of the main maze of an input, and what is special about it.
    fn main_case(&self, run: u64, largest: Size, rng: &mut Rng) -> ((usize, usize), Shape<'_>) {
        let edge_shapes = edge_shapes(largest);
        let sides = self.sizes.iter().map(|size| (size.rows(), size.cols()));
        let full_sizes: Vec<_> = (self.other_shapes().chain(self.worst_shapes()))
            .flat_map(|shape| sides.clone().map(move |sides| (sides, shape)))
            .collect();

        // A short plan keeps its small mazes first, then the last at full size, then the edge shapes.
        let small = self.runs.div_ceil(2);
        let full_size = (self.runs - small).min(full_sizes.len() as u64);
        let edge = (self.runs - small - full_size).min(edge_shapes.len() as u64);
        let growing = self.runs - small - full_size - edge;
        let side = if run < small {
            SMALL_SIDE.min(2 + (run / RUNS_PER_SMALL_SIDE) as usize)
        } else if run < small + edge {
            return edge_shapes[(run - small) as usize];
        } else if run < small + edge + growing {
            grown_side(run - small - edge, growing, largest.rows().max(largest.cols()))
        } else {
            return full_sizes[full_sizes.len() - (self.runs - run) as usize];
        };
        // The larger of two draws, as a thin maze can show few faults.
        let mut up_to = |side: usize| 1 + rng.below(side).max(rng.below(side));
        let (rows, cols) = within(largest, side, side);
        match run < small {
            true => ((up_to(rows), up_to(cols)), Shape::Any),
            false => {
                ((rows / 2 + up_to(rows - rows / 2), cols / 2 + up_to(cols - cols / 2)), Shape::Any)
            }
        }
    }

    pub(super) fn worst_shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        self.planned_shapes(true)
    }

    fn other_shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        self.planned_shapes(false)
    }

    /// Each workload in each variant. Only the first maze of a workload counts among the worst.
    fn planned_shapes(&self, wants_worst: bool) -> impl Iterator<Item = Shape<'_>> {
        (0..self.domain.variants().len()).flat_map(move |variant| {
            self.workloads.iter().flat_map(move |workload| {
                let count = if workload.family() == "frontier" { FRONTIERS } else { 1 };
                let is_worst = |index| index == 0 && WORST.contains(&workload.family());
                (0..count)
                    .filter(move |&index| is_worst(index) == wants_worst)
                    .map(move |index| Shape::Planned { workload, variant, index })
            })
        })
    }

    pub(super) fn case(
        &self,
        (rows, cols): (usize, usize),
        shape: Shape,
        rng: &mut Rng,
    ) -> Result<Case, Error> {
        for more in 0..MOST_ENLARGEMENTS {
            let size = Size::new(rows + more, cols + more)?;
            let (workload, ends, variant, index) = match shape {
                Shape::Planned { workload, variant, index } => (
                    workload,
                    self.domain.variants()[variant],
                    Some(variant),
                    index % (FRONTIERS / 2),
                ),
                _ => {
                    let ends = if rng.below(4) == 0 { Ends::Corners } else { Ends::Random };
                    (self.any_workload(size, rng), ends, None, rng.word())
                }
            };
            let (ends, seed) = (self.ends.unwrap_or(ends), rng.word());
            let generate = |size: Size| {
                let draw = |seed| self.maze(workload, size, ends, seed, index);
                let mut maze = draw(seed)?;
                // Most cells of a small maze are on its edge, where an end has little around it.
                if is_small(size) && variant.is_none() {
                    maze = max_by_key(draw(!seed)?, maze, inner_ends);
                }
                self.shaped(maze, shape)
            };
            if let Some(case) = self.domain.draw(size, variant, rng.word(), &generate)? {
                return Ok(case);
            }
        }
        Err(Error::Invalid("that size has no room for the problem's symbols; raise it".to_owned()))
    }

    fn maze(
        &self,
        workload: &Workload,
        size: Size,
        ends: Ends,
        seed: u64,
        index: u64,
    ) -> Result<Maze, Error> {
        let draw = |workload: &Workload| {
            Series::new(workload.clone(), size).ends(ends).seed(seed).maze_within(index, MOST_DRAWS)
        };
        draw(workload).or_else(|error| {
            let Error::Unsolvable(_) = error else { return Err(error) };
            self.skipped
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(workload.to_string());
            draw(&"random".parse()?)
        })
    }

    fn shaped(&self, maze: Maze, shape: Shape) -> Result<Maze, Error> {
        let (mut grid, size) = (maze.grid().clone(), maze.size());
        let (mut start, mut goal) = (maze.start(), maze.goal());
        match shape {
            // Some generators keep ends of their own, whatever is asked of them.
            _ if self.ends == Some(Ends::Corners) => {
                (start, goal) = (Cell::new(0, 0), size.last_cell())
            }
            Shape::StartIsGoal => goal = start,
            _ => {}
        }
        match shape {
            Shape::NoPath => {
                let beside = Move::ALL.map(|direction| goal.step(direction)).into_iter();
                beside
                    .filter(|&cell| size.contains(cell))
                    .for_each(|cell| grid.set_open(cell, false));
            }
            Shape::Planned { index, .. } if index >= FRONTIERS / 2 => grid = grid.half_turn(),
            _ => {}
        }
        Maze::new(grid, start, goal)
    }

    /// Small perfect mazes are all much alike, so most small mazes are random ones, if allowed.
    fn any_workload(&self, size: Size, rng: &mut Rng) -> &Workload {
        let wants_random = is_small(size) && rng.below(2) == 0;
        let random = self.workloads.iter().find(|workload| workload.to_string() == "random");
        random.filter(|_| wants_random).unwrap_or(&self.workloads[rng.below(self.workloads.len())])
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plan = f.debug_struct("Plan");
        plan.field("sizes", &self.sizes).field("runs", &self.runs).finish_non_exhaustive()
    }
}

fn is_small(size: Size) -> bool {
    size.cells() <= SMALL_SIDE * SMALL_SIDE
}

/// How many of a maze's two ends are not on its edge.
fn inner_ends(maze: &Maze) -> usize {
    let is_inner = |end: Cell| Move::ALL.iter().all(|&way| maze.size().contains(end.step(way)));
    usize::from(is_inner(maze.start())) + usize::from(is_inner(maze.goal()))
}

pub(super) fn within(largest: Size, rows: usize, cols: usize) -> (usize, usize) {
    (rows.min(largest.rows()), cols.min(largest.cols()))
}

fn edge_shapes(largest: Size) -> Vec<((usize, usize), Shape<'static>)> {
    let (rows, cols) = (largest.rows(), largest.cols());
    let thin = [
        (1, 1),
        (1, cols),
        (rows, 1),
        (rows.min(2), cols),
        (rows, cols.min(2)),
        (rows.div_ceil(3), cols),
        (rows, cols.div_ceil(3)),
    ];
    let odd_ends = [Shape::StartIsGoal, Shape::NoPath]
        .into_iter()
        .flat_map(|shape| [(within(largest, 3, 3), shape), ((rows, cols), shape)]);
    thin.into_iter().map(|sides| (sides, Shape::Any)).chain(odd_ends).collect()
}

/// The side of the growing maze numbered `run` of `runs`. It grows in equal steps up to
/// `QUICK_SIDE`, and by equal factors from there to `largest`.
fn grown_side(run: u64, runs: u64, largest: usize) -> usize {
    let slow = if largest > QUICK_SIDE { runs / ONE_SLOW_IN } else { 0 };
    let share = |done: u64, of: u64| (done + 1) as f64 / of as f64;
    let side = match run.checked_sub(runs - slow) {
        Some(done) => {
            QUICK_SIDE as f64 * (largest as f64 / QUICK_SIDE as f64).powf(share(done, slow))
        }
        None => largest.min(QUICK_SIDE) as f64 * share(run, runs - slow),
    };
    side.ceil() as usize
}
