//! Who races, under what names, and against whom.

use std::sync::Arc;

use super::{
    record::Parts,
    rules::Rules,
    runner::{Runner, SolverRunner},
};
use crate::{Error, MoveOrder, solvers::Entrant, verify::Oracle};

/// Makes a runner, for a race in this order.
type Start = dyn Fn(MoveOrder) -> Box<dyn Runner> + Send + Sync;

/// Anything that can race: a name, and a way to start a [`Runner`] on each thread.
///
/// A search in this process needs only an [`Entrant`]. This is for one that keeps its own time.
#[derive(Clone)]
pub struct Contestant {
    pub(super) name: String,
    /// Whether it promises the canonical path.
    pub is_canonical: bool,
    /// The places in memory at which it has its code.
    pub placements: usize,
    /// The processes of a program that take the samples in turn.
    pub processes: Option<usize>,
    /// The command lines of a program.
    pub commands: Vec<String>,
    pub(super) parts: Option<Parts>,
    pub(super) start: Arc<Start>,
}

impl Contestant {
    /// A canonical entrant with one placement, whose runners `start` makes.
    pub fn new(
        name: &str,
        start: impl Fn(MoveOrder) -> Box<dyn Runner> + Send + Sync + 'static,
    ) -> Self {
        let (name, start) = (name.to_owned(), Arc::new(start));
        Self {
            name,
            is_canonical: true,
            placements: 1,
            processes: None,
            commands: Vec::new(),
            parts: None,
            start,
        }
    }
}

pub(super) struct Lineup {
    /// The reference comes first, if it races.
    pub(super) entries: Vec<Contestant>,
    /// A position among those.
    pub(super) baseline: usize,
}

impl Lineup {
    pub(super) fn new(
        entrants: &[Entrant],
        others: &[Contestant],
        baseline: Option<&str>,
        &Rules { isa, clock, oracle, is_led_by_contestants, .. }: &Rules,
    ) -> Result<Self, Error> {
        let enter = |entrant: Entrant| {
            let (solver, parts) = (entrant.solver_on(isa), Parts::of(&entrant));
            let name = entrant.name().to_owned();
            let start =
                move |order| Box::new(SolverRunner::new(entrant.clone(), isa, order, clock)) as _;
            let (is_canonical, placements) = (solver.is_canonical(), solver.placements());
            Contestant { is_canonical, placements, parts, ..Contestant::new(&name, start) }
        };
        // `ring+bytes` may be in the race as `ring`.
        let pair = baseline.and_then(|name| name.parse::<Entrant>().ok());
        let alias = pair.and_then(|pair| entrants.iter().find(|one| one.is_pair_of(&pair)));
        let mut entrants = entrants.to_vec();
        let named = entrants.iter().position(Entrant::is_reference).map(|at| entrants.remove(at));
        let is_wanted = oracle == Oracle::Reference
            && (!is_led_by_contestants || baseline == Some("reference"));
        let reference = named.or_else(|| is_wanted.then(Entrant::reference));
        let mut entries: Vec<Contestant> = reference
            .into_iter()
            .chain(entrants)
            .map(enter)
            .chain(others.iter().cloned())
            .collect();
        if entries.is_empty() {
            return Err(Error::Invalid("there are no solvers to race".to_owned()));
        }
        number_repeats(&mut entries);

        let names = || entries.iter().map(|entry| entry.name.as_str());
        let find = |wanted: &str| names().position(|name| name == wanted);
        let baseline = match baseline {
            None if is_led_by_contestants => entries.len() - others.len().max(1),
            None => find("vecdeque").unwrap_or(0),
            Some(name) => find(name).or_else(|| find(alias?.name())).ok_or_else(|| {
                let names = names().collect::<Vec<_>>().join(", ");
                Error::Invalid(format!(
                    "the baseline {name:?} is not in the race; enter it, or choose one of {names}"
                ))
            })?,
        };
        Ok(Self { entries, baseline })
    }
}

/// The second `ring` becomes `ring#2`.
fn number_repeats(entries: &mut [Contestant]) {
    for at in 1..entries.len() {
        let (earlier, name) = (&entries[..at], &entries[at].name);
        let mut candidates =
            std::iter::once(name.clone()).chain((2..).map(|n| format!("{name}#{n}")));
        let free = candidates.find(|name| earlier.iter().all(|other| other.name != *name));
        entries[at].name = free.unwrap_or_default();
    }
}
