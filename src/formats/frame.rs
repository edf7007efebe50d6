//! The wall round a maze, in a drawing, a table or a picture alike.

use std::{iter::successors, ops::Range};

use super::legend::Kind;
use crate::{Cell, Grid, Size};

/// Less than this share of a frame is gaps. Two obstacles on open ground leave wider ones.
const MOST_OPEN: f64 = 0.25;
/// A frame among other things is at least so long and so high, as chance makes smaller ones.
const LEAST_TRIMMED_SIDE: usize = 16;

/// A rectangle of cells.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Area {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

pub(super) struct Frame {
    /// The wall and all that is inside it.
    pub(super) area: Area,
    /// The first cell of each gap, in reading order.
    pub(super) gaps: Vec<Cell>,
    /// Whether it has two narrow gaps, and nothing but an open margin on all four sides.
    pub(super) is_in_margin: bool,
}

impl Frame {
    pub(super) fn of_grid(grid: &Grid) -> Option<Self> {
        let kind = |cell| if grid.is_open(cell) { Kind::Floor } else { Kind::Wall };
        let whole = Area::of(grid.size());
        // A maze with no frame often has a small one by chance, but seldom in an open margin.
        Self::find(&whole, MOST_OPEN, kind).filter(|frame| {
            frame.area.shorter_side() >= 5 || whole.outline().all(|cell| grid.is_open(cell))
        })
    }

    /// The rectangle of wall that goes round a maze, but for gaps. An end in it is no gap.
    pub(super) fn find(whole: &Area, most_open: f64, kind: impl Fn(Cell) -> Kind) -> Option<Self> {
        let is_wall = |cell| kind(cell).is_wall();
        let is_gap = |cell| matches!(kind(cell), Kind::Floor | Kind::Space);
        let is_walled = |area: &Area| {
            let open = area.outline().filter(|&cell| is_gap(cell)).count() as f64;
            area.shorter_side() >= 3 && open < most_open * area.outline().count() as f64
        };
        let is_frame = |area: &Area| is_walled(area) && !area.corners().into_iter().any(is_gap);

        let walls = whole.around(is_wall)?;
        let has_two_gaps = is_walled(&walls) && walls.gaps(is_gap).len() == 2;
        let is_in_margin = has_two_gaps && !whole.outline().any(is_wall);
        let area = if is_in_margin || is_frame(&walls) {
            walls
        } else {
            // Walls that fill the grid are trimmed only if they look like a frame with notches.
            let is_ragged = walls != *whole || is_walled(&walls) && !has_two_gaps;
            is_ragged.then(|| walls.trimmed(is_wall))?.filter(is_frame)?
        };
        Some(Self { gaps: area.gaps(is_gap), area, is_in_margin })
    }
}

/// The first cell of each gap in the edge of a grid, in reading order, if there are just two and
/// most of the edge is wall.
pub(super) fn two_gaps(grid: &Grid) -> Option<[Cell; 2]> {
    let whole = Area::of(grid.size());
    let is_walled = whole.shorter_side() >= 3 && whole.open_share(grid) <= 0.5;
    whole.gaps(|cell| grid.is_open(cell)).try_into().ok().filter(|_| is_walled)
}

/// Whether the edge of a grid is a wall, but for a few gaps.
pub(super) fn has_frame(grid: &Grid) -> bool {
    let whole = Area::of(grid.size());
    whole.shorter_side() >= 3 && whole.open_share(grid) <= MOST_OPEN
}

/// The rectangle round all the walls, if it is a frame with whole corners and at most two gaps.
pub(super) fn walled_area(grid: &Grid) -> Option<Area> {
    let is_open = |cell| grid.is_open(cell);
    Area::of(grid.size()).around(|cell| !is_open(cell)).filter(|area| {
        area.shorter_side() >= 5
            && !area.corners().into_iter().any(is_open)
            && area.open_share(grid) < MOST_OPEN
            && area.gaps(is_open).len() <= 2
    })
}

/// Whether a grid's corners lie outside the outer wall of its maze. That wall is a rectangle, or any
/// shape if the grid's edge is open. Random walls can look like one, so it must enclose many cells.
pub(super) fn has_corners_outside(grid: &Grid, frame: Option<&Frame>, is_picture: bool) -> bool {
    let (size, is_wall) = (grid.size(), |cell| !grid.is_open(cell));
    let (whole, all_walls) = (Area::of(size), size.cells() - grid.count_open());
    // In a picture there may be specks, and a round maze may touch the middle of each side.
    let is_by_corner =
        |cell: &Cell| 3 * cell.row / size.rows() != 1 && 3 * cell.col / size.cols() != 1;
    let edge: Vec<bool> = whole.outline().filter(is_by_corner).map(is_wall).collect();
    let has_few =
        4 * edge.iter().filter(|&&wall| wall).count() * size.cells() < all_walls * edge.len();
    let has_open_edge = is_picture && has_few || !whole.outline().any(is_wall);
    // Thick lines and captions leave less of a picture to be enclosed.
    let share = if is_picture { 32 } else { 8 };
    let holds_maze =
        |walls: Area| walls.enclosed_cells(is_wall) >= (walls.cells().count() / share).max(32);
    let frames_maze = |Frame { area, gaps, is_in_margin }: &Frame| {
        // The more and the wider its gaps, the more it must hold, unless it is plainly a frame.
        let open = area.outline().filter(|&cell| !is_in_margin && !is_wall(cell)).count();
        *area != whole
            && (has_open_edge || gaps.len() <= 2)
            && area.enclosed_cells(is_wall) > 2 * open * gaps.len()
    };
    frame.is_some_and(frames_maze) || has_open_edge && whole.around(is_wall).is_some_and(holds_maze)
}

