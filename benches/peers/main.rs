//! `auto` against the textbook search and other crates, on one thread, with every answer verified.
//!
//!     cd benches/peers
//!     cargo run --release
//!     cargo run --release -- --workload random --size 1000 --count 20 --out peers.json
//!     cargo run --release -- --maps folder/of/movingai/maps

mod cardinal;
mod maps;
mod pathfinding;
mod textbook;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cardinal::{Cardinal, Method};
use clap::Parser;
use mazebench::{
    Error, Size,
    generators::{Ends, Series, Workload},
    race::{Race, Record},
    solvers::{Entrant, Isa},
    verify::Oracle,
};
use pathfinding::Pathfinding;
use textbook::Textbook;

#[derive(Parser)]
struct Flags {
    /// [default: all]
    #[arg(long, value_delimiter = ',')]
    workload: Vec<Workload>,
    #[arg(long, value_delimiter = ',', default_value = "100")]
    size: Vec<Size>,
    #[arg(long, default_value_t = 1000)]
    count: u64,
    #[arg(long, default_value = "corners")]
    ends: Ends,
    #[arg(long, default_value = "auto")]
    isa: Isa,
    /// Race on the Moving AI maps in this folder, each with up to --count of its queries
    #[arg(long, value_name = "DIR", conflicts_with_all = ["workload", "size", "ends"])]
    maps: Option<PathBuf>,
    /// Ours, to race
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    solver: Vec<Entrant>,
    /// Leave out the other crates
    #[arg(long)]
    textbook_only: bool,
    /// Save the record, for `mazebench report`
    #[arg(long)]
    out: Option<PathBuf>,
}

fn main() -> Result<()> {
    let flags = Flags::parse();
    ensure!(!cfg!(debug_assertions), "only an optimised build gives a fair race; add --release");
    let crates = [
        Entrant::new("pathfinding-bfs", || Pathfinding::Bfs),
        Entrant::new("pathfinding-bidirectional", || Pathfinding::Bidirectional),
        Entrant::new("pathfinding-astar", || Pathfinding::AStar),
        Entrant::new("cardinal-astar", || Cardinal::new(Method::AStar)),
        Entrant::new("cardinal-jump", || Cardinal::new(Method::JumpPoint)),
        Entrant::new("cardinal-bfs", || Cardinal::new(Method::Bfs)),
    ];
    let peers = [Entrant::new("textbook", Textbook::default)]
        .into_iter()
        .chain(crates.into_iter().filter(|_| !flags.textbook_only));
    let race = Race::new(flags.solver.into_iter().chain(peers))
        .baseline("textbook")
        .verify(Oracle::Certificate)
        .threads([1])
        .isa(flags.isa);

    let mut all: Option<Record> = None;
    let mut keep = |record: Record| {
        println!("{record}");
        match &mut all {
            Some(all) => all.results.extend(record.results),
            None => all = Some(record),
        }
    };
    if let Some(folder) = &flags.maps {
        for (name, mazes) in maps::in_folder(folder, flags.count as usize)? {
            keep(race.run_mazes(&name, &mazes)?);
        }
    } else {
        for workload in if flags.workload.is_empty() { Workload::all() } else { flags.workload } {
            for &size in &flags.size {
                match race
                    .run(&Series::new(workload.clone(), size).ends(flags.ends), 0..flags.count)
                {
                    Err(Error::Unsolvable(_)) => {}
                    record => keep(record?),
                }
            }
        }
    }
    if let (Some(path), Some(all)) = (flags.out, &mut all) {
        let words = Vec::from_iter(std::env::args().skip(1)).join(" ");
        all.config.command = Some(format!("cd benches/peers && cargo run --release -- {words}"));
        all.save(path)?;
    }
    ensure!(
        all.is_some_and(|all| all.is_verified()),
        "a solver gave a wrong answer, or there were no mazes"
    );
    Ok(())
}
