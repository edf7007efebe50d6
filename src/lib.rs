//! x
mod error;
#[path = "../generators/mod.rs"]
pub mod generators;
mod hash;
mod maze;

pub use error::Error;
pub use maze::{Cell, Grid, Maze, Move, MoveOrder, Path, Size};
