//! An entrant as a program that `mazebench run --program` can race. This is the program's side of the
//! protocol in `docs/programs.md`.

use std::{
    env,
    fmt::Display,
    io::{self, BufRead, BufWriter, Write},
    str::FromStr,
    time::{Duration, Instant},
};

use crate::{
    Cell, Grid, Maze, MoveOrder, Size,
    solvers::{
        Answer, Entrant, Isa, Outcome, Solver,
        guard::{ample_stack, on_stack},
    },
    support::{
        protocol::{NO_PATH, OFFER_PLACEMENTS, READY, greeting},
        quoted,
    },
};

/// A user's search gets stack enough to recurse once a cell on a maze of this many.
const CELLS_TO_RECURSE: usize = 1 << 20;

impl Entrant {
    /// Answers the requests of `mazebench run --program` on stdin and stdout, until stdin ends.
    ///
    /// Make this the whole of a small program, and two builds of it can race each other. That is how
    /// a project checks a commit for a regression, as `docs/rust.md` shows. The search must not print
    /// to stdout, which carries the answers.
    ///
    /// ```no_run
    /// use mazebench::{Maze, solvers::Entrant};
    ///
    /// fn main() -> std::io::Result<()> {
    ///     Entrant::from_fn("mine", Maze::clone, mazebench::solve).serve()
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If stdin or stdout fails, if a request cannot be read, or if the search gives something that
    /// is no answer, such as a full queue or cells that are not joined.
    pub fn serve(&self) -> io::Result<()> {
        self.serve_on(Isa::default())
    }

    /// As [`serve`](Self::serve), on the given instruction set if the solver uses any.
    ///
    /// # Errors
    ///
    /// Those of `serve`.
    pub fn serve_on(&self, isa: Isa) -> io::Result<()> {
        let serve = || {
            let (solver, order) = (self.solver_on(isa), MoveOrder::UDLR);
            Server { entrant: self, solver, mazes: Vec::new(), order, answers: Vec::new() }.run()
        };
        if self.may_recurse() { on_stack(ample_stack(CELLS_TO_RECURSE, 0), serve) } else { serve() }
    }
}

struct Server<'a> {
    entrant: &'a Entrant,
    solver: Box<dyn Solver>,
    mazes: Vec<Maze>,
    order: MoveOrder,
    /// Answers keep their memory from request to request, as they do in a race.
    answers: Vec<Answer>,
}

impl Server<'_> {
    fn run(&mut self) -> io::Result<()> {
        let (mut lines, mut out) = (io::stdin().lock().lines(), BufWriter::new(io::stdout()));
        let offer = env::var_os(OFFER_PLACEMENTS).map(|_| format!(" {}", self.solver.placements()));
        writeln!(out, "{}{}", greeting(self.solver.is_canonical()), offer.unwrap_or_default())?;
        out.flush()?;
        while let Some(request) = lines.next().transpose()? {
            let in_request = |error: io::Error| {
                io::Error::new(
                    error.kind(),
                    format!("in the request {}: {error}", quoted(&request)),
                )
            };
            self.reply(&request, &mut lines, &mut out).map_err(in_request)?;
            out.flush()?;
        }
        Ok(())
    }

    fn reply(
        &mut self,
        request: &str,
        lines: &mut impl Iterator<Item = io::Result<String>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match request.split_whitespace().collect::<Vec<_>>()[..] {
            ["load", count, order, ref placement @ ..] if placement.len() <= 1 => {
                self.solver.place(parsed(placement.first().unwrap_or(&"0"))?);
                self.order = parsed(order)?;
                let mazes = (0..parsed::<usize>(count)?).map(|_| read_maze(lines));
                self.mazes = mazes.collect::<io::Result<_>>()?;
                writeln!(out, "{READY}")
            }
            ["solve", first, count] => self.solve(parsed(first)?, parsed(count)?, out),
            _ => Err(invalid("expected `load N ORDER` or `solve FIRST COUNT`")),
        }
    }

    fn solve(&mut self, first: usize, count: usize, out: &mut impl Write) -> io::Result<()> {
        let mazes = self.mazes.get(first..first.saturating_add(count));
        let mazes = mazes.ok_or_else(|| invalid("those mazes are not loaded"))?;
        self.answers.resize_with(self.answers.len().max(count), Answer::default);
        let (answers, mut time) = (&mut self.answers[..count], Duration::ZERO);
        self.entrant.solve_measured(&mut *self.solver, mazes, self.order, answers, &mut |search| {
            let began = Instant::now();
            search();
            time = began.elapsed();
        });
        writeln!(out, "{}", time.as_nanos())?;
        answers.iter().try_for_each(|answer| match answer.outcome {
            Outcome::Found => writeln!(out, "{}", answer.path),
            Outcome::Length(moves) => writeln!(out, "{moves}"),
            Outcome::NoPath => writeln!(out, "{NO_PATH}"),
            Outcome::QueueFull => Err(invalid("the ring is full; give it more room")),
            Outcome::Disconnected(_) => Err(invalid(format!("the search gave {answer}"))),
        })
    }
}

fn read_maze(lines: &mut impl Iterator<Item = io::Result<String>>) -> io::Result<Maze> {
    let mut next_line = || lines.next().ok_or_else(|| invalid("a maze is missing or cut off"))?;
    let header = next_line()?;
    let numbers: Option<Vec<usize>> =
        header.split_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[rows, cols, start_row, start_col, goal_row, goal_col]) = numbers.as_deref() else {
        return Err(invalid(format!("expected a size and two ends, found {}", quoted(&header))));
    };
    let (size, mut digits) = (Size::new(rows, cols).map_err(invalid)?, Vec::new());
    for _ in 0..rows {
        let line = next_line()?;
        // Without an early exit, this check is vectorised.
        let is_digits = line.bytes().fold(true, |all, digit| all & matches!(digit, b'0' | b'1'));
        if line.len() != cols || !is_digits {
            let found = quoted(&line);
            return Err(invalid(format!("expected {cols} of the digits 0 and 1, found {found}")));
        }
        digits.extend_from_slice(line.as_bytes());
    }
    let grid = Grid::from_fn(size, |cell| digits[size.index(cell)] == b'1');
    Maze::new(grid, Cell::new(start_row, start_col), Cell::new(goal_row, goal_col)).map_err(invalid)
}

fn parsed<T: FromStr<Err: Display>>(word: &str) -> io::Result<T> {
    word.parse().map_err(invalid)
}

fn invalid(message: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message.to_string())
}
