//! Your own search as a program, so that two builds of it can race each other.
//!
//!     cargo build --release --example serve
//!     mazebench run --program mine=target/release/examples/serve

mod my_search;

use mazebench::solvers::Entrant;
use my_search::{my_bfs, to_my_grid};

fn main() -> std::io::Result<()> {
    Entrant::from_fn("mine", to_my_grid, my_bfs).serve()
}
