//! Users' text, made safe to show.

/// Text with its control characters spelled out, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    let spell = |symbol: char| {
        if symbol.is_control() { symbol.escape_default().to_string() } else { symbol.to_string() }
    };
    text.chars().map(spell).collect()
}

/// White space, and the invisible marks that come with pasted or joined files.
pub(crate) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The start of `text`, quoted for a message.
pub fn quoted(text: &str) -> String {
    let text = text.trim_matches(is_blank);
    let shown: String = text.chars().take(30).collect();
    let hint = if text.contains('\0') {
        " (UTF-16 needs a byte-order mark; save it as UTF-8)"
    } else {
        ""
    };
    format!("{shown:?}{}{hint}", if shown.len() < text.len() { "..." } else { "" })
}
