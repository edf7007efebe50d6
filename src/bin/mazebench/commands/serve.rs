//! `mazebench serve`

use std::{
    env,
    io::{self, BufRead, Write},
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use mazebench::{
    Cell, Grid, Maze, MoveOrder, Size,
    solvers::{Answer, Entrant, Isa, Outcome},
    support::quoted,
};

use crate::{
    console,
    flags::solver_help,
    outside::protocol::{NO_PATH, OFFER_PLACEMENTS, READY, greeting},
    status::Status,
};

/// Offer a built-in solver to `run --program`, so that two builds can race
#[derive(Args)]
#[command(after_help = "Example:
  mazebench run --program 'old=./old/mazebench serve auto' --program 'new=mazebench serve auto' \\
      --baseline old --fail-above 5")]
pub struct Serve {
    #[arg(help = solver_help("The solver"))]
    solver: Entrant,
    /// The instruction set: auto, avx512, avx2, neon or baseline
    #[arg(long, default_value = "auto")]
    isa: Isa,
}

impl Serve {
    pub fn run(self) -> Result<Status> {
        let (mut solver, mut out) = (self.solver.solver_on(self.isa), console::stdout());
        let (mut mazes, mut order, mut answers) = (Vec::new(), MoveOrder::UDLR, Vec::new());
        let mut lines = io::stdin().lock().lines();
        let offer = env::var_os(OFFER_PLACEMENTS).map(|_| format!(" {}", solver.placements()));
        writeln!(out, "{}{}", greeting(solver.is_canonical()), offer.unwrap_or_default())?;
        out.flush()?;
        while let Some(request) = lines.next().transpose()? {
            let context = || format!("in the request {}", quoted(&request));
            match request.split_whitespace().collect::<Vec<_>>()[..] {
                ["load", count, letters, ref placement @ ..] if placement.len() <= 1 => {
                    solver.place(placement.first().unwrap_or(&"0").parse().with_context(context)?);
                    order = letters.parse().with_context(context)?;
                    let count: usize = count.parse().with_context(context)?;
                    mazes = (0..count)
                        .map(|_| read_maze(&mut lines))
                        .collect::<Result<_>>()
                        .with_context(context)?;
                    writeln!(out, "{READY}")?;
                }
                ["solve", first, count] => {
                    let (first, count): (usize, usize) = (
                        first.parse().with_context(context)?,
                        count.parse().with_context(context)?,
                    );
                    let chosen = mazes
                        .get(first..first.saturating_add(count))
                        .context("those mazes are not loaded")
                        .with_context(context)?;
                    // Answers keep their room from request to request, as in a race.
                    answers.resize_with(answers.len().max(count), Answer::default);
                    let began = Instant::now();
                    solver.solve_batch(chosen, order, &mut answers[..count]);
                    writeln!(out, "{}", began.elapsed().as_nanos())?;
                    for answer in &answers[..count] {
                        ensure!(
                            answer.outcome != Outcome::QueueFull,
                            "the ring is full; give it more room"
                        );
                        match answer.found() {
                            Some(path) => writeln!(out, "{path}")?,
                            None => writeln!(out, "{NO_PATH}")?,
                        }
                    }
                }
                _ => bail!(
                    "expected `load N ORDER` or `solve FIRST COUNT`, found {}",
                    quoted(&request)
                ),
            }
            out.flush()?;
        }
        Ok(Status::Passed)
    }
}

fn read_maze(lines: &mut impl Iterator<Item = io::Result<String>>) -> Result<Maze> {
    let header = lines.next().context("a maze is missing")??;
    let numbers: Option<Vec<usize>> =
        header.split_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[rows, cols, start_row, start_col, goal_row, goal_col]) = numbers.as_deref() else {
        bail!("expected a size and two ends, found {}", quoted(&header));
    };
    let (size, mut digits) = (Size::new(rows, cols)?, Vec::new());
    for _ in 0..rows {
        let line = lines.next().context("a maze is cut off")??;
        let is_row = line.len() == cols
            && line.bytes().fold(true, |all, digit| all & matches!(digit, b'0' | b'1'));
        ensure!(is_row, "expected {cols} of the digits 0 and 1, found {}", quoted(&line));
        digits.extend_from_slice(line.as_bytes());
    }
    let grid = Grid::from_fn(size, |cell| digits[size.index(cell)] == b'1');
    Ok(Maze::new(grid, Cell::new(start_row, start_col), Cell::new(goal_row, goal_col))?)
}
