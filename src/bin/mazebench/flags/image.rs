//! The `--image` flag.

use std::path::Path;

use anyhow::{Result, bail};
use mazebench::Maze;

use crate::{
    console,
    output_file::OutputFile,
    pictures::{ImageKind, write_image},
};

/// An image file, which takes the first maze that it is offered.
pub struct Image {
    file: OutputFile,
    kind: ImageKind,
    scale: Option<u16>,
    offered: u64,
}

impl Image {
    pub fn new<'a>(
        path: &Path,
        scale: Option<u16>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let kind = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => ImageKind::Svg,
            Some(extension) if extension == "png" => ImageKind::Png,
            _ => bail!("--image {} must end in .svg or .png", path.display()),
        };
        Ok(Self { file: OutputFile::check(path, inputs)?, kind, scale, offered: 0 })
    }

    pub fn offer(
        &mut self,
        maze: &Maze,
        path: impl FnOnce() -> Option<mazebench::Path>,
    ) -> Result<()> {
        self.offered += 1;
        match self.offered {
            1 => self
                .file
                .write(|out| write_image(out, self.kind, maze, path().as_ref(), self.scale))?,
            2 => console::say("note", "--image shows only the first maze"),
            _ => {}
        }
        Ok(())
    }
}
