//! The command, run as a user runs it.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod check;
#[cfg(unix)]
mod keeping;
mod manual;
mod records;
mod run;
mod shell;
mod solve;
mod stress;
