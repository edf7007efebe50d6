//! The words that both sides of the program protocol know. `docs/programs.md` describes it.

/// The reply to `load`.
pub const READY: &str = "ready";
/// The answer to a maze that has no path.
pub const NO_PATH: &str = "NO FOUND";

/// The environment variable that invites a program to end its greeting with a number of placements.
pub const OFFER_PLACEMENTS: &str = "MAZEBENCH_PLACEMENTS";

/// The first line that a program prints.
pub fn greeting(is_canonical: bool) -> &'static str {
    if is_canonical { "mazebench 1 canonical" } else { "mazebench 1 any" }
}
