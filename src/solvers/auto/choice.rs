//! Which methods to try on one maze, given what they have cost on the earlier ones of its batch.
//!
//! They are tried in turn: the sweep, the wavefront, and the queue, which never gives up. A method
//! in debt is passed over, and one in credit is tried at once. One whose balance is 0 is tried unless a
//! sample of the walls shows too few junctions for it.

use super::{
    Auto,
    ledger::{Class, Ledger, allowance},
    pocket::{has_cornered_end, has_pocket},
    sample::is_corridors,
};
use crate::{
    Maze, MoveOrder, Path, Size,
    solvers::{
        Outcome, Solver,
        bitwise::{AnswerCursor, Lattice},
        budget::{Budget, Price, Work},
        queue::Branchless,
    },
};

/// Up to this many cells, the plainest queue is done before anything else has set up.
const TINY: usize = 160;
/// Up to this many cells, a look at the walls takes as long as a whole sweep.
const TOO_SMALL_TO_LOOK: usize = 400;
/// Up to this many cells, memory is no concern, and a look at every row costs next to nothing.
const SMALL: usize = 4096;
/// Up to this many moves between the ends, a short sweep costs less than a look at the walls.
const NEAR: usize = 48;
/// With fewer junctions than one in this many cells, paths wind too much for the sweep.
const CELLS_PER_JUNCTION_TO_SWEEP: u32 = 5;
/// With fewer junctions than one in this many cells, the frontier is mostly a single cell.
const CELLS_PER_JUNCTION_IN_CORRIDORS: u32 = 50;
/// A mosaic may hold a byte for each cell, as a queue's board does, or else this many.
const BYTES_FOR_TILES: usize = 100_000;
/// Added to both counts of moves when the cost of a search that gave up is scaled to the whole path, so
/// that the scaling never divides by 0 or by a tiny number.
const FIRST_MOVES: usize = 8;
/// With fewer turns than one in this many moves, the processor guesses a plain queue's branches.
const MOVES_PER_TURN_IF_STRAIGHT: usize = 6;
const MOVES_LOOKED_AT: usize = 128;

/// Whether the grid is too thin for the bitwise methods. Most of every vector would be empty, or a word
/// for each row would be most of the memory.
#[inline(always)]
fn is_cramped(size: Size) -> bool {
    let (rows, cols) = (size.rows(), size.cols());
    rows.min(cols) <= 10 && rows.max(cols) > 24 || cols <= 15 && size.cells() > SMALL
}

#[inline(always)]
fn is_mostly_straight(path: &Path) -> bool {
    let moves = &path.moves()[..path.len().min(MOVES_LOOKED_AT)];
    let turns = moves.iter().zip(moves.iter().skip(1)).filter(|(one, next)| one != next).count();
    turns * MOVES_PER_TURN_IF_STRAIGHT < moves.len()
}

/// The outcome of one maze, the work spent on it, and the moves in its path.
pub(super) struct Bill {
    pub(super) outcome: Outcome,
    pub(super) spent: Work,
    pub(super) moves: usize,
}

impl Bill {
    #[inline(always)]
    fn of(outcome: Outcome, budget: &Budget) -> Self {
        Self { outcome, spent: budget.spent, moves: budget.moves }
    }

    #[inline(always)]
    fn free(outcome: Outcome) -> Self {
        Self { outcome, spent: 0, moves: 0 }
    }

    /// The saving to record for a method that gave up on the maze that this bill is for. What it spent is
    /// scaled up to the whole path, not counting the `free` moves that cost it nothing. If that is less
    /// than this bill it should have gone on, and gains credit. It never loses more than it spent.
    #[inline(always)]
    fn entry_for(&self, given_up: &Budget, free: usize) -> isize {
        let wasted = -(given_up.spent as isize);
        let progress = |moves: usize| moves.saturating_sub(free) + FIRST_MOVES;
        let whole = given_up.spent.saturating_mul(progress(self.moves)) / progress(given_up.moves);
        match self.outcome {
            Outcome::Found => (self.spent as isize - whole as isize).max(wasted),
            _ => wasted,
        }
    }
}

impl Auto {
    /// Solves a maze whose ends are open and distinct, into an empty path.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        ledger: &mut Ledger,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Bill {
        let (size, distance) = (maze.size(), maze.manhattan_distance());
        if size.cells() <= TINY {
            return Bill::free(self.plain.solve(maze, order, cursor.path()));
        } else if is_cramped(size) {
            let is_long = size.rows().max(size.cols()) > TOO_SMALL_TO_LOOK;
            return match is_long && has_pocket(maze) {
                true => Bill::free(Outcome::NoPath),
                false => self.by_queue(&mut ledger.is_predictable, maze, order, cursor.path()),
            };
        }

