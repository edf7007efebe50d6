//! Racing on generated mazes, or on those of a file.

use std::{ops::Range, path::Path};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use mazebench::{
    Error,
    race::{MazeSummary, Race, Record},
};

use super::Run;
use crate::{
    console,
    flags::unless_skipped,
    input_file::InputFile,
    signals::{self, OnSignal, Signal},
};

impl Run {
    pub(super) fn race_generated(&self, race: Race) -> Result<Record> {
        let all_series = self.selection.series("random,kruskal,backtracker")?;
        let indices = self.own_part(self.selection.indices(if self.program.is_empty() {
            10_000
        } else {
            1000
        })?)?;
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
        let race = watched(race.order(self.order.unwrap_or_default()), &progress)?;
        let mut records = Vec::new();
        for (series, is_optional) in drawable {
            progress.set_message(format!("{} {}", series.workload(), series.size()));
            records.extend(unless_skipped(race.run(series, indices.clone()), is_optional)?);
            if records.last().is_some_and(|record| record.interrupted) {
                break;
            }
        }
        let joined = records.into_iter().reduce(|mut all, more| {
            all.results.extend(more.results);
            all.interrupted = more.interrupted;
            all
        });
        joined.context("no workload could be drawn")
    }

    /// Reads the file twice, to count and check it and then to race, so that it need not be held.
    pub(super) fn race_file(&self, race: Race, path: &Path) -> Result<Record> {
        let file = InputFile::open(Some(path))?;
        let (name, read) = (file.name.clone(), self.reading.repeatable(file)?);

        let (mut summary, mut mazes) = (MazeSummary::default(), read()?);
        mazes.try_for_each(|maze| maze.map(|maze| summary.add(&maze)))?;
        let asked = self.selection.indices(summary.count)?;
        ensure!(
            asked.start < summary.count,
            "{name} has {} mazes, so there are none from index {}",
            summary.count,
            asked.start
        );
        let indices = self.own_part(asked.start..asked.end.min(summary.count))?;

        let order = self.order.unwrap_or(mazes.form.order.0);
        let progress =
            console::progress_bar(indices.end - indices.start).with_message(name.clone());
        let race = watched(race.order(order), &progress)?;
        let invalid = |error: anyhow::Error| Error::Invalid(format!("{error:#}"));
        let reread = || Ok(read().map_err(invalid)?.map(|maze| maze.map_err(invalid)));
        let short_name = path
            .file_name()
            .filter(|_| path != "-")
            .map_or(name.as_str().into(), |name| name.to_string_lossy());
        Ok(race.run_stream(&short_name, &summary, indices, reread)?)
    }

    fn own_part(&self, indices: Range<u64>) -> Result<Range<u64>> {
        let Some(shard) = self.shard else { return Ok(indices) };
        let count = indices.end - indices.start;
        ensure!(shard.of <= count, "{count} mazes cannot be split into {} shards", shard.of);
        Ok(shard.part_of(indices))
    }
}

/// The race, with its progress shown, and ready to stop at a signal.
fn watched(race: Race, progress: &ProgressBar) -> Result<Race> {
    signals::catch(OnSignal::WindUp)?;
    let (shown, finished) = (progress.clone(), progress.clone());
    Ok(race.on_round(move |mazes| shown.inc(mazes)).stop_when(move || {
        Signal::is_overdue() || Signal::caught().is_some() && finished.position() > 0
    }))
}
