//! Tables of distance fields: many goals on one map.

use std::sync::Arc;

use mazebench::{
    Cell, Distances, Error, Grid, Maze, Size, distance_table,
    generators::{Series, Workload},
};

fn grid(workload: Workload, size: &str) -> Option<Grid> {
    Some(Series::new(workload, size.parse().unwrap()).maze(0).ok()?.grid().clone())
}

/// Cells all over the grid, of which some are walls.
fn goals(size: Size, count: usize) -> Vec<Cell> {
    let cells: Vec<Cell> = size.all_cells().collect();
    (0..count).map(|number| cells[number * 7919 % cells.len()]).collect()
}

#[test]
fn a_table_holds_the_field_of_each_goal_in_every_type() {
    for (size, count) in [("1", 40), ("1x200", 33), ("37x64", 32), ("150x131", 70), ("3x2100", 35)]
    {
        for grid in Workload::all().into_iter().filter_map(|workload| grid(workload, size)) {
            let (goals, grid) = (goals(grid.size(), count), Arc::new(grid));
            let to_goal = |&goal: &Cell| Maze::new(Arc::clone(&grid), goal, goal).unwrap();
            let mazes: Vec<Maze> = goals.iter().map(to_goal).collect();
            let one_by_one: Vec<Distances> = mazes.iter().map(mazebench::distances).collect();
            assert!(mazebench::distances_all(&mazes) == one_by_one, "{grid:?}");

            let expected: Vec<u32> =
                one_by_one.iter().flat_map(Distances::as_slice).copied().collect();
            let (mut wide, mut narrow) = (vec![7u32; expected.len()], vec![7i16; expected.len()]);
            distance_table(&grid, &goals, &mut wide).unwrap();
            distance_table(&grid, &goals, &mut narrow).unwrap();
            assert!(wide == expected, "{grid:?}");
            assert!(narrow.into_iter().map(|distance| distance as u32).eq(expected), "{grid:?}");
        }
    }
}

#[test]
fn a_distance_past_16_bits_is_right_or_refused() {
    for length in [32_768, 32_769, 65_533, 65_534, 65_535, 65_536, 70_000] {
        let corridor = Grid::from_fn(Size::new(1, length).unwrap(), |_| true);
        let goals: Vec<Cell> = (0..32).map(|col| Cell::new(0, col)).collect();
        let mut table = vec![0u32; goals.len() * length];
        distance_table(&corridor, &goals, &mut table).unwrap();
        for (goal, field) in table.chunks(length).enumerate() {
            assert!((0..length).all(|col| field[col] as usize == col.abs_diff(goal)), "{length}");
        }
        let fits = |result| !matches!(result, Err(Error::Limit(_)));
        assert_eq!(
            fits(distance_table(&corridor, &goals, &mut vec![0i16; table.len()])),
            length <= 32_768
        );
        assert_eq!(
            fits(distance_table(&corridor, &goals, &mut vec![0u16; table.len()])),
            length <= 65_535
        );
    }
}

#[test]
fn a_goal_outside_the_grid_or_a_table_of_the_wrong_length_is_an_error() {
    let grid: Grid = "...  ...".parse().unwrap();
    let error =
        |goal, len| distance_table(&grid, &[goal], &mut vec![0u32; len]).unwrap_err().to_string();
    assert!(error(Cell::new(2, 0), 6).contains("outside"));
    assert!(error(Cell::new(0, 0), 5).contains("table of 5"));
}
