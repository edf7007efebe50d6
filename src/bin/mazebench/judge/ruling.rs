//! Whether an answer is right: its path replayed, and its numbers checked.

use mazebench::{Cell, Path, support::units::counted, verify::Fault};

use super::{Form, Solved, claim::Claim, repair::move_between};

/// What is wrong with an answer.
#[derive(Clone, Debug)]
pub struct Wrong {
    pub verdict: Fault,
    /// A sentence about it.
    pub detail: String,
    /// The program's path, as far as it is legal.
    pub walked: Option<Path>,
}

impl Wrong {
    pub fn new(verdict: Fault, detail: impl Into<String>) -> Self {
        Self { verdict, detail: detail.into(), walked: None }
    }

    pub(super) fn of_form(detail: impl Into<String>) -> Self {
        Self::new(Fault::BadOutput, detail)
    }
}

impl Form {
    /// Holds a claim that there is a path against the canonical answer.
    pub(super) fn rule_on(&self, claim: &Claim, solved: &Solved, exact: bool) -> Result<(), Wrong> {
        let numbers = [(claim.steps, 0, "move"), (claim.cells, 1, "cell")];
        let mut numbers =
            numbers.into_iter().filter_map(|(said, extra, noun)| Some((said?, extra, noun)));
        let listed = claim.moves.as_ref().map(Path::len);
        let listed = listed.or(claim.path.as_ref().map(|cells| cells.len() - 1));
        if let Some(listed) = listed.map(|moves| moves as u64)
            && let Some((said, extra, noun)) =
                numbers.find(|(said, extra, _)| *said != listed + extra)
        {
            let (said, printed) = (counted(said, noun), listed + extra);
            return Err(Wrong::of_form(format!("the program says {said}, but prints {printed}")));
        }

        let (walked, stumble) = self.replay(claim, solved).unzip();
        let wrong =
            |fault, detail: String| Err(Wrong { verdict: fault, detail, walked: walked.clone() });
        let (stumble, steps) = (stumble.flatten(), listed.unwrap_or_default());
        let Some(best) = &solved.path else {
            let said =
                numbers.next().map(|(said, _, noun)| format!("says {}", counted(said, noun)));
            let said = said
                .unwrap_or(if listed.is_some() { "gave one" } else { "says that there is" }.into());
            let why = stumble.map(|why| format!(", in which {why}")).unwrap_or_default();
            return wrong(
                Fault::FalsePath,
                format!("there is no path, but the program {said}{why}"),
            );
        };
        let fewest = best.len() as u64;
        if let Some(why) = stumble {
            wrong(Fault::IllegalPath, why)
        } else if let Some((said, extra, noun)) = numbers.find(|(n, extra, _)| *n != fewest + extra)
        {
            let fault = if said > fewest + extra { Fault::NotShortest } else { Fault::IllegalPath };
            let (said, right) = (counted(said, noun), fewest + extra);
            wrong(fault, format!("the program says {said}, but the answer is {right}"))
        } else if steps > best.len() {
            wrong(
                Fault::NotShortest,
                format!("the path has {steps} moves, but the shortest has {fewest}"),
            )
        } else if exact && walked.as_ref().is_some_and(|walked| walked != best) {
            let order = self.order.0;
            wrong(
                Fault::TieBreak,
                format!("the path is a shortest one, but not the first in {order}"),
            )
        } else {
            Ok(())
        }
    }

    /// The legal beginning of the claim's path, if it shows one, and why that is no whole path.
    fn replay(&self, claim: &Claim, solved: &Solved) -> Option<(Path, Option<String>)> {
        let cells: Vec<Cell> = match (&claim.path, &claim.moves) {
            (Some(cells), _) => cells.clone(),
            (_, moves) => moves.as_ref()?.cells(solved.start()).collect(),
        };
        // A cell is named as the program itself would write it.
        let name = |cell: Cell| {
            let mut text = Vec::new();
            self.write_cell(cell, &mut text);
            if claim.path.is_some() {
                String::from_utf8_lossy(&text).into()
            } else {
                cell.to_string()
            }
        };
        let misplaced = |verb, at: Cell, noun, end: Cell| {
            let (at, end) = (at != end).then(|| (name(at), name(end)))?;
            Some(format!("the path {verb} at {at}, and not at the {noun}, {end}"))
        };
        let mut walked = Path::new();
        let mut stumble = misplaced("begins", cells[0], "start", solved.start());
        stumble = stumble.or_else(|| {
            (1..).zip(cells.windows(2)).find_map(|(number, pair)| {
                let Some(direction) = move_between(pair[0], pair[1]) else {
                    return Some(format!(
                        "move {number} jumps from {} to {}",
                        name(pair[0]),
                        name(pair[1])
                    ));
                };
                let Some(obstacle) = solved.obstacle(pair[0], direction) else {
                    walked.push(direction);
                    return None;
                };
                let way = ["up", "down", "left", "right"][direction as usize];
                Some(format!("move {number}, {way} from {}, {obstacle}", name(pair[0])))
            })
        });
        let short = || misplaced("ends", cells[cells.len() - 1], "goal", solved.goal());
        Some((walked, stumble.or_else(short)))
    }
}
