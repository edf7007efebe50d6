//! Runtimes that keep a stack limit of their own, and pay no heed to the system's.

use std::{ffi::OsString, path::Path};

use super::{Program, hard_stack_limit};

/// What such a runtime needs for itself, beside the stack that it gives to the program.
const OWN_STACK: u64 = 8 << 20;

#[derive(Clone, Copy)]
pub struct Runtime {
    pub name: &'static str,
    /// Its flag for the stack, up to the number of KiB, and after it.
    pub flag: [&'static str; 2],
    /// With less, it will not start.
    pub least_stack: u64,
    /// Nor will it with more.
    pub most_stack: u64,
}

const NODE: Runtime = Runtime {
    name: "node",
    flag: ["--stack-size=", ""],
    least_stack: 128 << 10,
    most_stack: 2047 << 20,
};
const RUNTIMES: [Runtime; 3] = [
    Runtime { name: "java", flag: ["-Xss", "k"], least_stack: 256 << 10, most_stack: 1 << 30 },
    NODE,
    Runtime { name: "nodejs", ..NODE },
];

impl Runtime {
    /// The one that a command mentions, and whether that is the program itself, with no stack set.
    pub fn of(command: &[OsString]) -> Option<(Self, bool)> {
        let line: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
        let runtime = line.iter().flat_map(|word| word.split_whitespace()).find_map(Self::named)?;
        let is_set = line.iter().any(|word| word.starts_with(runtime.flag[0]));
        Some((runtime, Self::named(&line[0]).is_some() && !is_set))
    }

    pub fn named(path: &str) -> Option<Self> {
        RUNTIMES.into_iter().find(|runtime| Path::new(path).ends_with(runtime.name))
    }

    /// Its own flag, set to `stack`.
    pub fn flag_for(self, stack: u64) -> String {
        let [flag, unit] = self.flag;
        format!("{flag}{}{unit}", stack >> 10)
    }

    /// A program that it runs, with `stack` in its own flag, in place of any that was there.
    pub fn with_stack(self, program: &Program, stack: u64) -> Program {
        let mut program = program.with_stack((stack + OWN_STACK).min(hard_stack_limit()));
        program.command.retain(|word| !word.to_string_lossy().starts_with(self.flag[0]));
        program.command.insert(1, self.flag_for(stack).into());
        program
    }
}
