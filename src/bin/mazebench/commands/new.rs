//! `mazebench new`

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::{console, status::Status};

/// Write a breadth-first search for you to edit, and scripts that build and race it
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
    /// The file to edit, its driver, and the rest of the script that builds them.
    fn starter(self) -> ([(&'static str, &'static str); 2], String) {
        let link = source!(".", "link.sh").1;
        let (files, (_, build), link) = match self {
            Self::C => {
                ([source!("c", "bfs.c"), source!("c", "driver.c")], source!("c", "build.sh"), link)
            }
            Self::Cpp => (
                [source!("cpp", "bfs.cpp"), source!("cpp", "driver.cpp")],
                source!("cpp", "build.sh"),
                link,
            ),
            Self::Rust => (
                [source!("rust", "bfs.rs"), source!("rust", "driver.rs")],
                source!("rust", "build.sh"),
                "",
            ),
            Self::Python => (
                [source!("python", "bfs.py"), source!("python", "driver.py")],
                source!("python", "build.sh"),
                "",
            ),
            Self::Java => (
                [source!("java", "Bfs.java"), source!("java", "Driver.java")],
                source!("java", "build.sh"),
                "",
            ),
        };
        let offer =
            if matches!(self, Self::Python | Self::Java) { "" } else { source!(".", "offer.sh").1 };
        (files, [source!(".", "build.sh").1, offer, build, link].concat())
    }
}

impl New {
    pub fn run(self) -> Result<Status> {
        let (folder, ([search, driver], build)) = (&self.folder, self.language.starter());
        let write = || {
            fs::create_dir_all(folder)?;
            ensure!(fs::read_dir(folder)?.next().is_none(), "it is not empty");
            for (name, text) in [search, driver] {
                File::create_new(folder.join(name))?.write_all(text.as_bytes())?;
            }
            for (name, text) in [("build", &*build), ("race", source!(".", "race.sh").1)] {
                create_script(&folder.join(name))?.write_all(text.as_bytes())?;
            }
            Ok(())
        };
        write().with_context(|| format!("cannot write into {}", folder.display()))?;
        let [search, race] =
            [search.0, "race"].map(|name| console::shell_line([folder.join(name)]));
        console::print(format!("Edit {search}, and race it with {race}\n"))?;
        Ok(Status::Passed)
    }
}

fn create_script(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    options.write(true).create_new(true).open(path)
}
