//! How to race, whoever races and whatever the mazes.

use std::{ops::Range, sync::Arc, time::Duration};

use super::{Record, Row, clock::Clock, table::baseline};
use crate::{Error, MoveOrder, solvers::Isa, verify::Oracle};

const MOST_THREADS: usize = 1024;

#[derive(Clone)]
pub(super) struct Rules {
    /// The thread counts to race at, in ascending order.
    pub(super) threads: Vec<usize>,
    pub(super) order: MoveOrder,
    pub(super) isa: Isa,
    pub(super) oracle: Oracle,
    pub(super) is_led_by_contestants: bool,
    pub(super) precision: Option<Precision>,
    pub(super) until: Option<Until>,
    pub(super) explains: bool,
    pub(super) clock: Clock,
    /// The stack of each thread that runs a solver.
    pub(super) stack_bytes: usize,
    pub(super) progress: Arc<dyn Fn(u64) + Send + Sync>,
    pub(super) so_far: Arc<dyn Fn(&Record) + Send + Sync>,
}

#[derive(Clone, Copy)]
pub(super) struct Precision {
    pub(super) percent: f64,
    pub(super) max_time: Duration,
}

type IsDone = dyn Fn(&[Row]) -> bool + Send + Sync;

#[derive(Clone)]
pub(super) struct Until {
    pub(super) is_done: Arc<IsDone>,
    pub(super) max_time: Duration,
}

impl Rules {
    /// Whether a race that has had the mazes asked for goes on, after the time `spent`.
    pub(super) fn wants_more(&self, record: &Record, spent: Duration) -> bool {
        let is_imprecise = self.precision.is_some_and(|Precision { percent, max_time }| {
            let is_settled =
                |group: &[Row]| group.iter().all(|row| row.is_settled(baseline(group), percent));
            spent < max_time && !record.groups().all(is_settled)
        });
        let is_unfinished = self.until.as_ref().is_some_and(|Until { is_done, max_time }| {
            spent < *max_time && !record.groups().all(&**is_done)
        });
        is_imprecise || is_unfinished
    }

    /// Checks that the race can be run, and returns its largest thread count.
    pub(super) fn check(&self, indices: &Range<u64>) -> Result<usize, Error> {
        let invalid = |cause: &str| Err(Error::Invalid(cause.to_owned()));
        match self.threads[..] {
            _ if indices.is_empty() => invalid("there are no mazes to race"),
            _ if self
                .precision
                .is_some_and(|Precision { percent, .. }| percent.is_nan() || percent <= 0.0) =>
            {
                invalid("the precision must be above 0%")
            }
            [] | [0, ..] => invalid("a race needs at least 1 thread"),
            [.., most] if most > MOST_THREADS => {
                Err(Error::Limit(format!("{most} threads are past the limit of {MOST_THREADS}")))
            }
            [.., most] => Ok(most),
        }
    }
}
