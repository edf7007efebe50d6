//! The time, and how much of it a thread spent waiting for a core.

use std::{fs::File, io::Seek, sync::LazyLock, time::Instant};

use procfs_core::{FromRead, process::Schedstat};

/// Both readings are nanoseconds since some fixed moment. Tests make up their own.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) now: fn() -> u64,
    /// How long this thread has been ready to run while another had the core.
    pub(super) waited: fn() -> u64,
}

impl Clock {
    pub(super) const REAL: Self = Self { now, waited };
}

fn now() -> u64 {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed().as_nanos() as u64
}

/// A thread's CPU clock would not do: it also falls behind when a solver sleeps, or hands its work
/// to other threads, and that is no fault of the machine.
fn waited() -> u64 {
    thread_local! {
        static FILE: Option<File> = File::open("/proc/thread-self/schedstat").ok();
    }
    let read = |mut file: &File| file.rewind().ok().and_then(|()| Schedstat::from_read(file).ok());
    FILE.with(|file| file.as_ref().and_then(read).map_or(0, |counts| counts.run_delay))
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Duration};

    use super::*;

    #[test]
    fn the_clock_counts_nanoseconds() {
        let began = now();
        thread::sleep(Duration::from_millis(1));
        assert!(now() - began >= 1_000_000);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn threads_that_outnumber_the_cores_are_seen_to_wait() {
        let spin = || {
            let (began, before) = (now(), waited());
            while now() - began < 50_000_000 {}
            waited() - before
        };
        let threads =
            Vec::from_iter((0..3 * crate::race::machine::cores()).map(|_| thread::spawn(spin)));
        assert!(threads.into_iter().map(|thread| thread.join().unwrap()).sum::<u64>() > 0);
    }
}
