//! The times of a race's blocks, and the statistics drawn from them. Nothing here reads a clock.

use serde::{Deserialize, Serialize};

/// With fewer samples there is no interval.
pub(super) const ENOUGH_SAMPLES: usize = 10;
pub(super) const MOST_SAMPLES: usize = 256;

/// One block of mazes, or several added together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sample {
    #[serde(rename = "rounds")]
    pub(super) blocks: u64,
    pub(super) mazes: u64,
    /// Its share of the time on the wall.
    pub(super) wall_ns: u64,
    /// The time of the thread that solved it.
    pub(super) worker_ns: u64,
}

impl Sample {
    fn plus(self, other: &Self) -> Self {
        Self {
            blocks: self.blocks.saturating_add(other.blocks),
            mazes: self.mazes.saturating_add(other.mazes),
            wall_ns: self.wall_ns.saturating_add(other.wall_ns),
            worker_ns: self.worker_ns.saturating_add(other.worker_ns),
        }
    }
}

/// The rows of one group have their samples in step, so they can be compared block by block. An
/// entrant's placements take the samples in turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Samples(Vec<Sample>);

impl Samples {
    /// Adds to the sample at `position`, which may be the first that does not yet exist.
    pub(super) fn add(&mut self, position: usize, sample: Sample) {
        match self.0.get_mut(position) {
            Some(known) => *known = known.plus(&sample),
            None => self.0.push(sample),
        }
    }

    /// Adds each of `other` to the sample in the same position, which had the same placement. But if
    /// `self` has too few samples for an interval, those of `other` are put after them.
    pub(super) fn append(&mut self, other: &Self) {
        let first = if self.len() < ENOUGH_SAMPLES { self.len() } else { 0 };
        (first..).zip(&other.0).for_each(|(at, &sample)| self.add(at % MOST_SAMPLES, sample));
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn worker_ns(&self) -> u64 {
        self.total().worker_ns
    }

    pub(super) fn ns_per_maze(&self) -> f64 {
        let total = self.total();
        total.worker_ns as f64 / total.mazes as f64
    }

    pub(super) fn mazes_per_second(&self) -> f64 {
        let total = self.total();
        total.mazes as f64 * 1e9 / total.wall_ns as f64
    }

    /// Whether a race of this many mazes could have given them. It may have raced some again.
    pub(super) fn could_time(&self, mazes: u64) -> bool {
        let total = self.total();
        self.0.len() <= MOST_SAMPLES
            && self.0.iter().all(|sample| sample.blocks > 0 && sample.mazes > 0)
            && total.mazes >= mazes
            && total.wall_ns > 0
            && total.worker_ns > 0
    }

    fn total(&self) -> Sample {
        self.0.iter().fold(Sample::default(), Sample::plus)
    }

    /// The samples were taken in turn by so many `copies` of an entrant, which are its placements or its
    /// processes. Those of one copy are not independent, so they count as one.
    pub(super) fn speed_against(&self, other: &Self, copies: Option<usize>) -> Estimate {
        let count = self.len().min(other.len());
        let groups = copies.unwrap_or(count).min(count);
        let sum = |samples: &Self, group: usize| {
            samples.0[group..count].iter().step_by(groups).map(|one| one.worker_ns as f64).sum()
        };
        let pairs = Vec::from_iter((0..groups).map(|group| (sum(other, group), sum(self, group))));
        Estimate::ratio(&pairs, count >= ENOUGH_SAMPLES)
    }
}

/// A positive figure with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Half the width of the interval, as a natural logarithm.
    pub(super) log_margin: Option<f64>,
}

impl Estimate {
    /// The sum of the first of each pair over the sum of the second, with the delta method's
    /// interval. What a pair has in common, such as hard mazes or a slow moment, cancels out.
    fn ratio(pairs: &[(f64, f64)], has_interval: bool) -> Self {
        // A coarse clock can read zero.
        let tops = pairs.iter().map(|pair| pair.0).sum::<f64>().max(1.0);
        let bottoms = pairs.iter().map(|pair| pair.1).sum::<f64>().max(1.0);
        let margin = has_interval.then(|| {
            let count = pairs.len() as f64;
            let squares: f64 =
                pairs.iter().map(|(top, bottom)| (top / tops - bottom / bottoms).powi(2)).sum();
            student_t(pairs.len() - 1) * f64::sqrt(squares * count / (count - 1.0))
        });
        Self { value: tops / bottoms, log_margin: margin }
    }

    /// The estimate whose interval ends at `high`.
    pub(super) fn reaching(value: f64, high: Option<f64>) -> Self {
        Self { value, log_margin: high.map(|high| (high / value).ln()) }
    }

