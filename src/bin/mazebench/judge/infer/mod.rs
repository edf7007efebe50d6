//! Working a judge out from a problem's sample.
//!
//! Every description under which the input reads and gives the output is kept. A program is then
//! held only to inputs on which they all agree, and only to what the sample shows can happen.

mod assumptions;
mod forms;
mod hidden_path;
mod layouts;
mod outline;
mod shapes;

use anyhow::{Result, bail};
use hidden_path::Hidden;
use mazebench::{
    Maze, Size,
    formats::{Cases, Layout},
    generators::{Ends, Series},
    support::Spelled,
};
pub use outline::outline;

use super::{Constraints, Judge, Solved, repair::border};

/// What to do where no judge serves.
pub const ANY_PROBLEM: &str = "For any problem on a grid, --survive checks time, memory and stack, and \
    --against COMMAND compares answers with those of a program that you trust";
/// No problem about shortest paths has a limit below this, whatever its sample shows.
const SAFE_SIDE: usize = 10;
/// Two descriptions that agree on so many random inputs are taken to agree on all.
const PROBES: u64 = 60;

pub struct Sample {
    pub input: String,
    pub output: String,
}

pub struct Inferred {
    /// It has every constraint that the sample does not show to be untrue.
    pub judge: Judge,
    /// The mazes of each sample.
    pub mazes: Vec<Vec<Maze>>,
    /// What the sample left open, and what is done about it.
    pub open: Vec<&'static str>,
    /// What the sample left open that would change an answer. A program cannot be judged then.
    pub doubt: Option<String>,
}

/// `no_path` is the words for no path, if the user gave them.
pub fn infer(samples: &[Sample], no_path: Option<&str>) -> Result<Inferred> {
    let mut fits = fitting(samples)?;
    let (judge, mazes) = fits[0].clone();
    let mut judge = Judge { constraints: shown_by(&judge.input, &mazes), ..judge };
    no_path.inspect(|words| judge.answer.set_no_path(words));
    judge.constraints.solvable = judge.answer.no_path.is_none();
    judge.constraints.framed &= judge.input.inner_corners || judge.input.names_ends() == [true; 2];
    judge.constraints.corner_ends = judge.input.marks_ends();
    judge.constraints.corner_ends &= mazes.iter().flatten().all(|maze| {
        let moved = judge.repaired(maze);
        [moved.start(), moved.goal()] == [maze.start(), maze.goal()]
    });
    // What follows the last answer of an output does not show what would come before another.
    let is_followed = |has_path: bool| {
        let mut early = mazes.iter().flat_map(|cases| &cases[..cases.len() - 1]);
        early.any(|maze| mazebench::solve(maze).is_some() == has_path)
    };
    judge.answer.free_spacing = judge.input.cases != Cases::One
        && !(is_followed(true) && (judge.constraints.solvable || is_followed(false)));
    for (other, _) in &mut fits {
        other.answer.free_spacing = judge.answer.free_spacing;
        no_path.inspect(|words| other.answer.set_no_path(words));
    }

    let rival = |judge: &Judge| {
        let inputs = probes(judge);
        fits.iter().map(|(other, _)| other).find(|other| !agree(judge, other, &inputs))
    };
    let is_square = |maze: &Maze| maze.size().rows() == maze.size().cols();
    judge.constraints.square = rival(&judge).is_some() && mazes.iter().flatten().all(is_square);
    let doubt = match rival(&judge) {
        _ if fits.iter().any(is_pathless) => {
            Some("the answer to a maze that has a path".to_owned())
        }
        Some(other) => {
            let other = Judge { constraints: judge.constraints.clone(), ..other.clone() };
            let choice = |(key, [ours, theirs]): (String, [String; 2])| {
                format!("whether {key} is {ours} or {theirs}")
            };
            Some(
                judge.differences(&other).into_iter().map(choice).collect::<Vec<_>>().join(", or "),
            )
        }
        None => None,
    };
    Ok(Inferred { open: left_open(&judge), judge, mazes, doubt })
}

/// A judge, and the mazes that it finds in each sample.
type Fit = (Judge, Vec<Vec<Maze>>);

fn is_pathless((_, mazes): &Fit) -> bool {
    mazes.iter().flatten().all(|maze| mazebench::solve(maze).is_none())
}

fn is_framed(maze: &Maze) -> bool {
    border(maze.size()).all(|cell| !maze.grid().is_open(cell))
}

