//! From a program's breakdown to a named failure, and the maze that causes it.

use mazebench::{Grid, Maze, MoveOrder, race::Stop, verify::Fault};

use super::client::Client;
use crate::process::{Breakdown, Death, Program};

/// `suspects` are the mazes that it was at work on.
pub(super) fn blame(
    program: &Program,
    breakdown: Breakdown,
    suspects: &[Maze],
    order: MoveOrder,
) -> Stop {
    let culprit = find_culprit(program, suspects, order, matches!(breakdown, Breakdown::Silent));
    let (failure, detail) = match breakdown {
        Breakdown::Silent => {
            let hint = if culprit.is_none() { "; does it flush after each reply?" } else { "" };
            (Fault::Timeout, format!("it was silent for {:?}{hint}", program.limits.timeout))
        }
        Breakdown::Garbled(detail) => (Fault::BadOutput, detail),
        Breakdown::System(error) => (Fault::Crash, error.to_string()),
        Breakdown::Exited(run) => {
            let stack = program.ample_stack(culprit.map_or(0, |maze| maze.size().cells()));
            let again = || match culprit.map(|maze| alone(&program.with_stack(stack), maze, order))
            {
                Some(Ok(())) => Ok(None),
                Some(Err(Breakdown::Exited(again))) => {
                    Ok(Some(again).filter(|run| !run.got_through()))
                }
                _ => Ok(Some(run.clone())),
            };
            match run.cause_of_death(stack, again) {
                Ok(Death { fault: Fault::StackOverflow, detail, .. }) => {
                    (Fault::StackOverflow, detail)
                }
                Ok(death) => (Fault::Crash, death.detail),
                Err(error) => (Fault::Crash, error.to_string()),
            }
        }
    };
    Stop { failure, detail, culprit: culprit.cloned() }
}

/// A maze is to blame if a new copy of the program fails on it, though not on the simplest maze.
fn find_culprit<'a>(
    program: &Program,
    suspects: &'a [Maze],
    order: MoveOrder,
    is_slow: bool,
) -> Option<&'a Maze> {
    suspects.first()?;
    let mut client = Client::start(program, false).ok()?;
    client.attempt(&Maze::corner_to_corner("..".parse::<Grid>().ok()?), order).ok()?;
    let suspect = suspects.iter().find(|maze| client.attempt(maze, order).is_err())?;
    // Those before it may have done the harm. Making sure of a hang is not worth another wait.
    (is_slow || alone(program, suspect, order).is_err()).then_some(suspect)
}

fn alone(program: &Program, maze: &Maze, order: MoveOrder) -> Result<(), Breakdown> {
    Client::start(program, false)?.attempt(maze, order)
}
