//! The words that both sides of the protocol know.

pub const NO_PATH: &str = "NO FOUND";
pub const READY: &str = "ready";

pub fn greeting(is_canonical: bool) -> &'static str {
    if is_canonical { "mazebench 1 canonical" } else { "mazebench 1 any" }
}
