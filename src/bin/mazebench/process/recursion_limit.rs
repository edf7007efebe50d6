//! The setting that limits a program's recursion, and how to change it from outside.

use std::path::Path;

use super::{Program, Run, Runtime, death::has_met_recursion_limit, hard_stack_limit};

/// Runs the script in `sys.argv[1]` under the recursion limit `DEPTH`, whatever limit it asks for.
const PYTHON_PRELUDE: &str = "import os, runpy, sys
sys.setrecursionlimit(DEPTH)
sys.setrecursionlimit = lambda depth: None
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name='__main__')";
const USUAL_PYTHON_DEPTH: u64 = 1000;

#[derive(Clone, Copy)]
pub enum RecursionLimit {
    /// The system's limit on the stack, in bytes.
    System,
    /// A runtime's flag for its stack, in bytes.
    Flag(Runtime),
    /// Python's recursion limit, in calls. The script is the word of the command at this position.
    Python(usize),
}

impl RecursionLimit {
    /// The one that stopped a run with this `stderr`, unless the command hides it from us.
    pub fn of(program: &Program, stderr: &str) -> Option<Self> {
        let words: Vec<_> = program.command.iter().map(|word| word.to_string_lossy()).collect();
        if has_met_recursion_limit(stderr) {
            let name = Path::new(&*words[0]).file_name()?.to_str()?;
            let script = (1..words.len()).find(|&at| !words[at].starts_with('-'))?;
            let is_python = name.starts_with("python") || name.starts_with("pypy");
            let is_script = Path::new(&*words[script]).is_file() && words[script - 1] != "-m";
            return (is_python && is_script).then_some(Self::Python(script));
        }
        Some(Runtime::named(&words[0]).map_or(Self::System, Self::Flag))
    }

    /// The least that is worth trying.
    pub fn least(self, program: &Program) -> u64 {
        match self {
            Self::System => program.limits.stack,
            Self::Flag(runtime) => runtime.least_stack,
            Self::Python(_) => USUAL_PYTHON_DEPTH,
        }
    }

    /// More than any recursion that ends could need on this many cells, or all that can be had.
    pub fn ample(self, program: &Program, cells: usize) -> u64 {
        let stack = program.ample_stack(cells).min(hard_stack_limit());
        match self {
            Self::System => stack,
            Self::Flag(runtime) => stack.min(runtime.most_stack),
            Self::Python(_) => 4 * cells as u64 + 1000 * USUAL_PYTHON_DEPTH,
        }
    }

    /// The program with this limit at `setting`, for an input of so many cells.
    pub fn set(self, program: &Program, setting: u64, cells: usize) -> Program {
        match self {
            Self::System => program.with_stack(setting),
            Self::Flag(runtime) => runtime.with_stack(program, setting),
            Self::Python(script) => {
                // Calls through C take some of the system's stack too, as all calls did before 3.11.
                let mut program = program.with_stack(program.ample_stack(cells));
                let prelude = PYTHON_PRELUDE.replace("DEPTH", &setting.to_string());
                program.command.splice(script..script, ["-c".into(), prelude.into()]);
                program
            }
        }
    }

    /// Whether a run ended as it would if this limit were too low.
    pub fn has_stopped(self, run: &Run) -> bool {
        run.fatal_message().is_some_and(|death| death.overflow.is_some())
            || run.is_segfault() && !matches!(self, Self::Python(_))
    }
}