        let (class, is_near) = (Class::of(distance), distance <= NEAR);
        let (credit, may_look) = (ledger.sweep.credit(class), size.cells() > TOO_SMALL_TO_LOOK);
        let is_worth_a_look = may_look && (size.cells() <= SMALL || !is_near);
        let tests_lattice = credit.is_none_or(|credit| credit == 0 && is_worth_a_look);
        let lattice = if tests_lattice { Lattice::of(maze) } else { None };
        if lattice.is_none() && may_look {
            let is_walled_in = if is_near { has_cornered_end(maze) } else { has_pocket(maze) };
            if is_walled_in {
                return Bill::free(Outcome::NoPath);
            }
        }

        let mut given_up = None;
        if let Some(credit) = credit
            && lattice.is_none()
            && (credit > 0 || is_near || !is_corridors(maze, CELLS_PER_JUNCTION_TO_SWEEP))
        {
            let (wavefront, queue) = (self.wavefront.price(maze), Branchless::price(size, false));
            let mut budget = Budget::new(wavefront, queue, allowance(credit, size));
            if let Some(outcome) = self.sweep.solve_within(&mut budget, maze, order, cursor.path())
            {
                ledger.sweep.record(class, budget.saving());
                return Bill::of(outcome, &budget);
            } else if is_near && has_pocket(maze) {
                return Bill::of(Outcome::NoPath, &budget);
            }
            given_up = Some(budget);
        }

        let mut bill = self.by_levels(ledger, (lattice, tests_lattice), maze, order, cursor);
        ledger.sweep.repay(class, bill.spent);
        if let Some(budget) = &given_up {
            // A sweep works only for detours, so the moves of the Manhattan distance are free.
            ledger.sweep.record(class, bill.entry_for(budget, distance));
            bill.spent += budget.spent;
        }
        bill
    }

    /// The wavefront, or else the queue.
    #[inline(always)]
    fn by_levels(
        &mut self,
        Ledger { wavefront: account, is_predictable, .. }: &mut Ledger,
        (lattice, tests_lattice): (Option<Lattice>, bool),
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Bill {
        let (size, class) = (maze.size(), Class::of(maze.manhattan_distance()));
        let mut given_up = None;
        if let Some(credit) = account.credit(class)
            && (credit > 0 || !is_corridors(maze, CELLS_PER_JUNCTION_IN_CORRIDORS))
        {
            let lattice = if tests_lattice { lattice } else { Lattice::of(maze) };
            let queue = Branchless::price(size, lattice.is_some());
            let mut budget = Budget::new(Price::PROHIBITIVE, queue, allowance(credit, size));
            budget.most_bytes = size.cells().max(BYTES_FOR_TILES);
            if let Some(outcome) =
                self.wavefront.solve_within(&mut budget, lattice, maze, order, cursor)
            {
                account.record(class, budget.saving());
                return Bill::of(outcome, &budget);
            }
            cursor.path().clear();
            given_up = Some(budget);
        }

        let mut bill = self.by_queue(is_predictable, maze, order, cursor.path());
        account.repay(class, bill.spent);
        if let Some(budget) = &given_up {
            account.record(class, bill.entry_for(budget, 0));
            bill.spent += budget.spent;
        }
        bill
    }

    /// Solves with the plain queue if the last maze suggests that its branches will be predicted, and
    /// otherwise with the branchless one.
    #[inline(always)]
    fn by_queue(
        &mut self,
        is_predictable: &mut bool,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Bill {
        let (outcome, cells) = if *is_predictable {
            // The plain queue does not count the cells that it visits, so guess two for each move.
            (self.plain.solve(maze, order, path), 2 * path.len())
        } else {
            self.queue.solve_by_corridors(maze, order, path)
        };
        *is_predictable = is_mostly_straight(path) && cells > path.len();
        Bill { outcome, spent: Branchless::price(maze.size(), false).of(cells), moves: path.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        generators::Series,
        solvers::{Answer, Isa},
    };

    /// The first method that is in credit after a few mazes of this kind.
    fn favourite(isa: Isa, ledger: &mut Ledger, workload: &str, size: &str) -> &'static str {
        let series = Series::new(workload.parse().unwrap(), size.parse().unwrap());
        let (mut auto, mut class) = (Auto::new(isa), Class::of(0));
        let answers = &mut vec![Answer::default(); 41];
        for position in 0..40 {
            let maze = series.maze(position as u64).unwrap();
            auto.choose(ledger, &maze, MoveOrder::UDLR, &mut AnswerCursor { answers, position });
            class = Class::of(maze.manhattan_distance());
        }
        match [ledger.sweep, ledger.wavefront].map(|account| account.credit(class)) {
            [Some(1..), _] => "sweep",
            [_, Some(1..)] => "wavefront",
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
                let found = favourite(isa, &mut Ledger::default(), workload, size);
                assert_eq!(found, method, "{workload} {size} on {isa}");
            }
        }
    }

    #[test]
    fn the_choice_follows_a_batch_that_changes_its_kind() {
        let ledger = &mut Ledger::default();
        let found = ["open", "kruskal", "open"]
            .map(|workload| favourite(Isa::default(), ledger, workload, "100"));
        assert_eq!(found, ["sweep", "wavefront", "sweep"]);
    }
}
