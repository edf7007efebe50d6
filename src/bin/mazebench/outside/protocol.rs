//! The words that both sides of the protocol know.

pub const MAZE_HEADER: &str = "{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}";
pub const NO_PATH: &str = crate::judge::Form::NO_FOUND;
pub const READY: &str = "ready";

pub fn greeting(is_canonical: bool) -> &'static str {
    if is_canonical { "mazebench 1 canonical" } else { "mazebench 1 any" }
}
