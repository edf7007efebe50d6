//! One suite for every solver in the registry, on every instruction set that this CPU has.

use std::sync::Arc;

use mazebench::{
    Cell, Grid, Maze, MoveOrder, Path, Size,
    generators::{Ends, Series, Workload},
    solvers::{Answer, Entrant, Isa, Outcome, Solver},
};
use proptest::{prelude::*, test_runner::RngSeed};
use rayon::prelude::*;

/// Every solver, each value kept for a whole test so that leftover state would show.
struct Field {
    solvers: Vec<(String, Box<dyn Solver>)>,
    expected: Vec<Answer>,
    actual: Vec<Answer>,
    /// Each check is of the next placement.
    checks: usize,
}

impl Field {
    fn new() -> Self {
        let solvers = Entrant::distinct().into_iter().flat_map(|entrant| {
            // The queue solvers have the same code on every instruction set.
            let is_queue =
                entrant.parts().is_some() || ["reference", "branchless"].contains(&entrant.name());
            let sets = Isa::available().take(if is_queue { 1 } else { usize::MAX });
            sets.map(move |isa| (format!("{} on {isa}", entrant.name()), entrant.solver_on(isa)))
        });
        Self { solvers: solvers.collect(), expected: Vec::new(), actual: Vec::new(), checks: 0 }
    }

    /// The reference, and the one solver whose work depends on the rest of its batch.
    fn of_auto() -> Self {
        let mut field = Self::new();
        field.solvers.retain(|(name, _)| name.starts_with("reference") || name.starts_with("auto"));
        field
    }

    fn check(&mut self, mazes: &[Maze], order: MoveOrder) {
        self.checks += 1;
        self.expected.resize_with(mazes.len(), Answer::default);
        self.actual.resize_with(mazes.len(), Answer::default);
        let [(_, reference), others @ ..] = &mut self.solvers[..] else { panic!("no solvers") };
        reference.solve_batch(mazes, order, &mut self.expected);
        for (name, solver) in others {
            solver.place(self.checks);
            solver.solve_batch(mazes, order, &mut self.actual);
            for (maze, (actual, expected)) in
                mazes.iter().zip(self.actual.iter().zip(&self.expected))
            {
                let is_same =
                    (actual.outcome, actual.found()) == (expected.outcome, expected.found());
                assert!(is_same, "{name}, order {order}: {actual}, not {expected}, for {maze:?}");
            }
        }
    }
}

fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

fn cell_at(size: Size, index: usize) -> Cell {
    Cell::new(index / size.cols() % size.rows(), index % size.cols())
}

fn mazes(workload: &str, size: Size, ends: Ends, count: u64) -> Vec<Maze> {
    let series = Series::new(workload.parse().unwrap(), size).ends(ends);
    (0..count).map_while(|index| series.maze(index).ok()).collect()
}

/// The grid whose open cells are these bits, with every pair of ends.
fn with_all_ends(size: Size, bits: usize) -> Vec<Maze> {
    let grid = Arc::new(Grid::from_fn(size, |cell| bits >> size.index(cell) & 1 == 1));
    let ends = |pair| (cell_at(size, pair / size.cells()), cell_at(size, pair % size.cells()));
    let pairs = (0..size.cells().pow(2)).map(ends);
    pairs.map(|(start, goal)| Maze::new(Arc::clone(&grid), start, goal).unwrap()).collect()
}

#[test]
fn every_grid_up_to_4x4_with_every_pair_of_open_ends() {
    let orders: Vec<MoveOrder> = MoveOrder::all().collect();
    for size in (1..=4).flat_map(|rows| (1..=4).map(move |cols| size(rows, cols))) {
        // The smallest get every order, and the rest take them in turn.
        let each = if size.cells() <= 9 { orders.len() } else { 1 };
        (0..each << size.cells()).into_par_iter().for_each_init(Field::new, |field, number| {
            let mut mazes = with_all_ends(size, number / each);
            // An end on a wall is refused before any search, as the smaller grids show well enough.
            mazes.retain(|maze| size.cells() < 16 || maze.has_open_ends());
            field.check(&mazes, orders[number % orders.len()]);
        });
    }
}

