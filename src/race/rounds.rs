//! The course of a race: draw a round, ask the oracle, run the trials, and tally, until done.

use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::{
    Config, Machine, Record, Row,
    explain::{count_cells, explain, with_goal_beside_start},
    lineup::Lineup,
    machine::cores,
    pool::{Pool, no_threads},
    record::COUNTED_MAZES,
    round::Round,
    rules::Rules,
    schedule::{Plan, Trial, block_length, repeats_per_slice, round_length},
    source::Source,
    tally::{Measured, Tally},
    trials::{Timings, run_trials},
};
use crate::{Error, Maze, support::Hash};

/// Until a round has shown better, an entrant is taken to spend this long on a cell.
const GUESSED_NS_PER_CELL: f64 = 10.0;
/// A race for precision may run past its count, so its blocks are sized for at least this many mazes.
const PRECISE_COUNT: u64 = 2000;

pub(super) fn run_rounds(
    rules: &Rules,
    lineup: &Lineup,
    mut source: Source,
) -> Result<Record, Error> {
    let most_threads = rules.check(&source.indices)?;
    let busy_threads = most_threads.min(cores());
    let helpers = ThreadPoolBuilder::new().num_threads(busy_threads).build();
    let helpers = helpers.map_err(|error| no_threads(most_threads, error))?;
    let group = |&threads: &usize| {
        let tallies = lineup.entries.iter().map(|entry| Tally::new(&source, threads, entry));
        (Pool::new(threads, &lineup.entries, rules), tallies.collect())
    };
    let mut groups: Vec<(Pool, Vec<Tally>)> = rules.threads.iter().map(group).collect();
    let (seed, ends, order) =
        (source.label.seed, source.label.ends.clone(), rules.order.to_string());
    let mut record = Record {
        format: Record::FORMAT,
        machine: Machine::this(rules.isa),
        config: Config { seed, ends, order, shard: None, command: None },
        interrupted: false,
        results: Vec::new(),
    };

    let (asked, cells) = (source.indices.clone(), source.label.cells);
    let count = asked.end - asked.start;
    let goes_on = rules.precision.is_some() && source.is_endless;
    let block = block_length(if goes_on { count.max(PRECISE_COUNT) } else { count }, cells);
    let mut ns_per_maze = GUESSED_NS_PER_CELL * (cells * lineup.entries.len()) as f64;
    let (began, mut left, mut done, mut blocks_done) = ((rules.clock.now)(), asked.clone(), 0, 0);
    while !left.is_empty() {
        let mazes = round_length(left.end - left.start, block, cells, busy_threads, ns_per_maze);
        // Short races make extra passes. One for precision outgrows its count, so go by its length so far.
        let race_mazes = count.max(done + mazes);
        let round_of = |drawn: Vec<Maze>| {
            let expected =
                helpers.install(|| rules.oracle.answers(&drawn, rules.order, rules.isa))?;
            let (first, order, repeats_per_slice) =
                (left.start, rules.order, repeats_per_slice(race_mazes));
            let seed = Hash::default().words([seed, done]);
            Ok(Round {
                first,
                mazes: drawn,
                order,
                expected,
                block,
                blocks_done,
                repeats_per_slice,
                seed,
            })
        };
        let round = round_of((source.draw)(left.start..left.start + mazes, &helpers)?)?;
        let near_goals = || round_of(round.mazes.iter().map(with_goal_beside_start).collect());
        let setup = rules.explains.then(near_goals).transpose()?;

        record.results.clear();
        for (pool, tallies) in &mut groups {
            race_round(pool, tallies, &round, setup.as_ref(), race_mazes)?;
            let mut rows: Vec<Row> = tallies.iter().map(|tally| tally.row.clone()).collect();
            Row::set_speeds_against(&mut rows, lineup.baseline);
            record.results.extend(rows);
        }
        (rules.progress)(mazes);
        (rules.so_far)(&record);

        ns_per_maze = groups[0].1.iter().map(|tally| tally.row.ns_per_maze).sum();
        (left.start, done) = (left.start + mazes, done + mazes);
        blocks_done += round.blocks().count();
        if done >= count {
            let spent = Duration::from_nanos((rules.clock.now)() - began);
            left = match (rules.wants_more(&record, spent), source.is_endless) {
                (false, _) => break,
                (true, true) => left.start..u64::MAX,
                (true, false) if left.is_empty() => asked.clone(),
                (true, false) => left,
            };
        }
    }
    Ok(record)
}

/// Races one round on one pool. `setup`, given only to explain times, has each goal beside its start.
fn race_round(
    pool: &mut Pool,
    tallies: &mut [Tally],
    round: &Round,
    setup: Option<&Round>,
    race_mazes: u64,
) -> Result<(), Error> {
    // An entrant's pace is known from earlier rounds, or else from one trial on the first block.
    let (mut plans, mut probes) = (Vec::new(), Vec::new());
    for (entrant, Tally { row, .. }) in tallies.iter().enumerate() {
        let (mut probe, mut ns_per_maze) = (Timings::default(), row.ns_per_maze);
        if let Some(slice) = round.blocks().next().filter(|_| row.mazes == 0) {
            probe.run(&mut pool.workers[0], round, &Trial { entrant, slice: slice.clone() });
            ns_per_maze = probe.ns_in(slice.clone(), round) as f64 / slice.len() as f64;
        }
        plans.push(Plan::new(entrant, ns_per_maze, race_mazes, round.mazes.len()));
        probes.push(probe);
    }
    let all = run_trials(pool, round, &plans)?.into_iter().zip(probes).zip(tallies);
    for (entrant, ((mut timings, probe), tally)) in all.enumerate() {
        timings.faults.add(probe.faults);
        let uncounted = COUNTED_MAZES.saturating_sub(tally.row.mazes) as usize;
        let counted = if setup.is_some() { round.mazes.len() } else { uncounted };
        let setup = setup.filter(|_| timings.faults.indices.is_empty());
        let measured = Measured {
            busy_threads: pool.busy_threads(round),
            scratch_bytes: pool.scratch_bytes(entrant),
            counters: count_cells(pool, round, entrant, counted)?,
            explained: setup.map(|setup| explain(pool, round, setup, entrant)).transpose()?,
            timings,
        };
        tally.add(round, measured);
    }
    Ok(())
}
