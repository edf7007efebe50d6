//! The `grid_search_cardinal` crate, with its context and path reused from maze to maze.

use grid_search_cardinal::{
    CanEnter, CardinalDirection, ICoord, UCoord,
    best::{self, BestSearch, Depth},
    point_to_point::{self, expand},
};
use mazebench::{
    Cell, Grid, Maze, Move, MoveOrder, Path, Size,
    solvers::{Outcome, Solver},
};

#[derive(Clone, Copy)]
pub enum Method {
    AStar,
    JumpPoint,
    Bfs,
}

pub struct Cardinal {
    method: Method,
    contexts: Option<(Size, point_to_point::Context, best::Context)>,
    path: grid_search_cardinal::Path,
}

impl Cardinal {
    pub fn new(method: Method) -> Self {
        Self { method, contexts: None, path: Default::default() }
    }
}

struct Walls<'a> {
    grid: &'a Grid,
    /// A reused context keeps an old cost for the start, and may enter it again. The path is then a
    /// cycle, which the crate follows until memory runs out. So the start counts as a wall.
    start: ICoord,
}

impl CanEnter for Walls<'_> {
    fn can_enter(&self, coord: ICoord) -> bool {
        self.grid.is_open(Cell::new(coord.y as usize, coord.x as usize)) && coord != self.start
    }
}

/// The crate's breadth-first search looks for a best cell. Saying that it is too deep ends it.
struct ToGoal<'a> {
    walls: Walls<'a>,
    goal: ICoord,
    is_found: &'a mut bool,
    has_begun: bool,
}

impl BestSearch for ToGoal<'_> {
    fn is_at_max_depth(&self, _: Depth) -> bool {
        *self.is_found
    }

    fn can_enter_initial_updating_best(&mut self, coord: ICoord) -> bool {
        *self.is_found |= coord == self.goal;
        !std::mem::replace(&mut self.has_begun, true) || self.walls.can_enter(coord)
    }

    fn best_coord(&self) -> Option<ICoord> {
        self.is_found.then_some(self.goal)
    }
}

impl Solver for Cardinal {
    fn solve(&mut self, maze: &Maze, _: MoveOrder, path: &mut Path) -> Outcome {
        let size = maze.size();
        self.contexts.take_if(|(last_size, ..)| *last_size != size);
        let (_, to_point, to_best) = self.contexts.get_or_insert_with(|| {
            let extent = UCoord::new(size.cols() as u32, size.rows() as u32);
            (size, point_to_point::Context::new(extent), best::Context::new(extent))
        });
        let [start, goal] =
            [maze.start(), maze.goal()].map(|cell| ICoord::new(cell.col as i32, cell.row as i32));
        let (walls, found) = (Walls { grid: maze.grid(), start }, &mut self.path);
        let is_found = match self.method {
            _ if !maze.has_open_ends() => false,
            Method::AStar => to_point
                .point_to_point_search_path(expand::Sequential, &walls, start, goal, found)
                .is_ok(),
            Method::JumpPoint => to_point
                .point_to_point_search_path(expand::JumpPoint, &walls, start, goal, found)
                .is_ok(),
            Method::Bfs => {
                let mut is_found = false;
                to_best.best_search_path(
                    ToGoal { walls, goal, is_found: &mut is_found, has_begun: false },
                    start,
                    found,
                );
                is_found
            }
        };
        if !is_found {
            return Outcome::NoPath;
        }
        path.extend(found.iter().map(|node| match node.in_direction {
            CardinalDirection::North => Move::Up,
            CardinalDirection::South => Move::Down,
            CardinalDirection::West => Move::Left,
            CardinalDirection::East => Move::Right,
        }));
        Outcome::Found
    }
}