#[test]
fn every_workload_in_every_order() {
    let mut field = Field::new();
    let sizes = [size(100, 100), size(13, 70), size(66, 9), size(31, 129)];
    for (number, order) in MoveOrder::all().enumerate() {
        for (workload, ends) in Workload::all()
            .iter()
            .flat_map(|workload| [(workload, Ends::Corners), (workload, Ends::Random)])
        {
            field.check(&mazes(&workload.to_string(), sizes[number % sizes.len()], ends, 2), order);
        }
    }
}

#[test]
fn large_and_thin_mazes() {
    let sizes =
        [size(353, 241), size(1, 3000), size(3000, 1), size(3, 1500), size(1500, 5), size(700, 20)];
    Workload::all().par_iter().for_each_init(Field::new, |field, workload| {
        for (size, order) in sizes.into_iter().zip(MoveOrder::all().step_by(4)) {
            for ends in [Ends::Corners, Ends::Random] {
                field.check(&mazes(&workload.to_string(), size, ends, 2), order);
            }
        }
    });
}

#[test]
fn ends_on_the_seams_of_words_and_tiles() {
    const SEAMS: [usize; 14] = [0, 63, 64, 111, 112, 113, 119, 120, 121, 127, 128, 129, 232, 249];
    let grid =
        Arc::new(mazes("random:density=0.25", size(250, 250), Ends::Corners, 1)[0].grid().clone());
    let ends: Vec<Cell> =
        SEAMS.into_iter().flat_map(|row| SEAMS.map(|col| Cell::new(row, col))).collect();
    let between = |(at, &start): (usize, &Cell)| {
        Maze::new(Arc::clone(&grid), start, ends[(at * 37 + 11) % ends.len()]).unwrap()
    };
    Field::new().check(
        &ends.iter().enumerate().map(between).collect::<Vec<Maze>>(),
        "LDRU".parse().unwrap(),
    );
}

/// A maze of rooms, moved to each offset, with some rooms walled up and some ends on posts.
#[test]
fn lattices_at_every_offset_with_ends_on_rooms_doors_and_posts() {
    let sizes =
        [size(9, 12), size(21, 70), size(64, 64), size(100, 127), size(130, 131), size(270, 300)];
    let orders: Vec<MoveOrder> = MoveOrder::all().collect();
    let cases: Vec<_> =
        sizes.into_iter().flat_map(|size| (0..8).map(move |case| (size, case))).collect();
    cases.into_par_iter().for_each_init(Field::new, |field, (size, case): (Size, usize)| {
        let drawn = mazes(["braid", "kruskal"][case / 4], size, Ends::Random, 1).remove(0);
        let moved = |cell: Cell| Cell::new(cell.row + case % 2, cell.col + case / 2 % 2);
        let is_post = |cell: Cell| moved(cell).row & moved(cell).col & 1 == 1;
        let is_walled_up = |cell: Cell| size.index(cell).is_multiple_of(97);
        let grid = Grid::from_fn(size, |cell| {
            drawn.grid().is_open(moved(cell)) && !is_post(cell) && !is_walled_up(cell)
        });
        for pair in 0..if size.cells() > 20_000 { 12 } else { 120 } {
            let ends = [7919 * pair + case, 104_729 * pair + 31].map(|index| cell_at(size, index));
            let mut grid = grid.clone();
            ends.into_iter().for_each(|end| grid.set_open(end, true));
            field.check(&[Maze::new(grid, ends[0], ends[1]).unwrap()], orders[(pair + case) % 24]);
        }
    });
}

/// With a single loop, the two ways round it tie in just one room, which is easy to miss.
#[test]
fn one_loop_with_every_pair_of_ends() {
    let orders: [MoveOrder; 2] = ["UDLR", "RLDU"].map(|order| order.parse().unwrap());
    let sizes = [size(3, 15), size(3, 17), size(9, 11), size(11, 11), size(19, 17)];
    sizes.into_par_iter().for_each_init(Field::new, |field, size| {
        let is_on_edge = |cell: Cell| {
            [0, size.rows() - 1].contains(&cell.row) || [0, size.cols() - 1].contains(&cell.col)
        };
        let grid = Arc::new(Grid::from_fn(size, is_on_edge));
        let ends = || size.all_cells().filter(|&cell| is_on_edge(cell));
        for start in ends() {
            let to = |goal| Maze::new(Arc::clone(&grid), start, goal).unwrap();
            let mazes: Vec<Maze> = ends().map(to).collect();
            orders.into_iter().for_each(|order| field.check(&mazes, order));
        }
    });
}

