//! Moving AI maps, with their queries.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use mazebench::{
    Maze,
    formats::{ReadOptions, Reader},
};

/// Each map's name, and up to `most` queries, spread evenly over its scenario. That of `x.map` is
/// `x.map.scen` or `x-random-1.scen`.
pub fn in_folder(folder: &Path, most: usize) -> Result<Vec<(String, Vec<Maze>)>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut maps: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    maps.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    let read = |map: &PathBuf| {
        let name = map.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let queries = queries(folder, &name).with_context(|| map.display().to_string())?;
        let step = queries.len().div_ceil(most.max(1)).max(1);
        Ok((name, queries.into_iter().step_by(step).collect()))
    };
    maps.iter().map(read).collect()
}

fn queries(folder: &Path, name: &str) -> Result<Vec<Maze>> {
    let open = |ending: &str| File::open(folder.join(format!("{name}{ending}")));
    let mut reader = Reader::from_file(open(".map")?, ReadOptions::default())?;
    let file =
        open(".map.scen").or_else(|_| open("-random-1.scen")).context("it has no scenario")?;
    reader.ask_scenario(file, None)?;
    std::iter::from_fn(|| reader.read().transpose()).map(|query| Ok(query?)).collect()
}
