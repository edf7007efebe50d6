//! The course of a race: draw a round, ask the oracle, make the passes, and tally, until done.

use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::{
    Config, Machine, Record,
    explain::with_goal_beside_start,
    group::{Group, race_round},
    lineup::Lineup,
    machine::cores,
    pool::no_threads,
    round::Round,
    rules::{Precision, Rules},
    schedule::{Cuts, repeats},
    source::Source,
};
use crate::{Error, Maze, support::Hash};

/// Until a round has shown better, a contestant is taken to spend this long on a cell.
const GUESSED_NS_PER_CELL: f64 = 10.0;
/// A race for precision is cut as if it had at least this many mazes, since it may well come to.
const PRECISE_COUNT: u64 = 2000;

pub(super) fn run_rounds(
    rules: &Rules,
    lineup: &Lineup,
    mut source: Source,
) -> Result<Record, Error> {
    let most_threads = rules.check(&source.indices)?;
    let helpers = ThreadPoolBuilder::new().num_threads(most_threads.min(cores())).build();
    let helpers = helpers.map_err(|error| no_threads(most_threads, error))?;
    let mut groups: Vec<Group> = rules
        .threads
        .iter()
        .map(|&threads| Group::new(lineup, &source, threads, rules.clock))
        .collect();

    let (asked, cells) = (source.indices.clone(), source.label.cells);
    let count = asked.end - asked.start;
    let goes_on = rules.precision.is_some() && source.is_endless;
    let cuts =
        Cuts::new(if goes_on { count.max(PRECISE_COUNT) } else { count }, cells, most_threads);
    let mut ns_per_maze = GUESSED_NS_PER_CELL * (cells * lineup.contestants.len()) as f64;
    let (began, mut left, mut done, mut interrupted) = ((rules.clock)(), asked.clone(), 0, false);
    while !left.is_empty() {
        let taken = left.start..left.start + cuts.next_round(left.end - left.start, ns_per_maze);
        let (first, mazes) = (taken.start, taken.end - taken.start);
        let round_of = |drawn: Vec<Maze>| {
            Ok(Round {
                first,
                expected: helpers
                    .install(|| rules.oracle.answers(&drawn, rules.order, rules.isa))?,
                mazes: drawn,
                order: rules.order,
                block: cuts.block,
                span: done as f64 / count as f64..(done + mazes) as f64 / count as f64,
                repeats: repeats(count),
                seed: Hash::default().words([source.label.seed, done]),
                is_abandoned: &*rules.should_stop,
            })
        };
        let round = round_of((source.draw)(taken.clone(), &helpers)?)?;
        let near_goals = || round_of(round.mazes.iter().map(with_goal_beside_start).collect());
        let setup = rules.explains.then(near_goals).transpose()?;
        interrupted = !race_round(&mut groups, &round, setup.as_ref())?;
        if interrupted {
            break;
        }

        (rules.progress)(mazes);
        ns_per_maze = groups[0].rows().iter().map(|row| row.ns_per_maze).sum();
        (left.start, done) = (taken.end, done + mazes);
        if done >= count {
            let spent = Duration::from_nanos((rules.clock)() - began);
            let wants_more = rules.precision.is_some_and(|Precision { percent, max_time }| {
                spent < max_time && !groups.iter().all(|group| group.is_within(percent))
            });
            left = match (wants_more, source.is_endless) {
                (false, _) => break,
                (true, true) => left.start..u64::MAX,
                (true, false) if left.is_empty() => asked.clone(),
                (true, false) => left,
            };
        }
    }

    let (seed, ends, order) = (source.label.seed, source.label.ends, rules.order.to_string());
    Ok(Record {
        format: Record::FORMAT,
        machine: Machine::this(rules.isa),
        config: Config { seed, ends, order, shard: None, command: None },
        interrupted,
        results: groups.iter().filter(|_| done > 0).flat_map(Group::rows).collect(),
    })
}
