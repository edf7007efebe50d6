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

mod detect;
mod format;
mod layout;
mod queries;
mod reader;
mod scanner;
mod spec;
mod text;

use text::{ascii, matrix, movingai};

pub use format::Format;
#[doc(hidden)]
pub use layout::{Cases, Field, Layout};
pub use queries::Scenario;
pub use reader::{ReadOptions, Reader};
pub use scanner::ReadError;
