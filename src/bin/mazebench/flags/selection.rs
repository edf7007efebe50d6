//! Choosing generated mazes.

use std::ops::Range;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use mazebench::{
    Error, Size,
    generators::{Ends, Series, Workload},
};

use crate::{console, judge::Judge};

#[derive(Args)]
#[command(next_help_heading = "Choosing mazes")]
pub struct Selection {
    #[arg(long, value_name = "LIST", value_delimiter = ',', help = workload_help())]
    workload: Vec<String>,
    /// Sizes, each ROWSxCOLS or N [default: 100x100]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub size: Vec<Size>,
    /// How many, for each workload and size
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=u64::MAX))]
    pub count: Option<u64>,
    /// The index of the first
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    pub first: u64,
    /// A seed always gives the same mazes
    #[arg(long, value_name = "N", default_value_t = Series::DEFAULT_SEED)]
    pub seed: u64,
    /// corners (the default), or random open cells
    #[arg(long)]
    pub ends: Option<Ends>,
}

fn workload_help() -> String {
    let names: Vec<String> = Workload::all().iter().map(Workload::to_string).collect();
    format!(
        "Workloads, or all: {}; parameters follow, as in random:density=0.35:solvable",
        names.join(", ")
    )
}

impl Selection {
    /// The workloads asked for, or else those of `default`, each once. The flag says whether it
    /// came only from `all`.
    pub fn workloads(&self, default: &str) -> Result<Vec<(Workload, bool)>> {
        let given = self.workload.join(",");
        let names: Vec<&str> = if self.workload.is_empty() { default } else { &given }
            .split(',')
            .map(str::trim)
            .collect();
        let mut workloads: Vec<(Workload, bool)> = Vec::new();
        for &name in &names {
            for workload in if name == "all" { Workload::all() } else { vec![name.parse()?] } {
                let spelling = workload.to_string();
                if workloads.iter().all(|(known, _)| known.to_string() != spelling) {
                    workloads.push((workload, !names.contains(&spelling.as_str())));
                }
            }
        }
        Ok(workloads)
    }

    /// The sizes asked for, or else `default`, each once.
    pub fn sizes(&self, default: Size) -> Vec<Size> {
        let is_new = |&(at, size): &(usize, &Size)| !self.size[..at].contains(size);
        let given = self.size.iter().enumerate().filter(is_new).map(|(_, &size)| size);
        given.chain(self.size.is_empty().then_some(default)).collect()
    }

    /// Each workload at each size, and whether it may be skipped.
    pub fn series(&self, default: &str) -> Result<Vec<(Series, bool)>> {
        self.series_at(default, &self.sizes(Judge::default().usual_size()?))
    }

    pub fn series_at(&self, default: &str, sizes: &[Size]) -> Result<Vec<(Series, bool)>> {
        let at_each_size = |(workload, is_optional): (Workload, bool)| {
            sizes.iter().map(move |&size| {
                (
                    Series::new(workload.clone(), size)
                        .ends(self.ends.unwrap_or_default())
                        .seed(self.seed),
                    is_optional,
                )
            })
        };
        Ok(self.workloads(default)?.into_iter().flat_map(at_each_size).collect())
    }

    pub fn indices(&self, default_count: u64) -> Result<Range<u64>> {
        let end = self.first.checked_add(self.count.unwrap_or(default_count));
        Ok(self.first
            ..end.with_context(|| {
                format!("--first plus --count is past the limit of {}", u64::MAX)
            })?)
    }
}

/// `all` passes over a workload that cannot be drawn at some size, with a note.
pub fn unless_skipped<T>(result: Result<T, Error>, is_optional: bool) -> Result<Option<T>> {
    match result {
        Err(Error::Unsolvable(why)) if is_optional => {
            console::say("note", format_args!("skipped: {why}"));
            Ok(None)
        }
        result => Ok(Some(result?)),
    }
}
