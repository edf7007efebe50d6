//! A program's output, read back into paths and replayed.

use std::{iter::Peekable, str::Lines};

use mazebench::{
    Cell, Maze, MoveOrder, Path,
    formats::Format,
    support::quoted,
    verify::{Fault, check_path},
};

use super::Verdict;
use crate::print::{Print, Printer};

/// What a program is to read, and how it is to answer.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// The form of its input.
    pub format: Format,
    /// The form of its answers.
    pub print: Print,
    /// The order that defines the canonical path.
    pub order: MoveOrder,
    /// Whether it must print exactly the canonical answer, white space and all.
    pub exact: bool,
    /// Whether it may assume that there is a path.
    pub solvable: bool,
}

/// What a program says of one maze.
enum Claim {
    NoPath,
    Path(Path),
    /// Only a length.
    Steps(usize),
    /// Cells that are no walk from the start.
    Jumps,
}

/// The right output for these mazes, whose canonical paths are `paths`.
pub(super) fn expected_output(print: Print, mazes: &[Maze], paths: &[Option<Path>]) -> String {
    let mut text = Vec::new();
    for (maze, path) in mazes.iter().zip(paths) {
        Printer { print, colour: false }
            .write(&mut text, maze, path.as_ref())
            .expect("a vector takes any write");
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// The first thing wrong with `output`, and a sentence about it.
pub fn judge_output(
    problem: Problem,
    mazes: &[Maze],
    paths: &[Option<Path>],
    output: &str,
) -> Result<(), (Verdict, String)> {
    let mut lines = output.lines().peekable();
    for (index, (maze, expected)) in mazes.iter().zip(paths).enumerate() {
        let case = if mazes.len() > 1 { format!("in case {}, ", index + 1) } else { String::new() };
        let claim = read_claim(&mut lines, problem.print, maze)
            .map_err(|cause| (Verdict::BadOutput, format!("{case}{cause}")))?;
        judge_claim(maze, expected.as_ref(), &claim, problem.exact)
            .map_err(|fault| (Verdict::Wrong(fault), format!("{case}{}", explain(fault))))?;
    }
    if let Some(line) = lines.find(|line| !line.trim().is_empty()) {
        return Err((Verdict::BadOutput, format!("{} follows the last answer", quoted(line))));
    }
    if problem.exact && output != expected_output(problem.print, mazes, paths) {
        return Err((
            Verdict::BadOutput,
            "the answers are right, but their white space or spelling is not exact".to_owned(),
        ));
    }
    Ok(())
}

fn judge_claim(
    maze: &Maze,
    expected: Option<&Path>,
    claim: &Claim,
    exact: bool,
) -> Result<(), Fault> {
    match (claim, expected.map(Path::len)) {
        (Claim::NoPath, _) => check_path(maze, expected, None, exact),
        (Claim::Path(path), _) => check_path(maze, expected, Some(path), exact),
        (_, None) => Err(Fault::FalsePath),
        (&Claim::Steps(steps), Some(fewest)) if steps == fewest => Ok(()),
        (&Claim::Steps(steps), Some(fewest)) if steps > fewest => Err(Fault::NotShortest),
        _ => Err(Fault::IllegalPath),
    }
}

fn explain(fault: Fault) -> &'static str {
    match fault {
        Fault::NotShortest => "there is a shorter path",
        Fault::MissedPath => "there is a path, but the program found none",
        Fault::FalsePath => "there is no path, but the program gave one",
        Fault::TieBreak => "the path is a shortest one, but not the first in the move order",
        _ => "the path does not lead from the start to the goal through open cells",
    }
}

fn read_claim(lines: &mut Peekable<Lines>, print: Print, maze: &Maze) -> Result<Claim, String> {
    if lines.next_if(|line| line.trim_end() == print.no_path()).is_some() {
        return Ok(Claim::NoPath);
    }
    let or_none = |what: &str| format!("{what} or {}", print.no_path());
    // The empty path's line is all white space, so at the very end it may be missing.
    let moves = |lines: &mut Peekable<Lines>, what: &str| match lines.peek() {
        None if maze.start() == maze.goal() => Ok(Path::new()),
        _ => read_line(lines, what, |line| line.parse().ok()),
    };
    match print {
        Print::Moves => moves(lines, &or_none("moves")).map(Claim::Path),
        Print::Steps => read_line(lines, &or_none("a number of moves"), |line| line.parse().ok())
            .map(Claim::Steps),
        Print::YesNo => {
            read_line(lines, &or_none("YES"), |line| (line == "YES").then_some(()))?;
            let steps: usize = read_line(lines, "the number of moves", |line| line.parse().ok())?;
            let path = moves(lines, "moves")?;
            if path.len() != steps {
                return Err(format!("the program says {steps} moves, but prints {}", path.len()));
            }
            Ok(Claim::Path(path))
        }
        Print::Coords => {
            let mut cells = vec![read_line(lines, &or_none("row,col"), coordinates)?];
            while lines.peek().is_some() && lines.next_if(|line| line.trim().is_empty()).is_none() {
                let cell = read_line(lines, "row,col or an empty line", coordinates)?;
                if cells.last() == Some(&maze.goal()) && cell == Cell::new(0, 0) {
                    return Err("expected an empty line after the path, found 1,1".to_owned());
                }
                cells.push(cell);
            }
            let step = |pair: &[Cell]| {
                MoveOrder::UDLR
                    .moves()
                    .into_iter()
                    .find(|&direction| pair[0].step(direction) == pair[1])
            };
            let path: Option<Path> = cells.windows(2).map(step).collect();
            Ok(path.filter(|_| cells[0] == maze.start()).map_or(Claim::Jumps, Claim::Path))
        }
        Print::Json => read_line(lines, "an object whose steps and moves agree", |line| {
            let object: serde_json::Value = serde_json::from_str(line).ok()?;
            let (steps, moves) = (object.get("steps")?, object.get("moves")?);
            if steps.is_null() && moves.is_null() {
                return Some(Claim::NoPath);
            }
            let path: Path = moves.as_str()?.parse().ok()?;
            (steps.as_u64()? == path.len() as u64).then_some(Claim::Path(path))
        }),
        Print::Picture | Print::Distances => {
            Err("only a path or its length can be judged".to_owned())
        }
    }
}

fn read_line<T>(
    lines: &mut Peekable<Lines>,
    what: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, String> {
    let line = lines.next().ok_or_else(|| format!("the output ends where {what} should be"))?;
    parse(line.trim_end()).ok_or_else(|| format!("expected {what}, found {}", quoted(line)))
}

/// A cell counted from 1. One that is off the grid is well formed, and so an illegal path.
fn coordinates(line: &str) -> Option<Cell> {
    let (row, col) = line.split_once(',')?;
    let from_zero = |number: &str| Some((number.parse::<isize>().ok()? as usize).wrapping_sub(1));
    Some(Cell::new(from_zero(row)?, from_zero(col)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use mazebench::Grid;

    /// The verdict on answers to a maze with the paths DR and RD, then one with none.
    fn verdict(print: Print, exact: bool, output: &str) -> String {
        let mazes =
            [".. ..", ".#."].map(|grid| Maze::corner_to_corner(grid.parse::<Grid>().unwrap()));
        let problem = Problem {
            format: Format::DEFAULT,
            print,
            order: MoveOrder::UDLR,
            exact,
            solvable: false,
        };
        let judged =
            judge_output(problem, &mazes, &mazebench::solve_all(&mazes, MoveOrder::UDLR), output);
        judged.map_or_else(|(verdict, _)| verdict.to_string(), |()| "ok".to_owned())
    }

    #[test]
    fn planted_faults_are_caught_in_every_form_of_answer() {
        use Print::*;
        let json = |first: &str| format!("{first}\n{{\"moves\": null, \"steps\": null}}\n");
        for (print, output, lenient, exact) in [
            (Moves, "DR\nNO FOUND\n", "ok", "ok"),
            (Moves, "DR \r\nNO FOUND\n\n\n", "ok", "bad-output"),
            (Moves, "RD\nNO FOUND\n", "ok", "tie-break"),
            (Moves, "RLRD\nNO FOUND\n", "not-shortest", "not-shortest"),
            (Moves, "UR\nNO FOUND\n", "illegal-path", "illegal-path"),
            (Moves, "NO FOUND\nNO FOUND\n", "missed-path", "missed-path"),
            (Moves, "DR\nU\n", "false-path", "false-path"),
            (Moves, "DR\n", "bad-output", "bad-output"),
            (Moves, "DR\nNO FOUND\nDR\n", "bad-output", "bad-output"),
            (Coords, "1,1\n2,1\n2,2\n\nNO FOUND\n", "ok", "ok"),
            (Coords, "1,1\n2,1\n2,2\nNO FOUND\n", "bad-output", "bad-output"),
            (Coords, "0,0\n1,0\n1,1\n\nNO FOUND\n", "illegal-path", "illegal-path"),
            (Coords, "1,1\n2,2\n\nNO FOUND\n", "illegal-path", "illegal-path"),
            (Coords, "1,1\n2,1\n2,2\n\n1,1\n1,3\n\n", "false-path", "false-path"),
            (Coords, "1,1\n2,1\n2,2\n1,1\n1,3\n", "bad-output", "bad-output"),
            (Steps, "2\n-1\n", "ok", "ok"),
            (Steps, "3\n-1\n", "not-shortest", "not-shortest"),
            (Steps, "1\n-1\n", "illegal-path", "illegal-path"),
            (YesNo, "YES\n2\nRD\nNO\n", "ok", "tie-break"),
            (YesNo, "YES\n3\nDR\nNO\n", "bad-output", "bad-output"),
            (Json, &json(r#"{"steps": 2, "moves": "DR"}"#), "ok", "bad-output"),
            (Json, &json(r#"{"steps": 1, "moves": "DR"}"#), "bad-output", "bad-output"),
        ] {
            assert_eq!(
                [verdict(print, false, output), verdict(print, true, output)],
                [lenient, exact],
                "{output:?}"
            );
        }
    }
}
