//! Maze files. `docs/formats.md` is the manual.

mod ascii;
mod cases;
mod corners;
mod detect;
mod endpoints;
mod format;
mod matrix;
mod movingai;
mod reader;
mod scanner;
mod scenario;
mod spec;

pub use format::Format;
pub use reader::{ReadOptions, Reader};
pub use scanner::ReadError;
pub use scenario::Scenario;
