//! Flags that several commands share.

mod image;
mod input;
mod selection;
mod values;

pub use image::Image;
pub use input::{Input, read_record};
pub use selection::{Selection, unless_skipped};
pub use values::{byte_size, entrants, format_parser, solver_help};