impl Area {
    pub(super) fn of(size: Size) -> Self {
        Self { rows: 0..size.rows(), cols: 0..size.cols() }
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    pub(super) fn shorter_side(&self) -> usize {
        self.rows.len().min(self.cols.len())
    }

    /// All but its outline.
    pub(super) fn inside(&self) -> Self {
        let shrunk = |side: &Range<usize>| side.start + 1..side.end.saturating_sub(1);
        Self { rows: shrunk(&self.rows), cols: shrunk(&self.cols) }
    }

    /// Clockwise from the top left.
    pub(super) fn corners(&self) -> [Cell; 4] {
        let (top, bottom) = (self.rows.start, self.rows.end - 1);
        let (left, right) = (self.cols.start, self.cols.end - 1);
        [(top, left), (top, right), (bottom, right), (bottom, left)]
            .map(|(row, col)| Cell::new(row, col))
    }

    /// The smallest part of it that holds all such cells.
    pub(super) fn around(&self, is_held: impl Fn(Cell) -> bool) -> Option<Self> {
        let (rows, cols) = (|| self.rows.clone(), || self.cols.clone());
        Some(Self {
            rows: span(rows(), |row| cols().any(|col| is_held(Cell::new(row, col))))?,
            cols: span(cols(), |col| rows().any(|row| is_held(Cell::new(row, col))))?,
        })
    }

    /// The outermost cells, clockwise.
    pub(super) fn outline(&self) -> impl Iterator<Item = Cell> + use<> {
        let [Cell { row: top, col: left }, _, Cell { row: bottom, col: right }, _] = self.corners();
        (left..right)
            .map(move |col| Cell::new(top, col))
            .chain((top..bottom).map(move |row| Cell::new(row, right)))
            .chain((left + 1..=right).rev().map(move |col| Cell::new(bottom, col)))
            .chain((top + 1..=bottom).rev().map(move |row| Cell::new(row, left)))
    }

    /// The share of its outline that is open.
    fn open_share(&self, grid: &Grid) -> f64 {
        let open = self.outline().filter(|&cell| grid.is_open(cell)).count();
        open as f64 / self.outline().count() as f64
    }

    /// The first cell of each gap in its outline, in reading order.
    pub(super) fn gaps(&self, is_gap: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let mut round: Vec<Cell> = self.outline().collect();
        // A gap may go round the corner at which the walk began.
        let wall = round.iter().position(|&cell| !is_gap(cell)).unwrap_or(0);
        round.rotate_left(wall);
        let gaps = round.split(|&cell| !is_gap(cell)).filter_map(|gap| gap.iter().min());
        let mut gaps: Vec<Cell> = gaps.copied().collect();
        gaps.sort_unstable();
        gaps
    }

    /// From the first long line of wall to the last, both ways, less any lines that leave a corner
    /// open. That passes over captions, specks, and the ragged edges of thick lines.
    fn trimmed(self, is_wall: impl Fn(Cell) -> bool) -> Option<Self> {
        // The wall that has run unbroken so far along each row and each column, and the longest run.
        let mut runs = [vec![(0, 0); self.rows.end], vec![(0, 0); self.cols.end]];
        for cell in self.cells() {
            for (runs, line) in runs.iter_mut().zip([cell.row, cell.col]) {
                let run = if is_wall(cell) { runs[line].0 + 1 } else { 0 };
                runs[line] = (run, runs[line].1.max(run));
            }
        }
        let [rows, cols] = runs.map(|runs| {
            let longest = runs.iter().map(|run| run.1).max().unwrap_or(0);
            span(0..runs.len(), |line| 3 * runs[line].1 >= longest).unwrap_or_default()
        });
        let inward = successors(Some(Self { rows, cols }), |area| Some(area.inside()));
        let mut large = inward.take_while(|area| area.shorter_side() >= LEAST_TRIMMED_SIDE);
        large.find(|area| area.corners().into_iter().all(&is_wall))
    }

    /// How many open cells have a wall somewhere above, below, left and right of them.
    fn enclosed_cells(&self, is_wall: impl Fn(Cell) -> bool) -> usize {
        let down = |col| span(self.rows.clone(), |row| is_wall(Cell::new(row, col)));
        let downs: Vec<_> = (0..self.cols.end).map(|col| down(col).unwrap_or_default()).collect();
        let across = self.rows.clone().flat_map(|row| {
            let cols = span(self.cols.clone(), |col| is_wall(Cell::new(row, col)));
            cols.unwrap_or_default().map(move |col| Cell::new(row, col))
        });
        across.filter(|&cell| !is_wall(cell) && downs[cell.col].contains(&cell.row)).count()
    }
}

/// From the first of `all` that `is_held` to the last.
pub(super) fn span(mut all: Range<usize>, is_held: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    Some(all.clone().find(|&at| is_held(at))?..all.rfind(|&at| is_held(at))? + 1)
}
