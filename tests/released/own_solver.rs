//! A solver of your own, raced against ours and verified.
//!
//!     cargo run --release --example own_solver

use std::collections::{HashMap, VecDeque};

use mazebench::{
    Error, Maze, Move, MoveOrder, Path,
    generators::Series,
    race::Race,
    solvers::{Entrant, Outcome, Solver},
};

/// The search that many people write first.
struct WithHashMap;

impl Solver for WithHashMap {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let mut entered_by = HashMap::from([(maze.start(), None)]);
        let mut queue = VecDeque::from_iter(maze.has_open_ends().then_some(maze.start()));
        while let Some(mut cell) = queue.pop_front() {
            if cell == maze.goal() {
                while let Some(direction) = entered_by[&cell] {
                    path.push(direction);
                    cell = cell.step(Move::opposite(direction));
                }
                path.reverse();
                return Outcome::Found;
            }
            for direction in order.moves() {
                let next = cell.step(direction);
                if maze.grid().is_open(next) && !entered_by.contains_key(&next) {
                    entered_by.insert(next, Some(direction));
                    queue.push_back(next);
                }
            }
        }
        Outcome::NoPath
    }
}

fn main() -> Result<(), Error> {
    let race =
        Race::new([Entrant::new("hashmap", || WithHashMap), "vecdeque".parse()?, "auto".parse()?]);
    let record = race.run(&Series::new("random".parse()?, "100x100".parse()?), 0..500)?;
    println!("{record}");
    assert!(record.is_verified());
    Ok(())
}
