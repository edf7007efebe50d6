//! The race catches planted faults, and its counts do not depend on how the work is split.

use std::time::Duration;

use mazebench::{
    Cell, Error, Grid, Maze, Move, MoveOrder, Path,
    generators::{Ends, Series, Workload},
    race::{Race, Record, Row},
    solvers::{Answer, Entrant, Isa, Outcome, Solver},
    verify::{Fault, Oracle, check_solver},
};

type Spoil = fn(&Maze, Outcome, &mut Path) -> Outcome;

/// The reference, with its answer spoiled.
struct Spoiled {
    inner: Box<dyn Solver>,
    spoil: Spoil,
    is_canonical: bool,
}

impl Solver for Spoiled {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let outcome = self.inner.solve(maze, order, path);
        (self.spoil)(maze, outcome, path)
    }

    fn is_canonical(&self) -> bool {
        self.is_canonical
    }
}

fn spoiled(spoil: Spoil, is_canonical: bool) -> Entrant {
    Entrant::new("planted", move || Spoiled {
        inner: named("reference").solver(),
        spoil,
        is_canonical,
    })
}

fn named(name: &str) -> Entrant {
    name.parse().unwrap()
}

fn series(workload: &str, size: &str) -> Series {
    Series::new(workload.parse().unwrap(), size.parse().unwrap())
}

fn race(entrant: Entrant) -> Row {
    let mut record = Race::new([named("auto"), entrant])
        .threads([2])
        .run(&series("random", "12"), 100..160)
        .unwrap();
    assert!(record.results[..2].iter().all(Row::is_verified));
    assert_eq!(record.to_string().contains("WRONG"), !record.is_verified());
    if let Some(first) = &record.results[2].first_mismatch {
        assert!(
            record.to_string().contains(&format!(
                "WRONG\n  first fault: {} on maze {}",
                first.fault, first.index
            ))
        );
    }
    record.results.remove(2)
}

const OTHER_TIE_BREAK: Spoil =
    |maze, _, path| named("ring").solver().solve(maze, "RLDU".parse().unwrap(), path);

#[test]
fn planted_faults_are_caught_and_named() {
    let faults: [(Fault, Spoil); 6] = [
        (Fault::IllegalPath, |_, outcome, path| {
            // The right length, and through open cells, but back where it was two moves before the end.
            let mut moves = path.moves().to_vec();
            if let [.., last_but_one, last] = &mut moves[..] {
                *last = last_but_one.opposite();
            }
            *path = moves.into_iter().collect();
            outcome
        }),
        (Fault::IllegalPath, |_, outcome, path| {
            // The right length and the right end, but through walls.
            let mut moves = path.moves().to_vec();
            moves.sort_by_key(|&direction| direction as u8);
            *path = moves.into_iter().collect();
            outcome
        }),
        (Fault::NotShortest, |_, outcome, path| {
            let there_and_back = path.moves().last().map(|&last| [last.opposite(), last]);
            path.extend(there_and_back.into_iter().flatten());
            outcome
        }),
        (Fault::MissedPath, |_, _, _| Outcome::NoPath),
        (Fault::FalsePath, |_, outcome, path| {
            path.extend((outcome == Outcome::NoPath).then_some(Move::Down));
            Outcome::Found
        }),
        (Fault::TieBreak, OTHER_TIE_BREAK),
    ];
    let mazes: Vec<Maze> =
        (100..160).map(|index| series("random", "12").maze(index).unwrap()).collect();
    for (fault, spoil) in faults {
        let entrant = spoiled(spoil, fault == Fault::TieBreak);
        let in_race = race(entrant.clone()).first_mismatch.unwrap();
        let alone = check_solver(&mut *entrant.solver(), &mazes, MoveOrder::UDLR).unwrap_err();
        assert_eq!((in_race.fault, alone.fault, in_race.index), (fault, fault, alone.index + 100));
        assert_ne!(in_race.expected, in_race.actual);
        let proved =
            Race::new([entrant]).verify(Oracle::Certificate).run(&series("random", "12"), 100..160);
        assert_eq!(proved.unwrap().results[0].first_mismatch, Some(in_race));
    }
}

