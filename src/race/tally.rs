//! Trials and faults in, rows out. Nothing here reads a clock.

use super::{
    Row,
    explain::{Evidence, Explained},
    lineup::Contestant,
    record::Pooling,
    round::Round,
    source::Source,
    stats::{Sample, Samples},
    trials::Timings,
};
use crate::solvers::Counters;

/// All that was found of one entrant, in one round, on one pool.
pub(super) struct Measured {
    pub(super) timings: Timings,
    /// The threads that took trials side by side.
    pub(super) busy_threads: usize,
    pub(super) explained: Option<Explained>,
    /// For the first mazes of the round.
    pub(super) counters: Vec<Counters>,
    pub(super) scratch_bytes: Option<usize>,
}

/// A row in the making.
pub(super) struct Tally {
    pub(super) row: Row,
    evidence: Evidence,
    placements: usize,
    processes: Option<usize>,
    trials: u64,
    rerun: u64,
    preempted_ns: u64,
}

impl Tally {
    pub(super) fn new(source: &Source, threads: usize, entry: &Contestant) -> Self {
        let (label, first) = (&source.label, source.indices.start);
        let row = Row {
            workload: label.name.clone(),
            source: label.identity.clone(),
            rows: label.rows,
            cols: label.cols,
            indices: first..first,
            threads,
            solver: entry.name.clone(),
            canonical: entry.is_canonical,
            mazes: 0,
            solved: 0,
            mismatches: 0,
            first_mismatch: None,
            digest: 0,
            ns_per_maze: 0.0,
            mazes_per_second: 0.0,
            peak_expanded: None,
            peak_queue: None,
            scratch_bytes: None,
            dropout: None,
            explanation: None,
            standing: None,
            parts: entry.parts.clone(),
            pooling: None,
            commands: entry.commands.clone(),
            peaks: Vec::new(),
            samples: Samples::default(),
        };
        let (evidence, placements) = (Evidence::default(), entry.placements);
        Self {
            row,
            evidence,
            placements,
            processes: entry.processes,
            trials: 0,
            rerun: 0,
            preempted_ns: 0,
        }
    }

    pub(super) fn add(&mut self, round: &Round, measured: Measured) {
        let row = &mut self.row;
        for block in round.blocks() {
            // A coarse clock can read zero, which a record may not hold.
            let worker_ns = measured.timings.ns_in(block.clone(), round).max(1);
            let wall_ns = worker_ns.div_ceil(measured.busy_threads as u64);
            let sample = Sample { blocks: 1, mazes: block.len() as u64, wall_ns, worker_ns };
            row.samples.add(round.sample_of(block.start), sample);
        }
        self.trials += measured.timings.trials;
        self.rerun += measured.timings.rerun;
        self.preempted_ns += measured.timings.preempted_ns();
        row.pooling = Some(Pooling {
            placements: self.placements.min(row.samples.len()),
            processes: self.processes,
            rerun: self.rerun as f64 / self.trials as f64,
            preempted: self.preempted_ns as f64 / row.samples.worker_ns() as f64,
        });
        row.scratch_bytes = row.scratch_bytes.max(measured.scratch_bytes);

        // Mazes that are raced again add to the times, but each is counted once.
        let is_new = round.first == row.indices.end;
        if is_new {
            row.mazes += round.mazes.len() as u64;
            row.indices.end += round.mazes.len() as u64;
            row.solved += measured.timings.solved;
            row.digest = row.digest.wrapping_add(measured.timings.digest);
            (round.first..)
                .zip(&measured.counters)
                .for_each(|(index, &one)| row.note_counters(index, one));
            if let Some(explained) = &measured.explained {
                self.evidence.add(round.first, explained, &measured.counters);
                row.explanation = self.evidence.explanation();
            }
        }

        let mut faults = measured.timings.faults;
        measured.explained.into_iter().for_each(|explained| faults.add(explained.faults));
        if is_new || row.mismatches == 0 {
            row.mismatches += faults.indices.len() as u64;
            row.first_mismatch = row.first_mismatch.take().or(faults.first);
        }
        row.dropout = row.dropout.take().or(faults.dropout);
        row.sum_up();
    }
}
