//! The inputs that a program may be sent: a judge's mazes, or grids in a sample's own symbols.

use mazebench::stress::Case;

use super::{Alphabet, Judge};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// With an alphabet, it gives only the sizes, the cases, the numbers around a grid, and the limits.
    pub judge: Judge,
    pub alphabet: Option<Alphabet>,
}

impl From<Judge> for Problem {
    fn from(judge: Judge) -> Self {
        Self { judge, alphabet: None }
    }
}

impl Problem {
    /// A whole input.
    pub fn text(&self, cases: &[Case]) -> String {
        let layout = &self.judge.input;
        let Some(alphabet) = &self.alphabet else { return layout.text(&Case::mazes(cases)) };
        let mut text = layout.opening(cases.len() as u64);
        cases.iter().for_each(|case| alphabet.write(&self.judge, case, &mut text));
        text + &layout.closing()
    }

    /// The case, changed where it does not keep the constraints. `None` if that cannot be done.
    pub fn repaired(&self, Case { maze, symbols }: &Case) -> Option<Case> {
        let (size, ends) = (maze.size(), [maze.start(), maze.goal()]);
        self.judge.check_size(size).ok()?;
        match &self.alphabet {
            Some(alphabet) => alphabet.repaired(&self.judge, size, symbols.clone(), ends),
            None => Some(self.judge.repaired(maze).into()),
        }
    }
}
