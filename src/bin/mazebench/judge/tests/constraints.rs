//! The sizes and mazes that a judge allows.

use mazebench::{Cell, Grid, Maze};

use super::maze;
use crate::judge::Judge;

/// `constraints` is the keys of that table, with commas between them.
fn judge(constraints: &str) -> Judge {
    let header = "{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}";
    let input = format!("input = {{ cases = 'counted', header = '{header}' }}");
    Judge::parse(&format!("{input}\nanswer.no_path = '-1'\npromises = {{ {constraints} }}"))
        .unwrap()
}

#[test]
fn the_nearest_size_keeps_every_promise() {
    for (constraints, (rows, cols), nearest) in [
        ("", (1, 1), "1x1"),
        ("smallest = '2x4', largest = '5x9'", (1, 20), "2x9"),
        ("smallest = '2x4', largest = '5x9'", (20, 1), "5x4"),
        ("square = true", (7, 3), "3x3"),
        ("square = true, smallest = '2x4'", (1, 1), "4x4"),
        ("square = true, smallest = '4x2'", (1, 1), "4x4"),
        ("framed = true", (1, 1), "3x3"),
        ("different_ends = true", (1, 1), "1x2"),
        ("different_ends = true", (2, 1), "2x1"),
        ("different_ends = true, largest = '9x1'", (1, 1), "2x1"),
        ("different_ends = true, square = true", (1, 1), "2x2"),
        ("different_ends = true, framed = true", (3, 3), "3x4"),
    ] {
        let size = judge(constraints).nearest_size(rows, cols).unwrap();
        assert_eq!(size.to_string(), nearest, "{constraints}");
    }
}

#[test]
fn an_input_that_breaks_one_promise_is_not_allowed() {
    let (open, corridor) = (maze("... ... ..."), maze("... ##. ..."));
    let at = |row, col| Maze::new(open.grid().clone(), open.start(), Cell::new(row, col)).unwrap();
    let framed = "#### #..# ####".parse::<Grid>().unwrap();
    let framed = Maze::new(framed, Cell::new(1, 1), Cell::new(1, 2)).unwrap();
    for (promise, kept, broken) in [
        ("largest = '3x3'", &open, maze(".... ....")),
        ("smallest = '3x3'", &open, maze("... ...")),
        ("square = true", &open, maze("... ...")),
        ("framed = true", &framed, open.clone()),
        ("solvable = true", &open, maze(".#.")),
        ("different_ends = true", &at(1, 1), at(0, 0)),
        ("corner_ends = true", &open, at(1, 1)),
        ("paths = 'one-shortest'", &at(0, 2), open.clone()),
        ("paths = 'single'", &corridor, at(0, 2)),
    ] {
        let (judge, input) = (judge(promise), [kept.clone(), broken]);
        assert!(judge.allows_input(&input[..1]) && !judge.allows_input(&input), "{promise}");
    }
    let allows = |cases: usize| judge("most_cases = 2").allows_input(&vec![open.clone(); cases]);
    assert_eq!([1, 2, 3].map(allows), [true, true, false]);
}

#[test]
fn a_repair_keeps_as_much_of_the_maze_as_it_can() {
    for (promise, before, after) in [
        ("solvable = true", ".## ##. ##.", ".## .#. ..."),
        ("solvable = true", ".## #.. ##.", ".## ... ##."),
        ("paths = 'one-shortest'", "... ... ...", ".#. .#. ..."),
        ("paths = 'single'", "... .#. .#. ...", "... .#. .## ..."),
    ] {
        assert_eq!(judge(promise).repaired(&maze(before)), maze(after), "{promise}");
    }
}

#[test]
fn a_frame_goes_round_a_maze_and_its_ends() {
    let (size, inner) = ("4x5".parse().unwrap(), maze("..# #.."));
    let framed = judge("framed = true").draw(size, |_| Ok(inner)).unwrap();
    let grid = "##### #..## ##..# #####".parse::<Grid>().unwrap();
    assert_eq!(framed, Maze::new(grid, Cell::new(1, 1), Cell::new(2, 3)).unwrap());
}
