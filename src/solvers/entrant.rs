//! The registry of solvers, and the names for them.

use std::{fmt, str::FromStr, sync::Arc};

use super::{
    Answer, Isa, Queue, Reference, Route, Solver,
    auto::Auto,
    bitwise::{Sweep, Wavefront},
    closure::{Closures, Measure},
    queue::{Branchless, QueueKind, VisitedKind},
};
use crate::{Error, Maze, MoveOrder, Size};

/// How a built-in solver is made.
#[derive(Clone, Copy)]
enum BuiltIn {
    Reference,
    /// A solver of its own type, made for an instruction set.
    Own(fn(Isa) -> Box<dyn Solver>),
    /// The generic queue search, with these parts.
    Pair(QueueKind, VisitedKind),
}

#[rustfmt::skip]
const NAMED: &[(&str, BuiltIn, &str)] = {
    use BuiltIn::{Own, Pair};
    &[
        ("reference", BuiltIn::Reference, "the plain search that checks all the others"),
        ("vecdeque", Pair(QueueKind::VecDeque, VisitedKind::Bytes), "VecDeque, and one byte a cell for walls and marks"),
        ("ring", Pair(QueueKind::RING, VisitedKind::Bytes), "a fixed ring buffer; ring:capacity=N holds exactly N cells"),
        ("bitset", Pair(QueueKind::VecDeque, VisitedKind::Bitset), "VecDeque, and three bits a cell, on bitvec"),
        ("branchless", Own(|_| Box::new(Branchless::default())), "a flat queue, and no branch for each neighbour"),
        ("wavefront", Own(|isa| Box::new(Wavefront::new(isa))), "SIMD: a whole level at each step"),
        ("sweep", Own(|isa| Box::new(Sweep::new(isa))), "bit-parallel, by number of detours"),
        ("auto", Own(|isa| Box::new(Auto::new(isa))), "the fastest method for the maze at hand"),
    ]
};

type Make = dyn Fn() -> Box<dyn Solver> + Send + Sync;

#[derive(Clone)]
enum Maker {
    BuiltIn(BuiltIn),
    User(Arc<Make>),
    UserQueue(Arc<Make>),
    Closures(Arc<dyn Closures>),
}

/// A solver with a name, and the means to make one for each thread of a race.
///
/// A built-in one parses from its name: `reference`, `vecdeque`, `ring`, `ring:capacity=N`,
/// `bitset`, `branchless`, `wavefront`, `sweep`, `auto`, or `QUEUE+VISITED`, such as `array+stamps`.
/// A queue alone is paired with `bytes`, and a visited set alone with `vecdeque`.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    maker: Maker,
}

