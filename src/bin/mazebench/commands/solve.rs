//! `mazebench solve`

use std::{
    cell::RefCell,
    env,
    io::{self, IsTerminal, Read, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use mazebench::{
    Maze,
    solvers::{Answer, Entrant, Outcome, Solver},
};
use rayon::prelude::*;

use crate::{
    console,
    flags::{Answering, Drawing, Input, solver_help},
    input_file::InputFile,
    judge::Solved,
    print::{Print, Printer},
    status::Status,
};

/// A scenario's queries are solved up to this many at a time by each thread. Those share work, such as one
/// search for all that have the same goal.
const QUERIES_PER_THREAD: usize = 1024;
/// A path may take a byte for each cell, so the queries in memory have no more cells than this in all.
const CELLS_AT_ONCE: usize = 1 << 27;

/// Solve the mazes in a file, or on stdin
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench solve < input.txt
  mazebench solve --judge cses1193 < 1.in
  mazebench solve maze.txt --print picture --image maze.svg
  mazebench solve arena.map --goal 3,4 --goal 40,7 --print directions
  mazebench solve arena.map --scen arena.map.scen --print steps")]
pub struct Solve {
    /// The file [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    answering: Answering,
    #[arg(long, default_value = "auto", help = solver_help("The solver"))]
    solver: Entrant,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let out = RefCell::new(console::stdout());
        let solved = self.solve_into(&out);
        // The cases before a broken one are still answered.
        let flushed = out.borrow_mut().flush();
        solved.and_then(|finding| Ok(flushed.map(|()| finding)?))
    }

    fn solve_into(&self, out: &RefCell<impl Write>) -> Result<Status> {
        let inputs = self.input.files(self.file.as_deref().unwrap_or("-".as_ref()));
        let mut image = self.drawing.image(inputs, None)?;
        let file = InputFile::open(self.file.as_deref())?;
        let mut mazes =
            self.input.mazes(file.wrap_stream(|bytes| FlushBeforeRead { bytes, out }))?;
        let cells_per_move = mazes.reader.format().cells_per_move();
        let form = self.answering.form(mazes.form.clone());
        let order = form.order.0;
        let colour = io::stdout().is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut printer = Printer::new(self.answering.print, form, colour);

        if self.answering.print.is_some_and(Print::is_field) {
            // An image shows a path, which does need its start.
            mazes.needs_start = image.is_some();
            while let Some(maze) = mazes.next().transpose()? {
                let goals = mazes.reader.goals();
                printer.write_field(&mut *out.borrow_mut(), maze.grid(), goals, cells_per_move)?;
                let path = || mazebench::distances(&maze).path(maze.start(), order);
                image.iter_mut().try_for_each(|image| image.offer(&maze, path))?;
            }
            return Ok(Status::Passed);
        }

        // A file's cases take longer to read than to solve, and may be typed one by one.
        let mut mazes = mazes.peekable();
        let (threads, each) = match self.input.queries_file().and_then(|_| mazes.peek()) {
            Some(Ok(maze)) => {
                let at_once = CELLS_AT_ONCE.div_ceil(maze.size().cells());
                let threads = rayon::current_num_threads().min(at_once);
                (threads, QUERIES_PER_THREAD.min(at_once / threads))
            }
            _ => (1, 1),
        };
        let mut solvers: Vec<Box<dyn Solver>> =
            (0..threads).map(|_| self.solver.solver()).collect();
        let mut answers = vec![Answer::default(); threads * each];
        let mut batch: Vec<Maze> = Vec::new();
        loop {
            batch.clear();
            let read = mazes
                .by_ref()
                .take(answers.len())
                .try_for_each(|maze| maze.map(|maze| batch.push(maze)));
            if let [solver] = &mut solvers[..] {
                solver.solve_batch(&batch, order, &mut answers);
            } else {
                let shares = solvers
                    .par_iter_mut()
                    .zip(batch.par_chunks(each))
                    .zip(answers.par_chunks_mut(each));
                shares.for_each(|((solver, mazes), answers)| {
                    solver.solve_batch(mazes, order, answers)
                });
            }
            for (maze, answer) in batch.iter().zip(&answers) {
                if answer.outcome == Outcome::QueueFull {
                    console::say(
                        "error",
                        "queue-full: the ring is full; give it more room with --solver ring:capacity=N",
                    );
                    return Ok(Status::Failed);
                }
                let solved = Solved::new(maze.clone(), answer.found().cloned(), cells_per_move);
                printer.write(&mut *out.borrow_mut(), &solved)?;
                image
                    .iter_mut()
                    .try_for_each(|image| image.offer(maze, || answer.found().cloned()))?;
            }
            read?;
            if batch.is_empty() {
                return Ok(Status::Passed);
            }
        }
    }
}

/// Answers are buffered, but never while we wait for more input.
struct FlushBeforeRead<'a, R, W> {
    bytes: R,
    out: &'a RefCell<W>,
}

impl<R: Read, W: Write> Read for FlushBeforeRead<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be written stays buffered, and fails again where it is not taken for a bad read.
        let _ = self.out.borrow_mut().flush();
        self.bytes.read(buffer)
    }
}
