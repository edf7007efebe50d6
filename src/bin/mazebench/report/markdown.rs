//! Records as Markdown.

use super::{
    Columns, Saved,
    conclusion::{Conclusion, headline},
    printable,
    table::{group_name, setting, table, title},
};

/// For each record, its conclusions and then a table for each group.
pub fn markdown(records: &[Saved]) -> String {
    let mut sections = Vec::new();
    for Saved { name, record } in records {
        let mut winners = Columns::new(4, &["mazes", "fastest", "speed", "against the next"]);
        for conclusion in record.groups().map(Conclusion::new) {
            winners.push([
                group_name(&conclusion.group[0]),
                conclusion.winner().to_owned(),
                conclusion.against_baseline(),
                conclusion.margin(),
            ]);
        }
        let (setting, headline) = (escaped(&setting(record)), escaped(&headline(record)));
        sections.push(format!(
            "## {}\n\nOn {setting}: {headline}\n\n{}",
            escaped(name),
            pipes(&winners)
        ));
        sections.extend(record.groups().map(|group| {
            format!("### {}\n\n{}", escaped(&title(&group[0])), pipes(&table(group)))
        }));
    }
    sections.join("\n")
}

fn pipes(columns: &Columns) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut lines: Vec<String> = columns
        .rows()
        .iter()
        .map(|row| line(row.iter().map(|cell| escaped(cell)).collect()))
        .collect();
    let rule = |column| if columns.is_name(column) { "---" } else { "--:" }.to_owned();
    lines.insert(1, line((0..columns.rows()[0].len()).map(rule).collect()));
    lines.concat()
}

/// Text that stays text anywhere but at the start of a line.
fn escaped(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '!' => format!("\\{symbol}"),
        _ => symbol.to_string(),
    };
    // A bare address would be made a link.
    printable(text)
        .chars()
        .map(escape)
        .collect::<String>()
        .replace("://", "\\://")
        .replace("www.", "www\\.")
}
