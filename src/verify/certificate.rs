//! Proving a distance field, and reading the canonical path off it. None of this is shared with a
//! solver, so the search that makes the field need not be trusted.
//!
//! A field is the true one exactly when each open goal holds 0, every wall holds "none", and every other
//! cell holds one more than the least of its neighbours, or "none" if they all do. For then a number
//! always has a smaller one beside it, so it is the length of some path to a goal; and neighbours
//! never differ by more than one, so no path is shorter.

use crate::{Cell, Distances, Goals, Grid, MoveOrder, Path};

const NONE: u32 = Distances::NONE;
/// Cells are checked this many at a time, which the compiler turns into vectors.
const CHUNK: usize = 16;

/// A field with a row of "none" above and below, and at least one after each row.
#[derive(Default)]
pub(super) struct Field {
    numbers: Vec<u32>,
    /// Where the first cell lies: on a cache line, unless the buffer has moved.
    origin: usize,
    stride: usize,
    rows: usize,
}

impl Field {
    /// Room for the distances on `grid`, and how far apart its rows are.
    pub(super) fn room_for(&mut self, grid: &Grid) -> (&mut [u32], usize) {
        let (rows, stride) = (grid.size().rows(), (grid.size().cols() + 1).next_multiple_of(CHUNK));
        if (self.rows, self.stride) != (rows, stride) {
            self.numbers = vec![NONE; (rows + 2) * stride + CHUNK];
            let to_line = self.numbers.as_ptr().align_offset(CHUNK * size_of::<u32>()) % CHUNK;
            (self.origin, self.stride, self.rows) = (stride + to_line, stride, rows);
        }
        let room = &mut self.numbers[self.origin..][..rows * stride];
        // A narrower maze must not find the last one's numbers in its margin.
        room.chunks_exact_mut(stride).for_each(|row| row[stride - CHUNK..].fill(NONE));
        (room, stride)
    }

    fn at(&self, cell: Cell) -> usize {
        self.origin + cell.row * self.stride + cell.col
    }

    /// Whether it holds the true distances from the nearest of `goals`.
    pub(super) fn is_true(&self, grid: &Grid, goals: Goals) -> bool {
        // The goals, at 0, are the only cells that must break the rule.
        let count = |count, goal| (self.numbers[self.at(goal)] == 0).then_some(count + 1);
        goals.open_on(grid).try_fold(0, count)
            == Some(pulp::Arch::new().dispatch(RuleBreakers(self, grid)))
    }

    /// Walks down a true field from `start`. Returns whether there is a path.
    pub(super) fn canonical_path(&self, start: Cell, order: MoveOrder, path: &mut Path) -> bool {
        let mut at = self.at(start);
        let Some(distance) = Some(self.numbers[at]).filter(|&distance| distance != NONE) else {
            return false;
        };
        let steps = order.moves().map(|direction| (direction, direction.delta(self.stride)));
        path.extend((0..distance).rev().map(|wanted| {
            let (mut direction, mut delta) = steps[3];
            for step in steps[..3].iter().rev() {
                let is_nearer = self.numbers[at.wrapping_add_signed(step.1)] == wanted;
                (direction, delta) =
                    std::hint::select_unpredictable(is_nearer, *step, (direction, delta));
            }
            at = at.wrapping_add_signed(delta);
            direction
        }));
        true
    }
}

/// Counts the cells, margins included, that break the rule.
struct RuleBreakers<'a>(&'a Field, &'a Grid);

