//! Each family keeps its promise, and a seed keeps its mazes.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::{
    Cell, Error, Grid, Maze, Move, MoveOrder, Size, maze::Distances, solvers::Entrant,
    support::Hash,
};

const PERFECT: [&str; 4] = ["backtracker", "kruskal", "prim", "wilson"];

fn series(workload: &str, size: &str) -> Series {
    Series::new(workload.parse().unwrap(), size.parse().unwrap())
}

fn first(workload: &str, size: &str) -> Maze {
    series(workload, size).maze(0).unwrap()
}

fn sizes() -> impl Iterator<Item = Size> {
    const SIDES: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 21, 64, 65, 130];
    SIDES.into_iter().flat_map(|rows| SIDES.map(|cols| Size::new(rows, cols).unwrap()))
}

fn steps(maze: &Maze) -> Option<u32> {
    Distances::by_plain_search(maze.grid(), maze.start()).0.get(maze.goal())
}

fn is_connected(maze: &Maze) -> bool {
    let distances = Distances::by_plain_search(maze.grid(), maze.start()).0;
    let reached = maze.size().all_cells().filter_map(|cell| distances.get(cell));
    reached.count() == maze.grid().count_open()
}

/// The number of independent loops in a connected grid.
fn loops(grid: &Grid) -> usize {
    let open = grid.size().all_cells().filter(|&cell| grid.is_open(cell));
    let onward = open.flat_map(|cell| [cell.step(Move::Down), cell.step(Move::Right)]);
    onward.filter(|&next| grid.is_open(next)).count() + 1 - grid.count_open()
}

#[test]
fn every_family_works_at_every_size() {
    for workload in Workload::all() {
        let name = workload.to_string();
        let may_lack_a_path = ["random", "sparse", "caves"].contains(&name.as_str());
        for (size, index) in sizes().flat_map(|size| [(size, 0), (size, 1)]) {
            for ends in [Ends::Corners, Ends::Random] {
                let maze = match Series::new(workload.clone(), size).ends(ends).maze(index) {
                    Err(Error::Unsolvable(_)) if name == "critical" => continue,
                    drawn => drawn.unwrap(),
                };
                assert!(maze.size() == size && maze.has_open_ends(), "{name} {maze:?}");
                assert!(may_lack_a_path || steps(&maze).is_some(), "{name} {maze:?}");
                if ends == Ends::Corners && name != "htree" {
                    assert_eq!((maze.start(), maze.goal()), (Cell::new(0, 0), size.last_cell()));
                }
            }
        }
    }
}

#[test]
fn perfect_mazes_are_trees() {
    for (name, size) in sizes().flat_map(|size| PERFECT.map(|name| (name, size))) {
        let maze = first(name, &size.to_string());
        assert!(is_connected(&maze) && loops(maze.grid()) == 0, "{name} {maze:?}");
    }
}

#[test]
fn braids_and_rooms_are_connected_with_loops() {
    for name in ["braid", "rooms"] {
        let maze = first(name, "99x101");
        assert!(is_connected(&maze) && loops(maze.grid()) > 100, "{name}");
    }
    let braid = first("braid", "99x101");
    let is_open = |cell| braid.grid().is_open(cell);
    for cell in braid.size().all_cells().filter(|&cell| is_open(cell)) {
        let exits = Move::ALL.into_iter().filter(|&direction| is_open(cell.step(direction)));
        assert!(exits.count() > 1, "a dead end at {cell}");
    }
}

#[test]
fn random_walls_have_their_density() {
    for density in [0.0, 0.001, 0.1, 0.3, 0.5, 0.77, 1.0] {
        let maze = first(&format!("random:density={density}"), "1000");
        let walls = 1.0 - maze.grid().count_open() as f64 / 1e6;
        let deviation = f64::sqrt(density * (1.0 - density) / 1e6);
        // The two corners are always open.
        assert!((walls - density).abs() <= 4.0 * deviation + 2.1e-6, "{walls} for {density}");
    }
}

