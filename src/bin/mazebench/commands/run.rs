//! `mazebench run`

use std::{
    env, io,
    io::{Seek, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use indicatif::ProgressBar;
use mazebench::{
    Error, MoveOrder,
    race::{MazeSummary, Race, Record, Row, Shard},
    solvers::{Entrant, Isa},
    verify::{Fault, Mismatch},
};

use crate::{
    console,
    finding::Finding,
    flags::{Input, Selection, entrants, solver_help, unless_skipped},
    output_file::OutputFile,
};

/// Race solvers over a batch of mazes, and verify every answer
///
/// By default, the named solvers race on 10,000 mazes each of random, kruskal and backtracker.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench run
  mazebench run --workload all --solver ring,auto --count 1000 --out run.json
  mazebench run --input arena.map --scen arena.map.scen --solver all")]
#[command(group(ArgGroup::new("reading").multiple(true).args(["format", "scen", "start", "goal", "open"]).requires("input")))]
pub struct Run {
    #[arg(long, value_name = "LIST", value_delimiter = ',', help = solver_help("Solvers, or all"))]
    solver: Vec<String>,
    /// Numbers of threads [default: all cores]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    threads: Vec<usize>,
    /// The order that breaks ties between shortest paths [default: UDLR, or the input format's]
    #[arg(long)]
    order: Option<MoveOrder>,
    /// The instruction set: auto, avx512, avx2, neon or baseline
    #[arg(long, default_value = "auto")]
    isa: Isa,
    /// Race on the mazes of this file, or of stdin for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["workload", "size", "seed", "ends"])]
    input: Option<PathBuf>,
    /// Take only part K of N of the mazes; `merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print the record in place of the table
    #[arg(long)]
    json: bool,
    /// Save the record
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: Input,
}

impl Run {
    pub fn run(self) -> Result<Finding> {
        let inputs = self.input.iter().flat_map(|path| self.reading.files(path));
        let out = self.out.as_deref().map(|out| OutputFile::check(out, inputs)).transpose()?;
        let mut race = Race::new(if self.solver.is_empty() {
            Entrant::named()
        } else {
            entrants(&self.solver)?
        })
        .isa(self.isa);
        if !self.threads.is_empty() {
            race = race.threads(self.threads.iter().copied());
        }
        if cfg!(debug_assertions) {
            console::warn("this is a debug build, so its times mean nothing; build with --release");
        }
        let mut record = match &self.input {
            Some(path) => self.race_file(race, path)?,
            None => self.race_generated(race)?,
        };
        record.config.shard = self.shard;
        record.config.command =
            Some(format!("mazebench {}", console::shell_line(env::args_os().skip(1))));

        // Try both, so that a full disk on one side does not lose the run.
        let json = console::json(&record)?;
        let saved = out.map_or(Ok(()), |file| file.write(|out| out.write_all(json.as_bytes())));
        let printed = console::print(if self.json { json } else { record.to_string() });
        for (row, mismatch) in
            record.results.iter().filter_map(|row| Some((row, row.first_mismatch.as_ref()?)))
        {
            console::say("error", self.describe(&record, row, mismatch));
        }
        saved.and(printed)?;
        Ok(Finding::clean_if(record.is_verified()))
    }

    fn race_generated(&self, race: Race) -> Result<Record> {
        let all_series = self.selection.series("random,kruskal,backtracker")?;
        let indices = self.own_part(self.selection.indices(10_000)?)?;
        // A workload that cannot be drawn should fail before the others have been raced.
        let mut drawable = Vec::new();
        for (series, is_optional) in &all_series {
            drawable.extend(
                unless_skipped(series.maze(indices.start), *is_optional)?
                    .map(|_| (series, *is_optional)),
            );
        }

        let progress = console::progress_bar(
            (indices.end - indices.start).saturating_mul(drawable.len() as u64),
        );
        let race = with_progress(race.order(self.order.unwrap_or_default()), &progress);
        let mut records = Vec::new();
        for (series, is_optional) in drawable {
            progress.set_message(format!("{} {}", series.workload(), series.size()));
            records.extend(unless_skipped(race.run(series, indices.clone()), is_optional)?);
        }
        let joined = records.into_iter().reduce(|mut all, more| {
            all.results.extend(more.results);
            all
        });
        joined.context("no workload could be drawn")
    }

    /// Reads the file twice, to count and check it and then to race, so that it need not be held.
    fn race_file(&self, race: Race, path: &Path) -> Result<Record> {
        let (name, mut bytes) = Input::open_file(Some(path))?;
        let file = if path.is_file() {
            std::fs::File::open(path)?
        } else {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut bytes, &mut copy)
                .with_context(|| format!("cannot keep a copy of {name}"))?;
            copy
        };
        let read = || {
            (&file).rewind()?;
            self.reading.mazes(&name, &file)
        };

        let mut summary = MazeSummary::default();
        read()?.try_for_each(|maze| maze.map(|maze| summary.add(&maze)))?;
        let asked = self.selection.indices(summary.count)?;
        ensure!(
            asked.start < summary.count,
            "{name} has {} mazes, so there are none from index {}",
            summary.count,
            asked.start
        );
        let indices = self.own_part(asked.start..asked.end.min(summary.count))?;

        let mazes = read()?.without_warnings();
        let progress =
            console::progress_bar(indices.end - indices.start).with_message(name.clone());
        let race = with_progress(race.order(self.order.unwrap_or(mazes.format.order())), &progress);
        let invalid = |error: anyhow::Error| Error::Invalid(format!("{error:#}"));
        let mazes =
            || Ok(read().map_err(invalid)?.without_warnings().map(|maze| maze.map_err(invalid)));
        let short_name = path
            .file_name()
            .filter(|_| path != "-")
            .map_or(name.as_str().into(), |name| name.to_string_lossy());
        Ok(race.run_stream(&short_name, &summary, indices, mazes)?)
    }

    fn own_part(&self, indices: Range<u64>) -> Result<Range<u64>> {
        let Some(shard) = self.shard else { return Ok(indices) };
        let count = indices.end - indices.start;
        ensure!(shard.of <= count, "{count} mazes cannot be split into {} shards", shard.of);
        Ok(shard.part_of(indices))
    }

    fn describe(&self, record: &Record, row: &Row, mismatch: &Mismatch) -> String {
        let mut words = match &self.input {
            Some(path) => {
                [vec!["--input".to_owned(), path.display().to_string()], self.reading.words()]
                    .concat()
            }
            None => {
                let (size, seed) =
                    (format!("{}x{}", row.rows, row.cols), record.config.seed.to_string());
                let words = [
                    "--workload",
                    &row.workload,
                    "--size",
                    &size,
                    "--ends",
                    &record.config.ends,
                    "--seed",
                    &seed,
                ];
                words.map(str::to_owned).into()
            }
        };
        let (index, config) = (mismatch.index.to_string(), &record.config);
        let rest = [
            "--first",
            &index,
            "--count",
            "1",
            "--order",
            &config.order,
            "--isa",
            &record.machine.isa,
            "--solver",
            &row.solver,
        ];
        words.extend(rest.map(str::to_owned));
        let remedy = match mismatch.fault {
            Fault::QueueFull => {
                "\n  the ring is full; give it more room with --solver ring:capacity=N (`stress queue` finds N)"
            }
            _ => "",
        };
        format!(
            "{} failed on {} of {} {} mazes, first with {mismatch}{remedy}\n  reproduce with: mazebench run {}",
            row.solver,
            row.mismatches,
            row.mazes,
            row.workload,
            console::shell_line(words)
        )
    }
}

fn with_progress(race: Race, progress: &ProgressBar) -> Race {
    let progress = progress.clone();
    race.on_round(move |mazes| progress.inc(mazes))
}