/// In the small mazes, most paths come near a hole. The largest take several tiles.
#[test]
fn perfect_mazes_with_a_few_walls_knocked_out() {
    let kinds =
        [(size(9, 12), 3000), (size(31, 44), 200), (size(100, 100), 24), (size(270, 300), 6)];
    MoveOrder::all().enumerate().par_bridge().for_each_init(Field::new, |field, (case, order)| {
        let (size, count) = kinds[case % kinds.len()];
        let knock_out = |(number, maze): (usize, &Maze)| {
            // The rooms are moved to each offset in turn.
            let moved = |cell: Cell| Cell::new(cell.row + number % 2, cell.col + number / 2 % 2);
            let mut grid = Grid::from_fn(size, |cell| maze.grid().is_open(moved(cell)));
            let hole = |nth: usize| cell_at(size, 7919 * (number + 200 * case) + 104_729 * nth);
            (0..=number % 7).for_each(|nth| grid.set_open(hole(nth), true));
            let goal = if number % 5 == 0 { hole(0) } else { maze.goal() };
            Maze::new(grid, maze.start(), goal).unwrap()
        };
        let perfect = mazes(["kruskal", "backtracker"][case / 4 % 2], size, Ends::Random, count);
        field.check(&Vec::from_iter(perfect.iter().enumerate().map(knock_out)), order);
    });
}

/// The best route that goes round an open post is rivalled by another, from the far room of an end's door.
#[test]
fn an_open_post_on_one_of_two_routes_of_nearly_equal_length() {
    let grids = [
        ".......#.  .##..###.  ...#...#.  ##.###.#.  .....#...",
        ".#...  .#.#.  ...#.  .##..  .#...  .#.#.  .#.#.  ...##  .#...",
    ];
    let mut field = Field::new();
    for grid in grids.map(|text| Arc::new(text.parse::<Grid>().unwrap())) {
        let cells = || grid.size().all_cells();
        let pairs = cells().flat_map(|start| cells().map(move |goal| (start, goal)));
        let query = |(start, goal)| Maze::new(Arc::clone(&grid), start, goal).unwrap();
        let mazes: Vec<Maze> = pairs.map(query).collect();
        MoveOrder::all().for_each(|order| field.check(&mazes, order));
    }
}

#[test]
fn near_and_far_queries_on_one_map() {
    for (workload, size) in [
        ("random:density=0.36", size(150, 260)),
        ("rooms", size(200, 170)),
        ("caves", size(300, 90)),
    ] {
        let grid = Arc::new(mazes(workload, size, Ends::Corners, 1)[0].grid().clone());
        MoveOrder::all().enumerate().par_bridge().for_each_init(
            Field::new,
            |field, (number, order)| {
                let query = |step: usize| {
                    let start = (number * 20 + step) * 7919 % size.cells();
                    let goal = start
                        + [1, size.cols(), size.cols() - 1, 3 * size.cols() + 5][step % 4] * step;
                    let ends = [cell_at(size, start), cell_at(size, goal)];
                    Maze::new(Arc::clone(&grid), ends[number % 2], ends[1 - number % 2]).unwrap()
                };
                field.check(&(1..20).map(query).collect::<Vec<_>>(), order);
            },
        );
    }
}

/// Enough queries on a large map for `auto` to root a tree, cut the map into runs, or share a goal's field.
#[test]
fn many_queries_on_a_large_map() {
    let maps = ["caves", "rooms", "halls", "kruskal", "open", "random:density=0.03"];
    let cases: Vec<(usize, MoveOrder)> = MoveOrder::all().enumerate().collect();
    cases.into_par_iter().for_each_init(Field::of_auto, |field, (number, order)| {
        let size = [size(141, 257), size(200, 192)][number / maps.len() % 2];
        let mut grid = mazes(maps[number % maps.len()], size, Ends::Corners, 1)[0].grid().clone();
        let end = |index: usize| cell_at(size, (index + 1000 * number) * 7919);
        (0..number % 5 * 3).for_each(|hole| grid.set_open(end(500 + hole), true));
        let grid = Arc::new(grid);
        let query = |at: usize| {
            let goal = if at.is_multiple_of(3) { end(at % 2) } else { end(at * at) };
            Maze::new(Arc::clone(&grid), end(at), goal).unwrap()
        };
        field.check(&(0..400).map(query).collect::<Vec<_>>(), order);
    });
}

