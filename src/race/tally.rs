//! Samples and faults in, rows out. Nothing here reads a clock.

use super::{
    Row,
    explain::{Evidence, Explained},
    lineup::Contestant,
    passes::Sliced,
    round::{Faults, Round},
    source::Source,
    stats::{Sample, Samples},
};
use crate::solvers::Counters;

/// All that the passes found of one contestant, in one round, on one pool.
pub(super) struct Measured {
    pub(super) sliced: Sliced,
    pub(super) walled: Walled,
    pub(super) explained: Option<Explained>,
    /// For the first mazes of the round.
    pub(super) counters: Vec<Counters>,
    pub(super) scratch_bytes: Option<usize>,
}

/// The best of a contestant's passes by the clock on the wall.
pub(super) struct Walled {
    /// The first so many of the round: whole blocks.
    pub(super) mazes: usize,
    pub(super) least_ns: u64,
    pub(super) faults: Faults,
}

/// A row in the making.
pub(super) struct Tally {
    pub(super) row: Row,
    evidence: Evidence,
}

impl Tally {
    pub(super) fn new(source: &Source, threads: usize, contestant: &Contestant) -> Self {
        let (label, first) = (&source.label, source.indices.start);
        let row = Row {
            workload: label.name.clone(),
            source: label.identity.clone(),
            rows: label.rows,
            cols: label.cols,
            indices: first..first,
            threads,
            solver: contestant.name.clone(),
            canonical: contestant.is_canonical,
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
            parts: contestant.parts.clone(),
            peaks: Vec::new(),
            samples: Samples::default(),
        };
        Self { row, evidence: Evidence::default() }
    }

    pub(super) fn add(&mut self, round: &Round, measured: Measured) {
        let row = &mut self.row;
        samples(round, &measured).for_each(|sample| row.samples.push(sample));
        row.scratch_bytes = row.scratch_bytes.max(measured.scratch_bytes);

        // Mazes that are raced again add to the times, but each is counted once.
        let is_new = round.first == row.indices.end;
        if is_new {
            row.mazes += round.mazes.len() as u64;
            row.indices.end += round.mazes.len() as u64;
            row.solved += measured.sliced.solved;
            row.digest = row.digest.wrapping_add(measured.sliced.digest);
            (round.first..)
                .zip(&measured.counters)
                .for_each(|(index, &one)| row.note_counters(index, one));
            if let Some(explained) = &measured.explained {
                self.evidence.add(round.first, explained, &measured.counters);
                row.explanation = self.evidence.explanation();
            }
        }

        let mut faults = measured.walled.faults;
        faults.add(measured.sliced.faults);
        measured.explained.into_iter().for_each(|explained| faults.add(explained.faults));
        if is_new || row.mismatches == 0 {
            row.mismatches += faults.indices.len() as u64;
            row.first_mismatch = row.first_mismatch.take().or(faults.first);
        }
        row.dropout = row.dropout.take().or(faults.dropout);
        row.sum_up();
    }
}

/// One for each block. Each gets time on the wall in the proportion that the walled ones had.
fn samples(
    round: &Round,
    Measured { sliced, walled, .. }: &Measured,
) -> impl Iterator<Item = Sample> {
    // A coarse clock can read zero, which a record may not hold.
    let wall_share = walled.least_ns as f64 / sliced.ns_in(0..walled.mazes).max(1) as f64;
    round.blocks().into_iter().map(move |block| {
        let (mazes, worker_ns) = (block.len() as u64, sliced.ns_in(block).max(1));
        let wall_ns = (worker_ns as f64 * wall_share).round().max(1.0) as u64;
        Sample { blocks: 1, mazes, wall_ns, worker_ns }
    })
}
