//! Runtimes that keep a stack limit of their own, and pay no heed to the system's.

use std::{ffi::OsString, path::Path};

use super::Program;

/// What such a runtime needs for itself, beside the stack that it gives to the program.
const OWN_STACK: u64 = 8 << 20;

#[derive(Clone, Copy)]
pub struct Runtime {
    pub name: &'static str,
    /// Its flag for the stack, up to the number of KiB, and after it.
    pub flag: [&'static str; 2],
    /// With less, it will not start.
    pub least_stack: u64,
}

const NODE: Runtime = Runtime { name: "node", flag: ["--stack-size=", ""], least_stack: 128 << 10 };
const RUNTIMES: [Runtime; 3] = [
    Runtime { name: "java", flag: ["-Xss", "k"], least_stack: 256 << 10 },
    NODE,
    Runtime { name: "nodejs", ..NODE },
];

impl Runtime {
    /// The one that a command mentions, and whether that is the program itself, with no stack set.
    pub fn of(command: &[OsString]) -> Option<(Self, bool)> {
        let line: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
        let mut words = line.iter().flat_map(|word| word.split_whitespace());
        let named = |word: &str| {
            RUNTIMES.into_iter().find(|runtime| Path::new(word).ends_with(runtime.name))
        };
        let runtime = words.find_map(named)?;
        let is_set = line.iter().any(|word| word.starts_with(runtime.flag[0]));
        Some((runtime, named(&line[0]).is_some() && !is_set))
    }

    /// Moves the program's stack limit into the runtime's own flag.
    pub fn pass_stack(self, program: &mut Program) {
        let [flag, unit] = self.flag;
        program.command.insert(1, format!("{flag}{}{unit}", program.limits.stack >> 10).into());
        program.limits.stack += OWN_STACK;
    }
}
