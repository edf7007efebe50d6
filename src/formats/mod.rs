//! Maze files. `docs/formats.md` is the manual.
//!
//! ```
//! use mazebench::formats::{ReadOptions, Reader};
//!
//! let file = "S.#\n#.G\n".as_bytes();
//! let mut reader = Reader::new(file, ReadOptions::default())?;
//! while let Some((_line, maze)) = reader.read()? {
//!     assert_eq!(mazebench::solve(&maze).unwrap().to_string(), "RDR");
//! }
//! # Ok::<(), mazebench::formats::ReadError>(())
//! ```

mod ascii;
mod detect;
mod format;
mod layout;
mod matrix;
mod movingai;
mod reader;
mod scanner;
mod scenario;
mod spec;

pub use format::Format;
#[doc(hidden)]
pub use layout::{Cases, Field, Layout};
pub use reader::{ReadOptions, Reader};
pub use scanner::ReadError;
pub use scenario::Scenario;
