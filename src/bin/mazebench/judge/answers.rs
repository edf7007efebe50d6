//! A program's output, judged one answer at a time.

use std::io::{self, BufRead};

use mazebench::{
    support::{Template, units::counted},
    verify::Fault,
};

use super::{
    Form, Part, Solved, Wrong,
    output::{Miss, Output, Place, bytes_to_hold, shown},
};

/// An answer may be twice as long as the right one, and this much more for white space.
const SPARE_BYTES: usize = 1 << 20;
/// It also has room to wander through every cell, so that its fault can be named,
const WANDERING_BYTES_PER_CELL: usize = 32;
/// but no more room than this, so that an endless answer cannot fill the memory.
const MOST_WANDERING_BYTES: usize = 16 << 20;

/// What judges commonly ask for where there is no path.
const USUAL_NO_PATH: [&str; 9] =
    ["NO", "No", "no", "-1", "IMPOSSIBLE", "Impossible", "impossible", "no path", Form::NO_FOUND];

/// It holds no more of the output than one answer.
pub struct Answers<'a, R> {
    form: &'a Form,
    /// Whether each must be the canonical one, white space and all.
    exact: bool,
    output: Output<R>,
    /// The number of the case that is being judged, from 1.
    case: u64,
    /// The line on which the answer that was last judged begins, from 0.
    pub first_line: usize,
    /// Whether an answer was too long to read to its end, so that those after it cannot be found.
    pub has_given_up: bool,
}

impl Form {
    /// The first thing wrong with the whole output for `cases`, and the position of its case.
    pub fn judge(&self, cases: &[Solved], output: &str, exact: bool) -> Result<(), (usize, Wrong)> {
        let mut answers = Answers::new(self, output.as_bytes(), exact);
        for (at, solved) in cases.iter().enumerate() {
            answers.judge(solved).map_err(|wrong| (at, wrong))?;
        }
        answers.judge_the_rest().map_err(|wrong| (cases.len().saturating_sub(1), wrong))
    }
}

impl<'a, R: BufRead> Answers<'a, R> {
    pub fn new(form: &'a Form, source: R, exact: bool) -> Self {
        let output = Output::new(source, form.is_json);
        Self { form, exact, output, case: 0, first_line: 0, has_given_up: false }
    }

    /// The lines that have been judged.
    pub fn lines_taken(&self) -> usize {
        self.output.place.line
    }

    /// An error in reading, which was taken for the end of the output.
    pub fn check_source(&mut self) -> io::Result<()> {
        self.output.error.take().map_or(Ok(()), Err)
    }

    /// Judges the next answer. Whatever the verdict, it moves on to the one after, unless it
    /// [gives up](Self::has_given_up).
    pub fn judge(&mut self, solved: &Solved) -> Result<(), Wrong> {
        self.case += 1;
        self.output.forget();
        let right = bytes_to_hold(&self.right_text(solved));
        let wandering = solved.maze.size().cells().saturating_mul(WANDERING_BYTES_PER_CELL);
        self.output.allow(2 * right + SPARE_BYTES + wandering.min(MOST_WANDERING_BYTES));
        let judged = self.judge_next(solved);
        // A right answer may have looked ahead at the first line of a far longer one.
        self.has_given_up =
            self.output.is_cut_off() && (judged.is_err() || self.output.is_past_the_end());
        if self.has_given_up {
            let detail = "the answer is far too long to be right, so the rest was not read";
            return Err(Wrong::of_form(detail));
        }
        judged
    }

    fn judge_next(&mut self, solved: &Solved) -> Result<(), Wrong> {
        if self.form.free_spacing && self.case > 1 {
            self.output.skip_empty_lines();
            if self.right_text(solved).trim().is_empty() {
                return Ok(());
            }
        }
        let first = self.output.place;
        self.first_line = first.line;
        let is_empty = self.case == 1 && !self.output.has_ended() && self.output.rest().is_empty();
        let judged = self.judge_here(solved);
        if judged.is_err() && is_empty {
            let after = std::mem::replace(&mut self.output.place, Place { line: 1, column: 0 });
            if !self.output.has_ended() && self.judge_here(solved).is_ok() {
                return Err(Wrong::of_form("an empty line comes before the first answer"));
            }
            self.output.place = after;
        }
        judged?;
        if self.exact { self.compare_bytes(first, solved) } else { Ok(()) }
    }

    /// Only empty lines may follow the last answer.
    pub fn judge_the_rest(&mut self) -> Result<(), Wrong> {
        self.output.allow(SPARE_BYTES);
        if !self.exact || self.form.free_spacing {
            self.output.skip_empty_lines();
        }
        let extra = match (self.output.has_ended(), self.output.is_cut_off()) {
            (true, false) => return Ok(()),
            (true, true) => "a flood of output".to_owned(),
            (false, _) => self.line(self.lines_taken()),
        };
        Err(Wrong::of_form(format!("{extra} follows the last answer")))
    }

