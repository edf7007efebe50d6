//! The `--image` and `--scale` flags.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use mazebench::Maze;

use crate::{
    console,
    output_file::{OutputFile, STDOUT, refuse_same_file},
    pictures::{ImageKind, write_image},
};

#[derive(Args)]
pub struct Drawing {
    /// Also draw the first maze and its path, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// The pixels along the side of a cell in that image [default: about 800 across]
    #[arg(long, value_name = "N", requires = "image", value_parser = value_parser!(u16).range(1..=256))]
    scale: Option<u16>,
}

impl Drawing {
    /// The image that was asked for, which may not replace any of the `inputs`. The command's other
    /// output goes to `out`, or else to stdout.
    pub fn image<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Path>,
        out: Option<&Path>,
    ) -> Result<Option<Image>> {
        let Some(path) = &self.image else { return Ok(None) };
        let kind = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => ImageKind::Svg,
            Some(extension) if extension == "png" => ImageKind::Png,
            _ => bail!("--image {} must end in .svg or .png", path.display()),
        };
        refuse_same_file([out.unwrap_or(STDOUT.as_ref()), path])?;
        let file = OutputFile::check(path, inputs)?;
        Ok(Some(Image { file, kind, scale: self.scale, offered: 0 }))
    }
}

/// An image file, which takes the first maze that it is offered.
pub struct Image {
    file: OutputFile,
    kind: ImageKind,
    scale: Option<u16>,
    offered: u64,
}

impl Image {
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
