//! The inputs that a program is given, in the order that makes a failure easiest to read: small
//! mazes, edge shapes, ever larger ones, then each workload at full size, the worst of them last.

use std::sync::{Mutex, PoisonError};

use mazebench::{
    Error, Maze, Size,
    generators::{Ends, Series, Workload},
    support::Hash,
};

use super::{
    choices::Choices,
    cornered_tree,
    paint::{Look, paint},
};
use crate::judge::{Case, Judge, Problem, neighbours, with_cells};

const SMALL_SIDE: usize = 8;
/// Runs past this side take long, so only one in so many of the growing ones goes past it.
const QUICK_SIDE: usize = 100;
const ONE_SLOW_IN: u64 = 16;
/// A maze that has no room for a sample's symbols is drawn again, larger, up to so many times.
const MOST_DRAWS: usize = 100;
/// The hardest workloads. `open` fills a flood fill's stack and a flat queue; `serpentine` and
/// `staircase` have the longest paths to unwind; `htree` has the widest frontier, for a ring buffer.
const WORST: [&str; 4] = ["open", "serpentine", "staircase", "htree"];

/// Which inputs to send. Each is a pure function of these and its number.
#[derive(Debug)]
pub struct Plan {
    /// The workloads, in the order of the registry if they are all there.
    pub workloads: Vec<Workload>,
    /// The largest sizes.
    pub sizes: Vec<Size>,
    /// Both kinds are mixed, unless one is given.
    pub ends: Option<Ends>,
    /// The seed of the mazes.
    pub seed: u64,
    /// The index of the first.
    pub first: u64,
    /// The number of inputs.
    pub runs: u64,
    /// The most mazes in one input.
    pub cases: u64,
    /// The `solvable` workloads that were passed over at some size, as they gave no maze.
    pub skipped: Mutex<Vec<String>>,
}

#[derive(Clone, Copy)]
enum Twist {
    None,
    StartIsGoal,
    NoPath,
    /// The workload with this position, between its usual ends.
    FullSize(usize, Look),
    /// That variant of an `htree` between the corners.
    CorneredTree(usize, Look),
}

impl Plan {
    pub(super) fn input(&self, run: u64, problem: &Problem) -> Result<Vec<Case>, Error> {
        let mut choices = Choices(Hash::default().words([self.seed, self.first.wrapping_add(run)]));
        let largest = self.sizes[choices.below(self.sizes.len())];
        let (sides, twist) = self.subject(run, largest, problem, &mut choices);
        // Later cases are what shows state left over from the one before.
        let later = if run == 0 {
            0
        } else {
            choices
                .below(self.cases as usize)
                .max(usize::from(self.cases > 1 && !run.is_multiple_of(4)))
        };
        let mut cases = vec![self.case(sides, twist, problem, &mut choices)?];
        for _ in 0..later {
            let sides = choices.size_within(
                sides.0.max(2).min(largest.rows()),
                sides.1.max(2).min(largest.cols()),
            );
            cases.push(self.case(sides, Twist::None, problem, &mut choices)?);
        }
        let turn = choices.below(cases.len());
        cases.rotate_right(turn);
        Ok(cases)
    }

    /// How many runs, at the end of the plan, are of the worst workloads.
    pub(super) fn worst_runs(&self, problem: &Problem) -> u64 {
        let worst = self.workloads.iter().filter(|workload| is_worst(workload)).count();
        (worst * self.sizes.len() * Look::all(problem).len()) as u64
    }

    /// The sides of the main maze of an input, and what is special about it.
    fn subject(
        &self,
        run: u64,
        largest: Size,
        problem: &Problem,
        choices: &mut Choices,
    ) -> ((usize, usize), Twist) {
        let (judge, looks) = (&problem.judge, Look::all(problem));
        let (rows, cols) = (largest.rows(), largest.cols());
        let within = |side: usize| (side.min(rows), side.min(cols));
        let plain = [
            (1, 1),
            (1, cols),
            (rows, 1),
            (rows.min(2), cols),
            (rows, cols.min(2)),
            (rows.div_ceil(3), cols),
            (rows, cols.div_ceil(3)),
        ];
        let twisted = [Twist::StartIsGoal, Twist::NoPath]
            .into_iter()
            .flat_map(|twist| [(within(3), twist), ((rows, cols), twist)]);
        let are_ends_fixed = judge.input.names_ends() != [true; 2]
            || judge.promises.corner_ends
            || self.ends == Some(Ends::Corners);
        let is_cornered = |look: Look| are_ends_fixed && !look.has_random_ends;
        let variants =
            if self.named("htree").is_some() { 1..cornered_tree::VARIANTS } else { 0..0 };
        let trees = looks.iter().rev().filter(|&&look| is_cornered(look)).flat_map(|&look| {
            variants.clone().map(move |variant| ((rows, cols), Twist::CorneredTree(variant, look)))
        });
        let edges: Vec<_> = plain
            .into_iter()
            .map(|sides| (sides, Twist::None))
            .chain(twisted)
            .chain(trees)
            .collect();
        let mut full_sizes = Vec::new();
        for &look in &looks {
            for (position, workload) in self.workloads.iter().enumerate() {
                let twist = match is_cornered(look) && workload.to_string() == "htree" {
                    true => Twist::CorneredTree(0, look),
                    false => Twist::FullSize(position, look),
                };
                let sides = self.sizes.iter().map(|size| (size.rows(), size.cols()));
                full_sizes.extend(sides.map(|sides| (is_worst(workload), (sides, twist))));
            }
        }
        full_sizes.sort_by_key(|&(is_worst, _)| is_worst);

        // A short plan keeps its small mazes, then the last at full size, then the edge shapes.
        let small = self.runs.div_ceil(2);
        let full_size = (self.runs - small).min(full_sizes.len() as u64);
        let edge = (self.runs - small - full_size).min(edges.len() as u64);
        let growing = self.runs - small - full_size - edge;
        let grown = |done: u64, of: u64, side: usize| {
            ((done + 1) as f64 / of as f64 * side as f64).ceil() as usize
        };
        if run < small {
            let (rows, cols) = within(1 + grown(run, small, SMALL_SIDE - 1));
            (choices.size_within(rows, cols), Twist::None)
        } else if run < small + edge {
            edges[(run - small) as usize]
        } else if run < small + edge + growing {
            let (done, side) = (run - small - edge, rows.max(cols));
            let slow = if side > QUICK_SIDE { growing / ONE_SLOW_IN } else { 0 };
            let (rows, cols) = within(match done.checked_sub(growing - slow) {
                Some(done) => QUICK_SIDE + grown(done, slow, side - QUICK_SIDE),
                None => grown(done, growing - slow, side.min(QUICK_SIDE)),
            });
            let (fewer_rows, fewer_cols) =
                (choices.below(rows.div_ceil(2)), choices.below(cols.div_ceil(2)));
            ((rows - fewer_rows, cols - fewer_cols), Twist::None)
        } else {
            full_sizes[full_sizes.len() - (self.runs - run) as usize].1
        }
    }

