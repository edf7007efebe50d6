//! `mazebench serve`

use anyhow::Result;
use clap::Args;
use mazebench::solvers::{Entrant, Isa};

use crate::{flags::solver_help, status::Status};

/// Offer a built-in solver to `run --program`, so that two builds can race
#[derive(Args)]
#[command(after_help = "Example:
  mazebench run --program 'old=./old/mazebench serve auto' --program 'new=mazebench serve auto' \\
      --baseline old --fail-above 5")]
pub struct Serve {
    #[arg(help = solver_help("The solver"))]
    solver: Entrant,
    /// The instruction set: auto, avx512, avx2, neon or baseline
    #[arg(long, default_value = "auto")]
    isa: Isa,
}

impl Serve {
    pub fn run(self) -> Result<Status> {
        self.solver.serve_on(self.isa)?;
        Ok(Status::Passed)
    }
}
