//! The command, run as a user runs it.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod any_grid;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod endless;
#[cfg(unix)]
mod judges;
#[cfg(unix)]
mod keeping;
mod manual;
#[cfg(unix)]
mod programs;
mod records;
mod run;
#[cfg(unix)]
mod runtimes;
mod shell;
mod solve;
mod stress;
