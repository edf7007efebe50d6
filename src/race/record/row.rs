//! One solver's result.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Dropout;
use crate::{
    race::stats::{Estimate, Samples},
    solvers::{Answer, Counters, Entrant},
    support::Hash,
    verify::Mismatch,
};

/// Counters need a pass of their own, so only this many mazes get one.
pub(in crate::race) const COUNTED_MAZES: u64 = 1000;

/// One solver's result on one batch of mazes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The workload as it was spelled, or the name given to a set of mazes.
    pub workload: String,
    /// What identifies the mazes: the normalised workload, or `input:` and a hash of them.
    pub source: String,
    /// The most rows in a maze.
    pub rows: usize,
    /// The most columns in a maze.
    pub cols: usize,
    /// The indices of the mazes.
    pub indices: Range<u64>,
    /// The threads that shared the work.
    pub threads: usize,
    /// The solver, as it was spelled.
    pub solver: String,
    /// Whether the solver promises the canonical path.
    pub canonical: bool,
    /// The mazes given to the solver.
    pub mazes: u64,
    /// The mazes for which it gave a path.
    pub solved: u64,
    /// The mazes for which its answer was wrong, or missing because it had dropped out.
    pub mismatches: u64,
    /// The first that was wrong.
    pub first_mismatch: Option<Mismatch>,
    /// A sum of hashes of its answers, which does not depend on threads or shards.
    #[serde(with = "hexadecimal")]
    pub digest: u64,
    /// The time that one thread spends on a maze.
    pub ns_per_maze: f64,
    /// The mazes that all the threads together solve in a second, each at that pace.
    pub mazes_per_second: f64,
    /// The most cells taken from the queue for one maze, among the first 1,000.
    pub peak_expanded: Option<usize>,
    /// The longest queue, among the first 1,000 mazes.
    pub peak_queue: Option<usize>,
    /// The most heap memory that one thread's solver held.
    pub scratch_bytes: Option<usize>,
    /// Why an outside program stopped. Its times are then 0.
    #[serde(flatten)]
    pub dropout: Option<Dropout>,
    /// Where the time went, if the race was asked to [`explain`](crate::race::Race::explain).
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
    /// `None` only in a record of format 1 that was read without its migration.
    #[serde(flatten)]
    pub(in crate::race) standing: Option<Standing>,
    #[serde(flatten)]
    pub(in crate::race) parts: Option<Parts>,
    /// `None` before format 3.
    #[serde(flatten)]
    pub(in crate::race) pooling: Option<Pooling>,
    /// The command lines of an outside program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::race) commands: Vec<String>,
    /// The index, cells expanded and queue of each maze that raised a peak. From these, shards can
    /// tell the peaks of the first 1,000 mazes of the whole run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::race) peaks: Vec<(u64, usize, usize)>,
    pub(in crate::race) samples: Samples,
}

/// A row's speed against the baseline of its group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::race) struct Standing {
    pub(super) baseline: String,
    speed: Option<f64>,
    speed_low: Option<f64>,
    speed_high: Option<f64>,
}

/// What a row's time was pooled from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::race) struct Pooling {
    /// The places in memory at which its code was timed.
    pub(in crate::race) placements: usize,
    /// The processes of an outside program, which took the samples in turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::race) processes: Option<usize>,
    /// The share of its trials that were run again, because they had waited for a core.
    #[serde(rename = "retaken")]
    pub(in crate::race) rerun: f64,
    /// The share of its time that comes from slices of which every repeat had waited.
    #[serde(rename = "spoilt")]
    pub(in crate::race) preempted: f64,
}

/// A preempted slice counts for its time less its wait, which is right to about a tenth. With more than
/// this share of them, that could move a speed by 1%.
const MOST_PREEMPTED: f64 = 0.1;

/// The queue and the visited set of an entrant made from the generic queue search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::race) struct Parts {
    queue: String,
    visited: String,
}

impl Parts {
    pub(in crate::race) fn of(entrant: &Entrant) -> Option<Self> {
        let (queue, visited) = entrant.parts()?;
        Some(Self { queue: queue.to_owned(), visited: visited.to_owned() })
    }
}

