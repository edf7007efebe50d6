//! A folder in which to run the command.

use std::{fs, path::PathBuf, process::Command, time::Duration};

use serde_json::Value;
use tempfile::TempDir;

pub const MAZEBENCH: &str = env!("CARGO_BIN_EXE_mazebench");

pub struct Shell(TempDir);

#[derive(Debug)]
pub struct Done {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds one of `tests/programs`, built.
    #[cfg(unix)]
    pub fn with_program(name: &str) -> Self {
        let (shell, source) = (Self::new(), format!("tests/programs/{name}.c"));
        let flags = ["-O0", "-Wall", "-Werror", "-pthread", &source, "-o"];
        assert!(Command::new("cc").args(flags).arg(shell.path(name)).status().unwrap().success());
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are the words of `line`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(MAZEBENCH);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// A line for `sh`, with the command on its PATH.
    #[cfg(unix)]
    pub fn script(&self, line: &str) -> Command {
        let folder = std::path::Path::new(MAZEBENCH).parent().unwrap().display();
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path());
        command.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        command
    }

    #[cfg(unix)]
    pub fn sh(&self, line: &str) -> Done {
        Self::finish(self.script(line), "")
    }

    pub fn feed(&self, line: &str, stdin: impl Into<Vec<u8>>) -> Done {
        Self::finish(self.command(line), stdin)
    }

    fn finish(command: Command, stdin: impl Into<Vec<u8>>) -> Done {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(stdin).timeout(Duration::from_secs(300)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Done {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, line: &str) -> Done {
        self.feed(line, "")
    }
}

impl Done {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self, code: i32) -> Value {
        assert_eq!(self.code, code, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn fails(self, code: i32, saying: &str) -> Self {
        assert!(
            self.code == code && self.err.contains(saying),
            "wanted {code} and {saying:?}: {self:?}"
        );
        self
    }
}
