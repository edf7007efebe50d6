//! The terminal: data on stdout, and everything else on stderr.

use std::{
    ffi::OsStr,
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    thread,
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mazebench::support::printable;
use serde::Serialize;

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// Prints a command's whole result. A reader that has left does not change its exit code.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if !is_closed_pipe(&error) => {
            Err(anyhow::Error::new(error).context("cannot write to stdout"))
        }
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Unlike `eprintln!`, this does not panic when stderr is closed or full.
pub fn say(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable_lines(message));
}

pub fn printable_lines(message: impl Display) -> String {
    message.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
}

pub fn warn(message: impl Display) {
    say("warning", message);
}

/// It is drawn only on a terminal, and leaves nothing behind.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:24!} {wide_bar} {percent:>3}%  {eta} left");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// Where the bar cannot be drawn, says now and then how far it has got, for as long as it lives.
pub fn report_now_and_then(bar: &ProgressBar) {
    const PAUSE: Duration = Duration::from_secs(10);
    let (is_hidden, bar) = (bar.is_hidden(), bar.downgrade());
    let report = move || {
        while let ((), Some(bar)) = (thread::sleep(PAUSE), bar.upgrade()) {
            let (done, all) = (bar.position(), bar.length().unwrap_or_default());
            say("progress", format_args!("{done} of {all} runs; {}", bar.message()));
        }
    };
    // Without the thread, only these lines are lost.
    is_hidden.then(|| thread::Builder::new().spawn(report));
}

/// Words as a command line, quoted so that a shell reads them back the same.
pub fn shell_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let words: Vec<_> =
        words.into_iter().map(|word| word.as_ref().to_string_lossy().into_owned()).collect();
    let line = shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str));
    line.expect("only a NUL is ever refused")
}
