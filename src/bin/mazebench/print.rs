//! The ways of printing an answer.

use std::io::{self, Write};

use clap::{
    ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use mazebench::support::units::counted;

use crate::{
    judge::{Form, Solved},
    pictures::{colour_picture, text_picture},
};

/// A way of printing an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum Print {
    /// Each cell as row,col counted from 1, then an empty line; or NO FOUND
    Coords,
    /// The moves, as in DDRR; or NO FOUND
    Moves,
    /// The number of moves; or -1
    Steps,
    /// YES, the number of moves and the moves, on three lines; or NO
    YesNo,
    /// One object a line, with steps and moves
    Json,
    /// The maze with its path drawn
    Picture,
    /// Each cell's distance from the goal, or -1, a row a line; then an empty line
    Distances,
}

impl Print {
    /// Its form, if it is an answer that can be judged.
    pub fn form(self) -> Option<Form> {
        const JSON: [&str; 2] =
            [r#"{"steps":{steps},"moves":"{moves}"}"#, r#"{"steps":null,"moves":null}"#];
        Some(match self {
            Self::Coords => Form::coords(),
            Self::Moves => Form::moves(),
            Self::Steps => Form::new("{steps}", "-1"),
            Self::YesNo => Form::new("YES\n{steps}\n{moves}", "NO"),
            Self::Json => Form { is_json: true, ..Form::new(JSON[0], JSON[1]) },
            Self::Picture | Self::Distances => return None,
        })
    }

    /// Offers only those that can be judged.
    pub fn judged_parser() -> impl TypedValueParser<Value = Self> {
        let judged = Self::value_variants().iter().filter(|print| print.form().is_some());
        PossibleValuesParser::new(judged.filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }
}

/// Prints answers.
pub struct Printer {
    print: Option<Print>,
    form: Form,
    /// Whether a picture may use colour.
    colour: bool,
    case: u64,
    text: Vec<u8>,
}

impl Printer {
    /// It prints in `form`, unless `print` asks for a picture or a field.
    pub fn new(print: Option<Print>, form: Form, colour: bool) -> Self {
        Self { print, form, colour, case: 0, text: Vec::new() }
    }

    /// Prints the answer to the next maze.
    pub fn write(&mut self, out: &mut impl Write, solved: &Solved) -> anyhow::Result<()> {
        let (maze, path) = (&solved.maze, solved.path.as_ref());
        self.case += 1;
        Ok(match self.print {
            Some(Print::Distances) => write_distances(out, solved),
            Some(Print::Picture) => {
                let picture = if self.colour { colour_picture } else { text_picture }(
                    maze,
                    solved.drawn_path().as_ref(),
                );
                let length = path.map(|path| counted(path.len() as u64, "move").replace(',', ""));
                writeln!(out, "{picture}{}", length.as_deref().unwrap_or("no path"))
            }
            _ => {
                self.form.check_answerable(self.case, solved)?;
                self.text.clear();
                self.form.write(self.case, solved, &mut self.text);
                out.write_all(&self.text)
            }
        }?)
    }
}

fn write_distances(
    out: &mut impl Write,
    Solved { maze, cells_per_move, .. }: &Solved,
) -> io::Result<()> {
    for row in
        mazebench::distances(maze).as_slice().chunks(maze.size().cols()).step_by(*cells_per_move)
    {
        for (col, &distance) in row.iter().step_by(*cells_per_move).enumerate() {
            // `Distances::NONE` comes out as -1.
            let moves = distance.cast_signed().div_euclid(*cells_per_move as i32);
            write!(out, "{}{moves}", if col == 0 { "" } else { " " })?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}