#[test]
fn a_solver_may_declare_another_tie_break() {
    assert!(race(spoiled(OTHER_TIE_BREAK, false)).is_verified());
}

#[test]
fn a_panic_is_pinned_to_its_maze() {
    let row = race(spoiled(
        |maze, outcome, _| {
            assert!(*maze != series("random", "12").maze(141).unwrap(), "planted panic");
            outcome
        },
        true,
    ));
    let mismatch = row.first_mismatch.unwrap();
    assert_eq!(
        (row.mismatches, mismatch.index, mismatch.fault, &*mismatch.actual),
        (1, 141, Fault::Panic, "planted panic")
    );
}

#[test]
fn a_solver_that_does_nothing_gets_no_credit_for_the_answers_of_another() {
    struct Idle;
    impl Solver for Idle {
        fn solve(&mut self, _: &Maze, _: MoveOrder, _: &mut Path) -> Outcome {
            Outcome::NoPath
        }
        fn solve_batch(&mut self, _: &[Maze], _: MoveOrder, _: &mut [Answer]) {}
    }
    assert_eq!(
        race(Entrant::new("idle", || Idle)).first_mismatch.unwrap().fault,
        Fault::MissedPath
    );
}

#[test]
fn a_full_ring_is_reported_and_never_overwrites() {
    let peak = race(named("ring")).peak_queue.unwrap();
    assert!(race(named(&format!("ring:capacity={peak}+stamps"))).is_verified());
    let row = race(named(&format!("ring:capacity={}", peak - 1)));
    assert_eq!(row.first_mismatch.unwrap().fault, Fault::QueueFull);
}

#[test]
fn digests_agree_across_solvers_and_threads_and_are_pinned() {
    let race = Race::new(Entrant::named()).threads([1, 3]);
    let record = race.run(&series("random", "20x70"), 5..505).unwrap();
    assert_eq!(record.results.len(), 2 * Entrant::named().len());
    for row in &record.results {
        assert_eq!(
            (row.mazes, row.solved, row.mismatches, row.digest),
            (500, 222, 0, 0x3c29_31c4_6713_cdf4),
            "{}",
            row.solver
        );
    }
    let reordered = Race::new(["ring".parse().unwrap()]).order("RLDU".parse().unwrap());
    let reordered = reordered.run(&series("random", "20x70"), 5..505).unwrap();
    assert_ne!(reordered.results[0].digest, record.results[0].digest);
}

#[test]
fn senseless_races_are_refused() {
    let run = |race: Race, count| race.run(&series("open", "3"), 0..count);
    assert!(matches!(run(Race::new([]), 0), Err(Error::Invalid(_))));
    assert!(matches!(run(Race::new([]).threads([0]), 1), Err(Error::Invalid(_))));
    assert!(matches!(run(Race::new([]).threads([1025]), 1), Err(Error::Limit(_))));
    assert!(matches!(run(Race::new([named("ring")]).baseline("auto"), 1), Err(Error::Invalid(_))));
    assert!(matches!(run(Race::new([]).precision(0.0, Duration::MAX), 1), Err(Error::Invalid(_))));
    for name in [
        "",
        "rings",
        "ring+",
        "ring:capacity=0",
        "auto:capacity=4",
        "ring:size=4",
        "ring+bytes+bytes",
    ] {
        assert!(name.parse::<Entrant>().is_err(), "{name}");
    }
}