#[test]
fn a_solver_is_clean_after_an_early_exit_and_a_change_of_size() {
    let mut field = Field::new();
    for side in [130, 3, 64, 200, 1, 65, 12] {
        let wide_open = Grid::from_fn(size(side, side + 1), |_| true);
        let early =
            Maze::new(wide_open, Cell::new(side / 2, side / 2), Cell::new(side / 3, side / 2))
                .unwrap();
        let later = mazes("random:density=0.35", size(side + 1, side), Ends::Random, 3);
        field.check(&[vec![early], later].concat(), MoveOrder::UDLR);
    }
}

#[test]
fn a_path_replaces_what_the_buffer_held() {
    let grid: Grid = "...  .#.  ...".parse().unwrap();
    for (name, mut solver) in Field::new().solvers {
        for (goal, moves) in [(Cell::new(2, 2), "DDRR"), (Cell::new(0, 0), "")] {
            let mut path: Path = "LLLLLLLLL".parse().unwrap();
            let outcome = solver.solve(
                &Maze::new(grid.clone(), Cell::new(0, 0), goal).unwrap(),
                MoveOrder::UDLR,
                &mut path,
            );
            assert_eq!((outcome, path.to_string().as_str()), (Outcome::Found, moves), "{name}");
        }
    }
}

#[test]
fn scratch_memory_stays_under_8_bytes_a_cell_or_16_in_a_thin_grid() {
    let sizes = [
        (600, 600),
        (1, 200_000),
        (2, 100_000),
        (200_000, 1),
        (20_000, 12),
        (7, 30_000),
        (11, 20_000),
        (15_000, 17),
        (129, 2000),
    ];
    sizes.into_par_iter().for_each(|(rows, cols)| {
        // One solver meets every workload, so it holds the buffers of all its methods.
        let mut auto = "auto".parse::<Entrant>().unwrap().solver();
        for workload in
            Workload::all().iter().filter(|workload| rows == cols || !workload.is_solvable())
        {
            for maze in mazes(&workload.to_string(), size(rows, cols), Ends::Corners, 1) {
                let _ = auto.solve(&maze, MoveOrder::UDLR, &mut Path::new());
                assert!(
                    auto.scratch_bytes().unwrap()
                        < if rows.min(cols) < 32 { 16 } else { 8 } * rows * cols,
                    "{workload} {rows}x{cols}"
                );
            }
        }
    });
}

#[test]
fn scratch_memory_does_not_grow_with_the_length_of_a_batch() {
    let kinds = ["random", "kruskal", "halls"].into_iter().flat_map(|workload| {
        [5, 9, 21, 60, 140].map(|side| mazes(workload, size(side, side), Ends::Random, 12))
    });
    let mixed: Vec<Maze> = kinds.flatten().collect();
    let batch: Vec<Maze> = mixed.iter().cycle().take(60 * mixed.len()).cloned().collect();
    let mut auto = "auto".parse::<Entrant>().unwrap().solver();
    auto.solve_batch(&batch, MoveOrder::UDLR, &mut vec![Answer::default(); batch.len()]);
    let bytes = auto.scratch_bytes().unwrap();
    assert!(bytes < 8 * 140 * 140 + 200_000, "{bytes}");
}

#[test]
fn solve_all_keeps_each_path_at_the_place_of_its_maze() {
    let sides = (0..40).map(|run| [7, 50, 3, 21][run % 4]);
    let all: Vec<Maze> =
        sides.flat_map(|side| mazes("random", size(side, side), Ends::Random, 19)).collect();
    let one_by_one: Vec<_> = all.iter().map(mazebench::solve).collect();
    assert_eq!(mazebench::solve_all(&all, MoveOrder::UDLR), one_by_one);
}