/// Pearson's statistic for how evenly `workload` draws the 192 trees of 3x3 rooms.
fn unevenness(workload: &str) -> f64 {
    let (series, expected) = (series(workload, "5"), 200.0);
    let mut counts: HashMap<Grid, f64> = HashMap::new();
    for index in 0..192 * 200 {
        *counts.entry(series.maze(index).unwrap().grid().clone()).or_default() += 1.0;
    }
    assert_eq!(counts.len(), 192);
    counts.values().map(|count| (count - expected).powi(2) / expected).sum()
}

#[test]
fn wilson_is_uniform_and_kruskal_is_not() {
    // One uniform sample in a thousand exceeds 257, at 191 degrees of freedom.
    assert!(unevenness("wilson") < 257.0);
    assert!(unevenness("kruskal") > 257.0);
}

#[test]
fn caves_follow_the_majority_of_each_block() {
    let noise = first("random:density=0.5", "20x130");
    let (grid, size) = (noise.grid(), noise.size());
    let expected = Grid::from_fn(size, |cell| {
        let column = [cell.step(Move::Up), cell, cell.step(Move::Down)].into_iter();
        let block = column.flat_map(|cell| [cell.step(Move::Left), cell, cell.step(Move::Right)]);
        block.filter(|&cell| size.contains(cell) && !grid.is_open(cell)).count() < 5
    });
    assert_eq!(caves::smooth(grid), expected);
}

#[test]
fn corridors_are_as_long_as_promised_either_way_up() {
    for index in [0, 1] {
        let steps = |name| steps(&series(name, "100").maze(index).unwrap()).unwrap();
        assert_eq!(steps("serpentine"), 4950);
        assert!((6400..6700).contains(&steps("staircase")));
    }
}

#[test]
fn the_htree_is_the_drawing_of_its_definition() {
    let maze = first("htree", "7");
    let drawing = "#.###.#  ...#...  #.###.#  #.....#  #.###.#  ...#...  #.###.#";
    assert_eq!(*maze.grid(), drawing.parse().unwrap());
    assert_eq!((maze.start(), maze.goal()), (Cell::new(3, 3), Cell::new(5, 6)));
    let large = first("htree", "127");
    assert!(is_connected(&large) && loops(large.grid()) == 0);
}

/// The longest queue of a search that stops as soon as it sees the goal.
fn peak_queue(rows: usize, cols: usize, index: u64) -> usize {
    let maze = series("frontier", &format!("{rows}x{cols}")).maze(index).unwrap();
    let mut solver = "vecdeque".parse::<Entrant>().unwrap().solver();
    assert!(steps(&maze).is_some());
    solver.count(&maze, MoveOrder::UDLR).unwrap().peak_queue
}

#[test]
fn the_frontier_of_a_square_holds_a_twelfth_of_it_and_never_narrows() {
    // The exit is on the right for the first two of every four indices, and on the left for the others.
    for edge in [0, 2] {
        let index = |side: usize| (4 * side + edge + side % 2) as u64;
        let peaks: Vec<usize> = (1..=260).map(|side| peak_queue(side, side, index(side))).collect();
        assert!(peaks.is_sorted(), "{peaks:?}");
        for (side, &peak) in (1..).zip(&peaks).skip(31) {
            assert!(12 * peak >= side * side, "{peak} at {side}");
        }
        assert!(peaks[99] > 1300);
    }
}

#[test]
fn the_frontier_of_an_oblong_holds_a_sixteenth_of_it() {
    for short in (16..64).chain((64..130).step_by(7)) {
        for long in (short..=3 * short).step_by(short / 8) {
            let peak = peak_queue(short, long, 0).min(peak_queue(long, short, 3));
            assert!(16 * peak >= short * long, "{peak} at {short}x{long}");
        }
    }
}