#[test]
fn a_name_given_twice_races_twice_and_the_baseline_has_its_defaults() {
    let run = |names: &[&str], baseline: Option<&str>| {
        let race = Race::new(names.iter().map(|name| named(name))).threads([1]);
        let race = baseline.into_iter().fold(race, Race::baseline);
        let rows = race.run(&series("random", "5"), 0..20).unwrap().results;
        let label =
            |row: &Row| format!("{}{}", row.solver, if row.speed().is_none() { "*" } else { "" });
        rows.iter().map(label).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(run(&["ring", "ring", "ring"], None), "reference* ring ring#2 ring#3");
    assert_eq!(run(&["ring", "reference", "vecdeque"], None), "reference ring vecdeque*");
    assert_eq!(run(&["array", "ring"], Some("ring+bytes")), "reference array ring*");
    assert_eq!(run(&["ring", "ring"], Some("ring#2")), "reference ring ring#2*");
}

#[test]
fn own_mazes_give_the_digest_of_the_series_that_they_came_from() {
    let series = series("caves", "20x30");
    let mazes: Vec<Maze> = (0..90).map(|index| series.maze(index).unwrap()).collect();
    let race = Race::new([named("auto")]);
    let (own, generated) =
        (race.run_mazes("mine", &mazes).unwrap(), race.run(&series, 0..90).unwrap());
    let facts = |row: &Row| (row.mazes, row.solved, row.digest, row.rows, row.cols);
    assert_eq!(facts(&own.results[1]), facts(&generated.results[1]));
    assert_eq!((&*own.results[1].workload, &*own.config.ends), ("mine", "given"));
    assert!(race.run_mazes("none", &[]).is_err());
}

#[test]
fn own_mazes_are_identified_by_their_walls_and_ends_and_not_by_their_name() {
    let source = |name: &str, maze: Maze| {
        Race::new([]).threads([1]).run_mazes(name, &[maze]).unwrap().results.remove(0).source
    };
    let maze = |grid: &str| Maze::corner_to_corner(grid.parse::<Grid>().unwrap());
    let first = source("one", maze(".. .."));
    assert_eq!(source("another", maze(".. ..")), first);
    let moved =
        Maze::new(".. ..".parse::<Grid>().unwrap(), Cell::new(0, 0), Cell::new(0, 1)).unwrap();
    for other in [maze(".# .."), maze("...."), moved] {
        assert_ne!(source("one", other), first);
    }
}

#[test]
fn a_saved_record_opens_the_same() {
    let race = Race::new([named("ring"), named("auto")]).explain();
    let record = race.run(&series("random", "9"), 0..50).unwrap();
    let path = format!("{}/saved.json", env!("CARGO_TARGET_TMPDIR"));
    record.save(&path).unwrap();
    assert_eq!(Record::open(&path), Ok(record));
}

#[test]
fn a_solver_that_is_wrong_only_the_second_time_is_caught() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static HAS_SEEN_IT: AtomicBool = AtomicBool::new(false);
    let row = race(spoiled(
        |maze, outcome, _| {
            let is_it = *maze == series("random", "12").maze(159).unwrap();
            if is_it && HAS_SEEN_IT.swap(true, Relaxed) { Outcome::QueueFull } else { outcome }
        },
        true,
    ));
    assert_eq!((row.mismatches, row.first_mismatch.unwrap().index), (1, 159));
}

#[test]
fn a_certificate_proves_the_answers_that_the_reference_gives() {
    let orders: Vec<MoveOrder> = MoveOrder::all().collect();
    for (number, workload) in Workload::all().into_iter().enumerate() {
        for (size, isa) in ["1x9", "20x70", "128", "140x30"]
            .into_iter()
            .flat_map(|size| Isa::available().map(move |isa| (size, isa)))
        {
            let series = Series::new(workload.clone(), size.parse().unwrap()).ends(Ends::Random);
            let race = Race::new([named("reference")]).verify(Oracle::Certificate).threads([1]);
            let record =
                race.isa(isa).order(orders[number % orders.len()]).run(&series, 0..6).unwrap();
            assert!(record.is_verified(), "{record}");
        }
    }
    let alone = Race::new([named("auto")])
        .verify(Oracle::Certificate)
        .run(&series("random", "20x70"), 5..505)
        .unwrap();
    assert_eq!((alone.results.len(), alone.results[0].digest), (1, 0x3c29_31c4_6713_cdf4));
}
