//! The processes that outside programs start, so that they can be weighed and none is left behind.
//!
//! Each run leads a process group, which is killed when the run ends. On Linux, a process that
//! leaves its group is adopted by us once its parent dies, and killed then.

use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError},
};

use rustix::process::{
    Pid, Signal, WaitOptions, getpgid, getpid, kill_process, kill_process_group, waitpid,
};
use wait4::{ResUse, Wait4};

/// The leaders of the runs in progress. They are not reaped while listed, so their ids stay theirs.
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn start(command: &mut Command) -> io::Result<Child> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid()))?;
    // A program is set to die with the thread that started it, and rayon's threads outlive any other.
    rayon::scope(|_| {
        let mut running = running();
        let child = command.process_group(0).spawn()?;
        running.push(Pid::from_child(&child));
        Ok(child)
    })
}

/// Kills what is left of a run, and returns how its leader ended.
pub(super) fn finish(mut child: Child) -> io::Result<ResUse> {
    let (leader, mut running) = (Pid::from_child(&child), running());
    kill_run(leader);
    let ended = child.wait4();
    running.retain(|&other| other != leader);
    kill_orphans(&running);
    ended
}

/// Kills every run, and keeps any more from starting or finishing. The process must then exit.
pub fn stop_all() {
    let running = running();
    running.iter().copied().for_each(kill_run);
    kill_orphans(&[]);
    std::mem::forget(running);
}

/// It is no error if they have all gone already.
fn kill_run(leader: Pid) {
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
}

/// Kills our children, but for the runs in progress. Each death may leave us more.
fn kill_orphans(running: &[Pid]) {
    let is_spared = |&child: &Pid| {
        running.contains(&child) || getpgid(Some(child)).is_ok_and(|group| running.contains(&group))
    };
    while let Some(orphan) = children(getpid()).find(|child| !is_spared(child)) {
        if kill_process(orphan, Signal::KILL).is_err()
            || waitpid(Some(orphan), WaitOptions::empty()).is_err()
        {
            return;
        }
    }
}

/// The memory that a process and its descendants hold now. It is 0 where there is no `/proc`.
pub(super) fn resident_bytes(leader: Pid) -> u64 {
    // Until the launcher has become the program, the memory is ours.
    let words = fs::read_to_string(format!("/proc/{}/cmdline", leader.as_raw_nonzero()));
    if words.is_ok_and(|words| words.split('\0').nth(1) == Some(super::LAUNCH)) {
        return 0;
    }
    let (mut family, mut next) = (vec![leader], 0);
    while let Some(&process) = family.get(next) {
        family.extend(children(process));
        next += 1;
    }
    // A forked child shares its parent's pages. Dividing them among those who share is slower.
    let (file, field) =
        if family.len() > 1 { ("smaps_rollup", "Pss:") } else { ("status", "VmRSS:") };
    family.into_iter().map(|process| proc_bytes(process, file, field)).sum()
}

pub(super) fn stack_bytes(process: Pid) -> u64 {
    proc_bytes(process, "status", "VmStk:")
}

/// Linux starts a child's peak memory from its parent's, so only a peak above this is its own.
pub(super) fn inherited_peak_bytes() -> u64 {
    proc_bytes(getpid(), "status", "VmHWM:")
}

/// procfs refuses a whole file for one field that it lacks, as it does in some sandboxes. A limit on memory
/// would then never be met, so only the wanted field is read.
fn proc_bytes(process: Pid, file: &str, field: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/{file}", process.as_raw_nonzero()))
        .unwrap_or_default();
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok());
    kib.unwrap_or(0) << 10
}

fn children(parent: Pid) -> impl Iterator<Item = Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
        .into_iter()
        .flatten()
        .flatten();
    threads.flat_map(|thread| {
        let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect::<Vec<_>>()
    })
}