impl Entrant {
    /// Your own solver.
    pub fn new<S: Solver + 'static>(
        name: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), maker: Maker::User(Arc::new(move || Box::new(make()))) }
    }

    /// Your own search, as two closures.
    ///
    /// `prepare` turns a maze into whatever your search takes, and is not timed. `search` is timed.
    /// It returns `None` if there is no path, and otherwise a [`Route`]: the number of moves, the
    /// cells or the moves. Any shortest path is right.
    ///
    /// Keep `prepare` to converting the maze. The built-in solvers set up their marks and build the
    /// whole path on the clock, so a search that does less has an advantage over them.
    ///
    /// ```
    /// use mazebench::{Maze, generators::Series, race::Race, solvers::Entrant};
    ///
    /// let mine = Entrant::from_fn("mine", Maze::clone, |maze| Some(mazebench::solve(maze)?.len()));
    /// let series = Series::new("random".parse()?, "20x20".parse()?);
    /// assert!(Race::new([mine]).run(&series, 0..50)?.is_verified());
    /// # Ok::<(), mazebench::Error>(())
    /// ```
    pub fn from_fn<T: Sync, R: Route>(
        name: &str,
        prepare: impl Fn(&Maze) -> T + Send + Sync + 'static,
        search: impl Fn(&T) -> Option<R> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), maker: Maker::Closures(Arc::new((prepare, search))) }
    }

    /// Your own queue, in the same search and with the same visited set as `vecdeque` and `ring`.
    pub fn with_queue<Q: Queue + 'static>(
        name: &str,
        make: impl Fn() -> Q + Send + Sync + 'static,
    ) -> Self {
        let search = move || VisitedKind::Bytes.search_with(make());
        Self { name: name.to_owned(), maker: Maker::UserQueue(Arc::new(search)) }
    }

    /// The built-in solvers that have a name of their own.
    pub fn named() -> Vec<Self> {
        NAMED.iter().map(|&(name, recipe, _)| Self::built_in(name, recipe)).collect()
    }

    /// The named solvers, then every `QUEUE+VISITED`.
    pub fn all() -> Vec<Self> {
        let pairs = QueueKind::ALL.into_iter().flat_map(|queue| {
            VisitedKind::ALL.map(|visited| {
                let name = format!("{}+{}", queue.name(), visited.name());
                Self::built_in(&name, BuiltIn::Pair(queue, visited))
            })
        });
        Self::named().into_iter().chain(pairs).collect()
    }

    /// [`all`](Self::all), without the pairs that have a name of their own.
    pub fn distinct() -> Vec<Self> {
        let (mut all, named) = (Self::all(), Self::named());
        all.retain(|one| one.about().is_some() || !named.iter().any(|other| one.is_pair_of(other)));
        all
    }

    /// Whether both are the same built-in queue and visited set, under whatever names.
    pub(crate) fn is_pair_of(&self, other: &Self) -> bool {
        let pair = |entrant: &Self| match entrant.maker {
            Maker::BuiltIn(BuiltIn::Pair(queue, visited)) => Some((queue, visited)),
            _ => None,
        };
        pair(self).is_some() && pair(self) == pair(other)
    }

    /// The name, as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A line that says what a named built-in solver is.
    pub fn about(&self) -> Option<&'static str> {
        let Maker::BuiltIn(_) = self.maker else { return None };
        NAMED.iter().find(|(name, ..)| *name == self.name).map(|&(.., about)| about)
    }

    /// The names of the queue and the visited set, if it is made from the generic queue search.
    pub fn parts(&self) -> Option<(&str, &str)> {
        match self.maker {
            Maker::BuiltIn(BuiltIn::Pair(queue, visited)) => Some((queue.name(), visited.name())),
            Maker::UserQueue(_) => Some((&self.name, VisitedKind::Bytes.name())),
            _ => None,
        }
    }

    /// A new solver, on the best instruction set that this CPU has.
    pub fn solver(&self) -> Box<dyn Solver> {
        self.solver_on(Isa::default())
    }

    /// A new solver, on the given instruction set if it uses any.
    pub fn solver_on(&self, isa: Isa) -> Box<dyn Solver> {
        match &self.maker {
            Maker::BuiltIn(BuiltIn::Reference) => Box::new(Reference::default()),
            Maker::BuiltIn(BuiltIn::Own(make)) => make(isa),
            Maker::BuiltIn(BuiltIn::Pair(queue, visited)) => queue.search_with(*visited),
            Maker::User(make) | Maker::UserQueue(make) => make(),
            Maker::Closures(closures) => Box::new(Arc::clone(closures)),
        }
    }

    /// Solves `mazes` with `solver`, which is one of this entrant's. It gives `measure` the search
    /// and nothing else, which for closures leaves out their preparation.
    pub(crate) fn solve_measured(
        &self,
        solver: &mut dyn Solver,
        mazes: &[Maze],
        order: MoveOrder,
        answers: &mut [Answer],
        measure: Measure,
    ) {
        match &self.maker {
            Maker::Closures(closures) => closures.solve_measured(mazes, answers, measure),
            _ => measure(&mut || solver.solve_batch(mazes, order, answers)),
        }
    }

    /// No built-in solver recurses, but a user's may.
    pub(crate) fn may_recurse(&self) -> bool {
        !matches!(self.maker, Maker::BuiltIn(_))
    }

    pub(crate) fn vecdeque() -> Self {
        Self::built_in("vecdeque", BuiltIn::Pair(QueueKind::VecDeque, VisitedKind::Bytes))
    }

    pub(crate) fn reference() -> Self {
        Self::built_in("reference", BuiltIn::Reference)
    }

    /// Whether it is the built-in reference, and not a user's solver that has that name.
    pub(crate) fn is_reference(&self) -> bool {
        matches!(self.maker, Maker::BuiltIn(BuiltIn::Reference))
    }

    fn built_in(name: &str, recipe: BuiltIn) -> Self {
        Self { name: name.to_owned(), maker: Maker::BuiltIn(recipe) }
    }
}

/// Splits a solver's name from its parameter, which may follow the queue or the whole name.
fn split_parameter(text: &str) -> (String, Option<&str>) {
    let Some((before, after)) = text.split_once(':') else {
        return (text.to_owned(), None);
    };
    let (parameter, rest) = after.split_at(after.find('+').unwrap_or(after.len()));
    (format!("{before}{rest}"), Some(parameter))
}

fn recipe(name: &str) -> Result<BuiltIn, Error> {
    let (queues, sets) =
        (QueueKind::ALL.map(QueueKind::name), VisitedKind::ALL.map(VisitedKind::name));
    let position = |kind, name, known: &[&str]| {
        known.iter().position(|&part| part == name).ok_or_else(|| Error::unknown(kind, name, known))
    };
    let pair = |queue, visited| {
        Ok(BuiltIn::Pair(
            QueueKind::ALL[position("queue", queue, &queues)?],
            VisitedKind::ALL[position("visited set", visited, &sets)?],
        ))
    };
    if let Some((queue, visited)) = name.split_once('+') {
        return pair(queue, visited);
    }
    let named = NAMED.iter().find(|(known, ..)| *known == name).map(|&(_, recipe, _)| recipe);
    named.or(pair(name, sets[0]).ok()).or(pair(queues[0], name).ok()).ok_or_else(|| {
        let pairs = format!("and any of {} + any of {}", queues.join("/"), sets.join("/"));
        Error::unknown("solver", name, NAMED.iter().map(|(name, ..)| *name).chain([pairs.as_str()]))
    })
}

fn with_parameter(recipe: BuiltIn, parameter: &str) -> Result<BuiltIn, Error> {
    let (BuiltIn::Pair(QueueKind::Ring { .. }, visited), Some(("capacity", value))) =
        (recipe, parameter.split_once('='))
    else {
        return Err(Error::Invalid(format!(
            "unknown solver parameter {parameter:?}; the only one is ring:capacity=N"
        )));
    };
    match value.parse() {
        Ok(cells @ 1..=Size::MAX_CELLS) => {
            Ok(BuiltIn::Pair(QueueKind::Ring { capacity: Some(cells) }, visited))
        }
        _ => Err(Error::Invalid(format!(
            "capacity must be a whole number from 1 to the limit of {}, not {value:?}",
            Size::MAX_CELLS
        ))),
    }
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (name, parameter) = split_parameter(text);
        let recipe = recipe(&name)?;
        let recipe = parameter.map_or(Ok(recipe), |parameter| with_parameter(recipe, parameter))?;
        Ok(Self::built_in(text, recipe))
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
