//! Maze files, and the ways of printing an answer. `docs/formats.md` is the manual.

mod ascii;
mod cases;
mod corners;
mod detect;
mod endpoints;
mod format;
mod matrix;
mod movingai;
mod pictures;
mod print;
mod reader;
mod scanner;
mod scenario;

pub use format::Format;
pub(crate) use pictures::svg;
#[cfg(unix)]
pub(crate) use pictures::text_picture;
pub use pictures::{ImageKind, write_image};
pub use print::{Print, Printer};
pub use reader::{Reader, Reading};
pub use scanner::ReadError;
pub use scenario::Scenario;
