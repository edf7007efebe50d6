//! Running a user's search so that neither a panic nor a deep recursion ends the process.

use std::{
    cell::{Cell, RefCell},
    fmt,
    panic::{self, AssertUnwindSafe},
    slice,
    sync::Once,
    thread,
};

use super::Answer;
use crate::Maze;

/// A search may recurse once a cell. This much for each is several times the size of an ordinary
/// frame in a debug build.
const STACK_PER_CELL: usize = 2 << 10;
/// Added for large frames and for arrays on the stack. Only what is touched takes any memory.
const SPARE_STACK: usize = 256 << 20;
/// What a Rust thread has unless it asks for more.
pub(crate) const USUAL_STACK: usize = 2 << 20;

/// A stack size that is ample for a search of this many cells, with `at_least` bytes beside that.
/// It is smaller only where the system refuses so much.
pub(crate) fn ample_stack(cells: usize, at_least: usize) -> usize {
    let is_granted = |bytes| {
        thread::Builder::new().stack_size(bytes).spawn(|| ()).is_ok_and(|idle| idle.join().is_ok())
    };
    let mut bytes = cells.saturating_mul(STACK_PER_CELL).saturating_add(at_least);
    bytes = bytes.saturating_add(SPARE_STACK).min(isize::MAX as usize);
    while bytes > USUAL_STACK && !is_granted(bytes) {
        bytes /= 2;
    }
    bytes
}

/// Runs `work` on a new thread with a stack of so many bytes, and waits for it. A panic is passed on.
pub(crate) fn on_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> T {
    // Should the recursion never end, Rust prints the thread's name as it aborts.
    let name = thread::current().name().unwrap_or("mazebench").to_owned();
    thread::scope(|scope| {
        let thread = thread::Builder::new().name(name).stack_size(bytes).spawn_scoped(scope, work);
        let thread = thread.expect("the system refused a thread of a size that it had granted");
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// What a panic said, and where.
#[derive(Clone, Debug)]
pub struct Panic {
    pub(crate) message: String,
    /// The file, line and column. It is unknown if the program has since set a panic hook of its own.
    pub(crate) location: Option<String>,
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.location.iter().try_for_each(|location| write!(f, ", at {location}"))
    }
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns its panic without printing it. One fault makes a search panic many
/// times in a race or while a maze is shrunk, and the caller reports it once.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    // Where a panic aborts, the usual message is all that the user will get.
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |panic| match IS_CATCHING.get() {
                true => LAST_LOCATION.set(panic.location().map(ToString::to_string)),
                false => usual(panic),
            }));
        });
    }
    let was_catching = IS_CATCHING.replace(true);
    let done = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    done.map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Panic { message: message.to_owned(), location: LAST_LOCATION.take() }
    })
}

/// After a batch has ended in `panic`, solves each maze alone to learn which of them cause one.
/// Returns their positions, each with its panic.
pub(crate) fn trace_panic(
    mut panic: Panic,
    mazes: &[Maze],
    answers: &mut [Answer],
    mut solve: impl FnMut(&[Maze], &mut [Answer]) -> Result<(), Panic>,
) -> Vec<(usize, Panic)> {
    let mut panics = Vec::new();
    for (position, (maze, answer)) in mazes.iter().zip(answers).enumerate() {
        answer.reset();
        let alone = solve(slice::from_ref(maze), slice::from_mut(answer));
        panics.extend(alone.err().map(|panic| (position, panic)));
    }
    if panics.is_empty() {
        panic.message += " (in the batch that begins here; no maze does it alone)";
        panics.push((0, panic));
    }
    panics
}
