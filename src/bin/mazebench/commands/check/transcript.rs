//! A failure, as a person reads it.

use std::path::Path;

use mazebench::support::{printable, units::counted};

use crate::check::{Checked, Failure};

const MOST_LINES: usize = 12;
const MOST_PICTURE_LINES: usize = 100;
const MOST_COLUMNS: usize = 100;

pub fn of(checked: &Checked, failure: &Failure, folder: Option<&Path>, replay: &str) -> String {
    let shrunk = if checked.is_minimal {
        "shrunk until nothing more could go"
    } else {
        "shrunk until time ran out"
    };
    let mut text = format!(
        "{}: {}\nFound in {}, and {shrunk}.\n",
        failure.verdict,
        failure.detail,
        counted(checked.runs, "run")
    );
    for (case, (maze, picture)) in (1..).zip(failure.pictures()) {
        let title =
            format!("Case {case}: {}, from {} to {}", maze.size(), maze.start(), maze.goal());
        text += &section(&title, &picture, MOST_PICTURE_LINES);
    }
    text += &section("Expected", &failure.expected, MOST_LINES);
    text += &section("Actual", &failure.actual, MOST_LINES);
    if !failure.stderr.is_empty() {
        // The cause of a death comes last.
        let lines: Vec<&str> = failure.stderr.lines().collect();
        text += &section(
            "The end of its stderr",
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
    for line in body.lines().take(most_lines) {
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
