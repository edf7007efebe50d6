//! Which method solves one maze.
//!
//! There are three methods. The sweep is fastest where paths are nearly straight, the wavefront where many cells
//! are equally far from the goal, and the queue in corridors. Nothing cheap tells which kind a maze is. So
//! they are tried in that order, and each of the first two gives up once it has cost more than the next would
//! have. The [cost model](super::cost_model) remembers how that went, so the later mazes of a batch go
//! straight to the method that suits them. The queue has two forms: a plain one for tiny grids and
//! predictable mazes, and a branchless one for the rest.

use super::{
    Auto,
    cost_model::{CostModel, Solved},
    enclosed::{has_enclosed_dead_end, has_enclosed_end},
    near_ends::{is_near, is_short_on_small_grid},
    sample::has_few_junctions,
};
use crate::{
    Maze, MoveOrder, Path, Size,
    solvers::{
        Outcome, Solver,
        bitwise::{AnswerCursor, Lattice},
        budget::Price,
        queue::Branchless,
    },
};

/// Up to this many cells, the plainest queue is done before anything else has set up.
const TINY: usize = 160;
/// With fewer turns than one in this many moves, the processor predicts a plain queue's branches.
const MOVES_PER_TURN_IF_STRAIGHT: usize = 6;
/// The plain queue cannot tell when the mazes have become single corridors, so after this many mazes the
/// branchless one is tried again.
const PLAIN_TURNS: usize = 32;
/// Only so many moves of a path are looked at for turns, so that a long path costs no more.
const MOVES_LOOKED_AT: usize = 128;

