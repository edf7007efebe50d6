//! Vectors, and choosing an instruction set. A kernel is written once against these.

mod isa;
mod lanes;

pub use isa::Isa;
pub(super) use isa::Kernel;
pub(super) use lanes::{Lanes, Vector};
