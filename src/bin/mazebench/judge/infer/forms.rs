//! The forms under which a sample's output is the right answer to its mazes.
//!
//! The first answer of each kind is made into templates, by putting a slot wherever one could be
//! meant. Those that then pass the whole output are kept.

use std::ops::Range;

use mazebench::support::{Piece, Template};

use super::hidden_path::{ALPHABETS, has_moves};
use crate::judge::{Answers, Form, Part, Solved};

/// An answer that says nothing of its path must be one of these, or any text would pass for one.
const YESES: [&str; 7] = ["yes", "y", "true", "possible", "1", "ok", "reachable"];
/// What may follow the number of a case, and still be part of its title.
const TITLE_ENDING: [char; 5] = [':', '.', ')', ' ', '\n'];
/// The most lines, and the most numbers, that an answer may have besides those of its path.
const MOST_LINES: usize = 4;
const MOST_NUMBERS: usize = 4;
/// A path begins within so many bytes of its answer.
const LONGEST_LEAD: usize = 200;

/// Each of `samples` is the cases of one input, and the output for them.
pub(super) fn fitting(samples: &[(Vec<Solved>, &str)]) -> Vec<Form> {
    let cases = || {
        samples
            .iter()
            .flat_map(|(cases, output)| (0..cases.len()).map(move |at| (cases, *output, at)))
    };
    let (mut forms, mut seen) = (vec![Form::default()], [false; 2]);
    for (cases, output, at) in cases() {
        let has_path = cases[at].path.is_some();
        if std::mem::replace(&mut seen[usize::from(has_path)], true) {
            continue;
        }
        // An empty line at the very end is often lost in copying.
        let lines: Vec<&str> = output.trim_end().lines().map(str::trim_end).chain([""]).collect();
        let grown = forms.iter().filter_map(|form| {
            let mut answers = Answers::new(form, output.as_bytes(), false);
            cases[..at].iter().try_for_each(|solved| answers.judge(solved)).ok()?;
            let rest = lines.get(answers.lines_taken()..)?;
            Some(match &cases[at].path {
                Some(path) => with_found(form, rest, at + 1, path.len()),
                None => with_no_path(form, rest, at + 1),
            })
        });
        forms = grown.flatten().collect();
    }
    let shows_both = seen == [true; 2];
    forms.retain(|form| {
        let passes =
            |(cases, output): &(Vec<Solved>, &str)| form.judge(cases, output, false).is_ok();
        (!seen[1] || is_telling(form, shows_both)) && samples.iter().all(passes)
    });
    forms.into_iter().map(with_prefix).collect()
}

/// Whether the form says something of the path, and has no number that is there by chance.
fn is_telling(form: &Form, shows_both: bool) -> bool {
    let text = form.found.to_string();
    let mut words = text.split(|symbol: char| !symbol.is_alphanumeric());
    let has_no_path_slot = form.found.slots().all(|part| part == Part::Case);
    let is_yes = words.any(|word| YESES.contains(&word.to_lowercase().as_str()));
    let is_plain = numbers(&text).is_empty() || shows_both && has_no_path_slot;
    is_plain && (!has_no_path_slot || is_yes && !has_moves(&text, |length| length > 1))
}

fn with_no_path(form: &Form, lines: &[&str], case: usize) -> Vec<Form> {
    let texts = (1..=lines.len().min(3)).flat_map(|taken| {
        slotted(&lines[..taken].join("\n"), case, &|number| ["-1", "0"].contains(&number), None)
    });
    let is_words = |text: &String| {
        let lines = text.trim_end().lines().count();
        let is_titled = text.lines().next().is_some_and(|line| line.contains("{case}"));
        let after_title = text.rsplit("{case}").next().unwrap_or_default();
        let is_only_title = is_titled && after_title.trim_matches(TITLE_ENDING).is_empty();
        (lines == 1 || lines == 2 && is_titled)
            && !is_only_title
            && !has_moves(text, |length| length > 1)
    };
    let templates = texts.filter(is_words).filter_map(|text| text.parse().ok());
    templates.map(|words| Form { no_path: Some(words), ..form.clone() }).collect()
}

fn with_found(form: &Form, lines: &[&str], case: usize, steps: usize) -> Vec<Form> {
    let lengths = (1..=MOST_LINES).chain(steps.max(MOST_LINES + 1)..=steps + MOST_LINES);
    let mut forms = Vec::new();
    for text in lengths.filter_map(|taken| Some(lines.get(..taken)?.join("\n"))) {
        let routes = [(form.clone(), text.clone())].into_iter();
        let routes = routes.chain(as_moves(form, &text, steps)).chain(as_path(form, &text, steps));
        for (form, text) in routes.filter(|(_, text)| !text.starts_with('\n')) {
            let texts = slotted(&text, case, &|number| number == "1", Some(steps)).into_iter();
            let texts = texts.filter(|text| !has_moves(text, |length| length == steps));
            let found = texts.filter_map(|text| text.parse().ok());
            forms.extend(found.map(|found| Form { found, ..form.clone() }));
        }
    }
    forms
}

