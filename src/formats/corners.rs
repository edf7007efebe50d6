//! The judge problem that prints coordinates: cases of `rows cols` and cells, 0 open, until -1.

use super::{
    cases,
    scanner::{ReadError, Scanner, quoted},
    spec::{Case, EndsHeld, Spec, write_rows},
};
use crate::Maze;

pub(super) static SPEC: Spec = Spec {
    name: "corners",
    about: "cases of `rows cols`, then cells, 0 open, until -1 -1",
    order: "RLDU",
    open_digit: Some(0),
    ends: EndsHeld::Corners,
    after_many: Some("-1 -1\n"),
    read,
    write,
};

fn read(scanner: &mut Scanner, open_digit: u8) -> Result<Option<Case>, ReadError> {
    scanner.skip_separators()?;
    if scanner.peek()? == Some('-') {
        return match scanner.word()?.as_str() {
            "-1" => Ok(None),
            word => Err(scanner
                .error(format!("expected the number of rows, or -1, found {}", quoted(word)))),
        };
    }
    let size = cases::size(scanner)?;
    Ok(Some(cases::grid(scanner, size, open_digit)?.into()))
}

fn write(maze: &Maze, text: &mut Vec<u8>) {
    text.extend(format!("{} {}\n", maze.size().rows(), maze.size().cols()).bytes());
    write_rows(maze.grid(), *b"10", true, text);
}
