//! The command, run as a user runs it.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod check;
mod manual;
mod records;
mod run;
mod shell;
mod solve;
mod stress;
