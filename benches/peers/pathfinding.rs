//! The `pathfinding` crate. Its searches make their own buffers, so there are none to reuse.

use mazebench::{
    Cell, Maze, Move, MoveOrder, Path,
    solvers::{Outcome, Solver},
};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

/// Small, so that it hashes quickly.
type Node = (u32, u32);

#[derive(Clone, Copy)]
pub enum Pathfinding {
    Bfs,
    Bidirectional,
    AStar,
}

fn node(cell: Cell) -> Node {
    (cell.row as u32, cell.col as u32)
}

impl Solver for Pathfinding {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let (start, goal) = (node(maze.start()), node(maze.goal()));
        let around = |&(row, col): &Node| {
            let steps = order
                .moves()
                .into_iter()
                .map(move |direction| Cell::new(row as usize, col as usize).step(direction));
            steps.filter(|&next| maze.grid().is_open(next)).map(node)
        };
        let nodes = match self {
            _ if !maze.has_open_ends() => None,
            Self::Bfs => bfs(&start, around, |&node| node == goal),
            Self::Bidirectional => bfs_bidirectional(&start, &goal, around, around),
            Self::AStar => {
                let estimate = |node: &Node| node.0.abs_diff(goal.0) + node.1.abs_diff(goal.1);
                astar(
                    &start,
                    |node| around(node).map(|next| (next, 1)),
                    estimate,
                    |&node| node == goal,
                )
                .map(|(nodes, _)| nodes)
            }
        };
        let Some(nodes) = nodes else { return Outcome::NoPath };
        path.extend(nodes.windows(2).map(|pair| {
            match (pair[0].0 == pair[1].0, pair[0] < pair[1]) {
                (false, false) => Move::Up,
                (false, true) => Move::Down,
                (true, false) => Move::Left,
                (true, true) => Move::Right,
            }
        }));
        Outcome::Found
    }
}
