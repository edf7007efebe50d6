//! The inputs that a program may be sent: a judge's mazes, or grids in a sample's own symbols.

use mazebench::{Maze, formats::Cases, stress::Case};

use super::{Judge, Palette, Promises, infer::is_framed};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// With a palette, it gives only the sizes, the cases, the numbers around a grid, and the limits.
    pub judge: Judge,
    pub palette: Option<Palette>,
}

impl From<Judge> for Problem {
    fn from(judge: Judge) -> Self {
        Self { judge, palette: None }
    }
}

impl Problem {
    /// A whole input.
    pub fn text(&self, cases: &[Case]) -> String {
        let layout = &self.judge.input;
        let Some(palette) = &self.palette else { return layout.text(&Case::mazes(cases)) };
        let mut text = layout.opening(cases.len() as u64);
        cases.iter().for_each(|case| palette.write(&self.judge, case, &mut text));
        text + &layout.closing()
    }

    /// Without the promises and rules that were only guessed because a sample kept them.
    pub fn without_guesses(&self) -> Self {
        let mut judge = self.judge.without_guesses();
        if let Some(palette) = &self.palette {
            judge.input.inner_corners = false;
            // An unexplained number may be a row or a column.
            let smallest = self.judge.promises.smallest.filter(|_| !palette.unexplained.is_empty());
            judge.promises =
                Promises { smallest, framed: false, solvable: false, ..judge.promises };
        }
        Self { judge, palette: self.palette.as_ref().map(Palette::without_guesses) }
    }

    /// As if cases went on to the end of the input, with any spacing between their answers.
    pub fn with_many_cases(&self) -> Self {
        let mut many = self.clone();
        (many.judge.input.cases, many.judge.answer.free_spacing) = (Cases::Many, true);
        many
    }

    /// What this input has that the samples never do.
    pub fn novelties(&self, cases: &[Case]) -> Vec<String> {
        let (judge, mut found) = (&self.judge, Vec::new());
        if judge.most_cases().is_some_and(|most| cases.len() as u64 > most) {
            found.push("several cases".to_owned());
        }
        for case in cases {
            let (maze, size) = (&case.maze, case.maze.size());
            let ends = |maze: &Maze| [maze.start(), maze.goal()];
            let mut more = match &self.palette {
                Some(palette) => palette.novelties(judge, case),
                None if judge.promises.framed && !is_framed(maze) => vec!["no frame".to_owned()],
                None if ends(&judge.repaired(maze)) != ends(maze) => {
                    vec!["an end outside its corner".to_owned()]
                }
                None => Vec::new(),
            };
            more.extend(judge.check_size(size).is_err().then(|| format!("a grid of {size}")));
            more.retain(|novelty| !found.contains(novelty));
            found.append(&mut more);
        }
        found
    }
}
