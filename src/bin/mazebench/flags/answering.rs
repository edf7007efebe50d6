//! How answers are written.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, builder::TypedValueParser};
use mazebench::{MoveOrder, formats::Format, support::Spelled};

use crate::{
    console,
    judge::{Form, Judge},
    print::Print,
};

#[derive(Args)]
pub struct Answering {
    /// The form of each answer [default: the judge's; coords for corners; or else moves]
    #[arg(long)]
    pub print: Option<Print>,
    /// The order that breaks ties between shortest paths [default: RLDU for corners, or else UDLR]
    #[arg(long)]
    pub order: Option<MoveOrder>,
    /// The answer when there is no path, in place of the form's own words
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub no_path: Option<String>,
}

impl Answering {
    /// `usual`, as the flags change it.
    pub fn form(&self, usual: Form) -> Form {
        let order = self.order.map_or(usual.order, Spelled);
        let mut form = Form { order, ..self.print.and_then(Print::form).unwrap_or(usual) };
        self.no_path.iter().for_each(|words| form.set_no_path(words));
        form
    }
}

/// A judge, with the name or the file that it came from.
#[derive(Clone)]
pub struct NamedJudge {
    pub name: PathBuf,
    pub judge: Box<Judge>,
}

/// The judge that was named, or else that of the format.
pub fn judge_or_format(named: Option<&NamedJudge>, format: Format) -> Result<Judge> {
    let named = named.map(|named| (*named.judge).clone());
    named.or_else(|| Judge::of_format(format)).with_context(|| format!("{format} is not written"))
}

pub fn judge_parser() -> impl TypedValueParser<Value = NamedJudge> {
    let load = |name: PathBuf| -> Result<NamedJudge> {
        Ok(NamedJudge { judge: Box::new(Judge::named(&name)?), name })
    };
    clap::builder::PathBufValueParser::new().try_map(move |name| {
        load(name).map_err(|error| console::printable_lines(format_args!("{error:#}")))
    })
}