/// `text` with `{moves}` in place of a run of so many letters.
fn as_moves(form: &Form, text: &str, steps: usize) -> Vec<(Form, String)> {
    let starts = text.char_indices().map(|(at, _)| at).take_while(|&at| at < LONGEST_LEAD);
    let starts: Vec<usize> = if steps == 0 { vec![text.len()] } else { starts.collect() };
    let mut found = Vec::new();
    for (letters, separator) in
        ALPHABETS.into_iter().flat_map(|all| ["", " ", "\n", ",", ", "].map(|gap| (all, gap)))
    {
        let is_edge = |symbol: Option<char>| {
            !symbol.is_some_and(|c| c.is_alphanumeric() || letters.contains(c))
        };
        for (before, run) in starts.iter().map(|&at| text.split_at(at)) {
            let after = (0..steps).try_fold(run, |rest, step| {
                let rest = rest.strip_prefix(if step == 0 { "" } else { separator })?;
                rest.strip_prefix(|symbol| letters.contains(symbol))
            });
            if let Some(after) = after
                .filter(|after| is_edge(before.chars().last()) && is_edge(after.chars().next()))
            {
                let separator = (!separator.is_empty()).then(|| separator.to_owned());
                let form = Form { letters: letters.to_owned(), separator, ..form.clone() };
                found.push((form, format!("{before}{{moves}}{after}")));
            }
        }
    }
    found
}

/// `text` with `{path}` in place of a run of so many pairs of numbers, and their brackets.
fn as_path(form: &Form, text: &str, steps: usize) -> Vec<(Form, String)> {
    let mut found = Vec::new();
    for run in numbers(text).windows(2 * (steps + 1)).take(MOST_NUMBERS) {
        let (before, after) = (&text[..run[0].start], &text[run[run.len() - 1].end..]);
        let lead =
            before.trim_end_matches(' ').strip_suffix(['(', '[', '{', '<']).unwrap_or(before);
        let open = &before[lead.len()..];
        let tail =
            after.trim_start_matches(' ').strip_prefix([')', ']', '}', '>']).unwrap_or(after);
        let (middle, close) = (&text[run[0].end..run[1].start], &after[..after.len() - tail.len()]);
        let separators: Vec<&str> = match run.get(2) {
            Some(next) => {
                let between = text[run[1].end..next.start].strip_prefix(close);
                between.and_then(|between| between.strip_suffix(open)).into_iter().collect()
            }
            None => vec!["\n", " "],
        };
        for separator in separators.into_iter().filter(|_| !middle.contains('\n')) {
            for ([first, second], count_from) in [["{row}", "{col}"], ["{col}", "{row}"]]
                .into_iter()
                .flat_map(|axes| [(axes, 0), (axes, 1)])
            {
                let Ok(cell) = [open, first, middle, second, close].concat().parse() else {
                    continue;
                };
                let separator = (separator != "\n").then(|| separator.to_owned());
                let form = Form { cell, count_from, separator, ..form.clone() };
                found.push((form, format!("{lead}{{path}}{tail}")));
            }
        }
    }
    found
}

/// `text` under each way of explaining all its numbers: by a slot, or as words if `is_word`.
fn slotted(
    text: &str,
    case: usize,
    is_word: &dyn Fn(&str) -> bool,
    steps: Option<usize>,
) -> Vec<String> {
    let places = numbers(text);
    let mut texts = vec![text.to_owned(); usize::from(places.len() <= MOST_NUMBERS)];
    for (nth, place) in places.into_iter().enumerate().rev() {
        let number = &text[place.clone()];
        // Only the first number can be the case's, and only with a label, as in `Case 1` or `1:`.
        // A number after # is never a length.
        let steps = steps.filter(|_| !text[..place.start].ends_with('#'));
        let is_label = text[..place.start]
            .trim_end_matches(' ')
            .ends_with(|c: char| c == '#' || c.is_alphabetic())
            || text[place.end..].starts_with([':', '.', ')']);
        let slots = [
            ("{case}", (is_label && nth == 0).then_some(case)),
            ("{steps}", steps),
            ("{cells}", steps.map(|n| n + 1)),
        ];
        let slots =
            slots.into_iter().filter(|(_, value)| value.is_some() && *value == number.parse().ok());
        let meanings: Vec<&str> =
            slots.map(|(slot, _)| slot).chain(is_word(number).then_some(number)).collect();
        let replaced =
            |text: &String, meaning| [&text[..place.start], meaning, &text[place.end..]].concat();
        texts = texts
            .iter()
            .flat_map(|text| meanings.iter().map(|&meaning| replaced(text, meaning)))
            .collect();
    }
    texts
}

/// Where the whole numbers are. A hyphen after a digit or a bracket is no sign.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut at, mut places) = (text.as_bytes(), 0, Vec::new());
    for run in bytes.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit()) {
        let is_negative = matches!(bytes[..at], [b'-'] | [.., b' ' | b'\n' | b':', b'-']);
        places.extend(
            run[0].is_ascii_digit().then_some(at - usize::from(is_negative)..at + run.len()),
        );
        at += run.len();
    }
    places
}

/// Moves a `Case #{case}: ` that both kinds of answer begin with into the prefix.
fn with_prefix(form: Form) -> Form {
    let [Piece::Text(_), Piece::Slot(Part::Case), ..] = &form.found.0[..] else { return form };
    let found = form.found.to_string();
    let after = found.split_once("{case}").map_or("", |(_, after)| after);
    let body = after.trim_start_matches(TITLE_ENDING);
    let prefix = &found[..found.len() - body.len()];
    let words = form.no_path.as_ref().map(Template::to_string);
    match words.as_ref().map(|words| words.strip_prefix(prefix)) {
        Some(None) => form,
        words => Form {
            prefix: Template::known(prefix),
            found: Template::known(body),
            no_path: words.flatten().map(Template::known),
            ..form
        },
    }
}
