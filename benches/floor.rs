//! A search for the mazes on which `auto` does worst against `vecdeque`.
//!
//!     cargo bench --bench floor [-- SECONDS]
//!
//! It tries random cases, then changes the worst a little at a time. The few that end up worst are
//! measured again with care, as any search also finds the moments when the machine was busy.

use std::{
    collections::HashSet,
    fmt,
    time::{Duration, Instant},
};

use mazebench::{
    Cell, Maze, Size,
    generators::{Ends, Series, Workload},
    race::{Estimate, Race},
    solvers::Isa,
    support::Hash,
    verify::Oracle,
};

const LONGEST_SIDE: f64 = 2000.0;
const MOST_CELLS: usize = 300_000;
const KEPT: usize = 24;

/// A choice for each of the workload, rows, columns, ends and instruction set, from 0 up to 1.
#[derive(Clone, Copy)]
struct Case([f64; 5]);

#[derive(Clone, Copy, Debug)]
enum Query {
    Corners,
    Reversed,
    Random,
    /// The open cell that is about this many rows and columns from the start.
    Near(usize),
}

fn pick<T>(items: impl IntoIterator<Item = T>, choice: f64) -> T {
    let mut items: Vec<T> = items.into_iter().collect();
    items.swap_remove((choice * items.len() as f64) as usize)
}

impl Case {
    fn workload(self) -> Workload {
        let dense = ["random:density=0.42", "random:density=0.6"].map(|name| name.parse().unwrap());
        pick(Workload::all().into_iter().chain(dense), self.0[0])
    }

    fn size(self) -> Size {
        let [rows, cols] = [1, 2].map(|at| LONGEST_SIDE.powf(self.0[at]) as usize);
        Size::new(rows, cols.min(MOST_CELLS / rows)).unwrap()
    }

    fn query(self) -> Query {
        pick(
            [Query::Corners, Query::Reversed, Query::Random, Query::Near(2), Query::Near(10)],
            self.0[3],
        )
    }

    fn isa(self) -> Isa {
        pick(Isa::available(), self.0[4])
    }

    fn maze(self, index: u64) -> Option<Maze> {
        let ends = if matches!(self.query(), Query::Corners | Query::Reversed) {
            Ends::Corners
        } else {
            Ends::Random
        };
        let maze = Series::new(self.workload(), self.size()).ends(ends).maze(index).ok()?;
        let (grid, start, goal) = (maze.grid().clone(), maze.start(), maze.goal());
        let (start, goal) = match self.query() {
            Query::Reversed => (goal, start),
            Query::Near(reach) => {
                let around = (0..=reach)
                    .rev()
                    .flat_map(|down| (0..=reach).rev().map(move |across| (down, across)));
                let mut around =
                    around.map(|(down, across)| Cell::new(start.row + down, start.col + across));
                (start, around.find(|&cell| grid.is_open(cell))?)
            }
            _ => (start, goal),
        };
        Maze::new(grid, start, goal).ok()
    }

    /// The speed of `auto` over about this many cells of mazes, unless none can be drawn.
    fn speed(self, cells: usize) -> Option<Estimate> {
        let size = self.size();
        if self.workload().is_solvable()
            && size.rows().max(size.cols()) > 3 * size.rows().min(size.cols())
        {
            return None;
        }
        let count = (cells / size.cells()).clamp(10, 2000) as u64;
        let mazes: Vec<Maze> = (0..count).map(|index| self.maze(index)).collect::<Option<_>>()?;
        let race = Race::new(["auto", "vecdeque"].map(|name| name.parse().unwrap()));
        let record = race
            .threads([1])
            .isa(self.isa())
            .verify(Oracle::Certificate)
            .run_mazes("", &mazes)
            .unwrap();
        assert!(record.is_verified(), "{self}\n{record}");
        record.results[0].speed()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, {:?}, {}", self.workload(), self.size(), self.query(), self.isa())
    }
}

fn main() {
    // Cargo adds the word `--bench`.
    let given = std::env::args().skip(1).find(|word| word != "--bench");
    let seconds = given.map_or(60, |word| word.parse().expect("give a number of seconds"));
    let (began, time, mut seed) = (Instant::now(), Duration::from_secs(seconds), Hash::default());
    let mut fraction = || {
        seed = seed.word(0);
        (seed.0 >> 11) as f64 / (1u64 << 53) as f64
    };
    let (mut worst, mut tried): (Vec<(f64, Case)>, u32) = (Vec::new(), 0);
    while began.elapsed() < time {
        let mut case = Case([(); 5].map(|()| fraction()));
        if began.elapsed() > time / 2 && !worst.is_empty() {
            let (parent, changed) = (pick(&worst, fraction()).1, pick(0..5, fraction()));
            case = parent;
            case.0[changed] = (parent.0[changed] + (fraction() - 0.5) / 3.0).rem_euclid(1.0) % 1.0;
        }
        let is_known = worst.iter().any(|(_, known)| known.to_string() == case.to_string());
        if let Some(speed) = (!is_known).then(|| case.speed(200_000)).flatten() {
            worst.push((speed.value, case));
            worst.sort_by(|one, other| one.0.total_cmp(&other.0));
            // One fault must not crowd out the others.
            let mut seen = HashSet::new();
            worst.retain(|(_, case)| seen.insert(format!("{} {}", case.workload(), case.isa())));
            worst.truncate(KEPT);
            tried += 1;
        }
    }

    let sets = Vec::from_iter(Isa::available().map(|isa| isa.to_string())).join(", ");
    println!("The worst of {tried} cases ({sets}), as the speed of auto against vecdeque:");
    let again = worst.into_iter().filter_map(|(_, case)| Some((case.speed(4_000_000)?, case)));
    let mut again: Vec<(Estimate, Case)> = again.collect();
    again.sort_by(|one, other| one.0.value.total_cmp(&other.0.value));
    for (speed, case) in again {
        println!("{:.2} ±{:2.0}%  {case}", speed.value, speed.margin().unwrap_or(f64::NAN));
    }
}