impl Auto {
    /// Solves a maze whose ends are open and distinct, into an empty path.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        model: &mut CostModel,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Solved {
        if maze.size().cells() <= TINY || is_short_on_small_grid(maze) {
            return self.plain.solve(maze, order, cursor.path()).into();
        }
        if is_thin(maze.size()) {
            return match has_enclosed_end(maze) {
                true => Outcome::NoPath.into(),
                false => self.by_queue(model, maze, order, cursor.path()),
            };
        }
        if let Some(solved) = self.by_short_sweep_or_queue(model, maze, order, cursor) {
            return solved;
        }
        let lattice = if trusts_sweep(model, maze) { None } else { Lattice::of(maze) };
        if lattice.is_none()
            && let Some(solved) = self.by_sweep(model, maze, order, cursor)
        {
            return solved;
        }
        let solved = self.by_wavefront_or_queue(model, lattice, maze, order, cursor);
        match lattice {
            // The sweep is not offered a maze that is known to be a lattice, so that brings its next try no nearer.
            Some(_) => solved,
            // A sweep works only for detours, so the moves of the Manhattan distance are free.
            None => model.sweep.settle(solved, maze.manhattan_distance()),
        }
    }

    /// The sweep, unless an end is walled in, the maze looks too winding, or it costs more than the wavefront
    /// or the queue.
    #[inline(always)]
    fn by_sweep(
        &mut self,
        model: &mut CostModel,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Option<Solved> {
        let is_enclosed =
            if is_near(maze) { has_enclosed_dead_end(maze) } else { has_enclosed_end(maze) };
        if is_enclosed {
            return Some(Outcome::NoPath.into());
        }
        if model.sweep.is_skipped() || !trusts_sweep(model, maze) && has_few_junctions(maze) {
            return None;
        }
        model.sweep.attempt(
            maze.size(),
            0,
            [self.wavefront.price(maze), Branchless::price(maze.size())],
            #[inline(always)]
            |budget| self.sweep.solve_within(budget, maze, order, cursor.path()),
        )
    }

    /// The wavefront, and the queue if that would cost less.
    #[inline(always)]
    fn by_wavefront_or_queue(
        &mut self,
        model: &mut CostModel,
        lattice: Option<Lattice>,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Solved {
        // Near ends have had only the cheaper check so far.
        if is_near(maze) && has_enclosed_end(maze) {
            return Outcome::NoPath.into();
        }
        let by_wavefront = model.wavefront.attempt(
            maze.size(),
            model.sweep.abandoned(),
            [Price::PROHIBITIVE, Branchless::price(maze.size())],
            #[inline(always)]
            |budget| {
                let lattice = if lattice.is_some() { lattice } else { Lattice::of(maze) };
                self.wavefront.solve_within(budget, lattice, maze, order, cursor)
            },
        );
        let Some(solved) = by_wavefront else {
            let solved = self.by_queue(model, maze, order, cursor.path());
            return model.wavefront.settle(solved, 0);
        };
        if is_near(maze)
            && model.after_near_by_wavefront.replace(cursor.position + 1) == Some(cursor.position)
            && let Some(loss) = self.loss_to_queue(model, maze, solved.work, cursor)
        {
            model.wavefront = loss;
        }
        solved
    }

    /// The plain queue if the last maze suggests that its branches will be predicted, and otherwise the
    /// branchless one.
    #[inline(always)]
    pub(super) fn by_queue(
        &mut self,
        model: &mut CostModel,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Solved {
        path.clear();
        let (outcome, cells) = if model.plain_turns > 0 {
            model.plain_turns -= 1;
            // The plain queue does not count the cells that it visits, so guess two for each move.
            (self.plain.solve(maze, order, path), 2 * path.len())
        } else {
            model.plain_turns = PLAIN_TURNS;
            self.queue.solve_by_corridors(maze, order, path)
        };
        // In a single corridor, the branchless queue is set aside and is the faster.
        if !is_mostly_straight(path) || cells <= path.len() {
            model.plain_turns = 0;
        }
        Solved { outcome, work: Branchless::price(maze.size()).of(cells), moves: path.len() }
    }
}

/// Whether to try the sweep without first looking at what kind of maze this is. It is trusted once it has
/// saved work, and between near ends for as long as nothing speaks against it.
#[inline(always)]
fn trusts_sweep(model: &CostModel, maze: &Maze) -> bool {
    let is_doubted = model.sweep.is_skipped() || model.wavefront.has_paid();
    model.sweep.has_paid() || is_near(maze) && !is_doubted
}

/// Whether the grid is too thin for the bitwise methods. Most of every vector would be empty, or their
/// buffers would take many times the memory of a queue.
#[inline(always)]
fn is_thin(size: Size) -> bool {
    // Up to this side, the queue was measured to be the faster.
    const THIN: usize = 6;
    // A tile, or a word for each row, takes as much memory however little of it is used. Past these
    // sides, that would come to over 16 bytes a cell.
    const LONG: usize = 256;
    const FEW_ROWS: usize = 10;
    const FEW_COLS: usize = 15;
    let (rows, cols) = (size.rows(), size.cols());
    rows.min(cols) <= THIN || rows <= FEW_ROWS && cols > LONG || cols <= FEW_COLS && rows > LONG
}

#[inline(always)]
fn is_mostly_straight(path: &Path) -> bool {
    let moves = &path.moves()[..path.len().min(MOVES_LOOKED_AT)];
    let turns = moves.iter().zip(moves.iter().skip(1)).filter(|(one, next)| one != next).count();
    turns * MOVES_PER_TURN_IF_STRAIGHT < moves.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        generators::Series,
        solvers::{Answer, Isa},
    };

    /// The first method that has paid after a few mazes of this kind.
    fn favourite(isa: Isa, model: &mut CostModel, workload: &str, size: &str) -> &'static str {
        let series = Series::new(workload.parse().unwrap(), size.parse().unwrap());
        let mut auto = Auto::new(isa);
        let answers = &mut vec![Answer::default(); 41];
        for position in 0..40 {
            let maze = series.maze(position as u64).unwrap();
            auto.choose(model, &maze, MoveOrder::UDLR, &mut AnswerCursor { answers, position });
        }
        match [model.sweep.has_paid(), model.wavefront.has_paid()] {
            [true, _] => "sweep",
            [_, true] => "wavefront",
            _ => "queue",
        }
    }

    #[test]
    fn each_kind_of_maze_goes_to_the_method_that_suits_it() {
        for (workload, size, method) in [
            ("open", "100", "sweep"),
            ("sparse:solvable", "256", "sweep"),
            ("kruskal", "100", "wavefront"),
            ("serpentine", "100", "queue"),
            ("staircase", "100", "queue"),
            ("open", "5", "queue"),
            ("open", "2x1000", "queue"),
            ("open", "1000x12", "queue"),
        ] {
            for isa in Isa::available() {
                let found = favourite(isa, &mut CostModel::default(), workload, size);
                assert_eq!(found, method, "{workload} {size} on {isa}");
            }
        }
    }

    #[test]
    fn narrow_vectors_do_not_pay_in_a_long_low_winding() {
        for isa in Isa::available().filter(|isa| isa.lanes() <= 4) {
            let found = favourite(isa, &mut CostModel::default(), "winding", "11x1543");
            assert_eq!(found, "queue", "{isa}");
        }
    }

    #[test]
    fn the_plain_queue_gives_way_when_the_mazes_become_single_corridors() {
        let model = &mut CostModel::default();
        favourite(Isa::default(), model, "winding", "100");
        assert!(model.plain_turns > 0);
        favourite(Isa::default(), model, "serpentine", "100");
        assert_eq!(model.plain_turns, 0);
    }

    #[test]
    fn the_choice_follows_a_batch_that_changes_its_kind() {
        let model = &mut CostModel::default();
        let found = ["open", "kruskal", "open"]
            .map(|workload| favourite(Isa::default(), model, workload, "100"));
        assert_eq!(found, ["sweep", "wavefront", "sweep"]);
    }
}