/// It is an error if there are none.
fn fitting(samples: &[Sample]) -> Result<Vec<Fit>> {
    let inputs: Vec<&str> = samples.iter().map(|sample| sample.input.as_str()).collect();
    let layouts = layouts::fitting(&inputs);
    let is_maze = !layouts.is_empty();
    let (mut fits, mut cases_with_paths) = (Vec::new(), Vec::new());
    for (input, mazes) in layouts {
        let solved: Vec<_> =
            mazes.iter().map(|cases| Solved::all(cases, Default::default())).collect();
        cases_with_paths.extend(solved.iter().flatten().find(|case| case.path.is_some()).cloned());
        let outputs = samples.iter().map(|sample| sample.output.as_str());
        for answer in forms::fitting(&solved.into_iter().zip(outputs).collect::<Vec<_>>()) {
            let (about, constraints) =
                ("worked out from a sample".to_owned(), Constraints::default());
            fits.push((Judge { about, input: input.clone(), answer, constraints }, mazes.clone()));
        }
    }
    // Look in the answer's fixed text for the path of every reading, since one that misreads the maze
    // would not find its own path there.
    let hidden = |(judge, _): &Fit| {
        cases_with_paths.iter().find_map(|solved| hidden_path::hidden_answer(&judge.answer, solved))
    };
    let first_hidden = fits.iter().find_map(hidden);
    fits.retain(|fit| hidden(fit).is_none());
    match first_hidden.filter(|_| fits.iter().all(is_pathless)) {
        Some(Hidden::Letters) => bail!(
            "the sample's output spells its moves in unknown letters, which a judge's file can give: \
             start from `mazebench list --judge cses1193`, and pass the file to --judge. {ANY_PROBLEM}"
        ),
        Some(Hidden::Otherwise) => {
            bail!("the sample's output draws its maze, or spells its moves as words. {ANY_PROBLEM}")
        }
        None if fits.is_empty() => {
            outline(&inputs)?;
            let cause = match is_maze {
                true => "output is not a shortest path through its input, or the length of one",
                false => {
                    "input is not a maze with both walls and floor, one start and one goal; --sample can be repeated"
                }
            };
            bail!("the sample's {cause}. {ANY_PROBLEM}");
        }
        None => {}
    }
    // Three kinds of reading are unlikely: one with an end on a wall, which fits any "no path"; one with
    // # for floor; and one with its ends a step in from the corners of a maze that has no frame.
    prefer(&mut fits, |(_, mazes)| mazes.iter().flatten().all(Maze::has_open_ends));
    prefer(&mut fits, |(judge, _)| judge.input.floor != "#");
    prefer(&mut fits, |(judge, mazes)| {
        !judge.input.inner_corners || mazes.iter().flatten().all(is_framed)
    });
    Ok(fits)
}

/// Keeps only the readings that are likely, unless none is.
fn prefer<T>(readings: &mut Vec<T>, is_likely: impl Fn(&T) -> bool) {
    if readings.iter().any(&is_likely) {
        readings.retain(is_likely);
    }
}

/// The tightest constraints that a problem could have, given the mazes of each of its samples.
fn shown_by(layout: &Layout, samples: &[Vec<Maze>]) -> Constraints {
    let mazes = || samples.iter().flatten();
    let rows = || mazes().map(|maze| maze.size().rows());
    let cols = || mazes().map(|maze| maze.size().cols());
    let size = |rows: Option<usize>, cols: Option<usize>| {
        Size::new(rows?, cols?).ok().filter(|_| layout.size.is_none()).map(Spelled)
    };
    let is_always_one = layout.cases != Cases::One && mazes().count() == samples.len();
    Constraints {
        smallest: size(rows().chain([2]).min(), cols().chain([2]).min()),
        largest: size(rows().chain([SAFE_SIDE]).max(), cols().chain([SAFE_SIDE]).max()),
        most_cases: is_always_one.then_some(1),
        framed: mazes().all(is_framed),
        different_ends: true,
        ..Constraints::default()
    }
}

/// Small inputs of the kind that `judge` would send.
fn probes(judge: &Judge) -> Vec<Vec<Maze>> {
    let maze = |index: u64| {
        let size = judge.nearest_size(2 + index as usize % 7, 2 + index as usize / 7 % 8).ok()?;
        let series = |size| Ok(Series::new("random".parse()?, size).ends(Ends::Random));
        judge.draw(size, |size| series(size).and_then(|series| series.maze(index))).ok()
    };
    let is_single = judge.most_cases() == Some(1);
    let cases = |probe: u64| if is_single { 1 } else { 1 + probe % 3 };
    let input = |probe| (0..cases(probe)).filter_map(|case| maze(probe + case * PROBES)).collect();
    (0..PROBES).map(input).collect()
}

/// Whether a program that is right for `other` passes `judge` on these inputs.
fn agree(judge: &Judge, other: &Judge, inputs: &[Vec<Maze>]) -> bool {
    inputs.iter().all(|mazes| {
        layouts::read_exactly(&other.input, &judge.input.text(mazes)).is_some_and(|read| {
            let [ours, theirs] = [mazes, &read].map(|mazes| Solved::all(mazes, Default::default()));
            judge.answer.judge(&ours, &other.answer.text(&theirs), false).is_ok()
        })
    })
}

fn left_open(Judge { answer, constraints, .. }: &Judge) -> Vec<&'static str> {
    let points = [
        (
            constraints.solvable,
            "what to print for no path, so every maze has one; --no-path TEXT says it",
        ),
        (constraints.square, "whether rows or columns come first, so every maze is square"),
        (constraints.corner_ends, "whether the ends may leave their corners"),
        (constraints.framed, "whether a maze may lack its frame of walls"),
        (constraints.most_cases.is_some(), "how a second case would look"),
        (answer.free_spacing, "whether empty lines come between answers, so they are not judged"),
        (answer.shows_route(), "which of several shortest paths is wanted, so any will do"),
    ];
    points.into_iter().filter(|(is_open, _)| *is_open).map(|(_, point)| point).collect()
}

impl Judge {
    /// Whether these could be its samples.
    pub fn gives(&self, samples: &[Sample]) -> bool {
        samples.iter().all(|Sample { input, output }| {
            let mazes =
                layouts::read_exactly(&self.input, input).filter(|mazes| self.allows_input(mazes));
            let solved = mazes.map(|mazes| Solved::all(&mazes, self.answer.order.0));
            solved.is_some_and(|solved| self.answer.judge(&solved, output, false).is_ok())
        })
    }
}
