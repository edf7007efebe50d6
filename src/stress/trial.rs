//! Running an entrant on one input, and judging what it does.

use std::{sync::mpsc, thread, time::Duration};

use super::{Case, stack::measure_on};
use crate::{
    Maze, MoveOrder,
    solvers::{Answer, Entrant, Panic, Reference, Solver, guard::catch_panic},
    support::units::{bytes, counted},
    verify::{Fault, judge_answer},
};

/// More moves than this are not spelled out.
const MOST_MOVES_SHOWN: usize = 60;

/// An entrant, and the limits that it is held to.
#[derive(Clone)]
pub(super) struct Trial {
    pub entrant: Entrant,
    /// The stack that it may use.
    pub stack_limit: usize,
    /// The stack that it is really given, which it should never overflow.
    pub ample_stack: usize,
    pub timeout: Duration,
}

/// How an entrant failed on an input.
pub(super) struct Wrong {
    pub fault: Fault,
    /// The position of the case at fault.
    pub case: usize,
    /// What happened, to follow the entrant's name in a sentence.
    pub detail: String,
    pub stack_bytes: Option<usize>,
}

/// What a search did with an input, if it did not panic.
struct Searched {
    answers: Vec<Answer>,
    is_canonical: bool,
    stack_bytes: Option<usize>,
}

impl Trial {
    /// If the entrant passes, the stack that it used.
    pub fn run(&self, cases: &[Case]) -> Result<Option<usize>, Wrong> {
        let mazes = Case::mazes(cases);
        // Shrinking takes away the cases after the one at fault, so it ends as the last.
        let of_input = |fault, detail, stack_bytes| Wrong {
            fault,
            case: mazes.len() - 1,
            detail,
            stack_bytes,
        };
        let Searched { answers, is_canonical, stack_bytes } = match self.search_in_time(&mazes) {
            Some(Ok(searched)) => searched,
            Some(Err(panic)) => {
                return Err(of_input(Fault::Panic, format!("panicked: {panic}"), None));
            }
            None => {
                let detail = format!("was still running after {:?}", self.timeout);
                return Err(of_input(Fault::Timeout, detail, None));
            }
        };
        let mut expected = vec![Answer::default(); mazes.len()];
        Reference::default().solve_batch(&mazes, MoveOrder::UDLR, &mut expected);
        for (case, (expected, actual)) in expected.iter().zip(&answers).enumerate() {
            if let Err(fault) = judge_answer(&mazes[case], expected, actual, is_canonical) {
                let detail = format!(
                    "gave a wrong answer\n  expected: {}\n  actual:   {}",
                    shown(expected),
                    shown(actual)
                );
                return Err(Wrong { fault, case, detail, stack_bytes });
            }
        }
        match stack_bytes {
            Some(used) if used > self.stack_limit => {
                let [used, limit] = [used, self.stack_limit].map(|count| bytes(count as u64));
                let detail = format!("needs {used} of stack, and the limit is {limit}");
                Err(of_input(Fault::StackOverflow, detail, stack_bytes))
            }
            _ => Ok(stack_bytes),
        }
    }

    /// `None` if time ran out. A thread cannot be stopped, so it is then left running.
    fn search_in_time(&self, mazes: &[Maze]) -> Option<Result<Searched, Panic>> {
        let (sender, receiver) = mpsc::channel();
        let (trial, mazes) = (self.clone(), mazes.to_vec());
        let search = move || sender.send(catch_panic(|| trial.search(&mazes)).flatten());
        let name = format!("stress test of {}", self.entrant.name().replace('\0', ""));
        let thread = thread::Builder::new().name(name).stack_size(self.ample_stack).spawn(search);
        thread.expect("the system refused a thread of a size that it had granted");
        receiver.recv_timeout(self.timeout).ok()
    }

    /// Each input gets a new solver and a new thread, so that its failure depends on no other input.
    fn search(&self, mazes: &[Maze]) -> Result<Searched, Panic> {
        let (mut solver, mut answers) =
            (self.entrant.solver(), vec![Answer::default(); mazes.len()]);
        let (mut ended, mut stack_bytes) = (Ok(()), None);
        self.entrant.solve_measured(
            &mut *solver,
            mazes,
            MoveOrder::UDLR,
            &mut answers,
            &mut |search| {
                (ended, stack_bytes) = measure_on(self.ample_stack, || catch_panic(search));
            },
        );
        ended.map(|()| Searched { answers, is_canonical: solver.is_canonical(), stack_bytes })
    }
}

fn shown(answer: &Answer) -> String {
    let Some(path) = answer.found() else { return answer.to_string() };
    let length = counted(path.len() as u64, "move");
    match path.len() {
        1..=MOST_MOVES_SHOWN => format!("{length}, {path}"),
        _ => length,
    }
}
