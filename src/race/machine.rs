//! Where a race was run.

use std::{env::consts, num::NonZero, thread};

use procfs_core::{CpuInfo, FromRead};
use serde::{Deserialize, Serialize};

use crate::{solvers::Isa, support::IS_DEBUG_BUILD};

/// The hardware and the build that a record's times belong to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name, or its architecture where the system does not give one.
    pub cpu: String,
    /// The cores that the process could use.
    pub cores: usize,
    /// The instruction set that the solvers used.
    pub isa: String,
    /// The operating system and architecture.
    pub os: String,
    /// The compiler.
    pub rustc: String,
    /// The version of mazebench.
    pub version: String,
    /// Whether it was a debug build, whose times mean nothing.
    pub debug: bool,
}

impl Machine {
    pub(super) fn this(isa: Isa) -> Self {
        let cpuinfo = CpuInfo::from_file("/proc/cpuinfo").ok();
        let cpu = cpuinfo.as_ref().and_then(|cpuinfo| cpuinfo.model_name(0));
        Self {
            cpu: cpu.unwrap_or(consts::ARCH).to_owned(),
            cores: cores(),
            isa: isa.to_string(),
            os: format!("{} {}", consts::OS, consts::ARCH),
            rustc: env!("MAZEBENCH_RUSTC").to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            debug: IS_DEBUG_BUILD,
        }
    }
}

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
