//! From one input to a verdict.

use std::io;

use mazebench::{
    Maze, MoveOrder, Path,
    solvers::{Answer, Entrant},
    support::units::bytes,
};

use super::{
    Problem, Program, Verdict,
    judge::{expected_output, judge_output},
};
use crate::{
    pictures::text_picture,
    process::{Death, End, Run},
    stress::stack::smallest_stack,
};

/// An input on which a program fails.
#[derive(Clone, Debug)]
pub struct Failure {
    /// How it fails.
    pub verdict: Verdict,
    /// A sentence about that.
    pub detail: String,
    /// The text sent.
    pub input: String,
    /// The canonical answer.
    pub expected: String,
    /// What the program printed.
    pub actual: String,
    /// The first and the last of its stderr.
    pub stderr: String,
    /// For a stack overflow that a larger stack cures, the smallest that does.
    pub stack_needed: Option<u64>,
    pub(super) mazes: Vec<Maze>,
    paths: Vec<Option<Path>>,
}

impl Failure {
    /// Each maze, with the expected path drawn in.
    pub fn pictures(&self) -> impl Iterator<Item = (&Maze, String)> {
        self.mazes
            .iter()
            .zip(&self.paths)
            .map(|(maze, path)| (maze, text_picture(maze, path.as_ref())))
    }

    pub(super) fn find_stack_needed(&mut self, program: &Program) -> io::Result<()> {
        if self.verdict == Verdict::StackOverflow {
            let survives = |stack| {
                Ok(!program
                    .with_stack(stack)
                    .run(&self.input, most_output(&self.mazes))?
                    .is_segfault())
            };
            // The system starts a stack at a random depth of up to 8 KiB, so one success is not enough.
            let needed =
                smallest_stack(program.limits.stack, ample_stack(program, &self.mazes), survives)?
                    + (8 << 10);
            self.detail = format!(
                "the program needs a stack of about {}, and has {}",
                bytes(needed),
                bytes(program.limits.stack)
            );
            self.stack_needed = Some(needed);
        }
        Ok(())
    }
}

pub(super) fn examine(
    program: &Program,
    problem: Problem,
    mazes: &[Maze],
) -> io::Result<Option<Failure>> {
    let mut text = Vec::new();
    mazes.iter().for_each(|maze| problem.format.write(maze, &mut text));
    problem.format.finish(&mut text)?;
    let input = String::from_utf8_lossy(&text).into_owned();
    let paths = reference_paths(mazes, problem.order);

    let run = program.run(&input, most_output(mazes))?;
    let limits = program.limits;
    let judged = match run.end {
        End::Exited(status) if status.success() => {
            judge_output(problem, mazes, &paths, &run.stdout)
        }
        End::Exited(_) => Err(cause_of_death(program, &run, &input, mazes)?),
        End::OutOfTime => Err((
            Verdict::Timeout,
            format!("the program was still running after {:?}", limits.timeout),
        )),
        End::OutOfMemory => {
            Err((Verdict::Memory, format!("the program held more than {}", bytes(limits.memory))))
        }
        End::Flooded => Err((
            Verdict::BadOutput,
            "the program printed far more than any answer, and was stopped".to_owned(),
        )),
    };
    Ok(judged.err().map(|(verdict, detail)| Failure {
        verdict,
        detail,
        input,
        expected: expected_output(problem.print, mazes, &paths),
        actual: run.stdout,
        stderr: run.stderr,
        stack_needed: None,
        mazes: mazes.to_vec(),
        paths,
    }))
}

fn reference_paths(mazes: &[Maze], order: MoveOrder) -> Vec<Option<Path>> {
    let mut answers = vec![Answer::default(); mazes.len()];
    "reference".parse::<Entrant>().expect("it is built in").solver().solve_batch(
        mazes,
        order,
        &mut answers,
    );
    answers.iter().map(|answer| answer.found().cloned()).collect()
}

fn cause_of_death(
    program: &Program,
    run: &Run,
    input: &str,
    mazes: &[Maze],
) -> io::Result<(Verdict, String)> {
    let stack = ample_stack(program, mazes);
    let with_ample_stack = || program.with_stack(stack).run(input, most_output(mazes));
    let (death, detail) = run.cause_of_death(stack, with_ample_stack)?;
    let verdict = match death {
        Death::StackOverflow => Verdict::StackOverflow,
        Death::RunawayRecursion => Verdict::RunawayRecursion,
        Death::RecursionLimit => Verdict::RecursionLimit,
        Death::Memory => Verdict::Memory,
        Death::Crash => Verdict::Crash,
    };
    Ok((verdict, detail))
}

fn cells(mazes: &[Maze]) -> usize {
    mazes.iter().map(|maze| maze.size().cells()).sum()
}

fn ample_stack(program: &Program, mazes: &[Maze]) -> u64 {
    program.ample_stack(cells(mazes))
}

/// Room for a path through every cell, in coordinates, twice over.
fn most_output(mazes: &[Maze]) -> usize {
    32 * cells(mazes) + (64 << 10)
}