    /// The same figure, with an interval that is wide enough to hold 1.
    pub(super) fn in_doubt(self) -> Self {
        Self { log_margin: self.log_margin.map(|margin| margin + self.value.ln().abs()), ..self }
    }

    /// The low and high ends, unless there were too few samples to tell.
    pub fn interval(self) -> Option<(f64, f64)> {
        self.log_margin.map(|margin| (self.value / margin.exp(), self.value * margin.exp()))
    }

    /// How far the interval reaches above the figure, in percent. It reaches as far below, as a ratio.
    pub fn margin(self) -> Option<f64> {
        self.log_margin.map(|margin| margin.exp_m1() * 100.0)
    }

    /// This figure over one from another run, so that their errors are independent.
    #[must_use]
    pub fn over(self, other: Self) -> Self {
        let both = self.log_margin.zip(other.log_margin);
        Self {
            value: self.value / other.value,
            log_margin: both.map(|(ours, theirs)| ours.hypot(theirs)),
        }
    }

    /// Whether there is an interval, and 1 lies outside it.
    pub fn differs_from_one(self) -> bool {
        self.log_margin.is_some_and(|margin| self.value.ln().abs() > margin)
    }
}

/// The two-sided 95% point of Student's t: from the table, and then by its Cornish-Fisher series.
/// A record's intervals are worked out again when it is opened, so a more exact value would alter stored records.
fn student_t(degrees: usize) -> f64 {
    let inverse = (degrees as f64).recip();
    let series = 1.959_964 + inverse * (2.372_3 + inverse * (2.822_5 + inverse * 2.555_8));
    [12.706, 4.303, 3.182, 2.776].get(degrees - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Hash;

    fn samples(times: impl IntoIterator<Item = u64>) -> Samples {
        let sample = |ns| Sample { blocks: 1, mazes: 10, wall_ns: ns / 2, worker_ns: ns };
        Samples(times.into_iter().map(sample).collect())
    }

    #[test]
    fn the_series_matches_the_table_of_t() {
        for (degrees, tabled) in [(3, 3.182), (5, 2.571), (9, 2.262), (30, 2.042), (120, 1.980)] {
            assert!((student_t(degrees) - tabled).abs() < 0.004);
        }
    }

    #[test]
    fn shards_keep_each_placements_samples_together_unless_there_are_too_few() {
        let appended = |first: usize| {
            let mut all = samples(vec![100; first]);
            all.append(&samples([2; 11]));
            all.0.iter().map(|sample| sample.worker_ns).collect::<Vec<_>>()
        };
        assert_eq!(appended(10), [[102; 10].as_slice(), &[2]].concat());
        assert_eq!(appended(9), [[100; 9].as_slice(), &[2; 11]].concat());
    }

    #[test]
    fn noise_that_both_sides_share_cancels() {
        let [ours, theirs] = [100, 300].map(|ns| samples((1..=10).map(|n| n * ns)));
        let speed = ours.speed_against(&theirs, None);
        assert!(speed.value == 3.0 && speed.margin().unwrap() < 1e-9 && speed.differs_from_one());
    }

    #[test]
    fn nine_samples_give_no_interval() {
        let speed = samples([100; 9]).speed_against(&samples([300; 9]), None);
        assert!(speed.interval().is_none() && !speed.differs_from_one());
    }

    #[test]
    fn equal_solvers_are_told_apart_about_one_time_in_twenty_only_if_placements_are_counted() {
        let noise = |seed: u64, number: u64| Hash(seed).word(0).word(number).0 % 300;
        let alarms = |own_placements: u64, counted: Option<usize>| {
            let noisy = |seed| samples((0..48).map(|at| 1000 + noise(seed, at % own_placements)));
            let speed = |n: u64| noisy(2 * n).speed_against(&noisy(2 * n + 1), counted);
            (0..2000).filter(|&n| speed(n).differs_from_one()).count()
        };
        for count in [alarms(48, None), alarms(8, Some(8))] {
            assert!((70..140).contains(&count), "{count}");
        }
        assert!(alarms(8, None) > 600);
    }

    #[test]
    fn an_interval_is_even_as_a_ratio_and_independent_errors_add_in_squares() {
        let is_near = |found: f64, truth: f64| (found / truth - 1.0).abs() < 1e-9;
        let speed = Estimate::reaching(4.0, Some(5.0));
        let (low, high) = speed.interval().unwrap();
        assert!(is_near(low, 3.2) && is_near(high, 5.0) && is_near(speed.margin().unwrap(), 25.0));

        let within = |value, margin| Estimate { value, log_margin: Some(margin) };
        let change = within(6.0, 0.3).over(within(4.0, 0.4));
        assert!(change.value == 1.5 && is_near(change.log_margin.unwrap(), 0.5));
    }
}
