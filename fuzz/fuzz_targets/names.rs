//! Any text, as anything that has a name. A workload or a solver that parses must also run.
#![no_main]

use libfuzzer_sys::fuzz_target;
use mazebench::{
    Cell, Error, Grid, Maze, MoveOrder, Path, Size,
    generators::{Series, Workload},
    race::Shard,
    solvers::{Entrant, Isa, Outcome},
};

fuzz_target!(|text: &str| {
    let _ = (text.parse::<Size>(), text.parse::<Cell>(), text.parse::<MoveOrder>());
    let _ = (text.parse::<Grid>(), text.parse::<Path>(), text.parse::<Isa>());
    if let Ok(shard) = text.parse::<Shard>() {
        assert!(shard.part_of(3..u64::MAX).start >= 3);
    }
    if let Ok(workload) = text.parse::<Workload>() {
        assert_eq!(workload.to_string().parse().as_ref(), Ok(&workload));
        match Series::new(workload, Size::new(1, 2).unwrap()).maze(0) {
            Ok(maze) => assert!(maze.has_open_ends()),
            Err(error) => assert!(matches!(error, Error::Unsolvable(_)), "{error}"),
        }
    }
    if let Ok(entrant) = text.parse::<Entrant>() {
        let maze = Maze::corner_to_corner("..".parse::<Grid>().unwrap());
        assert_eq!(
            entrant.solver().solve(&maze, MoveOrder::UDLR, &mut Path::new()),
            Outcome::Found
        );
    }
});
