//! The words that both sides of the protocol know.

use mazebench::formats::{Format, Layout};

pub const NO_PATH: &str = crate::judge::Form::NO_FOUND;
pub const READY: &str = "ready";

pub fn greeting(is_canonical: bool) -> &'static str {
    if is_canonical { "mazebench 1 canonical" } else { "mazebench 1 any" }
}

/// A maze is sent as `endpoints` has it, with its cells packed.
pub fn maze_layout() -> Layout {
    Layout { separator: String::new(), ..Format::Endpoints.layout().expect("it is text") }
}