#[test]
fn the_flood_agrees_with_a_search() {
    let series = series("random:density=0.38", "30x150").ends(Ends::Random);
    let mazes: Vec<Maze> = (0..500).map(|index| series.maze(index).unwrap()).collect();
    assert!(mazes.iter().all(|maze| flood::has_path(maze) == steps(maze).is_some()));
    assert!((50..450).contains(&mazes.iter().filter(|maze| flood::has_path(maze)).count()));
}

#[test]
fn an_impossible_solvable_is_an_error() {
    let drawn = series("random:density=0.9:solvable", "30").maze(0);
    assert!(matches!(drawn, Err(Error::Unsolvable(_))));
}

#[test]
fn indices_and_seeds_give_different_mazes() {
    for workload in Workload::all() {
        let series = Series::new(workload.clone(), "40".parse().unwrap());
        let mazes = (1..5).flat_map(|seed| (0..5).map(move |index| (seed, index)));
        let mazes = mazes.map(|(seed, index)| series.clone().seed(seed).maze(index).unwrap());
        let distinct: HashSet<Grid> = mazes.map(|maze| maze.grid().clone()).collect();
        let family = families::FAMILIES.iter().find(|family| family.name == workload.family());
        let expected = match family.unwrap().recipe {
            families::Recipe::Fixed(_) => 1..=2,
            families::Recipe::WithEnds(_) => 2..=5,
            _ => 20..=20,
        };
        assert!(expected.contains(&distinct.len()), "{workload}: {}", distinct.len());
    }
}

#[test]
fn an_alias_gives_the_mazes_that_it_stands_for() {
    assert_eq!(first("sparse", "30"), first("random:density=.1", "30"));
    assert_eq!(first("critical", "30"), first("random:solvable:density=0.380", "30"));
    assert_eq!(first("random", "30"), first("random:density=0.3", "30"));
}

#[test]
fn bad_workloads_are_refused() {
    for text in
        ["", "maze", "random:density=2", "random:density=nan", "random:", "prim:density=0.1"]
    {
        assert!(text.parse::<Workload>().is_err(), "{text}");
    }
}

/// These digests are a promise to users. If one changes, mend the generator, never the digest.
/// A new workload adds a line.
#[test]
fn a_seed_keeps_its_mazes() {
    let digest = |workload: Workload| {
        let mut hash = Hash::default();
        for size in ["1", "2x3", "37x70", "100", "4x300"] {
            for (ends, seed, index) in [(Ends::Corners, 1, 0), (Ends::Random, 42, 1 << 40 | 1)] {
                let series = Series::new(workload.clone(), size.parse().unwrap());
                if let Ok(maze) = series.ends(ends).seed(seed).maze(index) {
                    let ends = [maze.start(), maze.goal()].map(|end| maze.size().index(end) as u64);
                    hash = hash.words(ends).words(maze.grid().words().iter().copied());
                }
            }
        }
        format!("{workload} {:016x}", hash.0)
    };
    let mut pinned = include_str!("digests.txt").lines();
    for line in Workload::all().into_iter().map(digest) {
        let expected = pinned.next().unwrap_or_else(|| panic!("add this to digests.txt: {line}"));
        assert_eq!(line, expected);
    }
    assert_eq!(pinned.next(), None);
}

#[test]
fn min_steps_passes_over_short_paths_and_no_others() {
    let series =
        |name: &str| Series::new(name.parse().unwrap(), "12".parse().unwrap()).ends(Ends::Random);
    let steps = |maze: &Maze| crate::solve(maze).unwrap().len();
    for index in 0..200 {
        let [any, long] = ["random:solvable", "random:min-steps=15"]
            .map(|name| series(name).maze(index).unwrap());
        assert!(steps(&long) >= 15 && (any == long) == (steps(&any) >= 15));
    }
    assert!(matches!(series("open:min-steps=23").maze(0), Err(crate::Error::Unsolvable(_))));
}