impl pulp::WithSimd for RuleBreakers<'_> {
    type Output = u32;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> u32 {
        let Self(field, grid) = self;
        let mut broken = [0; CHUNK];
        for row in 0..field.rows {
            let (first, bits) = (field.at(Cell::new(row, 0)), grid.row_bits(row));
            let chunks = |from: usize| field.numbers[from..][..field.stride].as_chunks::<CHUNK>().0;
            let (here, left, right) = (chunks(first), chunks(first - 1), chunks(first + 1));
            let (above, below) = (chunks(first - field.stride), chunks(first + field.stride));
            for chunk in 0..here.len() {
                let open =
                    bits.get(chunk * CHUNK / 64).map_or(0, |word| word >> (chunk * CHUNK % 64))
                        as u32;
                for at in 0..CHUNK {
                    let least = above[chunk][at]
                        .min(below[chunk][at])
                        .min(left[chunk][at].min(right[chunk][at]));
                    let expected = if open & 1 << at == 0 { NONE } else { least.min(NONE - 1) + 1 };
                    broken[at] += u32::from(here[chunk][at] != expected);
                }
            }
        }
        broken.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Maze,
        generators::{Ends, Series, Workload},
        solvers::{Auto, Isa},
    };

    impl Field {
        fn is_true_of(&self, maze: &Maze) -> bool {
            self.is_true(maze.grid(), Goals::One(maze.goal()))
        }

        fn measured(auto: &mut Auto, grid: &Grid, marks: &Grid) -> Self {
            let mut field = Self::default();
            auto.write_field(
                &mut Default::default(),
                grid,
                Goals::Marked(marks),
                field.room_for(grid),
            );
            field
        }
    }

    fn field_of(maze: &Maze) -> Field {
        let (mut field, truth) =
            (Field::default(), Distances::by_plain_search(maze.grid(), maze.goal()).0);
        let (room, stride) = field.room_for(maze.grid());
        for (row, truth) in room.chunks_mut(stride).zip(truth.as_slice().chunks(maze.size().cols()))
        {
            row[..truth.len()].copy_from_slice(truth);
        }
        field
    }

    #[test]
    fn a_wrong_number_in_any_one_cell_is_caught() {
        for size in ["1x2", "7x15", "5x16", "4x70"] {
            let series = Series::new("random:density=0.35".parse().unwrap(), size.parse().unwrap());
            let maze = series.ends(Ends::Random).maze(3).unwrap();
            let mut field = field_of(&maze);
            assert!(field.is_true_of(&maze));
            for at in field.origin..field.origin + field.rows * field.stride {
                let truth = field.numbers[at];
                for wrong in [
                    0,
                    1,
                    NONE,
                    NONE - 1,
                    truth.wrapping_add(1),
                    truth.wrapping_add(2),
                    truth.wrapping_sub(2),
                ] {
                    field.numbers[at] = wrong;
                    assert_eq!(
                        field.is_true_of(&maze),
                        wrong == truth,
                        "{wrong} at {at} of {maze:?}"
                    );
                }
                field.numbers[at] = truth;
            }
        }
    }

    #[test]
    fn a_narrower_maze_finds_nothing_of_the_last_in_its_margin() {
        let mut field = Field::default();
        for cols in [31, 16] {
            let grid = Grid::from_fn(crate::Size::new(2, cols).unwrap(), |_| true);
            let (room, stride) = field.room_for(&grid);
            assert!(
                room.chunks(stride).all(|row| row[cols..].iter().all(|&number| number == NONE))
            );
            room.fill(7);
        }
    }

    #[test]
    fn a_field_that_is_smooth_but_false_is_caught() {
        let maze = |grid: &str, goal| {
            Maze::new(grid.parse::<Grid>().unwrap(), Cell::new(0, 0), goal).unwrap()
        };
        let (corner, walled) = (Cell::new(1, 3), "..#.  ..#.");
        let truth = maze("....  ..#.", corner);
        assert!(
            !field_of(&maze("....  ..#.", Cell::new(0, 3))).is_true_of(&truth),
            "from another goal"
        );
        assert!(!field_of(&maze("....  ....", corner)).is_true_of(&truth), "through a wall");
        assert!(!field_of(&maze(walled, corner)).is_true_of(&truth), "stopped short");
        assert!(!field_of(&truth).is_true_of(&maze(walled, corner)), "a path where there is none");
        let mut shifted = field_of(&truth);
        shifted.numbers.iter_mut().for_each(|number| *number = number.saturating_add(1));
        assert!(!shifted.is_true_of(&truth), "all one too many");
    }

    #[test]
    fn a_field_that_misses_a_goal_or_adds_one_is_caught() {
        let grid = |text: &str| text.parse::<Grid>().unwrap();
        let (open, auto) = (grid(".....#"), &mut Auto::new(Isa::default()));
        let field = Field::measured(auto, &open, &grid(".###.#"));
        for (marks, is_true) in [
            (".###.#", true),
            (".###..", true),
            (".#####", false),
            (".#.#.#", false),
            (".##.##", false),
            ("######", false),
        ] {
            assert_eq!(field.is_true(&open, Goals::Marked(&grid(marks))), is_true, "{marks}");
        }
    }

    fn prove_on_every_isa(cases: impl Iterator<Item = (Grid, Grid)>) {
        let mut autos: Vec<_> = Isa::available().map(|isa| (isa, Auto::new(isa))).collect();
        for (grid, marks) in cases {
            for (isa, auto) in &mut autos {
                let is_true =
                    Field::measured(auto, &grid, &marks).is_true(&grid, Goals::Marked(&marks));
                assert!(is_true, "{isa}: {grid:?} with the goals {marks:?}");
            }
        }
    }

    #[test]
    fn every_set_of_goals_on_every_2x3_grid_gives_a_true_field() {
        let size = crate::Size::new(2, 3).unwrap();
        let of_bits =
            move |bits: u32| Grid::from_fn(size, |cell| bits >> size.index(cell) & 1 == 1);
        prove_on_every_isa((0..1 << 12).map(|bits| (of_bits(bits), of_bits(bits >> 6))));
    }

    #[test]
    fn few_goals_and_many_give_true_fields_in_every_shape_of_tile_and_in_the_queue() {
        for size in ["1x9", "21", "33x65", "70x3", "100", "128", "40x131"] {
            let size: crate::Size = size.parse().unwrap();
            for (seed, workload) in Workload::all().into_iter().enumerate() {
                let grid = Series::new(workload, size).maze(0).unwrap().grid().clone();
                let cases = [1, 2, 5, 40, size.cells() / 2, size.cells()].map(|goals| {
                    let density = 1.0 - (goals as f64 / size.cells() as f64).min(1.0);
                    let scattered = format!("random:density={density}").parse().unwrap();
                    let marks = Series::new(scattered, size).ends(Ends::Random).maze(seed as u64);
                    (grid.clone(), marks.unwrap().grid().clone())
                });
                prove_on_every_isa(cases.into_iter());
            }
        }
    }
}