/// Where a solver's time went, in nanoseconds. Except for `setup_ns`, each maze was timed alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The mean number of cells taken from the queue, if the solver has one.
    pub expanded_per_maze: Option<f64>,
    /// The mean time of the same mazes with the goal beside the start: the cost of setting up.
    pub setup_ns: Option<f64>,
    /// The time of the middle maze, to 1%. Merged shards have none.
    pub median_ns: Option<f64>,
    /// The time that 99 mazes in 100 stay within, to 1%. Merged shards have none.
    pub p99_ns: Option<f64>,
    /// The time of the slowest maze.
    pub slowest_ns: f64,
    /// Its index.
    pub slowest_index: u64,
}

impl Explanation {
    /// One explanation for the mazes of both. `share` is the fraction of them that are `later`'s.
    fn joined(&self, later: &Self, share: f64) -> Self {
        let mean = |ours: Option<f64>, theirs: Option<f64>| Some(ours? + (theirs? - ours?) * share);
        Self {
            expanded_per_maze: mean(self.expanded_per_maze, later.expanded_per_maze),
            setup_ns: mean(self.setup_ns, later.setup_ns),
            median_ns: None,
            p99_ns: None,
            ..*if later.slowest_ns > self.slowest_ns { later } else { self }
        }
    }
}

impl Row {
    /// Whether every answer was right. If not, the times do not count.
    pub fn is_verified(&self) -> bool {
        self.mismatches == 0 && self.dropout.is_none()
    }

    /// How many times faster this is than the race's baseline. There is none for the baseline
    /// itself, nor if either gave a wrong answer.
    pub fn speed(&self) -> Option<Estimate> {
        let standing =
            self.standing.as_ref().filter(|standing| standing.baseline != self.solver)?;
        Some(Estimate::reaching(standing.speed?, standing.speed_high))
    }

    /// How many times faster this is than `other` of the same group, if both were right. If the
    /// machine was too busy to time either, the interval is widened until it holds 1.
    pub fn speed_against(&self, other: &Self) -> Option<Estimate> {
        // Samples from one placement, or from one process, share its luck.
        let counts = |row: &Self| [Some(row.placements()), row.pooling.and_then(|of| of.processes)];
        let pooled = [self, other].into_iter().flat_map(counts).flatten().filter(|&n| n > 1).min();
        let value = other.ns_per_maze / self.ns_per_maze;
        let speed = Estimate { value, ..self.samples.speed_against(&other.samples, pooled) };
        let speed =
            if self.was_too_busy() || other.was_too_busy() { speed.in_doubt() } else { speed };
        (self.is_verified() && other.is_verified()).then_some(speed)
    }

    /// Whether it is an outside program, and not a solver in the racing process.
    pub fn is_program(&self) -> bool {
        !self.commands.is_empty()
    }

    /// Whether other programs took the core from so many of its trials that its time is in doubt.
    pub fn was_too_busy(&self) -> bool {
        self.pooling.is_some_and(|pooling| pooling.preempted > MOST_PREEMPTED)
    }

    /// At how many places in memory its code was timed. With 1, an interval leaves out the few
    /// percent by which the linker's choice of place can move a speed.
    pub fn placements(&self) -> usize {
        self.pooling.map_or(1, |pooling| pooling.placements)
    }

    /// Whether its speed is known to within `percent`. It also counts as settled once its blocks alone
    /// give half of that, since the rest is the spread of its placements, which more mazes do not narrow.
    pub fn is_settled(&self, baseline: &Self, percent: f64) -> bool {
        let is_within =
            |speed: Estimate, percent| speed.margin().is_some_and(|margin| margin <= percent);
        let by_blocks = self.samples.speed_against(&baseline.samples, None);
        self.speed()
            .is_none_or(|speed| is_within(speed, percent) || is_within(by_blocks, percent / 2.0))
    }

    /// The names of its queue and visited set, if it is made from the generic queue search.
    pub fn parts(&self) -> Option<(&str, &str)> {
        self.parts.as_ref().map(|parts| (parts.queue.as_str(), parts.visited.as_str()))
    }

