//! Maze files: drawings, tables, judges' inputs, Moving AI maps, images and numpy arrays.
//! `docs/formats.md` is the manual.
//!
//! ```
//! use mazebench::formats::{ReadOptions, Reader};
//!
//! let file = "Level one\nS.#\n#.G\n".as_bytes();
//! let mut reader = Reader::new(file, ReadOptions::default())?;
//! while let Some(maze) = reader.read()? {
//!     assert_eq!(mazebench::solve(&maze).unwrap().to_string(), "RDR");
//! }
//! assert!(reader.take_notes()[0].to_string().contains("title"));
//! # Ok::<(), mazebench::formats::ReadError>(())
//! ```

mod binary;
mod case;
mod cases;
mod ends;
mod format;
mod frame;
mod inverted;
mod layout;
mod legend;
mod notes;
mod options;
mod queries;
mod reader;
mod scanner;
mod text;

pub use format::Format;
pub use layout::{Cases, Field, Layout};
pub use notes::{Note, ReadError};
pub use options::{BlankLines, ReadOptions};
pub use reader::Reader;
