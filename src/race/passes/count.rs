//! The pass that is not timed, in which a search counts its work.

use crate::{
    Error,
    race::{pool::Pool, round::Round},
    solvers::Counters,
};

/// The counters for each of the first `mazes` of the round, or none if the contestant keeps none.
pub(in crate::race) fn count_cells(
    pool: &mut Pool,
    round: &Round,
    contestant: usize,
    mazes: usize,
) -> Result<Vec<Counters>, Error> {
    let blocks: Vec<_> = round.mazes[..mazes].chunks(round.block).collect();
    let mut counted = pool.share_out(blocks.len(), round, |worker, block| {
        worker.make_ready(contestant, round, block * round.block, 0);
        let runner = &mut worker.instance(contestant).runner;
        (block, blocks[block].iter().map(|maze| runner.count(maze)).collect::<Option<Vec<_>>>())
    })?;
    counted.sort_by_key(|&(block, _)| block);
    Ok(counted.into_iter().map_while(|(_, counters)| counters).flatten().collect())
}
