//! The constraints that a sample keeps, but that its problem may not have.
//!
//! A sample with a frame of walls does not show that every input has one. So `check` first sends only
//! inputs that keep all such constraints. It then breaks them one at a time, and a failure there
//! decides nothing until the user says whether the problem allows such an input.

use mazebench::formats::Cases;

use super::{Case, Presence, Problem, Symbol};

/// A kind of input that breaks one constraint that was only seen in the sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    /// Two or more of a symbol that comes once in each of the sample's cases.
    Several(Symbol),
    /// None of a symbol that comes many times in the sample, and in each of its cases.
    Missing(Symbol),
    SeveralCases,
    NoFrame,
    /// The ends are not in the corners, or the corners are not floor.
    OtherEnds,
    NoPath,
    /// A single row or column, or fewer than the sample's header implies.
    Smaller,
    Larger,
}

impl Problem {
    /// The exceptions that this problem rules out, in the order in which they are tried.
    pub fn exceptions(&self) -> Vec<Exception> {
        use Exception::*;
        let symbols =
            || self.alphabet.iter().flat_map(|alphabet| alphabet.symbols()).map(|(at, _)| at);
        let all = [Larger, SeveralCases, NoFrame, OtherEnds, NoPath, Smaller].into_iter();
        let all = all.chain(symbols().map(Several)).chain(symbols().map(Missing));
        all.filter(|&exception| self.allowing(exception) != *self).collect()
    }

    /// The problem that allows `exception` too. It is the same problem if this one already does, or if
    /// no such input could be written down and judged.
    pub fn allowing(&self, exception: Exception) -> Self {
        let mut wider = self.clone();
        let Self { judge, alphabet } = &mut wider;
        let (input, constraints) = (&mut judge.input, &mut judge.constraints);
        match (exception, alphabet) {
            (Exception::Several(symbol), Some(alphabet)) => {
                alphabet.loosen(symbol, Presence::Once, Presence::Always);
            }
            (Exception::Missing(symbol), Some(alphabet)) => {
                alphabet.loosen(symbol, Presence::Always, Presence::Optional);
            }
            (Exception::SeveralCases, _) if input.cases == Cases::One => {
                (input.cases, judge.answer.free_spacing) = (Cases::Many, true);
            }
            (Exception::SeveralCases, _) => constraints.most_cases = None,
            (Exception::NoFrame, Some(alphabet)) => {
                (alphabet.frame, input.inner_corners, constraints.framed) = (None, false, false);
            }
            // If the ends are the corners inside the frame, the frame belongs to the problem.
            (Exception::NoFrame, None) => constraints.framed &= input.inner_corners,
            (Exception::OtherEnds, Some(alphabet)) if alphabet.open_corners => {
                (alphabet.open_corners, constraints.solvable) = (false, false);
            }
            (Exception::OtherEnds, _) => constraints.corner_ends = false,
            // A judge can send a maze with no path only if it has words for that.
            (Exception::NoPath, Some(_)) => constraints.solvable = false,
            // A number that nothing explains may be a row or a column, which must stay on the grid.
            (Exception::Smaller, Some(alphabet)) if !alphabet.unexplained.is_empty() => {}
            (Exception::Smaller, _) => constraints.smallest = None,
            (Exception::Larger, _) => {
                constraints.largest = None;
                constraints.smallest = input.size.take().or(constraints.smallest);
            }
            (Exception::Several(_) | Exception::Missing(_) | Exception::NoPath, None) => {}
        }
        wider
    }

    /// Whether this problem could have sent the input that `wider` writes for these cases.
    pub fn allows_input_of(&self, wider: &Self, cases: &[Case]) -> bool {
        let repaired: Option<Vec<Case>> = cases.iter().map(|case| self.repaired(case)).collect();
        self.judge.most_cases().is_none_or(|most| cases.len() as u64 <= most)
            && repaired.is_some_and(|repaired| self.text(&repaired) == wider.text(cases))
    }

    /// What `--allow` and `--forbid` call an exception, and what it is in plain words.
    pub fn name_and_words(&self, exception: Exception) -> (String, String) {
        let text = |symbol| self.alphabet.as_ref().map_or("", |alphabet| alphabet.text_of(symbol));
        let fixed = |name: &str, words: &str| (name.to_owned(), words.to_owned());
        match exception {
            Exception::Several(symbol) => {
                (format!("several:{}", text(symbol)), format!("more than one {:?}", text(symbol)))
            }
            Exception::Missing(symbol) => {
                (format!("missing:{}", text(symbol)), format!("a grid with no {:?}", text(symbol)))
            }
            Exception::SeveralCases => fixed("several-cases", "several cases in one input"),
            Exception::NoFrame => fixed("no-frame", "a grid with no frame"),
            Exception::OtherEnds if self.alphabet.is_some() => {
                fixed("other-ends", "a corner that is not floor")
            }
            Exception::OtherEnds => fixed("other-ends", "an end outside its corner"),
            Exception::NoPath => fixed("no-path", "a grid with no path"),
            Exception::Smaller => fixed("smaller", "a grid of one row or one column"),
            Exception::Larger => {
                let largest = self.judge.largest_size().map(|size| size.to_string());
                fixed("larger", &format!("a grid larger than {}", largest.unwrap_or_default()))
            }
        }
    }

    /// The constraints of a sample that no input ever breaks, each as the input that would.
    pub fn never_sent(&self) -> Vec<String> {
        let Self { judge, alphabet } = self;
        let mut inputs = Vec::new();
        let mut add = |holds: bool, words: &str| inputs.extend(holds.then(|| words.to_owned()));
        add(true, "a symbol that the sample does not have");
        add(judge.constraints.square, "a grid that is not square");
        add(judge.constraints.different_ends, "a start that is the goal");
        let Some(alphabet) = alphabet else {
            add(judge.input.marks_ends(), "more than one start or goal");
            add(judge.answer.no_path.is_none(), "a maze with no path, which needs --no-path TEXT");
            return inputs;
        };
        add(
            !alphabet.unexplained.is_empty(),
            "other values for the numbers that are no size or end",
        );
        let once = alphabet.listed(Presence::Once);
        add(!once.is_empty(), &format!("a grid that lacks one of {once}"));
        inputs
    }
}