#[test]
fn fields_agree_with_the_reference_paths() {
    let mut reference = "reference".parse::<Entrant>().unwrap().solver();
    for size in
        [size(1, 1), size(3, 40), size(33, 65), size(100, 100), size(128, 128), size(130, 7)]
    {
        let all: Vec<Maze> = Workload::all()
            .iter()
            .flat_map(|workload| mazes(&workload.to_string(), size, Ends::Random, 2))
            .collect();
        for (maze, field) in all.iter().zip(mazebench::distances_all(&all)) {
            for start in (0..12).map(|number| cell_at(size, number * 7919)) {
                let (query, mut path) =
                    (Maze::new(maze.grid().clone(), start, maze.goal()).unwrap(), Path::new());
                let order = MoveOrder::all().nth((start.row + start.col) % 24).unwrap();
                let is_found = reference.solve(&query, order, &mut path) == Outcome::Found;
                assert_eq!(field.get(start), is_found.then_some(path.len() as u32), "{query:?}");
                assert_eq!(field.path(start, order), is_found.then_some(path), "{query:?}");
            }
        }
    }
}

fn any_maze() -> impl Strategy<Value = (Maze, MoveOrder)> {
    let side = || prop_oneof![1..20usize, 62..67usize, 126..131usize];
    (side(), side(), 0..50u32, any::<[usize; 3]>(), 0..24usize).prop_map(
        |(rows, cols, percent, [seed, start, goal], order)| {
            let size = size(rows, cols);
            let series = Series::new(
                format!("random:density={}", f64::from(percent) / 100.0).parse().unwrap(),
                size,
            );
            let grid = series.maze(seed as u64).unwrap().grid().clone();
            (
                Maze::new(grid, cell_at(size, start), cell_at(size, goal)).unwrap(),
                MoveOrder::all().nth(order).unwrap(),
            )
        },
    )
}

/// Mazes of one kind and size: each on its own grid, or all queries on one.
fn any_run() -> impl Strategy<Value = Vec<Maze>> {
    let side = || prop_oneof![3 => 1..13usize, 3 => 13..45usize, 2 => 45..140usize];
    let workload = proptest::sample::select(Workload::all());
    let choices = (any::<[bool; 2]>(), any::<u64>(), 1..40usize);
    (workload, side(), side(), choices).prop_map(
        |(workload, rows, cols, ([is_shared, is_cornered], seed, count))| {
            let ends = if is_cornered { Ends::Corners } else { Ends::Random };
            let series = Series::new(workload, size(rows, cols)).ends(ends).seed(seed);
            let mut drawn = (0..count as u64).map_while(|index| series.maze(index).ok());
            if !is_shared {
                return drawn.collect();
            }
            let Some(first) = drawn.next() else { return Vec::new() };
            let grid = Arc::new(first.grid().clone());
            let end = |number: usize| cell_at(grid.size(), seed as u32 as usize + number * 7919);
            let query = |number| Maze::new(Arc::clone(&grid), end(number), end(number * number));
            (0..8 * count).map(|number| query(number).unwrap()).collect()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, max_shrink_iters: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_answer_does_not_depend_on_the_rest_of_its_batch(
        runs in proptest::collection::vec(any_run(), 1..8),
        order in proptest::sample::select(MoveOrder::all().collect::<Vec<_>>()),
    ) {
        let (mut field, in_runs) = (Field::of_auto(), runs.concat());
        field.check(&in_runs, order);
        let in_turn = (0..40).flat_map(|at| runs.iter().filter_map(move |run| run.get(at).cloned()));
        field.check(&in_turn.collect::<Vec<_>>(), order);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sizes_around_64_and_128((maze, order) in any_maze()) {
        let corners = Maze::corner_to_corner(maze.grid().clone());
        Field::new().check(&[maze, corners], order);
    }

    #[test]
    fn the_reference_agrees_with_the_pathfinding_crate((maze, order) in any_maze()) {
        let around = |cell: &Cell| order.moves().map(|direction| cell.step(direction)).into_iter().filter(|&next| maze.grid().is_open(next));
        let theirs = pathfinding::prelude::bfs(&maze.start(), around, |&cell| cell == maze.goal()).filter(|_| maze.has_open_ends());
        let mut path = Path::new();
        let outcome = "reference".parse::<Entrant>().unwrap().solver().solve(&maze, order, &mut path);
        prop_assert_eq!((outcome == Outcome::Found).then(|| path.cells(maze.start()).collect()), theirs);
    }
}

#[test]
fn every_built_in_solver_claims_the_canonical_path() {
    assert!(Entrant::all().iter().all(|entrant| entrant.solver().is_canonical()));
}
