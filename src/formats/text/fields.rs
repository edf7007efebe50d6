//! A line of a table, split into its fields.

use std::borrow::Cow;

use crate::formats::{legend::number, scanner::is_blank};

/// What stands between the fields of a line, if it is not just white space.
pub(in crate::formats) fn delimiter(line: &str) -> Option<char> {
    let inner = line.trim_matches(is_blank);
    let mut words = inner.split(is_blank).filter(|word| !word.is_empty());
    let has_decimal_commas = inner.contains(',')
        && inner.contains(is_blank)
        && words.all(|word| {
            word.split_once(',').is_some_and(|(whole, part)| {
                !whole.is_empty() && !part.is_empty() && number(word).is_some()
            })
        });
    let has_tabs = inner.contains('\t') && !inner.contains(",\t") && !inner.contains("\t,");
    if inner.trim_end_matches(';').contains(';') || inner.ends_with(';') && inner.starts_with(';') {
        Some(';')
    } else if has_tabs {
        Some('\t')
    } else {
        (inner.contains(',') && !has_decimal_commas).then_some(',')
    }
}

/// The fields of `line`, without their quotes or the white space round them.
pub(in crate::formats) fn split(line: &str) -> Vec<Cow<'_, str>> {
    let delimiter = delimiter(line);
    let line =
        line.trim_end_matches(|symbol| is_blank(symbol) || symbol == ';' && delimiter != Some(';'));
    let fields: Vec<Cow<str>> = match delimiter {
        Some(delimiter) if line.contains('"') => {
            let mut reader = csv::ReaderBuilder::new();
            let reader =
                reader.delimiter(delimiter as u8).has_headers(false).from_reader(line.as_bytes());
            let record = reader.into_records().flatten().next().unwrap_or_default();
            record.iter().map(|field| field.to_owned().into()).collect()
        }
        Some(delimiter) => line.split(delimiter).map(Cow::from).collect(),
        None => line.split(is_blank).filter(|word| !word.is_empty()).map(Cow::from).collect(),
    };
    fields.into_iter().map(trimmed).collect()
}

fn trimmed(field: Cow<'_, str>) -> Cow<'_, str> {
    let is_wrapping = |symbol| is_blank(symbol) || symbol == '"';
    match field {
        Cow::Borrowed(text) => text.trim_matches(is_wrapping).into(),
        Cow::Owned(text) => text.trim_matches(is_wrapping).to_owned().into(),
    }
}
