//! A family of mazes with its parameters, and the names for it.

use std::{fmt, str::FromStr};

use super::families::{FAMILIES, Family, Recipe};
use crate::Error;

const DEFAULT_DENSITY: f64 = 0.30;

/// A kind of maze, parsed from `name[:key=value|:flag]...`, such as `kruskal` or
/// `random:density=0.35:solvable`.
///
/// It displays as it was spelled. Two workloads are equal if they give the same mazes.
#[derive(Clone, Debug)]
pub struct Workload {
    spelling: String,
    about: &'static str,
    /// Never an alias.
    pub(super) family: &'static Family,
    pub(super) density: f64,
    pub(super) solvable: bool,
    /// The fewest moves in a path. Any above 0 makes it solvable too.
    pub(super) min_steps: usize,
}

impl Workload {
    /// Every named workload, with its default parameters.
    pub fn all() -> Vec<Self> {
        let parsed = FAMILIES.iter().map(|family| family.name.parse());
        parsed.collect::<Result<_, _>>().expect("registered names parse")
    }

    /// A line that says what its mazes are like.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The name of its generator, without parameters. For `sparse` that is `random`.
    pub fn family(&self) -> &'static str {
        self.family.name
    }

    /// The chance that a cell is a wall, if its family takes one.
    pub fn density(&self) -> Option<f64> {
        self.has_density().then_some(self.density)
    }

    /// Whether its mazes are drawn again until they have a path.
    pub fn is_solvable(&self) -> bool {
        self.solvable
    }

    /// The one spelling shared by all the names for these mazes.
    pub(crate) fn normalised(&self) -> String {
        let mut name = self.family.name.to_owned();
        if self.has_density() {
            name += &format!(":density={}", self.density);
        }
        if self.solvable {
            name += ":solvable";
        }
        if self.min_steps > 0 {
            name += &format!(":min-steps={}", self.min_steps);
        }
        name
    }

    fn has_density(&self) -> bool {
        matches!(self.family.recipe, Recipe::Scattered(_))
    }

    fn set(&mut self, parameter: &str) -> Result<(), Error> {
        match parameter.split_once('=') {
            None if parameter == "solvable" => self.solvable = true,
            Some(("min-steps", value)) => {
                let cause = || format!("min-steps must be a whole number, not {value:?}");
                self.min_steps = value.parse().map_err(|_| Error::Invalid(cause()))?;
                self.solvable = true;
            }
            Some(("density", value)) if self.has_density() => {
                let density = value.parse().ok().filter(|d| (0.0..=1.0).contains(d));
                // `abs` turns -0 into 0, which would otherwise be a second seed for one density.
                self.density = density.map(f64::abs).ok_or_else(|| {
                    Error::Invalid(format!("density must be a number from 0 to 1, not {value:?}"))
                })?;
            }
            _ => {
                let density = self.has_density().then_some("density=D");
                let kind = format!("{} parameter", self.family.name);
                return Err(Error::unknown(
                    &kind,
                    parameter,
                    density.into_iter().chain(["solvable", "min-steps=N"]),
                ));
            }
        }
        Ok(())
    }
}

impl FromStr for Workload {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let names = FAMILIES.iter().map(|family| family.name);
        let family = FAMILIES
            .iter()
            .find(|family| family.name == name)
            .ok_or_else(|| Error::unknown("workload", name, names))?;
        let mut workload = Self {
            spelling: text.trim().to_owned(),
            about: family.about,
            family,
            density: DEFAULT_DENSITY,
            solvable: false,
            min_steps: 0,
        };
        if let Recipe::Alias(meaning) = family.recipe {
            let (spelling, about) = (workload.spelling, workload.about);
            workload = Self { spelling, about, ..meaning.parse()? };
        }
        parts.try_for_each(|parameter| workload.set(parameter))?;
        Ok(workload)
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

impl PartialEq for Workload {
    fn eq(&self, other: &Self) -> bool {
        self.normalised() == other.normalised()
    }
}

impl Eq for Workload {}
