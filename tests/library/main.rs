//! The library, used as a program uses it. This is one binary, as each would take a while to link.

#[cfg(feature = "formats")]
mod ambiguous;
#[cfg(feature = "formats")]
mod binary_formats;
mod closures;
mod conformance;
#[cfg(feature = "formats")]
mod formats;
mod pooling;
mod race;
#[cfg(feature = "formats")]
mod reading_edges;
#[path = "../released/mod.rs"]
mod released;
#[cfg(all(unix, feature = "formats"))]
mod saving;
mod searches;
mod small_stack;
mod stress;
mod tables;
