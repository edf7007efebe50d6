//! What every kind of picture shows, and in which colours.

use mazebench::{Cell, Distances, Maze, Path, Size};

/// An index into [`palette`].
pub(super) type Ink = u8;

pub(super) const WALL: Ink = 0;
const UNREACHED: Ink = 1;
pub(super) const PATH: Ink = 2;
pub(super) const START: Ink = 3;
pub(super) const GOAL: Ink = 4;
const NEAREST: Ink = 5;
const SHADES: u8 = 24;

/// Distance runs from pale yellow to blue, under a vermilion path: they differ in lightness too,
/// so they stay apart without colour vision.
pub(super) fn palette() -> Vec<[u8; 3]> {
    const STOPS: [[f32; 3]; 3] =
        [[255.0, 247.0, 200.0], [150.0, 215.0, 200.0], [95.0, 150.0, 215.0]];
    let shades = (0..SHADES).map(|shade| {
        let along = 2.0 * f32::from(shade) / f32::from(SHADES);
        let (from, to) = (STOPS[along as usize], STOPS[along as usize + 1]);
        [0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * along.fract()) as u8)
    });
    let fixed = [[34, 40, 54], [205, 208, 214], [220, 60, 10], [0, 140, 80], [170, 30, 160]];
    fixed.into_iter().chain(shades).collect()
}

/// The pixels for one cell, so that the long side is about 800.
pub fn scale(size: Size) -> usize {
    (800 / size.rows().max(size.cols())).clamp(1, 32)
}

/// The pixels from the middle of an end to its edge: most of its cell, or more in a large picture.
pub(super) fn end_radius(size: Size, scale: usize) -> f64 {
    let long_side = size.rows().max(size.cols()) * scale;
    f64::max(scale as f64 * 0.45, long_side.min(800) as f64 / 100.0)
}

/// Each cell's wall or shade.
pub(super) struct Ground<'a> {
    maze: &'a Maze,
    distances: Distances,
    farthest: u64,
}

impl<'a> Ground<'a> {
    pub(super) fn new(maze: &'a Maze) -> Self {
        let backwards = Maze::new(maze.grid().clone(), maze.goal(), maze.start());
        let distances = mazebench::distances(&backwards.expect("the ends are on the grid"));
        let farthest = maze.size().all_cells().filter_map(|cell| distances.get(cell)).max();
        let farthest = farthest.map_or(0, u64::from);
        Self { maze, distances, farthest }
    }

    pub(super) fn ink(&self, cell: Cell) -> Ink {
        match self.distances.get(cell) {
            Some(distance) => {
                NEAREST + (u64::from(distance) * u64::from(SHADES) / (self.farthest + 1)) as u8
            }
            None if self.maze.grid().is_open(cell) => UNREACHED,
            None => WALL,
        }
    }
}

/// For each cell, row after row, a bit for each move along which the path enters or leaves it.
pub(super) fn links(maze: &Maze, path: Option<&Path>) -> Vec<u8> {
    let size = maze.size();
    let mut links = vec![0; size.cells()];
    for (cell, &direction) in
        path.iter().flat_map(|path| path.cells(maze.start()).zip(path.moves()))
    {
        links[size.index(cell)] |= 1 << direction as u8;
        links[size.index(cell.step(direction))] |= 1 << direction.opposite() as u8;
    }
    links
}

pub(super) fn end_ink(maze: &Maze, cell: Cell) -> Option<Ink> {
    (cell == maze.start()).then_some(START).or((cell == maze.goal()).then_some(GOAL))
}
