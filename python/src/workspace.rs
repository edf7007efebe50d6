//! The buffers that a thread keeps from call to call.

use std::cell::RefCell;

use mazebench::solvers::{Answer, Auto, Isa, Solver};

/// Larger buffers are given back after a call.
const MOST_BYTES_KEPT: usize = 64 << 20;

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

pub struct Workspace {
    pub solver: Auto,
    pub answers: Vec<Answer>,
    /// The distances from which directions, or narrower distances, are made.
    pub fields: Vec<u32>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self { solver: Auto::new(Isa::default()), answers: Vec::new(), fields: Vec::new() }
    }
}

/// `work` must run no Python code, which could call back into the extension.
pub fn with<R>(work: impl FnOnce(&mut Workspace) -> R) -> R {
    WORKSPACE.with_borrow_mut(work)
}

pub fn release_if_large() {
    with(|workspace| {
        let solver_bytes = workspace.solver.scratch_bytes().unwrap_or(0);
        if solver_bytes + size_of_val(&workspace.fields[..]) > MOST_BYTES_KEPT {
            *workspace = Workspace::default();
        }
    });
}
