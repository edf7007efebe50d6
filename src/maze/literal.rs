//! A maze written as Rust, for a failure that its reader can paste into a test.

use std::fmt;

use super::Maze;

/// A larger grid would bury the message that it belongs to.
const MOST_CELLS: usize = 256 * 256;

pub(crate) struct Literal<'a>(pub(crate) &'a Maze);

impl fmt::Display for Literal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, size, start, goal) =
            (self.0.grid(), self.0.size(), self.0.start(), self.0.goal());
        write!(f, "// {size}, from {start} to {goal}")?;
        if size.cells() > MOST_CELLS {
            return f.write_str(", which is too large to print; `Failure::maze` gives it");
        }
        f.write_str("\nlet grid: mazebench::Grid = \"")?;
        grid.to_string().lines().try_for_each(|row| write!(f, "\n    {row}"))?;
        f.write_str("\".parse().unwrap();\n")?;
        for (name, end) in [("start", start), ("goal", goal)] {
            writeln!(f, "let {name} = mazebench::Cell::new({}, {});", end.row, end.col)?;
        }
        f.write_str("let maze = mazebench::Maze::new(grid, start, goal).unwrap();")
    }
}
