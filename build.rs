//! Passes the compiler's version and the profile to the library, which puts them in each saved record.

use std::{env, process::Command};

fn main() {
    let rustc = env::var_os("RUSTC").expect("cargo sets RUSTC");
    let output = Command::new(rustc).arg("--version").output().expect("rustc runs");
    let version = String::from_utf8_lossy(&output.stdout);
    println!("cargo::rustc-env=MAZEBENCH_RUSTC={}", version.trim());
    println!("cargo::rustc-env=MAZEBENCH_PROFILE={}", env::var("PROFILE").expect("cargo sets it"));
    println!("cargo::rerun-if-changed=build.rs");
}