    fn case(
        &self,
        (rows, cols): (usize, usize),
        twist: Twist,
        problem: &Problem,
        choices: &mut Choices,
    ) -> Result<Case, Error> {
        let look = match twist {
            Twist::FullSize(_, look) | Twist::CorneredTree(_, look) => Some(look),
            _ => None,
        };
        for more in 0..MOST_DRAWS {
            let maze = self.maze((rows + more, cols + more), twist, &problem.judge, choices)?;
            if let Some(case) = paint(problem, maze, look, choices) {
                return Ok(case);
            }
        }
        Err(Error::Invalid(
            "that size has no room for the sample's symbols; raise --size".to_owned(),
        ))
    }

    fn maze(
        &self,
        (rows, cols): (usize, usize),
        twist: Twist,
        judge: &Judge,
        choices: &mut Choices,
    ) -> Result<Maze, Error> {
        let size = judge.nearest_size(rows, cols)?;
        if let Twist::CorneredTree(variant, _) = twist
            && let Some(htree) = self.named("htree")
        {
            return judge.draw(size, |size| cornered_tree::between_corners(htree, size, variant));
        }
        let (workload, ends) = match twist {
            Twist::FullSize(position, look) => (
                self.workloads[position].clone(),
                if look.has_random_ends { Ends::Random } else { Ends::Corners },
            ),
            _ => (
                self.any_workload(size, choices),
                if choices.below(4) == 0 { Ends::Corners } else { Ends::Random },
            ),
        };
        let ends = match judge.input.names_ends() {
            [false, false] => Ends::Corners,
            _ => self.ends.unwrap_or(ends),
        };
        let index = self.first.wrapping_add(choices.below(usize::MAX) as u64);
        judge.draw(size, |size| {
            let draw = |workload: &Workload| {
                Series::new(workload.clone(), size).ends(ends).seed(self.seed).maze(index)
            };
            let drawn = draw(&workload).or_else(|error| {
                let Error::Unsolvable(_) = error else { return Err(error) };
                let mut skipped = self.skipped.lock().unwrap_or_else(PoisonError::into_inner);
                if !skipped.contains(&workload.to_string()) {
                    skipped.push(workload.to_string());
                }
                draw(&"random".parse()?)
            })?;
            self.twisted(drawn, twist)
        })
    }

    fn twisted(&self, maze: Maze, twist: Twist) -> Result<Maze, Error> {
        // The generator of `htree` ignores the ends that were asked for, so they are set here.
        let wants_corners = self.ends == Some(Ends::Corners);
        let maze = if wants_corners { Maze::corner_to_corner(maze.grid().clone()) } else { maze };
        match twist {
            Twist::StartIsGoal if !wants_corners => {
                Maze::new(maze.grid().clone(), maze.start(), maze.start())
            }
            Twist::NoPath => {
                let beside = neighbours(maze.goal()).filter(|&cell| maze.size().contains(cell));
                Ok(with_cells(&maze, beside, false))
            }
            _ => Ok(maze),
        }
    }

    fn named(&self, name: &str) -> Option<&Workload> {
        self.workloads.iter().find(|workload| workload.to_string() == name)
    }

    /// Small perfect mazes are all much alike, so most small mazes are random ones, if allowed.
    fn any_workload(&self, size: Size, choices: &mut Choices) -> Workload {
        let wants_random = size.cells() <= SMALL_SIDE * SMALL_SIDE && choices.below(2) == 0;
        self.named("random")
            .filter(|_| wants_random)
            .unwrap_or(&self.workloads[choices.below(self.workloads.len())])
            .clone()
    }
}

fn is_worst(workload: &Workload) -> bool {
    WORST.contains(&workload.to_string().as_str())
}
