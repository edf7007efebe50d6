//! A failure, as a person reads it.

use std::path::Path;

use mazebench::{
    Size,
    support::{printable, units::counted},
};

use crate::{
    check::{Found, Shrinking},
    judge::Case,
    pictures::text_picture,
};

const MOST_LINES: usize = 12;
const MOST_COLUMNS: usize = 100;

pub fn of(
    Found { runs, failure, shrinking }: &Found,
    notes: &[String],
    folder: Option<&Path>,
    replay: &str,
) -> String {
    let found = format!("Found in {}", counted(*runs, "run"));
    let story = match shrinking {
        Shrinking::Finished => format!("{found}, and shrunk until nothing more could go"),
        Shrinking::OutOfTime => format!("{found}, and shrunk until time ran out"),
        Shrinking::MerelySlow => {
            format!(
                "{found}. It is not shrunk, as smaller inputs finish in time: the program is slow, not stuck"
            )
        }
        Shrinking::NotWanted => "Nothing else was tried".to_owned(),
    };
    let mut text = format!("{}: {}\n{story}.\n", failure.verdict, failure.detail);
    text.extend(notes.iter().map(|note| format!("{note}\n")));
    let is_large = |size: Size| size.rows().max(size.cols()) > MOST_COLUMNS;
    // The corner of a large maze shows little, and hides the rest of the report.
    let most_lines = |is_large| if is_large { MOST_LINES } else { MOST_COLUMNS };
    // Symbols whose meaning we do not know are shown as they were sent.
    let (mazes, grids): (Vec<_>, Vec<_>) =
        failure.cases.iter().partition(|case| case.symbols.is_empty());
    if !grids.is_empty() {
        let sizes = || grids.iter().map(|case| case.maze.size());
        let title = format!(
            "Input ({})",
            sizes().map(|size| size.to_string()).collect::<Vec<_>>().join(", ")
        );
        text += &section(&title, &failure.input, most_lines(sizes().any(is_large)));
    }
    for (case, Case { maze, .. }) in mazes.into_iter().enumerate() {
        let walked = failure.walked.as_ref().filter(|(at, _)| *at == case).map(|(_, path)| path);
        let (size, start, goal) = (maze.size(), maze.start(), maze.goal());
        let with = if walked.is_some() { ", with the program's path" } else { "" };
        let title = format!("Case {}: {size}, from {start} to {goal}{with}", case + 1);
        text += &section(&title, &text_picture(maze, walked), most_lines(is_large(size)));
    }
    text.extend(failure.expected.iter().map(|expected| section("Expected", expected, MOST_LINES)));
    text += &section("Actual", &failure.actual, MOST_LINES);
    if !failure.stderr.is_empty() {
        // The cause of a death comes last, but a sanitizer follows its summary with a dump of memory.
        let mut lines: Vec<&str> = failure.stderr.lines().collect();
        let summary = lines.iter().position(|line| line.starts_with("SUMMARY: "));
        lines.truncate(summary.map_or(lines.len(), |at| at + 1));
        text += &section(
            "From its stderr",
            &lines[lines.len().saturating_sub(MOST_LINES)..].join("\n"),
            MOST_LINES,
        );
    }
    if let Some(folder) = folder {
        text += &format!(
            "\nThe input and both outputs are in {}\n",
            printable(&folder.display().to_string())
        );
    }
    text + &format!("\nReplay with:\n  {replay}\n")
}

/// The program's own text is shown with its control characters spelled out.
fn section(title: &str, body: &str, most_lines: usize) -> String {
    let mut text = format!("\n{title}:\n");
    for line in body.split_terminator('\n').take(most_lines) {
        let shown: String = line.chars().take(MOST_COLUMNS).collect();
        let more = if shown.len() < line.len() { " ..." } else { "" };
        text += &if line.is_empty() {
            "  (an empty line)\n".to_owned()
        } else {
            format!("  {}{more}\n", printable(&shown))
        };
    }
    match body.lines().count() {
        0 => text + "  (nothing)\n",
        lines if lines > most_lines => {
            text + &format!("  ... and {}\n", counted((lines - most_lines) as u64, "more line"))
        }
        _ => text,
    }
}
