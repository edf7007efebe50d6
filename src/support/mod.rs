//! Helpers that the library shares with the `mazebench` command: numbers and tables as its reports show
//! them, the hash and the random numbers behind its seeds, and the templates of judges' files.
//!
//! Solving, racing and stress-testing need none of these.

mod columns;
mod draft;
mod hash;
pub mod protocol;
mod rng;
mod spelled;
mod template;
mod text;
pub mod units;

pub use columns::Columns;
pub use draft::{chain_of_links, draft_of, is_stream};
pub use hash::Hash;
pub use rng::Rng;
pub use spelled::Spelled;
pub use template::{Piece, Slot, Template};
#[cfg(feature = "formats")]
pub use text::decoded;
#[cfg(feature = "formats")]
pub(crate) use text::is_blank;
pub use text::{printable, quoted};

/// Whether this build's times mean nothing. Our own debug profile has no debug assertions.
pub const IS_DEBUG_BUILD: bool =
    cfg!(debug_assertions) || matches!(env!("MAZEBENCH_PROFILE").as_bytes(), b"debug");
