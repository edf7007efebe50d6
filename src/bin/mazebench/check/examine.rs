//! From one input to a verdict.

use std::{io, os::unix::process::ExitStatusExt};

use mazebench::{
    Maze, MoveOrder, Path,
    solvers::{Answer, Entrant},
    support::units::bytes,
};
use rustix::process::Signal;

use super::{
    Problem, Program, Verdict,
    judge::{expected_output, judge_output},
};
use crate::{
    pictures::text_picture,
    process::{End, Run},
    stress::stack::smallest_stack,
};

/// What Python, Java, JavaScript, Go, Ruby and AddressSanitizer say when they stop a recursion.
const RECURSION_MESSAGES: [&str; 6] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size",
    "goroutine stack exceeds",
    "SystemStackError",
    "AddressSanitizer: stack-overflow",
];
/// What C++, Python, Java and Rust say when an allocation is refused.
const MEMORY_MESSAGES: [&str; 3] = ["bad_alloc", "MemoryError", "memory allocation of"];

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
    /// The last of its stderr.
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
                Ok(!is_segfault(
                    &program.with_stack(stack).run(&self.input, most_output(&self.mazes))?,
                ))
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
    let said = |messages: &[&'static str]| {
        messages.iter().copied().find(|message| run.stderr.contains(message))
    };
    if is_segfault(run) {
        let stack = ample_stack(program, mazes);
        let again = program.with_stack(stack).run(input, most_output(mazes))?;
        if matches!(again.end, End::Exited(_)) && !is_segfault(&again) {
            return Ok((Verdict::StackOverflow, "a larger stack cures it".to_owned()));
        } else if again.peak_bytes > run.peak_bytes + stack / 32 {
            let detail = format!(
                "runaway recursion: it fills a stack of {} too; look for a cycle of parents",
                bytes(stack)
            );
            return Ok((Verdict::RunawayRecursion, detail));
        }
    }
    Ok(if let Some(message) = said(&RECURSION_MESSAGES).or(said(&["has overflowed its stack"])) {
        (Verdict::RecursionLimit, format!("the program's own runtime ran out of stack ({message})"))
    } else if let Some(message) = said(&MEMORY_MESSAGES) {
        (Verdict::Memory, format!("the program could not allocate ({message})"))
    } else {
        let End::Exited(status) = run.end else { unreachable!("only an exit has a cause") };
        (Verdict::Crash, format!("the program ended with {status}"))
    })
}

/// A shell reports its child's signal as 128 more, and Rust turns an overflow into an abort.
fn is_segfault(run: &Run) -> bool {
    let End::Exited(status) = run.end else { return false };
    let signal = status.signal().or(status.code().map(|code| code - 128));
    [Signal::SEGV, Signal::BUS].iter().any(|fault| signal == Some(fault.as_raw()))
        || !status.success() && run.stderr.contains("has overflowed its stack")
}

fn cells(mazes: &[Maze]) -> usize {
    mazes.iter().map(|maze| maze.size().cells()).sum()
}

/// More than any recursion that ends could need.
fn ample_stack(program: &Program, mazes: &[Maze]) -> u64 {
    (cells(mazes) as u64 * 1024)
        .clamp(256 << 20, 2 << 30)
        .max(program.limits.stack.saturating_mul(2))
}

/// Room for a path through every cell, in coordinates, twice over.
fn most_output(mazes: &[Maze]) -> usize {
    32 * cells(mazes) + (64 << 10)
}
