//! The times of a race's blocks, and the statistics drawn from them. Nothing here reads a clock.

use serde::{Deserialize, Serialize};

/// With fewer samples there is no interval.
pub(super) const ENOUGH_SAMPLES: usize = 10;
const MOST_SAMPLES: usize = 256;

/// One block of mazes, or several neighbouring ones added together.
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

/// The rows of one group have their samples in step, so they can be compared block by block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Samples(Vec<Sample>);

impl Samples {
    pub(super) fn push(&mut self, sample: Sample) {
        if self.0.len() == MOST_SAMPLES && self.0[MOST_SAMPLES - 1].blocks >= self.0[0].blocks {
            self.0 = self
                .0
                .chunks(2)
                .map(|pair| pair.iter().fold(Sample::default(), Sample::plus))
                .collect();
        }
        match self.0.as_mut_slice() {
            [first, .., last] if last.blocks < first.blocks => *last = last.plus(&sample),
            _ => self.0.push(sample),
        }
    }

    pub(super) fn append(&mut self, other: &Self) {
        other.0.iter().for_each(|&sample| self.push(sample));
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

    pub(super) fn speed_against(&self, other: &Self) -> Estimate {
        Estimate::ratio(
            other.0.iter().zip(&self.0).map(|(theirs, ours)| (theirs.worker_ns, ours.worker_ns)),
        )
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
    fn ratio(pairs: impl Iterator<Item = (u64, u64)>) -> Self {
        let pairs: Vec<(f64, f64)> =
            pairs.map(|(top, bottom)| (top as f64, bottom as f64)).collect();
        // A coarse clock can read zero.
        let tops = pairs.iter().map(|pair| pair.0).sum::<f64>().max(1.0);
        let bottoms = pairs.iter().map(|pair| pair.1).sum::<f64>().max(1.0);
        let margin = (pairs.len() >= ENOUGH_SAMPLES).then(|| {
            let count = pairs.len() as f64;
            let squares: f64 =
                pairs.iter().map(|(top, bottom)| (top / tops - bottom / bottoms).powi(2)).sum();
            student_t(count - 1.0) * f64::sqrt(squares * count / (count - 1.0))
        });
        Self { value: tops / bottoms, log_margin: margin }
    }

    /// The estimate whose interval ends at `high`.
    pub(super) fn reaching(value: f64, high: Option<f64>) -> Self {
        Self { value, log_margin: high.map(|high| (high / value).ln()) }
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
    #[doc(hidden)]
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

/// The two-sided 95% point of Student's t, by its Cornish-Fisher series.
fn student_t(degrees: f64) -> f64 {
    1.959_964 + 2.372_3 / degrees + 2.822_5 / degrees.powi(2) + 2.555_8 / degrees.powi(3)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Hash;

    fn samples(times: impl IntoIterator<Item = u64>) -> Samples {
        let mut samples = Samples::default();
        for ns in times {
            samples.push(Sample { blocks: 1, mazes: 10, wall_ns: ns / 2, worker_ns: ns });
        }
        samples
    }

    #[test]
    fn the_series_matches_the_table_of_t() {
        for (degrees, tabled) in [(9.0, 2.262), (30.0, 2.042), (120.0, 1.980)] {
            assert!((student_t(degrees) - tabled).abs() < 0.001);
        }
    }

    #[test]
    fn a_long_run_keeps_few_samples_and_every_maze() {
        let samples = samples(std::iter::repeat_n(2000, 100_001));
        assert!((MOST_SAMPLES / 2..=MOST_SAMPLES).contains(&samples.0.len()));
        assert_eq!(samples.0.iter().map(|sample| sample.mazes).sum::<u64>(), 1_000_010);
        assert_eq!((samples.ns_per_maze(), samples.mazes_per_second()), (200.0, 1e7));
    }

    #[test]
    fn noise_that_both_sides_share_cancels() {
        let speed =
            samples((1..=10).map(|n| n * 100)).speed_against(&samples((1..=10).map(|n| n * 300)));
        assert!(speed.value == 3.0 && speed.margin().unwrap() < 1e-9 && speed.differs_from_one());
    }

    #[test]
    fn nine_samples_give_no_interval() {
        let speed = samples([100; 9]).speed_against(&samples([300; 9]));
        assert!(speed.interval().is_none() && !speed.differs_from_one());
    }

    #[test]
    fn equal_solvers_are_told_apart_about_one_time_in_twenty() {
        let noisy =
            |seed| samples((0..12).map(|round| 1000 + Hash(seed).word(0).word(round).0 % 300));
        let alarms =
            (0..2000).filter(|&n| noisy(2 * n).speed_against(&noisy(2 * n + 1)).differs_from_one());
        assert!((70..130).contains(&alarms.count()));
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
