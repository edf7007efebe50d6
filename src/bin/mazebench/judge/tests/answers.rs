//! Wrong answers get their verdict, and a message that names the fault.

use std::io::{self, BufReader, Read};

use mazebench::{Cell, Grid, Maze, MoveOrder, verify::Fault};

use super::maze;
use crate::{
    judge::{Answers, Form, Solved, Wrong},
    print::Print,
};

/// The verdict on answers to a maze with the paths DR and RD, then one with none.
fn judged(print: Print, exact: bool, output: &str) -> Result<(), Wrong> {
    let mazes = [".. ..", ".#."].map(maze);
    let cases = Solved::all(&mazes, MoveOrder::UDLR);
    print.form().unwrap().judge(&cases, output, exact).map_err(|(_, wrong)| wrong)
}

fn verdict(print: Print, exact: bool, output: &str) -> String {
    judged(print, exact, output)
        .map_or_else(|wrong| wrong.verdict.to_string(), |()| "ok".to_owned())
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

#[test]
fn a_message_names_the_fault() {
    use Print::*;
    for (print, output, detail) in [
        (Moves, "DDR\n", "move 2, down from 1,0, leaves the grid"),
        (Moves, "D\n", "ends at 1,0, and not at the goal, 1,1"),
        (Moves, "DR\nRR\n", "gave one, in which move 1, right from 0,0, walks into a wall"),
        (Moves, "\u{feff}DR\nNO FOUND\n", "byte-order mark"),
        (Moves, "DR\r\nNO FOUND\r\n", r#"found "DR\r\n" (it has a carriage return)"#),
        (Moves, "\nDR\nNO FOUND\n", "an empty line comes before the first answer"),
        (Moves, "DR\nNO FOUND", r#"expected "NO FOUND\n", found "NO FOUND""#),
        (Moves, "hello\n", r#"expected moves or "NO FOUND", found "hello""#),
        (Coords, "2,2\n2,1\n1,1\n\n", "begins at 2,2, and not at the start, 1,1"),
        (Coords, "1,1\n2,2\n\n", "move 1 jumps from 1,1 to 2,2"),
        (Steps, "1\n-1\n", "the program says 1 move, but the answer is 2"),
        (Steps, "2\n0\n", "there is no path, but the program says 0 moves"),
        (Steps, "2\n-2\n", r#"expected a number of moves or "-1", found "-2""#),
        (Steps, "2 moves\n", r#"expected no more after "2", found "2 moves""#),
        (Steps, "2\n\n-1\n", "found an empty line"),
        (Steps, "2\n", "the output ends where a number of moves"),
        (Steps, "2\0\n", "is it UTF-16?"),
        (Moves, "", "the output ends where moves"),
        (Moves, "DR\nNO FOUND\nDR\n", r#""DR" follows the last answer"#),
        (Moves, &format!("{}?\n", "DU".repeat(21)), r#"at column 43, found "DUDU"#),
        (Moves, &"?".repeat(41), r#"??"..."#),
        (Coords, "1,1\n2;1\n", r#"expected a cell as {row},{col} after "2", found "2;1""#),
        (Coords, "1,1\n2,1\n\n", "ends at 2,1, and not at the goal, 2,2"),
        (Coords, "1,1\n2,1\n2,2\n1,2\n\n", "ends at 1,2"),
        (Coords, "1,1\n0,1\n\n", "move 1, up from 1,1, leaves the grid"),
        (YesNo, "YES\n2\nDRUD\nNO\n", "says 2 moves, but prints 4"),
        (YesNo, "YES\ntwo\n", r#"expected a number of moves, found "two""#),
    ] {
        let wrong = judged(print, true, output).unwrap_err();
        assert!(wrong.detail.contains(detail), "{output:?}: {}", wrong.detail);
    }
}

#[test]
fn an_answer_that_cannot_be_read_spoils_no_other() {
    let solved = &open_square()[0];
    for print in [Print::Coords, Print::Moves, Print::Steps, Print::YesNo, Print::Json] {
        let form = print.form().unwrap();
        let right = form.text(std::slice::from_ref(solved));
        for spoilt in 0..right.trim_end().lines().count() {
            let mut lines: Vec<&str> = right.lines().collect();
            lines[spoilt] = "oops";
            let output = format!("{0}\n{0}\n{right}", lines.join("\n"));
            let mut answers = Answers::new(&form, output.as_bytes(), false);
            let verdicts = [(); 3].map(|()| answers.judge(solved).err().map(|wrong| wrong.verdict));
            assert_eq!(
                verdicts,
                [Some(Fault::BadOutput), Some(Fault::BadOutput), None],
                "{output}"
            );
        }
    }
}

fn open_square() -> Vec<Solved> {
    Solved::all(&[maze(".. ..")], MoveOrder::UDLR)
}

fn form(found: &str) -> Form {
    Form { found: found.parse().unwrap(), ..Form::default() }
}

#[test]
fn a_count_of_cells_is_one_more_than_the_moves() {
    for (found, output, verdict, detail) in [
        ("{cells}", "4", "not-shortest", "says 4 cells, but the answer is 3"),
        ("{cells}", "2", "illegal-path", "says 2 cells, but the answer is 3"),
        ("{cells} {moves}", "2 DR", "bad-output", "says 2 cells, but prints 3"),
    ] {
        let (_, wrong) = form(found).judge(&open_square(), output, false).unwrap_err();
        assert!(wrong.verdict.to_string() == verdict && wrong.detail.ends_with(detail), "{output}");
    }
}

#[test]
fn free_spacing_frees_only_the_lines_between_answers() {
    let form = Form { free_spacing: true, ..form("{steps}\n") };
    let cases = [open_square(), open_square()].concat();
    let passes = |output| form.judge(&cases, output, false).is_ok();
    assert_eq!(["2\n2", "2\n\n\n2\n", "\n2\n2\n"].map(passes), [true, true, false]);
}

#[test]
fn a_path_through_rooms_is_held_to_the_fences_between_them() {
    let grid = "..... ##.#. ..... .###. .....".parse::<Grid>().unwrap();
    let maze = Maze::new(grid, Cell::new(2, 2), Cell::new(4, 4)).unwrap();
    let cases = [Solved::new(maze.clone(), mazebench::solve(&maze), 2)];
    let judged = |output| form("{moves}").judge(&cases, output, false).map_err(|(_, w)| w.detail);
    assert_eq!(judged("RD"), Ok(()));
    assert_eq!(judged("DR").unwrap_err(), "move 1, down from 1,1, walks into a wall");
    assert_eq!(judged("R").unwrap_err(), "the path ends at 1,2, and not at the goal, 2,2");
}

#[test]
fn output_that_cannot_be_read_is_not_taken_for_its_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::IsADirectory.into())
        }
    }
    let form = form("{steps}");
    let mut answers = Answers::new(&form, BufReader::new(Broken), false);
    assert!(answers.judge(&open_square()[0]).is_err() && answers.check_source().is_err());
}

#[test]
fn a_spoilt_path_of_any_length_spoils_no_other() {
    let mazes = [".. ..", ".#."].map(maze);
    let (cases, form) = (Solved::all(&mazes, MoveOrder::UDLR), Print::Coords.form().unwrap());
    for (spoilt, next) in [("oops\n\n", 0), ("oops\n1\n2\n3\n4\n\n", 0), ("oops\n", 1)] {
        let output = spoilt.to_owned() + &form.text(&cases[next..=next]);
        let mut answers = Answers::new(&form, output.as_bytes(), false);
        assert!(
            answers.judge(&cases[0]).is_err() && answers.judge(&cases[next]).is_ok(),
            "{output}"
        );
    }
}
