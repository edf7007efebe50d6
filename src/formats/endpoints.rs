//! The judge problem that prints moves: cases of a size, two ends and cells, 1 open.

use super::{
    cases,
    scanner::{ReadError, Scanner},
    spec::{Case, EndsHeld, Spec, write_rows},
};
use crate::{Cell, Maze};

pub(super) static SPEC: Spec = Spec {
    name: "endpoints",
    about: "cases of `rows cols start_row start_col goal_row goal_col`, then cells, 1 open",
    order: "UDLR",
    open_digit: Some(1),
    ends: EndsHeld::Any,
    after_many: Some(""),
    read,
    write,
};

fn read(scanner: &mut Scanner, open_digit: u8) -> Result<Option<Case>, ReadError> {
    let size = cases::size(scanner)?;
    let mut end =
        |row, col| Ok(Some(Cell::new(cases::number(scanner, row)?, cases::number(scanner, col)?)));
    let start = end("the start's row", "the start's column")?;
    let goal = end("the goal's row", "the goal's column")?;
    Ok(Some(Case { grid: cases::grid(scanner, size, open_digit)?, start, goal }))
}

fn write(maze: &Maze, text: &mut Vec<u8>) {
    let (size, start, goal) = (maze.size(), maze.start(), maze.goal());
    let header = format!(
        "{} {} {} {} {} {}\n",
        size.rows(),
        size.cols(),
        start.row,
        start.col,
        goal.row,
        goal.col
    );
    text.extend(header.bytes());
    write_rows(maze.grid(), *b"01", true, text);
}
