//! A judge: how a problem's input and answers are written, and the constraints on its mazes.

mod alphabet;
mod amount;
mod answers;
mod claim;
mod constraints;
mod exception;
mod file;
mod form;
mod infer;
mod output;
mod problem;
mod repair;
mod ruling;
mod solved;
#[cfg(test)]
mod tests;

pub use alphabet::{Alphabet, FLOOR, Presence, Symbol, SymbolUse};
pub use amount::{Amount, byte_size};
pub use answers::Answers;
use anyhow::{Result, ensure};
pub use constraints::Constraints;
pub use exception::Exception;
pub use form::{Form, Part};
pub use infer::{ANY_PROBLEM, Inferred, Sample, infer, outline};
use mazebench::formats::{Format, Layout};
pub use mazebench::stress::Case;
pub use problem::Problem;
pub use ruling::Wrong;
use serde::{Deserialize, Serialize};
pub use solved::Solved;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Judge {
    pub about: String,
    pub input: Layout,
    pub answer: Form,
    #[serde(rename = "promises")]
    pub constraints: Constraints,
}

impl Judge {
    /// The problem that a format comes from, unless the format is not text that we write.
    pub fn of_format(format: Format) -> Option<Self> {
        Some(Self {
            about: format.about().to_owned(),
            input: format.layout()?,
            answer: Form::usual_for(format),
            constraints: Constraints::default(),
        })
    }

    /// Refuses a description that contradicts itself.
    fn validate(&self) -> Result<()> {
        self.input.validate()?;
        self.answer.validate()?;
        ensure!(
            self.answer.no_path.is_some() || self.constraints.solvable,
            "give no_path under [answer], or solvable = true under [promises]"
        );
        self.validate_constraints()
    }
}
