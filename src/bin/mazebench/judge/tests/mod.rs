mod answers;
mod constraints;
mod files;
mod inference;
mod outlines;
mod properties;

use mazebench::{Grid, Maze};

fn maze(grid: &str) -> Maze {
    Maze::corner_to_corner(grid.parse::<Grid>().unwrap())
}
