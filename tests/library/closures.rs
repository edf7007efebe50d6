//! A search that is given as closures, in a race and under `check_solver`.

use std::{env, process::Command};

use mazebench::{
    Cell, Maze, MoveOrder, Path,
    generators::{Ends, Series},
    race::{Race, Record},
    solvers::Entrant,
    verify::{Fault, check_solver},
};

use crate::searches::{Board, Point, depth_first, entrant, recursive, right};

fn series(workload: &str, size: &str) -> Series {
    Series::new(workload.parse().unwrap(), size.parse().unwrap())
}

fn race(entrant: Entrant) -> Record {
    let series = series("random", "12").ends(Ends::Random);
    Race::new([entrant]).threads([2]).run(&series, 0..60).unwrap()
}

#[test]
fn any_shortest_path_is_right_as_a_length_as_cells_or_as_moves() {
    let cells =
        |points: Vec<Point>| Vec::from_iter(points.into_iter().map(|(r, c)| Cell::new(r, c)));
    for entrant in [
        entrant(right),
        entrant(|board| Some(right(board)?.len() - 1)),
        entrant(move |board| right(board).map(cells)),
        Entrant::from_fn("moves", Maze::clone, |maze| -> Option<Path> { mazebench::solve(maze) }),
    ] {
        let record = race(entrant);
        assert!(record.is_verified(), "{record}");
        assert_eq!(record.results[0].solved, record.results[1].solved);
    }
}

#[test]
fn each_planted_fault_is_named() {
    let changed =
        |change: fn(Vec<Point>) -> Vec<Point>| entrant(move |board| right(board).map(change));
    for (entrant, fault) in [
        (entrant(depth_first), Fault::NotShortest),
        (entrant(|board| Some(right(board)?.len())), Fault::NotShortest),
        (entrant(|board| Some(right(board)?.len() / 2)), Fault::IllegalPath),
        (entrant(|board| Some(right(board).map_or(0, |path| path.len() - 1))), Fault::FalsePath),
        (entrant(|_| None::<usize>), Fault::MissedPath),
        (changed(|_| Vec::new()), Fault::IllegalPath),
        (changed(|path| path[1..].to_vec()), Fault::IllegalPath),
        (changed(|path| path[..path.len() - 1].to_vec()), Fault::IllegalPath),
        (changed(|path| path.into_iter().step_by(2).collect()), Fault::IllegalPath),
        // Its moves are right, but it counts from 1.
        (changed(|path| path.iter().map(|(r, c)| (r + 1, c + 1)).collect()), Fault::IllegalPath),
    ] {
        assert_eq!(race(entrant).results[1].first_mismatch.as_ref().unwrap().fault, fault);
    }
}

#[test]
fn a_search_may_recurse_once_a_cell() {
    let series = series("staircase", "200");
    let record = Race::new([entrant(recursive)]).threads([1, 2]).run(&series, 0..4).unwrap();
    assert!(record.is_verified());
    let mazes = [series.maze(0).unwrap()];
    assert!(Race::new([entrant(recursive)]).run_mazes("own", &mazes).unwrap().is_verified());
    assert_eq!(check_solver(&mut *entrant(recursive).solver(), &mazes, MoveOrder::UDLR), Ok(()));
}

fn panics_from_the_corner(board: &Board) -> Option<Vec<Point>> {
    assert!(board.start != (0, 0), "planted panic");
    right(board)
}

/// Only another process can see what a panic prints, so this test runs itself again.
#[test]
fn a_panic_is_reported_once_with_its_maze_and_its_place() {
    if env::var_os("IS_CHILD").is_some() {
        let race = Race::new([entrant(panics_from_the_corner)]);
        return println!("{}", race.run(&series("open", "5"), 7..11).unwrap());
    }
    let mut child = Command::new(env::current_exe().unwrap());
    let child = child.env("IS_CHILD", "1").args(["--nocapture", "a_panic_is_reported_once"]);
    let output = child.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(said.matches("planted panic").count(), 1, "{said}");
    assert!(said.contains(&format!("panic on maze 7: planted panic, at {}:", file!())), "{said}");
}

#[test]
fn check_solver_prints_the_maze_that_failed() {
    let maze =
        |start| Maze::new("..# ...".parse::<mazebench::Grid>().unwrap(), start, Cell::new(1, 2));
    let mazes = [Cell::new(0, 1), Cell::new(0, 0)].map(|start| maze(start).unwrap());
    let mut solver = entrant(panics_from_the_corner).solver();
    let said = format!("{:?}", check_solver(&mut *solver, &mazes, MoveOrder::UDLR).unwrap_err());
    assert!(said.starts_with("panic on maze 1\n"), "{said}");
    assert!(
        said.contains("2x3, from 0,0 to 1,2") && said.contains("\n    ..#\n    ...\""),
        "{said}"
    );
}
