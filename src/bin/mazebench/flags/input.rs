//! The flags that say how to read a file of mazes.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::{Args, builder::NonEmptyStringValueParser as Text, value_parser};
use mazebench::{
    Cell,
    formats::{BlankLines, Format, ReadOptions},
};

use super::{NamedJudge, format_parser, judge_parser};
use crate::{input_file::InputFile, judge::Form, mazes::Mazes};

#[derive(Args)]
#[command(next_help_heading = "Reading a file")]
pub struct Input {
    /// The file's format, if it should not be detected
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,
    /// The problem whose input this is: a name from `mazebench list`, or a TOML file
    #[arg(long, value_name = "NAME|FILE", value_parser = judge_parser(), conflicts_with = "format")]
    judge: Option<NamedJudge>,
    /// A Moving AI scenario: many queries on the file's map
    #[arg(long, value_name = "FILE", conflicts_with_all = ["queries", "start", "goal"])]
    scen: Option<PathBuf>,
    /// Stretch the map to the size that the scenario gives
    #[arg(long, requires = "scen")]
    scale_map: bool,
    /// The name that the scenario has for the map, if that is not its file's name
    #[arg(long, value_name = "NAME", requires = "scen")]
    map_name: Option<String>,
    /// A CSV of start_row,start_col,goal_row,goal_col: many queries on the file's map
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "goal"])]
    queries: Option<PathBuf>,
    /// Start here, counting from 0
    #[arg(long, value_name = "ROW,COL")]
    start: Option<Cell>,
    /// End here, counting from 0; if it is repeated, at the nearest
    #[arg(long, value_name = "ROW,COL")]
    goal: Vec<Cell>,
    /// The digit that stands for an open cell; in an image, black is 0
    #[arg(long, value_name = "0|1", value_parser = value_parser!(u8).range(0..=1), conflicts_with_all = ["wall", "floor"])]
    open: Option<u8>,
    /// The characters that are walls, or a table's values with commas between; all else is floor
    #[arg(long, value_name = "CHARS", value_parser = Text::new(), allow_hyphen_values = true)]
    wall: Option<String>,
    /// Those that are floor; all else is wall
    #[arg(long, value_name = "CHARS", value_parser = Text::new(), allow_hyphen_values = true)]
    floor: Option<String>,
    /// What marks the start
    #[arg(long, value_name = "C", value_parser = Text::new(), allow_hyphen_values = true)]
    start_mark: Option<String>,
    /// What marks a goal
    #[arg(long, value_name = "C", value_parser = Text::new(), allow_hyphen_values = true)]
    goal_mark: Option<String>,
    /// What an empty line inside a maze is: nothing, a row of floor, or the end of the maze
    #[arg(long, value_name = "skip|floor|split")]
    blank_lines: Option<BlankLines>,
    /// The lines above the maze, in place of any guess at a title or a header of columns
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// A header gives the columns before the rows
    #[arg(long)]
    width_first: bool,
    /// The least grey that is open in an image, from 0 to 255 [default: 128]
    #[arg(long, value_name = "GREY")]
    threshold: Option<u8>,
    /// The pixels along the side of a cell in an image [default: 1]
    #[arg(long, value_name = "N")]
    cell_size: Option<NonZeroUsize>,
}

