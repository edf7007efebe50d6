//! `mazebench new`

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::{console, finding::Finding};

/// Write a breadth-first search for you to edit, and a script that races it
#[derive(Args)]
#[command(after_help = "Example:\n  mazebench new cpp mine\n  mine/race")]
pub struct New {
    /// It needs only that language's usual compiler or interpreter
    language: Language,
    /// A new or empty folder. The program races under its name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    C,
    #[value(alias = "c++")]
    Cpp,
    Rust,
    Python,
    Java,
}

/// A file's name and text.
macro_rules! source {
    ($folder:literal, $name:literal) => {
        ($name, include_str!(concat!("../../../../starters/", $folder, "/", $name)))
    };
}

impl Language {
    /// The file to edit and its driver, the line of `race` that builds them, and what it then runs.
    fn starter(self) -> ([(&'static str, &'static str); 2], &'static str, &'static str) {
        match self {
            Self::C => (
                [source!("c", "bfs.c"), source!("c", "driver.c")],
                r#"${CC:-cc} -O2 -Wall -o "$here/bfs" "$here/driver.c""#,
                "$quoted/bfs",
            ),
            Self::Cpp => (
                [source!("cpp", "bfs.cpp"), source!("cpp", "driver.cpp")],
                r#"${CXX:-c++} -std=c++17 -O2 -Wall -o "$here/bfs" "$here/driver.cpp""#,
                "$quoted/bfs",
            ),
            Self::Rust => (
                [source!("rust", "bfs.rs"), source!("rust", "driver.rs")],
                r#"rustc --edition 2021 -C opt-level=3 -o "$here/bfs" "$here/driver.rs""#,
                "$quoted/bfs",
            ),
            Self::Python => (
                [source!("python", "bfs.py"), source!("python", "driver.py")],
                "# Python needs no building.",
                "python3 $quoted/driver.py $quoted/bfs.py",
            ),
            Self::Java => (
                [source!("java", "Bfs.java"), source!("java", "Driver.java")],
                r#"javac -d "$here/classes" "$here"/*.java"#,
                "java -cp $quoted/classes Driver",
            ),
        }
    }
}

impl New {
    pub fn run(self) -> Result<Finding> {
        let (folder, ([search, driver], build, command)) = (&self.folder, self.language.starter());
        let script =
            source!(".", "race.sh").1.replace("@BUILD@", build).replace("@COMMAND@", command);
        let write = || {
            fs::create_dir_all(folder)?;
            ensure!(fs::read_dir(folder)?.next().is_none(), "it is not empty");
            for (name, text) in [search, driver] {
                File::create_new(folder.join(name))?.write_all(text.as_bytes())?;
            }
            Ok(create_script(&folder.join("race"))?.write_all(script.as_bytes())?)
        };
        write().with_context(|| format!("cannot write into {}", folder.display()))?;
        let [search, race] =
            [search.0, "race"].map(|name| console::shell_line([folder.join(name)]));
        console::print(format!("Edit {search}, and race it with {race}\n"))?;
        Ok(Finding::Clean)
    }
}

fn create_script(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    options.write(true).create_new(true).open(path)
}
