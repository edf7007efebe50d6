//! The registry of solvers, and the names for them.

use std::{collections::VecDeque, fmt, str::FromStr, sync::Arc};

use super::{
    Isa, Queue, Reference, Solver,
    auto::Auto,
    bitwise::{Sweep, Wavefront},
    queue::{Array, Bitset, Branchless, Bytes, Levels, Ring, Search, Stamps},
};
use crate::{Error, Size};

#[derive(Clone, Copy)]
enum Recipe {
    Own(fn(Isa) -> Box<dyn Solver>),
    /// A queue and a visited set, by name.
    Parts(&'static str, &'static str),
}

#[rustfmt::skip]
const NAMED: &[(&str, Recipe, &str)] = {
    use Recipe::*;
    &[
        ("reference", Own(|_| Box::new(Reference::default())), "the plain search that checks all the others"),
        ("vecdeque", Parts("vecdeque", "bytes"), "VecDeque, and a byte for each visited cell"),
        ("ring", Parts("ring", "bytes"), "a fixed ring buffer; ring:capacity=N holds exactly N cells"),
        ("bitset", Parts("vecdeque", "bitset"), "VecDeque, and visited cells in a bitvec"),
        ("branchless", Own(|_| Box::new(Branchless::default())), "a flat queue, and no branch for each neighbour"),
        ("wavefront", Own(|isa| Box::new(Wavefront::new(isa))), "SIMD: a whole level at each step"),
        ("sweep", Own(|isa| Box::new(Sweep::new(isa))), "bit-parallel, by number of detours"),
        ("auto", Own(|isa| Box::new(Auto::new(isa))), "the fastest method for the maze at hand"),
    ]
};

pub(crate) const QUEUES: [&str; 4] = ["vecdeque", "ring", "array", "levels"];
pub(crate) const VISITED_SETS: [&str; 3] = ["bytes", "bitset", "stamps"];

fn assemble(queue: &str, visited: &str, capacity: Option<usize>) -> Box<dyn Solver> {
    fn with(queue: impl Queue + 'static, visited: &str) -> Box<dyn Solver> {
        match visited {
            "bitset" => Box::new(Search::<_, Bitset>::new(queue)),
            "stamps" => Box::new(Search::<_, Stamps>::new(queue)),
            _ => Box::new(Search::<_, Bytes>::new(queue)),
        }
    }
    match queue {
        "ring" => with(Ring::new(capacity), visited),
        "array" => with(Array::default(), visited),
        "levels" => with(Levels::default(), visited),
        _ => with(VecDeque::new(), visited),
    }
}

/// A solver with a name, and the means to make one for each thread of a race.
///
/// A built-in one parses from its name: `reference`, `vecdeque`, `ring`, `ring:capacity=N`,
/// `bitset`, `branchless`, `wavefront`, `sweep`, `auto`, or `QUEUE+VISITED`, such as `array+stamps`.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    /// Only for a named built-in solver.
    about: Option<&'static str>,
    make: Arc<dyn Fn(Isa) -> Box<dyn Solver> + Send + Sync>,
}

impl Entrant {
    /// Your own solver.
    pub fn new<S: Solver + 'static>(
        name: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), about: None, make: Arc::new(move |_| Box::new(make())) }
    }

    /// Your own queue, in the same search and with the same visited set as `vecdeque` and `ring`.
    pub fn with_queue<Q: Queue + 'static>(
        name: &str,
        make: impl Fn() -> Q + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move || Search::<Q, Bytes>::new(make()))
    }

    /// The built-in solvers that have a name of their own.
    pub fn named() -> Vec<Self> {
        NAMED.iter().map(|&(name, recipe, _)| Self::from_recipe(name, recipe, None)).collect()
    }

    /// The named solvers, then every `QUEUE+VISITED`.
    pub fn all() -> Vec<Self> {
        let pairs =
            QUEUES.into_iter().flat_map(|queue| VISITED_SETS.map(|visited| (queue, visited)));
        let pairs = pairs.map(|(queue, visited)| {
            Self::from_recipe(&format!("{queue}+{visited}"), Recipe::Parts(queue, visited), None)
        });
        Self::named().into_iter().chain(pairs).collect()
    }

    /// The name, as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A line that says what a named built-in solver is.
    pub fn about(&self) -> Option<&'static str> {
        self.about
    }

    /// A new solver, on the best instruction set that this CPU has.
    pub fn solver(&self) -> Box<dyn Solver> {
        self.solver_on(Isa::default())
    }

    /// A new solver, on the given instruction set if it uses any.
    pub fn solver_on(&self, isa: Isa) -> Box<dyn Solver> {
        (self.make)(isa)
    }

    pub(crate) fn reference() -> Self {
        let (name, recipe, _) = NAMED[0];
        Self::from_recipe(name, recipe, None)
    }

    /// A user's solver that is merely called `reference` is not.
    pub(crate) fn is_reference(&self) -> bool {
        self.about == Some(NAMED[0].2)
    }

    fn from_recipe(name: &str, recipe: Recipe, capacity: Option<usize>) -> Self {
        let make = move |isa| match recipe {
            Recipe::Own(make) => make(isa),
            Recipe::Parts(queue, visited) => assemble(queue, visited, capacity),
        };
        let about = NAMED.iter().find(|(known, ..)| *known == name).map(|&(.., about)| about);
        Self { name: name.to_owned(), about, make: Arc::new(make) }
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

fn recipe(name: &str) -> Result<Recipe, Error> {
    let part = |kind, name, known: &[&'static str]| {
        known
            .iter()
            .copied()
            .find(|&part| part == name)
            .ok_or_else(|| Error::unknown(kind, name, known))
    };
    if let Some((queue, visited)) = name.split_once('+') {
        return Ok(Recipe::Parts(
            part("queue", queue, &QUEUES)?,
            part("visited set", visited, &VISITED_SETS)?,
        ));
    }
    let found = NAMED.iter().find(|(known, ..)| *known == name);
    found.map(|&(_, recipe, _)| recipe).ok_or_else(|| {
        let pairs = format!("and any of {} + any of {}", QUEUES.join("/"), VISITED_SETS.join("/"));
        Error::unknown("solver", name, NAMED.iter().map(|(name, ..)| *name).chain([pairs.as_str()]))
    })
}

/// The queue and the visited set that a built-in solver's name stands for, if it has them.
#[cfg(feature = "cli")]
pub(crate) fn parts(name: &str) -> Option<(&'static str, &'static str)> {
    match recipe(name) {
        Ok(Recipe::Parts(queue, visited)) => Some((queue, visited)),
        _ => None,
    }
}

fn capacity(recipe: Recipe, parameter: &str) -> Result<usize, Error> {
    let (Recipe::Parts("ring", _), Some(("capacity", value))) = (recipe, parameter.split_once('='))
    else {
        return Err(Error::Invalid(format!(
            "unknown solver parameter {parameter:?}; the only one is ring:capacity=N"
        )));
    };
    value.parse().ok().filter(|capacity| (1..=Size::MAX_CELLS).contains(capacity)).ok_or_else(
        || {
            Error::Invalid(format!(
                "capacity must be a whole number from 1 to the limit of {}, not {value:?}",
                Size::MAX_CELLS
            ))
        },
    )
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (name, parameter) = split_parameter(text);
        let recipe = recipe(&name)?;
        let capacity = parameter.map(|parameter| capacity(recipe, parameter)).transpose()?;
        Ok(Self::from_recipe(text, recipe, capacity))
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