impl Input {
    pub fn mazes<'a>(&self, file: InputFile<'a>) -> Result<Mazes<'a>> {
        self.mazes_with(file, self.open_queries()?)
    }

    /// A way to read the mazes again and again, though one reading at a time.
    pub fn repeatable(
        &self,
        file: InputFile,
    ) -> Result<impl Fn() -> Result<Mazes<'static>> + use<'_>> {
        let (file, queries) =
            (file.repeatable()?, self.open_queries()?.map(InputFile::repeatable).transpose()?);
        Ok(move || self.mazes_with(file()?, queries.as_ref().map(|again| again()).transpose()?))
    }

    fn open_queries(&self) -> Result<Option<InputFile<'static>>> {
        self.queries_file().map(|path| InputFile::open(Some(path))).transpose()
    }

    fn mazes_with<'a>(
        &self,
        file: InputFile<'a>,
        queries: Option<InputFile<'static>>,
    ) -> Result<Mazes<'a>> {
        let (map_name, name, is_reread) = (file.path.clone(), file.name.clone(), file.is_reread);
        let reader = file.into_reader(self.options())?;
        let form = self.judge.as_ref().map(|named| named.judge.answer.clone());
        let mut mazes =
            Mazes::new(form.unwrap_or(Form::usual_for(reader.format())), &name, reader, is_reread);
        if let Some(queries) = queries {
            let (map_name, queries_name) = (
                self.map_name.as_deref().or(map_name.as_deref().and_then(Path::to_str)),
                queries.name.clone(),
            );
            let asked = match self.scen {
                Some(_) => mazes.reader.ask_scenario(queries, map_name),
                None => mazes.reader.ask_queries(queries),
            };
            mazes.rename(queries_name);
            asked.context(name)?;
        }
        Ok(mazes)
    }

    pub fn queries_file(&self) -> Option<&Path> {
        self.scen.as_deref().or(self.queries.as_deref())
    }

    /// Every file that is read when the mazes are in `path`.
    pub fn files<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        let judge = self.judge.as_ref().map(|named| named.name.as_path());
        [Some(path), self.queries_file(), judge].into_iter().flatten()
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.layout = self.judge.as_ref().map(|named| named.judge.input.clone());
        (options.format, options.open_digit) = (self.format, self.open);
        (options.start, options.goals) = (self.start, self.goal.clone());
        (options.wall, options.floor) = (self.wall.clone(), self.floor.clone());
        (options.start_mark, options.goal_mark) = (self.start_mark.clone(), self.goal_mark.clone());
        (options.blank_lines, options.skip_lines) = (self.blank_lines, self.skip_lines);
        (options.width_first, options.scale_map) = (self.width_first, self.scale_map);
        (options.threshold, options.cell_size) = (self.threshold, self.cell_size);
        options
    }

    /// For a command that was given no file to read.
    pub fn refuse_without_input(&self) -> Result<()> {
        match self.words().first() {
            Some(flag) => anyhow::bail!("{flag} says how to read a file, so it needs --input FILE"),
            None => Ok(()),
        }
    }

    /// The flags that were given, to repeat them in another command.
    pub fn words(&self) -> Vec<String> {
        fn text(value: &Option<impl ToString>) -> Option<String> {
            value.as_ref().map(ToString::to_string)
        }
        let path = |path: Option<&PathBuf>| path.map(|path| path.display().to_string());
        let valued = [
            ("--format", text(&self.format)),
            ("--judge", path(self.judge.as_ref().map(|named| &named.name))),
            ("--scen", path(self.scen.as_ref())),
            ("--map-name", text(&self.map_name)),
            ("--queries", path(self.queries.as_ref())),
            ("--start", text(&self.start)),
            ("--open", text(&self.open)),
            ("--wall", text(&self.wall)),
            ("--floor", text(&self.floor)),
            ("--start-mark", text(&self.start_mark)),
            ("--goal-mark", text(&self.goal_mark)),
            ("--blank-lines", text(&self.blank_lines)),
            ("--skip-lines", text(&self.skip_lines)),
            ("--threshold", text(&self.threshold)),
            ("--cell-size", text(&self.cell_size)),
        ];
        let goals = self.goal.iter().map(|goal| ("--goal", Some(goal.to_string())));
        let valued = valued
            .into_iter()
            .chain(goals)
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        let bare = [("--width-first", self.width_first), ("--scale-map", self.scale_map)];
        let bare = bare.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.to_owned());
        valued.flatten().chain(bare).collect()
    }
}
