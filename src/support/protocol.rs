//! The words that both sides of the program protocol know. `docs/programs.md` describes it.

/// The reply to `load`.
pub const READY: &str = "ready";
/// The answer to a maze that has no path.
pub const NO_PATH: &str = "NO FOUND";

/// Set for a program whose greeting may end with a number of placements. Earlier releases do not
/// set it, and would refuse that greeting.
pub const OFFER_PLACEMENTS: &str = "MAZEBENCH_PLACEMENTS";

/// The first line that a program prints.
pub fn greeting(is_canonical: bool) -> &'static str {
    if is_canonical { "mazebench 1 canonical" } else { "mazebench 1 any" }
}