    pub(super) fn group(&self) -> (&str, usize, usize, usize) {
        (&self.workload, self.rows, self.cols, self.threads)
    }

    /// Gives each row of a group its speed against the one at position `baseline`.
    pub(in crate::race) fn set_speeds_against(group: &mut [Self], baseline: usize) {
        let baseline = group[baseline].clone();
        for row in group {
            let speed = row.speed_against(&baseline);
            let (speed_low, speed_high) = speed.and_then(Estimate::interval).unzip();
            let (baseline, speed) = (baseline.solver.clone(), speed.map(|speed| speed.value));
            row.standing = Some(Standing { baseline, speed, speed_low, speed_high });
        }
    }

    /// Takes in the counters of one maze, if it is among those that are counted.
    pub(in crate::race) fn note_counters(&mut self, index: u64, counters: Counters) {
        let (expanded, queue) = (Some(counters.expanded), Some(counters.peak_queue));
        let is_counted = index.saturating_sub(self.indices.start) < COUNTED_MAZES;
        if is_counted && (expanded > self.peak_expanded || queue > self.peak_queue) {
            self.peak_expanded = self.peak_expanded.max(expanded);
            self.peak_queue = self.peak_queue.max(queue);
            self.peaks.push((index, counters.expanded, counters.peak_queue));
        }
    }

    pub(super) fn append(&mut self, later: &Self) {
        // Format 1 does not say which maze gave a peak, so it is put down to the first.
        let undated = later.peak_expanded.zip(later.peak_queue).filter(|_| later.peaks.is_empty());
        let undated = undated.map(|(expanded, queue)| (later.indices.start, expanded, queue));
        for (index, expanded, peak_queue) in later.peaks.iter().copied().chain(undated) {
            self.note_counters(index, Counters { expanded, peak_queue });
        }
        let share = later.mazes as f64 / (self.mazes + later.mazes) as f64;
        let both = self.explanation.as_ref().zip(later.explanation.as_ref());
        self.explanation = both.map(|(ours, theirs)| ours.joined(theirs, share));
        self.pooling = self.pooling.zip(later.pooling).map(|(ours, theirs)| Pooling {
            placements: ours.placements.min(theirs.placements),
            processes: ours.processes.min(theirs.processes),
            rerun: ours.rerun + (theirs.rerun - ours.rerun) * share,
            preempted: ours.preempted + (theirs.preempted - ours.preempted) * share,
        });
        self.indices.end = later.indices.end;
        self.mazes += later.mazes;
        self.solved += later.solved;
        self.mismatches += later.mismatches;
        self.first_mismatch = self.first_mismatch.take().or_else(|| later.first_mismatch.clone());
        self.dropout = self.dropout.take().or_else(|| later.dropout.clone());
        self.digest = self.digest.wrapping_add(later.digest);
        self.scratch_bytes = self.scratch_bytes.max(later.scratch_bytes);
        self.samples.append(&later.samples);
        self.sum_up();
    }

    /// Brings the figures that are derived from the samples up to date.
    pub(in crate::race) fn sum_up(&mut self) {
        (self.ns_per_maze, self.mazes_per_second) = match self.dropout {
            None => (self.samples.ns_per_maze(), self.samples.mazes_per_second()),
            Some(_) => (0.0, 0.0),
        };
    }
}

/// One maze's term of a digest. `docs/records.md` defines it, and saved records depend on it.
pub(in crate::race) fn digest_term(index: u64, answer: &Answer) -> u64 {
    let hash = Hash::default().word(index);
    let Some(path) = answer.found() else {
        return hash.word(answer.length().map_or(u64::MAX, |moves| moves as u64)).0;
    };
    let words = path
        .moves()
        .chunks(32)
        .map(|moves| moves.iter().fold(0, |word, &direction| word << 2 | direction as u64));
    hash.word(path.len() as u64).words(words).0
}

/// JSON readers round large numbers.
mod hexadecimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(digest: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{digest:016x}"))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}