    fn judge_here(&mut self, solved: &Solved) -> Result<(), Wrong> {
        let (form, first) = (self.form, self.output.place);
        let after_no_path = self.no_path_end(self.case, solved);
        if let (Some(after), None) = (after_no_path, &solved.path) {
            self.output.place = after;
            return Ok(());
        }
        // The words for no path may be a right answer too, as `0` may.
        let claim = form.read(&form.found, self.case, solved, &mut self.output);
        // Where there is a path, to deny it is a missed path in any words. A sample may show none.
        let after_no_path = after_no_path.or_else(|| {
            (claim.is_err() && solved.path.is_some())
                .then(|| self.usual_no_path_end(first, solved))?
        });
        match (claim.map(|claim| form.rule_on(&claim, solved, self.exact)), after_no_path) {
            (Ok(Ok(())), _) => Ok(()),
            (_, Some(after)) => {
                self.output.place = after;
                let steps = counted(solved.path.iter().map(|path| path.len() as u64).sum(), "move");
                let detail = format!("there is a path of {steps}, but the program found none");
                Err(Wrong::new(Fault::MissedPath, detail))
            }
            (Ok(wrong), None) => wrong,
            (Err(miss), None) => {
                let detail = self.describe(&miss, first);
                self.skip_answer(first, miss.place, solved);
                Err(Wrong::of_form(detail))
            }
        }
    }

    /// Where the words for no path end, if they come next.
    fn no_path_end(&mut self, case: u64, solved: &Solved) -> Option<Place> {
        self.end_of(self.form.no_path.as_ref()?, case, solved)
    }

    /// Where one of the usual words for no path ends, if the answer at `first` is that.
    fn usual_no_path_end(&mut self, first: Place, solved: &Solved) -> Option<Place> {
        let before = std::mem::replace(&mut self.output.place, first);
        let mut usual = USUAL_NO_PATH.iter().map(|&words| Template::known(words));
        let end = usual.find_map(|words| self.end_of(&words, self.case, solved));
        self.output.place = before;
        end
    }

    fn end_of(&mut self, words: &Template<Part>, case: u64, solved: &Solved) -> Option<Place> {
        let before = self.output.place;
        let is_there = !self.output.has_ended()
            && self.form.read(words, case, solved, &mut self.output).is_ok();
        Some(std::mem::replace(&mut self.output.place, before)).filter(|_| is_there)
    }

    fn describe(&mut self, Miss { wanted, place }: &Miss, first: Place) -> String {
        let words =
            self.form.no_path.as_ref().filter(|_| *place == first && self.form.prefix.0.is_empty());
        let other = words.map(|words| format!(" or {}", shown(words.to_string().trim_end())));
        let wanted = format!("{wanted}{}", other.unwrap_or_default());
        let Some(raw) = self.output.raw(place.line) else {
            return format!("the output ends where {wanted} should be");
        };
        let before = raw.get(..place.column).filter(|text| (1..=40).contains(&text.len()));
        let after = match (before, place.column) {
            (_, 0) => String::new(),
            (Some(text), _) => format!(" after {}", shown(text)),
            (None, column) => format!(" at column {}", column + 1),
        };
        format!("expected {wanted}{after}, found {}", self.line(place.line))
    }

    fn line(&mut self, line: usize) -> String {
        match self.output.raw(line).unwrap_or_default().trim_end() {
            "" => "an empty line".to_owned(),
            text => shown(text),
        }
    }

    /// Passes over the rest of an answer that could not be read, so that one fault counts once.
    fn skip_answer(&mut self, first: Place, fault: Place, solved: &Solved) {
        let right = self.right_text(solved);
        let is_list = solved.path.is_some()
            && self.form.found.has(Part::Path)
            && self.form.separator(Part::Path).contains('\n');
        let ends_in_empty_line = is_list && right.ends_with("\n\n");
        let last_line = first.line + right.lines().count();
        self.output.place = fault;
        loop {
            let was_empty = self.output.place.column == 0 && self.output.rest().is_empty();
            self.output.next_line();
            let has_all_lines = self.output.place.line >= last_line;
            if (if ends_in_empty_line { was_empty } else { has_all_lines })
                || self.output.has_ended()
                || self.no_path_end(self.case + 1, solved).is_some()
            {
                return;
            }
        }
    }

    fn compare_bytes(&mut self, first: Place, solved: &Solved) -> Result<(), Wrong> {
        let right = self.right_text(solved);
        for (line, wanted) in (first.line..self.lines_taken()).zip(right.split_inclusive('\n')) {
            let found = self.output.raw(line).unwrap_or_default();
            if found != wanted {
                let (wanted, found) = (shown(wanted), shown(found));
                return Err(Wrong::of_form(format!(
                    "the answer is right, but not exact: expected {wanted}, found {found}"
                )));
            }
        }
        Ok(())
    }

    fn right_text(&self, solved: &Solved) -> String {
        let mut text = Vec::new();
        self.form.write(self.case, solved, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}
