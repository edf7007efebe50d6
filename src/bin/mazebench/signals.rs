//! Ctrl-C, and the other ways of being asked to stop.

use std::{
    io,
    sync::OnceLock,
    time::{Duration, Instant},
};

/// How long a run that has nothing to show yet may go on after a signal, to finish its first round.
const GRACE: Duration = Duration::from_secs(4);

static FIRST: OnceLock<Signal> = OnceLock::new();

#[derive(Clone, Copy)]
pub struct Signal {
    number: u8,
    came: Instant,
}

impl Signal {
    /// The first that was caught.
    pub fn caught() -> Option<Self> {
        FIRST.get().copied()
    }

    /// Whether one was caught so long ago that nothing is worth waiting for any more.
    pub fn is_overdue() -> bool {
        Self::caught().is_some_and(|signal| signal.came.elapsed() > GRACE)
    }

    pub fn exit_code(self) -> u8 {
        128 + self.number
    }
}

/// What the first signal does. A second always ends the command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnSignal {
    #[cfg(unix)]
    Exit,
    /// The command watches [`Signal::caught`], and saves what it can.
    WindUp,
}

/// Catches signals from now on. However the command then ends, it leaves no process behind.
#[cfg(unix)]
pub fn catch(on_signal: OnSignal) -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    /// `timeout` signals its child and then the child's group, which is one request, not two.
    const ECHO: Duration = Duration::from_millis(250);

    static IS_CATCHING: AtomicBool = AtomicBool::new(false);
    if IS_CATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let hangup = is_fatal(SIGHUP).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let listen = move || {
        for number in signals.forever() {
            let signal = Signal { number: number as u8, came: Instant::now() };
            if on_signal == OnSignal::Exit || FIRST.get_or_init(|| signal).came.elapsed() > ECHO {
                crate::process::stop_all();
                std::process::exit(signal.exit_code().into());
            }
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub fn catch(_: OnSignal) -> io::Result<()> {
    Ok(())
}

/// Whether a signal is known not to be ignored, as SIGHUP is under `nohup`.
#[cfg(unix)]
fn is_fatal(signal: i32) -> bool {
    use procfs_core::{FromRead, process::Status};

    Status::from_file("/proc/self/status")
        .is_ok_and(|status| status.sigign >> (signal - 1) & 1 == 0)
}
