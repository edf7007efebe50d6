//! Flags that several commands share.

mod answering;
mod form;
mod image;
mod input;
mod record;
mod selection;
mod values;

pub use crate::judge::byte_size;
pub use answering::{Answering, NamedJudge, judge_or_format, judge_parser};
pub use form::{Destination, ReportForm};
pub use image::Drawing;
pub use input::Input;
pub use record::read_record;
pub use selection::{Selection, unless_skipped};
pub use values::{
    entrants, format_parser, percent, seconds, solver_help, text_format_parser,
    written_format_parser,
};
