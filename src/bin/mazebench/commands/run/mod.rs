//! `mazebench run`

mod gate;
mod outcome;
mod sources;
mod watch;

use std::{env, io::Write, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;
use clap::{Arg, ArgGroup, Args};
use gate::Gate;
use mazebench::{
    MoveOrder,
    race::{Race, Record, Shard},
    solvers::{Entrant, Isa},
    support::IS_DEBUG_BUILD,
    verify::Oracle,
};

use crate::{
    console,
    flags::{Input, Selection, entrants, percent, seconds, solver_help},
    output_file::OutputFile,
    outside::{self, Outsider},
    signals::{self, OnSignal},
    status::Status,
};

const TIME_FOR_PRECISION: Duration = Duration::from_secs(60);
const TIME_FOR_GATE: Duration = Duration::from_secs(20);

/// Race solvers over a batch of mazes, and verify every answer
///
/// By default, the named solvers, array+bytes and vecdeque+separate race on 2,000 mazes each of
/// random, kruskal and backtracker. With --solver, that is 10,000.
/// A solver that is named twice races twice, which shows how far the measurement can be trusted.
#[derive(Args)]
#[command(group = ArgGroup::new("goes_on").args(["precision", "fail_above"]).multiple(true))]
#[command(mut_args = chief_flags_first, after_help = "Example: mazebench run --solver vecdeque,ring --workload kruskal
--help has more flags and examples.", after_long_help = "Examples:
  mazebench run
  mazebench run --solver vecdeque,ring,array+bytes --precision 2 --explain
  mazebench run --workload all --solver ring,auto --count 1000 --out run.json
  mazebench run --dir queue --dir ring
  mazebench run --program ring=./ring --program \"py=python3 driver.py bfs.py\"
  mazebench run --input arena.map --scen arena.map.scen --solver all")]
pub struct Run {
    #[arg(long, value_name = "LIST", value_delimiter = ',', help = solver_help("Solvers, or all"))]
    solver: Vec<String>,
    /// Build and race the program in a folder that `mazebench new` wrote. Repeat it for several;
    /// the first is the baseline. The defaults are then no --solver, and --count 1000
    #[arg(long)]
    dir: Vec<PathBuf>,
    /// Race any program that speaks the protocol. Repeat it for
    /// several. The defaults are then --solver vecdeque and --count 1000
    #[arg(long, value_name = "NAME=COMMAND")]
    program: Vec<Outsider>,
    /// The longest that a program may be silent
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// The longest that a folder's build script may take
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    build_timeout: Duration,
    /// The solver that speeds are against [default: the first --dir, vecdeque, the reference, or the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Go on past --count until every speed's interval is within this
    #[arg(long, value_name = "PERCENT", value_parser = percent, conflicts_with = "shard")]
    precision: Option<f64>,
    /// Stop measuring more after this long on a workload [default: 60 for --precision, 20 for --fail-above]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "goes_on")]
    max_time: Option<Duration>,
    /// Say where the time goes: cells, setting up, and the median and slowest mazes
    #[arg(long)]
    explain: bool,
    /// Exit 0 only if each solver that you named is surely within this of the baseline. Exit 1 if one is
    /// surely slower than that, and 3 if even more mazes cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,
    /// How answers are checked: against the reference solver, or against a proved distance field,
    /// which is far quicker
    #[arg(long, value_name = "reference|certificate", default_value = "reference")]
    verify: Oracle,
    /// Numbers of threads [default: all cores]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    threads: Vec<usize>,
    /// The order that breaks ties between shortest paths [default: UDLR, or the input format's]
    #[arg(long)]
    order: Option<MoveOrder>,
    /// The instruction set: auto, avx512, avx2, neon or baseline
    #[arg(long, default_value = "auto")]
    isa: Isa,
    /// Race on the mazes of this file, or of stdin for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["workload", "size", "seed", "ends"])]
    input: Option<PathBuf>,
    /// Take only part K of N of the mazes; `merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print the record in place of the table
    #[arg(long)]
    json: bool,
    /// Save the record
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: Input,
}

/// Leaves `-h` the flags that most races need, each with a line, so that it fits a screen.
fn chief_flags_first(flag: Arg) -> Arg {
    const CHIEF: [(&str, &str); 9] = [
        ("solver", "Solvers from `mazebench list`, or all"),
        ("workload", "Kinds of maze from `mazebench list`, or all"),
        ("size", "Sizes, each ROWSxCOLS or N [default: 100x100]"),
        ("count", "How many mazes of each workload and size"),
        ("input", "Race on the mazes of this file"),
        ("dir", "Race a folder that `mazebench new` wrote"),
        ("precision", "Go on until every interval is within this"),
        ("fail_above", "Exit 1 if a solver is surely this much slower"),
        ("out", "Save the record"),
    ];
    let Some(place) = CHIEF.iter().position(|(name, _)| flag.get_id() == name) else {
        let place = CHIEF.len() + flag.get_display_order();
        return flag.hide_short_help(true).display_order(place);
    };
    let whole = flag.get_help().cloned().unwrap_or_default();
    flag.long_help(whole).help(CHIEF[place].1).display_order(place)
}

impl Run {
    pub fn run(mut self) -> Result<Status> {
        if self.input.is_none() {
            self.reading.refuse_without_input()?;
        }
        let inputs = self.input.iter().flat_map(|path| self.reading.files(path));
        let out = self.out.as_deref().map(|out| OutputFile::check(out, inputs)).transpose()?;
        let entrants = self.entrants()?;
        let gate = self.gate(entrants.len())?;
        let built: Vec<Outsider> = self
            .dir
            .iter()
            .map(|folder| Outsider::build(folder, self.build_timeout))
            .collect::<Result<_>>()?;
        self.program.splice(..0, built);
        if IS_DEBUG_BUILD {
            console::warn("this is a debug build, so its times mean nothing; build with --release");
        }
        let run = Arc::new(self);
        let racing = run.clone();
        let record = watch::watched(move |watch| match &racing.input {
            Some(path) => racing.race_file(racing.race(entrants, gate)?, path, watch),
            None => racing.race_generated(racing.race(entrants, gate)?, watch),
        })?;
        run.finish(record, gate, out)
    }

    fn finish(
        &self,
        mut record: Record,
        gate: Option<Gate>,
        out: Option<OutputFile>,
    ) -> Result<Status> {
        record.config.shard = self.shard;
        record.config.command =
            Some(format!("mazebench {}", console::shell_line(env::args_os().skip(1))));

        // Try both, so that a full disk on one side does not lose the run.
        let json = console::json(&record)?;
        let saved = out.map_or(Ok(()), |file| file.write(|out| out.write_all(json.as_bytes())));
        let printed = console::print(if self.json { json } else { record.to_string() });
        let status = self.conclude(&record, gate);
        saved.and(printed).and(status)
    }

    /// The built-in solvers that race. The reference joins by itself where it is wanted.
    fn entrants(&self) -> Result<Vec<Entrant>> {
        if !self.solver.is_empty() || !self.dir.is_empty() {
            return Ok(entrants(&self.solver)?);
        } else if !self.program.is_empty() {
            return Ok(vec!["vecdeque".parse()?]);
        }
        let named = Entrant::named().into_iter().filter(|entrant| entrant.name() != "reference");
        Ok(named.chain(["array+bytes".parse()?, "vecdeque+separate".parse()?]).collect())
    }

    fn race(&self, entrants: Vec<Entrant>, gate: Option<Gate>) -> Result<Race> {
        let mut race = Race::new(entrants).isa(self.isa).verify(self.verify);
        for outsider in &self.program {
            signals::catch(OnSignal::WindUp)?;
            race = race.enter(outside::entry(outsider, self.timeout)?);
        }
        if !self.dir.is_empty() {
            race = race.led_by_contestants();
        }
        if !self.threads.is_empty() {
            race = race.threads(self.threads.iter().copied());
        }
        if let Some(name) = &self.baseline {
            race = race.baseline(name.trim());
        }
        if let Some(percent) = self.precision {
            race = race.precision(percent, self.max_time.unwrap_or(TIME_FOR_PRECISION));
        }
        // A shard that went on would take the mazes of the next.
        if let Some(gate) = gate.filter(|_| self.shard.is_none()) {
            let max_time = self.max_time.unwrap_or(TIME_FOR_GATE);
            race = race.until(move |group| gate.is_decided(group), max_time);
        }
        Ok(if self.explain { race.explain() } else { race })
    }
}
