//! The inputs that a program may be sent: a judge's mazes, or grids in a sample's own symbols.

use mazebench::stress::Case;

use super::{Judge, Palette};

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

    /// The case, changed where it does not keep the constraints. `None` if that cannot be done.
    pub fn repaired(&self, Case { maze, symbols }: &Case) -> Option<Case> {
        let (size, ends) = (maze.size(), [maze.start(), maze.goal()]);
        self.judge.check_size(size).ok()?;
        match &self.palette {
            Some(palette) => palette.repaired(&self.judge, size, symbols.clone(), ends),
            None => Some(self.judge.repaired(maze).into()),
        }
    }
}
